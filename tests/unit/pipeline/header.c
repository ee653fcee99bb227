/* ush_write_header's options and failures. */
#include "support/support.h"

#include <string.h>
#include <unshade/pipeline.h>
#include <unshade/unshade.h>

static int set_up(void **state) {
    *state = (void *)reflect_fixture("header/last_register.dxil");
    return 0;
}

static int free_reflection(void **state) {
    ush_reflection_free(*state);
    return 0;
}

static void the_prefix_is_optional(void **state) {
    ush_buffer header = {0};
    ush_error error;
    assert_ok(ush_write_header(NULL, *state, NULL, ush_buffer_writer(&header), &error), &error);
    assert_non_null(strstr(header.data, "} shader_Frame;"));
    ush_header_options options = {.prefix = "my-pass"};
    assert_ok(ush_write_header(NULL, *state, &options, ush_buffer_writer(&header), &error), &error);
    assert_non_null(strstr(header.data, "#define MY_PASS_FRAME_BINDING 2u\n"));
    assert_error(ush_write_header(NULL, NULL, NULL, ush_buffer_writer(&header), &error), &error,
                 USH_ERROR_ARGUMENT, "reflection");
    ush_buffer_free(&header);
}

static ush_status write_header(ush_context *context, void *reflection) {
    ush_buffer header = {0};
    ush_status status = ush_write_header(context, reflection, NULL, ush_buffer_writer(&header), NULL);
    ush_buffer_free(&header);
    return status;
}

static void several_shaders_share_their_structs(void **state) {
    const ush_reflection *both[] = {*state, *state};
    ush_buffer header = {0};
    ush_error error;
    assert_ok(ush_write_shared_header(NULL, both, 2, NULL, ush_buffer_writer(&header), &error), &error);
    assert_non_null(strstr(header.data, "#define SHADER_SHADER1_FRAME_BINDING 2u\n"));
    assert_null(strstr(header.data, "shader_Frame_2"));
    assert_error(ush_write_shared_header(NULL, both, 0, NULL, ush_buffer_writer(&header), &error), &error,
                 USH_ERROR_ARGUMENT, "no reflections");
    ush_buffer_free(&header);
}

static ush_status write_shared_header(ush_context *context, void *reflection) {
    const ush_reflection *both[] = {reflection, reflection};
    ush_buffer header = {0};
    ush_status status = ush_write_shared_header(context, both, 2, NULL, ush_buffer_writer(&header), NULL);
    ush_buffer_free(&header);
    return status;
}

static void any_allocation_may_fail(void **state) {
    sweep_allocation_failures(write_header, *state);
    sweep_allocation_failures(write_shared_header, *state);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_prefix_is_optional),
                                       cmocka_unit_test(several_shaders_share_their_structs),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, set_up, free_reflection);
}
