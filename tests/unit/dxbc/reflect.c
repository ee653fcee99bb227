/* Reflection and info of shaders that are built here word by word. */
#include "base/bytes.h"
#include "dxbc/read/opcodes.h"
#include "unit/container/fxc_parts.h"

#include <unshade/unshade.h>

#include <string.h>

enum { PIXEL, VERTEX, GEOMETRY, HULL, DOMAIN_SHADER, COMPUTE };
enum { X = 1, Y = 2, XYZW = 15, IN_ORDER = 0xe4 };

#define OP(code, opcode, ...) \
    ADD(code, (uint32_t)(opcode) | (uint32_t)(sizeof((const uint32_t[]){__VA_ARGS__}) / 4 + 1) << 24, \
        __VA_ARGS__)
#define CHOOSE(code, opcode, choice) ADD(code, (opcode) | (choice) << 11 | 1 << 24)
#define TO(temp, mask) 0x00100002 | (mask) << 4, temp
#define FROM(temp) 0x00100e46, temp
#define LITERAL(value) 0x00004001, value
#define CONSTANT(row, swizzle) 0x00208006 | (swizzle) << 4, 0, row
#define TEXTURE(number) 0x00107e46, number
#define SAMPLER(number) 0x00106000, number
#define UAV(number) 0x0011e000, number

static void begin(draft *code, uint32_t kind, uint32_t model) {
    code->size = 0;
    ADD(code, PAIR(model, kind), 0);
}

static void end(draft *code) {
    CHOOSE(code, DXBC_OP_RET, 0);
    set_word(code, 4, code->size / 4);
}

/* cbuffer Frame { float3 tint = ...; row_major float2x3 turn; float fades[3]; float last; }, then
 * RWStructuredBuffer<struct { double mass; uint hits; float2 place; float age; float spare; }> bodies,
 * Texture2D<float2> shadow, and a comparison sampler. */
static void draft_scene_definitions(draft *self) {
    ADD(self, 2, 0, 4, 0, PAIR(0x400, 0xffff), 0, 0);
    set_word(self, 24, add_string(self, "a test"));
    static const char *const words[] = {"Frame", "bodies", "shadow", "compare", "tint", "turn",  "fades",
                                        "last",  "mass",   "hits",   "place",   "age",  "spare", "$Element"};
    uint32_t names[14];
    for (size_t i = 0; i < 14; i++)
        names[i] = add_string(self, words[i]);
    uint32_t real = ADD(self, PAIR(0, 3), PAIR(1, 1), 0, 0), pair = ADD(self, PAIR(1, 3), PAIR(1, 2), 0, 0);
    uint32_t triple = ADD(self, PAIR(1, 3), PAIR(1, 3), 0, 0),
             matrix = ADD(self, PAIR(2, 3), PAIR(2, 3), 0, 0);
    uint32_t array = ADD(self, PAIR(0, 3), PAIR(1, 1), 3, 0),
             precise = ADD(self, PAIR(0, 39), PAIR(1, 1), 0, 0);
    uint32_t whole = ADD(self, PAIR(0, 19), PAIR(1, 1), 0, 0);
    uint32_t members = ADD(self, names[8], precise, 0, names[9], whole, 8, names[10], pair, 12, names[11],
                           real, 20, names[12], real, 24);
    uint32_t body = ADD(self, PAIR(5, 0), PAIR(1, 7), PAIR(0, 5), members),
             initial = ADD(self, 0x3f800000, 0, 2);
    uint32_t variables = ADD(self, names[4], 0, 12, 0, triple, initial);
    ADD(self, names[5], 16, 28, 0, matrix, 0);
    ADD(self, names[6], 48, 36, 2, array, 0);
    ADD(self, names[7], 84, 4, 0, real, 0);
    uint32_t element = ADD(self, names[13], 0, 32, 2, body, 0);
    set_word(self, 4, ADD(self, names[0], 4, variables, 96, 0, 0, names[1], 1, element, 32, 0, 3));
    set_word(self, 12, ADD(self, names[3], 3, 0, 0, 0, 2, 1, 2));
    ADD(self, names[2], 2, 5, 4, UINT32_MAX, 5, 1, 4);
    ADD(self, names[1], 6, 6, 1, 32, 1, 1, 0);
    ADD(self, names[0], 0, 0, 0, 0, 0, 1, 0);
}

