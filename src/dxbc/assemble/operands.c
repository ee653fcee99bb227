/* Assembles operands, such as `-|cb0[r1.x + 2].xyzw {min16f}|` and `l(1.0, 0, 0, 0)`. */
#include "dxbc/assemble/assembler.h"

enum { MAX_INDICES = 3 };

/* An operand whose token is not yet complete. */
typedef struct operand_draft {
    uint32_t token, index_count;
    bool is_range;
} operand_draft;

static bool assemble_operand(assembler *self, uint8_t slot, uint32_t max_indices, unsigned depth);

static bool read_register_name(assembler *self, uint32_t *type) {
    size_t length = 0;
    for (peek(self); is_letter(self->at[length]);)
        length++;
    bool is_literal = *after_blanks(self->at + length) == '(';
    /* Microsoft's documentation writes l0 where fxc writes label0. */
    if (length == 1 && !is_literal && after_name(self->at, "l")) {
        self->at++;
        *type = USH_DXBC_OPERAND_LABEL;
        return true;
    }
    for (uint32_t i = 0; i < DXBC_OPERAND_TYPE_COUNT; i++) {
        const dxbc_register *row = &ushi_dxbc_registers[i];
        if (row->name_length == length && is_literal == dxbc_is_literal(i) &&
            after_name(self->at, row->name)) {
            self->at += length;
            *type = i;
            return true;
        }
    }
    return ushi_dxbc_expected(self, "a register such as r0, or a literal such as l(1.0)");
}

/* fxc's /Lx and 3Dmigoto show two doubles as their four words: d(0x00000000, 0x3ff00000, 0x0, 0x0). */
static bool has_four_words(const char *at) {
    for (unsigned i = 0; i < 3; i++) {
        at = after_blanks(at + 1);
        if (!after_name(at, "0x") || *(at += strcspn(at, ",)\n")) != ',')
            return false;
    }
    return true;
}

static bool assemble_values(assembler *self, bool is_64_bit, ush_dxbc_value_type type, operand_draft *draft) {
    bool is_split = is_64_bit && has_four_words(after_blanks(self->at));
    is_64_bit &= !is_split;
    uint32_t count = 0, max = is_64_bit ? 2 : 4;
    for (take(self, '('); count < max; count++) {
        uint64_t bits = 0;
        if (count == 1 && peek(self) == ')')
            break;
        if ((count && !ushi_dxbc_read_char(self, ',')) ||
            !ushi_dxbc_read_literal(self, is_64_bit, type, &bits))
            return false;
        emit(&self->out, (uint32_t)bits);
        if (is_64_bit)
            emit(&self->out, (uint32_t)(bits >> 32));
    }
    /* They are still two numbers. */
    self->may_be_rounded.count -= is_split ? 2 : 0;
    draft->token |= count == 1 ? DXBC_ONE_COMPONENT : DXBC_FOUR_COMPONENTS;
    return ushi_dxbc_read_char(self, ')');
}

/* The index's register, if it has one, was emitted from `start` on. */
static void finish_index(assembler *self, uint32_t start, uint64_t constant, operand_draft *draft) {
    bool is_relative = self->out.words.count > start, is_64_bit = constant > UINT32_MAX;
    uint32_t form = !is_relative ? (is_64_bit ? DXBC_INDEX_64 : DXBC_INDEX_32)
                    : is_64_bit  ? DXBC_INDEX_64_RELATIVE
                    : constant   ? DXBC_INDEX_32_RELATIVE
                                 : DXBC_INDEX_RELATIVE;
    if (form != DXBC_INDEX_RELATIVE)
        insert_word(&self->out, start, (uint32_t)constant);
    if (is_64_bit)
        insert_word(&self->out, start, (uint32_t)(constant >> 32));
    draft->token |= form << (DXBC_INDEX_FORM_SHIFT + 3 * draft->index_count++);
}

