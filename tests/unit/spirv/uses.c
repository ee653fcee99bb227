#include "sketch.h"

#include <stdio.h>
#include <stdlib.h>

/* Resources 0 and 1 are the images %10 and %11, 2 and 3 the samplers %12 and %13, and 4 and 5 the buffers %14
 * and %15 of three members. %20 to %22 are the constants 0 to 2. */
#define RESOURCES \
    "Decorate 4 2; TypeInt 1 32 0; TypeImage 2 1 1 0 0 0 1 0; TypeSampler 3; TypeStruct 4 1 1 1;" \
    "TypePointer 5 0 2; TypePointer 6 0 3; TypePointer 7 12 4; TypePointer 8 12 1; TypeSampledImage 9 2;" \
    "TypePointer 16 7 2; TypePointer 17 7 3; TypePointer 18 7 7; TypeUntypedPointerKHR 19 12;" \
    "Variable 5 10 0; Variable 5 11 0; Variable 6 12 0; Variable 6 13 0; Variable 7 14 12; Variable 7 15 " \
    "12;" \
    "Constant 1 20 0; Constant 1 21 1; Constant 1 22 2; TypeVoid 91; TypeFunction 92 91;"
#define MAIN(code) "Function 91 90 0 92; Label 93;" code "Return; FunctionEnd;"

enum { READ = USH_ACCESS_READ, WRITE = USH_ACCESS_WRITE, UNUSED = 0xff };

static void expect_use(const ush_resource *resource, uint32_t access, unsigned members) {
    assert_int_equal(resource->use_count, access != UNUSED);
    if (access == UNUSED)
        return;
    assert_int_equal(resource->uses[0]->access, access);
    for (unsigned i = 0; resource->block && i < 3; i++)
        assert_int_equal(resource->uses[0]->members_used[i], members >> i & 1);
}

static void buffers_are_followed_through_every_kind_of_pointer(void **state) {
    static const struct {
        const char *code;
        uint32_t access, members, other_access, other_members;
    } cases[] = {
        {MAIN("Load 4 30 14; CompositeExtract 1 31 30 1;"), READ, 2, UNUSED, 0},
        {MAIN("Load 4 30 14; Store 15 30;"), READ, 7, WRITE, 7},
        {MAIN("60000 1 30 14;"), READ | WRITE, 7, UNUSED, 0},
        {MAIN("CopyMemory 15 14;"), READ, 7, WRITE, 7},
        {MAIN("ArrayLength 1 30 14 2;"), USH_ACCESS_QUERY, 4, UNUSED, 0},
        {MAIN("PtrAccessChain 8 30 14 22 20; AtomicIAdd 1 31 30 21 20 21;"), USH_ACCESS_ATOMIC, 1, UNUSED, 0},
        {MAIN("UntypedAccessChainKHR 19 30 4 14 21; CooperativeMatrixStoreKHR 30 20 20;"), WRITE, 2, UNUSED,
         0},
        {MAIN("Select 7 30 20 14 15; AccessChain 8 31 30 22; Load 1 32 31;"), READ, 4, READ, 4},
        {MAIN("Phi 8 30 31 93; Store 30 20; AccessChain 8 31 14 21;"), WRITE, 2, UNUSED, 0},
        {MAIN("Variable 18 30 7; Store 30 15; Load 7 31 30; AccessChain 8 32 31 20; Store 32 20;"), UNUSED, 0,
         WRITE, 1},
        {"TypePointer 50 6 7; Variable 50 51 6 15;" MAIN(
             "Load 7 30 51; AccessChain 8 31 30 21; Store 31 20;"),
         UNUSED, 0, WRITE, 2},
        {MAIN("CooperativeMatrixPerElementOpEXT 1 30 20 40 15;") "Function 1 40 0 92; FunctionParameter 1 "
                                                                 "41; FunctionParameter 1 42; "
                                                                 "FunctionParameter 1 43;"
                                                                 "FunctionParameter 7 44; Label 45; "
                                                                 "AccessChain 8 46 44 22; Load 1 47 46; "
                                                                 "ReturnValue 47; FunctionEnd;",
         UNUSED, 0, READ, 4},
        /* The callee hands the buffer back through a parameter. */
        {MAIN("Variable 18 30 7; FunctionCall 91 33 40 30; Load 7 31 30; AccessChain 8 32 31 21; Load 1 34 "
              "32;") "Function 91 40 0 92; FunctionParameter 18 41; Label 42; Store 41 14; Return; "
                     "FunctionEnd;",
         READ, 2, UNUSED, 0},
        {MAIN("FunctionCall 7 30 40; AccessChain 8 31 30 22; Store 31 20;") "Function 7 40 0 92; Label 42; "
                                                                            "FunctionCall 7 43 40; "
                                                                            "ReturnValue 15; FunctionEnd;",
         UNUSED, 0, WRITE, 4},
        {"ExtInstImport 50 'GLSL.std.450';" MAIN("AccessChain 8 30 14 20; ExtInst 1 31 50 35 20 30;"), WRITE,
         1, UNUSED, 0},
        /* Neither debug operands nor literals that equal an id are uses. */
        {"ExtInstImport 50 'NonSemantic.Notes';" MAIN(
             "ExtInst 91 30 50 1 14; Line 20 14 15; CompositeExtract 1 31 20 14; Load 1 32 20 2 15;"),
         UNUSED, 0, UNUSED, 0}};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[2048];
        (void)snprintf(text, sizeof text, PROLOGUE RESOURCES "%s", cases[i].code);
        const ush_reflection *result = reflect_sketch(text);
        expect_use(result->resources[4], cases[i].access, cases[i].members);
        expect_use(result->resources[5], cases[i].other_access, cases[i].other_members);
        ush_reflection_free(result);
    }
}

