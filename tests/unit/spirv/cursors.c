#include "sketch.h"

static void the_grammar_answers_both_ways(void **state) {
    (void)state;
    assert_string_equal(ush_spirv_opcode_name(61), "OpLoad");
    assert_null(ush_spirv_opcode_name(9));
    assert_null(ush_spirv_opcode_name(UINT32_MAX));
    assert_int_equal(ush_spirv_opcode_value("OpDecorateStringGOOGLE"), 5632);
    assert_int_equal(ush_spirv_opcode_value("Load"), USH_NONE);
    assert_int_equal(ush_spirv_opcode_class(5), USH_SPIRV_CLASS_DEBUG);
    assert_int_equal(ush_spirv_opcode_class(21), USH_SPIRV_CLASS_TYPE);
    assert_int_equal(ush_spirv_opcode_class(43), USH_SPIRV_CLASS_CONSTANT);
    assert_int_equal(ush_spirv_opcode_class(9), USH_SPIRV_CLASS_UNKNOWN);
    assert_string_equal(ush_spirv_enum_name("StorageClass", 5349), "PhysicalStorageBuffer");
    assert_int_equal(ush_spirv_enum_value("StorageClass", "PhysicalStorageBufferEXT"), 5349);
    assert_int_equal(ush_spirv_enum_value("Decoration", "Workgroup"), USH_NONE);
    assert_null(ush_spirv_enum_name("Op", 61));
    assert_string_equal(ush_spirv_extended_name("GLSL.std.450", 31), "Sqrt");
    assert_string_equal(ush_spirv_extended_name("NonSemantic.DebugBreak", 1), "DebugBreak");
    assert_int_equal(ush_spirv_extended_value("NonSemantic.Shader.DebugInfo.100", "DebugLine"), 103);
    assert_null(ush_spirv_extended_name("GLSL.std.4500", 31));
    for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++)
        if (ush_spirv_opcode_name(opcode))
            assert_int_equal(ush_spirv_opcode_value(ush_spirv_opcode_name(opcode)), opcode);
}

static void the_walker_reads_either_byte_order(void **state) {
    fixture file = sketch("Name 2 'abcde'; Undef 1 2;");
    (void)state;
    set_word(file, GENERATOR_WORD, 8 << 16 | 11);
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        ush_spirv_walker walker;
        ush_spirv_instruction inst;
        char name[4];
        assert_int_equal(ush_spirv_walk_begin(&walker, file.data, file.size, NULL), USH_OK);
        assert_int_equal(walker.header.big_endian, big_endian);
        assert_int_equal(walker.header.minor, 6);
        assert_string_equal(walker.header.vendor, "Khronos");
        assert_string_equal(walker.header.tool, "Glslang Reference Front End");
        assert_int_equal(walker.header.generator_version, 11);
        assert_true(ush_spirv_next(&walker, &inst));
        assert_int_equal(ush_spirv_string(&inst, 2, name, sizeof name), 5);
        assert_string_equal(name, "abc");
        assert_int_equal(ush_spirv_result_id(&inst), 0);
        assert_true(ush_spirv_next(&walker, &inst));
        assert_string_equal(ush_spirv_instruction_name(&inst), "OpUndef");
        assert_int_equal(inst.offset, 36);
        assert_int_equal(ush_spirv_result_type(&inst), 1);
        assert_int_equal(ush_spirv_result_id(&inst), 2);
        assert_int_equal(ush_spirv_word(&inst, 3), 0);
        assert_false(ush_spirv_next(&walker, &inst));
        assert_int_equal(ush_spirv_walk_end(&walker, NULL), USH_OK);
        swap_byte_order(file);
    }
    free_fixture(&file);
}

static bool count_down(void *user, const ush_spirv_instruction *inst) {
    (void)inst;
    return --*(int *)user > 0;
}

static void the_callback_walk_stops_and_reports(void **state) {
    fixture file = sketch("Nop; Nop; Undef 1 2;");
    ush_error error;
    int left = 10;
    (void)state;
    assert_ok(ush_spirv_walk(file.data, file.size, count_down, &left, &error), &error);
    assert_int_equal(left, 7);
    assert_error(ush_spirv_walk(file.data, file.size - 4, count_down, &left, &error), &error,
                 USH_ERROR_MALFORMED, "past the end");
    assert_int_equal(error.offset, 28);
    left = 2;
    assert_error(ush_spirv_walk(file.data, file.size, count_down, &left, &error), &error, USH_ERROR_STOPPED,
                 "callback");
    assert_int_equal(error.offset, 24);
    assert_error(ush_spirv_walk("text", 4, count_down, &left, &error), &error, USH_ERROR_FORMAT, "magic");
    assert_error(ush_spirv_walk(NULL, 0, count_down, &left, &error), &error, USH_ERROR_FORMAT, "magic");
    free_fixture(&file);
}

typedef struct decoded {
    size_t count;
    ush_spirv_operand operands[12];
} decoded;

