"""Files that hold several shaders: each command runs on each member, and no edit loses one."""
import gzip
import os
import struct
from pathlib import Path

from support import FIXTURES, archives, assemble_dxbc, unshade
from support.archives import array, container, effect_4, pixel_2, pixel_4, vertex_4
from support.program import LISTING, SIGNED, SPIRV, InScratchFolder, on_terminal, records

ARCHIVES = FIXTURES / "archives"
EFFECT, LIBRARY = ARCHIVES / "effect_4.fxo", ARCHIVES / "library.fxo"
MEMBERS = ["skin", "lights[0]", "lights[2]", "Draw/Main/vertex", "Draw/Main/fragment"]
VERTEX, PIXEL = ((FIXTURES / f"dxil/link_textured_{stage}.opt.dxil").read_bytes() for stage in ("vs", "ps"))
READERS = [["info"], ["reflect"], ["verify"], ["stats"], ["lines"], ["part", "show", "SHDR"]]
EDITS = [["sign"], ["strip"], ["rebind", "-m", "*=+1"], ["part", "set", "PRIV", SPIRV]]


def members(*arguments):
    return [record.get("member") for record in records(unshade(*arguments, "--json"))]


class Reading(InScratchFolder):
    def test_the_fixtures_are_current(self):
        self.assertEqual(archives.fixtures(), {path.name: path.read_bytes() for path in ARCHIVES.iterdir()})

    def test_every_reader_gives_a_record_for_each_member(self):
        for command in READERS:
            for name in "effect_4.fxo", "effect_5.fxo":
                with self.subTest(command=command, name=name):
                    self.assertEqual(members(*command, ARCHIVES / name), MEMBERS)
        self.assertEqual(members("reflect", ARCHIVES / "effect_2.fxo"), MEMBERS)
        self.assertEqual(members("part", "list", EFFECT), [None, *MEMBERS])
        self.assertEqual(members("part", "show", "FX10", EFFECT), [None])
        self.assertEqual(members("info", self.write("one.h", array("only", SIGNED))), [None])

    def test_a_member_reads_as_its_bytes_do_alone(self):
        alone = [unshade("dis", "-", stdin=each).stdout for each in (vertex_4(1), pixel_4(2))]
        self.expect(unshade("dis", EFFECT, "--member", "Draw/Main/fragment"), 0, alone[1])
        self.expect(unshade("dis", EFFECT, "--member", "Draw/Main"), 0,
                    b"// Member: Draw/Main/vertex\n%s// Member: Draw/Main/fragment\n%s" % tuple(alone))
        self.assertEqual(unshade("cfg", EFFECT).stdout.count(b"digraph"), 5)

    def test_choosing(self):
        self.assertEqual(members("info", EFFECT, "--member", "Draw/pass1"), ["skin", "lights[2]"])
        self.assertEqual(members("info", EFFECT, "--member", "2"), ["lights[0]"])
        self.assertEqual(members("info", EFFECT, "--array", "ignored"), MEMBERS)
        self.expect(unshade("info", EFFECT, "--member", "Dra"), 1, b"",
                    rb".*no such member; it has 5: skin, .*")
        self.expect(unshade("info", SPIRV, "--member", "main"), 1, b"", rb".*no such member.*")

    def test_a_library_lists_as_one_file_with_any_option(self):
        listing = unshade("dis", LIBRARY).stdout
        self.assertTrue(listing.startswith(b"//\n// Library:  flags 0, 2 functions:\n//   0  Shade\n"))
        self.assertNotIn(b"Member", listing)
        self.assertEqual(unshade("dis", "--annotate", LIBRARY).stdout, listing)
        self.expect(unshade("dis", LIBRARY, "-o", "out/"), 0)
        self.assertEqual(Path("out/library.fxo.txt").read_bytes(), listing)
        self.assertTrue(listing.endswith(unshade("dis", LIBRARY, "--member", "Clear").stdout))

    def test_shaders_among_other_data(self):
        self.write("game.mgfx", b"MGFX\0" + VERTEX + gzip.compress(b"x" + PIXEL))
        self.assertEqual(members("reflect", "game.mgfx"),
                         ["0x00000005", f"0x{5 + len(VERTEX):08x}/0x00000001"])
        modules = SPIRV.read_bytes(), (FIXTURES / "spirv/link_textured_ps.big_endian.spv").read_bytes()
        for first, second in (VERTEX, PIXEL), modules, modules[::-1], (pixel_2(1), pixel_2(2)):
            self.assertEqual(members("reflect", self.write("two", first + b"\0" + second)),
                             ["0x00000000", f"0x{len(first) + 1:08x}"])
        self.expect(unshade("dis", self.write("a.spv.gz", gzip.compress(SPIRV.read_bytes()))), 0, LISTING)
        self.expect(unshade("dis", self.write("other", b"MGFX\0\0")), 1, b"", rb".*: not a SPIR-V.*")

    def test_a_damaged_shader_gets_its_own_error(self):
        level9 = (FIXTURES / "dxbc/ps_level9.dxbc").read_bytes()
        for data, message in [(EFFECT.read_bytes()[:-1], b"truncated"), (b"d" + level9[1:], b"not a SPIR-V"),
                              (b"d" + EFFECT.read_bytes()[1:], b"not a SPIR-V"),
                              ((ARCHIVES / "effect_5.fxo").read_bytes()[:-1], b"truncated")]:
            self.expect(unshade("verify", "-", stdin=data), 1,
                        stderr=b"unshade: -: offset 0x\\w+: " + message + b".*")

    def test_a_damaged_member_stops_no_other(self):
        shaders = vertex_4(1), b"dXBC" + pixel_4(2)[4:], vertex_4(3)[:-8], pixel_4(4), pixel_4(5)
        self.write("fx", effect_4(model=5, shaders=shaders))
        done = unshade("verify", "--json", "--skip-foreign", "fx")
        self.expect(done, 1, stderr=rb"unshade: fx\(skin\): .*truncated.*fx\(Draw/Main/fragment\): .*")
        self.assertEqual([record["ok"] for record in records(done)], [False, True, True, True, False])
        self.expect(unshade("dis", "fx", "-o", "out.txt"), 1, stderr=b".*")
        self.assertEqual(Path("out.txt").read_bytes().count(b"// Member: "), 3)

    def test_verify_checks_the_container_too(self):
        data = EFFECT.read_bytes().replace(b"Frame", b"Flame")
        done = unshade("verify", "--json", "-", stdin=data)
        self.expect(done, 1, stderr=b".*digest.*")
        self.assertEqual([(each.get("member"), each["ok"]) for each in records(done)][:2],
                         [(None, False), ("skin", True)])

    def test_an_effect_with_no_shaders_says_so(self):
        self.write("fx", effect_4(model=5, shaders=[b""] * 5))
        self.expect(unshade("dis", "fx"), 0, b"", b"unshade: fx: warning: it holds no shaders\n")
        self.expect(unshade("check", "fx"), 1, b"", b"unshade: fx: it holds no shaders\n")

    def test_summaries_count_members_and_threads_keep_their_order(self):
        for number in range(40):
            self.write(f"in/{number:02}", EFFECT.read_bytes())
        self.assertEqual(members("reflect", "-j4", "in"), MEMBERS * 40)
        self.assertIn(b"200 instructions", unshade("stats", "--summary", "in").stdout)
        self.assertIn(b"in/00(skin)", unshade("info", "--summary", "in").stdout)

    def test_a_long_listing_keeps_its_members_in_order(self):
        code = b"mov r0.xyzw, r0.xyzw\n" * 200000
        shader = assemble_dxbc(b"cs_5_0\ndcl_temps 1\ndcl_thread_group 1, 1, 1\n" + code + b"ret\n")
        self.write("fx", effect_4(model=5, shaders=[shader] * 5))
        listing = unshade("dis", "-", stdin=shader).stdout
        self.assertTrue(unshade("dis", "fx").stdout ==
                        b"".join(b"// Member: %s\n%s" % (name.encode(), listing) for name in MEMBERS))

    def test_names_stay_text(self):
        self.write("fx", effect_4(model=5, technique=b"../\x1b[2J\n\"\xff"))
        self.assertEqual(members("info", "fx")[3], "../\x1b[2J\n\"\ufffd/Main/vertex")
        for command in "dis", "info", "verify", "cfg", "check", "info --member x", "report -o p":
            self.assertNotIn(b"\x1b[2J", on_terminal(*command.split(), "fx")[1])
        self.expect(unshade("dis", "fx", "-o", "out/"), 0)
        self.assertEqual(sorted(os.listdir()), ["fx", "out"])
        self.assertEqual(sorted(os.listdir("out")), [
            "fx.__-_-2J___-Main-fragment.txt", "fx.__-_-2J___-Main-vertex.txt", "fx.lights-0.txt",
            "fx.lights-2.txt", "fx.skin.txt"])

    def test_files_of_members_never_replace_each_other(self):
        self.write("a.h", array("Same", VERTEX) + array("same", PIXEL))
        self.expect(unshade("report", "a.h", "-o", "out/"), 0, stderr=b".*numbered.*")
        self.assertEqual(sorted(os.listdir("out")), ["a.h.Same.html", "a.h.same.2.html"])
        self.expect(unshade("report", "a.h", "-o", "a.html"), 1, b"",
                    b".*2 shaders: Same, same; .*--member\n")

    def test_each_member_has_a_folder_for_its_sources(self):
        debug = (FIXTURES / "embedded/debug.dxil").read_bytes()
        self.write("a.h", array("one", debug) + array("two", debug))
        self.expect(unshade("source", "a.h", "-o", "src"), 0)
        self.assertEqual(sorted(os.listdir("src")), ["1-one", "2-two"])


