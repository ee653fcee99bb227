"""`check` on Direct3D's stages and root signatures."""
import re

from checking import subjects
from libraries import LibraryCase
from support import FIXTURES, unshade

LAYOUT = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)"
WHOLE = f"{LAYOUT}, CBV(b0), DescriptorTable(SRV(t1, numDescriptors=4, space=2)), StaticSampler(s0)"


def stages(names):
    return [FIXTURES / f"check/stages.{name}.dxil" for name in names.split()]


class Links(LibraryCase):
    def test_letter_case_and_generated_values_are_no_fault(self):
        note, = self.expect(stages("ps vs"), "note unused_output", notes=True)
        self.assertEqual(subjects(note), ("TEXCOORD", None))
        self.assertEqual(note["first"]["file"], str(stages("vs")[0]))

    def test_each_fault_is_one_finding(self):
        found = self.expect(stages("vs ps_conflicting"), "error type_mismatch", "error narrow_output",
                            "error register_mismatch", notes=True)
        self.assertEqual([subjects(each)[1] for each in found], ["ID", "TEXCOORD", "NORMAL"])
        self.assertIn("COLOR goes to register 1.xyzw, but is taken from register 2.xyzw", found[2]["message"])

    def test_a_missing_semantic_names_what_stands_in_its_place(self):
        found, = self.expect(stages("vs ps_missing"), "error missing_output")
        self.assertEqual(subjects(found), ("COLOR", "COLOR1"))

    def test_a_shift_is_no_cascade(self):
        found, = self.expect(stages("vs ps_skipping"), "error register_mismatch")
        self.assertIn("declare COLOR before NORMAL", found["advice"])
        found, = self.expect(stages("vs ps_inserting"), "error missing_output")
        self.assertEqual(subjects(found), (None, "TANGENT"))

    def test_minimum_precision(self):
        found, = self.expect(stages("vs ps_half"), "error type_mismatch")
        self.assertIn("min16float4", found["message"])

    def test_tessellation(self):
        self.expect(stages("ds ps hs vs"))
        found = self.expect(stages("vs hs ds_other"), "error control_point_mismatch", "error type_mismatch")
        self.assertEqual(subjects(found[1]), ("BULGE_SIZE", "BULGE_SIZE"))
        self.expect(stages("vs hs ds gs"), "error primitive_mismatch")

    def test_a_domain_shader_declares_all_that_the_hull_shader_outputs(self):
        shorter = ("!6 = !{!7, !7, !17}", "!6 = !{!{!8, !11, !12, !13}, !7, !17}")
        unread = ("loadInput.f32(i32 4, i32 4,", "loadInput.f32(i32 4, i32 1,")
        found, = self.expect([*stages("hs"), self.edited("check/stages.ds.dxil", shorter, unread)],
                             "error missing_input")
        self.assertEqual(subjects(found), ("TEXCOORD", None))

    def test_a_mesh_or_hull_shaders_output_is_taken_whole(self):
        def narrowed(name):
            fixture = f"check/stages.{name}.dxil"
            text = unshade("dis", FIXTURES / fixture).stdout.decode()
            row = re.search(r'!{i32 (\d), !"NORMAL", .* i32 1, i8 4,', text, re.IGNORECASE)
            fourths = (f", i32 {row[1]}, i32 0, i8 3", f", i32 {row[1]}, i32 0, i8 2")
            edits = [fourths] if fourths[0] in text else []
            return self.edited(fixture, (row[0], row[0][:-2] + "3,"), *edits)
        self.expect([*stages("as ms"), narrowed("ps_skipping")], "error type_mismatch")
        self.expect([*stages("hs"), narrowed("ds")], "error type_mismatch")
        self.expect([*stages("vs"), narrowed("ps")], "note not_compared")  # A listing has no buffer members.

    def test_the_stream_that_fits_is_taken(self):
        self.expect(stages("vs gs ps_skipping"), "warning other_stream", "error register_mismatch")
        found = self.expect(stages("vs gs ps"), "warning other_stream", "error missing_output")
        self.assertEqual(subjects(found[1])[1], "SV_PrimitiveID")

    def test_a_mesh_is_matched_by_semantic_and_payload(self):
        self.expect(stages("as ms ps_skipping"), notes=True)
        found, = self.expect(stages("as ms_other"), "error payload_mismatch")
        self.assertRegex(found["message"], "16 bytes.* 8$")
        self.expect(stages("ms ps_skipping"), "warning missing_stage")

    def test_impossible_sets(self):
        self.expect(stages("vs ps ps_missing"), "error duplicate_stage")
        self.expect(stages("vs hs ps_missing"), "error missing_stage")
        self.expect(stages("vs ms ps"), "error incompatible_stages")
        self.expect(stages("ps_half") + [FIXTURES / "dxil/cs_atomics.opt.dxil"], "error incompatible_stages")

    def test_a_library_has_no_links(self):
        self.expect([FIXTURES / "dxil/lib_ray_stages.opt.dxil"])

    def test_text(self):
        result = unshade("check", *stages("vs ps_half"))
        self.assertRegex(result.stdout.decode(),
                         r"ps_half.dxil: error: .* \[type_mismatch\]\n  fix: declare COLOR")
        self.assertTrue(result.stdout.endswith(b"FAILED: 2 stages, 1 error, 3 notes\n"))