static void draft_scene_code(draft *code) {
    begin(code, PIXEL, 0x50);
    CHOOSE(code, DXBC_OP_DCL_GLOBAL_FLAGS, 4);
    OP(code, DXBC_OP_DCL_SAMPLER | 1 << 11, SAMPLER(2));
    OP(code, DXBC_OP_DCL_RESOURCE | 3 << 11, 0x00107000, 5, 0x5555);
    OP(code, DXBC_OP_DCL_UAV_STRUCTURED | 3 << 16, UAV(1), 32);
    OP(code, DXBC_OP_DCL_CONSTANTBUFFER, CONSTANT(6, IN_ORDER));
    OP(code, DXBC_OP_DCL_INPUT_PS | 7 << 11, 0x00101032, 1);
    OP(code, DXBC_OP_MOV, TO(0, X), CONSTANT(5, 0x55));
    OP(code, DXBC_OP_SAMPLE_C, TO(0, X), FROM(0), TEXTURE(5), SAMPLER(2), LITERAL(0));
    OP(code, DXBC_OP_SAMPLE_C_LZ, TO(0, X), FROM(0), TEXTURE(5), SAMPLER(2), LITERAL(0));
    OP(code, DXBC_OP_RESINFO, TO(1, XYZW), LITERAL(0), TEXTURE(5));
    OP(code, DXBC_OP_IMM_ATOMIC_ALLOC, TO(2, X), UAV(1));
    OP(code, DXBC_OP_MOV, TO(2, Y), LITERAL(8));
    OP(code, DXBC_OP_ATOMIC_IADD, UAV(1), FROM(2), LITERAL(1));
    OP(code, DXBC_OP_LD_STRUCTURED, TO(1, Y), LITERAL(0), LITERAL(12), 0x0011ee46, 1);
    OP(code, DXBC_OP_STORE_STRUCTURED, 0x0011e012, 1, LITERAL(0), LITERAL(20), FROM(1));
    end(code);
}

static fixture scene(bool has_definitions) {
    draft code, definitions = {0}, inputs = {0}, outputs = {0};
    draft_scene_code(&code);
    draft_scene_definitions(&definitions);
    ADD(&inputs, 2, 8, 56, 0, 1, 3, 0, 0x000f, 68, 3, 0, 3, 1, 0x0307);
    add_string(&inputs, "SV_POSITION");
    add_string(&inputs, "UV");
    ADD(&outputs, 2, 8, 0, 72, 1, 0, 1, 1, 0x0e03, 5, 0, 84, 0, 0, 3, UINT32_MAX, 0x0e01, 0);
    add_string(&outputs, "sv_target");
    add_string(&outputs, "SV_DepthLessEqual");
    return draft_container((named_draft[]){{"ISGN", &inputs},
                                           {"OSG1", &outputs},
                                           {"SHEX", &code},
                                           {has_definitions ? "RDEF" : NULL, &definitions},
                                           {0}});
}

static ush_status try_reflect(ush_context *context, fixture file, const ush_reflection **result,
                              ush_error *error) {
    ush_shader *shader;
    *result = NULL;
    ush_status status = ush_open(context, file.data, file.size, &shader, error);
    if (!status)
        status = ush_reflect(context, shader, NULL, result, error);
    ush_close(shader);
    return status;
}

/* Frees the file, which the reflection must outlive. */
static const ush_reflection *reflect(fixture file) {
    const ush_reflection *result;
    ush_error error;
    assert_ok(try_reflect(NULL, file, &result, &error), &error);
    free_fixture(&file);
    return result;
}

static fixture alone(draft *code) {
    end(code);
    return draft_container((named_draft[]){{"SHEX", code}, {0}});
}

static void expect_type(const ush_type *type, const char *spelling, uint64_t size) {
    char text[64];
    ush_type_spelling(type, text, sizeof text);
    assert_string_equal(text, spelling);
    assert_int_equal(type->size, size);
}

static void expect_resource(const ush_resource *resource, ush_resource_kind kind, char letter,
                            uint32_t binding, uint32_t flags, uint32_t access) {
    assert_int_equal(resource->kind, kind);
    assert_int_equal(resource->register_class, letter);
    assert_int_equal(resource->binding, binding);
    assert_int_equal(resource->flags, flags);
    assert_int_equal(resource->use_count ? resource->uses[0]->access : 0, access);
}

