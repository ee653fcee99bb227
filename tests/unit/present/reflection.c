/* How a reflection is written, on records that are made here so that no reader's choices come into it. */
#include "support/support.h"

#include <string.h>
#include <unshade/present.h>

#define LIST_OF(type, ...) ((const type *const[]){__VA_ARGS__})

static const ush_type float4 = {
    .kind = USH_TYPE_VECTOR, .size = 16, .scalar = USH_SCALAR_FLOAT, .width = 32, .rows = 1, .columns = 4};

static ush_resource resource_of(ush_resource_kind kind, char register_class, uint32_t binding) {
    return (ush_resource){.kind = kind,
                          .register_class = register_class,
                          .binding = binding,
                          .count = 1,
                          .counter = USH_NONE,
                          .sample_count = USH_NONE,
                          .input_attachment_index = USH_NONE,
                          .count_constant = USH_NONE,
                          .image_format_value = USH_NONE,
                          .tensor_rank = USH_NONE,
                          .id = USH_NONE,
                          .set_word = USH_NONE,
                          .binding_word = USH_NONE};
}

static ush_status present(const ush_reflection *reflection, uint32_t flags, ush_buffer *out) {
    ush_error error;
    return ush_present_reflection(NULL, reflection, &(ush_present_options){.flags = flags},
                                  ush_buffer_writer(out), &error);
}

/* `absent` may be NULL. */
static void expect(const ush_reflection *reflection, uint32_t flags, const char *wanted, const char *absent) {
    ush_buffer out = {0};
    assert_int_equal(present(reflection, flags, &out), USH_OK);
    if (!strstr(out.data, wanted) || (absent && strstr(out.data, absent)))
        fail_msg("expected \"%s\" and not \"%s\" in\n%s", wanted, absent ? absent : "",
                 (const char *)out.data);
    ush_buffer_free(&out);
}

