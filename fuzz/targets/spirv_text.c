/* SPIR-V listings: the assembler, and all that follows from its result.
 * Seeds: spirv/%.spv.txt source/%.spvasm
 */
#include "spirv_answers.h"
#include "spirv_mutations.h"

static const char *pick_token(uint64_t *seed) {
    static const char *const tokens[] = {"",
                                         "%1",
                                         "%0",
                                         "%4294967295",
                                         "%x =",
                                         "!1",
                                         "!0x30015",
                                         "-0",
                                         "1e39",
                                         "1e-46",
                                         "0x1p+128",
                                         "-0x1.8p-149",
                                         "0x.p1",
                                         "65504.5",
                                         "010",
                                         "0xffff",
                                         "-128",
                                         "4294967296",
                                         "\"a\\\"\"",
                                         "\"\r\n\"",
                                         "OpUnknown(9999, 2) 1",
                                         "IAdd",
                                         "Select",
                                         "FMix",
                                         "16 0",
                                         "64 1",
                                         "CompositeExtract",
                                         "8 Float8E4M3EXT",
                                         "8 Float8UnsignedE8M0EXT",
                                         "8 MXInt8EXT",
                                         "4 Float4E2M1EXT",
                                         "Aligned|Volatile 4",
                                         "\"OpenCL.std\"",
                                         "\"NonSemantic.X\"",
                                         "; Version: 99 (provisional)\n"};
    static const char *const kinds[] = {"Decoration", "StorageClass", "ExecutionMode", "ExecutionModel",
                                        "BuiltIn"};
    const char *name = NULL, *kind = kinds[pick(seed, sizeof kinds / sizeof *kinds)];
    if (pick(seed, 2))
        return tokens[pick(seed, sizeof tokens / sizeof *tokens)];
    if (!pick(seed, 3))
        return ush_spirv_opcode_name(pick_opcode(seed));
    while (!name)
        name = ush_spirv_enum_name(kind, pick_enumerant(seed));
    return name;
}

static void replace_token(const uint8_t *text, size_t size, uint64_t *seed, ush_buffer *out) {
    size_t first = pick(seed, size);
    while (first < size && text[first] <= ' ')
        first++;
    size_t end = first;
    while (first && text[first - 1] > ' ')
        first--;
    while (end < size && text[end] > ' ')
        end++;
    const char *token = pick_token(seed);
    ush_writer writer = ush_buffer_writer(out);
    writer.write(out, text, first);
    writer.write(out, token, strlen(token));
    writer.write(out, text + end, size - end);
}

/* The listing of a changed module has operands that fit their opcode. */
static void change_instruction(const uint8_t *text, size_t size, uint64_t *seed, ush_buffer *out) {
    ush_buffer binary = {0}, changed = {0};
    ush_error error = {0};
    if (!assemble_text(text, size, 0, &binary, &error) &&
        mutate_module(binary.data, binary.size, seed, &changed) &&
        list_module(changed.data, changed.size, USH_LIST_NO_INDENT, out, &error))
        out->size = 0;
    ush_buffer_free(&binary);
    ush_buffer_free(&changed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    uint64_t state = seed;
    ush_buffer changed = {0};
    uint32_t choice = pick(&state, 3);
    if (choice && size)
        (choice == 1 ? replace_token : change_instruction)(data, size, &state, &changed);
    return take_mutant(&changed, data, size, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ush_buffer binary = {0};
    ush_error error = {0};
    if (!assemble_text(data, size, size % 2 ? USH_ASSEMBLE_PRESERVE_NUMERIC_IDS : 0, &binary, &error))
        check_spirv(binary.data, binary.size);
    else
        REQUIRE(!binary.size && (error.offset == USH_NO_OFFSET || error.offset <= size), &error);
    ush_buffer_free(&binary);
    return 0;
}
