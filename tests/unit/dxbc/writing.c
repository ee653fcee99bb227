#include "writing.h"

#include "every_form.h"

static ush_error error;

const ush_shader *blank_shader(uint32_t model) {
    draft program = {0};
    ADD(&program, model, 2);
    fixture file = draft_container((named_draft[]){{model < 0x50 ? "SHDR" : "SHEX", &program}, {0}});
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    return shader;
}

const ush_shader *with_part(const ush_shader *shader, const char *name, const draft *part) {
    ush_buffer bytes = {0};
    assert_ok(ush_set_part(NULL, shader, name, part->bytes, part->size, ush_buffer_writer(&bytes), &error),
              &error);
    shader = shader_from(bytes.data, bytes.size);
    ush_buffer_free(&bytes);
    return shader;
}

const ush_shader *assembled_by_force(const char *text, const ush_shader *like) {
    ush_buffer bytes = {0};
    ush_assemble_options options = {.size = sizeof options, .like = like};
    assert_ok(
        ush_assemble(forcing_context(), text, strlen(text), &options, ush_buffer_writer(&bytes), &error),
        &error);
    const ush_shader *shader = shader_from(bytes.data, bytes.size);
    ush_buffer_free(&bytes);
    assert_ok(ush_verify(NULL, shader, &error), &error);
    return shader;
}

#define VARIABLES "dcl_input_ps linear v0.xy\ndcl_output o0.xy\ndcl_temps 1\n"

const char *described_text(uint32_t model) {
    if (model == 0x51)
        return "ps_5_1\n"
               "dcl_constantbuffer CB0[0:0][6], dynamicIndexed, space=1\n"
               "dcl_sampler S0[2:2], mode_comparison, space=0\n"
               "dcl_resource_texture2dmsarray(4) (float,float,float,float) T1[10:*], space=12\n"
               "dcl_uav_structured U0[1:1], 16, space=0\n" VARIABLES "imm_atomic_consume r0.x, U0[1]\n"
               "ldms r0.xy, r0.xxxx, T1[r0.x + 10].xyzw, CB0[0][CB0[0][1].x + 2].y\n"
               "printf \"%f\", T1[r0.x + 10].x\n"
               "ret \n";
    return "ps_5_0\n"
           "dcl_constantbuffer CB0[2], dynamicIndexed\n"
           "dcl_sampler s2, mode_comparison\n"
           "dcl_resource_texture2dmsarray(4) (float,float,float,float) t10\n"
           "dcl_resource_texture2dmsarray(4) (float,float,float,float) t12\n"
           "dcl_uav_structured u1, 16\n" VARIABLES "imm_atomic_consume r0.x, u1\n"
           "ldms r0.xy, r0.xxxx, t12.xyzw, cb0[cb0[1].x + 2].y\n"
           "mul o0.xy, r0.xyxx, l(0.017453292)\n"
           "ret \n";
}

const ush_shader *described_shader(uint32_t model) {
    draft definitions, signature = {0}, statistics = {0};
    draft_definitions(&definitions, model == 0x51 ? 0x501 : 0x500);
    ADD(&signature, 1, 8, 32, 0, 0, 3, 0, 3);
    add_string(&signature, "UV");
    ADD(&statistics, 4, 1, 0, 2);
    const ush_shader *shader =
        with_part(assembled(described_text(model), blank_shader(model)), "RDEF", &definitions);
    return with_part(with_part(with_part(shader, "ISGN", &signature), "OSGN", &signature), "STAT",
                     &statistics);
}

void append(ush_buffer *text, const char *bytes, size_t size) {
    assert_true(!size || ush_buffer_writer(text).write(text, bytes, size));
}

const char *every_form_text(void) {
    ush_buffer text = {0};
    append(&text, "ps_5_0\n", 7);
    for (size_t i = 0; i < COUNT_OF(every_form); i++) {
        for (const char *name = every_form[i].names; *name; name += *name == ';') {
            size_t length = strcspn(name, ";");
            append(&text, name, length);
            append(&text, " ", *every_form[i].arguments ? 1 : 0);
            append(&text, every_form[i].arguments, strlen(every_form[i].arguments));
            append(&text, "\n", 1);
            name += length;
        }
    }
    const char *kept = replaced(text.data, "", "");
    ush_buffer_free(&text);
    return kept;
}

const char *program_text(const ush_shader *shader) {
    ush_buffer text = {0};
    ush_list_options options = {.size = sizeof options, .flags = USH_LIST_EXACT};
    assert_ok(ush_list(NULL, shader, &options, ush_buffer_writer(&text), &error), &error);
    const char *profile = strstr(text.data, "\nps_");
    assert_non_null(profile);
    const char *kept = replaced(profile, "\n", "");
    ush_buffer_free(&text);
    return kept;
}

uint32_t word_of(ush_part part, size_t index) {
    assert_true(index < part.size / 4);
    const uint8_t *bytes = (const uint8_t *)part.data + index * 4;
    return PAIR(bytes[0] | bytes[1] << 8, bytes[2] | bytes[3] << 8);
}
