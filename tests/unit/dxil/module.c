/* The module API. The values are those in the fixtures' reference listings. */
#include "support/support.h"

#include <string.h>
#include <unshade/dxil.h>

static ush_status try_program(const char *name, ush_dxil_program program, const ush_llvm_module **module,
                              ush_error *error) {
    fixture file = load_fixture(name);
    ush_container container;
    assert_ok(ush_container_open(file.data, file.size, &container, error), error);
    ush_status status = ush_dxil_read(NULL, &container, program, module, error);
    free_fixture(&file); /* The module does not need it. */
    return status;
}

static const ush_llvm_module *read_program(const char *name, ush_dxil_program program) {
    const ush_llvm_module *module;
    ush_error error;
    assert_ok(try_program(name, program, &module, &error), &error);
    return module;
}

static const ush_llvm_global *global_named(const ush_llvm_module *module, const char *name) {
    for (uint32_t i = 0;; i++) {
        const ush_llvm_global *global = ush_llvm_global_at(module, i);
        assert_non_null(global);
        if (strcmp(ush_llvm_value_at(module, global->value)->name.data, name) == 0)
            return global;
    }
}

static int open_rare(void **state) {
    *state = (void *)read_program("dxil/rare_constructs.opt.dxil", USH_DXIL_DEBUG);
    return 0;
}

static int close_rare(void **state) {
    ush_llvm_free(*state);
    return 0;
}

static void globals_have_their_types_and_constants(void **state) {
    const ush_llvm_module *module = *state;
    assert_string_equal(ush_llvm_triple(module), "dxil-ms-dx");
    assert_non_null(strstr(ush_llvm_data_layout(module), "p:32:32"));

    const ush_llvm_global *shared = global_named(module, "shared");
    assert_int_equal(shared->linkage, USH_LLVM_LINKAGE_LINKONCE_ODR);
    assert_string_equal(ush_llvm_comdat_at(module, shared->comdat)->name.data, "shared");
    const ush_llvm_type *odd = ush_llvm_type_at(module, ush_llvm_type_at(module, shared->type)->members[1]);
    assert_string_equal(odd->name.data, "odd name");
    assert_true(odd->is_packed);
    const ush_llvm_value *pair = ush_llvm_value_at(module, shared->initializer);
    assert_int_equal(pair->kind, USH_LLVM_VALUE_AGGREGATE);
    assert_int_equal(ush_llvm_value_at(module, pair->as.elements[0])->as.bits, (uint32_t)-7);

    const ush_llvm_global *head = global_named(module, "head");
    uint32_t link = ush_llvm_type_at(module, head->type)->members[0];
    assert_int_equal(ush_llvm_type_at(module, link)->element, head->type);
    assert_int_equal(link, ush_llvm_value_at(module, head->value)->type);

    const ush_llvm_instruction *sum =
        ush_llvm_value_at(module, global_named(module, "sum")->initializer)->as.expression;
    assert_string_equal(ush_llvm_opcode_name(sum->opcode), "add");
    assert_int_equal(sum->flags, USH_LLVM_NO_SIGNED_WRAP | USH_LLVM_NO_UNSIGNED_WRAP);
    assert_null(ush_llvm_type_at(module, USH_NONE));
}

static void code_can_be_walked(void **state) {
    const ush_llvm_module *module = *state;
    const ush_llvm_global *function = global_named(module, "vectors");
    assert_int_equal(function->block_count, 5);
    const ush_llvm_block *use = ush_llvm_block_at(module, function->first_block + 1);
    assert_string_equal(use->name.data, "use");
    assert_int_equal(use->instruction_count, 7);
    assert_int_equal(use->predecessor_count, 2);
    assert_int_equal(use->predecessors[0], function->first_block + 2);

    /* Its first operand is defined in a later block. */
    const ush_llvm_instruction *scaled = ush_llvm_instruction_at(module, use->first_instruction);
    assert_int_equal(scaled->opcode, USH_LLVM_FMUL);
    const ush_llvm_value *picked = ush_llvm_value_at(module, scaled->operands[0]);
    assert_string_equal(picked->name.data, "picked");
    assert_int_equal(ush_llvm_instruction_at(module, picked->index)->opcode, USH_LLVM_EXTRACTELEMENT);
    assert_int_equal(ush_llvm_value_at(module, scaled->operands[1])->as.bits, 0x40200000);

    const ush_llvm_instruction *choice = ush_llvm_instruction_at(module, picked->index + 1);
    assert_int_equal(choice->operand_count, 6);
    assert_int_equal(USH_LLVM_OPERAND_KIND(choice->operands[5]), USH_LLVM_OPERAND_BLOCK);
    assert_string_equal(ush_llvm_block_at(module, USH_LLVM_OPERAND_INDEX(choice->operands[5]))->name.data,
                        "stop");
    assert_int_equal(ush_dxil_opcode(module, choice), USH_NONE);
}

