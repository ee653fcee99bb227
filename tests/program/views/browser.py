"""Drives headless Chromium for the in_browser tests, which `.ci/run browser` runs."""
import json
import os
import shutil

import shaders
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait
from support import FIXTURES

PARTICLES = FIXTURES / "spirv/particles.spv"
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync"]


class InBrowser(shaders.WithPages):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        # Chromium does not start as root with its sandbox.
        for flag in FLAGS + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, shader, width=1280, theme="light", fragment="", options=()):
        self.visit(self.report(shader, *options), width, theme, fragment)

    def visit(self, page, width=1280, theme="light", fragment=""):
        self.browser.get("about:blank")
        self.browser.get_log("performance")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": theme}]})
        self.address = page.as_uri()
        self.browser.get(self.address + fragment)
        self.wait_until_drawn()

    def reload(self):
        self.browser.refresh()
        self.wait_until_drawn()

    def wait_until_drawn(self):
        self.wait(lambda: self.find("main").get_attribute("aria-busy") == "false")
        self.assertEqual(self.browser.get_log("browser"), [])

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual(requests, {self.address})

    def wait(self, holds):
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: holds())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def each(self, selector, key="textContent"):
        return self.value(f"[...document.querySelectorAll('{selector}')].map((found) => found.{key})")

    def current_line(self, section="#listing"):
        return "".join(self.each(f"{section} .current")).strip()

    def current_number(self, section="#listing"):
        return int(self.find(f"{section} .current").get_attribute("data-number"))

    def status(self, section="#listing"):
        return self.each(f"{section} output")[0]

    def is_in_window(self, selector):
        box = self.each(selector, "getBoundingClientRect().toJSON()")
        return bool(box) and self.each("header", "offsetHeight")[0] <= box[0]["top"] < box[0]["bottom"] <= 800

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def go_to_line(self, number, section="#listing"):
        field = self.find(f"{section} .line-field")
        field.clear()
        field.send_keys(str(number), Keys.ENTER)

    def scroll_to(self, number, section="#listing"):
        self.value(f"document.querySelector('{section} .scroller').scrollTop = {(number - 1) * 20}")
        self.wait(lambda: self.each(f'{section} .line[data-number="{number}"]:not(.away)'))

    def annotated(self, shader):
        return self.succeed("dis", "--annotate", shader).stdout.decode()

    def search(self, text, skipped=0):
        """From the top."""
        self.find("#listing [type=search]").send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE)
        self.go_to_line(1)
        self.find("#listing [type=search]").send_keys(text + Keys.ENTER * skipped)

    def link(self, name):
        return self.find("#listing .current").find_element(By.LINK_TEXT, name)

    def follow(self, line, name, skipped=0):
        self.search(line, skipped)
        self.link(name).click()
        return self.current_line()
