/* Finds an instruction by the place that a crash report gives. */
#include "base/text/source.h"
#include "code/builder.h"

static bool parse_place_number(const char *digits, unsigned base, uint64_t *value) {
    *value = 0;
    for (const char *at = digits; *at; at++) {
        unsigned worth = (unsigned)hex_digit_value(*at);
        if (worth >= base)
            return false;
        *value = MIN(*value * base + worth, UINT32_MAX);
    }
    return *digits;
}

static const ush_instruction *instruction_at_offset(job *work, const ush_code *code, uint64_t offset) {
    for (uint32_t i = 0; i < code->instruction_count; i++)
        if (offset - code->instructions[i]->offset < code->instructions[i]->size)
            return code->instructions[i];
    if (code->instruction_count && code->instructions[0]->offset == USH_NONE)
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                  "%s instructions have no byte offsets, so give an index",
                  ush_format_traits_of(code->format)->title);
    else
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "no instruction of a function is at offset 0x%x",
                  (unsigned)offset);
    return NULL;
}

static bool has_function_name(const char *name, span wanted) {
    return name && strlen(name) == wanted.length && memcmp(name, wanted.data, wanted.length) == 0;
}

typedef enum function_test { BY_NAME, BY_ALIAS, IS_ENTRY_POINT, IS_ANY } function_test;

static bool passes_function_test(const ush_function *function, function_test test, span wanted) {
    switch (test) {
    case BY_NAME: return has_function_name(function->name, wanted);
    case BY_ALIAS: return has_function_name(function->alias, wanted);
    case IS_ENTRY_POINT: return function->is_entry_point;
    default: return true;
    }
}

static const ush_function *only_function(const ush_code *code, function_test test, span wanted) {
    const ush_function *found = NULL;
    for (uint32_t i = 0; i < code->function_count; i++) {
        if (!passes_function_test(code->functions[i], test, wanted))
            continue;
        if (found)
            return NULL;
        found = code->functions[i];
    }
    return found;
}

static const ush_function *function_named(job *work, const ush_code *code, span name) {
    enum { MOST_LISTED = 4 };
    /* A listing has a sigil before the name. */
    if (name.length && (*name.data == '%' || *name.data == '@'))
        name = (span){name.data + 1, name.length - 1};
    const ush_function *found = only_function(code, name.length ? BY_NAME : IS_ENTRY_POINT, name);
    if (found || (found = only_function(code, name.length ? BY_ALIAS : IS_ANY, name)))
        return found;
    const char *names = code->function_count ? "" : "none";
    for (uint32_t i = 0; i < MIN(code->function_count, MOST_LISTED); i++) {
        const ush_function *function = code->functions[i];
        names = ushi_keep_format(&work->scratch, "%s%s%.32s", names, i ? ", " : "",
                                 function->alias && !is_letter(*function->name) ? function->alias
                                                                                : function->name);
    }
    const char *more = code->function_count > MOST_LISTED ? " and more" : "";
    if (name.length)
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                  "%.*s names no single function; the shader has %s%s", (int)MIN(name.length, 60), name.data,
                  names, more);
    else
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                  "give the place as FUNCTION:INDEX; the shader has %s%s", names, more);
    return NULL;
}

static const ush_instruction *instruction_at_place(job *work, const ush_code *code, const char *place) {
    uint64_t number;
    const char *colon = strrchr(place, ':');
    if (place[0] == '0' && lower_case(place[1]) == 'x' && parse_place_number(place + 2, 16, &number))
        return instruction_at_offset(work, code, number);
    if (!parse_place_number(colon ? colon + 1 : place, 10, &number)) {
        ushi_fail(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "'%.60s' is not INDEX, FUNCTION:INDEX or 0xOFFSET",
                  place);
        return NULL;
    }
    const ush_function *function =
        function_named(work, code, (span){place, colon ? (size_t)(colon - place) : 0});
    if (function && number < function->instruction_count)
        return code->instructions[function->first_instruction + number];
    if (function)
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET,
                  "%.100s has only %u instructions, and they count from 0", function->name,
                  function->instruction_count);
    return NULL;
}

ush_status ush_find_instruction(const ush_code *code, const char *place, const ush_instruction **found,
                                ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    *found = code && place ? instruction_at_place(&work, code, place) : NULL;
    if (!code || !place)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the code or the place is NULL");
    return ushi_job_end(&work);
}
