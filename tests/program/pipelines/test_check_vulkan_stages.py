"""`check` on sets of Vulkan stages, their execution modes, and each stage's own interface."""
from vulkan_stages import MODES, POSITION, VulkanCase

CONTROL, EVALUATION = "TessellationControl", "TessellationEvaluation"


class Sets(VulkanCase):
    def test_stages_that_cannot_be_together(self):
        for models, code, rule in (
                (["Vertex", "Vertex"], "duplicate_stage", "06897"),
                (["GLCompute", "GLCompute"], "duplicate_stage", "00701"),
                (["Vertex", "MeshEXT"], "incompatible_stages", "02095"),
                (["Vertex", "GLCompute"], "incompatible_stages", "06896"),
                (["MissKHR", "GLCompute"], "incompatible_stages", "00701"),
                (["TaskNV", "MeshEXT"], "incompatible_stages", "07063"),
                (["TaskEXT", "MeshNV"], "incompatible_stages", "07063"),
                ([CONTROL], "missing_stage", "00729"), ([EVALUATION], "missing_stage", "00730"),
                (["TaskEXT"], "missing_stage", "02096")):
            with self.subTest(models=models):
                self.expect_rule([self.shader(model) for model in models], f"error {code}", rule)
        self.expect([self.shader("TaskNV"), self.shader("MeshNV")])

    def test_draw_index_after_a_task_shader(self):
        mesh = self.shader("MeshEXT", "Input int idle: BuiltIn DrawIndex")
        self.expect([mesh])
        self.expect_rule([self.shader("TaskEXT"), mesh], "error forbidden_builtin", "09631")

    def test_only_the_last_stage_has_transform_feedback(self):
        vertex = self.shader("Vertex", POSITION, modes=["Xfb"])
        self.expect([vertex, self.shader("Fragment")])
        self.expect([self.shader("Vertex"), self.shader("Geometry", modes=[*MODES["Geometry"], "Xfb"])])
        self.expect_rule([vertex, self.shader("Geometry")], "error misplaced_xfb", "02318")
        self.expect_rule([vertex, self.shader(CONTROL), self.shader(EVALUATION)],
                         "error misplaced_xfb", "02318")
        self.expect_rule([self.shader("MeshNV", modes=["Xfb"])], "error misplaced_xfb", "02322")


class Modes(VulkanCase):
    def tessellation(self, control, evaluation):
        return [self.shader(CONTROL, modes=control), self.shader(EVALUATION, modes=evaluation)]

    def test_either_tessellation_stage_may_state_a_mode(self):
        modes = MODES[CONTROL] + MODES[EVALUATION]
        self.expect(self.tessellation(modes, []))
        self.expect(self.tessellation([], modes))
        for left_out, severity, rule in zip(modes, ("error", "error", "warning", "warning"),
                                            ("00734", "00732", "Tessellator", "Tessellator")):
            self.expect_rule(self.tessellation([], [mode for mode in modes if mode != left_out]),
                             f"{severity} missing_tessellation_mode", rule)
        self.expect(self.tessellation(MODES[CONTROL], ["Isolines", "SpacingEqual"]))
        self.expect(self.tessellation(MODES[CONTROL], ["Quads", "SpacingEqual", "PointMode"]))

    def test_tessellation_stages_agree(self):
        modes = MODES[CONTROL] + MODES[EVALUATION]
        for mode, expected, rule in (("Quads", "error tessellation_mismatch", "00733"),
                                     ("VertexOrderCcw", "warning tessellation_mismatch", "Tessellator"),
                                     ("OutputVertices 4", "error control_point_mismatch", "00735")):
            self.expect_rule(self.tessellation(modes, [mode]), expected, rule)
        self.expect_rule([*self.tessellation(modes, ["PointMode"]), self.shader("Geometry")],
                         "error primitive_mismatch", "00739")
        self.expect_rule(self.tessellation(["OutputVertices 0"], MODES[EVALUATION]),
                         "error bad_mode", "00713")

    def test_counts(self):
        for model, modes, rule in (("Geometry", [], "00714"), ("Geometry", ["OutputVertices 0"], "00714"),
                                   ("Geometry", ["OutputVertices 1", "Invocations 0"], "00715"),
                                   ("MeshEXT", ["OutputVertices 0", "OutputPrimitivesEXT 1"], "07330"),
                                   ("MeshEXT", ["OutputVertices 1", "OutputPrimitivesEXT 0"], "07331")):
            self.expect_rule([self.shader(model, modes=modes)], "error bad_mode", rule)

    def test_passthrough(self):
        for mode in ("Invocations 2", "InputLinesAdjacency"):
            modes = ["OutputVertices 2", mode]
            self.expect([self.shader("Geometry", "Input pair a: Location 0", modes=modes)])
            self.expect_rule([self.shader("Geometry", "Input pair a: Location 0, PassthroughNV",
                                          modes=modes)],
                             "error bad_mode", "PassthroughNV Decoration")

    def test_mesh_indices(self):
        indices = "Output uint3s i: BuiltIn PrimitiveTriangleIndicesEXT"
        self.expect([self.shader("MeshEXT", indices)])
        for primitive, count, rule in (("Lines", 2, "07054"), ("Triangles", 3, "07058")):
            modes = [f"Output{primitive}EXT", "OutputVertices 3", f"OutputPrimitivesEXT {count}"]
            self.expect_rule([self.shader("MeshEXT", indices, modes=modes)], "error mesh_indices", rule)

    def test_depth(self):
        depth = "Output float d: BuiltIn FragDepth"
        self.expect([self.shader("Fragment", depth, modes=["DepthReplacing"])])
        self.expect([self.shader("Fragment", "Output float idle: BuiltIn FragDepth")])
        self.expect_rule([self.shader("Fragment", depth)], "error bad_mode", "04216")

    def test_streams(self):
        size = "Output float s: BuiltIn PointSize, Stream 1"
        self.expect([self.shader("Geometry", POSITION + ", Stream 1", size)])
        self.expect_rule([self.shader("Geometry", POSITION, size)], "error split_streams", "02319")


