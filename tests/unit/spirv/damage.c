#include "sketch.h"

#include "support/spirv_fast_paths.h"

#include <stdlib.h>

enum { EVERY_OPTION = USH_LIST_HANDLE_UNKNOWN_OPCODES * 2 - 1 };

static void expect_refusal(verb what, fixture file, ush_status status, const char *words, uint64_t offset) {
    outcome result = run(what, file, 0);
    assert_error(result.status, &result.error, status, words);
    assert_int_equal(result.error.offset, offset);
    free_outcome(&result);
}

static void bad_instructions_are_named_with_their_offset(void **state) {
    /* After the prologue, which ends at byte 60. */
    static const struct {
        verb what;
        const char *instructions, *words;
        uint64_t offset;
    } cases[] = {
        {LIST, PROLOGUE "TypeInt 1 32;" EPILOGUE, "OpTypeInt has too few operands", 60},
        {LIST, PROLOGUE "Decorate 1 33;" EPILOGUE, "too few operands", 60},
        {LIST, PROLOGUE "TypeBool 1 2;" EPILOGUE, "more words", 60},
        {LIST, PROLOGUE "Name 1 0x41414141;" EPILOGUE, "does not end", 60},
        {LIST, PROLOGUE "TypeBool 0;" EPILOGUE, "result id of 0", 60},
        {LIST, PROLOGUE "Name 0 'a';" EPILOGUE, "id of 0", 60},
        {LIST, PROLOGUE "TypeBool 1; TypeBool 1;" EPILOGUE, "defines %1 a second time", 68},
        {LIST, PROLOGUE "TypeInt 1 64 0; Constant 1 2 3;" EPILOGUE, "64-bit", 76},
        {LIST, PROLOGUE "TypeBool 1; Constant 1 2 3;" EPILOGUE, "not an integer or a float", 68},
        {LIST, PROLOGUE "Switch 91 93 1 93;" EPILOGUE, "selector", 60},
        {LIST, PROLOGUE "ExtInst 91 1 92 1;" EPILOGUE, "no OpExtInstImport", 60},
        {LIST, PROLOGUE "SpecConstantOp 91 1 52 52;" EPILOGUE, "not an operation", 60},
        {LIST, PROLOGUE "Function 1 90 0 2; Label 3;", "ends inside the function", 88},
        {VERIFY, PROLOGUE "TypeBool 100;" EPILOGUE, "not below the bound", 60},
        {VERIFY, PROLOGUE "Name 1 'a';" EPILOGUE, "%1, which is never defined", 60},
        {VERIFY, PROLOGUE "Label 1;" EPILOGUE, "outside any function", 60},
        {VERIFY, PROLOGUE "Function 91 1 0 92; Function 91 2 0 92;", "before the end", 80},
        {VERIFY, PROLOGUE "Constant 1 2 3; TypeInt 1 32 0;" EPILOGUE, "%1, which is defined only after", 60},
        {VERIFY, PROLOGUE "ExtInst 91 1 2 1; ExtInstImport 2 'NonSemantic.X';" EPILOGUE, "only after", 60},
        {VERIFY, PROLOGUE "Switch 2 93 1 93; TypeInt 1 32 0; Undef 1 2;" EPILOGUE, "only after", 60},
        {REFLECT, PROLOGUE "Function 91 90 0 92; Decorate 1 33; FunctionEnd;", "too few operands", 80},
        {VERIFY, "Capability 1;", "no OpMemoryModel", 28},
        {DESCRIBE, PROLOGUE, "never defined", 40},
        {REFLECT, PROLOGUE "MemberDecorate 1 -1 35 0;" EPILOGUE, "no struct can have", 60},
        {REFLECT, PROLOGUE "GroupDecorate 1 2;" EPILOGUE, "no OpDecorationGroup", 60},
        {REFLECT, PROLOGUE "ExecutionMode 90 17 1;" EPILOGUE, "too few operands", 60},
        {REFLECT, PROLOGUE "EntryPoint 0 90 'v' 91;" EPILOGUE, "not a variable", 60},
        {REFLECT, PROLOGUE "Variable 1 2 12;" EPILOGUE, "OpVariable refers to %1, which is never defined",
         60},
        {REFLECT, PROLOGUE "TypePointer 2 12 1; Variable 2 3 12;" EPILOGUE, "OpTypePointer refers to %1", 60},
        {REFLECT, PROLOGUE "TypeStruct 2 1; TypePointer 3 12 2; Variable 3 4 12;" EPILOGUE,
         "OpTypeStruct refers to %1", 60},
        {REFLECT, PROLOGUE "TypeSampledImage 2 1; TypePointer 3 0 2; Variable 3 4 0;" EPILOGUE,
         "refers to %1", 60},
        {REFLECT, PROLOGUE "TypeArray 2 5 1; TypeSampler 5; TypePointer 3 0 2; Variable 3 4 0;" EPILOGUE,
         "refers to %1", 60},
        {REFLECT, PROLOGUE "TypeArray 2 5 1; TypeFloat 5 32; TypePointer 3 5349 2;" EPILOGUE, "refers to %1",
         60},
        {REFLECT, PROLOGUE "TypeVector 2 1 4; TypePointer 3 5349 2;" EPILOGUE, "refers to %1", 60},
        {REFLECT, PROLOGUE "TypePointer 3 5349 90;" EPILOGUE, "OpTypePointer takes as a type", 60},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        fixture file = sketch(cases[i].instructions);
        expect_refusal(cases[i].what, file, USH_ERROR_MALFORMED, cases[i].words, cases[i].offset);
        free_fixture(&file);
    }
}

