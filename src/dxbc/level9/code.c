/* Lists Direct3D 9 instructions: those of vs_2_0, ps_2_0 and their 2_x extensions. */
#include "base/text/marks.h"
#include "dxbc/level9/debug.h"
#include "dxbc/level9/level9.h"

enum { OP_DCL = 31, OP_DEFB = 47, OP_DEFI = 48, OP_TEXLD = 66, OP_DEF = 81, OP_END = 0xffff };
enum { PREDICATED = 1 << 28, RELATIVE = 1 << 13 };
enum {
    FILE_ADDRESS = 3,
    FILE_RASTERIZER = 4,
    FILE_DEPTH = 9,
    FILE_SAMPLER = 10,
    FILE_LOOP = 15,
    FILE_MISC = 17
};

enum {
    WRITES = 1 << 0, /* Its first operand has a mask, not a swizzle. */
    TEXTURE = 1 << 1,
    COMPARES = 1 << 2,
    OPENS = 1 << 3,
    CLOSES = 1 << 4
};

typedef struct operation {
    char name[8];
    uint8_t slots, flags;
} operation;

static const operation operations[] = {[0] = {"nop", 1, 0},
                                       {"mov", 1, WRITES},
                                       {"add", 1, WRITES},
                                       {"sub", 1, WRITES},
                                       {"mad", 1, WRITES},
                                       {"mul", 1, WRITES},
                                       {"rcp", 1, WRITES},
                                       {"rsq", 1, WRITES},
                                       {"dp3", 1, WRITES},
                                       {"dp4", 1, WRITES},
                                       [10] = {"min", 1, WRITES},
                                       {"max", 1, WRITES},
                                       {"slt", 1, WRITES},
                                       {"sge", 1, WRITES},
                                       {"exp", 1, WRITES},
                                       {"log", 1, WRITES},
                                       {"lit", 3, WRITES},
                                       {"dst", 1, WRITES},
                                       {"lrp", 2, WRITES},
                                       {"frc", 1, WRITES},
                                       [20] = {"m4x4", 4, WRITES},
                                       {"m4x3", 3, WRITES},
                                       {"m3x4", 4, WRITES},
                                       {"m3x3", 3, WRITES},
                                       {"m3x2", 2, WRITES},
                                       {"call", 2, 0},
                                       {"callnz", 3, 0},
                                       {"loop", 3, OPENS},
                                       {"ret", 1, 0},
                                       {"endloop", 2, CLOSES},
                                       [30] = {"label", 0, 0},
                                       {"dcl", 0, WRITES},
                                       {"pow", 3, WRITES},
                                       {"crs", 2, WRITES},
                                       {"sgn", 3, WRITES},
                                       {"abs", 1, WRITES},
                                       {"nrm", 3, WRITES},
                                       {"sincos", 8, WRITES},
                                       {"rep", 3, OPENS},
                                       {"endrep", 2, CLOSES},
                                       [40] = {"if", 3, OPENS},
                                       {"if", 3, OPENS | COMPARES},
                                       {"else", 1, OPENS | CLOSES},
                                       {"endif", 1, CLOSES},
                                       {"break", 1, 0},
                                       {"break", 3, COMPARES},
                                       {"mova", 1, WRITES},
                                       {"defb", 0, WRITES},
                                       {"defi", 0, WRITES},
                                       [65] = {"texkill", 1, WRITES},
                                       {"texld", 1, WRITES | TEXTURE},
                                       [78] = {"expp", 1, WRITES},
                                       {"logp", 1, WRITES},
                                       [81] = {"def", 0, WRITES},
                                       [88] = {"cmp", 1, WRITES},
                                       [90] = {"dp2add", 2, WRITES},
                                       {"dsx", 2, WRITES},
                                       {"dsy", 2, WRITES},
                                       {"texldd", 3, WRITES | TEXTURE},
                                       {"setp", 1, WRITES | COMPARES},
                                       {"texldl", 2, WRITES | TEXTURE},
                                       {"breakp", 3, 0}};

typedef struct level9_printer {
    text *out;
    bool is_pixel;
    uint32_t depth, slots, texture_slots;
    level9_debug debug;
    uint32_t origin; /* Of the program. */
} level9_printer;