static bool assemble_relative(assembler *self, unsigned depth) {
    if (depth >= DXBC_MAX_INDEX_DEPTH)
        return MALFORMED(self->job, offset_of(self, self->at), "indices nest more than %d deep",
                         DXBC_MAX_INDEX_DEPTH);
    /* A literal in an index is not one of the instruction's. */
    uint32_t number_count = self->may_be_rounded.count;
    bool is_read = assemble_operand(self, USH_DXBC_ROLE_SOURCE << 4, MAX_INDICES, depth + 1);
    self->may_be_rounded.count = number_count;
    return is_read;
}

/* A number, a register, or their sum in either order. */
static bool assemble_index(assembler *self, unsigned depth, operand_draft *draft) {
    uint32_t start = self->out.words.count;
    uint64_t constant = 0;
    bool is_read = is_digit(peek(self))
                       ? ushi_dxbc_read_number64(self, UINT64_MAX, &constant) &&
                             (!take(self, '+') || assemble_relative(self, depth))
                       : assemble_relative(self, depth) &&
                             (!take(self, '+') || ushi_dxbc_read_number64(self, UINT64_MAX, &constant));
    if (is_read)
        finish_index(self, start, constant, draft);
    return is_read;
}

/* `[first:last]`, where the last may be `*`. */
static bool assemble_range(assembler *self, operand_draft *draft) {
    uint32_t first, last = USH_NONE;
    if (!take(self, '[') || self->at[strcspn(self->at, ":]\n")] != ':')
        return ushi_dxbc_expected(self,
                                  "a range of registers, as in T0[0:3], which Shader Model 5.1 declares");
    if (!ushi_dxbc_read_number(self, UINT32_MAX, &first) || !ushi_dxbc_read_char(self, ':') ||
        !(take(self, '*') || ushi_dxbc_read_number(self, UINT32_MAX, &last)))
        return false;
    finish_index(self, self->out.words.count, first, draft);
    finish_index(self, self->out.words.count, last, draft);
    return ushi_dxbc_read_char(self, ']');
}

static bool assemble_indices(assembler *self, uint32_t max, unsigned depth, operand_draft *draft) {
    if (is_digit(*self->at) || draft->is_range) {
        uint64_t number = 0;
        if (!ushi_dxbc_read_number64(self, UINT64_MAX, &number))
            return false;
        finish_index(self, self->out.words.count, number, draft);
    }
    if (draft->is_range)
        return assemble_range(self, draft);
    while (draft->index_count < max && take(self, '['))
        if (!assemble_index(self, depth, draft) || !ushi_dxbc_read_char(self, ']'))
            return false;
    return true;
}

/* Drivers read each component of a masked source from its own place, which may not be what was meant. */
static void warn_if_unmoved(assembler *self, uint32_t mask, uint32_t count) {
    uint32_t read = self->written_mask ? self->written_mask : (1U << count) - 1;
    if (read & ~mask)
        ushi_warn(self->job, offset_of(self, self->at),
                  "%u letters on a source are a mask, which moves no component; write four for a swizzle",
                  count);
}

/* As in 3Dmigoto, two or three letters on a source are a mask, and a mask ends where its letters stop rising.
 * That is refused if it would leave out a letter that was written, as in `.yx`. */
static bool read_components(assembler *self, bool takes_mask, operand_draft *draft) {
    uint32_t count = 0, letters = 0, mask = 0, swizzle = 0;
    bool is_rising = true;
    for (char c; count < 4 && (c = lower_case(self->at[count])) >= 'w' && c <= 'z'; count++) {
        uint32_t component = component_of(c);
        is_rising &= letters >> component == 0;
        letters |= 1U << component;
        mask = is_rising ? letters : mask;
        swizzle |= component << 2 * count;
    }
    bool is_mask = takes_mask || count == 2 || count == 3;
    bool is_valid = count && (!is_mask || mask == letters);
    if (!is_valid || is_word_character(self->at[count]))
        return ushi_dxbc_expected(self, takes_mask
                                            ? "a mask, with its letters in the order xyzw"
                                            : "one of the letters xyzw, four, or a mask in that order");
    if (is_mask && !takes_mask)
        warn_if_unmoved(self, mask, count);
    self->at += count;
    draft->token |= is_mask
                        ? DXBC_SELECT(USH_DXBC_SELECT_MASK, mask)
                        : DXBC_SELECT(count == 1 ? USH_DXBC_SELECT_ONE : USH_DXBC_SELECT_SWIZZLE, swizzle);
    return true;
}

