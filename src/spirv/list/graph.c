/* Each function's blocks and branches, for a control-flow graph. */
#include "spirv/list/print.h"
#include "spirv/spirv.h"

typedef struct grapher {
    graph *out;
    printer printer;
    id_table owners;   /* For each label, the id of its function. */
    uint32_t function; /* The one that is open. */
    instruction label; /* Of the block that is open; all zeros before a function's first. */
} grapher;

static bool find_owners(grapher *self) {
    const stream *input = self->printer.input;
    if (!ushi_spirv_ids_init(&self->owners, &input->job->scratch, &input->header, sizeof(uint32_t)))
        return false;
    uint32_t function = 0;
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        if (inst.opcode == OP_FUNCTION || inst.opcode == OP_FUNCTION_END)
            function = inst.opcode == OP_FUNCTION ? word_at(inst, 2) : 0;
        uint32_t *owner =
            inst.opcode == OP_LABEL ? ID_CLAIM(&self->owners, uint32_t, word_at(inst, 1)) : NULL;
        if (owner)
            *owner = function;
    }
    return !input->job->status;
}

static void add_edge(grapher *self, instruction branch, uint32_t word, edge_kind kind, uint64_t case_value) {
    const stream *input = self->printer.input;
    uint32_t label = word_at(branch, word);
    if (*ID_FIND(&self->owners, uint32_t, label) == self->function)
        ushi_graph_add_edge(self->out, label, kind, case_value);
    else
        ushi_fail(input->job, USH_ERROR_MALFORMED, file_offset(input, branch),
                  "%%%u is not a block of the function that branches to it", label);
}

static void add_cases(grapher *self, instruction branch) {
    const ush_spirv_tracker *tracker = self->printer.tracker;
    number_type selector = tracked(tracker, tracked(tracker, word_at(branch, 1))->type)->number;
    uint32_t words = number_words(selector);
    bool is_signed = selector.format == USH_SPIRV_NUMBER_SIGNED;
    add_edge(self, branch, 2, EDGE_DEFAULT, 0);
    for (uint32_t at = 3; at + words < branch.count; at += words + 1) {
        uint64_t value = literal_at(branch, at, selector);
        if (is_signed)
            value = (uint64_t)sign_extend(value, words * 32);
        add_edge(self, branch, at + words, is_signed ? EDGE_SIGNED_CASE : EDGE_CASE, value);
    }
}

static void add_edges(grapher *self, instruction inst) {
    if (inst.opcode == OP_BRANCH) {
        add_edge(self, inst, 1, EDGE_PLAIN, 0);
    } else if (inst.opcode == OP_BRANCH_CONDITIONAL) {
        add_edge(self, inst, 2, EDGE_TRUE, 0);
        add_edge(self, inst, 3, EDGE_FALSE, 0);
    } else if (inst.opcode == OP_SWITCH) {
        add_cases(self, inst);
    } else if (inst.opcode == OP_SELECTION_MERGE || inst.opcode == OP_LOOP_MERGE) {
        add_edge(self, inst, 1, EDGE_MERGE, 0);
        if (inst.opcode == OP_LOOP_MERGE)
            add_edge(self, inst, 2, EDGE_CONTINUE, 0);
    }
}

static void print_name(grapher *self, uint32_t id) {
    text *label = &self->out->label;
    label->at = put_id(text_reserve(label), self->printer.names, id);
}

static void end_block(grapher *self, const uint8_t *end) {
    uint32_t block = word_at(self->label, 1);
    print_name(self, block);
    text_char(&self->out->label, '\n');
    ushi_spirv_print_fast(&self->printer, &self->out->label, (instruction_run){self->label, end});
    ushi_graph_end_block(self->out, block);
}

static void begin_block(grapher *self, instruction label) {
    if (self->label.words) {
        end_block(self, label.words);
    } else {
        print_name(self, self->function);
        ushi_graph_begin_function(self->out);
    }
    self->label = label;
}

static void end_function(grapher *self, const uint8_t *end) {
    if (self->label.words) {
        end_block(self, end);
        ushi_graph_end_function(self->out);
    }
    self->label = (instruction){0};
}

static void take_instruction(grapher *self, instruction inst) {
    if (inst.opcode == OP_FUNCTION || inst.opcode == OP_FUNCTION_END) {
        end_function(self, inst.words);
        self->function = inst.opcode == OP_FUNCTION ? word_at(inst, 2) : 0;
    } else if (inst.opcode == OP_LABEL && self->function) {
        begin_block(self, inst);
    } else if (self->label.words) {
        add_edges(self, inst);
    }
}

bool ushi_spirv_graph(job *work, view bytes, graph *out) {
    stream input;
    survey found = {0};
    if (!ushi_spirv_stream_open_released(&input, work, bytes, &work->scratch))
        return false;
    grapher self = {.out = out,
                    .printer = {.input = &input, .tracker = &found.tracker, .names = &found.names.spans}};
    if (!ushi_spirv_survey(&input, 0, &found) || !find_owners(&self))
        return false;
    out->indents_lines = true;
    for (instruction inst = before_first(&input); !work->status && next_instruction(&input, &inst);)
        take_instruction(&self, inst);
    return !work->status;
}
