"""`check` on a Direct3D library and its own subobjects.

In lib_subobjects, the closest-hit shader `paint` and the miss shader `absorb` read 16 bytes at b0, space 1.
The any-hit shader `thin` and the intersection shader `enterVolume` bind nothing."""
from checking import subjects
from libraries import (PROCEDURAL, TRIANGLES, LibraryCase, association, global_root, hit_group, local_root,
                       pipeline_config, shader_config)
from support import FIXTURES

RECORD = "CBV(b0, space=1)"
# The node in lib_payloads has two outputs whose targets are elsewhere.
LOOSE_NODES = ["note not_compared"] * 2


class Subobjects(LibraryCase):
    def judge(self, subobjects, *expected):
        return self.expect([self.library("subobjects", *subobjects)], *expected)

    def test_what_dxc_compiled(self):
        self.expect([FIXTURES / "dxil/lib_subobjects.opt.dxil"])

    def test_a_shader_config_must_hold_the_payload_and_the_attributes(self):
        self.judge([shader_config("sizes", 16, 8)])
        found = self.judge([shader_config("sizes", 12, 8)], *["error shader_config_too_small"] * 3)
        self.assertRegex(found[0]["message"], "16 bytes of payload, but the shader config sizes allows 12")
        found = self.judge([shader_config("sizes", 16, 4)], *["error shader_config_too_small"] * 3)
        self.assertIn("enterVolume has 8 bytes of attributes", found[0]["message"])

    def test_callable_data_has_no_limit(self):
        callable_data = association("sizes", "look_up")
        self.expect([self.library("payloads", shader_config("sizes", 4, 8), callable_data)], *LOOSE_NODES)

    def test_limits(self):
        self.judge([shader_config("sizes", 4096, 32), pipeline_config("depth", 31)])
        self.judge([shader_config("sizes", 16, 36)], "error invalid_config")
        self.judge([pipeline_config("depth", 32)], "error invalid_config")

    def test_recursion(self):
        for depth, count in (2, 0), (1, 1), (0, 2):
            self.expect([self.library("payloads", pipeline_config("depth", depth))],
                        *LOOSE_NODES, *["warning recursion_too_shallow"] * count)

    def test_exports_need_one_config(self):
        for other, *expected in ((16,), (32, "warning config_mismatch")):
            self.judge([shader_config("usual", 16, 8), shader_config("own", other, 8),
                        association("own", "absorb")], *expected)

    def test_hit_groups(self):
        self.judge([hit_group(TRIANGLES, "thin", "paint")])
        self.judge([hit_group(PROCEDURAL, "thin", "paint", "enterVolume")])
        self.judge([hit_group(TRIANGLES, "paint", "thin")], *["error hit_group_mismatch"] * 2)
        self.judge([hit_group(PROCEDURAL, "thin", "paint")], "error hit_group_mismatch")
        self.judge([hit_group(TRIANGLES, "", "paint", "enterVolume")], "error hit_group_mismatch")
        self.judge([hit_group(TRIANGLES, "", "elsewhere")], "note not_compared")

    def test_an_explicit_association_displaces_a_default(self):
        small, large = shader_config("small", 4, 8), shader_config("large", 16, 8)
        self.judge([small, large, association("large")])
        self.judge([small, large, association("large", "thin", "paint", "absorb", "enterVolume")])
        found = self.judge([small, large, association("small", "absorb")],
                           "error shader_config_too_small", "warning config_mismatch")
        self.assertIn("absorb", found[0]["message"])

    def test_rival_associations(self):
        configs = [shader_config("one", 16, 8), shader_config("other", 32, 8)]
        self.judge(configs, "note not_compared")
        self.judge([*configs, association("one"), association("other")], "warning association_conflict")
        self.judge([*configs, association("one", "absorb"), association("other", "absorb")],
                   "error association_conflict")
        self.judge([association("elsewhere", "absorb")], "note not_compared")

    def test_a_hit_groups_shaders_share_their_root_signatures(self):
        roots = [hit_group(TRIANGLES, "thin", "paint"), local_root("one", RECORD),
                 local_root("other", f"{RECORD}, SRV(t0)")]
        self.judge([*roots, association("one", "group"), association("other", "absorb")])
        self.judge([*roots, association("one", "thin"), association("other", "paint")],
                   "error association_conflict")

    def test_a_subobject_may_be_in_another_library(self):
        configs = self.library("payloads", shader_config("small", 4, 8), association("small", "look_up"))
        user = self.library("subobjects", association("small", "absorb"))
        found = self.expect([configs, user], "warning payload_mismatch", "warning payload_mismatch",
                            "warning payload_mismatch", *LOOSE_NODES, "error shader_config_too_small")
        self.assertIn("absorb", found[-1]["message"])


