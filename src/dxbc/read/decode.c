#include "dxbc/read/decode.h"

#include "container/describe.h"

typedef enum fault { NO_FAULT, NO_PROGRAM, NO_LENGTH, PAST_END, TOO_SHORT, BAD_OPERAND } fault;

enum { LOOKAHEAD = 24 };

/* ---- Operands ---- */

static bool decode_index(view words, size_t *at, unsigned form, unsigned depth, ush_dxbc_index *index) {
    static const uint8_t constant_sizes[] = {4, 8, 0, 4, 8};
    if (form >= COUNT_OF(constant_sizes) || !view_holds(words, *at, constant_sizes[form]))
        return false;
    size_t size = constant_sizes[form];
    *index = (ush_dxbc_index){0, size ? (uint32_t)(*at / 4) : 0, 0};
    /* A 64-bit index has its high word first. */
    for (size_t end = *at + size; *at < end; *at += 4)
        index->value = index->value << 32 | load32(words.data + *at);
    if (form < DXBC_INDEX_RELATIVE)
        return true;
    ush_dxbc_operand relative;
    if (depth >= DXBC_MAX_INDEX_DEPTH ||
        !ushi_dxbc_decode_operand(view_part(words, *at, words.size - *at), depth + 1, &relative))
        return false;
    index->relative_at = (uint32_t)(*at / 4);
    *at += (size_t)relative.word_count * 4;
    return true;
}

static bool decode_modifiers(view words, size_t *at, ush_dxbc_operand *operand) {
    for (uint32_t token = DXBC_EXTENDED; token & DXBC_EXTENDED; *at += 4) {
        if (*at >= words.size)
            return false;
        token = load32(words.data + *at);
        if ((token & DXBC_EXTENDED_KIND_MASK) == DXBC_EXTENDED_MODIFIER) {
            operand->modifiers = token >> DXBC_MODIFIER_SHIFT & 3;
            operand->min_precision = token >> DXBC_PRECISION_SHIFT & 7;
            operand->non_uniform = token & DXBC_NON_UNIFORM;
        }
    }
    return true;
}

/* Four components of doubles are two doubles. */
static bool decode_literal(view words, size_t *at, ush_dxbc_operand *operand) {
    bool is_one_double = operand->type == USH_DXBC_OPERAND_IMMEDIATE64 && operand->component_count == 1;
    operand->value_count = is_one_double ? 2 : operand->component_count;
    if (!view_holds(words, *at, (size_t)operand->value_count * 4))
        return false;
    for (unsigned i = 0; i < operand->value_count; i++, *at += 4)
        operand->values[i] = load32(words.data + *at);
    return true;
}

FORCE_INLINE void decode_token(view words, uint32_t token, ush_dxbc_operand *operand) {
    enum { NONE = USH_DXBC_SELECT_NONE };
    /* Both tables are indexed by the token's size and selection, which are its low four bits. */
    static const uint8_t selections[16] = {NONE, NONE, 0, NONE, NONE, NONE, 1,    NONE,
                                           NONE, NONE, 2, NONE, NONE, NONE, NONE, NONE};
    static const uint8_t component_bits[16] = {[2] = 0x0f, [6] = 0xff, [10] = 0x03};
    operand->data = words.data;
    operand->offset = words.origin;
    operand->type = (uint8_t)(token >> DXBC_TYPE_SHIFT);
    /* The sizes 0, 1 and 2 stand for their squares. */
    operand->component_count = (uint8_t)((token & 3) * (token & 3));
    operand->selection = selections[token & 15];
    operand->components = (uint8_t)(token >> DXBC_COMPONENTS_SHIFT & component_bits[token & 15]);
    operand->modifiers = operand->min_precision = operand->value_count = 0;
    operand->non_uniform = false;
    operand->index_count = token >> DXBC_INDEX_COUNT_SHIFT & 3;
    operand->indices[0] = operand->indices[1] = operand->indices[2] = (ush_dxbc_index){0};
}