static unsigned sampling_bits(const ush_entry_point *entry) {
    unsigned bits = 0;
    for (uint32_t i = 0; i < entry->sampling_count; i++)
        bits += 1U << (entry->samplings[i]->image * 2 + entry->samplings[i]->sampler - 2);
    return bits;
}

/* The outer helper passes its handles on through variables, as DXC's unoptimized code does. */
static const char helpers[] = PROLOGUE "EntryPoint 5 80 'other';" RESOURCES MAIN(
    "FunctionCall 91 30 40 10 12; FunctionCall 91 31 40 11 13;") "Function 91 80 0 92; Label 81; "
                                                                 "FunctionCall 91 82 40 10 13; Return; "
                                                                 "FunctionEnd;"
                                                                 "Function 91 40 0 92; FunctionParameter 5 "
                                                                 "41; FunctionParameter 6 42; Label 43; "
                                                                 "Variable 16 44 7; Variable 17 45 7;"
                                                                 "Load 2 46 41; Store 44 46; CopyMemory 45 "
                                                                 "42; FunctionCall 91 47 50 45 44; Return; "
                                                                 "FunctionEnd;"
                                                                 "Function 91 50 0 92; FunctionParameter 17 "
                                                                 "51; FunctionParameter 16 52; Label 53; "
                                                                 "Load 3 54 51; Load 2 55 52;"
                                                                 "SampledImage 9 56 55 54; "
                                                                 "ImageSampleDrefImplicitLod 1 57 56 20 20; "
                                                                 "Return; FunctionEnd;";

static void a_helper_keeps_each_image_with_its_sampler(void **state) {
    const ush_reflection *result = reflect_sketch(helpers);
    (void)state;
    assert_int_equal(sampling_bits(result->entry_points[0]), 1 | 8);
    assert_int_equal(sampling_bits(result->entry_points[1]), 2);
    assert_int_equal(result->resources[0]->use_count, 2);
    expect_use(result->resources[1], READ, 0);
    assert_int_equal(result->resources[1]->flags, USH_RESOURCE_DEPTH);
    assert_int_equal(result->resources[2]->flags, USH_RESOURCE_COMPARISON);
    ush_reflection_free(result);
}

static void many_entry_points_share_a_deep_ring_of_calls(void **state) {
    enum { ENTRIES = 200, DEPTH = 20000, LINE = 120 };
    char *text = malloc((size_t)(ENTRIES + DEPTH + 20) * LINE), *at = text;
    (void)state;
    assert_non_null(text);
    at += snprintf(at, 2048, "MemoryModel 0 1;" RESOURCES);
    for (int i = 0; i < ENTRIES; i++)
        at += snprintf(at, LINE, "EntryPoint 5 %d 'e';", 100 + i * 3);
    for (int i = 0, id = 100; i < DEPTH; i++, id += 3)
        at += snprintf(at, LINE,
                       "Function 91 %d 0 92; Label %d; FunctionCall 91 %d %d; %s Return; FunctionEnd;", id,
                       id + 1, id + 2, 100 + (i + 1) % DEPTH * 3, i ? "" : "CopyMemory 15 14;");
    const ush_reflection *result = reflect_sketch(text);
    assert_int_equal(result->resources[5]->use_count, ENTRIES);
    for (uint32_t i = 0; i < ENTRIES; i++)
        assert_int_equal(result->resources[5]->uses[i]->entry_point, i);
    ush_reflection_free(result);
    free(text);
}

