"""The report's page in headless Chromium. `.ci/run browser` runs this."""
import json
import os
import shutil

import shaders
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import FIXTURES, empty_dxbc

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

    def open(self, shader, width=1280, theme="light", fragment=""):
        self.browser.get("about:blank")
        self.browser.get_log("performance")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": theme}]})
        self.address = self.report(shader).as_uri()
        self.browser.get(self.address + fragment)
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

    def current_line(self):
        return "".join(self.each("#listing .current")).strip()

    def search(self, text, skipped=0):
        self.find("#listing input").clear()
        self.find("#listing input").send_keys(text + Keys.ENTER * skipped)

    def link(self, name):
        return self.find("#listing .current").find_element(By.LINK_TEXT, name)

    def follow(self, line, name, skipped=0):
        self.search(line, skipped)
        self.link(name).click()
        return self.current_line()

    def test_hostile_names_stay_text(self):
        self.open(self.assemble(shaders.hostile()).rename(self.folder / "<img src=x>.spv"))
        shown = [name.decode() for name in shaders.HOSTILE_NAMES[:5]]
        shown += [r"\x1b[34m%1\x1b[0m\x07\x0d", r"a\xe2\x80\xaeb"]
        self.assertEqual(self.each("#buffers td.name"), [*shown, "\ufffd\ufffd"])
        self.assertEqual(self.each("#source .line")[-2:], [shown[-1], r"\xff\xc0"])
        self.assertEqual(self.each("#interface h3 code"), shown[:1])
        self.assertEqual(self.browser.title, "<img src=x>.spv · unshade")
        self.search("onerror")
        self.assertIn(shown[1], self.current_line())
        self.assertNotRegex(self.each("main")[0], "[\0-\x08\x0b-\x1f\u202e]")
        self.assertEqual(self.each("main img, main script"), [])
        self.assertIsNone(self.value("window.attacked"))

    def test_hostile_names_in_a_container_stay_text(self):
        container = (FIXTURES / "dxil/link_textured_ps.opt.dxil").read_bytes()
        path = self.folder / "hostile.dxil"
        path.write_bytes(container.replace(b"TEXCOORD", b"\x1b[33m<b>"))
        self.open(path)
        self.search("33m")
        self.assertRegex(self.current_line(), r"^; \\x1b\[33m<b> ")
        self.assertEqual(self.each(".line b"), [])

    def test_buffer_is_drawn_with_padding_and_unused_members(self):
        self.open(PARTICLES)
        cells = "#buffers .card:last-child .cell"
        self.assertEqual(self.each(cells, "title"), [
            *(title for at in range(0, 64, 16)
              for title in (f"motion: 12 bytes at {at}, unused", f"Padding: 4 bytes at {at + 12}")),
            "seconds: 4 bytes at 64"])
        motion, padding = self.each(cells, "getBoundingClientRect().toJSON()")[:2]
        self.assertEqual(motion["top"], padding["top"])
        self.assertAlmostEqual(motion["width"] / padding["width"], 3, delta=0.1)
        self.assertIn("16 bytes of padding", self.each("#buffers .tag"))

    def test_use_is_drawn_at_every_depth(self):
        self.open(self.assemble(shaders.nested_use()))
        self.assertEqual(self.each("#buffers .cell.unused b"), ["inner.idle", "after"])
        self.assertEqual(self.each("#buffers tr.unused td.name"), ["idle", "after"])
        self.assertIn("2 unused members", self.each("#buffers .tag"))

    def test_a_payload_is_drawn_once_for_all_its_entry_points(self):
        self.open(FIXTURES / "dxil/lib_subobjects.opt.dxil")
        self.assertEqual(self.each("#buffers .tag.strong").count("ray payload"), 1)
        self.assertIn("into paint, thin, absorb", self.each("#buffers .tag"))
        self.assertEqual(self.each("#interface td").count("incoming ray payload"), 3)
        self.assertIn("uv: 8 bytes at 0", self.each("#buffers .cell", "title"))

    def test_each_heap_access_has_a_row(self):
        shader = FIXTURES / "dxil/lib_handle_flow.od.dxil"
        accesses = json.loads(self.succeed("reflect", "--json", shader).stdout)["heap_accesses"]
        self.open(shader)
        self.assertEqual(self.each("#bindings .heaps td.type"), [access["hlsl_type"] for access in accesses])

    def test_root_signatures_and_subobjects_have_a_section(self):
        self.open(FIXTURES / "dxil/lib_subobjects.opt.dxil")
        self.assertIn("hit group", self.each("#state td"))
        self.assertIn("local root signature", self.each("#state .tag"))
        rooted = FIXTURES / "dxil/rootsig_volatility_flags.opt.dxil"
        self.open(rooted)
        self.assertEqual(self.each("#state pre div"),
                         self.succeed("part", "show", "RTS0", rooted).stdout.decode().splitlines())
        self.open(PARTICLES)
        self.assertEqual(self.each("#state"), [])

    def test_a_file_with_no_code_has_unknown_uses(self):
        statistics = self.folder / "shader.stat"
        self.succeed("part", "get", "STAT", FIXTURES / "dxil/link_textured_ps.opt.dxil", "-o", statistics)
        self.open(statistics)
        self.assertEqual(self.each("#bindings .tag"), ["unknown"] * 3)
        self.assertIn("has no code", self.find("#bindings .problem").text)

    def test_a_buffer_with_no_members_shows_the_bytes_that_are_read(self):
        self.open(FIXTURES / "dxil/link_textured_ps.stripped.dxil")
        self.assertEqual(self.each("#buffers .cell", "title")[:2],
                         ["Not read: 64 bytes at 0", "read: 12 bytes at 64"])

    def test_vast_buffers_make_small_drawings(self):
        self.open(self.assemble(shaders.long_array()))
        self.assertIn("99,999,998 more elements", self.each(".cell small"))
        self.assertLess(len(self.each(".cell")), 10)
        self.open(self.assemble(shaders.tripling(18)))
        self.assertIn(f"{4 * 3 ** 18:,} bytes", self.each("#buffers .tag"))
        self.assertIn(len(self.each(".cell")), range(3, 1300))

    def test_large_listing_with_the_keyboard_and_back(self):
        self.open(self.assemble(shaders.long_code(450_000)))
        self.find("body").send_keys("/")
        self.browser.switch_to.active_element.send_keys("opimul")
        self.assertEqual(self.current_line(), "%last = OpIMul %uint %first %uint_1")
        self.assertLess(len(self.each(".line")), 100)
        self.link("%first").send_keys(Keys.ENTER)
        self.assertRegex(self.current_line(), "^%first = ")
        self.browser.back()
        self.wait(lambda: self.current_line().startswith("%last = "))
        self.assertEqual(self.browser.switch_to.active_element.text, "%first")
        self.assertTrue(self.value("document.querySelector('.current').getBoundingClientRect().bottom < 800"))
        self.browser.forward()
        self.wait(lambda: self.current_line().startswith("%first = "))

    def test_address_names_a_line(self):
        self.open(PARTICLES, fragment="#L6")
        self.assertEqual(self.current_line(), "OpCapability Shader")

    def test_dxil_links(self):
        self.open(FIXTURES / "dxil/link_textured_ps.opt.dxil")
        self.assertRegex(self.follow("%19 = call", "%18"), "^%18 = call")
        self.assertRegex(self.follow("%19 = call", "@dx.op.unary.f32"), "^declare float @dx.op.unary.f32")
        self.assertRegex(self.follow("declare float @dx.op.unary", "#0"), "^attributes #0 = ")
        self.assertRegex(self.follow("%3 = call", "%dx.types.Handle"), "^%dx.types.Handle = type")
        self.assertRegex(self.follow("!dx.resources", "!4"), "^!4 = ")

    def test_dxil_values_and_labels_belong_to_their_function(self):
        self.open(self.assemble(shaders.DXIL))
        self.assertEqual(self.follow("ret i32 %2", "%2"), "%2 = add i32 %n, 7")
        self.assertEqual(self.follow("ret i32 %2", "%2", skipped=1), "%2 = mul i32 %n, 9")
        self.assertRegex(self.follow("%2 = mul", "%n"), "^define i32 @second")
        self.assertRegex(self.follow("br label %1", "%1", skipped=1), "^; <label>:1")
        self.assertIn("mul", self.each(".current + .line")[0])

    def test_dxbc_links(self):
        original = self.folder / "empty.dxbc"
        original.write_bytes(empty_dxbc())
        self.open(self.assemble(shaders.DXBC, "--like", original))
        self.assertEqual(self.follow("mov r1", "r1"), "dcl_temps 2")
        self.assertEqual(self.follow("mov r1", "vThreadID"), "dcl_input vThreadID.y")
        self.assertRegex(self.follow("mul r0", "cb0"), "^dcl_constantbuffer")
        self.assertEqual(self.follow("call l3", "l3"), "label l3")

    def test_source_files_can_be_chosen(self):
        self.open(FIXTURES / "embedded/debug.dxil")
        chooser = Select(self.find("#source select"))
        chooser.select_by_index([option.text.endswith(".hlsli") for option in chooser.options].index(True))
        self.assertEqual(self.each("#source .line"),
                         (FIXTURES / "source/embedded.hlsli").read_text(encoding="utf-8-sig").splitlines())

    def test_the_rest_shows_when_a_section_cannot(self):
        self.open(shaders.without_code(self.folder))
        self.assertRegex(self.find("#listing .problem").text, "^No listing: .")
        self.assertRegex(self.find("#bindings .problem").text, "^No reflection: .")
        self.assertEqual(self.find("h1").text, "damaged.dxil")

    def test_themes(self):
        def is_dark():
            return int(self.find("body").value_of_css_property("background-color")[5:].split(",")[0]) < 128

        for theme in "light", "dark":
            self.open(PARTICLES, theme=theme)
            self.assertEqual(is_dark(), theme == "dark")
            self.find("#theme").send_keys(Keys.ENTER)
            self.assertEqual(is_dark(), theme != "dark")

    def test_every_fixture_fits_a_phone(self):
        for shader in sorted([*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.dxil")]):
            with self.subTest(shader.name):
                self.open(shader, width=360)
                self.assertLessEqual(self.value("document.documentElement.scrollWidth"), 360)
                drawn = "".join(self.each("section:not(#listing, #source)"))
                self.assertNotRegex(drawn, r"undefined|NaN|\[object")