static void bad_framing_and_cycles_are_refused(void **state) {
    fixture file = sketch(PROLOGUE EPILOGUE);
    (void)state;
    expect_refusal(LIST, (fixture){file.data, 62}, USH_ERROR_MALFORMED, "text-mode", 60);
    set_word(file, 5, 0);
    expect_refusal(VERIFY, file, USH_ERROR_MALFORMED, "word count of 0", 20);
    set_word(file, VERSION_WORD, 0x20000);
    expect_refusal(LIST, file, USH_ERROR_UNSUPPORTED, "version", 4);
    free_fixture(&file);

    file =
        sketch(PROLOGUE "SpecConstantOp 2 1 128 1 1; ExecutionModeId 90 38 1 1 1; TypeInt 2 32 0;" EPILOGUE);
    expect_refusal(REFLECT, file, USH_ERROR_LIMIT, "cycle", 60);
    free_fixture(&file);
    file = sketch(PROLOGUE "Variable 2 3 0; TypeRuntimeArray 1 1; TypePointer 2 0 1;" EPILOGUE);
    expect_refusal(REFLECT, file, USH_ERROR_LIMIT, "cycle", 60);
    free_fixture(&file);
}

static void verify_lets_an_unknown_opcode_define_ids(void **state) {
    fixture file = sketch(PROLOGUE "Name 1 'a'; 9999 1;" EPILOGUE);
    outcome result = run(VERIFY, file, 0);
    (void)state;
    assert_ok(result.status, &result.error);
    assert_int_equal(result.warning_count, 1);
    free_fixture(&file);
}

static void no_truncation_passes(void **state) {
    fixture whole = load_fixture("spirv/decoration_groups.spv");
    (void)state;
    for (size_t size = 4; size < whole.size; size++) {
        fixture file = copy_fixture(whole.data, size);
        for (verb what = REFLECT; what <= VERIFY; what++) {
            outcome result = run(what, file, 0);
            /* Up to its entry point, the start of a module is a valid module. */
            assert_int_equal(result.status, size == 40 ? USH_OK : USH_ERROR_MALFORMED);
            free_outcome(&result);
        }
        free_fixture(&file);
    }
    free_fixture(&whole);
}

static ush_status status_of(verb what, fixture file, uint32_t flags) {
    outcome result = run(what, file, flags);
    assert_true(!result.status || result.error.offset <= file.size);
    free_outcome(&result);
    return result.status;
}

static void what_verifies_after_mutation_also_lists(void **state) {
    static const char *const names[] = {"spirv/decoration_groups.spv", "spirv/switch_on_64_bit_value.spv",
                                        "spirv/pointer_to_own_type_debug_info.spv",
                                        "spirv/workgroup_size_from_spec_constant.spv"};
    uint64_t seed = 1;
    unsigned valid = 0, rounds = 2000;
    (void)state;
    for (unsigned round = 0; round < rounds; round++) {
        fixture file = load_fixture(names[round % 4]);
        size_t at = 4 + random_below(&seed, file.size - 4);
        file.data[round % 3 ? at / 4 * 4 : at] = (uint8_t)random_below(&seed, 80);
        bool verifies = status_of(VERIFY, file, 0) == USH_OK;
        ush_status plain = status_of(LIST, file, 0), annotated = status_of(LIST, file, EVERY_OPTION);
        assert_true(!verifies || (plain == USH_OK && annotated == USH_OK));
        status_of(REFLECT, file, 0);
        const ush_spirv_module *module;
        ush_status read = ush_spirv_module_read(NULL, file.data, file.size, &module, NULL);
        assert_int_equal(read == USH_OK, module != NULL);
        ush_spirv_module_free(module);
        valid += verifies;
        free_fixture(&file);
    }
    assert_in_range(valid, rounds / 10, rounds * 9 / 10);
}

