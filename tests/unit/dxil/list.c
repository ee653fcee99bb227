/* Listing, describing and verifying DXIL, valid and damaged. */
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <unshade/container.h>
#include <unshade/unshade.h>

static const char *const listed[] = {"as_compact_payload.opt",       "cs_atomics.opt",
                                     "cs_float_constants.opt",       "debug_spliced_body.opt",
                                     "debug_unicode_source.embed",   "ds_rectangular_domains.isoline",
                                     "gs_line_topologies.line",      "hs_isoline_patch.lines",
                                     "lib_ray_stages.opt",           "lib_subobjects.opt",
                                     "link_textured_ps.opt",         "link_textured_ps.stripped",
                                     "link_textured_vs.opt",         "ms_triangle_outputs.opt",
                                     "node_broadcasting.opt",        "rare_constructs.opt",
                                     "rootsig_volatility_flags.opt", "vs_view_instancing.opt"};
enum { LISTED_COUNT = sizeof listed / sizeof *listed };

static fixture load_dxil(const char *stem) {
    char name[100];
    (void)snprintf(name, sizeof name, "dxil/%s.dxil", stem);
    return load_fixture(name);
}

static ush_status list_file(ush_context *context, fixture file, uint32_t flags, ush_buffer *text,
                            ush_error *error) {
    ush_shader *shader;
    ush_status status = ush_open(context, file.data, file.size, &shader, error);
    text->size = 0;
    if (!status)
        status =
            ush_list(context, shader, &(ush_list_options){.flags = flags}, ush_buffer_writer(text), error);
    ush_close(shader);
    return status;
}

static ush_part part_of(fixture file, const char *name) {
    ush_container container;
    ush_part part;
    assert_int_equal(ush_container_open(file.data, file.size, &container, NULL), USH_OK);
    assert_true(ush_container_find(&container, name, &part));
    return part;
}

static bool holds(const ush_buffer *text, const char *words) {
    return text->data && strstr(text->data, words);
}

static void listings_equal_dxcs(void **state) {
    ush_buffer text = {0};
    (void)state;
    for (size_t i = 0; i < LISTED_COUNT; i++) {
        fixture file = load_dxil(listed[i]);
        ush_error error;
        char expected[100];
        (void)snprintf(expected, sizeof expected, "dxil/%s.dxil.txt", listed[i]);
        assert_ok(list_file(NULL, file, 0, &text, &error), &error);
        assert_listing(&text, expected);
        free_fixture(&file);
    }
    ush_buffer_free(&text);
}

static void hex_floats_get_their_shortest_decimals(void **state) {
    fixture file = load_dxil("cs_float_constants.opt");
    ush_buffer text = {0};
    ush_error error;
    (void)state;
    assert_ok(list_file(NULL, file, USH_LIST_DECIMAL_FLOATS, &text, &error), &error);
    assert_true(holds(&text, "align 4  ; 0x3FB99999A0000000 = 0.1, 0x3DDB7CDFE0000000 = 1e-10, "
                             "0x36A0000000000000 = 1e-45, 0x7FF0000000000000 = inf, "
                             "0x47EFFFFFE0000000 = 3.4028235e+38\n"));
    assert_true(holds(&text, "; SplitDouble(value)  ; 0x3FF3C0CA2A5B1D5D = 1.2345678\n"));
    assert_true(holds(&text, "0xFFF0000000000000 = -inf, 0x7FF8000000000000 = nan"));
    assert_false(holds(&text, "5.000000e-01 ="));
    free_fixture(&file);
    ush_buffer_free(&text);
}

static void a_terminal_gets_no_control_characters(void **state) {
    fixture file = load_dxil("link_textured_vs.opt");
    ush_part inputs = part_of(file, "ISG1");
    ush_buffer text = {0};
    ush_error error;
    (void)state;
    /* The first row's semantic, whose offset is the row's second word. */
    file.data[inputs.offset + inputs.data[12]] = '\033';
    assert_ok(list_file(NULL, file, 0, &text, &error), &error);
    assert_true(holds(&text, "; \033OSITION"));
    assert_ok(list_file(NULL, file, USH_LIST_ESCAPE_CONTROLS, &text, &error), &error);
    assert_true(holds(&text, "; \\x1bOSITION"));
    assert_ok(list_file(NULL, file, USH_LIST_NO_HEADER, &text, &error), &error);
    assert_true(holds(&text, "target datalayout") && !holds(&text, "Input signature"));
    ush_buffer_free(&text);
    free_fixture(&file);
}

static void info_names_a_librarys_entry_points(void **state) {
    fixture file = load_dxil("lib_ray_stages.opt");
    ush_shader *shader;
    const ush_info *info;
    ush_error error;
    (void)state;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_verify(NULL, shader, &error), &error);
    assert_ok(ush_describe(NULL, shader, &info, &error), &error);
    assert_string_equal(info->profile, "lib_6_3");
    assert_int_equal(info->entry_point_count, 6);
    assert_string_equal(info->entry_points[0]->name, "generate");
    assert_int_equal(info->entry_points[0]->stage, USH_STAGE_RAY_GENERATION);
    assert_int_equal(info->function_count, 6);
    assert_int_equal(info->instruction_count, 210);
    ush_info_free(info);
    ush_close(shader);
    free_fixture(&file);
}

