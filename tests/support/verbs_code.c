/* The verbs that are built on the record of an instruction. */
#include "support/verbs.h"

#include <stdlib.h>
#include <string.h>
#include <unshade/code.h>
#include <unshade/present.h>

static const ush_present_options as_json = {.size = sizeof as_json, .flags = USH_PRESENT_JSON};

static void touch_code(trial *self, const ush_code *code) {
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const ush_instruction *instruction = code->instructions[i];
        self->checksum += code->functions[instruction->function]->instruction_count;
        touch_string(self, instruction->opcode);
        for (uint32_t j = 0; j < instruction->reference_count; j++)
            touch_string(self, code->references[instruction->references[j]->number]->name);
    }
}

ush_status read_code(trial *self) {
    const ush_code *code;
    if (ush_read_code(self->context, self->shader, NULL, &code, &self->error))
        return self->error.status;
    touch_code(self, code);
    ush_status status = ush_present_code(self->context, code, NULL, &as_json, self->writer, &self->error);
    if (!status)
        status = ush_present_code(self->context, code, NULL, NULL, self->writer, &self->error);
    ush_code_free(code);
    return status;
}

ush_status list_code(trial *self) {
    ush_code_options options = {.size = sizeof options,
                                .flags = USH_CODE_SHOW_REFERENCES | USH_CODE_SHOW_SOURCE,
                                .list_flags = USH_LIST_OFFSETS};
    const ush_code *code;
    if (ush_list_code(self->context, self->shader, &options, self->writer, &code, &self->error))
        return self->error.status;
    touch_code(self, code);
    ush_code_free(code);
    return USH_OK;
}

ush_status count_code(trial *self) {
    const ush_instruction_counts *counts, *sum = NULL;
    if (ush_count_instructions(self->context, self->shader, &counts, &self->error))
        return self->error.status;
    ush_status status = ush_add_instruction_counts(self->context, counts, counts, &sum, &self->error);
    if (!status)
        status = ush_present_instruction_counts(self->context, sum, &as_json, self->writer, &self->error);
    if (!status)
        status = ush_present_instruction_counts(self->context, counts, NULL, self->writer, &self->error);
    ush_instruction_counts_free(sum);
    ush_instruction_counts_free(counts);
    return status;
}

/* Any shader is the same as itself, however it is damaged. */
ush_status diff_code(trial *self) {
    bool differs;
    if (ush_diff_code(self->context, self->shader, self->shader, NULL, self->writer, &differs, &self->error))
        return self->error.status;
    if (differs)
        abort();
    return USH_OK;
}

/* Swaps about one in eight of a little-endian module's instructions with the next, if they are of one size.
 */
static void shuffle_instructions(uint8_t *bytes, size_t size) {
    for (size_t at = 20, length;
         at + 4 <= size && (length = 4 * (size_t)(bytes[at + 2] | bytes[at + 3] << 8)); at += length) {
        if (at + 2 * length > size || memcmp(bytes + at + 2, bytes + at + length + 2, 2) != 0 ||
            (uint32_t)(at * 2654435761U) >> 29)
            continue;
        for (size_t i = at; i < at + length; i++) {
            uint8_t kept = bytes[i];
            bytes[i] = bytes[i + length];
            bytes[i + length] = kept;
        }
    }
}

/* A shader and itself align at once, so this gives SPIR-V a twin with changes all through it. */
ush_status diff_with_twin(trial *self) {
    size_t size = ush_shader_size(self->shader);
    if (ush_shader_format(self->shader) != USH_FORMAT_SPIRV)
        return USH_OK;
    uint8_t *bytes = malloc(size);
    if (!bytes)
        abort();
    shuffle_instructions(memcpy(bytes, ush_shader_data(self->shader), size), size);
    ush_shader *twin = NULL;
    if (!ush_open(self->context, bytes, size, &twin, &self->error))
        ush_diff_code(self->context, self->shader, twin, NULL, self->writer, NULL, &self->error);
    ush_close(twin);
    free(bytes);
    return self->error.status;
}
