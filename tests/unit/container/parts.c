/* Parts and root signatures through the C API. tests/program/cli/test_part.py goes through each kind and
 * revision. */
#include "support/support.h"

#include <unshade/parts.h>

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static const char *const shaders[] = {"dxil/lib_subobjects.opt.dxil",
                                      "dxil/node_broadcasting.opt.dxil",
                                      "dxil/lib_ray_stages.opt.dxil",
                                      "dxil/rootsig_volatility_flags.opt.dxil",
                                      "dxil/vs_view_instancing.opt.dxil",
                                      "dxil/hs_isoline_patch.lines.dxil",
                                      "dxil/ds_rectangular_domains.isoline.dxil",
                                      "dxil/gs_line_topologies.line.dxil",
                                      "dxil/ms_triangle_outputs.opt.dxil",
                                      "dxil/debug_unicode_source.embed.dxil"};

/* The file is freed first, so a result that borrowed from it would be caught. */
static const ush_part_contents *read_part(const char *shader, const char *name) {
    fixture file = load_fixture(shader);
    ush_container container;
    ush_part part;
    ush_error error;
    const ush_part_contents *contents;
    assert_ok(ush_container_open(file.data, file.size, &container, &error), &error);
    assert_true(ush_container_find(&container, name, &part));
    assert_ok(ush_part_read(NULL, &container, &part, &contents, &error), &error);
    free_fixture(&file);
    return contents;
}

static void functions_share_the_library_s_resources(void **state) {
    (void)state;
    const ush_part_contents *contents = read_part("dxil/node_broadcasting.opt.dxil", "RDAT");
    const ush_runtime_data *data = contents->runtime_data;
    assert_null(contents->pipeline_state);
    assert_int_equal(data->function_count, 3);
    assert_string_equal(data->resources.items[0]->name, "weights");
    const ush_runtime_function *watch = data->functions[1];
    assert_ptr_equal(watch->resources.items[0], data->resources.items[0]);
    assert_ptr_equal(watch->resources.items, data->functions[0]->resources.items);
    assert_int_equal(ush_shader_kind_stage(watch->shader_kind), USH_STAGE_NODE);
    const ush_node_attribute *id = watch->node->attributes.items[0];
    assert_int_equal(id->kind, USH_NODE_ID);
    assert_string_equal(id->id->name, "watcher");
    assert_int_equal(id->id->index, 3);
    assert_int_equal(id->value, USH_NONE);
    ush_part_contents_free(contents);
}

static void dependences_are_rows_of_bits(void **state) {
    (void)state;
    const ush_part_contents *contents = read_part("dxil/vs_view_instancing.opt.dxil", "PSV0");
    const ush_stage_state *stage = contents->pipeline_state->state;
    assert_int_equal(stage->view_outputs[0].bytes[0], 0x4f);
    assert_int_equal(stage->input_to_output[0].size, 32);
    assert_int_equal(stage->input_to_output[0].row_size, 4);
    assert_int_equal(stage->input_to_output[0].bytes[16], 0x60);
    assert_int_equal(stage->domain, USH_NONE);
    assert_string_equal(stage->outputs.items[2]->semantic, "SIDE");
    ush_part_contents_free(contents);
}

static void values_have_names(void **state) {
    (void)state;
    assert_string_equal(ush_feature_name(14), "wave_ops");
    assert_string_equal(ush_feature_name(1), "early_depth_stencil");
    assert_string_equal(ush_d3d_name(USH_D3D_FEATURE_FLAGS, 1), "raw_and_structured_buffers");
    assert_string_equal(ush_d3d_name(USH_D3D_FILTER, 0x95), "comparison_min_mag_mip_linear");
    assert_null(ush_feature_name(63));
    assert_null(ush_d3d_name(USH_D3D_FILTER, 2));
    assert_null(ush_d3d_name(USH_D3D_NUMBER, 0));
    assert_null(ush_part_description("ABCD"));
}

