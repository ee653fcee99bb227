#include "support/support.h"

#include <unshade/parts.h>
#include <unshade/pipeline.h>
#include <unshade/unshade.h>

#include <string.h>

enum { MAX_SHADERS = 4, MAX_RESOURCES = 80, VERTEX = USH_STAGE_VERTEX, PIXEL = USH_STAGE_FRAGMENT };

/* Reflections made by hand, each of one entry point that reaches all its resources. */
typedef struct made_shader {
    ush_reflection reflection;
    ush_entry_point entry;
    const ush_entry_point *entry_list;
    ush_resource resources[MAX_RESOURCES];
    const ush_resource *resource_list[MAX_RESOURCES];
} made_shader;

typedef struct made_pipeline {
    ush_pipeline pipeline;
    made_shader shaders[MAX_SHADERS];
    const ush_reflection *shader_list[MAX_SHADERS];
} made_pipeline;

static made_pipeline made;

static int begin(void **state) {
    (void)state;
    memset(&made, 0, sizeof made);
    made.pipeline = (ush_pipeline){.size = sizeof made.pipeline, .shaders = made.shader_list};
    return 0;
}

static made_shader *add_shader(unsigned stage) {
    made_shader *shader = &made.shaders[made.pipeline.shader_count];
    made.shader_list[made.pipeline.shader_count++] = &shader->reflection;
    shader->entry = (ush_entry_point){.name = "main", .stage = (ush_stage)stage};
    shader->entry_list = &shader->entry;
    shader->reflection = (ush_reflection){.format = USH_FORMAT_DXIL,
                                          .entry_point_count = 1,
                                          .entry_points = &shader->entry_list,
                                          .resources = shader->resource_list};
    return shader;
}

typedef struct registers {
    char letter;
    uint32_t first, count, space;
} registers;

static void add_resource(made_shader *shader, const char *name, registers at) {
    static const ush_use use = {.access = USH_ACCESS_READ}, *const uses[] = {&use};
    uint32_t index = shader->reflection.resource_count++;
    shader->resource_list[index] = &shader->resources[index];
    shader->resources[index] = (ush_resource){.name = name,
                                              .kind = at.letter == 's'   ? USH_RESOURCE_SAMPLER
                                                      : at.letter == 'b' ? USH_RESOURCE_UNIFORM_BUFFER
                                                                         : USH_RESOURCE_STORAGE_BUFFER,
                                              .register_class = at.letter,
                                              .set = at.space,
                                              .binding = at.first,
                                              .count = at.count,
                                              .use_count = 1,
                                              .uses = uses};
}

static const ush_layout *merge(void) {
    const ush_layout *layout;
    ush_error error;
    assert_ok(ush_merge_layout(NULL, &made.pipeline, NULL, &layout, &error), &error);
    return layout;
}

/* Compares the text without its preamble, quotes and spaces. */
static void expect_root_signature(const char *expected) {
    const ush_layout *layout = merge();
    ush_buffer text = {0};
    assert_int_equal(ush_root_signature_print(NULL, layout->root_signature, ush_buffer_writer(&text), NULL),
                     USH_OK);
    char *to = text.data;
    for (const char *from = strchr(text.data, '"'); *from; from++)
        if (!strchr("\" \\\n", *from))
            *to++ = *from;
    *to = 0;
    assert_string_equal(text.data, expected);
    ush_buffer_free(&text);
    ush_layout_free(layout);
}

static void one_name_is_one_resource_and_two_are_two(void **state) {
    (void)state;
    made_shader *pixel = add_shader(PIXEL), *vertex = add_shader(VERTEX);
    add_resource(vertex, "frame", (registers){'b', 0, 1, 0});
    add_resource(vertex, "object", (registers){'b', 1, 1, 0});
    add_resource(pixel, "frame", (registers){'b', 0, 1, 0});
    add_resource(pixel, "material", (registers){'b', 1, 1, 0});
    expect_root_signature("DescriptorTable(CBV(b0)),"
                          "DescriptorTable(CBV(b1),visibility=SHADER_VISIBILITY_VERTEX),"
                          "DescriptorTable(CBV(b1),visibility=SHADER_VISIBILITY_PIXEL)");
    const ush_layout *layout = merge();
    const ush_layout_binding *const *bindings = layout->sets[0]->bindings;
    assert_int_equal(layout->sets[0]->binding_count, 3);
    assert_int_equal(bindings[0]->stages, USH_STAGE_BIT(VERTEX) | USH_STAGE_BIT(PIXEL));
    assert_string_equal(bindings[2]->name, "material");
    assert_int_equal(bindings[2]->stages, USH_STAGE_BIT(PIXEL));
    assert_int_equal(bindings[2]->descriptor_type, USH_NONE);
    ush_layout_free(layout);
}

