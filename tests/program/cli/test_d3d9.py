"""Direct3D 9 through the commands that are built on the model and on the instruction record."""
import json

from support.program import InScratchFolder, on_terminal
from support import FIXTURES, unshade

SKIN = FIXTURES / "d3d9/skin_vs.d3d9"
LIT = FIXTURES / "d3d9/lit_ps.d3d9"
BUMP = FIXTURES / "d3d9/bump_ps_1_3.d3d9"


def findings(*files):
    record = json.loads(unshade("check", "--json", *files).stdout)
    return [(each["severity"], each["code"]) for each in record["findings"]]


class Direct3D9(InScratchFolder):
    def assembled(self, name, text):
        self.expect(unshade("as", "-o", name, stdin=text), 0)
        return name

    def edited(self, original, *replacements):
        text = unshade("dis", original).stdout
        for old, new in replacements:
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.expect(unshade("as", "--like", original, "-o", "edited.d3d9", stdin=text), 0)
        return "edited.d3d9"

    def test_stages_link_by_semantic(self):
        self.expect(unshade("check", SKIN, LIT), 0, b"ok: 2 stages\n")
        moved = self.edited(LIT, (b"dcl_texcoord_centroid", b"dcl_texcoord5_centroid"))
        self.assertIn(("error", "missing_output"), findings(SKIN, moved))

    def test_model_3_pairs_with_no_other(self):
        self.assertIn(("error", "mixed_models"), findings(SKIN, BUMP))

    def test_before_model_3_an_unwritten_coordinate_is_a_warning(self):
        vertex = self.assembled("vs", b"vs_2_0\nmov oPos, c0\n")
        pixel = self.assembled("ps", b"ps_2_0\ndcl t0\nmov oC0, t0\n")
        self.assertEqual(findings(vertex, pixel), [("warning", "unwritten_output")])

    def test_a_rebound_sampler_breaks_the_program(self):
        self.expect(unshade("rebind", "-m", "sky=s13", LIT, "-o", "moved"), 0)
        self.expect(unshade("verify", "moved"), 0)
        done = unshade("diff", LIT, "moved")
        self.expect(done, 1)
        self.assertRegex(done.stdout, rb"breaks +moved +resource +sky +s2 +s13")

    def test_renumbered_temporaries_are_the_same_code(self):
        self.expect(unshade("diff", "--code", LIT, self.edited(LIT, (b"r1", b"r5"))), 0)
        done = unshade("diff", "--code", LIT, self.edited(LIT, (b"mul r0", b"add r0")))
        self.expect(done, 1)
        self.assertRegex(done.stdout, rb"(?m)^- *mul r0.*\n\+ *add r0")

    def test_a_header_gives_registers_and_a_layout_is_refused(self):
        self.assertIn(b"#define LIT_PS_SKY_BINDING 2u\n", unshade("header", LIT).stdout)
        self.expect(unshade("layout", LIT), 1, b"", rb".*Direct3D 9 has no pipeline layout.*")

    def test_a_report_holds_the_shader(self):
        self.expect(unshade("report", LIT, "-o", "report.html"), 0)

    def test_a_terminal_gets_colour(self):
        status, shown = on_terminal("dis", LIT)
        self.assertEqual(status, 0)
        self.assertRegex(shown, rb"texkill \x1b\[[0-9;]+mr1\x1b")