class Pipelines(InScratchFolder):
    def test_a_header_is_one_pipeline(self):
        self.write("both.h", array("vs", VERTEX) + array("ps", PIXEL))
        apart = self.write("vs", VERTEX), self.write("ps", PIXEL)
        for command in "check", "layout":
            self.expect(unshade(command, "--json", "both.h"), 0,
                        unshade(command, "--json", *apart).stdout.replace(b'"vs"', b'"both.h(vs)"').replace(
                            b'"ps"', b'"both.h(ps)"'))
        self.assertEqual(members("header", "both.h", "--member", "ps"), ["ps"])
        self.expect(unshade("check", "both.h", "ps", "--member", "vs"), 0)
        self.expect(unshade("check", "vs", "ps", "--member", "x"), 2, b"", b".*no file has a member.*")

    def test_an_effect_is_a_pipeline_for_each_pass(self):
        done = unshade("check", "--json", EFFECT)
        self.expect(done, 0, stderr=rb"unshade: \S+\(Pick/Any\): warning: left out: .*run time.*")
        self.assertEqual([(each["member"], len(each["stages"])) for each in records(done)],
                         [("Draw/Main", 2), ("Draw/pass1", 2)])

    def test_diff_pairs_members_by_name(self):
        self.write("old.h", array("vs", VERTEX) + array("ps", PIXEL))
        self.write("new.h", array("ps", PIXEL) + array("cs", SIGNED) + array("vs", VERTEX))
        self.assertEqual(members("diff", "old.h", "new.h"), ["cs", "ps", "vs"])
        for pair, status, breaks in (("old.h", "new.h"), 0, 0), (("new.h", "old.h"), 1, 1):
            done = unshade("diff", *pair)
            self.expect(done, status)
            self.assertRegex(done.stdout, rb"(?s)\Acs:\n.*3 shaders: 1 changed, %d would break" % breaks)
        self.expect(unshade("diff", "--code", "old.h", self.write("ps", PIXEL), "--member", "ps"), 0, b"")
        self.expect(unshade("diff", "ps", "ps", "--member", "ps"), 1, b"", b".*no such member.*")

    def test_diff_pairs_what_is_scanned_by_order_and_in_folders_too(self):
        self.write("old/a", b"\0" + VERTEX + PIXEL)
        self.write("new/a", b"\0\0" + VERTEX + PIXEL)
        self.expect(unshade("diff", "old", "new"), 0, b"2 shaders: 0 changed, 0 would break a program.\n")


