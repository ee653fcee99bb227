/* Shaders that are costly to check, lay out, compare or write a header for. One module holds all the stages.
 */
#include "shapes.h"

#include <string.h>

enum { DEEPEST = 250 };

static void append(ush_buffer *out, const char *text) {
    append_bytes(out, text, strlen(text));
}

static void begin(ush_buffer *out) {
    append(out, "OpCapability Shader\nOpMemoryModel Logical GLSL450\n");
}

static void declare_basics(ush_buffer *out) {
    append(out, "%void = OpTypeVoid\n%action = OpTypeFunction %void\n%float = OpTypeFloat 32\n"
                "%uint = OpTypeInt 32 0\n%vector = OpTypeVector %float 4\n%zero = OpConstant %uint 0\n"
                "%one = OpConstant %uint 1\n%many = OpConstant %uint 1000000\n");
}

static void define_main(ush_buffer *out) {
    append(out, "%main = OpFunction %void None %action\n%entry = OpLabel\nOpReturn\nOpFunctionEnd\n");
}

static void begin_compute(ush_buffer *out) {
    begin(out);
    append(out, "OpEntryPoint GLCompute %main \"main\"\n");
}

/* In quotes, and four bytes for each of `count`. */
static void append_long_name(ush_buffer *out, uint32_t count) {
    append(out, " \"");
    for (uint32_t i = 0; i < count; i++)
        append(out, "name");
    append(out, "\"");
}

static void bind(ush_buffer *out, uint32_t variable, uint32_t binding) {
    append_format(out, "OpDecorate %%v%u DescriptorSet 0\nOpDecorate %%v%u Binding %u\n", variable, variable,
                  binding);
}

/* The variable %vN, of the struct %sN. */
static void declare_buffer(ush_buffer *out, uint32_t n) {
    append_format(out, "%%p%u = OpTypePointer StorageBuffer %%s%u\n%%v%u = OpVariable %%p%u StorageBuffer\n",
                  n, n, n, n);
}

/* ---- Many with one name or one number ---- */

static void one_binding(ush_buffer *out, uint32_t count) {
    begin_compute(out);
    for (uint32_t i = 0; i < count; i++) {
        append_format(out, "OpName %%v%u \"same\"\n", i);
        bind(out, i, 0);
    }
    declare_basics(out);
    append(out, "%sampler = OpTypeSampler\n%pointer = OpTypePointer UniformConstant %sampler\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "%%v%u = OpVariable %%pointer UniformConstant\n", i);
    define_main(out);
}

static void declare_wide_buffer(ush_buffer *out, uint32_t n, uint32_t count) {
    append_format(out, "%%s%u = OpTypeStruct", n);
    for (uint32_t i = 0; i < count; i++)
        append(out, " %float");
    append(out, "\n");
    declare_buffer(out, n);
}

static void one_member(ush_buffer *out, uint32_t count) {
    begin_compute(out);
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "OpMemberName %%s0 %u \"same\"\nOpMemberDecorate %%s0 %u Offset 0\n", i, i);
    declare_basics(out);
    declare_wide_buffer(out, 0, count);
    define_main(out);
}

/* Each member's name is the first struct's, and with a number it is another's. */
static void members_named_as_types(ush_buffer *out, uint32_t count) {
    begin_compute(out);
    for (uint32_t i = 0; i < count; i++)
        append_format(
            out, "OpName %%s%u \"A\"\nOpMemberName %%s%u 0 \"shader_A\"\nOpMemberDecorate %%s%u 0 Offset 0\n",
            i, i, i);
    declare_basics(out);
    for (uint32_t i = 0; i < count; i++)
        declare_wide_buffer(out, i, 1);
    define_main(out);
}

/* ---- Many users of one long name ---- */

static void long_block_name(ush_buffer *out, uint32_t count) {
    begin_compute(out);
    append(out, "OpName %s0");
    append_long_name(out, count);
    append(out, "\nOpMemberDecorate %s0 0 Offset 0\n");
    declare_basics(out);
    declare_wide_buffer(out, 0, 1);
    for (uint32_t i = 1; i < count; i++)
        append_format(out, "%%v%u = OpVariable %%p0 StorageBuffer\n", i);
    define_main(out);
}

