/* Makes tests/fixtures/dxbc. Given the folder of fixtures it writes them; otherwise it compares them. */
#include "level9_parts.h"
#include "writing.h"

#include <stdio.h>

enum { PIXEL, VERTEX, GEOMETRY, HULL, DOMAIN_STAGE, COMPUTE };

static const char *folder;

static void keep(const char *name, const ush_shader *shader) {
    char path[4096];
    size_t size = ush_shader_size(shader);
    (void)snprintf(path, sizeof path, "%s/dxbc/%s.dxbc", folder ? folder : ".", name);
    ush_error error;
    assert_ok(ush_verify(NULL, shader, &error), &error);
    assert_int_equal(reflection_of(shader)->entry_point_count, 1);
    if (folder) {
        FILE *stream = fopen(path, "wb");
        assert_true(stream && fwrite(ush_shader_data(shader), size, 1, stream) == 1);
        assert_true(stream && fclose(stream) == 0);
        return;
    }
    fixture file = load_fixture(path);
    assert_true(same_bytes(shader, shader_from(file.data, file.size)));
    free_fixture(&file);
}

/* `parts` ends at a NULL name. */
static const ush_shader *shader_of(uint32_t kind, uint32_t model, const char *text,
                                   const named_draft *parts) {
    draft program = {0};
    ADD(&program, PAIR(model, kind), 2);
    const ush_shader *blank = with_part(blank_shader(model), model < 0x50 ? "SHDR" : "SHEX", &program);
    const ush_shader *shader = assembled_by_force(text, blank);
    for (; parts && parts->name; parts++)
        shader = with_part(shader, parts->name, parts->part);
    return shader;
}

/* One row, of floats in register 0. */
static void draft_signature(draft *self, const char *semantic, uint32_t value, uint32_t masks) {
    ADD(self, 1, 8, 32, 0, value, 3, 0, masks);
    add_string(self, semantic);
}

static void pixel_shaders(void **state) {
    (void)state;
    draft classes, features = {0}, outputs = {0};
    draft_class_linkage(&classes);
    ADD(&features, 0x201, 0);
    ADD(&outputs, 2, 8, 0, 72, 0, 0, 3, 0, 0x0c03, 1, 0, 84, 0, 0, 3, UINT32_MAX, 0x0e01, 0);
    add_string(&outputs, "SV_Target");
    add_string(&outputs, "SV_Depth");
    keep("ps_classes", with_part(with_part(described_shader(0x50), "IFCE", &classes), "SFI0", &features));
    keep("ps_ranges", assembled("CBV(b0, space = 1), StaticSampler(s2), DescriptorTable(UAV(u1), "
                                "SRV(t10, space = 12, numDescriptors = unbounded))",
                                described_shader(0x51)));
    keep("ps_every_form",
         shader_of(PIXEL, 0x50, every_form_text(), (named_draft[]){{"OSG1", &outputs}, {0}}));
}

static void level9_shaders(void **state) {
    (void)state;
    draft pixel_code = {0}, vertex_code = {0}, pixel = {0}, vertex = {0}, definitions, opaque = {0};
    draft_pixel_code(&pixel_code);
    draft_level9(&pixel, &pixel_code);
    draft_vertex_code(&vertex_code);
    draft_level9(&vertex, &vertex_code);
    draft_definitions(&definitions, 0x400);
    add_string(&opaque, "opaque");
    keep("ps_level9",
         shader_of(PIXEL, 0x40,
                   "ps_4_0\n"
                   "dcl_constantbuffer CB0[6], immediateIndexed\n"
                   "dcl_sampler s2, mode_comparison\n"
                   "dcl_resource_texture2d (float,float,float,float) t10\n"
                   "sample_c o0.x, v0.xyxx, t10.xxxx, s2, cb0[1].y\n"
                   "ret\n",
                   (named_draft[]){{"Aon9", &pixel}, {"RDEF", &definitions}, {"SDBG", &opaque}, {0}}));
    draft_nested_definitions(&definitions, 3, 2);
    set_word(&definitions, 16, PAIR(0x401, 0xfffe)); /* The target: vs_4_1. */
    keep(
        "vs_level9",
        shader_of(VERTEX, 0x41, "vs_4_1\ndcl_output_siv o0.xyzw, position\nmov o0.x, l(1.0)\nret\n",
                  (named_draft[]){
                      {"XNAS", &vertex}, {"XNAP", &vertex}, {"RDEF", &definitions}, {"PRIV", &opaque}, {0}}));
}

