/* The list of a container's parts, and one part's contents. */
#include "present/part.h"

enum {
    MEMORY_SHARE = 8,       /* A part's budget is this fraction of the memory limit... */
    BUDGET_FOR_A_BYTE = 64, /* ...and up to as much again, in step with its size. */
    BYTES_A_VALUE = 32,
    BYTES_A_LINE = 16
};

static bool open_parts(job *work, const ush_shader *shader, ush_container *container) {
    note_input_size(work, ush_shader_size(shader));
    const ush_format_traits *traits = ush_format_traits_of(ush_shader_format(shader));
    ush_error error;
    if (traits->family && !traits->is_container)
        return FAIL(with_remedy(work, USH_REMEDY_DESCRIBE), USH_ERROR_FORMAT, USH_NO_OFFSET,
                    "%s has no parts", traits->title);
    return !ush_container_open(ush_shader_data(shader), ush_shader_size(shader), container, &error) ||
           ushi_adopt_error(work, &error);
}

/* Takes at most `most` bytes of the name, each of which may become four. */
static char *put_part_name(char *at, const char *name, size_t most) {
    for (; *name && most--; name++)
        at = *name >= ' ' && *name <= '~'
                 ? put_bytes(at, name, 1)
                 : ushi_put_hex(PUT_LITERAL(at, "\\x"), (uint8_t)*name, 2, LOWER_HEX);
    return at;
}

static bool refuse_part_name(job *work, const ush_container *container, const char *problem,
                             const char *name) {
    enum { LONGEST_NAME = 64, LONGEST_LIST = 220 };
    char message[2 * sizeof work->error->message],
        *at = put_part_name(put_string(message, problem), name, LONGEST_NAME);
    ush_part part;
    uint32_t i = 0;
    at = put_string(at, container->part_count ? "; the parts are" : "; there are no parts");
    for (; at - message < LONGEST_LIST && ush_container_part(container, i, &part); i++)
        at = put_part_name(put_string(at, i ? ", " : " "), part.name, sizeof part.name);
    *at = 0;
    return FAIL(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "%s%s", message,
                i < container->part_count ? " and more" : "");
}

static bool find_named_part(job *work, const ush_container *container, const char *name, ush_part *found) {
    if (ush_container_find(container, name, found))
        return true;
    ush_part part;
    found->data = NULL;
    for (uint32_t i = 0; ush_container_part(container, i, &part); i++) {
        if (!equal_ignoring_case(name, part.name))
            continue;
        if (found->data && strcmp(found->name, part.name) != 0)
            return refuse_part_name(work, container, "letter case decides between the parts named ", name);
        if (!found->data)
            *found = part;
    }
    return found->data || refuse_part_name(work, container, "no part is named ", name);
}

ush_status ush_find_part(const ush_shader *shader, const char *name, ush_part *part, ush_error *error) {
    job work;
    ush_container container;
    ushi_job_begin(&work, NULL, error);
    if (!shader || !name || !part)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                  "the shader, the name or the place for the part is NULL");
    else if (open_parts(&work, shader, &container))
        find_named_part(&work, &container, name, part);
    return ushi_job_end(&work);
}

/* ---- The list ---- */

static void visit_part_description(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, ush_part_description(((const ush_part *)record)->name));
}

static const field part_fields[] = {
    {FIELD(ush_part, name, CHARS)},
    {FIELD(ush_part, offset, SIZE)},
    {FIELD(ush_part, size, SIZE)},
    {COMPUTED("description", visit_part_description)},
    {0},
};

static void visit_parts(visitor *visit, const field *row, const void *record) {
    ush_part part;
    for (uint32_t i = 0; ush_container_part(record, i, &part); i++)
        ushi_visit_item(visit, row, i, &part);
}

static const field container_fields[] = {{COMPUTED_LIST("parts", visit_parts), .fields = part_fields}, {0}};

static void put_part_table(printer *print, const ush_container *container) {
    static const column columns[] = {{"Part", STYLE_ACCENT, false},
                                     {"Offset", STYLE_PLAIN, true},
                                     {"Bytes", STYLE_PLAIN, true},
                                     {"Contents", STYLE_PLAIN, false}};
    ush_part part;
    ushi_put_file_heading(print, "");
    for (BEGIN_TABLE(print, columns, print->options.file ? 2 : 0, false); ushi_next_table_pass(print);) {
        for (uint32_t i = 0; ush_container_part(container, i, &part); i++) {
            ushi_cell_text(print, part.name);
            ushi_cell_hex(print, part.offset);
            ushi_cell_amount(print, part.size);
            ushi_cell_text(print, ush_part_description(part.name));
        }
    }
}

ush_status ush_present_parts(ush_context *context, const ush_shader *shader,
                             const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    ush_container container;
    if (!ushi_printer_open(&print, context, shader, options, writer, error) ||
        !open_parts(&print.job, shader, &container))
        return ushi_printer_close(&print);
    if (print.is_json)
        ushi_write_document(&print, &(document){print.options.file, ush_shader_format(shader),
                                                container_fields, &container, NULL});
    else
        put_part_table(&print, &container);
    return ushi_printer_close(&print);
}