static void samplers_and_unbounded_ranges_get_their_own_tables(void **state) {
    (void)state;
    made_shader *shader = add_shader(USH_STAGE_COMPUTE);
    shader->entry.flags = USH_ENTRY_USES_SAMPLER_HEAP;
    add_resource(shader, "all", (registers){'t', 1, 0, 0});
    add_resource(shader, "sampler", (registers){'s', 0, 1, 0});
    add_resource(shader, "out", (registers){'u', 0, 2, 0});
    add_resource(shader, "constants", (registers){'b', 0, 1, 3});
    add_resource(shader, "the system's", (registers){'u', 0, 1, 0xfffffff0});
    expect_root_signature("RootFlags(SAMPLER_HEAP_DIRECTLY_INDEXED),"
                          "DescriptorTable(CBV(b0,space=3),UAV(u0,numDescriptors=2)),"
                          "DescriptorTable(SRV(t1,numDescriptors=unbounded,flags=DESCRIPTORS_VOLATILE)),"
                          "DescriptorTable(Sampler(s0))");
}

static void arrays_that_overlap_for_all_stages_become_one_range(void **state) {
    (void)state;
    add_resource(add_shader(USH_STAGE_MISS), "a", (registers){'t', 0, 4, 0});
    add_resource(add_shader(USH_STAGE_RAY_GENERATION), "b", (registers){'t', 3, 3, 0});
    expect_root_signature("DescriptorTable(SRV(t0,numDescriptors=6))");
}

static void unbounded_ranges_share_a_table_only_past_the_limit(void **state) {
    (void)state;
    made_shader *shader = add_shader(PIXEL);
    for (uint32_t count = 1; count <= 65; count++) {
        add_resource(shader, "all", (registers){'t', 0, 0, count});
        const ush_layout *layout = merge();
        assert_int_equal(layout->root_signature->parameter_count, count <= 64 ? count : 1);
        assert_int_equal(layout->root_signature->parameters[0]->ranges[0]->offset,
                         count <= 64 ? USH_NONE : 0);
        ush_layout_free(layout);
    }
}

static void what_a_local_root_signature_binds_is_left_out(void **state) {
    (void)state;
    static const ush_root_parameter constants = {.kind = USH_ROOT_CBV, .register_index = 3, .space = 7},
                                    *const parameters[] = {&constants};
    static const ush_root_signature local = {
        .version = USH_ROOT_VERSION_1_1, .parameter_count = 1, .parameters = parameters};
    static const ush_subobject subobject = {.name = "local",
                                            .kind = USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE,
                                            .root_signature = &local},
                               *const subobjects[] = {&subobject};
    made_shader *hit = add_shader(USH_STAGE_CLOSEST_HIT), *miss = add_shader(USH_STAGE_MISS);
    hit->reflection.subobject_count = 1;
    hit->reflection.subobjects = subobjects;
    add_resource(hit, "finish", (registers){'b', 3, 1, 7});
    add_resource(hit, "frame", (registers){'b', 3, 1, 0});
    add_resource(miss, "sky", (registers){'t', 3, 1, 7});
    expect_root_signature("DescriptorTable(CBV(b3),SRV(t3,space=7))");
    /* The global one may not overlap it for another export's sake. */
    add_resource(miss, "tints", (registers){'b', 2, 4, 7});
    expect_root_signature("DescriptorTable(CBV(b3),SRV(t3,space=7))");
}

/* Each resource differs in one of the ways that check compares. */
static void vary_resource(uint64_t *seed, ush_resource *resource) {
    static const ush_type scalars[] = {
        {.kind = USH_TYPE_SCALAR, .size = 4, .scalar = USH_SCALAR_FLOAT, .width = 32},
        {.kind = USH_TYPE_SCALAR, .size = 4, .scalar = USH_SCALAR_UINT, .width = 32}};
    static const ush_block blocks[] = {{.stride = 4},
                                       {.type = &scalars[0], .stride = 4},
                                       {.type = &scalars[1], .stride = 4},
                                       {.type = &scalars[0], .stride = 8}};
    if (resource->register_class == 's') {
        resource->flags = random_below(seed, 2) ? USH_RESOURCE_COMPARISON : 0;
    } else if (resource->register_class == 't' && random_below(seed, 2)) {
        resource->kind = USH_RESOURCE_SAMPLED_IMAGE;
        resource->dimension = random_below(seed, 4) ? USH_DIMENSION_2D : USH_DIMENSION_3D;
        resource->sampled_type = &scalars[random_below(seed, 2)];
    } else {
        resource->block = &blocks[random_below(seed, 4)];
    }
}

static uint32_t count_errors(const ush_root_signature *signature) {
    const ush_findings *findings;
    ush_error error;
    made.pipeline.root_signature = signature;
    assert_ok(ush_check(NULL, &made.pipeline, &findings, &error), &error);
    uint32_t count = findings->error_count;
    ush_findings_free(findings);
    return count;
}

