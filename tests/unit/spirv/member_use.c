/* Which members the code uses, at every depth. */
#include "sketch.h"

#include <stdio.h>

/* The buffer %14 is the struct %4: {uint; %3; %3[]}. %3 is {uint; %2}, and %2 is {uint; uint}. The pointer to
 * each of the types %1 to %4 has an id that is 5 higher, and %19 is untyped. %20 to %22 are 0 to 2. */
#define BUFFER \
    "Capability 4473;" PROLOGUE "Decorate 4 2; TypeInt 1 32 0; TypeStruct 2 1 1; TypeStruct 3 1 2;" \
    "TypeRuntimeArray 5 3; TypeStruct 4 1 3 5; TypePointer 6 12 1; TypePointer 7 12 2; TypePointer 8 12 3;" \
    "TypePointer 9 12 4; TypeUntypedPointerKHR 19 12; TypeStruct 10 1 1; TypeStruct 11 1 10;" \
    "TypePointer 12 7 2; Variable 9 14 12; Constant 1 20 0; Constant 1 21 1; Constant 1 22 2;" \
    "TypeVoid 91; TypeFunction 92 91; Function 91 90 0 92; Label 93;"
#define NEXT_FUNCTION "Return; FunctionEnd;"

/* '#' for what is used throughout, '-' for what is unused, and braces around the members of the rest. */
static char *draw(const ush_member_use *use, const ush_type *type, char *out) {
    while (type->kind == USH_TYPE_ARRAY)
        type = type->element;
    *out++ = (char)(use->members ? '{' : use->is_used ? '#' : '-');
    for (uint32_t i = 0; use->members && i < type->member_count; i++)
        out = draw(use->members[i], type->members[i]->type, out);
    if (use->members)
        *out++ = '}';
    *out = 0;
    return out;
}

static void expect_tree(const char *code, const char *expected) {
    char text[2048], tree[64];
    (void)snprintf(text, sizeof text, BUFFER "%s Return; FunctionEnd;", code);
    const ush_reflection *result = reflect_sketch(text);
    const ush_block *block = result->resources[0]->block;
    const ush_member_use *root = block->member_use;
    draw(root, block->type, tree);
    assert_string_equal(tree, expected);
    for (uint32_t i = 0; i < block->type->member_count; i++)
        assert_int_equal(block->members_used[i], (root->members ? root->members[i] : root)->is_used);
    ush_reflection_free(result);
}

static void chains_lead_to_one_member(void **state) {
    (void)state;
    expect_tree("", "-");
    expect_tree("AccessChain 6 30 14 21 21 20; Load 1 31 30;", "{-{-{#-}}-}");
    expect_tree("AccessChain 8 30 14 22 22; AccessChain 7 31 30 21; AccessChain 6 32 31 21; Store 32 20;",
                "{--{-{-#}}}");
    expect_tree("AccessChain 8 30 14 22 20; PtrAccessChain 6 31 30 22 20; Load 1 32 31;", "{--{#-}}");
    expect_tree("ArrayLength 1 30 14 2;", "{--{--}}");
}

static void a_loaded_struct_uses_what_is_extracted(void **state) {
    (void)state;
    expect_tree("AccessChain 8 30 14 21; Load 3 31 30; CompositeExtract 1 32 31 1 1;", "{-{-{-#}}-}");
    expect_tree("AccessChain 8 30 14 21; Load 3 31 30; CopyLogical 11 32 31; CompositeExtract 10 33 32 1;"
                "CompositeExtract 1 34 33 0;",
                "{-{-{#-}}-}");
    expect_tree(
        "Variable 12 29 7; AccessChain 8 30 14 21; Load 3 31 30; CompositeExtract 2 32 31 1; Store 29 32;",
        "{-{-#}-}");
    expect_tree("AccessChain 8 30 14 21; Load 3 31 30; AbortKHR 3 31;", "{-#-}");
}

static void paths_join_across_phis_and_calls(void **state) {
    (void)state;
    expect_tree("AccessChain 8 30 14 21; AccessChain 8 31 14 22 20; Phi 8 32 30 93 31 93 33 93;"
                "PtrAccessChain 8 33 32 21; AccessChain 6 34 33 21 21; Load 1 35 34;",
                "{-{-{-#}}{-{-#}}}");
    expect_tree(
        "AccessChain 8 30 14 21; FunctionCall 91 31 40 30;" NEXT_FUNCTION
        "Function 91 40 0 92; FunctionParameter 8 41; Label 42; AccessChain 7 43 41 21;"
        "FunctionCall 91 44 50 43;" NEXT_FUNCTION
        "Function 91 50 0 92; FunctionParameter 7 51; Label 52; Load 2 53 51; CompositeExtract 1 54 53 0;",
        "{-{-{#-}}-}");
    expect_tree(NEXT_FUNCTION "Function 91 40 0 92; Label 41; AccessChain 6 42 14 20; Load 1 43 42;", "-");
}

static void an_untyped_pointer_is_followed_while_its_types_agree(void **state) {
    (void)state;
    expect_tree("UntypedAccessChainKHR 19 30 4 14 21; UntypedAccessChainKHR 19 31 3 30 20; Load 1 32 31;",
                "{-{#-}-}");
    expect_tree("UntypedAccessChainKHR 19 30 3 14 20; Load 1 31 30;", "#");
    expect_tree("UntypedAccessChainKHR 19 30 4 14 20; Load 2 31 30;", "#");
    expect_tree("UntypedAccessChainKHR 19 30 4 14 20; Undef 2 31; Store 30 31;", "#");
    expect_tree("UntypedAccessChainKHR 19 30 4 14 20; UntypedPtrAccessChainKHR 19 31 1 30 22; Load 1 32 31;",
                "#");
}

static void what_cannot_be_followed_is_used_throughout(void **state) {
    (void)state;
    expect_tree("AccessChain 6 30 14 20; Bitcast 8 31 30; AccessChain 6 32 31 20; Load 1 33 32;", "#");
    expect_tree("AccessChain 6 30 14 20; CopyMemorySized 30 30 22;", "#");
    expect_tree("AccessChain 8 30 14 21; FunctionCall 91 31 40 30;" NEXT_FUNCTION
                "Function 91 40 0 92; FunctionParameter 8 41; FunctionEnd; Function 91 50 0 92; Label 51;",
                "{-#-}");
}

static void use_is_unknown_without_an_entry_point(void **state) {
    const ush_reflection *result = reflect_sketch("Capability 5; MemoryModel 0 1; TypeInt 1 32 0; TypeStruct "
                                                  "2 1; TypePointer 3 12 2; Variable 3 4 12;");
    (void)state;
    assert_null(result->resources[0]->block->member_use);
    assert_null(result->resources[0]->block->members_used);
    ush_reflection_free(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(chains_lead_to_one_member),
                                       cmocka_unit_test(a_loaded_struct_uses_what_is_extracted),
                                       cmocka_unit_test(paths_join_across_phis_and_calls),
                                       cmocka_unit_test(an_untyped_pointer_is_followed_while_its_types_agree),
                                       cmocka_unit_test(what_cannot_be_followed_is_used_throughout),
                                       cmocka_unit_test(use_is_unknown_without_an_entry_point)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