/* A size of 3 is invalid, and so is a selection of 3 with four components. */
static inline bool has_valid_components(uint32_t token) {
    enum {
        SIZE_3 = 1 << 3 | 1 << 7 | 1 << 11 | 1 << 15,
        SELECTION_3 = 1 << DXBC_SELECT(3, 0),
        VALID = 0xffff & ~(SIZE_3 | SELECTION_3)
    };
    return VALID >> (token & 15) & 1;
}

bool ushi_dxbc_decode_operand(view words, unsigned depth, ush_dxbc_operand *operand) {
    if (words.size < 4 || !has_valid_components(load32(words.data)))
        return false;
    uint32_t token = load32(words.data);
    decode_token(words, token, operand);
    size_t at = 4;
    if (token & DXBC_EXTENDED && !decode_modifiers(words, &at, operand))
        return false;
    if (dxbc_is_literal(operand->type) && !decode_literal(words, &at, operand))
        return false;
    for (unsigned i = 0; i < operand->index_count; i++)
        if (!decode_index(words, &at, token >> (DXBC_INDEX_FORM_SHIFT + 3 * i) & 7, depth,
                          &operand->indices[i]))
            return false;
    operand->word_count = (uint32_t)(at / 4);
    return true;
}

/* Most operands are an r, v or o register with one constant index. Taking one from the index count
 * leaves a number as small as those three types only if all the higher fields are zero. */
static inline bool is_basic_register(uint32_t token) {
    uint32_t type = (token >> DXBC_TYPE_SHIFT) - (1 << (DXBC_INDEX_COUNT_SHIFT - DXBC_TYPE_SHIFT));
    return type <= USH_DXBC_OPERAND_OUTPUT && has_valid_components(token);
}

FORCE_INLINE uint32_t decode_basic_register(view words, ush_dxbc_operand *operand) {
    decode_token(words, load32(words.data), operand);
    operand->indices[0] = (ush_dxbc_index){load32(words.data + 4), 1, 0};
    return operand->word_count = 2;
}

/* The fast path for nearly every other operand: a literal, or a known register with up to two constant
 * indices and perhaps `-` or `|`. Which comes next cannot be predicted, so it selects with masks, not
 * branches. It reads up to LOOKAHEAD bytes, and gives the operand's length in words, or zero if it cannot
 * decode it. */
FORCE_INLINE uint32_t decode_operand_fast(view words, ush_dxbc_operand *operand) {
    enum { INDEX_FORMS = 0x1ff << DXBC_INDEX_FORM_SHIFT, MODIFIERS = 3 << DXBC_MODIFIER_SHIFT };
    uint32_t token = load32(words.data), is_extended = token >> 31,
             extended = load32(words.data + 4) & (0 - is_extended);
    uint32_t type = token >> DXBC_TYPE_SHIFT & 0xff, levels = token >> DXBC_INDEX_COUNT_SHIFT & 3;
    uint32_t is_literal = type == USH_DXBC_OPERAND_IMMEDIATE32,
             values = (token & 3) * (token & 3) & (0 - is_literal);
    uint32_t is_rare = (token & INDEX_FORMS) | ((extended & ~(uint32_t)MODIFIERS) ^ is_extended) |
                       !has_valid_components(token);
    if (UNLIKELY(is_rare || levels == 3 || type >= DXBC_OPERAND_TYPE_COUNT ||
                 type == USH_DXBC_OPERAND_IMMEDIATE64 || (is_literal & (levels || !values))))
        return 0;
    uint32_t first = 1 + is_extended, has_first = 0 - (uint32_t)(levels > 0), has_second = 0 - (levels >> 1),
             after[4];
    for (size_t i = 0; i < 4; i++)
        after[i] = load32(words.data + (first + i) * 4);
    decode_token(words, token, operand);
    memcpy(operand->values, after, sizeof after);
    operand->modifiers = (uint8_t)(extended >> DXBC_MODIFIER_SHIFT);
    operand->value_count = (uint8_t)values;
    operand->indices[0] = (ush_dxbc_index){after[0] & has_first, first & has_first, 0};
    operand->indices[1] = (ush_dxbc_index){after[1] & has_second, (first + 1) & has_second, 0};
    return operand->word_count = first + levels + values;
}

