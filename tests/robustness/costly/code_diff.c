/* Modules whose code is costly to compare with a twin: much of it is alike, so that little can be told apart.
 */
#include "shapes.h"

static void begin_module(ush_buffer *out) {
    append_format(out,
                  "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %%f0 \"main\"\n"
                  "%%void = OpTypeVoid\n%%action = OpTypeFunction %%void\n%%float = OpTypeFloat 32\n"
                  "%%pointer = OpTypePointer Private %%float\n%%v0 = OpConstant %%float 1\n");
}

static void begin_function(ush_buffer *out, uint32_t number) {
    append_format(out, "%%f%u = OpFunction %%void None %%action\n%%b%u = OpLabel\n", number, number);
}

static void end_function(ush_buffer *out) {
    append_format(out, "OpReturn\nOpFunctionEnd\n");
}

static void one_body(ush_buffer *out, uint32_t count, bool is_chain) {
    begin_module(out);
    begin_function(out, 0);
    for (uint32_t i = 1; i < count; i++)
        append_format(out, "%%v%u = %s %%float %%v%u %%v0\n", i, i % 3 ? "OpFAdd" : "OpFMul",
                      is_chain ? i - 1 : 0);
    end_function(out);
}

static void long_chain(ush_buffer *out, uint32_t count) {
    one_body(out, count, true);
}

static void repeated_instructions(ush_buffer *out, uint32_t count) {
    one_body(out, count, false);
}

/* Each has a variable like all the others', and calls the next. */
static void alike_functions(ush_buffer *out, uint32_t count) {
    begin_module(out);
    for (uint32_t i = 0; i < count; i++)
        append_format(out, "%%g%u = OpVariable %%pointer Private\n", i);
    for (uint32_t i = 0; i < count; i++) {
        begin_function(out, i);
        append_format(out, "%%x%u = OpFAdd %%float %%v0 %%v0\nOpStore %%g%u %%x%u\n", i, i, i);
        if (i + 1 < count)
            append_format(out, "%%c%u = OpFunctionCall %%void %%f%u\n", i, i + 1);
        end_function(out);
    }
}

const shape code_diff_shapes[] = {
    {"code-diff-long-chain", long_chain, 200000, true, .verb = "diff-twin"},
    {"code-diff-repeated-instructions", repeated_instructions, 200000, true, .verb = "diff-twin"},
    {"code-diff-alike-functions", alike_functions, 20000, true, .verb = "diff-twin"},
    {0},
};