static void each_opcode_accesses_its_image_or_pointer_in_its_own_way(void **state) {
    enum { QUERY = USH_ACCESS_QUERY, SAMPLED = USH_IMAGE_SAMPLED, FETCHED = USH_IMAGE_FETCHED };
    /* %30 is resource 0, %32 is that with a sampler, and %33 points into resource 4. */
    static const struct {
        const char *code;
        uint32_t resource, access, image_access;
    } cases[] = {{"ImageSampleExplicitLod 1 40 32 20 2 20;", 0, READ, SAMPLED},
                 {"ImageSampleExplicitLod 1 40 32 20 2 20;", 2, READ, 0},
                 {"ImageSparseDrefGather 1 40 32 20 20;", 0, READ, SAMPLED},
                 {"ImageBlockMatchSADQCOM 1 40 20 20 32 20 20;", 0, READ, SAMPLED},
                 {"Image 2 40 32; ImageFetch 1 41 40 20;", 0, READ, FETCHED},
                 {"ImageFetch 1 40 30 20; ImageGather 1 41 32 20 20;", 0, READ, SAMPLED | FETCHED},
                 {"ImageRead 1 40 30 20;", 0, READ, FETCHED},
                 {"FragmentMaskFetchAMD 1 40 30 20;", 0, READ, FETCHED},
                 {"ImageWrite 30 20 20;", 0, WRITE, 0},
                 {"ImageQueryLod 1 40 32 20;", 0, QUERY, 0},
                 {"ImageSampleFootprintNV 1 40 32 20 20 20;", 0, QUERY, 0},
                 {"Load 2 40 51; ImageWrite 40 20 20;", 6, WRITE, 0},
                 {"CooperativeVectorMatrixMulNV 1 40 20 20 33 20 20 20 20 20 20;", 4, READ, 0},
                 {"GroupAsyncCopy 1 40 22 33 20 20 20 20;", 4, WRITE, 0},
                 {"GroupAsyncCopy 1 40 22 20 33 20 20 20;", 4, READ, 0},
                 {"Subgroup2DBlockStoreINTEL 20 20 20 20 20 33 20 20 20 20;", 4, WRITE, 0},
                 {"UntypedPrefetchKHR 33 22;", 4, 0, 0},
                 {"ExtInst 91 40 52 175 20 20 33;", 4, WRITE, 0},
                 {"ExtInst 1 40 52 173 20 33;", 4, READ, 0}};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[2048];
        (void)snprintf(text, sizeof text,
                       PROLOGUE RESOURCES
                       "ExtInstImport 52 'OpenCL.std'; TypePointer 50 4491 2; Variable 50 51 4491;" MAIN(
                           "Load 2 30 10; Load 3 31 12; SampledImage 9 32 30 31; AccessChain 8 33 14 20; %s"),
                       cases[i].code);
        const ush_reflection *result = reflect_sketch(text);
        const ush_use *use = result->resources[cases[i].resource]->uses[0];
        assert_int_equal(use->access, cases[i].access);
        assert_int_equal(use->image_access, cases[i].image_access);
        ush_reflection_free(result);
    }
}

static void only_an_entry_point_that_reaches_a_discard_discards(void **state) {
    static const char *const discards[] = {"Kill", "TerminateInvocation", "DemoteToHelperInvocation; Return"};
    (void)state;
    for (size_t i = 0; i < sizeof discards / sizeof discards[0]; i++) {
        char text[2048];
        (void)snprintf(text, sizeof text,
                       PROLOGUE "EntryPoint 4 80 'cutout';" EPILOGUE
                                "Function 91 80 0 92; Label 81; FunctionCall 91 82 40; Return; FunctionEnd;"
                                "Function 91 40 0 92; Label 41; %s; FunctionEnd;",
                       discards[i]);
        const ush_reflection *result = reflect_sketch(text);
        assert_int_equal(result->entry_points[0]->flags, 0);
        assert_int_equal(result->entry_points[1]->flags, USH_ENTRY_DISCARDS);
        ush_reflection_free(result);
    }
}

static void callable_data_may_be_named_by_its_location(void **state) {
    const ush_reflection *result = reflect_sketch(
        PROLOGUE
        "EntryPoint 5313 90 'rays'; Decorate 51 30 1; Decorate 52 30 2;" RESOURCES
        "TypePointer 50 5328 1; Variable 50 51 5328; Variable 50 52 5328;" MAIN("ExecuteCallableNV 20 22;"));
    (void)state;
    assert_int_equal(result->entry_points[1]->payload_count, 1);
    assert_int_equal(result->entry_points[1]->payloads[0]->location, 2);
    ush_reflection_free(result);
}

static void any_allocation_may_fail(void **state) {
    fixture file = sketch(helpers);
    (void)state;
    sweep_allocation_failures(reflect_file, &file);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_are_followed_through_every_kind_of_pointer),
        cmocka_unit_test(a_helper_keeps_each_image_with_its_sampler),
        cmocka_unit_test(many_entry_points_share_a_deep_ring_of_calls),
        cmocka_unit_test(each_opcode_accesses_its_image_or_pointer_in_its_own_way),
        cmocka_unit_test(only_an_entry_point_that_reaches_a_discard_discards),
        cmocka_unit_test(callable_data_may_be_named_by_its_location),
        cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