static void a_direct3d_resource_has_its_hlsl_type(void **state) {
    (void)state;
    static const struct {
        ush_resource_kind kind;
        ush_dimension dimension;
        uint32_t flags;
        const char *hlsl;
    } cases[] = {
        {USH_RESOURCE_STORAGE_IMAGE, USH_DIMENSION_2D, 0, "\"RWTexture2D<float4>\""},
        {USH_RESOURCE_STORAGE_IMAGE, USH_DIMENSION_3D, USH_RESOURCE_RASTERIZER_ORDERED,
         "\"RasterizerOrderedTexture3D<float4>\""},
        {USH_RESOURCE_SAMPLED_IMAGE, USH_DIMENSION_CUBE, USH_RESOURCE_ARRAYED,
         "\"TextureCubeArray<float4>\""},
        {USH_RESOURCE_SAMPLED_IMAGE, USH_DIMENSION_2D, USH_RESOURCE_ARRAYED | USH_RESOURCE_MULTISAMPLED,
         "\"Texture2DMSArray<float4>\""},
        {USH_RESOURCE_UNIFORM_TEXEL_BUFFER, USH_DIMENSION_BUFFER, 0, "\"Buffer<float4>\""},
        {USH_RESOURCE_STORAGE_BUFFER, 0, USH_RESOURCE_STRUCTURED | USH_RESOURCE_APPEND,
         "\"AppendStructuredBuffer<float4>\""},
        {USH_RESOURCE_STORAGE_BUFFER, 0, USH_RESOURCE_BYTE_ADDRESS, "\"RWByteAddressBuffer\""},
        {USH_RESOURCE_STORAGE_BUFFER, 0, USH_RESOURCE_BYTE_ADDRESS | USH_RESOURCE_READ_ONLY,
         "\"ByteAddressBuffer\""},
        {USH_RESOURCE_SAMPLER, 0, USH_RESOURCE_COMPARISON, "\"SamplerComparisonState\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        ush_resource resource = resource_of(cases[i].kind, 0, 0);
        resource.dimension = cases[i].dimension;
        resource.flags = cases[i].flags;
        resource.sampled_type = &float4;
        resource.block = &(ush_block){.type = &float4, .stride = 16};
        ush_reflection reflection = {
            .format = USH_FORMAT_DXIL, .resource_count = 1, .resources = LIST_OF(ush_resource, &resource)};
        expect(&reflection, USH_PRESENT_JSON, cases[i].hlsl, NULL);
        reflection.format = USH_FORMAT_SPIRV;
        expect(&reflection, USH_PRESENT_JSON, "\"kind\"", "hlsl_type");
    }
}

static void what_has_no_name_goes_by_its_binding(void **state) {
    (void)state;
    ush_resource image = resource_of(USH_RESOURCE_SAMPLED_IMAGE, 't', 3),
                 sampler = resource_of(USH_RESOURCE_SAMPLER, 's', 4);
    sampler.set = 2;
    ush_entry_point entry = {.sampling_count = 1, .samplings = LIST_OF(ush_sampling, &(ush_sampling){0, 1})};
    ush_reflection reflection = {.entry_point_count = 1,
                                 .entry_points = LIST_OF(ush_entry_point, &entry),
                                 .resource_count = 2,
                                 .resources = LIST_OF(ush_resource, &image, &sampler)};
    expect(&reflection, 0, " t3 with s4 space2\n", "unnamed");
    image.register_class = sampler.register_class = 0;
    expect(&reflection, 0, " set 0 binding 3 with set 2 binding 4\n", "unnamed");
}

static void unknown_is_neither_none_nor_unused(void **state) {
    (void)state;
    ush_resource sampler = resource_of(USH_RESOURCE_SAMPLER, 's', 0);
    ush_reflection reflection = {.entry_point_count = 1,
                                 .entry_points = LIST_OF(ush_entry_point, &(ush_entry_point){0}),
                                 .resource_count = 1,
                                 .resources = LIST_OF(ush_resource, &sampler)};
    expect(&reflection, 0, "1  unused\n", "1  unknown");
    expect(&reflection, USH_PRESENT_JSON, "\"used_by\":[]", "uses_unknown");
    reflection.entry_point_count = 0;
    expect(&reflection, 0, "1  unknown\n", "unused");
    reflection.entry_point_count = 1;
    reflection.unknown = USH_UNKNOWN_USES;
    expect(&reflection, 0, "1  unknown\n", "unused");
    expect(&reflection, USH_PRESENT_JSON, "\"uses_unknown\":true", "\"used_by\"");
    expect(&reflection, USH_PRESENT_JSON, "\"inputs\":[]", "\"uses\"");
    reflection.resource_count = 0;
    expect(&reflection, 0, "heap accesses are unknown", "No resources");
}

static void use_is_told_as_deep_as_it_is_known(void **state) {
    (void)state;
    ush_type inner = {.kind = USH_TYPE_STRUCT,
                      .size = 32,
                      .member_count = 2,
                      .members = LIST_OF(ush_member, &(ush_member){.name = "a", .type = &float4},
                                         &(ush_member){.name = "b", .type = &float4, .offset = 16})};
    ush_type outer = {.kind = USH_TYPE_STRUCT,
                      .size = 32,
                      .member_count = 1,
                      .members = LIST_OF(ush_member, &(ush_member){.name = "in", .type = &inner})};
    ush_block block = {.type = &outer, .size = 32, .stride = USH_NONE};
    ush_resource buffer = resource_of(USH_RESOURCE_UNIFORM_BUFFER, 'b', 0);
    buffer.block = &block;
    ush_reflection reflection = {
        .unknown = USH_UNKNOWN_USES, .resource_count = 1, .resources = LIST_OF(ush_resource, &buffer)};
    expect(&reflection, 0, "(32 bytes, use of its members unknown)", "unused");
    expect(&reflection, USH_PRESENT_JSON, "\"members\"", "\"used\"");

    block.members_used = (const bool[]){true};
    expect(&reflection, 0, "struct  use of its members unknown\n", "unused");
    expect(&reflection, USH_PRESENT_JSON, "\"size\":32,\"used\":true", "\"size\":16,\"used\"");

    ush_member_use whole = {.is_used = true},
                   part = {true, LIST_OF(ush_member_use, &(ush_member_use){0}, &whole)};
    block.member_use = &whole;
    expect(&reflection, USH_PRESENT_JSON, "\"size\":16,\"used\":true", "false");
    block.member_use = &(ush_member_use){true, LIST_OF(ush_member_use, &part)};
    expect(&reflection, 0, "a     float4  unused\n", "b     float4  unused");
    expect(&reflection, USH_PRESENT_JSON, "\"offset\":0,\"size\":16,\"used\":false",
           "\"offset\":16,\"size\":16,\"used\":false");
}

static void a_heap_index_says_where_it_comes_from(void **state) {
    (void)state;
    ush_resource buffer = resource_of(USH_RESOURCE_UNIFORM_BUFFER, 'b', 5),
                 sampler = resource_of(USH_RESOURCE_SAMPLER, 0, USH_NONE);
    ush_heap_access access = {USH_HEAP_SAMPLER, &sampler, USH_NONE, false,    USH_NONE,
                              USH_NONE,         USH_NONE, USH_NONE, USH_NONE, NULL};
    ush_reflection reflection = {.resources = LIST_OF(ush_resource, &buffer),
                                 .heap_access_count = 1,
                                 .heap_accesses = LIST_OF(ush_heap_access, &access)};
    expect(&reflection, 0, "sampler  computed", "No resources");
    expect(&reflection, USH_PRESENT_JSON, "\"heap\":\"sampler\"", "\"index\"");
    access.index_constant = 0;
    expect(&reflection, USH_PRESENT_JSON, "\"index\":{\"constant\":0}", NULL);
    reflection.resource_count = 1;
    access.index_constant = USH_NONE;
    access.index_resource = 0;
    access.index_offset = 16;
    expect(&reflection, 0, "byte 16 of b5", NULL);
    access.index_member = "ids[].\033";
    expect(&reflection, 0, "ids[].\\x1b in b5", NULL);
}

/* Each struct holds two of the one before, so the last has billions of members. */
static void no_record_escapes_the_limit_on_output(void **state) {
    (void)state;
    enum { DEPTH = 40 };
    static ush_type types[DEPTH];
    static ush_member members[DEPTH];
    static const ush_member *pairs[DEPTH][2];
    for (size_t i = 0; i < DEPTH; i++) {
        members[i].type = i ? &types[i - 1] : &float4;
        pairs[i][0] = pairs[i][1] = &members[i];
        types[i] = (ush_type){.kind = USH_TYPE_STRUCT, .member_count = 2, .members = pairs[i]};
    }
    const ush_type *vast = &types[DEPTH - 1];
    ush_resource buffer = resource_of(USH_RESOURCE_UNIFORM_BUFFER, 0, USH_NONE);
    buffer.block = &(ush_block){.type = vast};
    const ush_node_record *const *records = LIST_OF(ush_node_record, &(ush_node_record){.type = vast});
    const ush_entry_point *const *entries =
        LIST_OF(ush_entry_point,
                &(ush_entry_point){.payload_count = 1,
                                   .payloads = LIST_OF(ush_payload, &(ush_payload){.type = vast})},
                &(ush_entry_point){.node = &(ush_node){.input_count = 1, .inputs = records}},
                &(ush_entry_point){.node = &(ush_node){.output_count = 1, .outputs = records}});
    ush_heap_access access = {.resource = &buffer, .index_resource = USH_NONE};
    const ush_reflection reflections[] = {
        {.entry_point_count = 1, .entry_points = &entries[0]},
        {.entry_point_count = 1, .entry_points = &entries[1]},
        {.entry_point_count = 1, .entry_points = &entries[2]},
        {.heap_access_count = 1, .heap_accesses = LIST_OF(ush_heap_access, &access)},
        {.shader_record_count = 1,
         .shader_records = LIST_OF(ush_shader_record, &(ush_shader_record){.block = buffer.block})},
    };
    for (size_t i = 0; i < sizeof reflections / sizeof reflections[0]; i++) {
        ush_buffer out = {0};
        assert_int_equal(present(&reflections[i], USH_PRESENT_JSON, &out), USH_ERROR_LIMIT);
        assert_int_equal(out.size, 0);
    }
}

/* Indented JSON is written afresh for each member, and so it judges the compact form, which copies. */
static void a_repeated_type_is_written_alike_across_flushes(void **state) {
    (void)state;
    enum { TYPES = 100, MEMBERS = 4000, LONGEST_NAME = 1200 };
    static char letters[LONGEST_NAME + 1];
    static ush_type types[TYPES];
    static ush_member members[MEMBERS];
    static const ush_member *listed[MEMBERS];
    const ush_type *all[TYPES + 1];
    uint64_t seed = 1;
    memset(letters, 'n', LONGEST_NAME);
    for (uint32_t i = 0; i < TYPES; i++) {
        const char *name = letters + random_below(&seed, LONGEST_NAME);
        types[i] = (ush_type){.kind = USH_TYPE_OPAQUE, .index = i, .name = name};
        all[i] = &types[i];
    }
    for (uint32_t i = 0; i < MEMBERS; i++) {
        members[i] =
            (ush_member){.name = "m", .offset = i, .type = &types[random_below(&seed, i % TYPES + 1)]};
        listed[i] = &members[i];
    }
    all[TYPES] =
        &(ush_type){.kind = USH_TYPE_STRUCT, .index = TYPES, .member_count = MEMBERS, .members = listed};
    ush_resource buffer = resource_of(USH_RESOURCE_UNIFORM_BUFFER, 'b', 0);
    buffer.block = &(ush_block){.type = all[TYPES], .stride = USH_NONE};
    ush_reflection reflection = {.type_count = TYPES + 1,
                                 .types = all,
                                 .resource_count = 1,
                                 .resources = LIST_OF(ush_resource, &buffer)};

    ush_buffer indented = {0}, compact = {0};
    assert_int_equal(present(&reflection, USH_PRESENT_JSON | USH_PRESENT_INDENT, &indented), USH_OK);
    size_t size = 0;
    for (size_t i = 0; i < indented.size; i++)
        if (indented.data[i] != ' ' && indented.data[i] != '\n')
            indented.data[size++] = indented.data[i];
    assert_true(size > 1 << 20);
    /* The second time, the buffer has room, and is written in place. */
    for (int round = 0; round < 2; round++) {
        compact.size = 0;
        assert_int_equal(present(&reflection, USH_PRESENT_JSON, &compact), USH_OK);
        assert_int_equal(compact.size, size + 1);
        assert_memory_equal(compact.data, indented.data, size);
    }
    ush_buffer_free(&indented);
    ush_buffer_free(&compact);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_direct3d_resource_has_its_hlsl_type),
        cmocka_unit_test(what_has_no_name_goes_by_its_binding),
        cmocka_unit_test(unknown_is_neither_none_nor_unused),
        cmocka_unit_test(use_is_told_as_deep_as_it_is_known),
        cmocka_unit_test(a_heap_index_says_where_it_comes_from),
        cmocka_unit_test(no_record_escapes_the_limit_on_output),
        cmocka_unit_test(a_repeated_type_is_written_alike_across_flushes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
