/* RDEF, STAT and IFCE through the C API. */
#include "fxc_parts.h"

#include <unshade/parts.h>

/* The container is freed first, so a result that borrowed from it would be caught. */
static ush_status read_draft(ush_context *context, named_draft named, const ush_part_contents **contents,
                             ush_error *error) {
    fixture file = draft_container((named_draft[]){named, {0}});
    ush_container container;
    ush_part part;
    assert_ok(ush_container_open(file.data, file.size, &container, error), error);
    assert_true(ush_container_part(&container, 0, &part));
    ush_status status = ush_part_read(context, &container, &part, contents, error);
    free_fixture(&file);
    return status;
}

static const ush_part_contents *read_valid(const char *name, const draft *part) {
    const ush_part_contents *contents;
    ush_error error;
    assert_ok(read_draft(NULL, (named_draft){name, part}, &contents, &error), &error);
    return contents;
}

static void expect_refusal(const char *name, const draft *part, ush_status status, const char *words) {
    const ush_part_contents *contents;
    ush_error error;
    assert_error(read_draft(NULL, (named_draft){name, part}, &contents, &error), &error, status, words);
    assert_null(contents);
}

static void check_variables(const ush_defined_buffer *buffer, bool is_model_5) {
    const ush_defined_variable *tint = buffer->variables[0], *sun = buffer->variables[1];
    assert_memory_equal(tint->default_value, "\0\0\x80\x3f\0\0\0\0\0\0\0\xbf", 12);
    assert_null(sun->default_value);
    assert_ptr_equal(sun->type->members[0]->type, tint->type);
    assert_int_equal(sun->type->members[1]->type->element_count, 2);
    assert_int_equal(sun->first_texture, is_model_5 ? 4 : USH_NONE);
    assert_int_equal(sun->type->interface_count, is_model_5);
    if (is_model_5)
        assert_string_equal(sun->type->interfaces[0]->name, "Shade");
    assert_int_equal(sun->type->name != NULL, is_model_5);
}

static void reads_every_layout(void **state) {
    (void)state;
    static const uint32_t models[] = {0x400, 0x401, 0x500, 0x501};
    for (size_t i = 0; i < 4; i++) {
        draft part;
        draft_definitions(&part, models[i]);
        const ush_part_contents *contents = read_valid("RDEF", &part);
        const ush_definitions *definitions = contents->definitions;
        assert_string_equal(definitions->creator, "a test");
        assert_int_equal(definitions->model_major << 8 | definitions->model_minor, models[i]);
        assert_int_equal(ush_shader_kind_stage(definitions->shader_kind), USH_STAGE_FRAGMENT);
        assert_int_equal(definitions->interface_slot_count, i >= 2 ? 3 : USH_NONE);
        assert_int_equal(definitions->type_count, i >= 2 ? 4 : 3);
        assert_string_equal(definitions->bindings[3]->name, "$Globals");
        assert_int_equal(definitions->bindings[1]->register_index, 10);
        assert_int_equal(definitions->bindings[1]->space, i == 3 ? 12 : USH_NONE);
        assert_string_equal(ush_d3d_name(USH_D3D_INPUT_TYPE, definitions->bindings[2]->type),
                            "consume_structured");
        check_variables(definitions->buffers[0], i >= 2);
        ush_part_contents_free(contents);
    }
}

static void statistics_end_with_their_part(void **state) {
    (void)state;
    draft part = {0};
    for (uint32_t count = 1; count <= 40; count++) {
        ADD(&part, count);
        const ush_part_contents *contents = read_valid("STAT", &part);
        assert_int_equal(contents->statistics->instructions, 1);
        assert_int_equal(contents->statistics->runs_per_sample, count >= 29 ? 29 : USH_NONE);
        assert_int_equal(contents->statistics->store_instructions, count >= 37 ? 37 : USH_NONE);
        ush_part_contents_free(contents);
    }
}

static void reads_classes_and_slots(void **state) {
    (void)state;
    draft part;
    draft_class_linkage(&part);
    const ush_part_contents *contents = read_valid("IFCE", &part);
    const ush_class_linkage *linkage = contents->class_linkage;
    assert_string_equal(linkage->types[1]->name, "Fog");
    assert_int_equal(linkage->types[0]->buffer_stride, 5);
    assert_int_equal(linkage->instances[0]->texture, 4);
    assert_int_equal(linkage->instances[0]->sampler, USH_NONE);
    assert_int_equal(linkage->interfaces[0]->table_ids.items[1], 8);
    assert_int_equal(linkage->interfaces[1]->first, 2);
    ush_part_contents_free(contents);
}

static void shared_types_are_read_once_and_cannot_blow_up(void **state) {
    (void)state;
    draft part;
    draft_nested_definitions(&part, 7, 4);
    const ush_part_contents *contents = read_valid("RDEF", &part);
    assert_int_equal(contents->definitions->type_count, 8);
    ush_part_contents_free(contents);
    draft_nested_definitions(&part, 60, 2);
    expect_refusal("RDEF", &part, USH_ERROR_LIMIT, "repeat each other");
    uint32_t link = draft_nested_definitions(&part, 1, 1);
    set_word(&part, link, link + 8);
    expect_refusal("RDEF", &part, USH_ERROR_LIMIT, "cycle");
}

static void names_what_is_wrong(void **state) {
    (void)state;
    static const struct {
        uint32_t at, word;
        const char *message;
    } faults[] = {{0, 0x10000000, "cuts off the buffers"},
                  {12, 0xfffffff0, "cuts off the bindings"},
                  {24, 5000, "a string in RDEF"},
                  {48, 8, "gives 8 bytes to a record that needs 16"}};
    draft part;
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        draft_definitions(&part, 0x500);
        set_word(&part, faults[i].at, faults[i].word);
        expect_refusal("RDEF", &part, USH_ERROR_MALFORMED, faults[i].message);
    }
    part.size = 56;
    expect_refusal("RDEF", &part, USH_ERROR_MALFORMED, "shorter than its header");
    draft_class_linkage(&part);
    part.size -= 4;
    expect_refusal("IFCE", &part, USH_ERROR_MALFORMED, "cuts off the interface slots");
}

static ush_status attempt_reading(ush_context *context, void *user) {
    const ush_part_contents *contents;
    ush_error error;
    ush_status status = read_draft(context, *(const named_draft *)user, &contents, &error);
    ush_part_contents_free(contents);
    return status;
}

static void survives_failed_allocations(void **state) {
    (void)state;
    draft part;
    draft_definitions(&part, 0x501);
    sweep_allocation_failures(attempt_reading, &(named_draft){"RDEF", &part});
    draft_nested_definitions(&part, 50, 1);
    sweep_allocation_failures(attempt_reading, &(named_draft){"RDEF", &part});
    draft_class_linkage(&part);
    sweep_allocation_failures(attempt_reading, &(named_draft){"IFCE", &part});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_layout),
        cmocka_unit_test(statistics_end_with_their_part),
        cmocka_unit_test(reads_classes_and_slots),
        cmocka_unit_test(shared_types_are_read_once_and_cannot_blow_up),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
