/* Reads registers, with their addresses, modifiers and components. */
#include "d3d9/assemble/assembler.h"

typedef struct parsed_register {
    uint32_t type, number;
    bool has_number;
} parsed_register;

static bool take_prefix(d3d9_assembler *self, uint32_t profile, parsed_register *found) {
    for (uint32_t type = 0; type < D3D9_REGISTER_TYPES; type++) {
        const char *prefix = ushi_d3d9_register_prefix(type, profile);
        const char *end = *prefix ? d3d9_after(self->at, prefix) : NULL;
        if (end && !is_letter(*end)) {
            self->at = end;
            found->type = type;
            return true;
        }
    }
    return false;
}

static bool read_register(d3d9_assembler *self, parsed_register *found) {
    *found = (parsed_register){0};
    d3d9_peek(self);
    const char *start = self->at;
    if (take_prefix(self, self->version.state.profile, found)) {
        found->has_number = is_digit(*self->at);
        return !found->has_number || ushi_d3d9_read_number(self, D3D9_CONSTANT_COUNT, &found->number);
    }
    for (size_t i = 0; i < D3D9_NAMED_REGISTERS; i++) {
        const d3d9_named_register *named = &ushi_d3d9_named_registers[i];
        if (d3d9_take_word(self, named->name)) {
            *found = (parsed_register){named->type, named->number, true};
            return true;
        }
    }
    /* These share their types with another profile's registers, so they cannot be forced either. */
    if ((take_prefix(self, D3D9_VS_1, found) || take_prefix(self, D3D9_MODEL_3, found)) &&
        is_digit(*self->at)) {
        char profile[D3D9_PROFILE_ROOM];
        *ushi_d3d9_put_profile(profile, &self->version) = 0;
        return MALFORMED(self->job, d3d9_offset_of(self, start), "%s has no %.*s registers", profile,
                         (int)(self->at - start), start);
    }
    self->at = start;
    return ushi_d3d9_expected(self, "a register");
}

static int component_of(char letter) {
    switch (lower_case(letter)) {
    case 'x':
    case 'r': return 0;
    case 'y':
    case 'g': return 1;
    case 'z':
    case 'b': return 2;
    case 'w':
    case 'a': return 3;
    default: return -1;
    }
}

/* A swizzle of fewer than four letters repeats its last. */
static bool read_swizzle(d3d9_assembler *self, uint32_t *token) {
    uint32_t swizzle = D3D9_XYZW;
    if (d3d9_take(self, '.')) {
        const char *at = self->at;
        int component = 0;
        swizzle = 0;
        for (unsigned i = 0; i < 4; i++) {
            component = component_of(*at) < 0 ? component : component_of(*at++);
            swizzle |= (uint32_t)component << 2 * i;
        }
        if (at == self->at || is_word_character(*at))
            return ushi_d3d9_expected(self, "one to four of xyzw or rgba");
        self->at = at;
    }
    *token |= swizzle << D3D9_COMPONENTS_AT;
    return true;
}

static bool read_mask(d3d9_assembler *self, uint32_t *token) {
    uint32_t mask = D3D9_ALL;
    if (d3d9_take(self, '.')) {
        const char *at = self->at;
        for (mask = 0; component_of(*at) >= 0 && !(mask >> component_of(*at)); at++)
            mask |= 1U << component_of(*at);
        if (!mask || is_word_character(*at))
            return ushi_d3d9_expected(self, "a mask with its letters in the order xyzw");
        self->at = at;
    }
    *token |= mask << D3D9_COMPONENTS_AT;
    return true;
}

static bool read_address(d3d9_assembler *self, uint32_t *address) {
    const char *start = self->at;
    parsed_register found;
    if (!read_register(self, &found))
        return false;
    bool is_loop = found.type == USH_D3D9_REGISTER_LOOP;
    if (!found.has_number || found.number >= D3D9_NUMBERS ||
        (!is_loop && found.type != USH_D3D9_REGISTER_ADDRESS)) {
        self->at = start;
        return ushi_d3d9_expected(self, "a0, aL or a number");
    }
    *address = d3d9_register_token(found.type, found.number);
    if (is_loop)
        *address |= D3D9_XYZW << D3D9_COMPONENTS_AT;
    else if (!read_swizzle(self, address))
        return false;
    /* Shader Model 1 has no token for the address. */
    return self->version.model_major > 1 || *address == d3d9_register_token(USH_D3D9_REGISTER_ADDRESS, 0) ||
           MALFORMED(self->job, d3d9_offset_of(self, start), "Shader Model 1 can only index by a0.x");
}