static void check_accepts_the_root_signature_of_stages_that_disagree(void **state) {
    (void)state;
    static const unsigned stages[] = {VERTEX, USH_STAGE_GEOMETRY, PIXEL};
    static const ush_descriptor_range range = {.kind = USH_RANGE_SRV, .count = 1, .offset = USH_NONE},
                                      *const ranges[] = {&range};
    static const ush_root_parameter table = {.kind = USH_ROOT_TABLE, .range_count = 1, .ranges = ranges},
                                    *const tables[] = {&table};
    static const ush_root_signature for_all = {
        .version = USH_ROOT_VERSION_1_1, .parameter_count = 1, .parameters = tables};
    uint64_t seed = 17;
    uint32_t refused = 0;
    for (int round = 0; round < 1000; round++) {
        char letter = "btus"[round % 4];
        begin(NULL);
        for (size_t i = 0; i < 3; i++) {
            made_shader *shader = add_shader(stages[i]);
            add_resource(shader, "same", (registers){letter, 0, 1, 0});
            vary_resource(&seed, &shader->resources[0]);
        }
        const ush_layout *layout = merge();
        uint32_t unrelated = count_errors(NULL);
        assert_int_equal(count_errors(layout->root_signature), unrelated);
        refused += letter == 't' && count_errors(&for_all) > unrelated;
        ush_layout_free(layout);
    }
    assert_in_range(refused, 150, 249);
}

static void make_random_pipeline(uint64_t *seed) {
    static const uint32_t counts[] = {1, 1, 1, 2, 5, 0, 0, 0x80000000, 0xfffffff0};
    begin(NULL);
    size_t spaces = random_below(seed, 2) ? 2 : 40;
    for (size_t left = 1 + random_below(seed, MAX_SHADERS); left; left--) {
        made_shader *shader = add_shader(1 + (unsigned)random_below(seed, USH_STAGE_ANY_HIT));
        for (size_t count = random_below(seed, random_below(seed, 2) ? 6 : MAX_RESOURCES); count; count--) {
            registers at = {.letter = "btus"[random_below(seed, 4)]};
            /* Near the top, an array would run past the last register. */
            at.first = (uint32_t)random_below(seed, 12) + (random_below(seed, 16) ? 0 : UINT32_MAX - 12);
            at.count = counts[random_below(seed, sizeof counts / sizeof *counts)];
            at.space = (uint32_t)random_below(seed, spaces);
            add_resource(shader, random_below(seed, 2) ? "a" : "b", at);
        }
    }
}

static void any_root_signature_is_valid_and_covers_its_shaders(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 2000; round++) {
        make_random_pipeline(&seed);
        const ush_layout *layout = merge();
        ush_buffer bytes = {0};
        ush_error error;
        assert_in_range(layout->root_signature->parameter_count, 0, 64);
        assert_ok(ush_root_signature_write(NULL, layout->root_signature, ush_buffer_writer(&bytes), &error),
                  &error);
        for (uint32_t i = 0; i < made.pipeline.shader_count; i++)
            assert_ok(ush_root_signature_covers(NULL, layout->root_signature, made.shader_list[i], &error),
                      &error);
        ush_buffer_free(&bytes);
        ush_layout_free(layout);
    }
}

static ush_status try_merging(ush_context *context, void *pipeline) {
    const ush_layout *layout;
    ush_status status = ush_merge_layout(context, pipeline, NULL, &layout, NULL);
    ush_layout_free(layout);
    return status;
}

static void a_layout_outlives_its_reflections_and_survives_failed_allocations(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"spirv/link_textured_ps.spv", "spirv/link_textured_vs.spv"},
        {"dxil/link_textured_ps.opt.dxil", "dxil/link_textured_vs.opt.dxil"}};
    for (size_t i = 0; i < 2; i++) {
        made.pipeline.shader_count = 2;
        made.shader_list[0] = reflect_fixture(pairs[i][0]);
        made.shader_list[1] = reflect_fixture(pairs[i][1]);
        sweep_allocation_failures(try_merging, &made.pipeline);
        const ush_layout *layout = merge();
        ush_reflection_free(made.shader_list[0]);
        ush_reflection_free(made.shader_list[1]);
        assert_int_equal(layout->stages[0]->shader, 1);
        assert_string_equal(layout->stages[0]->name, "main");
        assert_string_equal(layout->sets[0]->bindings[0]->name, "Frame");
        assert_int_equal(layout->sets[0]->bindings[0]->stage_flags, i ? USH_NONE : 0x11);
        assert_int_equal(layout->root_signature != NULL, i);
        ush_layout_free(layout);
    }
}

static void no_pipeline_is_refused(void **state) {
    (void)state;
    const ush_layout *layout;
    ush_error error;
    assert_error(ush_merge_layout(NULL, NULL, NULL, &layout, &error), &error, USH_ERROR_ARGUMENT,
                 "no shaders");
    assert_null(layout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(one_name_is_one_resource_and_two_are_two, begin),
        cmocka_unit_test_setup(samplers_and_unbounded_ranges_get_their_own_tables, begin),
        cmocka_unit_test_setup(arrays_that_overlap_for_all_stages_become_one_range, begin),
        cmocka_unit_test_setup(unbounded_ranges_share_a_table_only_past_the_limit, begin),
        cmocka_unit_test_setup(what_a_local_root_signature_binds_is_left_out, begin),
        cmocka_unit_test(check_accepts_the_root_signature_of_stages_that_disagree),
        cmocka_unit_test(any_root_signature_is_valid_and_covers_its_shaders),
        cmocka_unit_test_setup(a_layout_outlives_its_reflections_and_survives_failed_allocations, begin),
        cmocka_unit_test(no_pipeline_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