class RootSignatures(LibraryCase):
    def rooted(self, text):
        return [*self.given_root(text), *stages("vs ps")]

    def test_text_container_and_bare_part(self):
        text = self.rooted(WHOLE)[1]
        container, bare = self.folder / "root.bin", self.folder / "root.part"
        self.assertEqual(unshade("as", text, "-o", container).returncode, 0)
        bare.write_bytes(container.read_bytes().split(b"RTS0")[1][4:])
        for path in text, container, bare:
            self.expect(["--root-signature", path, *stages("vs ps")])

    def test_each_resource_is_reported_once(self):
        found = self.expect(self.rooted(LAYOUT), *["error uncovered_resource"] * 3)
        self.assertEqual({subjects(each)[0] for each in found}, {"Frame", "layers", "nearest"})
        self.assertEqual(found[0]["second"], {"file": str(self.folder / "root.hlsl")})

    def test_range_visibility_and_flags(self):
        found, = self.expect(self.rooted(WHOLE.replace("=4", "=3")), "error uncovered_resource")
        self.assertIn("SRV(t1, numDescriptors=4, space=2)", found["advice"])
        found, = self.expect(self.rooted(WHOLE.replace("b0", "b0, visibility=SHADER_VISIBILITY_VERTEX")),
                             "error uncovered_resource")
        self.assertEqual(found["first"]["stage"], 1)
        self.expect(self.rooted(WHOLE.replace(LAYOUT, "RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS)")),
                    "warning root_flag", "error root_flag")

    def test_the_arguments_take_at_most_64_dwords(self):
        # The CBV takes two, and the table one.
        for count, *expected in ((61,), (62, "error root_signature_too_large")):
            self.expect(self.rooted(f"{WHOLE}, RootConstants(num32BitConstants={count}, b9)"), *expected)

    def test_a_local_one_cannot_serve_graphics(self):
        self.expect(self.rooted(WHOLE.replace(LAYOUT, "RootFlags(LOCAL_ROOT_SIGNATURE)")), "error root_flag")

    def test_root_constants_must_hold_what_is_read(self):
        for count, *expected in ((4,), (3, "warning root_constants_too_few")):
            constants = f"RootConstants(num32BitConstants={count}, b0)"
            self.expect(self.rooted(WHOLE.replace("CBV(b0)", constants)), *expected)

    def test_a_static_sampler_compares_only_if_the_shader_does(self):
        comparing = WHOLE.replace("s0", "s0, filter=FILTER_COMPARISON_MIN_MAG_MIP_POINT")
        self.expect(self.rooted(comparing), "warning static_sampler_mismatch")

    def test_embedded(self):
        self.expect(stages("vs_rooted ps"), *["error uncovered_resource"] * 2)
        self.expect(stages("vs_rooted ps_rooted"), "error root_signature_mismatch")
        self.expect(self.rooted(WHOLE)[:2] + stages("vs_rooted ps_rooted"))

    def test_refusals(self):
        spirv = FIXTURES / "spirv/link_textured_ps.spv"
        for arguments, words in ((self.rooted(WHOLE)[:2] + [spirv], b"SPIR-V has no registers"),
                                 (["--root-signature", *stages("vs vs")], b"stages.vs.dxil"),
                                 (["--root-signature", f"{spirv}.txt", *stages("vs")], b"a SPIR-V listing"),
                                 (stages("vs") + [spirv], b"cannot be in one pipeline")):
            result = unshade("check", *arguments)
            self.assertEqual((result.returncode, result.stdout), (1, b""))
            self.assertIn(words, result.stderr)
        self.assertIn(b"root.hlsl:1:", unshade("check", *self.rooted("CBV(b0), Oops")).stderr)
