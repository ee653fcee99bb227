#include "common/specializations.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Decimal, or hexadecimal after 0x: a leading zero does not mean octal. Gives where it ends, or NULL if it
 * is no such number. errno tells whether it was too large. */
static const char *read_integer(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    if (!isdigit((unsigned char)*text))
        return NULL;
    *value = strtoull(text, &end, tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
    return end;
}

static bool read_real(const char *text, ush_specialization *given) {
    char *end;
    errno = 0;
    given->kind = USH_SCALAR_FLOAT;
    given->value.real = strtod(text, &end);
    bool overflows = errno == ERANGE && (given->value.real > 1 || given->value.real < -1);
    return end != text && !*end && !isspace((unsigned char)*text) && !overflows;
}

static bool read_value(const char *text, ush_specialization *given) {
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        given->kind = USH_SCALAR_BOOL;
        given->value.unsigned_integer = *text == 't';
        return true;
    }
    uint64_t magnitude = 0;
    bool is_negative = *text == '-';
    const char *end = read_integer(text + (is_negative || *text == '+'), &magnitude);
    if (!end || *end)
        return read_real(text, given);
    given->kind = is_negative ? USH_SCALAR_INT : USH_SCALAR_UINT;
    given->value.unsigned_integer = is_negative ? 0 - magnitude : magnitude;
    return !errno && (!is_negative || magnitude <= (uint64_t)INT64_MAX + 1);
}

const char *parse_specialization(const char *text, ush_specialization *values, uint32_t count) {
    uint64_t id = 0;
    const char *end = read_integer(text, &id);
    if (!end || *end != '=' || id > UINT32_MAX)
        return " takes a constant's number and a value, as in 0=64, not '%s'";
    ush_specialization given = {.id = (uint32_t)id};
    if (!read_value(end + 1, &given))
        return " takes true, false or a number that fits 64 bits, not '%s'";
    for (uint32_t i = 0; i < count; i++)
        if (values[i].id == given.id)
            return " sets one constant twice, the second time as '%s'";
    values[count] = given;
    return NULL;
}