/* What stands in brackets is a sum of numbers and at most one address register. */
static bool read_index(d3d9_assembler *self, parsed_register *base, d3d9_parsed_operand *operand) {
    if (!d3d9_take(self, '['))
        return base->has_number || ushi_d3d9_expected(self, "the register's number");
    do {
        uint32_t term = 0;
        if (is_digit(d3d9_peek(self)) || operand->address
                ? !ushi_d3d9_read_number(self, D3D9_CONSTANT_COUNT, &term)
                : !read_address(self, &operand->address))
            return false;
        base->number = MIN(base->number + term, D3D9_CONSTANT_COUNT);
    } while (d3d9_take(self, '+'));
    return ushi_d3d9_read_char(self, ']');
}

static bool encode(d3d9_assembler *self, const char *start, parsed_register base,
                   d3d9_parsed_operand *operand) {
    uint32_t count = base.type == USH_D3D9_REGISTER_CONSTANT ? D3D9_CONSTANT_COUNT : D3D9_NUMBERS;
    if (base.number >= count)
        return MALFORMED(self->job, d3d9_offset_of(self, start), "this register's number is more than %u",
                         count - 1);
    operand->token = d3d9_register_token(base.type, base.number) | (operand->address ? D3D9_RELATIVE : 0);
    return true;
}

bool ushi_d3d9_read_destination(d3d9_assembler *self, d3d9_parsed_operand *operand) {
    parsed_register base;
    *operand = (d3d9_parsed_operand){0};
    d3d9_peek(self);
    const char *start = self->at;
    return read_register(self, &base) && read_index(self, &base, operand) &&
           encode(self, start, base, operand) && read_mask(self, &operand->token);
}

/* Gives the modifier's text as the table has it. _db and _da are the colour names of _dz and _dw. */
static const char *take_modifier(d3d9_assembler *self) {
    if (*self->at != '_')
        return "";
    for (size_t i = 0; i < D3D9_SOURCE_MODIFIERS; i++)
        if (d3d9_take_word(self, ushi_d3d9_source_modifiers[i].after))
            return ushi_d3d9_source_modifiers[i].after;
    return d3d9_take_word(self, "_db") ? "_dz" : d3d9_take_word(self, "_da") ? "_dw" : "";
}

bool ushi_d3d9_read_source(d3d9_assembler *self, d3d9_parsed_operand *operand) {
    parsed_register base;
    *operand = (d3d9_parsed_operand){0};
    char first = d3d9_peek(self);
    const char *start = self->at, *before = first == '-'   ? "-"
                                            : first == '!' ? "!"
                                            : first == '1' ? "1-"
                                                           : "";
    self->at += *before != 0;
    if (first == '1' && !d3d9_take(self, '-'))
        return MALFORMED(self->job, d3d9_offset_of(self, start), "expected a register; a number needs a def");
    if (!read_register(self, &base))
        return false;
    /* fxc puts the modifier after the brackets, and people also put it before them. */
    const char *after = take_modifier(self);
    if (!read_index(self, &base, operand) || !encode(self, start, base, operand))
        return false;
    after = *after ? after : take_modifier(self);
    uint32_t modifier = 0;
    while ((*before || *after) && (strcmp(ushi_d3d9_source_modifiers[modifier].before, before) != 0 ||
                                   strcmp(ushi_d3d9_source_modifiers[modifier].after, after) != 0))
        if (++modifier == D3D9_SOURCE_MODIFIERS)
            return MALFORMED(self->job, d3d9_offset_of(self, start), "a source cannot have both %s and %s",
                             before, after);
    operand->token |= modifier << D3D9_MODIFIER_AT;
    return read_swizzle(self, &operand->token);
}