/* Tracks a module in each byte order, checks its last instruction's text, and gives that one's operands. */
static decoded decode_last(const char *instructions, const char *expected_text) {
    fixture file = sketch(instructions);
    decoded result;
    for (int order = 0; order < 2; order++) {
        ush_spirv_walker walker;
        ush_spirv_instruction inst;
        ush_spirv_tracker *tracker;
        ush_spirv_operands operands;
        ush_buffer text = {0};
        ush_error error;
        ush_spirv_walk_begin(&walker, file.data, file.size, NULL);
        assert_ok(ush_spirv_tracker_create(NULL, order ? NULL : &walker.header, &tracker, &error), &error);
        while (ush_spirv_next(&walker, &inst))
            assert_ok(ush_spirv_track(tracker, &inst, &error), &error);
        assert_int_equal(ush_spirv_tracked_type(tracker, ush_spirv_result_id(&inst)),
                         ush_spirv_result_type(&inst));
        assert_ok(ush_spirv_print(NULL, tracker, &inst, NULL, ush_buffer_writer(&text), &error), &error);
        assert_string_equal(text.data, expected_text);
        ush_spirv_operands_begin(&operands, tracker, &inst);
        for (result.count = 0; ush_spirv_next_operand(&operands, &result.operands[result.count]);)
            result.count++;
        assert_ok(ush_spirv_operands_end(&operands, &error), &error);
        ush_buffer_free(&text);
        ush_spirv_tracker_free(tracker);
        swap_byte_order(file);
    }
    free_fixture(&file);
    return result;
}

static void operands_follow_types_masks_and_imports(void **state) {
    (void)state;
    decoded cases = decode_last("TypeInt 1 64 1; Undef 1 2; Switch 2 3 -5 -1 4;", "OpSwitch %2 %3 -5 %4");
    assert_int_equal(cases.count, 4);
    assert_int_equal(cases.operands[2].word_count, 2);
    assert_int_equal(cases.operands[2].number.integer, -5);
    assert_int_equal(cases.operands[3].first_word, 5);

    decoded copy = decode_last("CopyMemory 1 2 0xa 16 3 1;",
                               "OpCopyMemory %1 %2 Aligned|MakePointerAvailable 16 %3 Volatile");
    assert_int_equal(copy.count, 6);
    assert_int_equal(copy.operands[2].kind, USH_SPIRV_OPERAND_MASK);
    assert_string_equal(copy.operands[2].enum_kind, "MemoryAccess");
    assert_int_equal(copy.operands[3].kind, USH_SPIRV_OPERAND_NUMBER);
    assert_int_equal(copy.operands[4].kind, USH_SPIRV_OPERAND_ID);

    decoded call =
        decode_last("ExtInstImport 1 'GLSL.std.450'; ExtInst 2 3 1 31 4;", "%3 = OpExtInst %2 %1 Sqrt %4");
    assert_int_equal(call.operands[0].kind, USH_SPIRV_OPERAND_RESULT_TYPE);
    assert_int_equal(call.operands[1].kind, USH_SPIRV_OPERAND_RESULT);
    assert_string_equal(call.operands[3].name, "Sqrt");

    decoded link = decode_last("Decorate 1 41 'four' 1;", "OpDecorate %1 LinkageAttributes \"four\" Import");
    assert_int_equal(link.operands[2].kind, USH_SPIRV_OPERAND_STRING);
    assert_int_equal(link.operands[2].word_count, 2);
    assert_string_equal(link.operands[3].name, "Import");

    decoded part =
        decode_last("SpecConstantOp 1 2 81 3 0;", "%2 = OpSpecConstantOp %1 CompositeExtract %3 0");
    assert_string_equal(part.operands[2].name, "OpCompositeExtract");
}

static void the_cursor_and_the_tracker_report_damage(void **state) {
    fixture file = sketch("Constant 1 2 7;");
    ush_spirv_walker walker;
    ush_spirv_instruction inst;
    ush_spirv_tracker *tracker;
    ush_error error;
    (void)state;
    ush_spirv_walk_begin(&walker, file.data, file.size, NULL);
    assert_true(ush_spirv_next(&walker, &inst));
    assert_ok(ush_spirv_tracker_create(NULL, NULL, &tracker, &error), &error);
    assert_ok(ush_spirv_track(tracker, &inst, &error), &error);
    assert_error(ush_spirv_track(tracker, &inst, &error), &error, USH_ERROR_MALFORMED, "a second time");

    ush_spirv_operands operands;
    ush_spirv_operand operand;
    for (ush_spirv_operands_begin(&operands, NULL, &inst); ush_spirv_next_operand(&operands, &operand);)
        assert_int_equal(operand.kind == USH_SPIRV_OPERAND_RAW, operand.first_word == 3);
    assert_ok(ush_spirv_operands_end(&operands, &error), &error);
    for (ush_spirv_operands_begin(&operands, tracker, &inst); ush_spirv_next_operand(&operands, &operand);)
        assert_in_range(operand.first_word, 1, 2);
    assert_error(ush_spirv_operands_end(&operands, &error), &error, USH_ERROR_MALFORMED,
                 "OpConstant has a type");
    ush_spirv_tracker_free(tracker);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grammar_answers_both_ways),
        cmocka_unit_test(the_walker_reads_either_byte_order),
        cmocka_unit_test(the_callback_walk_stops_and_reports),
        cmocka_unit_test(operands_follow_types_masks_and_imports),
        cmocka_unit_test(the_cursor_and_the_tracker_report_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
