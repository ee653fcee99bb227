"""What the viewer makes of files, folders and archives. Python's own archivers write those."""
import gzip
import io
import json
import tarfile
import zipfile
import zlib
from unittest import mock

import shaders
import viewing
from selenium.webdriver.common.keys import Keys
from support import FIXTURES

PARTICLES = (FIXTURES / "spirv/particles.spv").read_bytes()
TEXTURED = (FIXTURES / "dxil/link_textured_ps.opt.dxil").read_bytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        archive.comment = b"A comment follows the directory."
    return data.getvalue()


def tarred(name, form):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", format=form) as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(PARTICLES)
        archive.addfile(entry, io.BytesIO(PARTICLES))
    return data.getvalue()


class Dropping(viewing.InViewer):
    def test_a_folder_lists_what_the_program_finds_in_it(self):
        for name in "archives/effect_5.fxo", "wrapped/words.array", "source/particles.comp":
            self.copy(name, f"game/{name}")
        self.copy("spirv/particles.spv", "game/a.spv")
        records = self.succeed("info", "--json", "--skip-foreign", "game", cwd=self.folder).stdout
        expected = {each["file"] + (f"({each['member']})" if "member" in each else ""): f"{each['size']:,}"
                    for each in map(json.loads, records.splitlines())}
        self.assertEqual(self.drop(self.folder / "game"),
                         f"Read {len(expected)} shaders. No shader was found in 1 file.")
        self.assertEqual(dict(zip(self.names(), self.each(".rows .size-column"))), expected)
        self.assertIn("game/source/particles.comp", self.text("#loaded li"))

        member = "Draw/Main/fragment"
        self.show(f"game/archives/effect_5.fxo({member})")
        self.click("Extract")
        self.assertEqual(self.succeed("dis", self.downloaded("effect_5.fxo-Draw-Main-fragment.dxbc")).stdout,
                         self.succeed("dis", FIXTURES / "archives/effect_5.fxo", "--member", member).stdout)

        self.click("Clear")
        self.assertEqual(self.names(), [])
        self.find("#folder").send_keys(str(self.folder / "game"))
        self.outcome()
        self.assertEqual(set(self.names()), set(expected))

    def test_archives_are_unpacked_and_damage_is_named(self):
        long = "deep/" * 22 + "é.spv"
        with mock.patch("zipfile.ZIP64_LIMIT", 100):
            wide = zipped({"a.spv": PARTICLES, "b.spv": PARTICLES})
        stored = zipped({"a.spv": PARTICLES}, zipfile.ZIP_STORED)
        nested = PARTICLES
        for _ in range(5):
            nested = gzip.compress(nested)
        good = {
            "a.zip": (zipped({"in/": "", "in/b.zip": stored}), "a.zip/in/b.zip/a.spv"),
            "wide.zip": (wide, "wide.zip/a.spv", "wide.zip/b.spv"),
            "c.spv.gz": (gzip.compress(PARTICLES), "c.spv"),
            "d.pak": (b"\7" * 100 + TEXTURED + b"\7", "d.pak(0x00000064)"),
            **{f"{form}.tgz": (tarred(long, form), f"{form}.tgz/{long}")
               for form in (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT)}}
        bad = {
            "cut.zip": (stored[:-40], "cut.zip", "damaged or cut short"),
            "flipped.zip": (stored.replace(b"main", b"maim"), "flipped.zip/a.spv", "checksum is wrong"),
            "bzip.zip": (zipped({"a.spv": PARTICLES}, zipfile.ZIP_BZIP2), "bzip.zip/a.spv", "method 12"),
            "cut.gz": (gzip.compress(PARTICLES)[:-20], "cut.gz", "compressed data is damaged"),
            "nested": (nested, "nested", "nested more than 4 deep"),
            "cut.dxil": (TEXTURED[:900], "cut.dxil", "Offset 0x")}
        paths = [str(self.write(name, case[0])) for name, case in (good | bad).items()]
        self.find("#files").send_keys("\n".join(paths))
        self.assertEqual(self.outcome(),
                         f"Read {len(good) + 1} shaders. {len(bad)} files could not be read.")
        self.assertEqual(set(self.names()), {name for case in good.values() for name in case[1:]}
                         | {case[1] for case in bad.values()})
        for _, name, words in bad.values():
            self.show(name)
            self.assertIn(words, self.text("main .verdict"))

    def test_a_bomb_is_stopped_and_costs_no_other_file(self):
        packer = zlib.compressobj(9, wbits=31)
        start = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
        piece = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
        bomb = self.write("bomb", gzip.compress(start + piece * 5000))
        self.assertEqual(self.drop(bomb, self.write("a.spv", PARTICLES)),
                         "Read 1 shader. 1 file could not be read.")
        self.show("bomb")
        self.assertIn("unpacks to more than 25", self.text("main .verdict"))

    def test_a_stream_that_cannot_be_unpacked_is_not_said_to_hold_nothing(self):
        self.drop(self.write("cache.bin", b"head" + gzip.compress(PARTICLES) + b"tail"))
        self.assertIn("gzip streams are not searched", self.text("#loaded li"))

    def test_a_pdb_joins_its_shader(self):
        self.drop(FIXTURES / "crash/a.dxil")
        self.assertIn("holds no source", self.text("#source"))
        self.drop(FIXTURES / "crash/a.pdb")
        self.assertEqual(self.text("h1"), "a.dxil")
        self.assertIn("fog.hlsli", self.text("#source select"))

        self.drop(FIXTURES / "fxc/fog.stripped.dxbc", *FIXTURES.glob("fxc/*.pdb"))
        self.assertEqual(self.text("h1"), "fog.stripped.dxbc")
        self.assertIn("fog.hlsl", self.text("#source select"))

        self.drop(FIXTURES / "sidecar/other.dxil", FIXTURES / "spirv/particles.spv")
        for name in "other.dxil", "particles.spv":
            self.show(name)
            self.assertEqual(self.each("#source select, main .verdict"), [])

    def test_another_build_of_a_file_is_added_beside_it(self):
        for data in PARTICLES, PARTICLES, TEXTURED:
            self.drop(self.write("a.bin", data))
        self.assertEqual(self.names(), ["a.bin", "a.bin (2)"])

    def test_names_stay_text(self):
        hostile = self.assemble(shaders.hostile()).read_bytes()
        names = ["<img src=x onerror=window.attacked=1>", "__proto__", "a\u202eb"]
        self.drop(self.write("z", zipped({**dict.fromkeys(names, hostile), "<img src=y>": "text"})))
        self.assertEqual(set(self.names()), {f"z/{name}" for name in names[:2]} | {r"z/a\xe2\x80\xaeb"})
        self.choose(*(f"z/{name}" for name in names[:2]))
        self.show(f"z/{names[0]}")
        for label in "Edit", "Compare", "Check":
            self.click(label)
            self.assertIn(names[0], self.text("main"))
            self.assertEqual(self.value("[document.images.length, window.attacked]"), [0, None])

    def test_five_thousand_shaders(self):
        many = self.write("many.zip", zipped({f"{number}.bin": TEXTURED if number % 1000 == 7 else PARTICLES
                                              for number in range(5000)}, zipfile.ZIP_STORED))
        # Cancel is pressed from inside the page, so that the reading cannot end first.
        self.browser.execute_script("""
            const bar = document.querySelector("#loading progress");
            const watcher = new MutationObserver(() => {
              if (!(bar.value > 0 && bar.value < 1)) return;
              watcher.disconnect();
              document.querySelector("#cancel").click();
            });
            watcher.observe(bar, { attributes: true });""")
        self.assertRegex(self.drop(many), r"^Cancelled\. Read [\d,]+ shaders?\.$")
        self.assertNotIn("5,000", self.text(".filter output"))

        self.assertEqual(self.drop(many), "Read 5,000 shaders.")
        self.assertEqual(self.text(".filter output"), "5,000 shaders")
        self.assertLess(len(self.names()), 40)
        self.find(".grid").send_keys(Keys.END, Keys.ENTER)
        self.wait(lambda: self.text("h1") == "4999.bin")

        larger = [f"many.zip/{number}.bin" for number in range(7, 5000, 1000)]
        self.click("Bytes")
        self.assertEqual(self.names()[:6], [*larger, "many.zip/0.bin"])
        self.find(".filter input").send_keys("DXIL albedo")
        self.assertEqual((self.names(), self.text(".filter output")), (larger, "5 of 5,000"))
