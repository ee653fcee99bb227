/* Types, spelt much as HLSL spells them. */
#include "base/bytes.h"
#include "model/names.h"
#include "unshade/reflection.h"

/* Pointers can form a cycle with no struct in it, whose name would end the spelling. */
enum { MAX_POINTERS = 8 };

typedef struct spelling {
    char *buffer;
    size_t room;   /* Without the NUL. */
    size_t length; /* Of the whole, which may be more than the room. */
} spelling;

static void spell(spelling *out, const char *piece) {
    size_t size = significant_length(piece);
    if (out->length < out->room) {
        size_t left = out->room - out->length;
        memcpy(out->buffer + out->length, piece, size < left ? size : left);
    }
    out->length += size;
}

static void spell_number(spelling *out, uint32_t number) {
    char digits[sizeof "4294967295"], *first = digits + sizeof digits - 1;
    *first = 0;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    spell(out, first);
}

static const char *scalar_stem(ush_scalar_kind scalar) {
    static const char *const stems[] = {[USH_SCALAR_BOOL] = "bool",
                                        [USH_SCALAR_INT] = "int",
                                        [USH_SCALAR_UINT] = "uint",
                                        [USH_SCALAR_BFLOAT] = "bfloat",
                                        [USH_SCALAR_OTHER_FLOAT] = "other_float"};
    return NAME_IN(stems, scalar, "float");
}

static void spell_scalar(spelling *out, const ush_type *type) {
    static const char *const prefixes[] = {[USH_SCALAR_SNORM] = "snorm ", [USH_SCALAR_UNORM] = "unorm "};
    static const char *const suffixes[] = {
        [USH_SCALAR_FLOAT_E4M3] = "_e4m3_t", [USH_SCALAR_FLOAT_E5M2] = "_e5m2_t"};
    const char *stem = scalar_stem(type->scalar);
    spell(out, NAME_IN(prefixes, type->scalar, ""));
    if (type->minimum_width) {
        spell(out, "min");
        spell_number(out, type->minimum_width);
        spell(out, stem);
    } else if (type->width == 32 || type->scalar == USH_SCALAR_BOOL) {
        spell(out, stem);
    } else if (strcmp(stem, "float") == 0 && (type->width == 16 || type->width == 64)) {
        spell(out, type->width == 16 ? "half" : "double");
    } else {
        spell(out, stem);
        spell_number(out, type->width);
        spell(out, NAME_IN(suffixes, type->scalar, "_t"));
    }
}

static void spell_plain_type(spelling *out, const ush_type *type) {
    if (type->kind == USH_TYPE_STRUCT || type->kind == USH_TYPE_OPAQUE) {
        spell(out, type->name && *type->name ? type->name : ush_type_kind_name(type->kind));
        return;
    }
    spell_scalar(out, type);
    if (type->kind == USH_TYPE_MATRIX) {
        spell_number(out, type->rows);
        spell(out, "x");
    }
    if (type->kind != USH_TYPE_SCALAR)
        spell_number(out, type->columns);
}

static void spell_type(spelling *out, const ush_type *type, unsigned pointers) {
    const ush_type *innermost = type;
    while (innermost && innermost->kind == USH_TYPE_ARRAY)
        innermost = innermost->element;
    if (!innermost) {
        spell(out, "void");
    } else if (innermost->kind != USH_TYPE_POINTER) {
        spell_plain_type(out, innermost);
    } else if (pointers == MAX_POINTERS) {
        spell(out, "...");
    } else {
        spell_type(out, innermost->element, pointers + 1);
        spell(out, "*");
    }
    for (; type && type != innermost; type = type->element) {
        spell(out, "[");
        if (type->length)
            spell_number(out, type->length);
        spell(out, "]");
    }
}

size_t ush_type_spelling(const ush_type *type, char *buffer, size_t size) {
    spelling out = {buffer, size ? size - 1 : 0, 0};
    spell_type(&out, type, 0);
    if (size)
        buffer[out.length < out.room ? out.length : out.room] = 0;
    return out.length;
}
