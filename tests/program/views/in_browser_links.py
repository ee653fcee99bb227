"""Where the page's links lead, and where Back returns to, in Chromium."""
import json
import re

import browser
import shaders
from browser import PARTICLES
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select
from support import FIXTURES, empty_dxbc

TEXTURED = FIXTURES / "dxil/link_textured_ps.opt.dxil"
DEBUG = FIXTURES / "embedded/debug.dxil"


class Links(browser.InBrowser):
    def trail(self):
        """The numbers of the lines that the arrows step through."""
        numbers = []
        while self.current_number() not in numbers:
            numbers.append(self.current_number())
            self.press("n")
        return sorted(numbers)

    def lines_with(self, shader, pattern):
        lines = self.annotated(shader).splitlines()
        return [number for number, line in enumerate(lines, 1) if re.search(pattern, line)]

    def uses_of(self, section, name):
        row = f"//*[@id='{section}']//tr[td[normalize-space()='{name}']]"
        self.browser.find_element(By.XPATH, f"{row}//a").send_keys(Keys.ENTER)
        self.assertTrue(self.is_in_window("#listing .current"))
        return self.trail()

    def test_large_listing_with_the_keyboard_and_back(self):
        self.open(self.assemble(shaders.long_code(450_000)))
        self.find("body").send_keys("/")
        self.press("opimul")
        self.assertEqual(self.current_line(), "%last = OpIMul %uint %first %uint_1")
        self.assertLess(len(self.each(".line")), 100)
        self.link("%first").send_keys(Keys.ENTER)
        self.assertRegex(self.current_line(), "^%first = ")
        self.browser.back()
        self.wait(lambda: self.current_line().startswith("%last = "))
        self.assertEqual(self.browser.switch_to.active_element.text, "%first")
        self.assertTrue(self.is_in_window(".current"))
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
        self.assertEqual(self.follow("mov r1", "r1")[:6], "mov r1")
        self.assertEqual(self.status(), "1 of 2 lines using r1")
        self.assertEqual(self.follow("mov r1", "vThreadID")[:21], "dcl_input vThreadID.y")
        self.assertRegex(self.follow("mul r0", "cb0"), "^dcl_constantbuffer")
        self.assertEqual(self.follow("call label3", "label3"), "label label3")

    def test_source_files_can_be_chosen(self):
        self.open(FIXTURES / "embedded/debug.dxil")
        chooser = Select(self.find("#source select"))
        chooser.select_by_index([option.text.endswith(".hlsli") for option in chooser.options].index(True))
        self.assertEqual(self.each("#source .line"),
                         (FIXTURES / "source/embedded.hlsli").read_text(encoding="utf-8-sig").splitlines())

    def test_a_value_leads_to_its_users(self):
        self.open(TEXTURED)
        users = self.lines_with(TEXTURED, r"%19\b(?! =)")
        self.follow("%19 = call", "%19")
        self.assertEqual(self.status(), f"1 of {len(users)} lines using %19")
        self.assertEqual(self.trail(), users)

    def test_a_binding_leads_to_its_uses(self):
        self.open(TEXTURED)
        for name in self.each("#bindings td.name"):
            self.assertEqual(self.uses_of("bindings", name),
                             self.lines_with(TEXTURED, rf"^  \S.*; .*\b{name}\b"))

    def test_a_member_leads_to_its_uses(self):
        for shader in TEXTURED, FIXTURES / "dxbc/ps_ranges.dxbc":
            self.open(shader)
            used = self.each("#buffers tr:not(.unused) td.name")
            self.assertTrue(used)
            for name in used:
                self.assertEqual(self.uses_of("buffers", name),
                                 self.lines_with(shader, rf"\S  (;|//) .*\.{name}\b"))

    def test_a_member_is_reached_in_any_element_and_with_its_struct(self):
        shader = self.assemble(shaders.open_ended())
        self.open(shader)
        for name, pattern in [("count", "count"), ("items", "items"), ("weight", r"items\[1\]$"),
                              ("place", r"items\[1\]$|place")]:
            self.assertEqual(self.uses_of("buffers", name), self.lines_with(shader, f"  ; .*({pattern})"))

    def test_an_annotation_leads_to_the_lines_that_share_it(self):
        self.open(TEXTURED)
        self.search("cbufferLoadLegacy")
        self.press(Keys.TAB, Keys.DOWN)
        name = self.find("#listing .current .reference").text
        self.link(name).click()
        self.assertEqual(self.trail(), self.lines_with(TEXTURED, rf"[;,] {re.escape(name)}(,|$)"))

    def test_each_instruction_leads_to_its_source_line_and_back(self):
        for shader in DEBUG, FIXTURES / "embedded/vulkan.spv", FIXTURES / "fxc/fog.od.dxbc":
            sources = self.folder / shader.stem
            self.succeed("source", shader, "-o", sources)
            records = json.loads(self.succeed("lines", "--json", shader).stdout)["instructions"]
            places = {f"{each['function']}:{each['index']}": each.get("source") for each in records}
            self.open(shader)
            for file, line in {(each["file"], each["line"]) for each in places.values() if each}:
                name = re.split(r"[/\\]", file)[-1]
                chooser = Select(self.find("#source select"))
                chooser.select_by_index([each.text.endswith(name) for each in chooser.options].index(True))
                self.go_to_line(line, "#source")
                self.press(Keys.TAB)
                self.press(Keys.ENTER)
                found = []
                while self.find("#listing .foot b").text not in found:
                    found.append(self.find("#listing .foot b").text)
                    self.press("n")
                self.assertEqual(found, [place for place, source in places.items() if source and any(
                    (call["file"], call["line"]) == (file, line)
                    for call in [source, *source.get("inlined_at", [])])])
                source = places[found[0]]
                self.find("#listing .current .gutter a").click()
                text = next(sources.rglob(re.split(r"[/\\]", source["file"])[-1])).read_text("utf-8-sig")
                self.assertEqual(self.current_line("#source"), text.splitlines()[source["line"] - 1].strip())
                self.assertTrue(self.is_in_window("#source .current"))

    def test_an_inlined_instruction_leads_to_its_call(self):
        self.open(DEBUG)
        self.search("fmul")
        self.assertRegex(self.each("#listing .foot")[0],
                         "embedded.hlsli:1:.* in brighten.*inlined at .* in shade")
        self.find("#listing .foot").find_element(By.PARTIAL_LINK_TEXT, "embedded.hlsl:").click()
        self.assertRegex(self.current_line("#source"), "^float4 shade")

    def test_source_that_is_not_embedded_comes_from_a_folder(self):
        shader = self.assemble(shaders.with_lines("sub/fog.glsl", 2))
        self.open(shader)
        self.search("OpIAdd")
        self.assertIn("fog.glsl:2", self.find("#listing .foot").text)
        self.assertEqual(self.each("#listing .foot a, .gutter a"), [])
        self.assertIn("--source-dir", self.find("#source .problem").text)
        (self.folder / "sub").mkdir()
        (self.folder / "sub/fog.glsl").write_bytes(b"\xef\xbb\xbfone\r\ntwo\r\n")
        self.open(shader, options=["--source-dir", self.folder])
        self.search("OpIAdd")
        self.find("#listing .current .gutter a").click()
        self.assertEqual(self.current_line("#source"), "two")

    def test_back_returns_to_the_view_that_was_left(self):
        def view():
            return [self.value("scrollY"), self.each(".scroller", "scrollTop"), self.each(".current"),
                    self.each("output"), self.each("input[type=search], select", "value")]

        def then(move):
            views.append(view())
            move()

        views = []
        self.open(DEBUG)
        then(self.find("nav [href='#bindings']").click)
        self.find("body").send_keys("/")
        self.press("storeOutput")
        then(self.find("#listing .current .use:not(:first-of-type)").click)
        self.find("#listing [type=search]").send_keys("fmul")
        then(self.find("#listing .current .gutter a").click)
        then(self.find("#source .current .gutter a").click)
        self.scroll_to(3)
        then(self.find("nav [href='#summary']").click)
        views.append(view())
        for move, order in (self.browser.back, views[-2::-1]), (self.browser.forward, views[1:4]):
            for wanted in order:
                move()
                self.wait(lambda: view() == wanted)
        self.reload()
        self.assertEqual(view(), views[3])

    def test_an_address_that_leads_nowhere_shows_the_top(self):
        for address in "L0", "L99999", "S9:1", "users/777777", "uses/resource/0/9/9", "uses/__proto__/0", "%":
            self.open(PARTICLES, fragment=f"#{address}")
            self.assertEqual((self.value("scrollY"), self.each(".current")), (0, []))