static void resources_are_the_same_with_and_without_definitions(void **state) {
    (void)state;
    for (int has_definitions = 0; has_definitions < 2; has_definitions++) {
        const ush_reflection *result = reflect(scene(has_definitions));
        const ush_resource *const *resources = result->resources;
        assert_int_equal(result->resource_count, 4);
        expect_resource(resources[0], USH_RESOURCE_SAMPLER, 's', 2, USH_RESOURCE_COMPARISON, USH_ACCESS_READ);
        expect_resource(resources[1], USH_RESOURCE_SAMPLED_IMAGE, 't', 5, USH_RESOURCE_DEPTH,
                        USH_ACCESS_READ | USH_ACCESS_QUERY);
        expect_resource(resources[2], USH_RESOURCE_STORAGE_BUFFER, 'u', 1,
                        USH_RESOURCE_STRUCTURED | USH_RESOURCE_COHERENT | USH_RESOURCE_RASTERIZER_ORDERED |
                            USH_RESOURCE_HAS_COUNTER,
                        USH_ACCESS_READ | USH_ACCESS_WRITE | USH_ACCESS_ATOMIC);
        expect_resource(resources[3], USH_RESOURCE_UNIFORM_BUFFER, 'b', 0, 0, USH_ACCESS_READ);
        assert_int_equal(resources[1]->dimension, USH_DIMENSION_2D);
        assert_int_equal(resources[1]->sampled_type->columns, has_definitions ? 2 : 4);
        assert_int_equal(resources[2]->block->stride, 32);
        assert_int_equal(resources[3]->block->size, 96);
        assert_int_equal(resources[3]->name != NULL, has_definitions);
        assert_int_equal(resources[3]->block->type != NULL, has_definitions);
        assert_int_equal(result->entry_points[0]->sampling_count, 1);
        assert_int_equal(result->entry_points[0]->samplings[0]->image, 1);
        assert_int_equal(result->entry_points[0]->samplings[0]->sampler, 0);
        ush_reflection_free(result);
    }
}

static void buffers_have_layouts_defaults_and_used_members(void **state) {
    (void)state;
    const ush_reflection *result = reflect(scene(true));
    const ush_block *frame = result->resources[3]->block, *bodies = result->resources[2]->block;
    const ush_member *const *members = frame->type->members;
    expect_type(members[0]->type, "float3", 12);
    assert_memory_equal(members[0]->default_value, "\0\0\x80\x3f\0\0\0\0\2\0\0\0", 12);
    expect_type(members[1]->type, "float2x3", 28);
    assert_int_equal(members[1]->type->major, USH_MAJOR_ROW);
    assert_null(members[1]->default_value);
    expect_type(members[2]->type, "float[3]", 36);
    assert_int_equal(members[2]->type->array_stride, 16);
    /* RDEF marks the third, and the code reads the fourth. */
    assert_memory_equal(frame->members_used, ((bool[]){false, false, true, true}), 4 * sizeof(bool));
    assert_int_equal(bodies->type->size, 32);
    expect_type(bodies->type->members[0]->type, "double", 8);
    assert_memory_equal(bodies->members_used, ((bool[]){false, true, true, true, false}), 5 * sizeof(bool));
    ush_reflection_free(result);
}

static void an_array_of_structured_buffers_has_its_first_elements_members(void **state) {
    (void)state;
    static const struct {
        const char *binding, *buffer;
        bool has_members;
    } cases[] = {{"bodies", "bodies[0]", true},
                 {"bodies", "bodies[0][0]", true},
                 {"bodies[0]", "bodies[0]", true},
                 {"bodies[1][0]", "bodies[1][0]", true},
                 {"bodies[1]", "bodies[0]", false}};
    enum { SECOND_BUFFER = 24, THIRD_BINDING = 64 };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draft code, definitions = {0};
        draft_scene_code(&code);
        draft_scene_definitions(&definitions);
        set_word(&definitions, load32(definitions.bytes + 4) + SECOND_BUFFER,
                 add_string(&definitions, cases[i].buffer));
        set_word(&definitions, load32(definitions.bytes + 12) + THIRD_BINDING,
                 add_string(&definitions, cases[i].binding));
        const ush_reflection *result =
            reflect(draft_container((named_draft[]){{"SHEX", &code}, {"RDEF", &definitions}, {0}}));
        const ush_type *element = result->resources[2]->block->type;
        assert_string_equal(result->resources[2]->name, cases[i].binding);
        assert_int_equal(element ? element->member_count : 0, cases[i].has_members ? 5 : 0);
        ush_reflection_free(result);
    }
}

