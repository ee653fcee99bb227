/* A preshader is what fxc takes out of an effect's shader to run once on the CPU. It is a program of its own
 * inside the PRES comment, whose comments hold its inputs (CTAB), its literals (CLIT) and its code (FXLC). */
#include "d3d9/list/printer.h"

enum { PRESHADER_KIND = 0x4658, OPERAND_SIZE = 12, INDEX_SIZE = 8, MOST_SOURCES = 8 };
enum { TABLE_LITERAL = 1 };

typedef struct preshader {
    text *out;
    view literals, code;
    size_t at; /* In the code. */
    int digits;
} preshader;

static const char *opcode_name(uint32_t opcode) {
    static const struct {
        uint16_t opcode;
        char name[14];
    } names[] = {{0, "nop"},       {0x100, "mov"},         {0x101, "neg"},  {0x103, "rcp"},
                 {0x104, "frc"},   {0x105, "exp"},         {0x106, "log"},  {0x107, "rsq"},
                 {0x108, "sin"},   {0x109, "cos"},         {0x10a, "asin"}, {0x10b, "acos"},
                 {0x10c, "atan"},  {0x200, "min"},         {0x201, "max"},  {0x202, "lt"},
                 {0x203, "ge"},    {0x204, "add"},         {0x205, "mul"},  {0x206, "atan2"},
                 {0x208, "div"},   {0x300, "cmp"},         {0x301, "movc"}, {0x500, "dot"},
                 {0x502, "noise"}, {0x70e, "d3ds_dotswiz"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].opcode == opcode)
            return names[i].name;
    return NULL;
}

static bool is_indexed(const preshader *self, size_t at) {
    return view_u32(self->code, at) != 0;
}

static size_t operand_end(const preshader *self, size_t at) {
    return at + OPERAND_SIZE + (is_indexed(self, at) ? INDEX_SIZE : 0);
}

/* `at` holds a table, and a place in it that counts components. */
static void print_register(const preshader *self, size_t at) {
    static const char *const tables[] = {[TABLE_LITERAL] = "lit", "c", "v", "c", "b", "i", "r"};
    text_begin_token(self->out, USH_TOKEN_USE, USH_NONE);
    ushi_text_format(self->out, "%s%u", NAME_IN(tables, view_u32(self->code, at), "unknown"),
                     view_u32(self->code, at + 4) / 4);
    text_end_token(self->out);
}

static void print_components(const preshader *self, size_t at, uint32_t count) {
    uint32_t first = view_u32(self->code, at + 4) % 4;
    if (count == 4 && !first)
        return;
    text_char(self->out, '.');
    for (uint32_t i = 0; i < count; i++)
        text_char(self->out, "xyzw"[(first + i) % 4]);
}

/* A scalar literal is repeated for each component. */
static bool print_literals(const preshader *self, size_t at, uint32_t count, bool is_scalar) {
    text *out = self->out;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t place = 4 + 8 * ((uint64_t)view_u32(self->code, at + 4) + (is_scalar ? 0 : i));
        if (!view_holds(self->literals, place, 8))
            return MALFORMED(out->job, self->code.origin + at, "the preshader has no such literal");
        char *end = begin_token(put_string(text_reserve(out), i ? ", " : "("), out->marks, USH_TOKEN_NUMBER);
        out->at = end_token(ushi_d3d9_put_double(end, load64(self->literals.data + place), self->digits),
                            out->marks);
    }
    text_char(out, ')');
    return true;
}

static bool print_operand(const preshader *self, size_t at, uint32_t count, bool is_scalar) {
    size_t base = operand_end(self, at) - INDEX_SIZE;
    if (view_u32(self->code, base) == TABLE_LITERAL && !is_indexed(self, at))
        return print_literals(self, base, count, is_scalar);
    print_register(self, base);
    if (is_indexed(self, at)) {
        text_char(self->out, '[');
        print_register(self, at + 4);
        print_components(self, at + 4, 1);
        text_char(self->out, ']');
    }
    print_components(self, base, is_scalar ? 1 : count);
    return true;
}

/* An instruction is a token, a count of sources, the sources, and then the destination. */
static bool print_instruction(preshader *self) {
    text *out = self->out;
    uint32_t token = view_u32(self->code, self->at), count = view_u32(self->code, self->at + 4);
    uint32_t width = token & 0xffff, opcode = d3d9_bits(token, 20, 11);
    size_t first = self->at + 8, last = first;
    for (uint32_t i = 0; i < MIN(count, MOST_SOURCES); i++)
        last = operand_end(self, last);
    if (count > MOST_SOURCES || width - 1 >= 4 || operand_end(self, last) > self->code.size)
        return MALFORMED(out->job, self->code.origin + self->at, "the preshader has a damaged instruction");
    if (opcode_name(opcode))
        ushi_text_format(out, "    %s ", opcode_name(opcode));
    else
        ushi_text_format(out, "    unknown_%x ", opcode);
    bool is_printed = print_operand(self, last, width, false);
    for (size_t at = first; is_printed && at < last; at = operand_end(self, at)) {
        TEXT_LITERAL(out, ", ");
        is_printed = print_operand(self, at, width, at == first && token >> 31);
    }
    text_char(out, '\n');
    self->at = operand_end(self, last);
    return is_printed;
}

static view find_comment(d3d9_walker walker, const char *letters) {
    view found = {0};
    for (d3d9_instruction inst; !found.data && ushi_d3d9_next(&walker, &inst);)
        found = d3d9_comment(&walker, &inst, letters);
    return found;
}

bool ushi_d3d9_print_preshader(text *out, view bytes, int digits) {
    d3d9_walker walker;
    if (view_u16(bytes, 2) != PRESHADER_KIND || bytes.size < 4)
        return MALFORMED(out->job, bytes.origin, "the preshader does not start with its version");
    ushi_d3d9_start(&walker, bytes, (uint32_t)D3D9_VERTEX << 16 | 2 << 8);
    preshader self = {out, find_comment(walker, "CLIT"), find_comment(walker, "FXLC"), 4, digits};
    if (!self.code.data)
        return MALFORMED(out->job, bytes.origin, "the preshader has no code");
    if (!ushi_d3d9_print_constants(out, find_comment(walker, "CTAB")))
        return false;
    uint32_t count = view_u32(self.code, 0);
    TEXT_LITERAL(out, "    preshader\n");
    for (uint32_t i = 0; i < count; i++)
        if (!print_instruction(&self))
            return false;
    text_char(out, '\n');
    text_begin_token(out, USH_TOKEN_COMMENT, USH_NONE);
    ushi_text_format(out, "// approximately %u instruction%s used", count, count == 1 ? "" : "s");
    text_end_token(out);
    text_char(out, '\n');
    return !out->job->status;
}
