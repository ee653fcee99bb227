"""What the page draws, in Chromium."""
import base64
import json
import re
import zlib
from pathlib import Path

import browser
import shaders
from browser import PARTICLES
from selenium.webdriver.common.keys import Keys
from support import FIXTURES

WEB = Path(__file__).parents[3] / "web"
TEXTURED = FIXTURES / "dxil/link_textured_ps.opt.dxil"

# WCAG 2's contrast of each piece of text against all that is painted behind it.
CONTRASTS = """
const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const luminance = () => [...paint.getImageData(0, 0, 1, 1).data].slice(0, 3).map((byte) => byte / 255)
  .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
  .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
const fill = (color) => ((paint.fillStyle = color), paint.fillRect(0, 0, 1, 1));
const hasText = (each) => each.matches(".gutter, .gutter *, input[placeholder]") ||
  [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
const shown = [...document.querySelectorAll("header *, main *")].filter((each) => each.checkVisibility());
return shown.filter(hasText).map((element) => {
  const layers = [];
  for (let at = element; at; at = at.parentElement) layers.unshift(getComputedStyle(at));
  for (const { backgroundColor, backgroundImage } of layers)
    [backgroundColor, ...(backgroundImage.match(/rgb\\(.*?\\)/) ?? [])].forEach(fill);
  const behind = luminance();
  paint.globalAlpha = layers.reduce((alpha, style) => alpha * style.opacity, 1);
  fill(getComputedStyle(element, element.placeholder ? "::placeholder" : null).color);
  paint.globalAlpha = 1;
  return [Math.max(behind / luminance(), luminance() / behind), element.outerHTML.slice(0, 80)];
});
"""


class Drawings(browser.InBrowser):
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

    def test_padding_counts_the_elements_of_a_runtime_array(self):
        self.open(self.assemble(shaders.open_ended()))
        self.assertEqual([tag for tag in self.each("#buffers .tag") if "padding" in tag],
                         ["12 bytes of padding", "16 bytes of padding in each element"])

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
            self.reload()
            self.assertEqual(is_dark(), theme != "dark")
            self.find("#theme").click()
            self.reload()
            self.assertEqual(is_dark(), theme == "dark")

    def test_all_text_has_enough_contrast(self):
        for theme in "light", "dark":
            for shader in PARTICLES, TEXTURED, FIXTURES / "embedded/debug.dxil":
                self.open(shader, theme=theme)
                self.search("load")
                searched = self.browser.execute_script(CONTRASTS)
                self.find("#listing .current .use").click()
                contrasts = searched + self.browser.execute_script(CONTRASTS)
                self.assertGreater(len(contrasts), 200)
                self.assertEqual([each for each in contrasts if each[0] < 4.5], [])

    def test_the_bar_shows_every_section_at_any_width(self):
        for width in 320, 400, 700, 870:
            self.open(FIXTURES / "dxil/lib_subobjects.opt.dxil", width=width)
            boxes = self.each("nav a, #theme", "getBoundingClientRect().toJSON()")
            self.assertEqual([0 <= box["left"] and box["right"] <= width for box in boxes], [True] * 9)
            self.find("nav [href='#buffers']").click()
            self.assertTrue(self.is_in_window("#buffers h2"))
            self.wait(lambda: self.each("nav [aria-current]") == ["Buffers"])

    def test_another_shader_can_be_mounted_in_place_of_one(self):
        def unpacked(shader):
            packed = re.findall(r'id="packed-\w+">(.*?)<', self.report(shader).read_text(encoding="utf-8"))
            data, listing = (zlib.decompress(base64.b64decode(each)) for each in packed)
            return [json.loads(data), list(listing)]

        def joined(names):
            return "".join((WEB / name).read_text(encoding="utf-8") for name in names if name != "report.js")

        embed = (WEB / "Embed.cmake").read_text()
        style, script = (joined(re.findall(rf"\w+\.{kind}", embed)) for kind in ("css", "js"))
        page = self.folder / "viewer.html"
        page.write_text(f"""<!DOCTYPE html><meta charset="utf-8"><style>{style}</style>
            <header><nav></nav></header><main aria-busy="false"></main><script>{script}
            const frame = {{ nav: document.querySelector("nav"), main: document.querySelector("main") }};
            function show(data, listing) {{
              const before = JSON.stringify(data);
              window.unmount?.();
              window.unmount = mountShader(frame, data, new Uint8Array(listing));
              return before === JSON.stringify(data);
            }}</script>""", encoding="utf-8")
        self.visit(page)
        for shader in PARTICLES, FIXTURES / "embedded/debug.dxil", TEXTURED:
            self.assertTrue(self.browser.execute_script("return show(...arguments)", *unpacked(shader)))
            self.assertEqual(self.each("h1"), [shader.name])
            self.assertEqual(len(self.each("nav a")), 7)
            self.search("load")
            entries, line = self.value("history.length"), self.current_line()
            self.find("#listing .current .use").click()
            self.assertEqual(self.value("history.length"), entries + 1)
            self.browser.back()
            self.wait(lambda: self.current_line() == line)
        self.browser.execute_script("history.go(-2)")
        self.wait(lambda: self.each("h1") == [TEXTURED.name])

    def test_every_fixture_fits_a_phone(self):
        for shader in sorted([*FIXTURES.glob("spirv/*.spv"), *FIXTURES.glob("dxil/*.dxil")]):
            with self.subTest(shader.name):
                self.open(shader, width=360)
                self.assertLessEqual(self.value("document.documentElement.scrollWidth"), 360)
                drawn = "".join(self.each("section:not(#listing, #source)"))
                self.assertNotRegex(drawn, r"undefined|NaN|\[object")
