"""`check` on the built-ins that one Vulkan stage hands to the next."""
from vulkan_stages import POSITION, VulkanCase

KINDS = {"Position": "float4", "PointSize": "float"}
USUAL = ["Position", "PointSize", "ClipDistance", "CullDistance"]


def block(members):
    return "\n".join([*(f"OpMemberDecorate %block {i} BuiltIn {name}" for i, name in enumerate(members)),
                      "OpDecorate %block Block",
                      "%block = OpTypeStruct " + " ".join("%" + KINDS.get(name, "floats2")
                                                          for name in members),
                      "%blocks = OpTypeArray %block %three"])


class BuiltIns(VulkanCase):
    def test_position(self):
        self.expect([self.shader("Vertex"), self.shader("Fragment")], "warning missing_position")
        geometry = self.shader("Geometry", "Input triple p: BuiltIn Position")
        self.expect([self.shader("Vertex", POSITION), geometry])
        self.expect([self.shader("Vertex"), geometry], "error missing_builtin")

    def test_primitive_id(self):
        fragment = self.shader("Fragment", "Input int id: BuiltIn PrimitiveId")
        self.expect([self.shader("Vertex", POSITION), fragment])
        for model, position, kind, rule in (("Geometry", "float4", "int", "00740"),
                                            ("MeshEXT", "triple", "ints", "06264")):
            def stage(*outputs):
                return [self.shader(model, f"Output {position} p: BuiltIn Position", *outputs), fragment]
            self.expect(stage(f"Output {kind} id: BuiltIn PrimitiveId"))
            self.expect_rule(stage(f"Output {kind} idle: BuiltIn PrimitiveId"), "error missing_builtin", rule)
            self.expect_rule(stage(), "error missing_builtin", rule)

    def test_an_array_must_be_as_long_as_what_is_read(self):
        short, long = (self.shader("Vertex", POSITION, f"Output {kind} d: BuiltIn ClipDistance")
                       for kind in ("floats2", "floats4"))
        self.expect([short, self.shader("Geometry", "Input floats4s d: BuiltIn ClipDistance")],
                    "error short_builtin")
        self.expect([short, self.shader("Geometry", "Input floats4s idle: BuiltIn ClipDistance")])
        self.expect([long, self.shader("Geometry", "Input floats2s d: BuiltIn ClipDistance")])

    def test_a_fragment_shader_needs_no_match(self):
        fragment = self.shader("Fragment", "Input floats4 d: BuiltIn ClipDistance")
        self.expect([self.shader("Vertex", POSITION), fragment], "warning missing_builtin")
        self.expect([self.shader("Vertex", POSITION, "Output floats2 d: BuiltIn ClipDistance"), fragment],
                    "warning short_builtin")

    def test_blocks(self):
        geometry = self.shader("Geometry", "Input blocks idle: ", extra=block(USUAL))
        for members, *expected in (
                (USUAL,), (USUAL[:1], "warning builtin_block_mismatch"),
                (USUAL[::2], "warning builtin_block_mismatch"),
                (USUAL[::-1], "warning builtin_block_mismatch"),
                # These are what glslang declares by itself, in other versions.
                (USUAL[:2], "note builtin_block_mismatch"), (USUAL[:3], "note builtin_block_mismatch"),
                ([*USUAL, "PositionPerViewNV"], "note builtin_block_mismatch")):
            with self.subTest(members=members):
                self.expect([self.shader("Vertex", "Output block b: ", extra=block(members)), geometry],
                            *expected)

    def test_separate_variables_match_a_block(self):
        self.expect([self.shader("Vertex", POSITION),
                     self.shader("Geometry", "Input blocks idle: ", extra=block(USUAL))])
        self.expect([self.shader("Vertex", "Output block b: ", extra=block(USUAL)),
                     self.shader("Geometry", "Input triple p: BuiltIn Position")])

    def test_a_passthrough_block_lists_what_it_passes_on(self):
        self.expect([self.shader("Vertex", "Output block b: ", extra=block(USUAL)),
                     self.shader("Geometry", "Input blocks idle: PassthroughNV", extra=block(USUAL[:1])),
                     self.shader("Fragment")])
