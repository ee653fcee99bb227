"""The viewer's editor, held against `unshade as`."""
import shaders
import viewing
from selenium.webdriver.common.keys import Keys
from support import FIXTURES


class Editing(viewing.InViewer):
    def edit(self, path):
        self.drop(path)
        self.click("Edit")

    def replace(self, old, new):
        self.browser.execute_script("""
            const area = document.querySelector("textarea"), at = area.value.indexOf(arguments[0]);
            if (at < 0) throw new Error("it is not in the listing");
            area.focus();
            area.setSelectionRange(at, at + arguments[0].length);""", old)
        self.browser.execute_cdp_cmd("Input.insertText", {"text": new})
        self.settle()

    def expected(self, path, old, new):
        listing = self.succeed("dis", path).stdout.replace(old.encode(), new.encode(), 1)
        return self.succeed("as", "-", "--like", path, "-o", "-", stdin=listing).stdout

    def asks_before_leaving(self):
        return self.value("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")

    def test_an_error_is_shown_at_its_line_and_the_result_is_the_programs(self):
        for name, old, new in [("spirv/link_textured_ps.spv", "OpVectorTimesScalar", "OpFMul"),
                               ("dxil/link_textured_ps.opt.dxil", "fmul fast", "fadd fast"),
                               ("dxbc/cs_flow.dxbc", "l(0,4,0,0)", "l(1,4,0,0)")]:
            path = FIXTURES / name
            self.drop(path)
            self.show(path.name)
            self.click("Edit")
            before = self.succeed("dis", path).stdout.decode().split(old)[0]
            line = before.count("\n") + 1
            self.replace(old, "nonsense")
            self.assertRegex(self.text(".messages .error"), f"^Line {line}, ")
            self.assertEqual(self.each(".bands .error", "offsetTop"), [20 * (line - 1)])
            self.assertFalse(self.find(".editor .primary").is_enabled())
            self.press(Keys.CONTROL, Keys.HOME, Keys.NULL, Keys.F8)
            self.assertEqual(self.each("textarea", "selectionStart"), [len(before)])

            self.replace("nonsense", new)
            self.click("Download")
            result = self.downloaded(f"{path.stem}.edited{path.suffix}")
            self.assertEqual(result.read_bytes(), self.expected(path, old, new))
            self.succeed("verify", result)
            self.assertFalse(self.asks_before_leaving())

    def test_an_edit_is_never_lost_without_asking(self):
        self.click("Edit a listing")
        self.assertFalse(self.asks_before_leaving())
        self.replace('"albedo"', '"colour"')
        self.assertTrue(self.asks_before_leaving())
        self.drop(FIXTURES / "spirv/particles.spv")
        self.show("particles.spv")
        self.show("samples/textured.ps.spv")
        self.click("Edit")
        for label in "Revert", "Clear":
            self.button(label).click()
            self.browser.switch_to.alert.dismiss()
            self.assertIn('"colour"', self.each("textarea", "value")[0])
            self.assertEqual(self.text(".rows .tag"), "edited")

        self.click("Open result")
        self.wait(lambda: self.text("h1") == "textured.ps.edited.spv")
        self.assertIn("colour", self.text("#bindings"))
        self.button("Clear").click()
        self.browser.switch_to.alert.accept()
        self.wait(lambda: not self.names())
        self.assertFalse(self.asks_before_leaving())

    def test_a_long_listing_is_edited_in_parts_and_keeps_every_byte(self):
        source = b'%file = OpString "a"\nOpSource GLSL 460 %file "one\r\ntwo\r\xe9 \x85\xc3\xa9"\n'
        path = self.assemble(shaders.long_code(2100).replace(b"OpName", source + b"OpName", 1))
        self.edit(path)
        self.find(".editor option:last-child").click()
        self.replace("OpIMul", "OpIMull")
        self.find(".editor option:first-child").click()
        self.assertEqual(self.each(".bands div"), [])
        self.click("Line 2,1")
        self.assertEqual(len(self.each(".bands .error")), 1)
        self.replace("OpIMull", "OpISub")
        self.press(Keys.CONTROL, "s")
        self.assertEqual(self.downloaded("shader.edited.bin").read_bytes(),
                         self.expected(path, "OpIMul", "OpISub"))

    def test_a_refusal_can_be_overridden(self):
        data = bytearray((FIXTURES / "dxil/link_textured_ps.opt.dxil").read_bytes())
        data[4] ^= 1
        self.edit(self.write("patched.dxil", data))
        self.assertIn("digest", self.text(".messages .error"))
        self.find(".messages input").click()
        self.settle()
        self.click("Download")
        self.succeed("verify", self.downloaded("patched.edited.dxil"))
