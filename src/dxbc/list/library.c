/* What fxc prints for a library: a list of its functions, and each function's parameters, from LFS0.
 *
 * LFS0 starts with a count and an offset. Each parameter is a D3D11_PARAMETER_DESC, with offsets in place of
 * its strings. The first is the function's result, under the function's name. */
#include "container/parts/library.h"
#include "base/budget.h"
#include "dxbc/list/printer.h"
#include "dxbc/list/tables.h"

enum {
    LFS_SEMANTIC_AT = 4,
    LFS_TYPE_AT = 8,
    LFS_CLASS_AT = 12,
    LFS_ROWS_AT = 16,
    LFS_COLUMNS_AT = 20,
    LFS_FLAGS_AT = 28,
    LFS_INPUT_AT = 32,
    LFS_OUTPUT_AT = 40,
    LFS_PARAMETER_SIZE = 48
};

/* The first register, how many there are, and the components of each. */
static void print_registers(text *out, view parameter, size_t at, char letter) {
    uint32_t first = view_u32(parameter, at), skipped = MIN(view_u32(parameter, at + 4), 4);
    char mask[5] = "";
    memcpy(mask, &"xyzw"[skipped], MIN(view_u32(parameter, LFS_COLUMNS_AT), 4 - skipped));
    if (first == USH_NONE)
        ushi_text_spaces(out, 17);
    else
        ushi_text_format(out, "  %c%-2u %3u   %-4s ", letter, first, view_u32(parameter, LFS_ROWS_AT), mask);
}

/* Rows count registers, so a column-major matrix has HLSL's two numbers the other way round. */
static char *put_parameter_type(char *at, view parameter) {
    static const char *const directions[] = {"", "in ", "out ", "inout "};
    uint32_t rows = view_u32(parameter, LFS_ROWS_AT), columns = view_u32(parameter, LFS_COLUMNS_AT);
    ush_defined_type type = {.variable_type = view_u32(parameter, LFS_TYPE_AT),
                             .variable_class = view_u32(parameter, LFS_CLASS_AT)};
    if (!type.variable_type)
        return PUT_LITERAL(at, "void");
    type.rows = type.variable_class == USH_CLASS_MATRIX_COLUMNS ? columns : rows;
    type.columns = type.variable_class == USH_CLASS_MATRIX_COLUMNS ? rows : columns;
    return ushi_dxbc_put_plain_type(put_string(at, directions[view_u32(parameter, LFS_FLAGS_AT) & 3]), &type);
}

static bool print_parameter(text *out, view part, view parameter) {
    uint32_t semantic_at = view_u32(parameter, LFS_SEMANTIC_AT);
    const char *name = view_string(part, view_u32(parameter, 0));
    const char *semantic = semantic_at ? view_string(part, semantic_at) : "";
    if (!name || !semantic)
        return MALFORMED(out->job, parameter.origin, "a parameter's name is not inside part LFS0");
    size_t column = 0;
    out->at = PUT_LITERAL(put_row_name(out, name, 20), " ");
    char *at = put_name(out, text_reserve(out), semantic, &column);
    out->at = put_padding(at, column, 20);
    print_registers(out, parameter, LFS_INPUT_AT, 'v');
    print_registers(out, parameter, LFS_OUTPUT_AT, 'o');
    out->at = PUT_LITERAL(put_parameter_type(text_reserve(out), parameter), "\n");
    return !out->job->status;
}

bool ushi_dxbc_print_parameters(text *out, view part) {
    uint32_t count = view_u32(part, 0), first = view_u32(part, 4);
    if (!count || !view_holds(part, first, (uint64_t)count * LFS_PARAMETER_SIZE))
        return MALFORMED(out->job, part.origin, "part LFS0 is too short for its result and parameters");
    ushi_text_format(out, "//\n// Function parameter signature (return: %s, parameters: %u):\n//\n",
                     view_u32(part, (size_t)first + LFS_TYPE_AT) ? "yes" : "no", count - 1);
    text_string(out, "// Name                 SemanticName         In 1st,Num,Mask Out 1st,Num,Mask "
                     "Type                           \n"
                     "// -------------------- -------------------- --------------- ---------------- "
                     "------------------------------ \n");
    /* Parameters could all share one long name. */
    work_budget budget = make_budget(out->job, part.origin, (uint64_t)part.size * 16);
    for (size_t i = 0; i < count; i++) {
        view parameter = view_part(part, first + i * LFS_PARAMETER_SIZE, LFS_PARAMETER_SIZE);
        if (!print_parameter(out, part, parameter) ||
            !budget_spend(&budget,
                          strlen(view_string(part, view_u32(parameter, 0))) +
                              strlen(view_string(part, view_u32(parameter, LFS_SEMANTIC_AT))),
                          "listing parameters that share their names"))
            return false;
    }
    TEXT_LITERAL(out, "//\n");
    return true;
}

static void print_line_with_name(text *out, const char *name) {
    size_t column = 0;
    out->at = PUT_LITERAL(put_name(out, text_reserve(out), name, &column), "\n");
}

static void print_library_header(text *out, const fxc_library *library) {
    ushi_text_format(out, "//\n// Library:  flags %x, %u functions:\n", library->flags,
                     library->function_count);
    for (uint32_t i = 0; i < library->function_count; i++) {
        ushi_text_format(out, "// %3u  ", i);
        print_line_with_name(out, library->functions[i].name);
    }
    TEXT_LITERAL(out, "//\n// Created by:  ");
    print_line_with_name(out, library->creator);
    TEXT_LITERAL(out, "//\n");
}

bool ushi_dxbc_list_library(job *work, const container *box, uint32_t flags, text *out) {
    fxc_library library;
    comment_lines comments;
    if (!ushi_library_read(work, box, &library))
        return false;
    print_library_header(ushi_begin_comment_lines(&comments, out), &library);
    if (!ushi_end_comment_lines(&comments))
        return false;
    for (uint32_t i = 0; i < library.function_count && !(flags & USH_LIST_LIBRARY_HEADER); i++) {
        container function;
        if (!ushi_container_open(work, library.functions[i].bytes, &function) ||
            !ushi_dxbc_list_program(work, &function, flags, out))
            return false;
    }
    return !work->status;
}