class RootSignatures(LibraryCase):
    def judge(self, subobjects, *expected, given=None):
        options = self.given_root(given) if given else []
        return self.expect([*options, self.library("subobjects", *subobjects)], *expected)

    def test_either_kind_may_bind_a_resource(self):
        self.judge([global_root("all", RECORD)])
        self.judge([global_root("all", "SRV(t0)"), local_root("own", RECORD)])
        found, = self.judge([global_root("all", "SRV(t0)"), local_root("own", "SRV(t1)")],
                            "error uncovered_resource")
        self.assertEqual(set(subjects(found)), {"Record", "all"})

    def test_the_application_may_give_the_other_kind(self):
        self.judge([global_root("all", "SRV(t0)")], "warning uncovered_resource")
        self.judge([local_root("own", "SRV(t0)")])
        self.judge([local_root("own", "SRV(t0)")], "error uncovered_resource", given="SRV(t1)")
        self.judge([global_root("all", "SRV(t0)")], given=RECORD)
        self.judge([global_root("all", "SRV(t0)")], given=f"RootFlags(LOCAL_ROOT_SIGNATURE), {RECORD}")

    def test_the_two_kinds_may_not_overlap(self):
        table = "DescriptorTable(CBV(b0, numDescriptors=4, space=1))"
        found, = self.judge([global_root("all", table), local_root("own", "CBV(b3, space=1)")],
                            "error root_signature_overlap")
        self.assertIn("register b3, space 1", found["message"])
        self.judge([global_root("all", table), local_root("own", "CBV(b4, space=1)")])

    def test_root_constants_must_hold_what_is_read(self):
        for count, *expected in ((4,), (3, "warning root_constants_too_few")):
            self.judge([local_root("own", f"RootConstants(num32BitConstants={count}, b0, space=1)")],
                       *expected)

    def test_a_shader_record_is_larger_than_the_root_arguments(self):
        def constants(count):
            return f"RootConstants(num32BitConstants={count}, b0, space=1)"
        self.judge([local_root("own", constants(1016))])
        self.judge([local_root("own", constants(1017))], "error root_signature_too_large")
        # A descriptor takes two DWORDs, at an even one.
        self.judge([local_root("own", f"{constants(1013)}, SRV(t0)")])
        self.judge([local_root("own", f"{constants(1013)}, SRV(t0), RootConstants(num32BitConstants=1, b1)")],
                   "error root_signature_too_large")

    def test_a_local_one_is_visible_to_all(self):
        self.judge([local_root("own", f"{RECORD}, SRV(t0, visibility=SHADER_VISIBILITY_PIXEL)")],
                   "error invalid_root_signature")

    def test_local_ones_define_a_static_sampler_alike(self):
        for option, *expected in (("",), (", mipLODBias=1", "error static_sampler_mismatch")):
            self.judge([local_root("one", f"{RECORD}, StaticSampler(s0)"), association("one", "paint"),
                        local_root("other", f"{RECORD}, StaticSampler(s0{option})"),
                        association("other", "absorb")], *expected)