class Interfaces(VulkanCase):
    def test_faults(self):
        for model, code, rule, *variables in (
                ("Vertex", "missing_location", "04916", "Output float a: "),
                ("Vertex", "missing_location", "04916", "Input record a: "),
                ("Vertex", "location_overlap", "08721", "Input matrix a: Location 0",
                 "Input int b: Location 1"),
                ("Vertex", "location_overlap", "08722", "Output double3 a: Location 0",
                 "Output float b: Location 1, Component 1"),
                ("MeshEXT", "location_overlap", "08722", "Output triple a: Location 0",
                 "Output pair b: Location 0, PerPrimitiveEXT"),
                ("Vertex", "bad_component", "04920", "Output float a: Location 0, Component 4"),
                ("Vertex", "bad_component", "04921", "Output float2 a: Location 0, Component 3"),
                ("Vertex", "bad_component", "04922", "Output double2 a: Location 0, Component 2"),
                ("Vertex", "bad_component", "04923", "Output double a: Location 0, Component 1"),
                ("Vertex", "bad_component", "07703", "Output double3 a: Location 0, Component 0"),
                ("Vertex", "bad_component", "10583", "Output matrix a: Location 0, Component 0"),
                ("Vertex", "interface_type", "07290", "Output bool a: Location 0"),
                ("Vertex", "interface_type", "10980", "Output byte a: Location 0"),
                ("Vertex", "interface_type", "Variable Interface", "Output sampler a: Location 0"),
                ("Fragment", "interface_type", "Output Interface", "Output double a: Location 0"),
                ("Fragment", "missing_flat", "04744", "Input ints a: Location 0"),
                ("Fragment", "missing_flat", "04744", "Input double a: Location 0, NoPerspective"),
                ("Fragment", "mixed_location", "10604", "Input float a: Location 0",
                 "Input float b: Location 0, Component 1, Centroid"),
                ("Fragment", "mixed_location", "Output Interface", "Output float a: Location 0",
                 "Output int b: Location 0, Component 1")):
            with self.subTest(variables=variables):
                self.expect_rule([self.shader(model, *variables)], f"error {code}", rule)

    def test_what_may_share_a_location(self):
        self.expect([self.shader("Fragment", "Output float4 a: Location 0",
                                 "Output float4 b: Location 0, Index 1")])
        self.expect([self.shader("Vertex", "Output floats2 a: Location 0",
                                 "Output ints b: Location 0, Component 1", "Input float4 c: Location 0")])
        self.expect([self.shader(CONTROL, "Output triple a: Location 0",
                                 "Output float4 b: Location 0, Patch"),
                     self.shader(EVALUATION)])