static void verifying_reads_the_parts_that_a_listing_does_not(void **state) {
    fixture file = load_dxil("rootsig_volatility_flags.opt");
    ush_part root = part_of(file, "RTS0");
    ush_buffer text = {0};
    ush_shader *shader;
    ush_error error;
    (void)state;
    file.data[root.offset + 7] = 0x7f; /* The top of the count of parameters. */
    assert_ok(list_file(NULL, file, 0, &text, &error), &error);
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_int_equal(ush_verify(NULL, shader, &error), USH_ERROR_MALFORMED);
    assert_in_range(error.offset, root.offset, root.offset + root.size);
    ush_close(shader);
    ush_buffer_free(&text);
    free_fixture(&file);
}

static void a_damaged_part_is_named_with_its_offset(void **state) {
    static const struct {
        const char *file, *part;
        size_t at;
        const char *words;
    } cases[] = {
        {"link_textured_vs.opt", "ISG1", 3, "rows of ISG1"},
        {"link_textured_vs.opt", "OSG1", 15, "string in OSG1"},
        {"link_textured_vs.opt", "PSV0", 3, "PSV0"},
        {"link_textured_vs.opt", "DXIL", 8, "DXIL program's header"},
        {"link_textured_vs.opt", "DXIL", 23, "more bytes than its part has"},
        {"link_textured_vs.opt", "DXIL", 35, "runs past the end"},
        {"link_textured_vs.opt", "STAT", 35, "runs past the end"},
        {"lib_subobjects.opt", "RDAT", 7, "RDAT"},
    };
    ush_buffer text = {0};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fixture file = load_dxil(cases[i].file);
        ush_part part = part_of(file, cases[i].part);
        ush_error error;
        file.data[part.offset + cases[i].at] = 0x7f;
        assert_error(list_file(NULL, file, 0, &text, &error), &error, USH_ERROR_MALFORMED, cases[i].words);
        assert_in_range(error.offset, part.offset, part.offset + part.size);
        assert_int_equal(text.size, 0);
        free_fixture(&file);
    }
    ush_buffer_free(&text);
}

/* The sanitizers watch the reads; this checks that every outcome is a whole listing or a placed error. */
static void flipped_bits_give_a_listing_or_an_error(void **state) {
    uint64_t seed = 7;
    ush_buffer text = {0};
    ush_context *context;
    size_t refused = 0, rounds = 400;
    (void)state;
    assert_int_equal(ush_context_create(&(ush_context_options){.max_output = 1 << 20}, &context), USH_OK);
    for (size_t i = 0; i < LISTED_COUNT; i++) {
        fixture file = load_dxil(listed[i]);
        for (size_t round = 0; round < rounds; round++) {
            size_t bit = random_below(&seed, file.size * 8);
            ush_error error;
            file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
            if (list_file(context, file, 0, &text, &error) == USH_OK) {
                assert_string_equal(text.data + text.size - 2, "\n\n");
            } else {
                assert_true(error.message[0] &&
                            (error.offset <= file.size || error.status != USH_ERROR_MALFORMED));
                refused++;
            }
            file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
        free_fixture(&file);
    }
    assert_in_range(refused, LISTED_COUNT * rounds / 4, LISTED_COUNT * rounds - 1);
    ush_context_free(context);
    ush_buffer_free(&text);
}

/* A limit just below each of the job's allocations fails it, where failing the allocator reaches few. */
static void every_memory_limit_is_met_cleanly(void **state) {
    static const char *const stems[] = {"rare_constructs.opt", "lib_subobjects.opt",
                                        "debug_unicode_source.embed"};
    ush_buffer text = {0};
    (void)state;
    for (size_t i = 0; i < sizeof stems / sizeof *stems; i++) {
        fixture file = load_dxil(stems[i]);
        ush_status status = USH_ERROR_LIMIT;
        for (uint64_t limit = 1; status; limit += 248) {
            ush_context *context;
            ush_error error;
            assert_int_equal(ush_context_create(&(ush_context_options){.max_memory = limit}, &context),
                             USH_OK);
            status = list_file(context, file, 0, &text, &error);
            if (status)
                assert_error(status, &error, USH_ERROR_LIMIT, "memory limit");
            ush_context_free(context);
        }
        char expected[100];
        (void)snprintf(expected, sizeof expected, "dxil/%s.dxil.txt", stems[i]);
        assert_listing(&text, expected);
        free_fixture(&file);
    }
    ush_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listings_equal_dxcs),
        cmocka_unit_test(hex_floats_get_their_shortest_decimals),
        cmocka_unit_test(a_terminal_gets_no_control_characters),
        cmocka_unit_test(info_names_a_librarys_entry_points),
        cmocka_unit_test(verifying_reads_the_parts_that_a_listing_does_not),
        cmocka_unit_test(a_damaged_part_is_named_with_its_offset),
        cmocka_unit_test(flipped_bits_give_a_listing_or_an_error),
        cmocka_unit_test(every_memory_limit_is_met_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
