#include "support/support.h"

#include <string.h>
#include <unshade/unshade.h>

static const char *const samples[] = {"spirv/switch_on_64_bit_value.spv", "dxil/rare_constructs.opt.dxil"};

static ush_status graph_and_color(ush_context *context, void *user) {
    ush_buffer text = {0};
    ush_list_options colored = {sizeof colored, USH_LIST_COLOR};
    ush_status status = ush_graph(context, user, NULL, ush_buffer_writer(&text), NULL);
    if (!status) {
        assert_non_null(strstr(text.data, "[label=default]"));
        status = ush_list(context, user, &colored, ush_buffer_writer(&text), NULL);
    }
    ush_buffer_free(&text);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        sweep_fixture_failures(graph_and_color, samples[i]);
}

static void a_missing_shader_is_an_argument_error(void **state) {
    (void)state;
    ush_buffer text = {0};
    ush_error error;
    assert_error(ush_graph(NULL, NULL, NULL, ush_buffer_writer(&text), &error), &error, USH_ERROR_ARGUMENT,
                 "NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_allocation_may_fail),
                                       cmocka_unit_test(a_missing_shader_is_an_argument_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