/* ---- One part ---- */

typedef struct shown_part {
    const ush_part *part;
    const ush_part_contents *contents;
} shown_part;

/* Every row of that table is a pointer. */
static bool has_known_layout(const ush_part_contents *contents) {
    const field *row = ushi_part_contents_fields;
    while (row->kind && !FIELD_VALUE(const void *, row, contents))
        row++;
    return row->kind;
}

static void visit_unknown_bytes(visitor *visit, const field *row, const void *record) {
    const shown_part *shown = record;
    if (!has_known_layout(shown->contents))
        visit_bytes(visit, row, SCALAR_BYTES, shown->part->data, shown->part->size);
}

static const field shown_part_fields[] = {
    {INLINE(shown_part, part, part_fields)},
    {INLINE(shown_part, contents, ushi_part_contents_fields)},
    {COMPUTED("bytes", visit_unknown_bytes)},
    {0},
};

bool ushi_charge_part(visitor *visit, uint64_t bytes) {
    return budget_try(&((part_scope *)visit->scope)->budget, bytes)
               ? !visit->job->status
               : OVER_LIMIT(visit->job, USH_LIMIT_MEMORY, USH_NO_OFFSET,
                            "written out, the part's records need more than the memory limit of %llu bytes",
                            (unsigned long long)ushi_memory_limit(visit->job));
}

static void charge_scalar(visitor *visit, const field *row, const scalar *value) {
    (void)row;
    ushi_charge_part(visit, BYTES_A_VALUE + (value->bytes ? value->number.unsigned_integer : 0));
}

static void charge_record(visitor *visit, const field *row, const void *record) {
    if (ushi_charge_part(visit, BYTES_A_VALUE))
        ushi_visit_fields(visit, row->fields, record);
}

static void charge_list(visitor *visit, const field *row, const void *owner) {
    if (ushi_charge_part(visit, BYTES_A_VALUE))
        ushi_visit_items(visit, row, owner);
}

bool ushi_fits_part_budget(part_scope *scope, job *work, const field *fields, const void *record,
                           size_t part_size) {
    uint64_t share = ushi_memory_limit(work) / MEMORY_SHARE;
    scope->budget =
        make_budget(work, USH_NO_OFFSET, share + MIN((uint64_t)part_size * BUDGET_FOR_A_BYTE, share));
    visitor meter = {
        .scalar = charge_scalar, .record = charge_record, .list = charge_list, .job = work, .scope = scope};
    ushi_visit_fields(&meter, fields, record);
    scope->budget.allowed = UINT64_MAX;
    return !work->status;
}

static void put_hex_dump(text *out, const ush_part *part) {
    for (size_t start = 0; start < part->size && !out->job->status; start += BYTES_A_LINE) {
        const uint8_t *bytes = part->data + start;
        size_t count = MIN(part->size - start, BYTES_A_LINE);
        char *at = PUT_LITERAL(ushi_put_hex(text_reserve(out), start, 8, LOWER_HEX), " ");
        for (size_t i = 0; i < BYTES_A_LINE; i++)
            at = i < count ? ushi_put_hex(PUT_LITERAL(at, " "), bytes[i], 2, LOWER_HEX)
                           : PUT_LITERAL(at, "   ");
        at = PUT_LITERAL(at, "  |");
        for (size_t i = 0; i < count; i++)
            *at++ = (char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '.');
        out->at = PUT_LITERAL(at, "|\n");
    }
}

static void put_part(printer *print, ush_format format, const shown_part *shown) {
    part_scope scope = {.print = print};
    if (!ushi_fits_part_budget(&scope, &print->job, ushi_part_contents_fields, shown->contents,
                               shown->part->size))
        return;
    if (print->is_json) {
        ushi_write_document(print,
                            &(document){print->options.file, format, shown_part_fields, shown, &scope});
        return;
    }
    ushi_put_file_heading(print, shown->contents->root_signature ? "// " : "");
    uint64_t start = text_position(&print->out);
    if (has_known_layout(shown->contents))
        ushi_put_part_contents(&scope, shown->contents);
    else
        put_hex_dump(&print->out, shown->part);
    if (text_position(&print->out) == start)
        TEXT_LITERAL(&print->out, "(empty)\n");
}

ush_status ush_present_part(ush_context *context, const ush_shader *shader, const char *name,
                            const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    ush_container container;
    ush_part part;
    ush_error failure;
    shown_part shown = {&part, NULL};
    if (ushi_printer_open(&print, context, shader && name, options, writer, error) &&
        open_parts(&print.job, shader, &container) && find_named_part(&print.job, &container, name, &part)) {
        if (ush_part_read(context, &container, &part, &shown.contents, &failure))
            ushi_adopt_error(&print.job, &failure);
        else
            put_part(&print, ush_shader_format(shader), &shown);
    }
    ush_part_contents_free(shown.contents);
    return ushi_printer_close(&print);
}