static void an_offset_is_forgotten_where_paths_meet(void **state) {
    (void)state;
    draft code, definitions = {0};
    draft_scene_definitions(&definitions);
    begin(&code, PIXEL, 0x50);
    OP(&code, DXBC_OP_MOV, TO(2, Y), LITERAL(8));
    CHOOSE(&code, DXBC_OP_LOOP, 0);
    OP(&code, DXBC_OP_ATOMIC_IADD, UAV(1), FROM(2), LITERAL(1));
    end(&code);
    const ush_reflection *result =
        reflect(draft_container((named_draft[]){{"SHEX", &code}, {"RDEF", &definitions}, {0}}));
    assert_true(result->resources[2]->block->members_used[4]);
    assert_int_equal(result->resources[1]->use_count, 0);
    ush_reflection_free(result);
}

/* struct Trail { float age; float samples[8]; float tail; }, in ConstantBuffer<Trail> b0 and in u1. */
static void draft_trail_definitions(draft *self) {
    ADD(self, 2, 0, 2, 0, PAIR(0x400, 0xffff), 0, 0);
    uint32_t name = add_string(self, "trail"), buffer = add_string(self, "trails");
    set_word(self, 24, name);
    uint32_t real = ADD(self, PAIR(0, 3), PAIR(1, 1), 0, 0), array = ADD(self, PAIR(0, 3), PAIR(1, 1), 8, 0);
    uint32_t in_rows = ADD(self, name, real, 0, name, array, 16, name, real, 132);
    uint32_t tight = ADD(self, name, real, 0, name, array, 4, name, real, 36);
    uint32_t row_type = ADD(self, PAIR(5, 0), PAIR(1, 10), PAIR(0, 3), in_rows);
    uint32_t tight_type = ADD(self, PAIR(5, 0), PAIR(1, 10), PAIR(0, 3), tight);
    uint32_t variable = ADD(self, name, 0, 136, 2, row_type, 0),
             element = ADD(self, name, 0, 40, 2, tight_type, 0);
    set_word(self, 4, ADD(self, name, 1, variable, 144, 0, 0, buffer, 1, element, 40, 0, 3));
    set_word(self, 12, ADD(self, name, 0, 0, 0, 0, 0, 1, 0));
    ADD(self, buffer, 6, 6, 1, 40, 1, 1, 0);
}

static void an_index_less_one_marks_its_own_array(void **state) {
    (void)state;
    draft code, definitions = {0};
    draft_trail_definitions(&definitions);
    begin(&code, PIXEL, 0x50);
    OP(&code, DXBC_OP_DCL_CONSTANTBUFFER | 1 << 11, CONSTANT(9, IN_ORDER));
    /* cb0[r0.x].x */
    OP(&code, DXBC_OP_MOV, TO(1, X), 0x0420800a, 0, 0x0010000a, 0);
    OP(&code, DXBC_OP_ISHL, TO(0, X), FROM(0), LITERAL(2));
    OP(&code, DXBC_OP_LD_STRUCTURED, TO(1, X), LITERAL(0), FROM(0), 0x0011ee46, 1);
    OP(&code, DXBC_OP_DISCARD, LITERAL(0));
    end(&code);
    const ush_reflection *result =
        reflect(draft_container((named_draft[]){{"SHEX", &code}, {"RDEF", &definitions}, {0}}));
    const ush_member_use *nested = result->resources[0]->block->member_use->members[0],
                         *element = result->resources[1]->block->member_use;
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(nested->members[i]->is_used, i == 1);
        assert_int_equal(element->members[i]->is_used, i == 1);
    }
    assert_true(result->entry_points[0]->flags & USH_ENTRY_DISCARDS);
    ush_reflection_free(result);
}

static void a_stripped_shader_has_read_ranges_and_image_access(void **state) {
    (void)state;
    const ush_reflection *result = reflect(scene(false));
    const ush_block *frame = result->resources[3]->block;
    assert_int_equal(frame->read_range_count, 1);
    assert_int_equal(frame->read_ranges[0]->offset, 84);
    assert_int_equal(frame->read_ranges[0]->size, 4);
    assert_int_equal(result->resources[1]->uses[0]->image_access, USH_IMAGE_SAMPLED);
    assert_int_equal(result->resources[2]->uses[0]->image_access, 0);
    assert_false(result->entry_points[0]->flags & USH_ENTRY_DISCARDS);
    ush_reflection_free(result);
}

