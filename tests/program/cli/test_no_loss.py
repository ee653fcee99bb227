"""Every command that writes, against every situation in which it could lose data or sign damage."""
import os
import struct
import subprocess
from pathlib import Path

from support.program import ROOTED, InScratchFolder, parts_of, start
from support import FIXTURES, command_names, unshade

SHADER = ROOTED.read_bytes()
TAIL = b"and then the rest of an archive"

# IN is the shader. Each edit changes it, and `as` is the one that has no --in-place.
EDITS = ["sign IN", "strip --all IN", "rebind -m depth=t2 IN", "part remove HASH IN",
         "part set PRIV notes IN"]
ASSEMBLY = "as edited.ll --like IN"
BINARY_WRITERS = [*EDITS, ASSEMBLY, "as edited.ll"]
OTHER_WRITERS = ["dis IN", "cfg IN", "header IN", "report IN", "part get PSV0 IN", "part show PSV0 IN",
                 "layout IN", "diff IN IN"]
FOLDER_WRITERS = {"source", "scan"}
# These take no container, so the situations of digests and parts do not arise.
SPIRV_EDITS = ["specialize --specialize 0=128 IN"]
MODULE = (FIXTURES / "spirv/particles.spv").read_bytes()


def with_digest(container, digest):
    return container[:4] + digest + container[20:]


UNSIGNED = with_digest(SHADER, bytes(16))
WRONG_DIGEST = with_digest(SHADER, bytes(range(16)))


def as_header(*shaders):
    return "".join(f"const unsigned char s{i}[] = {{{', '.join(map(str, shader))}}};\n"
                   for i, shader in enumerate(shaders)).encode()


def as_bgfx(shader):
    return b"FSH\4" + struct.pack("<IHI", 0, 0, len(shader)) + shader + struct.pack("<BBH", 0, 0, 0)


WRAPPED = {"header": as_header(UNSIGNED, UNSIGNED), "bgfx": as_bgfx(UNSIGNED),
           "hex text": " ".join(f"{byte:02x}" for byte in UNSIGNED).encode()}


def arguments_of(line, *names):
    return [each for word in line.split() for each in (names if word == "IN" else [word])]


def onto_itself(line, name):
    return [*arguments_of(line, name), *(["-o", name] if line == ASSEMBLY else ["--in-place"])]