static void attributes_and_metadata_can_be_read(void **state) {
    const ush_llvm_module *module = *state;
    const ush_llvm_attribute_set *set =
        ush_llvm_attribute_set_at(module, global_named(module, "log")->attributes);
    assert_int_equal(set->count, 3);
    const ush_llvm_attribute_group *group = ush_llvm_attribute_group_at(module, set->groups[2]);
    assert_int_equal(group->slot, USH_LLVM_SLOT_FUNCTION);
    assert_string_equal(group->attributes[1].key.data, "alignstack");
    assert_int_equal(group->attributes[1].number, 8);
    assert_string_equal(group->attributes[3].value.data, "value");

    const ush_llvm_attachment *note = global_named(module, "atomics")->attachments;
    assert_string_equal(ush_llvm_attachment_name(module, note->kind), "note");
    assert_int_equal(ush_llvm_metadata_at(module, note->node)->as.node.operands[0], note->node);
    assert_int_equal(ush_llvm_find_named_metadata(module, "9odd$name")->nodes[0], note->node);
    assert_null(ush_llvm_find_named_metadata(module, "dx"));

    uint32_t first = global_named(module, "main")->first_instruction;
    const ush_llvm_metadata *location =
        ush_llvm_metadata_at(module, ush_llvm_instruction_at(module, first)->location);
    ush_llvm_field field;
    assert_string_equal(ush_llvm_metadata_class(location), "DILocation");
    assert_true(ush_llvm_metadata_field(location, 1, &field));
    assert_string_equal(field.name, "column");
    assert_int_equal(field.number, 9);
    assert_true(ush_llvm_metadata_field(location, 2, &field));
    assert_int_equal(ush_llvm_metadata_at(module, field.metadata)->kind, USH_LLVM_DI_LEXICAL_BLOCK_FILE);
    assert_false(ush_llvm_metadata_field(location, 4, &field));
}

static void each_program_can_be_opened(void **state) {
    const char *name = "dxil/debug_unicode_source.embed.dxil";
    const ush_llvm_module *code = read_program(name, USH_DXIL_CODE),
                          *debug = read_program(name, USH_DXIL_DEBUG);
    const ush_llvm_module *reflection = read_program(name, USH_DXIL_REFLECTION), *missing;
    ush_error error;
    (void)state;
    assert_non_null(ush_llvm_instruction_at(code, 0));
    assert_null(ush_llvm_find_named_metadata(code, "llvm.dbg.cu"));
    assert_non_null(ush_llvm_find_named_metadata(debug, "llvm.dbg.cu"));
    assert_null(ush_llvm_instruction_at(reflection, 0));
    assert_error(try_program("dxil/cs_atomics.opt.dxil", USH_DXIL_DEBUG, &missing, &error), &error,
                 USH_ERROR_NOT_FOUND, "ILDB");
    ush_llvm_free(code);
    ush_llvm_free(debug);
    ush_llvm_free(reflection);
}

static void calls_name_their_operations(void **state) {
    const ush_llvm_module *module = read_program("dxil/link_textured_vs.opt.dxil", USH_DXIL_CODE);
    const ush_llvm_global *function = global_named(module, "main");
    uint32_t last_call = function->first_instruction + function->instruction_count - 2;
    const ush_dxil_operation *operation =
        ush_dxil_find_operation(ush_dxil_opcode(module, ush_llvm_instruction_at(module, last_call)));
    (void)state;
    assert_string_equal(operation->name, "StoreOutput");
    assert_int_equal(operation->operand_count, 4);
    assert_string_equal(operation->operand_names[3], "value");
    assert_string_equal(ush_dxil_find_operation(0x80000000)->name, "ExperimentalNop");
    assert_null(ush_dxil_find_operation(0xffff));
    assert_null(ush_dxil_find_operation(0x10000));
    assert_null(ush_dxil_find_operation(USH_NONE));
    assert_int_equal(ush_dxil_operations_release()[0], 'v');
    ush_llvm_free(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globals_have_their_types_and_constants),
        cmocka_unit_test(code_can_be_walked),
        cmocka_unit_test(attributes_and_metadata_can_be_read),
        cmocka_unit_test(each_program_can_be_opened),
        cmocka_unit_test(calls_name_their_operations),
    };
    return cmocka_run_group_tests(tests, open_rare, close_rare);
}