static uint32_t field(uint32_t token, unsigned first, unsigned count) {
    return (uint32_t)low_bits(token >> first, count);
}

static uint32_t register_file(uint32_t token) {
    return field(token, 28, 3) | field(token, 11, 2) << 3;
}

/* A register has its own identity, since most need no declaration. The top bits keep it apart from those of
 * the main program, and of the other level-9 programs. */
static uint32_t level9_identity(const level9_printer *printer, uint32_t token) {
    return UINT32_C(1) << 30 | field(printer->origin, 2, 14) << 16 | register_file(token) << 11 |
           field(token, 0, 11);
}

static void print_register(const level9_printer *printer, uint32_t token, ush_token_kind kind) {
    static const char *const prefixes[] = {"r", "v", "c", "a", "oRast", "oD", "oT",   "i",    "oC", "oDepth",
                                           "s", "c", "c", "c", "b",     "aL", "half", "misc", "l",  "p"};
    static const char *const rasterizer[] = {"oPos", "oFog", "oPts"}, *const misc[] = {"vPos", "vFace"};
    uint32_t file = register_file(token), number = field(token, 0, 11);
    text_begin_token(printer->out, kind, level9_identity(printer, token));
    if (file == FILE_RASTERIZER && number < COUNT_OF(rasterizer))
        text_string(printer->out, rasterizer[number]);
    else if (file == FILE_MISC && number < COUNT_OF(misc))
        text_string(printer->out, misc[number]);
    else if (file == FILE_DEPTH || file == FILE_LOOP)
        text_string(printer->out, prefixes[file]);
    else
        ushi_text_format(printer->out, "%s%u",
                         file == FILE_ADDRESS && printer->is_pixel ? "t" : NAME_IN(prefixes, file, "unknown"),
                         number);
    text_end_token(printer->out);
}

static void print_swizzle(text *out, uint32_t token) {
    enum { XYZW = 0 | 1 << 2 | 2 << 4 | 3 << 6, EVERY_LANE = 1 | 1 << 2 | 1 << 4 | 1 << 6 };
    uint32_t swizzle = field(token, 16, 8);
    if (swizzle == XYZW)
        return;
    text_char(out, '.');
    for (unsigned i = 0; i < (swizzle == (swizzle & 3) * EVERY_LANE ? 1 : 4); i++)
        text_char(out, "xyzw"[field(swizzle, 2 * i, 2)]);
}

static void print_mask(text *out, uint32_t token) {
    uint32_t mask = field(token, 16, 4);
    if (mask == 0xf)
        return;
    text_char(out, '.');
    for (; mask; mask &= mask - 1)
        text_char(out, "xyzw"[lowest_bit(mask)]);
}

/* An operand with a relative address has a second token, for the address register. */
static size_t operand_size(view tokens, size_t at) {
    return view_u32(tokens, at) & RELATIVE ? 8 : 4;
}

static void print_addressed(const level9_printer *printer, view tokens, size_t at, ush_token_kind kind) {
    print_register(printer, view_u32(tokens, at), kind);
    if (!(view_u32(tokens, at) & RELATIVE))
        return;
    uint32_t address = view_u32(tokens, at + 4);
    text_char(printer->out, '[');
    print_register(printer, address, USH_TOKEN_USE);
    if (register_file(address) != FILE_LOOP)
        print_swizzle(printer->out, address);
    text_char(printer->out, ']');
}

static void print_source(const level9_printer *printer, view tokens, size_t at) {
    static const char *const before[] = {[1] = "-", [3] = "-", [5] = "-", "1-", [8] = "-", [12] = "-", "!"};
    static const char *const after[] = {[2] = "_bias", "_bias", "_bx2", "_bx2", [7] = "_x2",
                                        "_x2",         "_dz",   "_dw",  "_abs", "_abs"};
    uint32_t token = view_u32(tokens, at), modifier = field(token, 24, 4);
    text_string(printer->out, NAME_IN(before, modifier, ""));
    print_addressed(printer, tokens, at, USH_TOKEN_USE);
    text_string(printer->out, NAME_IN(after, modifier, ""));
    print_swizzle(printer->out, token);
}