def files_here():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class NoLoss(InScratchFolder):
    def setUp(self):
        super().setUp()
        self.write("notes", b"note")
        listing = unshade("dis", ROOTED).stdout
        self.write("edited.ll",
                   listing.replace(b"fadd fast", b"fsub fast", 1).replace(b"fmul fast", b"fmul", 1))
        self.assertNotEqual(Path("edited.ll").read_bytes(), listing)

    def each(self, lines, **files):
        """Runs a subtest for each line, on new copies of the files."""
        for line in lines:
            with self.subTest(line):
                Path("out").unlink(missing_ok=True)
                for name, data in files.items():
                    self.write(name, data)
                yield line

    def expect_refusal(self, arguments, words, status=1):
        before = files_here()
        self.expect(unshade(*arguments), status, b"", b".*" + words + b".*")
        self.assertEqual(files_here(), before)

    def expect_only_force_writes(self, arguments, words, written):
        self.expect_refusal(arguments, words + b".*--force")
        before = files_here().get(written)
        self.expect(unshade(*arguments, "--force"), 0, b"", b".*warning: [^\n]*" + words + b".*")
        self.assertNotEqual(files_here()[written], before)

    def result_of(self, line, shader):
        done = unshade(*arguments_of(line, self.write("reference", shader)), "-o", "-")
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_the_table_has_every_command_that_takes_an_output(self):
        writers = {name for name in command_names() if b"--output" in unshade("help", name).stdout}
        listed = {line.split()[0] for line in BINARY_WRITERS + OTHER_WRITERS + SPIRV_EDITS}
        self.assertEqual(listed | FOLDER_WRITERS, writers)

    def test_a_wrapper_is_not_replaced_by_its_bare_shader(self):
        for wrapped in WRAPPED.values():
            for line in self.each([*EDITS, ASSEMBLY], a=wrapped):
                self.expect_only_force_writes([*onto_itself(line, "a"), "--array", "1"], b"wrapper", "a")

    def test_a_spirv_edit_keeps_wrappers_and_inputs(self):
        for wrapped in as_header(MODULE, MODULE), as_bgfx(MODULE):
            for line in self.each(SPIRV_EDITS, a=wrapped, b=MODULE, out=wrapped):
                self.expect_only_force_writes([*onto_itself(line, "a"), "--array", "1"], b"wrapper", "a")
                self.expect_only_force_writes([*arguments_of(line, "b"), "-o", "out"], b"wrapper", "out")
                self.expect_refusal([*arguments_of(line, "b"), "-o", "./b"], b"would replace the input", 2)

    def test_a_spirv_edit_changes_every_file_or_none(self):
        for line in self.each(SPIRV_EDITS, a=MODULE, b=SHADER, c=MODULE + bytes(8)):
            self.expect_refusal([*arguments_of(line, "a", "b", "c"), "--in-place"], b"no file was changed")
            self.expect(unshade(*arguments_of(line, "a", "./a", "c"), "--in-place"), 0, b"", b".*")
            expected = self.result_of(line, MODULE)
            self.assertNotEqual(expected, MODULE)
            self.assertEqual([Path(name).read_bytes() for name in "ac"], [expected, expected + bytes(8)])

    def test_a_wrapper_is_not_replaced_by_any_other_output(self):
        pdb = (FIXTURES / "embedded/full.pdb").read_bytes()
        for wrapped in *WRAPPED.values(), pdb:
            for line in self.each(BINARY_WRITERS + OTHER_WRITERS, a=SHADER, out=wrapped):
                self.expect_only_force_writes([*arguments_of(line, "a"), "-o", "out"], b"wrapper", "out")

    def test_text_does_not_replace_a_shader(self):
        for line in self.each(OTHER_WRITERS, a=SHADER, out=SHADER):
            self.expect_only_force_writes([*arguments_of(line, "a"), "-o", "out"], b"holds a shader", "out")

    def test_a_command_may_replace_its_own_earlier_output(self):
        for line in self.each([*BINARY_WRITERS, *OTHER_WRITERS, "part get DXIL IN"], a=SHADER + TAIL):
            for _ in range(2):
                self.expect(unshade(*arguments_of(line, "a"), "-o", "out"), 0, b"", b".*")

    def test_trailing_bytes_are_kept(self):
        for line in self.each([*EDITS, ASSEMBLY], a=UNSIGNED + TAIL):
            self.expect(unshade(*onto_itself(line, "a")), 0, b"", b".*are kept.*")
            self.assertEqual(Path("a").read_bytes(), self.result_of(line, UNSIGNED) + TAIL)

    def test_another_file_s_trailing_bytes_are_not_lost(self):
        for line in self.each(BINARY_WRITERS, a=SHADER, out=SHADER + TAIL):
            self.expect_only_force_writes([*arguments_of(line, "a"), "-o", "out"], b"bytes after", "out")

    def test_bytes_that_belong_to_no_part_are_not_lost(self):
        hiding = bytearray(UNSIGNED + TAIL + b"." * 33)
        struct.pack_into("<I", hiding, 24, len(hiding))
        for line in self.each([*EDITS[1:], ASSEMBLY], a=hiding):
            self.expect_only_force_writes(onto_itself(line, "a"), b"belong to no part", "a")

    def test_no_input_is_the_output(self):
        os.symlink("a", "alias")
        for line in self.each([*EDITS, *OTHER_WRITERS], a=SHADER):
            self.expect_refusal([*arguments_of(line, "a"), "-o", "alias"], b"would replace the input", 2)
        self.expect_refusal("part set PRIV notes a -o ./notes".split(), b"would replace the input 'notes'", 2)
        self.expect_refusal("as edited.ll --like a -o edited.ll".split(), b"would replace the input", 2)

    def test_an_open_descriptor_is_written_where_it_stands(self):
        for line in self.each(BINARY_WRITERS + OTHER_WRITERS, a=SHADER):
            expected = unshade(*arguments_of(line, "a"), "-o", "-").stdout
            for has_name in True, False:
                with open(self.write("out", b"earlier"), "ab+") as file:
                    if not has_name:
                        os.unlink("out")
                    names = files_here().keys()
                    unshade(*arguments_of(line, "a"), "-o", f"/dev/fd/{file.fileno()}",
                            pass_fds=[file.fileno()])
                    file.seek(0)
                    self.assertEqual((file.read(), files_here().keys()), (b"earlier" + expected, names))

    def test_a_file_under_several_names_is_edited_once(self):
        os.symlink("a", "soft")
        for line in self.each([*EDITS, "rebind -m t*=+1 IN"], a=UNSIGNED):
            Path("hard").unlink(missing_ok=True)
            os.link("a", "hard")
            expected = self.result_of(line, UNSIGNED)
            names = files_here().keys()
            self.expect(unshade(*arguments_of(line, "a", "./a", "soft", "hard"), "--in-place"), 0, b"", b".*")
            self.assertEqual([Path(name).read_bytes() for name in ("a", "soft", "hard")], [expected] * 3)
            self.assertEqual((os.path.islink("soft"), files_here().keys()), (True, names))

    def test_a_refusal_part_way_changes_no_file(self):
        for refused in SHADER[:100], WRAPPED["bgfx"]:
            for line in self.each(EDITS, a=UNSIGNED, b=refused, c=UNSIGNED):
                self.expect_refusal([*arguments_of(line, "a", "b", "c"), "--in-place"],
                                    b"1 of 3 files refused\nunshade: no file was changed")

    def run_until_it_waits(self, arguments, meanwhile, rest):
        """The program opens the pipe "gate" after it has read "a"."""
        Path("gate").unlink(missing_ok=True)
        os.mkfifo("gate")
        with start(*arguments, stderr=subprocess.PIPE) as process:
            with open("gate", "wb", buffering=0) as gate:
                if "--files-from" in arguments:
                    gate.write(b"a\nb\n" + b"\n" * (1 << 20))
                meanwhile(process)
                gate.write(rest)
            return process.wait(), process.stderr.read()

    def test_a_file_that_changes_during_the_run_is_left(self):
        changes = [lambda _: self.write("a", WRONG_DIGEST), lambda _: self.write("new", UNSIGNED).rename("a")]
        for change in changes:
            for line in self.each([*EDITS, ASSEMBLY], a=UNSIGNED, b=UNSIGNED):
                if line == ASSEMBLY:
                    arguments, rest = "as gate --like a -o a".split(), Path("edited.ll").read_bytes()
                else:
                    arguments, rest = [*arguments_of(line), "--files-from", "gate", "--in-place"], b""
                status, message = self.run_until_it_waits(arguments, change, rest)
                self.assertEqual((status, b"changed it after it was read" in message), (1, True), message)
                self.assertIn(Path("a").read_bytes(), (WRONG_DIGEST, UNSIGNED))
                self.assertEqual((Path("b").read_bytes(), list(Path().glob(".unshade*"))), (UNSIGNED, []))

    def test_a_rename_that_fails_undoes_those_before_it(self):
        def remove_the_last_new_file(_):
            for path in Path().glob(".unshade*"):
                if path.read_bytes().endswith(TAIL):
                    path.unlink()
        for line in self.each(EDITS, a=UNSIGNED, b=UNSIGNED + TAIL):
            before = files_here()
            arguments = [*arguments_of(line), "--files-from", "gate", "--in-place"]
            status, message = self.run_until_it_waits(arguments, remove_the_last_new_file, b"")
            self.assertEqual((status, b"b: cannot write" in message, files_here()), (1, True, before))

    def test_a_wrong_digest_is_signed_by_sign_alone(self):
        for line in self.each([*EDITS[1:], ASSEMBLY], a=WRONG_DIGEST):
            self.expect_only_force_writes([*arguments_of(line, "a"), "-o", "out"], b"digest of the original",
                                          "out")
        self.expect_refusal("part set RTS0 a -o new".split() + [ROOTED],
                            b"root signature's container is wrong")
        self.assertEqual(self.result_of("sign IN", WRONG_DIGEST), SHADER)

    def test_an_unsigned_or_bypassed_container_is_edited(self):
        for digest in bytes(16), b"\1" * 16:
            for line in self.each([*EDITS, ASSEMBLY]):
                self.assertEqual(self.result_of(line, with_digest(SHADER, digest)),
                                 self.result_of(line, SHADER))

    def test_an_unreadable_program_is_not_signed(self):
        program = parts_of(SHADER)["DXIL"]
        broken = program[:-200] + b"\xff" * 200
        for line in self.each(["sign IN", "part remove HASH IN", "part set PRIV notes IN"],
                              a=UNSIGNED.replace(program, broken)):
            self.expect_refusal([*arguments_of(line, "a"), "-o", "out"], b"verification")
            self.expect(unshade(*arguments_of(line, "a"), "-o", "out", "--force"), 0, b"", b".*warning.*")
        self.expect_refusal(["part", "set", "DXIL", self.write("data", broken), ROOTED, "-o", "new"],
                            b"verification")

    def test_as_does_not_replace_what_the_text_cannot_give_back(self):
        for name, words in [
            ("dxil/rootsig_volatility_flags.opt.dxil", b"part RTS0"), ("dxil/link_textured_ps.opt.dxil",
                                                                       b"names"),
            ("dxil/lib_subobjects.opt.dxil", b"(VERS|subobjects)"), ("dxbc/cs_flow.dxbc", b"part "),
        ]:
            with self.subTest(name):
                shader = self.write("a", (FIXTURES / name).read_bytes())
                text = self.write("a.ll", unshade("dis", shader if name.endswith("dxil") else ROOTED).stdout)
                self.expect_only_force_writes(["as", text, "-o", "a"], words + b".*--like", "a")
                self.expect(unshade("as", text, "-o", "a"), 0, b"", b".*")
        self.write("a", unshade("as", "edited.ll", "-o", "-").stdout)
        self.expect_refusal(["as", self.write("root", b"CBV(b0)"), "-o", "a"], b"part DXIL.*--like")

    def test_source_does_not_replace_a_working_copy(self):
        arguments = ["source", FIXTURES / "embedded/debug.dxil", "-o", "src"]
        for _ in range(2):
            self.expect(unshade(*arguments), 0)
        extracted = files_here()
        self.write(next(name for name in extracted if name.endswith(".hlsl")), b"// Newer work.")
        os.unlink("src/arguments.txt")
        self.expect_refusal(arguments, b"would be lost; --force")
        self.expect(unshade(*arguments, "--force"), 0)
        self.assertEqual(files_here(), extracted)

    def test_scan_writes_through_no_link(self):
        os.mkdir("found")
        os.symlink("../elsewhere", "found/a-00000000.dxil")
        self.expect(unshade("scan", self.write("a", SHADER), "-o", "found"), 0)
        self.assertEqual((files_here()["found/a-00000000-2.dxil"], os.path.exists("elsewhere")),
                         (SHADER, False))
