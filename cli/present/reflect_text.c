/* Types and values as text, for both forms of a reflection. */
#include "present/reflect.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *spell_type(spelling *spelt, const ush_type *type) {
    size_t length = ush_type_spelling(type, spelt->short_text, sizeof spelt->short_text);
    spelt->text = spelt->short_text;
    if (length >= sizeof spelt->short_text) {
        spelt->text = resize(NULL, length + 1, 1);
        ush_type_spelling(type, spelt->text, length + 1);
    }
    return spelt->text;
}

void spelling_free(spelling *spelt) {
    if (spelt->text != spelt->short_text)
        free(spelt->text);
}

static void put_finite(ush_buffer *out, double value, bool is_double) {
    char text[32];
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (is_double ? strtod(text, NULL) == value : strtof(text, NULL) == (float)value)
            break;
    }
    put_string(out, text);
}

void put_scalar(ush_buffer *out, const ush_type *type, ush_scalar value) {
    if (type->scalar == USH_SCALAR_BOOL)
        put_string(out, value.unsigned_integer ? "true" : "false");
    else if (type->scalar == USH_SCALAR_INT)
        put_format(out, "%lld", (long long)value.integer);
    else if (type->scalar == USH_SCALAR_UINT)
        put_number(out, value.unsigned_integer, false);
    else if (isnan(value.real))
        put_string(out, "nan");
    else if (isinf(value.real))
        put_string(out, value.real < 0 ? "-inf" : "inf");
    else
        put_finite(out, value.real, type->width > 32);
}
