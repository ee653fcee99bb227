/* Copies a program with its registers moved. It cannot patch in place, since an index may gain or lose a
 * word. */
#include "dxbc/edit/rebind.h"

#include "container/program.h"

typedef struct mover {
    const register_moves *moves;
    token_stream *out;
    bool has_ranges;

    key_map ranges[CLASS_COUNT]; /* From 5.1 on: a range's id gives its place in `distances`. */
    u32_vector distances;        /* How far each range moves, modulo 2^32. */
} mover;

static void copy_words(token_stream *out, const uint8_t *from, const uint8_t *end) {
    emit_words(out, (view){from, (size_t)(end - from), 0});
}

static uint32_t range_distance(const mover *self, register_class kind, const ush_dxbc_operand *operand) {
    uint32_t entry = ushi_key_map_get(&self->ranges[kind], operand->indices[0].value);
    return entry == USH_NONE ? 0 : self->distances.items[entry];
}

/* From 5.1 on, a use has its register in the second index, and a declaration its last one in the third. */
static uint32_t index_distance(const mover *self, const ush_dxbc_operand *operand, uint32_t level,
                               bool is_declared) {
    register_class kind = class_of_operand(operand);
    uint32_t old = (uint32_t)operand->indices[level].value;
    if (kind == CLASS_COUNT)
        return 0;
    if (!self->has_ranges)
        return level ? 0 : moved_register(self->moves, kind, old) - old;
    return level == 1 || (level == 2 && is_declared && old != USH_NONE) ? range_distance(self, kind, operand)
                                                                        : 0;
}

static bool check_constant_index(const mover *self, const ush_dxbc_operand *operand) {
    register_class kind = class_of_operand(operand);
    return kind == CLASS_COUNT || !operand->indices[0].relative_at || !self->moves->has_moved[kind] ||
           UNSUPPORTED(
               self->out->job, operand->offset,
               "cannot move a %c register: the program chooses one as it runs, by its class instances",
               CLASS_LETTERS[kind]);
}

static const uint8_t *first_index_word(const ush_dxbc_operand *operand) {
    const ush_dxbc_index *first = &operand->indices[0];
    uint32_t at = !operand->index_count ? operand->word_count
                  : first->value_at     ? first->value_at
                                        : first->relative_at;
    return operand->data + (size_t)at * 4;
}

/* The decoder bounds the depth. */
static bool move_operand(mover *self, const ush_dxbc_operand *operand, bool is_declared) {
    uint32_t start = self->out->words.count, token = load32(operand->data);
    if (!check_constant_index(self, operand))
        return false;
    copy_words(self->out, operand->data, first_index_word(operand));
    for (uint32_t level = 0; level < operand->index_count; level++) {
        const ush_dxbc_index *index = &operand->indices[level];
        uint32_t distance = index_distance(self, operand, level, is_declared),
                 value = (uint32_t)index->value + distance;
        uint32_t shift = DXBC_INDEX_FORM_SHIFT + 3 * level, form = token >> shift & 7;
        if (distance && (form == DXBC_INDEX_RELATIVE || form == DXBC_INDEX_32_RELATIVE))
            form = value ? DXBC_INDEX_32_RELATIVE : DXBC_INDEX_RELATIVE;
        token = (token & ~(UINT32_C(7) << shift)) | form << shift;
        if (form == DXBC_INDEX_64 || form == DXBC_INDEX_64_RELATIVE)
            emit(self->out, (uint32_t)(index->value >> 32));
        if (form != DXBC_INDEX_RELATIVE)
            emit(self->out, value);
        ush_dxbc_operand relative;
        if (ush_dxbc_relative(operand, level, &relative) && !move_operand(self, &relative, false))
            return false;
    }
    set_word(self->out, start, token);
    return true;
}

/* Notes how far a declared range moves, and gives its new space. */
static uint32_t move_range(mover *self, const dxbc_instruction *instruction) {
    arena *memory = &self->out->job->scratch;
    const ush_dxbc_operand *operand = &instruction->operands[0];
    register_class kind = class_of_operand(operand);
    resource_slot old = {declared_space(instruction), (uint32_t)operand->indices[1].value};
    resource_slot slot = moved_slot(self->moves, kind, old);
    if (VECTOR_PUSH(memory, &self->distances, slot.binding - old.binding))
        ushi_key_map_set(&self->ranges[kind], memory, operand->indices[0].value, self->distances.count - 1);
    return slot.set;
}