/* As Microsoft's C library prints %.9g: the exponent has three digits. */
static void print_float(text *out, uint32_t bits) {
    char digits[NUMBER_ROOM];
    if (field(bits, 23, 8) == 0xff) {
        const char *kind = bits == 0xffc00000 ? "IND" : field(bits, 22, 1) ? "QNAN" : "SNAN";
        ushi_text_format(out, "%s1.#%s", bits >> 31 ? "-" : "", field(bits, 0, 23) ? kind : "INF");
        return;
    }
    size_t length = (size_t)(ushi_put_general(digits, double_from_bits(widen_float(bits)), 9) - digits);
    size_t split = memchr(digits, 'e', length) ? length - 2 : length;
    text_bytes(out, digits, split);
    if (split < length)
        text_char(out, '0');
    text_bytes(out, digits + split, length - split);
}

static void print_defined_value(const level9_printer *printer, uint32_t opcode, uint32_t token) {
    text_begin_token(printer->out, USH_TOKEN_NUMBER, USH_NONE);
    if (opcode == OP_DEF)
        print_float(printer->out, token);
    else if (opcode == OP_DEFI)
        ushi_text_format(printer->out, "%d", (int32_t)token);
    else
        text_string(printer->out, token ? "true" : "false");
    text_end_token(printer->out);
}

static void print_usage(const level9_printer *printer, uint32_t usage, uint32_t target) {
    static const char *const textures[] = {[2] = "2d", "cube", "volume"};
    static const char *const usages[] = {"position", "blendweight", "blendindices", "normal",     "psize",
                                         "texcoord", "tangent",     "binormal",     "tessfactor", "positiont",
                                         "color",    "fog",         "depth",        "sample"};
    if (register_file(target) == FILE_SAMPLER) {
        ushi_text_format(printer->out, "_%s", NAME_IN(textures, field(usage, 27, 4), "unknown"));
    } else if (!printer->is_pixel) {
        ushi_text_format(printer->out, "_%s", NAME_IN(usages, field(usage, 0, 5), "unknown"));
        if (field(usage, 16, 4))
            text_unsigned(printer->out, field(usage, 16, 4));
    }
}

static void print_mnemonic(const level9_printer *printer, const operation *known, view tokens,
                           uint32_t target) {
    static const char *const comparisons[] = {NULL, "_gt", "_eq", "_ge", "_lt", "_ne", "_le"};
    static const char *const loads[] = {NULL, "p", "b"}, *const results[] = {"_sat", "_pp", "_centroid"};
    uint32_t opcode = view_u16(tokens, 0), control = view_u8(tokens, 2);
    text_string(printer->out, known->name);
    if (known->flags & COMPARES)
        text_string(printer->out, NAME_IN(comparisons, control, "_unknown"));
    if (opcode == OP_TEXLD)
        text_string(printer->out, NAME_IN(loads, control, ""));
    if (opcode == OP_DCL)
        print_usage(printer, view_u32(tokens, 4), target);
    for (uint32_t left = field(target, 20, 3); left; left &= left - 1)
        text_string(printer->out, results[lowest_bit(left)]);
}

/* The tokens are the opcode, a declaration's usage, the destination, the predicate, and then the rest. */
static void print_known(const level9_printer *printer, const operation *known, view tokens) {
    text *out = printer->out;
    uint32_t opcode = view_u16(tokens, 0);
    bool writes = known->flags & WRITES,
         has_literals = opcode == OP_DEF || opcode == OP_DEFI || opcode == OP_DEFB;
    size_t target_at = opcode == OP_DCL ? 8 : 4,
           at = target_at + (writes ? operand_size(tokens, target_at) : 0);
    if (view_u32(tokens, 0) & PREDICATED) {
        text_char(out, '(');
        print_source(printer, tokens, at);
        TEXT_LITERAL(out, ") ");
        at += operand_size(tokens, at);
    }
    print_mnemonic(printer, known, tokens, writes ? view_u32(tokens, target_at) : 0);
    if (writes) {
        text_char(out, ' ');
        print_addressed(printer, tokens, target_at,
                        has_literals || opcode == OP_DCL ? USH_TOKEN_DEFINITION : USH_TOKEN_USE);
        print_mask(out, view_u32(tokens, target_at));
    }
    for (bool is_first = !writes; at < tokens.size; at += has_literals ? 4 : operand_size(tokens, at)) {
        text_string(out, is_first ? " " : ", ");
        if (has_literals)
            print_defined_value(printer, opcode, view_u32(tokens, at));
        else
            print_source(printer, tokens, at);
        is_first = false;
    }
}

