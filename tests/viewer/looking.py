"""The viewer's views, held against the program's output."""
import json

import viewing
from selenium.webdriver.common.keys import Keys
from support import FIXTURES, unshade

VERTEX, PIXEL, CHANGED = (FIXTURES / f"check/stages.{name}.dxil" for name in ("vs", "ps", "ps_conflicting"))


class Looking(viewing.InViewer):
    def record(self, *arguments):
        return json.loads(unshade(*arguments, "--json").stdout)

    def test_a_shader_is_drawn_as_its_report_is(self):
        drawn = "main section:not(#source)"
        reports = {}
        for name in "spirv/vulkan_bindings.spv", "dxil/ps_buffer_layouts.debug.dxil", "fxc/members.opt.dxbc":
            self.open(FIXTURES / name)
            reports[FIXTURES / name] = self.each(drawn, "textContent.slice(0, 1500)")
        self.start()
        self.drop(*reports)
        for path, sections in reports.items():
            self.show(path.name)
            self.assertEqual(self.each(drawn, "textContent.slice(0, 1500)"), sections)

    def test_back_returns_through_links_and_shaders(self):
        self.click("Look inside", "main")
        self.find("#bindings a[href^='#uses']").click()
        line = self.current_line()
        self.show("samples/particles.spv")
        self.assertEqual(self.value("scrollY"), 0)
        self.browser.back()
        self.wait(lambda: self.text("h1") == "materials.ps.dxil")
        self.assertEqual(self.current_line(), line)
        self.browser.forward()
        self.wait(lambda: self.text("h1") == "particles.spv")

    def test_a_job_that_never_ends_can_be_cancelled(self):
        self.browser.execute_script("""
            const send = Worker.prototype.postMessage;
            Worker.prototype.postMessage = function (job) {
              if (job.name !== "pageData") return send.call(this, job);
              Worker.prototype.postMessage = send;
              this.postMessage = () => {};
            };""")
        self.row("samples/stripped.dxil").click()
        self.wait(lambda: self.each("main progress"))
        self.click("Cancel", "main")
        self.click("Try again")
        self.assertIn("fog.hlsli", self.text("#source select"))

    def test_two_builds_are_compared(self):
        self.drop(PIXEL, CHANGED)
        self.choose(PIXEL.name, CHANGED.name)
        self.click("Compare")
        changes = self.record("diff", PIXEL, CHANGED)["changes"]
        self.assertEqual(self.each("#interface td.name", "firstChild.data"),
                         [each["path"] for each in changes])
        self.assertEqual(len(self.each("#interface .tag.error")), sum(each["breaks"] for each in changes))
        self.assertTrue(self.each("#code .removed"))
        self.click("Save", "#code")
        self.assertEqual(self.downloaded("shader.diff").read_bytes(),
                         unshade("diff", "--code", PIXEL.name, CHANGED.name, cwd=PIXEL.parent).stdout)
        self.click("Swap")
        self.assertEqual(self.each("dd.name"), [CHANGED.name, PIXEL.name])

    def test_stages_are_checked_and_laid_out(self):
        root = FIXTURES / "examples/skinned.root.bin"
        self.drop(VERTEX, PIXEL, CHANGED, root, *FIXTURES.glob("spirv/link_textured_?s.spv"))
        for names, arguments in [([CHANGED, VERTEX], []), ([VERTEX, PIXEL, root], ["--root-signature"])]:
            self.choose(*(path.name for path in names))
            self.click("Check", "#chosen")
            findings = self.record("check", *names[:2], *arguments, *names[2:])["findings"]
            self.assertTrue(findings)
            self.assertEqual(self.each(".finding code"), [each["code"] for each in findings])
            self.assertEqual(self.text("#layout pre") + "\n",
                             self.record("layout", *names[:2])["root_signature"])
            self.click("×", "#chosen")
        self.choose("link_textured_ps.spv", "link_textured_vs.spv")
        self.click("Check", "#chosen")
        self.assertEqual(self.text("#check .verdict"), "Checked 2 stages: no error.")
        self.assertEqual(self.each("#layout td.name"), ["Frame", "albedo", "trilinear"])

    def test_the_keyboard_alone(self):
        self.press(Keys.TAB * 5)
        self.press("textured", Keys.DOWN)
        self.wait(lambda: self.text("h1") == "textured.ps.spv")
        self.press(Keys.SPACE, Keys.DOWN, Keys.SPACE)
        self.wait(lambda: self.text("h1") == "textured.vs.spv")
        while self.browser.switch_to.active_element.text != "Check":
            self.assertTrue(self.value("document.activeElement.closest('aside')"))
            self.press(Keys.TAB)
        self.press(Keys.ENTER)
        self.wait(lambda: self.text("#check .verdict") == "Checked 2 stages: no error.")

    def test_a_narrow_dark_window(self):
        self.start(400, "dark")
        self.assertEqual(self.value("getComputedStyle(document.body).backgroundColor"), "rgb(14, 17, 23)")
        for tour in "Look inside", "Compare two", "Check a", "Edit a":
            self.click(tour, "main")
            self.assertLessEqual(self.value("document.documentElement.scrollWidth"), 400)
            self.click("‹")
            self.assertFalse(self.find("main").is_displayed())
            self.click("unshade")
        self.click("‹")
        self.show("samples/rays.dxil")
        self.assertEqual((self.find("h1").text, self.find("aside").is_displayed()), ("rays.dxil", False))

    def test_the_policy_allows_no_request(self):
        policy = self.find("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
        rules = {name: values for name, *values in map(str.split, policy.split(";"))}
        for name in "default-src", "form-action", "base-uri":
            self.assertEqual(rules[name], ["'none'"])
        sources = {value for name, values in rules.items() if name.endswith("-src") for value in values}
        self.assertEqual({each for each in sources if not each.startswith("'sha256-")},
                         {"'none'", "'wasm-unsafe-eval'", "blob:", "data:"})
        # Any browser would read this address, were it not for the policy.
        self.assertEqual(self.value("fetch('data:,').then(() => 'read', () => 'refused')"), "refused")
        self.assertIn("Content Security Policy", str(self.browser.get_log("browser")))
