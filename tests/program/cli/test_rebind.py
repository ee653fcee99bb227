"""How `rebind` chooses, moves and refuses."""
import json

from support.program import ROOTED, InScratchFolder
from support import FIXTURES, unshade

DXIL = (FIXTURES / "dxil/link_textured_ps.opt.dxil").read_bytes()
SPIRV = (FIXTURES / "spirv/link_textured_ps.spv").read_bytes()
START = {"Frame": (0, 0), "albedo": (0, 1), "trilinear": (0, 2)}


def rebind(shader, *moves):
    return unshade("rebind", *(word for move in moves for word in ("-m", move)), "-", "-o", "-", stdin=shader)


def reflect(shader):
    return json.loads(unshade("reflect", "--json", "-", stdin=shader).stdout)


class Rebind(InScratchFolder):
    def slots(self, shader, *moves):
        done = rebind(shader, *moves)
        self.expect(done, 0)
        return {each["name"]: (each["set"], each["binding"]) for each in reflect(done.stdout)["resources"]}

    def test_each_way_to_choose_and_move(self):
        for moves, changed in [
            (["albedo=1:4"], {"albedo": (1, 4)}), (["name:albedo=+8"], {"albedo": (0, 9)}),
            (["T1=t7"], {"albedo": (0, 7)}), (["0:2=3:-2"], {"trilinear": (3, 0)}),
            (["kind:sampler,0:*=+1:*"], {"trilinear": (1, 2)}), (["*=b5"], {"Frame": (0, 5)}),
            (["0:*=2:*"], {"Frame": (2, 0), "albedo": (2, 1), "trilinear": (2, 2)}),
            (["1=2", "2=1"], {"albedo": (0, 2), "trilinear": (0, 1)}),
            (["t1=+10", "t1=+10"], {"albedo": (0, 21)}),
        ]:
            for shader in DXIL, SPIRV:
                self.assertEqual(self.slots(shader, *moves), {**START, **changed}, moves)

    def test_a_shared_binding_moves_together_or_apart(self):
        listing = unshade("dis", stdin=SPIRV).stdout.replace(b"Binding 1", b"Binding 0")
        shared = unshade("as", "-o", "-", stdin=listing.replace(b"Binding 2", b"Binding 0")).stdout
        self.assertEqual(set(self.slots(shared, "0=1:5").values()), {(1, 5)})
        self.assertEqual(self.slots(shared, "t*=+16", "s*=+32"),
                         {"Frame": (0, 0), "albedo": (0, 16), "trilinear": (0, 32)})

    def test_a_comma_inside_brackets_belongs_to_the_name(self):
        listing = unshade("dis", stdin=SPIRV).stdout.replace(b'"albedo"', b'"Pair<int, float>"')
        shader = unshade("as", "-o", "-", stdin=listing).stdout
        self.assertEqual(self.slots(shader, "Pair<int, float>,t1=9")["Pair<int, float>"], (0, 9))

    def test_classes_collide_only_in_spirv(self):
        self.assertEqual(self.slots(DXIL, "albedo=0")["albedo"], (0, 0))
        self.expect(rebind(SPIRV, "albedo=0"), 1, b"",
                    rb".*Frame \(0:b0\) would collide with albedo \(0:t0\)\n")

    def test_refused_moves(self):
        for shader in DXIL, SPIRV:
            self.expect(rebind(shader, "b0=9", "t0=9"), 1, b"",
                        rb".*move 2 matches nothing.*albedo \(0:t1\).*")
            for move in "albedo=-2", "albedo=-1:*", "albedo=+4294967294":
                self.expect(rebind(shader, move), 1, b"", b".*albedo.*out of the range.*")

    def test_wrong_usage(self):
        for move in ("t1", "=1", "t1=", "t1=x", "t1=1:", "t1=1:2:3", "t1=u1", "t1=4294967295", "1x=2",
                     "a,b=1", "t1,t2=1", "kind:texture=1", "t1,=2", "t1= 2", "99999999999999999999999=1"):
            self.expect(rebind(DXIL, move), 2, b"", b".*'" + move.encode() + b"'.*")
        self.expect(rebind(DXIL), 2, b"", b".*needs a --move.*")

    def test_locations(self):
        options = "rebind", "--move-input", "*=+3", "--move-output", "out.var.SV_Target=2", "-", "-o", "-"
        entry = reflect(unshade(*options, stdin=SPIRV).stdout)["entry_points"][0]
        self.assertEqual([each["location"] for each in entry["inputs"] + entry["outputs"]], [3, 4, 2])
        self.expect(unshade(*options, stdin=DXIL), 1, b"", b".*only SPIR-V has locations.*")
        self.expect(unshade(*options, "--move-input", "0=1:1"), 2, b"", b".*only a name and a location.*")

    def test_a_warning_when_the_root_signature_no_longer_covers(self):
        self.expect(rebind(ROOTED.read_bytes(), "depth=t3"), 0)
        self.expect(rebind(ROOTED.read_bytes(), "depth=t4"), 0,
                    stderr=rb".*warning: .*depth \(t4, space 0\).*")
