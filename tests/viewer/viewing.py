"""Drives the viewer at a file: address. `.ci/run viewer` builds it, and runs the tests beside this."""
import json
import os
import shutil
from pathlib import Path

from browser import InBrowser
from selenium.webdriver.common.by import By
from support import FIXTURES


class InViewer(InBrowser):
    def setUp(self):
        super().setUp()
        # It is alone in its folder, so it can lean on no other file.
        self.page = Path(shutil.copy(os.environ["VIEWER"], self.folder))
        self.downloads = self.folder / "downloads"
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.downloads)})
        self.start()

    def start(self, width=1280, theme="light"):
        self.visit(self.page, width, theme)
        self.wait(lambda: "11 shaders" in self.text(".filter output"))
        self.settle()

    def tearDown(self):
        """The policy's refusals would be in the log. Blobs are in memory."""
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual({url for url in requests if not url.startswith(("blob:", "data:"))}, {self.address})

    def settle(self):
        self.wait(lambda: self.value("!document.querySelector('[aria-busy=true], #loading:not([hidden])')"))

    def text(self, selector):
        return "\n".join(self.each(selector))

    def button(self, label, within="body"):
        return self.find(within).find_element(By.XPATH, f".//button[starts-with(., '{label}')]")

    def click(self, label, within="body"):
        self.button(label, within).click()
        self.settle()

    def copy(self, fixture, name):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(FIXTURES / fixture, path))

    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def begin_drop(self, *paths):
        self.value("document.querySelector('#loaded').replaceChildren()")
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent",
                                         {"type": kind, "x": 200, "y": 300, "data": data})

    def drop(self, *paths):
        self.begin_drop(*paths)
        return self.outcome()

    def outcome(self):
        self.wait(lambda: self.text("#loaded"))
        self.settle()
        return self.text("#loaded > p, #loaded summary")

    def names(self):
        return self.each(".rows .entry", "title")

    def row(self, name):
        return self.browser.find_elements(By.CSS_SELECTOR, ".rows .entry")[self.names().index(name)]

    def show(self, name):
        self.row(name).click()
        self.settle()

    def choose(self, *names):
        for name in names:
            self.row(name).find_element(By.CSS_SELECTOR, "input").click()

    def downloaded(self, name):
        self.wait((self.downloads / name).exists)
        return self.downloads / name
