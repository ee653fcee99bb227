"""Shader Model 5 through the commands: list, edit, assemble, reflect and rebind."""
import json

from support.program import InScratchFolder
from support import empty_dxbc, unshade

EDIT = b"dcl_uav_raw u1\ndcl_thread_group 8, 1, 1\nstore_raw u1.x, l(0), l(7)\n"


class ShaderModel5(InScratchFolder):
    def test_an_edited_listing_assembles_reflects_and_rebinds(self):
        original = self.write("empty.dxbc", empty_dxbc())
        listing = unshade("dis", original).stdout
        self.assertIn(b"cs_5_0\ndcl_thread_group 8, 1, 1\nret \n", listing)
        edited = self.write("edited.asm", listing.replace(b"dcl_thread_group 8, 1, 1\n", EDIT))
        self.expect(unshade("as", edited, "--like", original, "-o", "edited.dxbc"), 0)
        self.expect(unshade("rebind", "-m", "u1=u3", "--in-place", "edited.dxbc"), 0)
        self.expect(unshade("verify", "edited.dxbc"), 0)
        self.assertIn(EDIT.replace(b"u1", b"u3"), unshade("dis", "edited.dxbc").stdout)
        record = json.loads(unshade("reflect", "--json", "edited.dxbc").stdout)
        self.assertEqual(record["entry_points"][0]["workgroup_size"], [8, 1, 1])
        self.assertEqual([(each["kind"], each["binding"]) for each in record["resources"]],
                         [("storage_buffer", 3)])

    def test_an_integer_for_a_float_gets_a_warning_with_its_sign(self):
        original = self.write("empty.dxbc", empty_dxbc())
        for number in b"2", b"-2":
            listing = b"cs_5_0\ndcl_temps 1\nadd r0.x, r0.x, l(%s)\n" % number
            done = unshade("as", "-", "--like", original, "-o", "-", stdin=listing)
            self.assertEqual(done.returncode, 0)
            self.assertIn(b"write %s.0 for the float" % number, done.stderr)
