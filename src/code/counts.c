#include "code/counts.h"

#include <stdlib.h>

typedef struct counter {
    job *job;
    arena *memory;
    ush_instruction_counts *result;
    string_set opcodes; /* Numbered as the operations are. */
    VECTOR(ush_operation_count *) operations;
} counter;

static bool begin_counts(counter *self, job *work) {
    *self = (counter){.job = work};
    self->result = ushi_result_create(work, sizeof *self->result, &self->memory);
    return self->result;
}

/* USH_NONE on failure. */
static uint32_t operation_number(counter *self, const char *opcode) {
    size_t length = strlen(opcode);
    uint32_t number = ushi_string_set_add(&self->opcodes, &self->job->scratch, opcode, length);
    if (number != self->operations.count)
        return self->job->status ? USH_NONE : number;
    ush_operation_count *added = ARENA_ZEROED(self->memory, ush_operation_count, 1);
    if (!added || !VECTOR_PUSH(self->memory, &self->operations, added))
        return USH_NONE;
    added->opcode = ushi_arena_string(self->memory, opcode, length);
    return number;
}

static int commonest_first(const void *left, const void *right) {
    const ush_operation_count *a = *(const ush_operation_count *const *)left,
                              *b = *(const ush_operation_count *const *)right;
    return a->count == b->count ? strcmp(a->opcode, b->opcode) : a->count < b->count ? 1 : -1;
}

static const ush_instruction_counts *finish_counts(counter *self) {
    if (self->result && self->operations.count) {
        qsort(self->operations.items, self->operations.count, sizeof(void *), commonest_first);
        self->result->operation_count = self->operations.count;
        self->result->operations = (const ush_operation_count *const *)self->operations.items;
    }
    return ushi_result_finish(self->job, self->result);
}

const ush_instruction_counts *ushi_count_code(job *work, const ush_code *code) {
    /* Opcodes are nearly all strings of a table, so their addresses spare most lookups. */
    struct {
        const char *opcode;
        uint32_t number;
    } recent[256] = {{0}};
    counter self;
    if (!begin_counts(&self, work))
        return NULL;
    *self.result = (ush_instruction_counts){.format = code->format,
                                            .shader_count = 1,
                                            .function_count = code->function_count,
                                            .instruction_count = code->instruction_count};
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const ush_instruction *counted = code->instructions[i];
        size_t slot = hash_mix(0, (uintptr_t)counted->opcode) % COUNT_OF(recent);
        if (recent[slot].opcode != counted->opcode) {
            recent[slot].opcode = counted->opcode;
            if ((recent[slot].number = operation_number(&self, counted->opcode)) == USH_NONE)
                break;
        }
        ush_operation_count *operation = self.operations.items[recent[slot].number];
        operation->count++;
        operation->shader_count = 1;
        self.result->classes[counted->instruction_class]++;
    }
    return finish_counts(&self);
}

static void add_counts(counter *self, const ush_instruction_counts *more) {
    ush_instruction_counts *sum = self->result;
    if (!more || !more->shader_count)
        return;
    sum->format = !sum->shader_count || sum->format == more->format ? more->format : USH_FORMAT_UNKNOWN;
    sum->shader_count += more->shader_count;
    sum->function_count += more->function_count;
    sum->instruction_count += more->instruction_count;
    for (size_t i = 0; i < COUNT_OF(sum->classes); i++)
        sum->classes[i] += more->classes[i];
    for (uint32_t i = 0; i < more->operation_count; i++) {
        uint32_t number = operation_number(self, more->operations[i]->opcode);
        if (number == USH_NONE)
            return;
        self->operations.items[number]->count += more->operations[i]->count;
        self->operations.items[number]->shader_count += more->operations[i]->shader_count;
    }
}

ush_status ush_add_instruction_counts(ush_context *context, const ush_instruction_counts *first,
                                      const ush_instruction_counts *second,
                                      const ush_instruction_counts **sum, ush_error *error) {
    job work;
    counter self;
    ushi_job_begin(&work, context, error);
    if (begin_counts(&self, &work)) {
        add_counts(&self, first);
        add_counts(&self, second);
    }
    *sum = finish_counts(&self);
    return ushi_job_end(&work);
}

void ush_instruction_counts_free(const ush_instruction_counts *counts) {
    ushi_result_free(counts);
}
