/* Accesses through SPV_EXT_descriptor_heap. */
#include "sketch.h"

#include <stdio.h>

/* %10 and %11 are the heaps. %5, %6 and %7 are arrays of images, samplers and buffers, and the images lie 32
 * bytes apart. The push constants %12 and the buffers %13 are the block %16: {uint first; {uint normal; uint2
 * albedo} materials[]}. %20 to %22 are the constants 0 to 2, and %29 is not uniform. */
#define HEAPS \
    "Capability 4473;" PROLOGUE \
    "MemberName 16 0 'first'; MemberName 16 1 'materials'; MemberName 14 0 'normal';" \
    "MemberName 14 1 'albedo'; Decorate 10 11 5123; Decorate 11 11 5122; Decorate 5 6 32; Decorate 29 5300;" \
    "Decorate 16 2; MemberDecorate 16 0 35 0; MemberDecorate 16 1 35 8; MemberDecorate 14 0 35 0;" \
    "MemberDecorate 14 1 35 8; Decorate 15 6 16; TypeInt 1 32 0; TypeImage 2 1 1 0 0 0 1 0; TypeSampler 3;" \
    "TypeBufferEXT 4 12; TypeRuntimeArray 5 2; TypeRuntimeArray 6 3; TypeRuntimeArray 7 4;" \
    "TypeUntypedPointerKHR 8 0; TypeVector 9 1 2; TypeStruct 14 1 9; TypeRuntimeArray 15 14; TypeStruct 16 " \
    "1 15;" \
    "TypePointer 17 9 16; TypePointer 18 12 16; TypePointer 19 12 1; TypePointer 23 9 1; TypePointer 24 7 " \
    "1;" \
    "TypeUntypedPointerKHR 25 12; TypeSampledImage 26 2; TypeRuntimeArray 27 16; TypePointer 28 12 27;" \
    "TypePointer 80 12 14; TypePointer 81 7 14; UntypedVariableKHR 8 10 0; UntypedVariableKHR 8 11 0; " \
    "Variable 17 12 9; Variable 28 13 12;" \
    "Constant 1 20 0; Constant 1 21 1; Constant 1 22 2; TypeVoid 91; TypeFunction 92 91;" \
    "Function 91 90 0 92; Label 93;"
#define END "Return; FunctionEnd;"
#define FETCH_AT_29 "UntypedAccessChainKHR 8 70 5 10 29; Load 2 71 70; ImageFetch 1 72 71 20;"

static void the_index_is_traced_to_its_source(void **state) {
    static const struct {
        const char *code;
        uint32_t constant, resource, push_constants, offset;
        const char *member;
    } cases[] = {
        {"CopyObject 1 29 22;", 2, USH_NONE, USH_NONE, USH_NONE, NULL},
        {"IAdd 1 29 22 21;", USH_NONE, USH_NONE, USH_NONE, USH_NONE, NULL},
        {"AccessChain 23 30 12 20; Load 1 31 30; Bitcast 1 29 31;", USH_NONE, USH_NONE, 0, 0, "first"},
        {"AccessChain 19 30 13 22 21 22 21 21; Load 1 29 30;", USH_NONE, 0, USH_NONE, 52,
         "materials[2].albedo.y"},
        {"Variable 81 33 7; Undef 1 30; AccessChain 80 31 13 20 21 30; Load 14 32 31; Store 33 32;"
         "AccessChain 24 34 33 20; Load 1 29 34;",
         USH_NONE, 0, USH_NONE, 8, "materials[].normal"},
        {"CompositeConstruct 9 30 22 21; CompositeExtract 1 29 30 1;", 1, USH_NONE, USH_NONE, USH_NONE, NULL},
        {"Variable 24 30 7; Store 30 21; Load 1 29 30;", 1, USH_NONE, USH_NONE, USH_NONE, NULL},
        /* A variable that can change tells nothing. */
        {"Variable 24 30 7; Store 30 21; Store 30 22; Load 1 29 30;", USH_NONE, USH_NONE, USH_NONE, USH_NONE,
         NULL},
        {"Variable 24 30 7; Store 30 21; FunctionCall 91 31 90 30; Load 1 29 30;", USH_NONE, USH_NONE,
         USH_NONE, USH_NONE, NULL},
        {"CopyObject 1 29 29;", USH_NONE, USH_NONE, USH_NONE, USH_NONE, NULL}};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[4096];
        (void)snprintf(text, sizeof text, HEAPS "%s" FETCH_AT_29 END, cases[i].code);
        const ush_reflection *result = reflect_sketch(text);
        assert_int_equal(result->heap_access_count, 1);
        const ush_heap_access *access = result->heap_accesses[0];
        assert_true(access->is_non_uniform);
        assert_int_equal(access->descriptor_stride, 32);
        assert_int_equal(access->index_constant, cases[i].constant);
        assert_int_equal(access->index_resource, cases[i].resource);
        assert_int_equal(access->index_push_constants, cases[i].push_constants);
        assert_int_equal(access->index_offset, cases[i].offset);
        assert_string_equal(access->index_member ? access->index_member : "",
                            cases[i].member ? cases[i].member : "");
        ush_reflection_free(result);
    }
}