static void a_root_signature_is_read_bare_or_in_a_container(void **state) {
    (void)state;
    const ush_part_contents *contents = read_part("dxil/lib_subobjects.opt.dxil", "RDAT");
    const ush_subobject *local = contents->runtime_data->subobjects[3];
    const ush_root_signature *signature;
    ush_error error;
    assert_ok(ush_root_signature_read(NULL, local->root_signature_bytes, local->root_signature_size,
                                      &signature, &error),
              &error);
    assert_int_equal(signature->parameters[0]->constant_count, 4);
    ush_root_signature_free(signature);
    ush_part_contents_free(contents);

    fixture with = load_fixture("dxil/rootsig_volatility_flags.opt.dxil"), without = load_fixture(shaders[0]);
    assert_ok(ush_root_signature_read(NULL, with.data, with.size, &signature, &error), &error);
    assert_int_equal(signature->parameters[5]->ranges[1]->flags, 0x10000);
    assert_true(signature->samplers[0]->max_lod == FLT_MAX);
    ush_root_signature_free(signature);
    assert_error(ush_root_signature_read(NULL, without.data, without.size, &signature, &error), &error,
                 USH_ERROR_NOT_FOUND, "no root signature");
    assert_null(signature);
    free_fixture(&with);
    free_fixture(&without);
}

static void every_finite_float_reads_back(void **state) {
    (void)state;
    ush_static_sampler sampler = {0};
    const ush_static_sampler *samplers[] = {&sampler};
    ush_root_signature signature = {
        .version = USH_ROOT_VERSION_1_1, .sampler_count = 1, .samplers = samplers};
    ush_buffer text = {0};
    ush_error error;
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        uint32_t bits = (uint32_t)random_bits(&seed);
        if (!bits || (bits >> 23 & 0xff) == 0xff)
            continue;
        memcpy(&sampler.min_lod, &bits, sizeof bits);
        text.size = 0;
        assert_ok(ush_root_signature_print(NULL, &signature, ush_buffer_writer(&text), &error), &error);
        float read = (float)strtod(strstr(text.data, "minLOD = ") + strlen("minLOD = "), NULL);
        assert_memory_equal(&read, &bits, sizeof bits);
    }
    ush_buffer_free(&text);
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)bytes;
    (void)size;
    return true;
}

static ush_status read_and_print(ush_context *context, const ush_container *container, const ush_part *part,
                                 ush_error *error) {
    const ush_part_contents *contents;
    ush_status status = ush_part_read(context, container, part, &contents, error);
    assert_int_equal(contents == NULL, status != USH_OK);
    if (contents && contents->root_signature)
        status =
            ush_root_signature_print(context, contents->root_signature, (ush_writer){discard, NULL}, error);
    ush_part_contents_free(contents);
    return status;
}

static ush_status read_every_part(ush_context *context, void *user) {
    ush_status status = USH_OK;
    ush_part part;
    for (uint32_t i = 0; !status && ush_container_part(user, i, &part); i++)
        status = read_and_print(context, user, &part, NULL);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        fixture file = load_fixture(shaders[i]);
        ush_container container;
        assert_int_equal(ush_container_open(file.data, file.size, &container, NULL), USH_OK);
        sweep_allocation_failures(read_every_part, &container);
        free_fixture(&file);
    }
}

/* The copy ends where the part does, so that a sanitizer sees any read past it. */
static void read_damaged(ush_context *context, const fixture *file, ush_part part, uint64_t *seed) {
    part.size = random_below(seed, 4) ? part.size : random_below(seed, part.size + 1);
    fixture copy = copy_fixture(file->data, part.offset + part.size);
    ush_container container = {copy.data, copy.size, 0};
    ush_error error;
    part.data = copy.data + part.offset;
    for (size_t left = random_below(seed, 4); left && part.size; left--)
        copy.data[part.offset + random_below(seed, part.size)] =
            (uint8_t)random_below(seed, random_below(seed, 2) ? 24 : 256);
    if (read_and_print(context, &container, &part, &error)) {
        assert_in_range(error.status, USH_ERROR_MALFORMED, USH_ERROR_UNSUPPORTED);
        assert_in_range(error.offset, part.offset, part.offset + part.size);
    }
    free_fixture(&copy);
}

static void damage_is_read_or_refused_with_its_position(void **state) {
    (void)state;
    uint64_t seed = 2;
    ush_context *context;
    assert_int_equal(ush_context_create(NULL, &context), USH_OK);
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        fixture file = load_fixture(shaders[i]);
        ush_container container;
        ush_part part;
        assert_int_equal(ush_container_open(file.data, file.size, &container, NULL), USH_OK);
        for (uint32_t k = 0; ush_container_part(&container, k, &part); k++)
            for (int round = 0; round < 2000; round++)
                read_damaged(context, &file, part, &seed);
        free_fixture(&file);
    }
    ush_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_share_the_library_s_resources),
        cmocka_unit_test(dependences_are_rows_of_bits),
        cmocka_unit_test(values_have_names),
        cmocka_unit_test(a_root_signature_is_read_bare_or_in_a_container),
        cmocka_unit_test(every_finite_float_reads_back),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(damage_is_read_or_refused_with_its_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
