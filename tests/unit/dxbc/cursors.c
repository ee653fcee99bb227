/* The cursors over instructions and operands. */
#include "tokens.h"

#include <unshade/dxbc.h>

static ush_dxbc_walker begin(const fixture *file) {
    ush_container box;
    ush_dxbc_walker walker;
    ush_error error;
    assert_ok(ush_container_open(file->data, file->size, &box, &error), &error);
    assert_ok(ush_dxbc_walk_begin(&walker, &box, &error), &error);
    return walker;
}

static void instructions_come_with_their_extended_tokens(void **state) {
    (void)state;
    fixture file = wrap_tokens(HS_5_0, WORDS(0x020007f0, 7, 0x8c0000a7, 0x80005e01, 0x80008302, 0x00199983,
                                             0x00100012, 0, 0x4001, 1, 0x4001, 4, 0x00107006, 3));
    ush_dxbc_walker walker = begin(&file);
    ush_dxbc_instruction found;
    assert_true(walker.kind == 3 && walker.model_major == 5 && walker.model_minor == 0);

    assert_true(ush_dxbc_next(&walker, &found));
    assert_true(found.opcode == 0x7f0 && !found.name && found.instruction_class == USH_DXBC_CLASS_UNKNOWN);
    assert_true(ush_dxbc_word(&found, 1) == 7 && ush_dxbc_word(&found, 2) == 0);

    assert_true(ush_dxbc_next(&walker, &found));
    assert_string_equal(found.name, "ld_structured");
    assert_int_equal(found.offset, FIRST_INSTRUCTION_AT + 8);
    assert_int_equal(found.instruction_class, USH_DXBC_CLASS_LOAD);
    assert_int_equal(found.extensions,
                     USH_DXBC_HAS_TEXEL_OFFSET | USH_DXBC_HAS_DIMENSION | USH_DXBC_HAS_RETURN_TYPES);
    assert_memory_equal(found.texel_offset, ((int8_t[]){-1, 2, 0}), 3);
    assert_memory_equal(found.return_types, "\6\6\6\6", 4);
    assert_true(found.dimension == 12 && found.stride == 16 && found.operand_count == 4);

    assert_false(ush_dxbc_next(&walker, &found));
    assert_int_equal(ush_dxbc_walk_end(&walker, NULL), USH_OK);
    free_fixture(&file);
}

static void operands_have_roles_and_indices(void **state) {
    (void)state;
    /* add r1.xy, -CB2[r3.y + 4][r5.z + 0].wzyx { nonuniform }, l(1.0) */
    fixture file = wrap_tokens(PS_5_1, WORDS(0x0d000000, 0x00100032, 1, 0xa63081b6, 0x00020041, 2, 4,
                                             0x0010001a, 3, 0x0010002a, 5, 0x4001, 0x3f800000));
    ush_dxbc_walker walker = begin(&file);
    ush_dxbc_instruction add;
    ush_dxbc_operands operands;
    ush_dxbc_operand operand, relative;
    assert_true(ush_dxbc_next(&walker, &add));
    ush_dxbc_operands_begin(&operands, &add);

    assert_true(ush_dxbc_next_operand(&operands, &operand));
    assert_true(operand.role == USH_DXBC_ROLE_DESTINATION && operand.type == USH_DXBC_OPERAND_TEMP);
    assert_true(operand.selection == USH_DXBC_SELECT_MASK && operand.components == 3);

    assert_true(ush_dxbc_next_operand(&operands, &operand));
    assert_true(operand.type == USH_DXBC_OPERAND_CONSTANT_BUFFER && operand.index_count == 3);
    assert_true(operand.modifiers == USH_DXBC_NEGATE && operand.non_uniform && operand.components == 0x1b);
    assert_true(operand.indices[0].value == 2 && operand.indices[1].value == 4 &&
                !operand.indices[2].value_at);
    assert_false(ush_dxbc_relative(&operand, 0, &relative) || ush_dxbc_relative(&operand, 3, &relative));
    assert_true(ush_dxbc_relative(&operand, 2, &relative));
    assert_true(relative.selection == USH_DXBC_SELECT_ONE && relative.components == 2);
    assert_true(relative.indices[0].value == 5 && relative.offset == FIRST_INSTRUCTION_AT + 36);

    assert_true(ush_dxbc_next_operand(&operands, &operand));
    assert_true(operand.value_type == USH_DXBC_VALUE_FLOAT && operand.value_count == 1);
    assert_int_equal(operand.values[0], 0x3f800000);
    assert_false(ush_dxbc_next_operand(&operands, &operand));
    free_fixture(&file);
}

static void expect_fault(const uint32_t *words, size_t count, const char *complaint) {
    fixture file = wrap_tokens(PS_5_0, words, count);
    ush_dxbc_walker walker = begin(&file);
    ush_dxbc_instruction instruction;
    ush_error error;
    assert_false(ush_dxbc_next(&walker, &instruction));
    assert_error(ush_dxbc_walk_end(&walker, &error), &error, USH_ERROR_MALFORMED, complaint);
    assert_int_equal(error.offset, FIRST_INSTRUCTION_AT);
    free_fixture(&file);
}

static void damage_is_named(void **state) {
    (void)state;
    enum { INDEXED = 0x0090000a };
    expect_fault(WORDS(0x0000003e), "length too small");
    expect_fault(WORDS(0x00001835, 1), "length too small");
    expect_fault(WORDS(0x0200003e), "past the end");
    expect_fault(WORDS(0x00001835), "past the end");
    expect_fault(WORDS(0x8100003e), "ends before");
    expect_fault(WORDS(0x01000068), "dcl_temps");
    expect_fault(WORDS(0x03000091, 0, 0xffffffff), "ends before");
    expect_fault(WORDS(0x00002035, 8, 0x200102, 1, 4, 0, 0, 0x61616161), "ends before");
    expect_fault(WORDS(0x0200004c, 0x0010000a), "operand that is damaged");
    expect_fault(WORDS(0x0800004c, INDEXED, INDEXED, INDEXED, INDEXED, INDEXED, 0x0010000a, 0), "damaged");
}

static void dxil_has_no_tokens(void **state) {
    (void)state;
    fixture file = load_fixture("dxil/cs_atomics.opt.dxil");
    ush_container box;
    ush_dxbc_walker walker;
    ush_dxbc_instruction instruction;
    ush_error error;
    assert_ok(ush_container_open(file.data, file.size, &box, &error), &error);
    assert_error(ush_dxbc_walk_begin(&walker, &box, &error), &error, USH_ERROR_NOT_FOUND, "DXIL");
    assert_false(ush_dxbc_next(&walker, &instruction));
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_come_with_their_extended_tokens),
        cmocka_unit_test(operands_have_roles_and_indices),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(dxil_has_no_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