static void print_instruction(level9_printer *printer, view tokens) {
    enum { DEEPEST_INDENT = 32 };
    static const operation unknown = {"", 0, 0};
    uint32_t opcode = view_u16(tokens, 0);
    const operation *known = opcode < COUNT_OF(operations) ? &operations[opcode] : &unknown;
    printer->depth -= known->flags & CLOSES && printer->depth;
    ushi_text_spaces(printer->out, 4 + 2 * (size_t)MIN(printer->depth, DEEPEST_INDENT));
    printer->depth += (known->flags & OPENS) != 0;
    printer->slots += known->slots;
    printer->texture_slots += known->flags & TEXTURE ? known->slots : 0;
    if (*known->name)
        print_known(printer, known, tokens);
    for (size_t at = 0; !*known->name && at < tokens.size; at += 4)
        ushi_text_format(printer->out, "%s 0x%08x", at ? "," : "unknown", view_u32(tokens, at));
    ushi_level9_print_variables(printer->out, &printer->debug);
    text_char(printer->out, '\n');
}

static bool print_version(level9_printer *printer, view code) {
    enum { LIBRARY_PIXEL = 0x4c50, LIBRARY_VERTEX = 0x4c56 };
    uint32_t type = view_u16(code, 2), major = view_u8(code, 1), minor = view_u8(code, 0);
    bool in_library = type == LIBRARY_PIXEL || type == LIBRARY_VERTEX;
    if ((type != LEVEL9_PIXEL && type != LEVEL9_VERTEX && !in_library) || major != 2 || minor > 1)
        return UNSUPPORTED(printer->out->job, code.origin,
                           "the level-9 program has version 0x%08x, which is not Shader Model 2",
                           view_u32(code, 0));
    printer->is_pixel = type == LEVEL9_PIXEL || type == LIBRARY_PIXEL;
    ushi_text_format(printer->out, "    %s%cs_2_%c\n", in_library ? "lib_4_0_" : "",
                     printer->is_pixel ? 'p' : 'v', minor ? 'x' : '0');
    return true;
}

static void print_slots(const level9_printer *printer) {
    text_char(printer->out, '\n');
    text_begin_token(printer->out, USH_TOKEN_COMMENT, USH_NONE);
    ushi_text_format(printer->out, "// approximately %u instruction slot%s used", printer->slots,
                     printer->slots == 1 ? "" : "s");
    if (printer->texture_slots)
        ushi_text_format(printer->out, " (%u texture, %u arithmetic)", printer->texture_slots,
                         printer->slots - printer->texture_slots);
    text_end_token(printer->out);
    text_char(printer->out, '\n');
}

uint64_t ushi_level9_instruction_size(view rest) {
    uint32_t token = view_u32(rest, 0), opcode = view_u16(rest, 0);
    if (opcode == OP_END)
        return rest.size;
    return 4 + UINT64_C(4) * (opcode == LEVEL9_COMMENT ? field(token, 16, 15) : field(token, 24, 4));
}

bool ushi_level9_print_code(text *out, view code) {
    level9_printer printer = {.out = out, .origin = (uint32_t)code.origin};
    if (!print_version(&printer, code))
        return false;
    for (size_t at = 4, size; view_u16(code, at) != OP_END; at += size) {
        size = (size_t)ushi_level9_instruction_size(view_part(code, at, code.size - at));
        if (!view_holds(code, at, size))
            return MALFORMED(out->job, code.origin + at, "the level-9 program ends before its end token");
        view tokens = view_part(code, at, size);
        if (view_u16(tokens, 0) != LEVEL9_COMMENT) {
            ushi_level9_print_line(out, &printer.debug, at);
            print_instruction(&printer, tokens);
        } else if (is_level9_debug_comment(tokens) &&
                   !ushi_level9_debug_open(out->job, view_part(tokens, 8, size - 8), &printer.debug)) {
            return false;
        }
    }
    print_slots(&printer);
    return !out->job->status;
}
