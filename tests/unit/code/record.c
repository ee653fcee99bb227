/* What holds for the record of an instruction in every format. */
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <unshade/code.h>
#include <unshade/edit.h>

static const char *const samples[] = {
    "embedded/source.spv", "embedded/vulkan.spv",      "embedded/opencl.spv", "spirv/particles.spv",
    "embedded/debug.dxil", "dxil/cs_atomics.opt.dxil", "dxbc/cs_flow.dxbc"};

static void for_each_sample(void (*check)(ush_shader *shader)) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        fixture file = load_fixture(samples[i]);
        ush_shader *shader;
        ush_error error;
        assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
        check(shader);
        ush_close(shader);
        free_fixture(&file);
    }
}

static const ush_code *code_of(const ush_shader *shader) {
    const ush_code *code;
    ush_error error;
    assert_ok(ush_read_code(NULL, shader, NULL, &code, &error), &error);
    assert_true(code->instruction_count > 3);
    return code;
}

static void check_ranges(ush_shader *shader) {
    ush_buffer text = {0};
    ush_code_options options = {.size = sizeof options,
                                .flags = USH_CODE_SHOW_REFERENCES | USH_CODE_SHOW_SOURCE};
    const ush_code *code;
    ush_error error;
    assert_ok(ush_list_code(NULL, shader, &options, ush_buffer_writer(&text), &code, &error), &error);
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const ush_instruction *instruction = code->instructions[i];
        char *line = (char *)text.data + instruction->listing_offset;
        assert_true(line[-1] == '\n' && line[instruction->listing_size] == '\n');
        line[instruction->listing_size] = '\0';
        assert_non_null(strstr(line, instruction->opcode));
        for (uint32_t j = 0; j < instruction->reference_count; j++)
            assert_non_null(strstr(line, instruction->references[j]->name));
        line[instruction->listing_size] = '\n';
    }
    ush_code_free(code);
    ush_buffer_free(&text);
}

static void an_instruction_s_range_is_its_line_of_the_listing(void **state) {
    (void)state;
    for_each_sample(check_ranges);
}

static void check_twin(ush_shader *shader) {
    ush_buffer bytes = {0};
    ush_shader *stripped;
    ush_error error;
    assert_ok(ush_strip(NULL, shader, NULL, ush_buffer_writer(&bytes), &error), &error);
    assert_ok(ush_open(NULL, bytes.data, bytes.size, &stripped, &error), &error);
    const ush_code *whole = code_of(shader), *twin = code_of(stripped);
    assert_false(twin->has_source);
    assert_int_equal(whole->instruction_count, twin->instruction_count);
    for (uint32_t i = 0; i < whole->instruction_count; i++) {
        assert_string_equal(whole->instructions[i]->opcode, twin->instructions[i]->opcode);
        assert_int_equal(whole->instructions[i]->index, twin->instructions[i]->index);
    }
    ush_code_free(whole);
    ush_code_free(twin);
    ush_close(stripped);
    ush_buffer_free(&bytes);
}

static void a_stripped_twin_has_the_same_indexes(void **state) {
    (void)state;
    for_each_sample(check_twin);
}

static void check_places(ush_shader *shader) {
    const ush_code *code = code_of(shader);
    const ush_instruction *found;
    ush_error error;
    char place[200];
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const ush_instruction *instruction = code->instructions[i];
        (void)snprintf(place, sizeof place, "%s:%u", code->functions[instruction->function]->name,
                       instruction->index);
        assert_ok(ush_find_instruction(code, place, &found, &error), &error);
        assert_ptr_equal(found, instruction);
        if (instruction->offset == USH_NONE)
            continue;
        (void)snprintf(place, sizeof place, "0x%x", instruction->offset + instruction->size - 1);
        assert_ok(ush_find_instruction(code, place, &found, &error), &error);
        assert_ptr_equal(found, instruction);
    }
    assert_int_equal(ush_find_instruction(code, "nowhere:0", &found, &error), USH_ERROR_NOT_FOUND);
    assert_int_equal(ush_find_instruction(code, "1000000", &found, &error), USH_ERROR_NOT_FOUND);
    ush_code_free(code);
}

static void every_instruction_is_found_by_index_and_by_offset(void **state) {
    (void)state;
    for_each_sample(check_places);
}

static void check_counts(ush_shader *shader) {
    const ush_code *code = code_of(shader);
    const ush_instruction_counts *counts, *sum;
    ush_error error;
    assert_ok(ush_count_instructions(NULL, shader, &counts, &error), &error);
    assert_ok(ush_add_instruction_counts(NULL, counts, counts, &sum, &error), &error);
    uint64_t by_class = 0, by_operation = 0;
    for (size_t i = 0; i < sizeof sum->classes / sizeof *sum->classes; i++)
        by_class += sum->classes[i];
    for (uint32_t i = 0; i < sum->operation_count; i++) {
        by_operation += sum->operations[i]->count;
        assert_int_equal(sum->operations[i]->shader_count, 2);
    }
    assert_int_equal(by_class, 2 * code->instruction_count);
    assert_int_equal(by_operation, by_class);
    ush_instruction_counts_free(sum);
    ush_instruction_counts_free(counts);
    ush_code_free(code);
}

static void each_instruction_is_counted_once(void **state) {
    (void)state;
    for_each_sample(check_counts);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_instruction_s_range_is_its_line_of_the_listing),
                                       cmocka_unit_test(a_stripped_twin_has_the_same_indexes),
                                       cmocka_unit_test(every_instruction_is_found_by_index_and_by_offset),
                                       cmocka_unit_test(each_instruction_is_counted_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