/* ---- Instructions ---- */

static view words_between(const ush_dxbc_instruction *head, uint32_t first, uint32_t end) {
    return (view){head->data + (size_t)first * 4, (size_t)(end - first) * 4,
                  head->offset + (size_t)first * 4};
}

static void decode_extension(ush_dxbc_instruction *head, uint32_t token) {
    switch (token & DXBC_EXTENDED_KIND_MASK) {
    case DXBC_EXTENDED_TEXEL_OFFSET:
        for (unsigned i = 0; i < 3; i++)
            head->texel_offset[i] = (int8_t)sign_extend(token >> (DXBC_TEXEL_OFFSET_SHIFT + 4 * i), 4);
        break;
    case DXBC_EXTENDED_DIMENSION:
        head->dimension = token >> DXBC_DIMENSION_SHIFT & DXBC_MAX_DIMENSION;
        head->stride = token >> DXBC_STRIDE_SHIFT & DXBC_MAX_STRIDE;
        break;
    case DXBC_EXTENDED_RETURN_TYPES:
        for (unsigned i = 0; i < 4; i++)
            head->return_types[i] = token >> (DXBC_RETURN_TYPES_SHIFT + 4 * i) & 15;
        break;
    default: return;
    }
    head->extensions |= 1U << (token & DXBC_EXTENDED_KIND_MASK);
}

static fault decode_message(dxbc_instruction *instruction) {
    ush_dxbc_instruction *head = &instruction->head;
    if (head->word_count < DXBC_MESSAGE_HEADER_WORDS)
        return TOO_SHORT;
    uint32_t at = DXBC_MESSAGE_HEADER_WORDS,
             text_words = dxbc_word(instruction, DXBC_MESSAGE_TEXT_LENGTH_AT) / 4 + 1,
             operand_words = dxbc_word(instruction, DXBC_MESSAGE_OPERAND_WORDS_AT);
    if ((uint64_t)at + operand_words + text_words > head->word_count)
        return TOO_SHORT;
    head->operand_count = dxbc_word(instruction, DXBC_MESSAGE_OPERAND_COUNT_AT);
    head->first_operand = at;
    head->first_trailing = at + operand_words;
    instruction->used_words = head->first_trailing + text_words;
    for (uint32_t i = 0; i < head->operand_count; i++) {
        ush_dxbc_operand spare, *operand = i < DXBC_MAX_OPERANDS ? &instruction->operands[i] : &spare;
        if (!ushi_dxbc_decode_operand(words_between(head, at, head->first_trailing), 0, operand))
            return BAD_OPERAND;
        operand->role = USH_DXBC_ROLE_SOURCE;
        operand->value_type = USH_DXBC_VALUE_UNTYPED;
        at += operand->word_count;
    }
    return NO_FAULT;
}

static fault decode_custom_data(dxbc_instruction *instruction) {
    ush_dxbc_instruction *head = &instruction->head;
    head->controls = dxbc_word(instruction, 0) >> DXBC_CONTROLS_SHIFT;
    head->first_operand = head->first_trailing = 2;
    return head->controls == DXBC_DATA_MESSAGE ? decode_message(instruction) : NO_FAULT;
}

