/* Reflecting DXIL. Offsets are those of DXC's listings, and uses those of the shaders' source. */
#include "reflecting.h"

#include <stdio.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { REQUIRES_EARLY_DEPTH = 2 };

static const char *const flows[] = {"lib_handle_flow.offline", "lib_handle_flow.od"};
static const char *const layouts[] = {"ps_buffer_layouts.opt", "ps_buffer_layouts.old",
                                      "ps_buffer_layouts.debug"};

static const ush_resource *resource_named(const ush_reflection *reflection, const char *name) {
    uint32_t i = 0;
    while (i + 1 < reflection->resource_count && strcmp(reflection->resources[i]->name, name) != 0)
        i++;
    assert_string_equal(reflection->resources[i]->name, name);
    return reflection->resources[i];
}

static const ush_entry_point *entry_named(const ush_reflection *reflection, const char *name) {
    uint32_t i = 0;
    while (i + 1 < reflection->entry_point_count && strcmp(reflection->entry_points[i]->name, name) != 0)
        i++;
    assert_string_equal(reflection->entry_points[i]->name, name);
    return reflection->entry_points[i];
}

typedef struct summary {
    char text[500];
} summary;

static void append(summary *out, const char *first, const char *second) {
    size_t length = strlen(out->text);
    (void)snprintf(out->text + length, sizeof out->text - length, "%s%s", first, second);
}

/* Such as " Frame:read.gamma day:read". */
static void assert_uses(const ush_reflection *reflection, const char *entry, const char *expected) {
    summary out = {""};
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        for (uint32_t j = 0; j < resource->use_count; j++) {
            const ush_use *use = resource->uses[j];
            if (reflection->entry_points[use->entry_point] != entry_named(reflection, entry))
                continue;
            append(&out, " ", resource->name);
            for (uint32_t flag = 1; flag <= use->access; flag *= 2)
                if (use->access & flag)
                    append(&out, ":", ush_access_flag_name(flag));
            for (uint32_t k = 0; use->members_used && k < resource->block->type->member_count; k++)
                if (use->members_used[k])
                    append(&out, ".", resource->block->type->members[k]->name);
        }
    }
    assert_string_equal(out.text, expected);
}

static void assert_pair(const ush_reflection *reflection, const char *name, const char *image,
                        const char *sampler) {
    const ush_entry_point *entry = entry_named(reflection, name);
    unsigned found = 0;
    for (uint32_t i = 0; i < entry->sampling_count; i++)
        found += reflection->resources[entry->samplings[i]->image] == resource_named(reflection, image) &&
                 reflection->resources[entry->samplings[i]->sampler] == resource_named(reflection, sampler);
    assert_int_equal(found, 1);
}

static void each_entry_point_has_its_own_uses(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(flows); i++) {
        const ush_reflection *reflection = reflect(flows[i]);
        assert_uses(reflection, "by_day",
                    " Frame:read.exposure.weights smooth:read day:read Halves:read.high particles:read.age "
                    "results:write");
        assert_uses(
            reflection, "by_night",
            " Frame:read.exposure.gamma.tail sharp:read nearer:read night:read shadow:read layers:query"
            " Halves:read.low particles:atomic.hits trail:write:atomic");
        assert_uses(reflection, "by_chance",
                    " smooth:read sharp:read day:read night:read results:read:write");
        assert_uses(reflection, "fetch", " Frame:read.exposure");
        assert_memory_equal(resource_named(reflection, "Frame")->block->members_used,
                            ((bool[]){true, true, true, true, false}), 5 * sizeof(bool));
        assert_int_equal(entry_named(reflection, "by_day")->flags, 0);
        assert_int_equal(entry_named(reflection, "by_night")->flags, USH_ENTRY_USES_RESOURCE_HEAP);
        assert_int_equal(entry_named(reflection, "by_day")->shared_memory_size, 32);
        assert_int_equal(entry_named(reflection, "by_night")->shared_memory_size, 128);
        assert_int_equal(entry_named(reflection, "by_chance")->shared_memory_size, 0);
        ush_reflection_free(reflection);
    }
}

