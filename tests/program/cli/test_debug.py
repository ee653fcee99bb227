"""--debug: joining a shader to its PDB or reflection file, and finding that in a folder."""
import json

from support import FIXTURES, unshade
from support.program import SPIRV, InScratchFolder, parts_of, records

SIDECAR = FIXTURES / "sidecar"
SHADER, OTHER, PDB, REFLECTION = (SIDECAR / name for name in ("a.dxil", "other.dxil", "a.pdb", "a.refl"))
HASH = parts_of(SHADER.read_bytes())["HASH"][4:].hex()
NAMES = ["Mat", "smp", "detail"]


def names(record):
    return [resource.get("name") for resource in record["resources"]]


class Debug(InScratchFolder):
    def joined_names(self, path, shader=SHADER):
        done = unshade("reflect", "--json", "--debug", path, shader)
        self.expect(done, 0)
        return names(json.loads(done.stdout))

    def test_info_shows_the_hash_and_the_debug_name(self):
        record = json.loads(unshade("info", "--json", SHADER).stdout)
        self.assertEqual((record["shader_hash"], record["debug_name"]), (HASH, "a.pdb"))
        self.assertRegex(unshade("info", SHADER).stdout.decode(), rf"Hash +{HASH}\n +Debug name +a.pdb\n")

    def test_each_command_that_reads_takes_its_own_file_and_no_other(self):
        for command in ("info", "dis", "cfg", "reflect", "verify", "source", "header", "layout", "check"):
            with self.subTest(command):
                self.expect(unshade(command, "--debug", PDB, SHADER), 0)
                self.expect(unshade(command, "--debug", PDB, OTHER), 1, stderr=rb".*to another shader.*")
        self.assertIn(b"a.hlsl", unshade("source", "--debug", PDB, SHADER).stdout)

    def test_a_folder_is_searched_by_hash_and_by_name(self):
        files = {"deep/renamed.bin": PDB, "A.PDB": PDB, "a.refl": REFLECTION, HASH + ".refl": REFLECTION}
        for i, (name, file) in enumerate(files.items()):
            with self.subTest(name):
                self.write(f"{i}/{name}", file.read_bytes())
                self.write(f"{i}/a.dxil", SHADER.read_bytes())
                self.write(f"{i}/a.hlsl", b"float4 main() : SV_Target;")
                self.assertEqual(self.joined_names(str(i)), NAMES)

    def test_a_batch_goes_on_after_a_shader_with_no_file(self):
        done = unshade("reflect", "--json", "-j2", "--debug", SIDECAR, SHADER, OTHER, SHADER)
        self.expect(done, 1, stderr=rb".*other.dxil: the debug folder has no file for this shader\n.*")
        self.assertEqual([names(record) for record in records(done) if "resources" in record], [NAMES, NAMES])

    def test_a_stale_file_of_the_right_name_is_refused(self):
        self.write("pdbs/a.pdb", (FIXTURES / "embedded/slim.pdb").read_bytes())
        self.expect(unshade("reflect", "--debug", "pdbs", SHADER), 1, b"",
                    rb".*a.pdb: .*another shader: its hash.*")

    def test_two_files_that_cannot_be_told_apart_are_refused(self):
        self.write("both/old/a.refl", REFLECTION.read_bytes())
        self.write("both/copy/a.refl", REFLECTION.read_bytes())
        self.assertEqual(self.joined_names("both"), NAMES)
        self.write("both/new/a.stat", REFLECTION.read_bytes()[8:])
        self.expect(unshade("reflect", "--debug", "both", SHADER), 1, b"", rb".*several different files.*")

    def test_a_debug_name_is_not_a_path(self):
        shader = self.write("shader.dxil", SHADER.read_bytes().replace(b"a.pdb", b"../ab"))
        self.write("ab", PDB.read_bytes())
        self.write("pdbs/readme.txt", b"Nothing is here.")
        self.expect(unshade("reflect", "--debug", "pdbs", shader), 1, b"", rb".*no file for this shader\n")

    def test_a_folder_gives_an_unstripped_copy_of_shader_model_5(self):
        whole = FIXTURES / "dxbc/ps_ranges.dxbc"
        self.expect(unshade("strip", "--reflection", whole, "-o", "small.dxbc"), 0)
        self.assertEqual(self.joined_names(whole.parent, "small.dxbc"),
                         names(json.loads(unshade("reflect", "--json", whole).stdout)))

    def test_an_edit_uses_the_names_and_writes_none_of_them(self):
        by_slot = unshade("rebind", "-m", "t5=t1", SHADER, "-o", "-").stdout
        self.assertNotIn("STAT", parts_of(by_slot))
        self.expect(unshade("rebind", "--debug", PDB, "-m", "detail=t1", SHADER, "-o", "-"), 0, by_slot)

    def test_the_output_does_not_replace_the_debug_file(self):
        path = self.write("a.pdb", PDB.read_bytes())
        for command in (["dis"], ["header"], ["report"], ["rebind", "-m", "t5=t1"]):
            self.assertNotEqual(unshade(*command, "--debug", path, SHADER, "-o", path).returncode, 0, command)
            self.assertEqual(path.read_bytes(), PDB.read_bytes())

    def test_spirv_and_a_missing_path_are_refused(self):
        for path in (PDB, SIDECAR):
            self.expect(unshade("reflect", "--debug", path, SPIRV), 1, b"", rb".*SPIR-V has no separate.*")
        self.expect(unshade("reflect", "--debug", "none", SHADER), 1, b"", rb"unshade: none: cannot open.*")


