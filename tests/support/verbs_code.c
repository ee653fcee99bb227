/* The verbs that are built on the record of an instruction. */
#include "support/verbs.h"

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