static void list_ids(ush_buffer *out, const char *stem, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        append_format(out, " %%%s%u", stem, i);
    append(out, "\n");
}

static void long_entry_name(ush_buffer *out, uint32_t count) {
    begin_compute(out);
    append(out, "OpEntryPoint Vertex %main");
    append_long_name(out, count);
    list_ids(out, "v", count);
    declare_basics(out);
    append(out, "%pointer = OpTypePointer Output %float\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "%%v%u = OpVariable %%pointer Output\n", i);
    define_main(out);
}

/* ---- Links ---- */

/* Every input is at location 0, and spans as many outputs as it can. */
static void wide_inputs(ush_buffer *out, uint32_t count) {
    begin(out);
    append(out, "OpEntryPoint Vertex %main \"main\"");
    list_ids(out, "out", count);
    append(out, "OpEntryPoint Fragment %main \"main\"");
    list_ids(out, "in", count);
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "OpDecorate %%out%u Location %u\nOpDecorate %%in%u Location 0\n", i, i, i);
    declare_basics(out);
    append(out, "%array = OpTypeArray %vector %many\n%given = OpTypePointer Output %vector\n"
                "%taken = OpTypePointer Input %array\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "%%out%u = OpVariable %%given Output\n%%in%u = OpVariable %%taken Input\n", i, i);
    define_main(out);
}

/* ---- Stages that each have their own buffer at one binding ---- */

static void begin_rivals(ush_buffer *out, uint32_t count) {
    begin(out);
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "OpEntryPoint MissKHR %%f%u \"f%u\"\n", i, i);
    for (uint32_t i = 0; i < count; i++) {
        bind(out, i, 0);
        append_format(out, "OpMemberDecorate %%s%u 0 Offset 0\n", i);
    }
}

/* The first stage reaches only `member` of its buffer, and the others their first. */
static void define_rivals(ush_buffer *out, uint32_t count, const char *member) {
    append(out, "%inner = OpTypePointer StorageBuffer %float\n");
    for (uint32_t i = 0; i < count; i++)
        append_format(out,
                      "%%f%u = OpFunction %%void None %%action\n%%l%u = OpLabel\n"
                      "%%a%u = OpAccessChain %%inner %%v%u %%%s\n%%x%u = OpLoad %%float %%a%u\n"
                      "OpReturn\nOpFunctionEnd\n",
                      i, i, i, i, i ? "zero" : member, i, i);
}

static void declare_holders(ush_buffer *out, uint32_t first, uint32_t count, const char *stem) {
    for (uint32_t i = first; i < count; i++) {
        append_format(out, "%%s%u = OpTypeStruct %%%s%u\n", i, stem, i % 2);
        declare_buffer(out, i);
    }
}

static void one_wide_rival(ush_buffer *out, uint32_t count) {
    begin_rivals(out, count);
    for (uint32_t i = 1; i < count; i++)
        append_format(out, "OpMemberDecorate %%s0 %u Offset %u\n", i, i * 4);
    declare_basics(out);
    append(out, "%int0 = OpTypeInt 32 1\n%int1 = OpTypeInt 32 1\n");
    declare_wide_buffer(out, 0, count);
    declare_holders(out, 1, count, "int");
    define_rivals(out, count, "one");
}

/* The arrays agree, but their strides differ, and each element is `depth` structs deep. */
static void rival_arrays(ush_buffer *out, uint32_t count, uint32_t depth) {
    begin_rivals(out, count);
    append(out, "OpDecorate %array0 ArrayStride 8\nOpDecorate %array1 ArrayStride 12\n");
    for (uint32_t i = 1; i <= depth; i++)
        append_format(out, "OpMemberDecorate %%t%u 0 Offset 0\n", i);
    declare_basics(out);
    append(out, "%t0 = OpTypeInt 32 1\n");
    for (uint32_t i = 1; i <= depth; i++)
        append_format(out, "%%t%u = OpTypeStruct %%t%u\n", i, i - 1);
    append_format(out, "%%array0 = OpTypeArray %%t%u %%many\n%%array1 = OpTypeArray %%t0 %%many\n", depth);
    declare_holders(out, 0, count, "array");
    define_rivals(out, count, "zero");
}

