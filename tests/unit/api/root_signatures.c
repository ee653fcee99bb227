/* The root signature and the subobjects in a reflection. */
#include "unit/dxil/editing.h"

#include <unshade/parts.h>
#include <unshade/root_signature.h>

#define ROOTED "rootsig_volatility_flags.opt"
#define LIBRARY "lib_subobjects.opt"

/* A copy in which the root signature at `bytes` has a version that does not exist. */
static const ush_shader *with_bad_version(const ush_shader *shader, const void *bytes, size_t size) {
    const ush_shader *copy = shader_from(ush_shader_data(shader), ush_shader_size(shader));
    uint8_t *at = (uint8_t *)ush_shader_data(copy);
    while (memcmp(at, bytes, size) != 0)
        at++;
    *at = 99;
    return copy;
}

static void count_warning(void *count, const ush_error *warning) {
    assert_contains(warning->message, "version number 99");
    ++*(int *)count;
}

static int warnings_from(const ush_shader *shader) {
    int count = 0;
    ush_context *context;
    const ush_reflection *reflection;
    ush_context_options options = {.size = sizeof options, .warn = count_warning, .warn_user = &count};
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    assert_int_equal(ush_reflect(context, shader, NULL, &reflection, NULL), USH_OK);
    ush_reflection_free(reflection);
    ush_context_free(context);
    return count;
}

static void any_container_may_embed_one(void **state) {
    (void)state;
    const ush_root_signature *signature = reflection_of(fixture_shader(ROOTED))->root_signature;
    assert_int_equal(signature->parameter_count, 7);
    assert_int_equal(signature->sampler_count, 2);

    ush_part part = part_of(fixture_shader(ROOTED), "RTS0");
    ush_buffer rooted = {0};
    assert_int_equal(ush_set_part(forcing_context(), shader_at("dxbc/ps_ranges.dxbc"), "RTS0", part.data,
                                  part.size, ush_buffer_writer(&rooted), NULL),
                     USH_OK);
    assert_int_equal(reflection_of(shader_from(rooted.data, rooted.size))->root_signature->parameter_count,
                     7);
    ush_buffer_free(&rooted);
}

static void only_a_whole_container_can_say_that_there_is_none(void **state) {
    (void)state;
    const ush_reflection *plain = reflection_of(fixture_shader("link_textured_ps.opt"));
    assert_null(plain->root_signature);
    assert_int_equal(plain->unknown, 0);
    ush_part code = part_of(fixture_shader(ROOTED), "DXIL");
    assert_int_equal(reflection_of(shader_from(code.data, code.size))->unknown, USH_UNKNOWN_ROOT_SIGNATURE);
}

static void expect_subobjects(const ush_reflection *reflection) {
    const ush_subobject *const *items = reflection->subobjects;
    assert_int_equal(reflection->unknown, 0);
    assert_int_equal(reflection->subobject_count, 11);
    assert_int_equal(items[2]->root_signature->sampler_count, 1);
    assert_int_equal(items[3]->root_signature->parameters[0]->constant_count, 4);
    assert_string_equal(items[4]->associated, "localLayout");
    assert_string_equal(items[4]->exports.names[2], "absorb");
    assert_int_equal(items[6]->max_payload_size, 16);
    assert_int_equal(items[6]->hit_group_type, USH_NONE);
    assert_string_equal(items[10]->intersection, "enterVolume");
}

static void subobjects_come_from_rdat_or_from_the_metadata(void **state) {
    (void)state;
    expect_subobjects(reflection_of(fixture_shader(LIBRARY)));
    expect_subobjects(reflection_of(shader_at("pdb/lib_subobjects.pdb.pdb")));
}

static void a_damaged_root_signature_costs_only_itself(void **state) {
    (void)state;
    ush_part part = part_of(fixture_shader(ROOTED), "RTS0");
    const ush_shader *shader = with_bad_version(fixture_shader(ROOTED), part.data, part.size);
    assert_int_equal(warnings_from(shader), 1);
    const ush_reflection *reflection = reflection_of(shader);
    assert_null(reflection->root_signature);
    assert_int_equal(reflection->unknown, USH_UNKNOWN_ROOT_SIGNATURE);
    assert_int_equal(reflection->resource_count, reflection_of(fixture_shader(ROOTED))->resource_count);

    const ush_subobject *global = reflection_of(fixture_shader(LIBRARY))->subobjects[2];
    shader =
        with_bad_version(fixture_shader(LIBRARY), global->root_signature_bytes, global->root_signature_size);
    assert_int_equal(warnings_from(shader), 1);
    reflection = reflection_of(shader);
    assert_int_equal(reflection->unknown, USH_UNKNOWN_ROOT_SIGNATURE);
    assert_null(reflection->subobjects[2]->root_signature);
    assert_non_null(reflection->subobjects[3]->root_signature);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(any_container_may_embed_one),
        EDITING_TEST(only_a_whole_container_can_say_that_there_is_none),
        EDITING_TEST(subobjects_come_from_rdat_or_from_the_metadata),
        EDITING_TEST(a_damaged_root_signature_costs_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