static void textures_pair_with_samplers_through_calls_and_choices(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(flows); i++) {
        const ush_reflection *reflection = reflect(flows[i]);
        assert_int_equal(entry_named(reflection, "by_day")->sampling_count, 1);
        assert_pair(reflection, "by_day", "day", "smooth");
        assert_int_equal(entry_named(reflection, "by_night")->sampling_count, 2);
        assert_pair(reflection, "by_night", "night", "sharp");
        assert_pair(reflection, "by_night", "shadow", "nearer");
        assert_int_equal(entry_named(reflection, "by_chance")->sampling_count, 4);
        assert_pair(reflection, "by_chance", "night", "smooth");
        ush_reflection_free(reflection);
    }
}

static void resources_have_their_flags_and_sampled_types(void **state) {
    const ush_reflection *reflection = reflect(flows[0]);
    const ush_resource *layers = resource_named(reflection, "layers");
    (void)state;
    assert_int_equal(layers->flags, USH_RESOURCE_ARRAYED | USH_RESOURCE_MULTISAMPLED);
    assert_int_equal(layers->dimension, USH_DIMENSION_2D);
    assert_int_equal(layers->sample_count, 4);
    assert_int_equal(layers->sampled_type->scalar, USH_SCALAR_INT);
    assert_int_equal(layers->sampled_type->columns, 2);
    assert_int_equal(resource_named(reflection, "shadow")->flags, USH_RESOURCE_DEPTH);
    assert_int_equal(resource_named(reflection, "nearer")->flags, USH_RESOURCE_COMPARISON);
    assert_int_equal(resource_named(reflection, "results")->flags, USH_RESOURCE_COHERENT);
    assert_int_equal(resource_named(reflection, "trail")->flags,
                     USH_RESOURCE_STRUCTURED | USH_RESOURCE_APPEND | USH_RESOURCE_HAS_COUNTER);
    assert_int_equal(resource_named(reflection, "trail")->block->type->columns, 2);
    assert_int_equal(resource_named(reflection, "Halves")->block->size, 16);
    assert_int_equal(resource_named(reflection, "Halves")->block->type->members[1]->type->width, 16);
    ush_reflection_free(reflection);
}

static void one_struct_has_a_layout_for_each_packing(void **state) {
    static const struct {
        const char *name;
        uint32_t offsets[2], sizes[2];
    } expected[] = {{"by_rows", {0, 0}, {28, 24}}, {"by_columns", {32, 24}, {88, 48}},
                    {"grid", {128, 72}, {84, 24}}, {"far", {224, 96}, {24, 24}},
                    {"rough", {248, 120}, {8, 8}}, {"nothing", {256, 128}, {0, 0}},
                    {"kind", {256, 128}, {4, 4}},  {"age", {256, 128}, {4, 4}}};
    const ush_reflection *reflection = reflect(layouts[0]);
    const ush_type *types[] = {resource_named(reflection, "padded")->block->type->members[0]->type,
                               resource_named(reflection, "tight")->block->type};
    (void)state;
    for (size_t rule = 0; rule < 2; rule++) {
        const ush_member *const *members = types[rule]->members;
        assert_string_equal(types[rule]->name, "Texture2DInfo");
        assert_int_equal(types[rule]->size, rule ? 136 : 260);
        assert_int_equal(types[rule]->member_count, COUNT_OF(expected));
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            assert_string_equal(members[i]->name, expected[i].name);
            assert_int_equal(members[i]->offset, expected[i].offsets[rule]);
            assert_int_equal(members[i]->type->size, expected[i].sizes[rule]);
        }
        assert_int_equal(members[0]->type->major, USH_MAJOR_ROW);
        assert_int_equal(members[0]->type->matrix_stride, rule ? 12 : 16);
        assert_int_equal(members[1]->type->length, 2);
        assert_int_equal(members[1]->type->element->major, USH_MAJOR_COLUMN);
        assert_int_equal(members[1]->type->element->matrix_stride, rule ? 8 : 16);
        assert_int_equal(members[2]->type->array_stride, rule ? 12 : 48);
        assert_int_equal(members[2]->type->element->length, 3);
        assert_int_equal(members[4]->type->minimum_width, 16);
        assert_int_equal(members[7]->bit_offset, 3);
        assert_int_equal(members[7]->bit_width, 9);
    }
    assert_ptr_equal(types[0]->members[3]->type, types[1]->members[3]->type);
    ush_reflection_free(reflection);
}