static void unlike_strides(ush_buffer *out, uint32_t count) {
    rival_arrays(out, count, 0);
}

static void deep_elements(ush_buffer *out, uint32_t count) {
    rival_arrays(out, count, DEEPEST);
}

/* Two chains of structs, each `width` of the one before, which differ only in their leaves. */
static void rival_chains(ush_buffer *out, uint32_t count, uint32_t depth, uint32_t width) {
    begin_rivals(out, count);
    for (uint32_t i = 2; i < 2 * depth; i++)
        for (uint32_t member = 0; member < width; member++)
            append_format(out, "OpMemberDecorate %%t%u %u Offset 0\n", i, member);
    declare_basics(out);
    append_format(out, "%%t0 = OpTypeInt 32 1\n%%t1 = %s\n", width > 1 ? "OpTypeInt 32 0" : "OpTypeFloat 32");
    for (uint32_t i = 2; i < 2 * depth; i++) {
        append_format(out, "%%t%u = OpTypeStruct", i);
        for (uint32_t member = 0; member < width; member++)
            append_format(out, " %%t%u", i - 2);
        append(out, "\n");
    }
    for (uint32_t i = 0; i < count; i++) {
        append_format(out, "%%s%u = OpTypeStruct %%t%u\n", i, 2 * depth - 1 - i % 2);
        declare_buffer(out, i);
    }
    define_rivals(out, count, "zero");
}

static void deep_rivals(ush_buffer *out, uint32_t count) {
    rival_chains(out, count, DEEPEST, 1);
}

static void tripling_rivals(ush_buffer *out, uint32_t count) {
    rival_chains(out, count, DEEPEST, 3);
}

/* Every entry point has one function, which reaches every resource. */
static void entries_times_resources(ush_buffer *out, uint32_t count) {
    enum { RESOURCES = 64 };
    begin(out);
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "OpEntryPoint MissKHR %%main \"f%u\"\n", i);
    for (uint32_t i = 0; i < RESOURCES; i++)
        bind(out, i, i % 2);
    declare_basics(out);
    for (uint32_t i = 0; i < RESOURCES; i++)
        declare_wide_buffer(out, i, 1);
    append(out, "%main = OpFunction %void None %action\n%entry = OpLabel\n");
    for (uint32_t i = 0; i < RESOURCES; i++)
        append_format(out, "%%x%u = OpLoad %%s%u %%v%u\n", i, i, i);
    append(out, "OpReturn\nOpFunctionEnd\n");
}

const shape pipeline_shapes[] = {
    {"pipeline-one-binding", one_binding, 200000, true, .verb = "layout"},
    {"pipeline-one-member", one_member, 60000, true, .verb = "header"},
    {"pipeline-members-named-as-types", members_named_as_types, 10000, true, .verb = "header"},
    {"pipeline-long-block-name", long_block_name, 50000, true, .verb = "diff"},
    {"pipeline-long-entry-name", long_entry_name, 30000, true, .verb = "diff"},
    {"pipeline-wide-inputs", wide_inputs, 20000, true, .verb = "check"},
    {"pipeline-one-wide-rival", one_wide_rival, 20000, true, .verb = "check"},
    {"pipeline-unlike-strides", unlike_strides, 10000, true, .verb = "check"},
    {"pipeline-deep-elements", deep_elements, 5000, true, .verb = "check"},
    {"pipeline-deep-rivals", deep_rivals, 5000, true, .verb = "check"},
    {"pipeline-tripling-rivals", tripling_rivals, 5000, true, .verb = "check"},
    {"pipeline-entries-times-resources", entries_times_resources, 2000, true, .verb = "check"},
    {0},
};
