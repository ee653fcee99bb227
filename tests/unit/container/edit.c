/* The editing calls: their arguments, limits and failures, and which Direct3D ranges collide. */
#include "support/support.h"

#include "model/rebind.h"

typedef struct subject {
    fixture file;
    ush_shader *shader;
    ush_buffer out;
} subject;

static int open_subject(void **state) {
    static subject it;
    it.file = load_fixture("dxil/rootsig_volatility_flags.opt.dxil");
    *state = &it;
    return (int)ush_open(NULL, it.file.data, it.file.size, &it.shader, NULL);
}

static int close_subject(void **state) {
    subject *it = *state;
    ush_close(it->shader);
    ush_buffer_free(&it->out);
    free_fixture(&it->file);
    return 0;
}

static void wrong_arguments_write_nothing(void **state) {
    subject *it = *state;
    ush_writer out = ush_buffer_writer(&it->out);
    ush_error error;
    ush_rebind_options odd = {.moves = &(ush_move){.register_class = 'x'}, .move_count = 1};
    assert_error(ush_strip(NULL, NULL, NULL, out, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_error(ush_strip(NULL, it->shader, NULL, (ush_writer){0}, &error), &error, USH_ERROR_ARGUMENT,
                 "callback");
    assert_error(ush_rebind(NULL, NULL, NULL, out, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_error(ush_rebind(NULL, it->shader, &odd, out, &error), &error, USH_ERROR_ARGUMENT, "move 1");
    assert_error(ush_set_part(NULL, it->shader, "AB", "", 1, out, &error), &error, USH_ERROR_ARGUMENT,
                 "four");
    assert_error(ush_set_part(NULL, it->shader, "PRIV", NULL, 1, out, &error), &error, USH_ERROR_ARGUMENT,
                 "NULL");
    assert_error(ush_remove_part(NULL, it->shader, "PRIV", out, &error), &error, USH_ERROR_NOT_FOUND, "PRIV");
    ush_context *context;
    assert_int_equal(ush_context_create(&(ush_context_options){.max_output = 100}, &context), USH_OK);
    assert_error(ush_strip(context, it->shader, NULL, out, &error), &error, USH_ERROR_LIMIT, "output limit");
    ush_context_free(context);
    assert_int_equal(it->out.size, 0);
}

static void a_later_releases_moves_are_stepped_over(void **state) {
    subject *it = *state;
    struct {
        ush_move move;
        uint64_t later;
    } moves[] = {{{.name = "depth"}, UINT64_MAX}, {{.name = "absent"}, UINT64_MAX}};
    ush_rebind_options options = {sizeof options, &moves[0].move, 2, sizeof moves[0]};
    ush_error error;
    assert_error(ush_rebind(NULL, it->shader, &options, ush_buffer_writer(&it->out), &error), &error,
                 USH_ERROR_NOT_FOUND, "move 2 matches nothing");
}

static ush_status edit_in_every_way(ush_context *context, void *user) {
    subject *it = user;
    ush_writer out = ush_buffer_writer(&it->out);
    ush_rebind_options moves = {.moves = &(ush_move){.new_set = {USH_ADJUST_SHIFT, 1}}, .move_count = 1};
    static const char text[] = "DescriptorTable(SRV(t0)), StaticSampler(s0)";
    ush_status status =
        ush_assemble(context, text, sizeof text - 1, &(ush_assemble_options){.like = it->shader}, out, NULL);
    status =
        status ? status : ush_set_part(context, it->shader, "RTS0", it->file.data, it->file.size, out, NULL);
    status = status ? status : ush_strip(context, it->shader, NULL, out, NULL);
    status = status ? status : ush_rebind(context, it->shader, &moves, out, NULL);
    it->out.size = 0;
    return status;
}

static void any_allocation_may_fail(void **state) {
    sweep_allocation_failures(edit_in_every_way, *state);
}

static void ranges_collide_where_they_overlap(void **state) {
    (void)state;
    const ush_resource *const resources[] = {
        &(ush_resource){.name = "one", .register_class = 't', .binding = 0, .count = 1},
        &(ush_resource){.name = "four", .register_class = 't', .binding = 4, .count = 4},
        &(ush_resource){.name = "all", .register_class = 't', .binding = 20, .count = 0},
        &(ush_resource){.name = "unbound", .register_class = 't', .binding = USH_NONE, .count = 1},
    };
    const ush_reflection reflection = {
        .format = USH_FORMAT_DXIL, .resource_count = COUNT_OF(resources), .resources = resources};
    static const struct {
        const char *name;
        uint32_t binding;
        const char *refusal;
    } cases[] = {
        {"one", 3, NULL},
        {"one", 7, "four (0:t4) would collide with one (0:t7)"},
        {"one", 8, NULL},
        {"four", 16, NULL},
        {"four", 17, "with all (0:t20)"},
        {"one", 4000000000, "all (0:t20) would"},
        {"all", 8, NULL},
        {"all", 1, "with four"},
        {"unbound", 0, "with unbound"},
        {"four", UINT32_MAX - 2, "pass the last"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ush_move move = {.name = cases[i].name, .new_binding = {USH_ADJUST_SET, cases[i].binding}};
        job work;
        ush_error error;
        rebind_plan plan;
        ushi_job_begin(&work, NULL, &error);
        ushi_rebind_plan(&work, &reflection, &(ush_rebind_options){.moves = &move, .move_count = 1}, &plan);
        ush_status status = ushi_job_end(&work);
        if (cases[i].refusal)
            assert_error(status, &error, USH_ERROR_ARGUMENT, cases[i].refusal);
        else
            assert_ok(status, &error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_arguments_write_nothing),
        cmocka_unit_test(a_later_releases_moves_are_stepped_over),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(ranges_collide_where_they_overlap),
    };
    return cmocka_run_group_tests(tests, open_subject, close_subject);
}