static void signatures_give_rows_and_flags(void **state) {
    (void)state;
    const ush_reflection *result = reflect(scene(true));
    const ush_entry_point *entry = result->entry_points[0];
    const ush_variable *const *inputs = entry->inputs.variables, *const *outputs = entry->outputs.variables;
    assert_int_equal(entry->flags, USH_ENTRY_EARLY_DEPTH | USH_ENTRY_PER_SAMPLE | USH_ENTRY_WRITES_DEPTH |
                                       USH_ENTRY_DEPTH_LESS_EQUAL);
    assert_string_equal(result->features.names[0], "early_depth_stencil");
    assert_string_equal(inputs[0]->system_value, "SV_Position");
    assert_int_equal(inputs[0]->flags, USH_VARIABLE_UNUSED);
    assert_int_equal(inputs[1]->interpolation, USH_INTERPOLATION_NO_PERSPECTIVE);
    assert_int_equal(inputs[1]->semantic_index, 3);
    assert_int_equal(inputs[1]->used_mask, 3);
    expect_type(inputs[1]->type, "float3", 12);
    assert_string_equal(outputs[0]->system_value, "SV_Target");
    assert_int_equal(outputs[0]->type->minimum_width, 16);
    assert_int_equal(outputs[0]->used_mask, 1);
    assert_int_equal(outputs[1]->mask, USH_NONE);
    ush_reflection_free(result);
}

static void ranges_have_spaces_and_counts(void **state) {
    (void)state;
    draft code;
    begin(&code, COMPUTE, 0x51);
    OP(&code, DXBC_OP_DCL_RESOURCE_RAW, 0x00307e46, 900, 8, UINT32_MAX, 3);
    OP(&code, DXBC_OP_DCL_CONSTANTBUFFER, 0x00308e46, 0, 2, 5, 7, 4);
    OP(&code, DXBC_OP_DCL_THREAD_GROUP, 8, 4, 2);
    OP(&code, DXBC_OP_DCL_TGSM_RAW, 0x0011f000, 0, 16);
    OP(&code, DXBC_OP_DCL_TGSM_STRUCTURED, 0x0011f000, 1, 12, 10);
    OP(&code, DXBC_OP_LD_RAW, TO(0, X), LITERAL(0), 0x00207e46, 900, 8);
    const ush_reflection *result = reflect(alone(&code));
    const ush_resource *bytes = result->resources[0], *constants = result->resources[1];
    expect_resource(bytes, USH_RESOURCE_STORAGE_BUFFER, 't', 8,
                    USH_RESOURCE_BYTE_ADDRESS | USH_RESOURCE_READ_ONLY, USH_ACCESS_READ);
    assert_true(bytes->set == 3 && bytes->count == 0);
    expect_resource(constants, USH_RESOURCE_UNIFORM_BUFFER, 'b', 2, 0, 0);
    assert_true(constants->set == 4 && constants->count == 4 && constants->block->size == 112);
    assert_memory_equal(result->entry_points[0]->workgroup_size, ((uint32_t[]){8, 4, 2}), 12);
    assert_int_equal(result->entry_points[0]->shared_memory_size, 136);
    ush_reflection_free(result);
}

static void hull_shaders_have_their_facts_and_uses_in_any_phase(void **state) {
    (void)state;
    draft code;
    begin(&code, HULL, 0x50);
    CHOOSE(&code, DXBC_OP_DCL_INPUT_CONTROL_POINT_COUNT, 32);
    CHOOSE(&code, DXBC_OP_DCL_OUTPUT_CONTROL_POINT_COUNT, 4);
    CHOOSE(&code, DXBC_OP_DCL_TESSELLATOR_DOMAIN, 3);
    CHOOSE(&code, DXBC_OP_DCL_TESSELLATOR_PARTITIONING, 3);
    CHOOSE(&code, DXBC_OP_DCL_TESSELLATOR_OUTPUT_PRIMITIVE, 4);
    OP(&code, DXBC_OP_DCL_HS_MAX_TESSFACTOR, 0x41100000);
    OP(&code, DXBC_OP_DCL_CONSTANTBUFFER, CONSTANT(1, IN_ORDER));
    CHOOSE(&code, DXBC_OP_HS_FORK_PHASE, 0);
    CHOOSE(&code, DXBC_OP_RET, 0);
    CHOOSE(&code, DXBC_OP_HS_JOIN_PHASE, 0);
    OP(&code, DXBC_OP_MOV, TO(0, X), CONSTANT(0, 0));
    const ush_reflection *result = reflect(alone(&code));
    const ush_tessellation *facts = result->entry_points[0]->tessellation;
    assert_string_equal(facts->domain, "quads");
    assert_string_equal(facts->partitioning, "fractional_odd");
    assert_string_equal(facts->winding, "ccw");
    assert_true(facts->input_control_points == 32 && facts->output_control_points == 4);
    assert_int_equal((int)facts->max_factor, 9);
    assert_int_equal(result->resources[0]->use_count, 1);
    ush_reflection_free(result);
}