static bool set_length(token_stream *out, const dxbc_instruction *instruction, uint32_t start) {
    const ush_dxbc_instruction *head = &instruction->head;
    uint32_t length = out->words.count - start, growth = length - head->word_count;
    if (!growth || out->job->status)
        return !out->job->status;
    if (head->opcode == DXBC_OP_CUSTOMDATA) {
        set_word(out, start + 1, length);
        set_word(out, start + DXBC_MESSAGE_OPERAND_WORDS_AT,
                 dxbc_word(instruction, DXBC_MESSAGE_OPERAND_WORDS_AT) + growth);
        return true;
    }
    set_word(out, start, dxbc_word(instruction, 0) + (growth << DXBC_LENGTH_SHIFT));
    return length <= DXBC_MAX_LENGTH ||
           UNSUPPORTED(out->job, head->offset, "an instruction would grow past %d words", DXBC_MAX_LENGTH);
}

/* For feature level 9, a vertex shader says which constant buffers hold its clip planes. After a count, each
 * mapping is two words that start with the buffer's 16-bit number. */
static bool move_clip_planes(mover *self, const dxbc_instruction *instruction) {
    enum { COUNT_AT = 2, FIRST_AT = 3, MAPPING_WORDS = 2 };
    const ush_dxbc_instruction *head = &instruction->head;
    uint32_t start = self->out->words.count;
    uint32_t count = head->word_count > COUNT_AT ? dxbc_word(instruction, COUNT_AT) : 0;
    if (count && count > (head->word_count - FIRST_AT) / MAPPING_WORDS)
        return MALFORMED(self->out->job, head->offset,
                         "%u clip-plane mappings run past the end of their block", count);
    emit_words(self->out, dxbc_words(head));
    for (uint32_t at = FIRST_AT; count--; at += MAPPING_WORDS) {
        uint32_t word = dxbc_word(instruction, at);
        set_word(self->out, start + at,
                 (word & 0xffff0000) | (uint16_t)moved_register(self->moves, CLASS_B, word & 0xffff));
    }
    return true;
}

static bool check_render_targets(const register_moves *moves, uint32_t first_slot) {
    const ush_reflection *reflection = moves->plan->reflection;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        uint32_t slot = moves->plan->slots[i].binding;
        if (resource->register_class == 'u' && slot != resource->binding && slot < first_slot &&
            !INCONSISTENT(moves->job, USH_NO_OFFSET,
                          "%.48s at u%u would take a render target's slot: the shader writes o%u, so its "
                          "UAVs start at u%u",
                          resource_label(resource), slot, first_slot - 1, first_slot))
            return false;
    }
    return true;
}

static bool move_instruction(mover *self, const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    if (!instruction->row)
        return UNSUPPORTED(self->out->job, head->offset,
                           "cannot rebind: opcode %u is not known, so its registers cannot be found",
                           head->opcode);
    if (head->opcode == DXBC_OP_CUSTOMDATA && head->controls == DXBC_DATA_CLIP_PLANES)
        return move_clip_planes(self, instruction);
    const ush_dxbc_operand *declared = declared_operand(instruction);
    bool is_range = self->has_ranges && declared && class_of_operand(declared) != CLASS_COUNT &&
                    declared->index_count == 3 && instruction->used_words > head->first_trailing;
    uint32_t start = self->out->words.count, space = is_range ? move_range(self, instruction) : 0;
    const uint8_t *rest = head->data;
    ush_dxbc_operands operands;
    ush_dxbc_operand operand;
    for (ush_dxbc_operands_begin(&operands, head); ush_dxbc_next_operand(&operands, &operand);) {
        copy_words(self->out, rest, operand.data);
        if (!move_operand(self, &operand, declared != NULL))
            return false;
        rest = operand.data + (size_t)operand.word_count * 4;
    }
    copy_words(self->out, rest, head->data + (size_t)head->word_count * 4);
    if (is_range)
        set_word(self->out, self->out->words.count - (head->word_count - instruction->used_words) - 1, space);
    return set_length(self->out, instruction, start);
}

bool ushi_dxbc_rebind_code(const register_moves *moves, const container *box, token_stream *out) {
    ush_dxbc_walker walker;
    dxbc_instruction instruction;
    if (!ushi_dxbc_begin(out->job, box, &walker))
        return false;
    mover self = {.moves = moves, .out = out, .has_ranges = dxbc_has_ranges(&walker)};
    copy_words(out, walker.state.data, walker.state.data + walker.state.at);
    uint32_t first_slot = 0;
    while (ushi_dxbc_next(&walker, &instruction)) {
        first_slot = MAX(first_slot, first_uav_slot(&walker, &instruction));
        if (!move_instruction(&self, &instruction))
            return false;
    }
    set_word(out, LENGTH_WORD, out->words.count);
    return ushi_dxbc_end(out->job, &walker) && check_render_targets(moves, first_slot);
}