static void geometry_and_tessellation_shaders(void **state) {
    (void)state;
    draft position = {0}, factors = {0}, streams = {0}, statistics = {0};
    draft_signature(&position, "SV_Position", 1, 0x0f0f);
    draft_signature(&factors, "SV_TessFactor", 13, 0x0e01);
    ADD(&streams, 1, 8, 1, 36, 0, 4, 1, 3, 0x0d02);
    add_string(&streams, "LAYER");
    ADD(&statistics, 4, [30] = 3, 4, 2, 2, [36] = 0);
    keep("gs_streams",
         shader_of(GEOMETRY, 0x50,
                   "gs_5_0\ndcl_input_siv v[3][0].xyzw, position\n"
                   "dcl_inputprimitive triangle\ndcl_gsinstances 2\ndcl_stream m1\n"
                   "dcl_outputtopology pointlist\ndcl_output_siv o3.y, rendertarget_array_index\n"
                   "dcl_maxout 1\nftou o3.y, v[2][0].w\nemit_stream m1\nret\n",
                   (named_draft[]){{"ISGN", &position}, {"OSG5", &streams}, {0}}));
    const named_draft patch[] = {{"ISGN", &position}, {"PCSG", &factors}, {"STAT", &statistics}, {0}};
    keep("hs_phases", shader_of(HULL, 0x50,
                                "hs_5_0\nhs_decls\ndcl_input_control_point_count 3\n"
                                "dcl_output_control_point_count 3\ndcl_tessellator_domain domain_tri\n"
                                "dcl_tessellator_partitioning partitioning_pow2\n"
                                "dcl_tessellator_output_primitive output_triangle_ccw\n"
                                "dcl_hs_max_tessfactor l(9.0)\nhs_control_point_phase\nret\nhs_fork_phase\n"
                                "dcl_input vicp[3][0].x\ndcl_output o0.x\nmov o0.x, vicp[1][0].x\nret\n",
                                patch));
    keep("ds_patch",
         shader_of(DOMAIN_STAGE, 0x50,
                   "ds_5_0\ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_tri\n"
                   "dcl_input vDomain.xy\ndcl_input vpc0.x\nmul o0.xy, vDomain.xyxx, vpc0.xxxx\nret\n",
                   patch));
}

/* A structured buffer u0 of `struct { uint a; uint b; }`. */
static void draft_element_definitions(draft *self) {
    ADD(self, 1, 0, 1, 0, PAIR(0x400, 0x4353), 0, 28);
    uint32_t name = add_string(self, "pairs"), a = add_string(self, "a"), b = add_string(self, "b");
    uint32_t number = ADD(self, PAIR(0, 19), PAIR(1, 1), 0, 0),
             members = ADD(self, a, number, 0, b, number, 4);
    uint32_t pair = ADD(self, 5, PAIR(1, 2), PAIR(0, 2), members),
             element = ADD(self, name, 0, 8, 2, pair, 0);
    set_word(self, 4, ADD(self, name, 1, element, 8, 0, 3));
    set_word(self, 12, ADD(self, name, 6, 6, 1, 8, 0, 1, 0));
}

static void compute_shader(void **state) {
    (void)state;
    draft definitions = {0};
    draft_element_definitions(&definitions);
    keep("cs_flow",
         shader_of(COMPUTE, 0x50,
                   "cs_5_0\ndcl_uav_structured u0, 8\ndcl_resource_raw t1\ndcl_temps 2\n"
                   "dcl_tgsm_raw g0, 64\ndcl_thread_group 8, 4, 1\n"
                   "loop\n ld_structured r0.x, vThreadID.x, l(4), u0.xxxx\n breakc_z r0.x\n"
                   " switch r0.x\n  case l(1)\n  case l(2)\n   continue\n  default\n   break\n endswitch\n"
                   " if_nz r0.x\n  mov r1.xy, l(0, 4, 0, 0)\n  atomic_iadd u0, r1.xyxx, l(1)\n"
                   " else\n  call l0\n endif\nendloop\nret\n"
                   "label l0\nld_raw r0.x, l(0), t1.xxxx\nstore_structured u0.x, r0.x, l(0), r0.x\n"
                   "errorf \"%u\\n\", r0.x\nret\n",
                   (named_draft[]){{"RDEF", &definitions}, {0}}));
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {EDITING_TEST(pixel_shaders), EDITING_TEST(level9_shaders),
                                       EDITING_TEST(geometry_and_tessellation_shaders),
                                       EDITING_TEST(compute_shader)};
    folder = count > 1 ? arguments[1] : NULL;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