static bool assemble_register(assembler *self, const dxbc_register *row, ush_dxbc_role role,
                              uint32_t max_indices, unsigned depth, operand_draft *draft) {
    bool is_declared = role == USH_DXBC_ROLE_DECLARED;
    draft->is_range = is_declared && *row->range_name && dxbc_has_ranges(&self->profile);
    if (!assemble_indices(self, max_indices, depth, draft))
        return false;
    if (!draft->index_count && dxbc_needs_index(row))
        return ushi_dxbc_expected(self, "the register's number");
    if (take(self, '.'))
        return read_components(self, dxbc_role_takes_mask(role), draft);
    draft->token |= draft->is_range ? DXBC_SWIZZLE_XYZW : is_declared ? row->bare_declared : row->bare_used;
    return true;
}

/* In `{min16f as def32}` the second is the destination's precision, which the operand does not store. */
static bool read_annotations(assembler *self, uint32_t *extension) {
    while (take(self, '{')) {
        do {
            uint32_t precision = 0, converted;
            if (ushi_dxbc_take_word(self, "nonuniform"))
                *extension |= DXBC_NON_UNIFORM;
            else if (!ushi_dxbc_read_name(self, &ushi_dxbc_precisions, "nonuniform or a precision",
                                          &precision) ||
                     (ushi_dxbc_take_word(self, "as") &&
                      !ushi_dxbc_read_name(self, &ushi_dxbc_precisions, "a precision", &converted)))
                return false;
            *extension |= precision << DXBC_PRECISION_SHIFT;
        } while (take(self, ','));
        if (!ushi_dxbc_read_char(self, '}'))
            return false;
    }
    return true;
}

static bool assemble_operand(assembler *self, uint8_t slot, uint32_t max_indices, unsigned depth) {
    ush_dxbc_role role = dxbc_slot_role(slot);
    const char *offset = after_blanks(self->at);
    uint32_t start = self->out.words.count, type = 0, modifiers = take(self, '-') ? USH_DXBC_NEGATE : 0;
    modifiers |= take(self, '|') ? USH_DXBC_ABSOLUTE : 0;
    if (!read_register_name(self, &type))
        return false;
    bool is_literal = dxbc_is_literal(type);
    if (dxbc_role_takes_mask(role) && (is_literal || modifiers))
        return MALFORMED(self->job, offset_of(self, offset),
                         "expected a register with no '-' or '|' here, not %s",
                         is_literal ? "a literal" : "a source");
    operand_draft draft = {.token = type << DXBC_TYPE_SHIFT};
    uint32_t extension = modifiers << DXBC_MODIFIER_SHIFT;
    emit(&self->out, 0);
    if (!(is_literal
              ? assemble_values(self, type == USH_DXBC_OPERAND_IMMEDIATE64, dxbc_slot_type(slot), &draft)
              : assemble_register(self, &ushi_dxbc_registers[type], role, max_indices, depth, &draft)) ||
        !read_annotations(self, &extension) ||
        (modifiers & USH_DXBC_ABSOLUTE &&
         !(ushi_dxbc_read_char(self, '|') && read_annotations(self, &extension))))
        return false;
    if (extension)
        insert_word(&self->out, start + 1, extension | DXBC_EXTENDED_MODIFIER);
    set_word(&self->out, start,
             draft.token | draft.index_count << DXBC_INDEX_COUNT_SHIFT | (extension ? DXBC_EXTENDED : 0));
    return !self->job->status;
}

bool ushi_dxbc_assemble_operand(assembler *self, uint8_t slot, uint32_t max_indices) {
    return assemble_operand(self, slot, max_indices, 0);
}