class FxcPdbs(InScratchFolder):
    SHADER = FIXTURES / "fxc/fog.stripped.dxbc"
    PDB = next((FIXTURES / "fxc").glob("*.pdb"))
    LINE = rb"(?s).*fog\.hlsli:3:12 in fade\n.*fog\.hlsl:7:20 in fogged\n.*fog\.hlsl:12:21 in Shade\n"

    def find_line(self, path, shader=SHADER):
        return unshade("lines", "--at", "2", "--debug", path, shader)

    def test_an_index_leads_to_its_line(self):
        self.assertRegex(self.find_line(self.PDB).stdout, self.LINE)
        # The shader is in this folder too, as it is where fxc wrote both.
        done = self.find_line(self.PDB.parent)
        self.expect(done, 0, stderr=b"")
        self.assertRegex(done.stdout, self.LINE)

    def test_a_pdb_named_after_another_hash_is_refused(self):
        stale = "pdbs/" + "0" * 32 + ".pdb"
        self.write(stale, self.PDB.read_bytes())
        self.expect(self.find_line(stale), 1, stderr=rb".*another shader: it is named after another hash\n")
        self.expect(self.find_line("pdbs"), 1, stderr=rb".*no file for this shader\n")

    def test_without_a_debug_name_the_files_name_decides(self):
        self.expect(unshade("part", "remove", "ILDN", self.SHADER, "-o", "fog.cso"), 0)
        self.write("pdbs/one.pdb", self.PDB.read_bytes())
        done = self.find_line("pdbs", "fog.cso")
        self.expect(done, 0, stderr=rb".*warning: no PDB is named after it.*one\.pdb\n")
        self.assertRegex(done.stdout, self.LINE)
        self.write("pdbs/two.pdb", self.PDB.read_bytes().replace(b"fade", b"dusk"))
        self.expect(self.find_line("pdbs", "fog.cso"), 1, stderr=rb".*several different files.*")
        self.write("pdbs/Fog.pdb", self.PDB.read_bytes().replace(b"fade", b"haze"))
        done = self.find_line("pdbs", "fog.cso")
        self.expect(done, 0, stderr=b"")
        self.assertIn(b"in haze", done.stdout)