static uint64_t trailing_words(const dxbc_instruction *instruction, bool has_ranges) {
    /* Before 5.1, and from it on. */
    static const uint8_t counts[DXBC_FORM_CUSTOM_DATA][2] = {
        [DXBC_FORM_NUMBER] = {1, 1},
        [DXBC_FORM_TWO_NUMBERS] = {2, 2},
        [DXBC_FORM_THREE_NUMBERS] = {3, 3},
        [DXBC_FORM_FLOAT] = {1, 1},
        [DXBC_FORM_INDEX_RANGE] = {1, 1},
        [DXBC_FORM_SYSTEM_VALUE] = {1, 1},
        [DXBC_FORM_INDEXABLE_TEMP] = {3, 3},
        [DXBC_FORM_TYPED] = {1, 2},
        [DXBC_FORM_RAW] = {0, 1},
        [DXBC_FORM_STRUCTURED] = {1, 2},
        [DXBC_FORM_SAMPLER] = {0, 1},
        [DXBC_FORM_CONSTANT_BUFFER] = {0, 2},
        [DXBC_FORM_FUNCTION_BODY] = {1, 1},
        [DXBC_FORM_FUNCTION_TABLE] = {2, 2},
        [DXBC_FORM_INTERFACE] = {3, 3},
    };
    const ush_dxbc_instruction *head = &instruction->head;
    uint64_t count = counts[instruction->row->form][has_ranges];
    if (instruction->row->form == DXBC_FORM_FUNCTION_TABLE)
        return count + ush_dxbc_word(head, head->first_trailing + 1);
    if (instruction->row->form == DXBC_FORM_INTERFACE)
        return count + (ush_dxbc_word(head, head->first_trailing + 2) & 0xffff);
    return count;
}

/* `at` is the word after the opcode token and any length. `readable` bytes follow the instruction's start. */
static fault decode_body(dxbc_instruction *instruction, uint32_t at, size_t readable, bool has_ranges) {
    ush_dxbc_instruction *head = &instruction->head;
    const dxbc_opcode *row = instruction->row;
    for (uint32_t token = at == 1 ? dxbc_word(instruction, 0) : 0; token & DXBC_EXTENDED; at++) {
        if (at == head->word_count)
            return TOO_SHORT;
        token = dxbc_word(instruction, at);
        decode_extension(head, token);
    }
    if (row->form == DXBC_FORM_INTERFACE_CALL && at++ == head->word_count)
        return TOO_SHORT;
    head->first_operand = at;
    uint32_t count = 0;
    for (; row->slots[count]; count++) {
        ush_dxbc_operand *operand = &instruction->operands[count];
        view words = words_between(head, at, head->word_count);
        uint32_t length = 0;
        if (words.size >= 8 && is_basic_register(load32(words.data)))
            length = decode_basic_register(words, operand);
        else if ((size_t)at * 4 + LOOKAHEAD <= readable)
            length = decode_operand_fast(words, operand);
        if (UNLIKELY(!length || length > words.size / 4)) {
            if (!ushi_dxbc_decode_operand(words, 0, operand))
                return words.size ? BAD_OPERAND : TOO_SHORT;
            length = operand->word_count;
            instruction->has_rare_operand = true;
        }
        operand->role = (uint8_t)dxbc_slot_role(row->slots[count]);
        operand->value_type = (uint8_t)dxbc_slot_type(row->slots[count]);
        at += length;
    }
    head->operand_count = count;
    head->first_trailing = at;
    uint64_t used = row->form == DXBC_FORM_PLAIN ? at : at + trailing_words(instruction, has_ranges);
    instruction->used_words = (uint32_t)used;
    return used <= head->word_count ? NO_FAULT : TOO_SHORT;
}

/* Sets the fields one by one, since gcc clears a struct of this size with an instruction that is slow to
 * start. */
static void begin_head(ush_dxbc_instruction *head, view rest, uint32_t length) {
    head->data = rest.data;
    head->offset = rest.origin;
    head->name = NULL;
    head->opcode = load32(rest.data) & DXBC_OPCODE_MASK;
    head->word_count = length;
    head->instruction_class = USH_DXBC_CLASS_UNKNOWN;
    head->controls = load32(rest.data) & DXBC_CONTROLS_MASK;
    head->operand_count = 0;
    head->first_operand = head->first_trailing = 1;
    size_t zero_from = offsetof(ush_dxbc_instruction, extensions);
    memset((char *)head + zero_from, 0, sizeof *head - zero_from);
}