static void geometry_shaders_have_their_facts(void **state) {
    (void)state;
    draft code;
    begin(&code, GEOMETRY, 0x50);
    CHOOSE(&code, DXBC_OP_DCL_INPUTPRIMITIVE, 10);
    OP(&code, DXBC_OP_DCL_STREAM, 0x00110000, 2);
    CHOOSE(&code, DXBC_OP_DCL_OUTPUTTOPOLOGY, 3);
    OP(&code, DXBC_OP_DCL_MAXOUT, 6);
    const ush_reflection *result = reflect(alone(&code));
    const ush_geometry *facts = result->entry_points[0]->geometry;
    assert_string_equal(facts->input_primitive, "patches");
    assert_string_equal(facts->output_primitive, "line_strip");
    assert_true(facts->input_control_points == 3 && facts->max_vertices == 6);
    assert_true(facts->stream_mask == 4 && facts->invocations == 1);
    ush_reflection_free(result);
}

static void a_range_that_runs_backwards_is_refused(void **state) {
    (void)state;
    draft code;
    const ush_reflection *result;
    ush_error error;
    begin(&code, COMPUTE, 0x51);
    OP(&code, DXBC_OP_DCL_RESOURCE_RAW, 0x00307e46, 0, 8, 7, 0);
    fixture file = alone(&code);
    assert_error(try_reflect(NULL, file, &result, &error), &error, USH_ERROR_MALFORMED, "dcl_resource_raw");
    free_fixture(&file);
}

static void info_counts_the_code(void **state) {
    (void)state;
    fixture file = scene(true);
    ush_shader *shader;
    const ush_info *info;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_describe(NULL, shader, &info, &error), &error);
    assert_string_equal(info->producer, "a test");
    assert_int_equal(info->function_count, 1);
    assert_int_equal(info->instruction_count, 10);
    ush_info_free(info);
    ush_close(shader);
    free_fixture(&file);
}

static void damage_gives_a_result_or_a_message(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (unsigned round = 0; round < 20000; round++) {
        fixture file = scene(round % 4);
        for (unsigned hits = 0; hits <= round % 3; hits++)
            file.data[random_below(&seed, file.size)] ^= (uint8_t)(1U << random_below(&seed, 8));
        const ush_reflection *result;
        ush_error error;
        ush_status status = try_reflect(NULL, file, &result, &error);
        assert_true(status ? !result && *error.message : result->entry_point_count == 1);
        ush_reflection_free(result);
        free_fixture(&file);
    }
}

static ush_status attempt(ush_context *context, void *file) {
    const ush_reflection *result;
    ush_status status = try_reflect(context, *(fixture *)file, &result, NULL);
    ush_reflection_free(result);
    return status;
}

static void every_allocation_can_fail(void **state) {
    (void)state;
    fixture file = scene(true);
    sweep_allocation_failures(attempt, &file);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resources_are_the_same_with_and_without_definitions),
        cmocka_unit_test(buffers_have_layouts_defaults_and_used_members),
        cmocka_unit_test(an_array_of_structured_buffers_has_its_first_elements_members),
        cmocka_unit_test(an_offset_is_forgotten_where_paths_meet),
        cmocka_unit_test(an_index_less_one_marks_its_own_array),
        cmocka_unit_test(a_stripped_shader_has_read_ranges_and_image_access),
        cmocka_unit_test(signatures_give_rows_and_flags),
        cmocka_unit_test(ranges_have_spaces_and_counts),
        cmocka_unit_test(hull_shaders_have_their_facts_and_uses_in_any_phase),
        cmocka_unit_test(geometry_shaders_have_their_facts),
        cmocka_unit_test(a_range_that_runs_backwards_is_refused),
        cmocka_unit_test(info_counts_the_code),
        cmocka_unit_test(damage_gives_a_result_or_a_message),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