class Editing(InScratchFolder):
    FILES = {"arrays": array("a", VERTEX) + array("b", PIXEL), "scanned": b"MGFX" + VERTEX + PIXEL,
             "packed": gzip.compress(VERTEX), "joined": VERTEX + PIXEL}

    def archives(self):
        shaders = [VERTEX, PIXEL] * 2 + [PIXEL]
        files = {**self.FILES, "fx_5": effect_4(model=5, shaders=shaders),
                 "fx_4": container((b"FX10", effect_4(shaders=shaders)))}
        return [(self.write(name, data), data) for name, data in files.items()]

    def test_a_member_is_written_bare_and_never_over_its_file(self):
        listing = self.write("a.ll", unshade("dis", "-", stdin=VERTEX).stdout)
        for path, data in self.archives():
            for edit in EDITS:
                with self.subTest(file=path, edit=edit):
                    self.expect(unshade(*edit, path, "--member", "1", "-o", "-"), 0,
                                unshade(*edit, "-", "-o", "-", stdin=VERTEX).stdout, b".*bare shader.*")
                    self.expect(unshade(*edit, path, "--member", "1", "--in-place"), 1, b"", b".*lose.*")
            self.expect(unshade("as", listing, "--like", path, "--member", "1", "-o", path), 1, b"",
                        b".*lose.*")
            self.assertEqual(path.read_bytes(), data)

    def test_no_output_replaces_an_archive(self):
        self.write("vs", VERTEX)
        for path, data in self.archives():
            for command in ["sign"], ["dis"], ["header"], ["part", "get", "DXIL"]:
                with self.subTest(file=path, command=command):
                    self.expect(unshade(*command, "vs", "-o", path), 1, b"", b".*would be lost.*")
                    self.assertEqual(path.read_bytes(), data)

    def test_an_edit_does_not_guess_a_member(self):
        self.write("fx", (ARCHIVES / "effect_5.fxo").read_bytes())
        self.expect(unshade("strip", "fx", "-o", "out"), 1, b"",
                    rb".*5 shaders: skin, .*choose one with --member\n")
        self.expect(unshade("strip", "fx", "--member", "lights", "-o", "out"), 1, b"",
                    rb".*2 shaders are under.*")

    def test_a_container_is_still_edited_whole(self):
        self.write("two.h", array("fx", EFFECT.read_bytes()) + array("vs", VERTEX))
        for _ in range(2):
            self.expect(unshade("strip", EFFECT, "-o", "out"), 0)
            self.expect(unshade("part", "get", "FX10", "two.h", "--array", "fx", "-o", "bare"), 0)
        self.assertEqual(members("info", "out"), MEMBERS)
        self.assertEqual(Path("bare").read_bytes()[:4], struct.pack("<I", 0xfeff1001))