static void old_and_debug_programs_tell_the_same_uses(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const ush_reflection *reflection = reflect(layouts[i]);
        const ush_entry_point *entry = reflection->entry_points[0];
        const ush_variable *const *inputs = entry->inputs.variables;
        assert_uses(reflection, "main", " Mixed:read.late.early padded:read.padded tight:read.grid");
        assert_int_equal(entry->flags, USH_ENTRY_EARLY_DEPTH | USH_ENTRY_PER_SAMPLE);
        assert_true(reflection->feature_flags & REQUIRES_EARLY_DEPTH);
        assert_int_equal(inputs[0]->used_mask, 2);
        assert_int_equal(inputs[0]->flags, USH_VARIABLE_SAMPLE);
        assert_int_equal(inputs[1]->interpolation, USH_INTERPOLATION_FLAT);
        assert_int_equal(inputs[2]->used_mask, 8);
        assert_int_equal(inputs[3]->interpolation, USH_INTERPOLATION_NO_PERSPECTIVE);
        assert_int_equal(inputs[3]->flags, USH_VARIABLE_CENTROID | USH_VARIABLE_UNUSED);
        assert_string_equal(entry->outputs.variables[0]->system_value, "SV_Target");
        ush_reflection_free(reflection);
    }
}

static void a_stripped_container_keeps_sizes_and_uses(void **state) {
    const ush_reflection *reflection = reflect("ps_buffer_layouts.stripped");
    (void)state;
    assert_int_equal(reflection->resource_count, 3);
    assert_int_equal(reflection->resources[0]->block->size, 32);
    assert_int_equal(reflection->resources[1]->block->size, 272);
    assert_int_equal(reflection->resources[2]->block->stride, 136);
    for (size_t i = 0; i < 3; i++) {
        assert_null(reflection->resources[i]->name);
        assert_null(reflection->resources[i]->block->type);
        assert_int_equal(reflection->resources[i]->uses[0]->access, USH_ACCESS_READ);
    }
    ush_reflection_free(reflection);
}

static void raster_stages_have_their_state(void **state) {
    const ush_reflection *vertex = reflect("link_textured_vs.opt"), *hull = reflect("hs_isoline_patch.lines"),
                         *geometry = reflect("gs_line_topologies.line"),
                         *mesh = reflect("ms_triangle_outputs.opt");
    (void)state;
    assert_int_equal(vertex->entry_points[0]->inputs.variables[0]->vertex_format, 6);
    assert_string_equal(vertex->entry_points[0]->inputs.variables[2]->vertex_format_name, "R32G32_FLOAT");
    const ush_entry_point *entry = hull->entry_points[0];
    assert_string_equal(entry->tessellation->domain, "isolines");
    assert_string_equal(entry->tessellation->partitioning, "integer");
    assert_int_equal(entry->tessellation->output_control_points, 32);
    assert_true(entry->tessellation->max_factor == 64);
    assert_int_equal(entry->patch_constants.variables[1]->flags, USH_VARIABLE_PATCH);
    entry = geometry->entry_points[0];
    assert_string_equal(entry->geometry->input_primitive, "lines");
    assert_string_equal(entry->geometry->output_primitive, "line_strip");
    assert_int_equal(entry->geometry->max_vertices, 3);
    assert_int_equal(entry->outputs.variables[0]->stream, 0);
    entry = mesh->entry_points[0];
    assert_int_equal(entry->mesh->max_primitives, 30);
    assert_int_equal(entry->payload_size, 100);
    assert_int_equal(entry->primitive_outputs.variables[0]->flags, USH_VARIABLE_PER_PRIMITIVE);
    assert_int_equal(mesh->features.count, 1);
    assert_string_equal(mesh->features.names[0], "view_id");
    ush_reflection_free(vertex);
    ush_reflection_free(hull);
    ush_reflection_free(geometry);
    ush_reflection_free(mesh);
}

