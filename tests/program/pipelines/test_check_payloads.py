"""`check` on task payloads, ray payloads, hit attributes, callable data and node records."""
from libraries import PROCEDURAL, TRIANGLES, LibraryCase, hit_group
from vulkan_stages import VulkanCase

STRUCTS = """%both = OpTypeStruct %float4 %int
%alike = OpTypeStruct %float4 %int
%head = OpTypeStruct %float4
%floats = OpTypeStruct %float4 %float
%split = OpTypeStruct %float2 %float2 %int
%float3 = OpTypeVector %float 3
"""


class Vulkan(VulkanCase):
    def stage(self, model, *payloads):
        return self.shader(model, *(f"{each}: " for each in payloads), extra=STRUCTS)

    def test_a_task_payload(self):
        for given, taken, *expected in (
                ("both", "alike"), ("both", "split", "note payload_mismatch"),
                ("both", "floats", "error payload_mismatch"), ("head", "both", "error payload_mismatch"),
                ("both", "head", "error payload_mismatch")):
            with self.subTest(given=given, taken=taken):
                self.expect([self.stage("TaskEXT", f"TaskPayloadWorkgroupEXT {given} a"),
                             self.stage("MeshEXT", f"TaskPayloadWorkgroupEXT {taken} a")], *expected)

    def test_a_task_payload_is_needed_only_if_it_is_read(self):
        reader, idle = (self.stage("MeshEXT", f"TaskPayloadWorkgroupEXT both {name}")
                        for name in ("a", "idle"))
        self.expect([self.stage("TaskEXT"), reader], "error payload_mismatch")
        self.expect([reader], "warning missing_stage")
        self.expect([self.stage("TaskEXT"), idle])
        self.expect([idle])

    def test_some_caller_must_pass_what_a_shader_takes(self):
        for storage, model in ("RayPayloadKHR", "MissKHR"), ("CallableDataKHR", "CallableKHR"):
            taker = self.stage(model, f"Incoming{storage} both a")
            for passed, *expected in ((["alike"],), (["float", "alike"],),
                                      (["floats"], "warning payload_mismatch"),
                                      (["float", "head"], "warning payload_mismatch")):
                with self.subTest(storage=storage, passed=passed):
                    caller = self.stage("RayGenerationKHR", *(f"{storage} {each} a" for each in passed))
                    self.expect([caller, taker], *expected)
            self.expect([taker])

    def test_hit_attributes(self):
        caller, hit = self.stage("RayGenerationKHR"), self.stage("ClosestHitKHR", "HitAttributeKHR both a")
        self.expect([caller, hit], "warning payload_mismatch")
        for kind, *expected in (("float2",), ("float3", "note payload_mismatch")):
            self.expect([caller, self.stage("ClosestHitKHR", f"HitAttributeKHR {kind} a")], *expected)
        self.expect([caller, self.stage("ClosestHitKHR", "HitAttributeKHR both idle")])


class Direct3D(LibraryCase):
    def test_a_hit_group_holds_its_shaders_to_one_payload(self):
        rays = self.library("payloads")
        group = self.library("subobjects", hit_group(TRIANGLES, "thin", "shade"))
        found = self.expect([rays, group], "error payload_mismatch", *["warning payload_mismatch"] * 3,
                            *["note not_compared"] * 2)
        self.assertRegex(found[0]["message"], "thin has float4.* shade has uint.*, in the hit group group")

    def test_attributes_come_from_a_triangle_or_the_groups_intersection_shader(self):
        integers = [('"angles", i32 3, i32 0, i32 7, i32 9', '"angles", i32 3, i32 0, i32 7, i32 5')]
        nodes = ["note not_compared"] * 2
        for group, *expected in ((hit_group(PROCEDURAL, "", "shade", "intersect"),),
                                 (hit_group(TRIANGLES, "", "shade"), "warning payload_mismatch")):
            self.expect([self.library("payloads", group, edits=integers)], *expected, *nodes)

    def test_a_node_record(self):
        itself = ('!{!"idle", i32 0}', '!{!"work", i32 0}')
        found, = self.expect([self.library("payloads", edits=[itself])], "note not_compared")
        self.assertIn("results[0]", found["message"])
        smaller = ('!{!"results", i32 0}', '!{!"work", i32 0}')
        found, = self.expect([self.library("payloads", edits=[itself, smaller])], "error payload_mismatch")
        self.assertIn("have 4 and 8 bytes", found["message"])
