/* Follows OpLine and the debug-info sets. Whichever set a line last is the one that counts.
 *
 * A debug instruction comes after those that it refers to, so one pass in order resolves all of them, and no
 * chain of scopes or calls can be a cycle. */
#include "spirv/code/code.h"

/* The three sets share these numbers, but only the non-semantic one has the last two. */
enum {
    DEBUG_FUNCTION = 20,
    DEBUG_LEXICAL_BLOCK = 21,
    DEBUG_DISCRIMINATOR = 22,
    DEBUG_SCOPE = 23,
    DEBUG_NO_SCOPE = 24,
    DEBUG_INLINED_AT = 25,
    DEBUG_SOURCE = 35,
    DEBUG_LINE = 103,
    DEBUG_NO_LINE = 104
};

/* What is known of a string, a source, a scope or an inlined call. */
typedef struct debug_fact {
    const ush_source_position *position;
    uint32_t depth; /* Of a call: how many calls it is inlined in. */
} debug_fact;

static const ush_source_position nowhere = {.file = ""};

bool ushi_spirv_begin_positions(position_tracker *self, const module_index *index, code_builder *code) {
    *self = (position_tracker){.index = index, .code = code};
    return ushi_spirv_ids_init(&self->facts, &code->job->scratch, &index->input.header, sizeof(debug_fact));
}

static const ush_source_position *remember(position_tracker *self, uint32_t id,
                                           ush_source_position position) {
    const ush_source_position *kept = ushi_add_source_position(self->code, &position);
    debug_fact *fact = ID_CLAIM(&self->facts, debug_fact, id);
    if (fact)
        fact->position = kept;
    return kept ? kept : &nowhere;
}

/* A string has its text as the `file`. It is copied only now, since some strings are whole sources. */
static const ush_source_position *fact_at(position_tracker *self, instruction inst, uint32_t word) {
    uint32_t id = word_or(inst, word, 0);
    const ush_source_position *known = ID_FIND(&self->facts, debug_fact, id)->position;
    if (known)
        return known;
    instruction definition = definition_of(self->index, id);
    const char *string = definition.opcode == OP_STRING ? string_at(definition, 2) : NULL;
    return string
               ? remember(self, id,
                          (ush_source_position){.file = ushi_code_string(self->code, string, strlen(string))})
               : &nowhere;
}

/* The non-semantic set has constants where the others have literals. */
static uint32_t number_at(const position_tracker *self, instruction inst, uint32_t word, uint32_t set) {
    uint32_t number = word_or(inst, word, 0);
    if (set == GROUP_NON_SEMANTIC_SHADER_DEBUG_INFO)
        number = fixed_value(self->index, number);
    return number == USH_NONE ? 0 : number;
}

/* NULL unless it is a call with a line. */
static const ush_source_position *call_at(position_tracker *self, instruction inst, uint32_t word) {
    const ush_source_position *call = fact_at(self, inst, word);
    return call->line ? call : NULL;
}

static void set_line(position_tracker *self, const char *file, uint32_t line, uint32_t column) {
    ush_source_position *pending = &self->pending;
    if (pending->file != file || pending->line != line || pending->column != column)
        self->current = NULL;
    pending->file = file;
    pending->line = line;
    pending->column = column;
    self->is_fresh = true;
}

static void set_scope(position_tracker *self, const char *function, const ush_source_position *inlined_at) {
    self->pending.function = function;
    self->pending.inlined_at = inlined_at;
    self->current = NULL;
}

/* Whoever shows a position shows its callers too, so the chain counts against the nesting limit. */
static void note_call(position_tracker *self, instruction inst, uint32_t set) {
    /* From version 200 of the non-semantic set, a column comes before the scope. */
    bool has_column = definition_of(self->index, word_or(inst, 6, 0)).opcode == OP_CONSTANT;
    const ush_source_position *scope = fact_at(self, inst, 6U + has_column);
    remember(self, word_at(inst, 2),
             (ush_source_position){scope->file, number_at(self, inst, 5, set),
                                   has_column ? number_at(self, inst, 6, set) : 0, scope->function,
                                   call_at(self, inst, 7U + has_column)});
    uint32_t depth = ID_FIND(&self->facts, debug_fact, word_or(inst, 7U + has_column, 0))->depth + 1;
    debug_fact *fact = ID_CLAIM(&self->facts, debug_fact, word_at(inst, 2));
    if (fact &&
        within_nesting_limit(self->code->job, depth, file_offset(&self->index->input, inst), "inlined calls"))
        fact->depth = depth;
}

static void note_scope(position_tracker *self, instruction inst, uint32_t source_word, const char *function) {
    remember(self, word_at(inst, 2),
             (ush_source_position){.file = fact_at(self, inst, source_word)->file,
                                   .function = function && *function ? function : NULL});
}

void ushi_spirv_note_debug_info(position_tracker *self, instruction inst, uint32_t set) {
    if (inst.opcode == OP_LINE)
        set_line(self, fact_at(self, inst, 1)->file, word_at(inst, 2), word_at(inst, 3));
    else if (inst.opcode == OP_NO_LINE)
        set_line(self, "", 0, 0);
    if (set != GROUP_NON_SEMANTIC_SHADER_DEBUG_INFO && set != GROUP_OPEN_CL_DEBUG_INFO_100 &&
        set != GROUP_DEBUG_INFO)
        return;
    switch (word_at(inst, 4)) {
    case DEBUG_SOURCE: note_scope(self, inst, 5, NULL); break;
    case DEBUG_FUNCTION: note_scope(self, inst, 7, fact_at(self, inst, 5)->file); break;
    case DEBUG_LEXICAL_BLOCK: note_scope(self, inst, 5, fact_at(self, inst, 8)->function); break;
    case DEBUG_DISCRIMINATOR: note_scope(self, inst, 5, fact_at(self, inst, 7)->function); break;
    case DEBUG_INLINED_AT: note_call(self, inst, set); break;
    case DEBUG_SCOPE: set_scope(self, fact_at(self, inst, 5)->function, call_at(self, inst, 6)); break;
    case DEBUG_NO_SCOPE: set_scope(self, NULL, NULL); break;
    case DEBUG_LINE:
        set_line(self, fact_at(self, inst, 5)->file, number_at(self, inst, 6, set),
                 number_at(self, inst, 8, set));
        break;
    case DEBUG_NO_LINE: set_line(self, "", 0, 0); break;
    default: break;
    }
}

const ush_source_position *ushi_spirv_position_of(position_tracker *self, instruction inst) {
    /* A line or a scope lasts to the end of its block. A line that comes just before a function or a label is
     * meant for it. */
    if (inst.opcode == OP_LABEL || inst.opcode == OP_FUNCTION) {
        self->pending.line = self->is_fresh ? self->pending.line : 0;
        set_scope(self, NULL, NULL);
    }
    self->is_fresh &= inst.opcode == OP_FUNCTION || inst.opcode == OP_FUNCTION_PARAMETER;
    if (!self->pending.line || !self->function)
        return NULL;
    if (!self->current) {
        ush_source_position position = self->pending;
        position.function = position.function ? position.function : self->function;
        self->current = ushi_add_source_position(self->code, &position);
    }
    return self->current;
}