static void rays_and_nodes_have_their_records(void **state) {
    const ush_reflection *rays = reflect("lib_ray_stages.opt"), *graph = reflect("node_broadcasting.opt");
    (void)state;
    assert_int_equal(entry_named(rays, "shadeSphere")->payload_size, 16);
    assert_int_equal(entry_named(rays, "shadeSphere")->attribute_size, 12);
    assert_string_equal(entry_named(rays, "generate")->mangled_name, "\1?generate@@YAXXZ");
    const ush_node *spread = entry_named(graph, "spread")->node, *watch = entry_named(graph, "watch")->node;
    assert_true(spread->is_program_entry);
    assert_string_equal(spread->launch, "broadcasting");
    assert_int_equal(spread->max_dispatch_grid[1], 4);
    assert_int_equal(spread->local_root_table_index, 2);
    assert_int_equal(spread->inputs[0]->size, 16);
    assert_int_equal(spread->inputs[0]->dispatch_grid_components, 3);
    assert_string_equal(spread->outputs[0]->node_name, "reduce");
    assert_int_equal(spread->outputs[0]->max_records, 1);
    assert_string_equal(watch->name, "watcher");
    assert_int_equal(watch->index, 3);
    assert_string_equal(watch->shares_input_with, "spread");
    assert_int_equal(entry_named(graph, "watch")->max_wave_size, 32);
    assert_true(entry_named(graph, "reduce")->node->inputs[0]->flags & USH_NODE_RECORD_COHERENT);
    ush_reflection_free(rays);
    ush_reflection_free(graph);
}

static const char *const varied[] = {
    "lib_handle_flow.offline", "lib_handle_flow.od",     "ps_buffer_layouts.opt",
    "node_broadcasting.opt",   "hs_isoline_patch.lines", "ms_triangle_outputs.opt",
    "ps_member_use.opt",       "ps_member_use.stripped", "lib_payloads.opt"};

static ush_status reflect_and_free(ush_context *context, void *file) {
    const ush_reflection *reflection;
    ush_status status = try_reflect(context, *(fixture *)file, &reflection, NULL);
    ush_reflection_free(reflection);
    return status;
}

static void every_allocation_can_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(varied); i++) {
        fixture file = load_dxil(varied[i]);
        sweep_allocation_failures(reflect_and_free, &file);
        free_fixture(&file);
    }
}

static void assert_indexes_in_range(const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        for (uint32_t j = 0; j < reflection->resources[i]->use_count; j++)
            assert_true(reflection->resources[i]->uses[j]->entry_point < reflection->entry_point_count);
    for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
        for (uint32_t j = 0; j < reflection->entry_points[i]->sampling_count; j++) {
            const ush_sampling *pair = reflection->entry_points[i]->samplings[j];
            assert_true(pair->image < reflection->resource_count &&
                        pair->sampler < reflection->resource_count);
        }
    }
}

static void a_flipped_bit_gives_a_valid_result_or_an_error(void **state) {
    uint64_t seed = 3;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(varied); i++) {
        fixture file = load_dxil(varied[i]);
        for (int round = 0; round < 2000; round++) {
            size_t bit = random_below(&seed, file.size * 8);
            const ush_reflection *reflection;
            ush_error error;
            file.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
            if (try_reflect(NULL, file, &reflection, &error))
                assert_true(!reflection && error.message[0]);
            else
                assert_indexes_in_range(reflection);
            ush_reflection_free(reflection);
            file.data[bit / 8] ^= (uint8_t)(1U << bit % 8);
        }
        free_fixture(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_entry_point_has_its_own_uses),
        cmocka_unit_test(textures_pair_with_samplers_through_calls_and_choices),
        cmocka_unit_test(resources_have_their_flags_and_sampled_types),
        cmocka_unit_test(one_struct_has_a_layout_for_each_packing),
        cmocka_unit_test(old_and_debug_programs_tell_the_same_uses),
        cmocka_unit_test(a_stripped_container_keeps_sizes_and_uses),
        cmocka_unit_test(raster_stages_have_their_state),
        cmocka_unit_test(rays_and_nodes_have_their_records),
        cmocka_unit_test(every_allocation_can_fail),
        cmocka_unit_test(a_flipped_bit_gives_a_valid_result_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