/* The buffer at index 1 is taken twice, through a typed pointer and an untyped one. It holds an image's
 * index. */
static const char bindless[] = HEAPS
    "UntypedAccessChainKHR 8 30 7 10 21; BufferPointerEXT 18 31 30; AccessChain 19 32 31 21 20 20; Load 1 33 "
    "32;"
    "BufferPointerEXT 25 34 30; UntypedAccessChainKHR 25 35 16 34 20; Store 35 20;"
    "UntypedAccessChainKHR 8 36 5 10 33; Load 2 37 36; UntypedAccessChainKHR 8 38 6 11 22; Load 3 39 38;"
    "FunctionCall 91 40 50 37 39;" END
    "Function 91 50 0 92; FunctionParameter 2 51; FunctionParameter 3 52; Label 53;"
    "SampledImage 26 54 51 52; ImageSampleImplicitLod 1 55 54 20;" END;

static void each_distinct_access_has_its_resource_and_uses(void **state) {
    const ush_reflection *result = reflect_sketch(bindless);
    (void)state;
    assert_int_equal(result->resource_count, 1);
    assert_int_equal(result->heap_access_count, 3);
    assert_int_equal(result->entry_points[0]->flags,
                     USH_ENTRY_USES_RESOURCE_HEAP | USH_ENTRY_USES_SAMPLER_HEAP);
    assert_int_equal(result->entry_points[0]->sampling_count, 0);
    const ush_heap_access *buffer = result->heap_accesses[0], *image = result->heap_accesses[1],
                          *sampler = result->heap_accesses[2];

    assert_int_equal(buffer->resource->kind, USH_RESOURCE_STORAGE_BUFFER);
    assert_int_equal(buffer->descriptor_stride, USH_NONE);
    assert_int_equal(buffer->resource->uses[0]->access, USH_ACCESS_READ | USH_ACCESS_WRITE);
    const ush_member_use *material = buffer->resource->block->member_use->members[1];
    assert_true(material->members[0]->is_used && !material->members[1]->is_used);

    assert_int_equal(image->heap, USH_HEAP_RESOURCE);
    assert_int_equal(image->resource->dimension, USH_DIMENSION_2D);
    assert_int_equal(image->resource->uses[0]->image_access, USH_IMAGE_SAMPLED);
    assert_int_equal(image->index_heap_access, 0);
    assert_false(image->is_non_uniform);

    assert_int_equal(sampler->heap, USH_HEAP_SAMPLER);
    assert_int_equal(sampler->index_constant, 2);
    assert_int_equal(sampler->resource->uses[0]->access, USH_ACCESS_READ);
    ush_reflection_free(result);
}

static void any_allocation_may_fail(void **state) {
    fixture file = sketch(bindless);
    (void)state;
    sweep_allocation_failures(reflect_file, &file);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_index_is_traced_to_its_source),
                                       cmocka_unit_test(each_distinct_access_has_its_resource_and_uses),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