static void fast_paths_give_the_results_of_the_general_ones(void **state) {
    static const char *const names[] = {
        "spirv/strings_with_escapes_and_utf8.spv", "spirv/vulkan_bindings.spv", "spirv/link_textured_ps.spv",
        "spirv/pointer_to_own_type_debug_info.spv", "spirv/signed_constants_8_16_64.spv"};
    static const uint32_t flags[] = {0, USH_LIST_RAW_ID, USH_LIST_NO_INDENT};
    uint64_t seed = 2;
    unsigned listed = 0, rounds = 3000;
    (void)state;
    for (unsigned round = 0; round < rounds; round++) {
        fixture file = load_fixture(names[round % 5]);
        size_t at = 4 + random_below(&seed, file.size - 4);
        file.data[round % 4 ? at / 2 * 2 : at] = (uint8_t)random_below(&seed, 100);
        if (!fast_paths_agree(file.data, file.size, flags[round % 3]))
            fail_msg("the paths differ in round %u, on %s", round, names[round % 5]);
        listed += status_of(LIST, file, 0) == USH_OK;
        free_fixture(&file);
    }
    /* Both results and errors were compared. */
    assert_in_range(listed, rounds / 10, rounds * 9 / 10);
}

/* Reflection has a small table of names of its own, which must agree with the grammar. */
static void reflection_names_capabilities_as_the_grammar_does(void **state) {
    fixture file = sketch(PROLOGUE EPILOGUE);
    (void)state;
    for (uint32_t capability = 0; capability < 7000; capability++) {
        const char *name = ush_spirv_enum_name("Capability", capability);
        set_word(file, 6, capability);
        outcome result = run(REFLECT, file, 0);
        assert_ok(result.status, &result.error);
        const char *reflected = result.reflection->capabilities.names[0];
        if (name)
            assert_string_equal(reflected, name);
        else
            assert_int_equal(strtoul(reflected, NULL, 10), capability);
        free_outcome(&result);
    }
    free_fixture(&file);
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

static ush_status do_everything(ush_context *context, void *user) {
    const fixture *file = user;
    ush_list_options options = {sizeof options, EVERY_OPTION & ~USH_LIST_RAW_ID};
    ush_shader *shader;
    const ush_reflection *reflection = NULL;
    const ush_info *info = NULL;
    const ush_spirv_module *module = NULL;
    ush_status status = ush_open(context, file->data, file->size, &shader, NULL);
    status = status ? status : ush_list(context, shader, &options, (ush_writer){discard, NULL}, NULL);
    status = status ? status : ush_reflect(context, shader, NULL, &reflection, NULL);
    status = status ? status : ush_describe(context, shader, &info, NULL);
    status = status ? status : ush_spirv_module_read(context, file->data, file->size, &module, NULL);
    ush_spirv_module_free(module);
    ush_info_free(info);
    ush_reflection_free(reflection);
    ush_close(shader);
    return status;
}

static void any_allocation_may_fail(void **state) {
    fixture file = load_fixture("spirv/vulkan_bindings.spv");
    (void)state;
    sweep_allocation_failures(do_everything, &file);
    /* Every id is then in a hash map, and the words in a copy. */
    set_word(file, BOUND_WORD, 1);
    swap_byte_order(file);
    sweep_allocation_failures(do_everything, &file);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_instructions_are_named_with_their_offset),
        cmocka_unit_test(bad_framing_and_cycles_are_refused),
        cmocka_unit_test(verify_lets_an_unknown_opcode_define_ids),
        cmocka_unit_test(no_truncation_passes),
        cmocka_unit_test(what_verifies_after_mutation_also_lists),
        cmocka_unit_test(fast_paths_give_the_results_of_the_general_ones),
        cmocka_unit_test(reflection_names_capabilities_as_the_grammar_does),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
