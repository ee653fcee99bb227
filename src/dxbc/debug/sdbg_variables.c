/* SDBG says which scalar each component of a result is, and what the compiler knew of its value. fxc's
 * listing shows that as in "color<0:[0f,1f],1:NaN:Inf>". */
#include "dxbc/debug/sdbg.h"

enum { RESULT_COUNT_AT = 8, RESULTS_AT = 12, RESULT_SIZE = 180, MOST_RESULTS = 2 };
enum {
    MASK_AT = 12,
    COMPONENTS_AT = 28,
    COMPONENT_SIZE = 36,
    INDEX_REGISTER_AT = 172,
    INDEX_COMPONENT_AT = 176
};
enum {
    UNSIGNED_RANGE_AT = 4,
    SIGNED_RANGE_AT = 12,
    FLOAT_RANGE_AT = 20,
    MAY_BE_NAN_AT = 28,
    MAY_BE_INF_AT = 32
};
enum {
    SCALAR_TYPE_AT = 4,
    SCALAR_VARIABLE_AT = 16,
    SCALAR_NUMBER_AT = 20,
    TOKEN_NAME_SIZE_AT = 12,
    TOKEN_NAME_AT = 16
};
enum { VARIABLE_DIMENSIONS_AT = 24, VARIABLE_STRIDES_AT = 32, VARIABLE_SCALARS_AT = 36 };
/* D3D_SHADER_VARIABLE_TYPE */
enum { TYPE_BOOL = 1, TYPE_INT = 2, TYPE_FLOAT = 3, TYPE_UINT = 19 };
enum { INFINITE_FLOAT = 0x7f800000, LARGEST_FLOAT = INFINITE_FLOAT - 1 };

#define SIGN_BIT 0x80000000U

/* As Microsoft's %g, whose exponents have three digits, and which rounds a half away from zero. */
static char *put_float_bound(char *at, uint32_t bits) {
    uint32_t magnitude = bits & ~SIGN_BIT;
    if (magnitude >= INFINITE_FLOAT)
        return put_string(bits & SIGN_BIT ? PUT_LITERAL(at, "-") : at,
                          magnitude == INFINITE_FLOAT ? "1.#INFf" : "1.#QNANf");
    char *end = ushi_put_general(at, double_from_bits(widen_float(bits) + (magnitude != 0)), 6);
    char *exponent = memchr(at, 'e', (size_t)(end - at));
    if (exponent) {
        memmove(exponent + 3, exponent + 2, 2);
        exponent[2] = '0';
        end++;
    }
    return PUT_LITERAL(end, "f");
}

static char *put_bound(char *at, uint32_t type, uint32_t bits) {
    return type == TYPE_FLOAT ? put_float_bound(at, bits)
           : type == TYPE_INT ? put_signed(at, sign_extend(bits, 32))
                              : PUT_LITERAL(put_unsigned(at, bits), "u");
}

static char *put_range(char *at, uint32_t type, uint32_t low, uint32_t high) {
    if (type == TYPE_FLOAT ? float_from_bits(low) == float_from_bits(high) : low == high)
        return put_bound(PUT_LITERAL(at, ": "), type, low);
    at = PUT_LITERAL(put_bound(PUT_LITERAL(at, ":["), type, low), ",");
    return PUT_LITERAL(put_bound(at, type, high), "]");
}

/* An integer with no bounds of its own type shows those that it has with the other sign. */
static char *put_integer_range(char *at, uint32_t type, view component) {
    uint32_t least = view_u32(component, UNSIGNED_RANGE_AT),
             most = view_u32(component, UNSIGNED_RANGE_AT + 4);
    uint32_t low = view_u32(component, SIGNED_RANGE_AT), high = view_u32(component, SIGNED_RANGE_AT + 4);
    bool has_unsigned = least != 0 || most != UINT32_MAX, has_signed = low != SIGN_BIT || high != INT32_MAX;
    if (type == TYPE_BOOL)
        return least == most ? put_string(at, least ? ": true" : ": false") : at;
    if (has_unsigned && (type == TYPE_UINT || !has_signed))
        return put_range(at, TYPE_UINT, least, most);
    return has_signed ? put_range(at, TYPE_INT, low, high) : at;
}