static fault decode(view rest, bool has_ranges, dxbc_instruction *instruction) {
    uint32_t token = load32(rest.data), opcode = token & DXBC_OPCODE_MASK;
    uint32_t header_words = dxbc_has_length_word(token) ? 2 : 1;
    uint32_t length = dxbc_stated_length(token, rest);
    if (MAX(length, header_words) > rest.size / 4)
        return PAST_END;
    if (length < header_words)
        return NO_LENGTH;
    const dxbc_opcode *row = dxbc_find_opcode(opcode);
    instruction->row = row;
    instruction->has_rare_operand = false;
    instruction->used_words = length;
    begin_head(&instruction->head, rest, length);
    if (!row)
        return NO_FAULT;
    instruction->head.name = row->name;
    instruction->head.instruction_class = (ush_dxbc_class)row->instruction_class;
    return opcode == DXBC_OP_CUSTOMDATA ? decode_custom_data(instruction)
                                        : decode_body(instruction, header_words, rest.size, has_ranges);
}

/* ---- Programs ---- */

view ushi_dxbc_program(const container *box) {
    view program = ushi_container_find(box, "SHEX");
    return program.data ? program : ushi_container_find(box, "SHDR");
}

static bool lacks_program(job *work, const container *box) {
    const char *contents = ushi_container_contents(box);
    return FAIL(work, USH_ERROR_NOT_FOUND, box->bytes.origin,
                "the container has no Shader Model 4 or 5 program (%s)", contents ? contents : "DXIL");
}

bool ushi_dxbc_begin(job *work, const container *box, ush_dxbc_walker *walker) {
    view program = ushi_dxbc_program(box);
    ush_program_header header;
    *walker = (ush_dxbc_walker){.state.fault = NO_PROGRAM};
    if (!program.data)
        return lacks_program(work, box);
    if (!ushi_program_header_read(work, program, &header))
        return false;
    *walker = (ush_dxbc_walker){header.shader_kind,
                                header.model_major,
                                header.model_minor,
                                {.data = program.data,
                                 .size = (size_t)header.code_offset + header.code_size,
                                 .origin = program.origin,
                                 .at = header.code_offset}};
    return true;
}

bool ushi_dxbc_next(ush_dxbc_walker *walker, dxbc_instruction *instruction) {
    size_t at = walker->state.at;
    if (at >= walker->state.size)
        return false;
    view rest = {walker->state.data + at, walker->state.size - at, walker->state.origin + at};
    walker->state.fault = decode(rest, dxbc_has_ranges(walker), instruction);
    if (walker->state.fault)
        return false;
    walker->state.at += (size_t)instruction->head.word_count * 4;
    return true;
}

bool ushi_dxbc_end(job *work, const ush_dxbc_walker *walker) {
    static const char *const messages[] = {
        [NO_LENGTH] = "has a length too small to hold its opcode",
        [PAST_END] = "runs past the end of the program",
        [TOO_SHORT] = "ends before all of its operands",
        [BAD_OPERAND] = "has an operand that is damaged, or runs past the instruction's end",
    };
    if (walker->state.fault == NO_FAULT)
        return !work->status;
    if (walker->state.fault == NO_PROGRAM)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the walk could not begin");
    uint32_t opcode = load32(walker->state.data + walker->state.at) & DXBC_OPCODE_MASK;
    const char *name = ush_dxbc_opcode_name(opcode);
    return MALFORMED(work, walker->state.origin + walker->state.at, "an instruction (%s, opcode %u) %s",
                     name ? name : "unknown", opcode, messages[walker->state.fault]);
}