static char *put_known_value(char *at, uint32_t type, view component) {
    if (type != TYPE_FLOAT)
        return type == TYPE_BOOL || type == TYPE_INT || type == TYPE_UINT
                   ? put_integer_range(at, type, component)
                   : at;
    uint32_t low = view_u32(component, FLOAT_RANGE_AT), high = view_u32(component, FLOAT_RANGE_AT + 4);
    bool may_be_nan = view_u32(component, MAY_BE_NAN_AT);
    at = put_string(at, may_be_nan ? ":NaN" : "");
    at = put_string(at, view_u32(component, MAY_BE_INF_AT) ? ":Inf" : "");
    bool is_unbounded = low >= (SIGN_BIT | LARGEST_FLOAT) && high >= LARGEST_FLOAT && high < SIGN_BIT;
    return may_be_nan || is_unbounded ? at : put_range(at, type, low, high);
}

/* A computed index shows as its register, divided by how many registers an element takes. */
static void name_variable(dxbc_debug *debug, const sdbg_part *part, view result, view scalar) {
    view token = ushi_sdbg_record(part, SDBG_TOKENS, view_u32(scalar, 0));
    note_name(debug, ushi_one_line_name(ushi_sdbg_text(part, view_u32(token, TOKEN_NAME_AT),
                                                       view_u32(token, TOKEN_NAME_SIZE_AT))));
    if (view_u32(result, INDEX_REGISTER_AT) == USH_NONE)
        return;
    view variable = ushi_sdbg_record(part, SDBG_VARIABLES, view_u32(scalar, SCALAR_VARIABLE_AT));
    uint32_t scalars = view_u32(variable, VARIABLE_DIMENSIONS_AT)
                           ? view_u32(part->numbers, view_u32(variable, VARIABLE_STRIDES_AT))
                           : view_u32(variable, VARIABLE_SCALARS_AT);
    ushi_text_format(&debug->pool, "[r%u.%c", view_u32(result, INDEX_REGISTER_AT),
                     "xyzw"[view_u32(result, INDEX_COMPONENT_AT) % 4]);
    if (scalars > 4)
        ushi_text_format(&debug->pool, "/%u", (scalars - 1) / 4 + 1);
    text_char(&debug->pool, ']');
}

static bool end_variable(dxbc_debug *debug, debug_notes *notes) {
    text_char(&debug->pool, '>');
    return ushi_add_debug_note(debug, notes, (debug_note){.words = text_take(&debug->pool)});
}

/* Components in a row that belong to one variable share its name. */
static bool note_result(dxbc_debug *debug, const sdbg_part *part, view result, debug_notes *notes) {
    view last = {0};
    /* A null result has no kind of register. */
    for (size_t i = 0; i < 4 && view_u32(result, 0); i++) {
        view component = view_after(result, COMPONENTS_AT + i * COMPONENT_SIZE);
        if (view_u32(result, MASK_AT + i * 4) == USH_NONE || view_u32(component, 0) == USH_NONE)
            continue;
        view scalar = ushi_sdbg_record(part, SDBG_SCALARS, view_u32(component, 0));
        bool is_same =
            last.data && view_u32(last, SCALAR_VARIABLE_AT) == view_u32(scalar, SCALAR_VARIABLE_AT);
        if (last.data && !is_same && !end_variable(debug, notes))
            return false;
        if (!is_same)
            name_variable(debug, part, result, scalar);
        ushi_text_format(&debug->pool, "%c%u", is_same ? ',' : '<', view_u32(scalar, SCALAR_NUMBER_AT));
        debug->pool.at =
            put_known_value(text_reserve(&debug->pool), view_u32(scalar, SCALAR_TYPE_AT), component);
        last = scalar;
    }
    return !last.data || end_variable(debug, notes);
}

bool ushi_sdbg_note_variables(dxbc_debug *debug, const sdbg_part *part, view record, debug_notes *notes) {
    for (size_t i = 0; i < MIN(view_u32(record, RESULT_COUNT_AT), MOST_RESULTS); i++)
        if (!note_result(debug, part, view_part(record, RESULTS_AT + i * RESULT_SIZE, RESULT_SIZE), notes))
            return false;
    return true;
}
