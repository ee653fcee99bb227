/* The records whose text is one line: a verdict of `verify`, and a find of `scan`. */
#include "present/printer.h"

/* Programs tell failures apart by these, since a message's words may change. */
static const char *cause_key(uint32_t status) {
    static const char *const names[] = {
        [USH_ERROR_FORMAT] = "foreign",
        [USH_ERROR_MALFORMED] = "malformed",
        [USH_ERROR_UNSUPPORTED] = "unsupported",
        [USH_ERROR_DIGEST] = "digest",
        [USH_ERROR_INCONSISTENT] = "inconsistent",
        [USH_ERROR_NOT_FOUND] = "unreadable",
        [USH_ERROR_LIMIT] = "limit",
        [USH_ERROR_MEMORY] = "memory",
    };
    return NAME_IN(names, status, "other");
}

static bool has_offset(const visitor *visit, const void *record) {
    (void)visit;
    return ((const ush_error *)record)->offset != USH_NO_OFFSET;
}

static const field error_fields[] = {
    {FIELD_AS("cause", ush_error, status, ENUM), .name_of = cause_key},
    {FIELD(ush_error, offset, NUMBER_64), .applies = has_offset},
    {FIELD(ush_error, message, CHARS)},
    {0},
};

/* A check that was stopped says nothing about the shader. */
static bool is_unchecked(const ush_error *failure) {
    return failure && (failure->status == USH_ERROR_LIMIT || failure->status == USH_ERROR_MEMORY);
}

static void visit_has_passed(visitor *visit, const field *row, const void *record) {
    const ush_error *failure = ((const ush_verdict *)record)->failure;
    if (is_unchecked(failure))
        visit->scalar(visit, row, &(scalar){SCALAR_NULL, {0}, NULL});
    else
        visit_boolean(visit, row, !failure);
}

static const field verdict_fields[] = {
    {COMPUTED("ok", visit_has_passed)},
    {FIELD(ush_verdict, digest_state, ENUM), .name_of = digest_state_key, .omit = OMIT_ZERO},
    {FIELD_AS("error", ush_verdict, failure, RECORD), .fields = error_fields},
    {0},
};

static void put_verdict_prefix(printer *print) {
    ushi_put_file_name(print);
    text_string(&print->out, print->options.file || print->options.member ? ": " : "");
}

static void put_verdict(printer *print, const ush_error *failure) {
    put_verdict_prefix(print);
    if (is_unchecked(failure))
        ushi_text_styled(print, &print->out, "not checked", STYLE_STRONG);
    else
        ushi_text_styled(print, &print->out, failure ? "FAILED" : "ok", failure ? STYLE_BAD : STYLE_GOOD);
    if (failure) {
        ushi_text_error_position(&print->out, failure);
        ushi_text_name(&print->out, failure->message);
    }
    text_char(&print->out, '\n');
}

ush_status ush_present_verdict(ush_context *context, const ush_verdict *verdict,
                               const ush_present_options *options, ush_writer writer, ush_error *error) {
    printer print;
    ush_verdict given;
    COPY_OPTIONS(ush_verdict, &given, verdict, failure);
    if (!ushi_printer_open(&print, context, verdict, options, writer, error))
        return ushi_printer_close(&print);
    if (print.is_json)
        ushi_write_document(&print,
                            &(document){print.options.file, given.format, verdict_fields, &given, NULL});
    else
        put_verdict(&print, given.failure);
    return ushi_printer_close(&print);
}

typedef struct described_find {
    const ush_find *find;
    const ush_info *info; /* NULL if it is too damaged or too large to describe; it is a find all the same. */
    const char *stage_names[USH_STAGE_FUNCTION + 1];
    const char *const *stages; /* Each once, in the order of the entry points. */
    uint32_t stage_count;
    const char *packing_names[USH_SCAN_MAX_STREAM_DEPTH + 1];
    const char *const *packing;
    uint32_t packing_count;
    const char *output;
} described_find;

static const field find_place_fields[] = {
    {FIELD(ush_find, offset, NUMBER_64)},
    {FIELD(ush_find, size, SIZE)},
    {FIELD(ush_find, depth, NUMBER)},
    {0},
};

static const field find_kind_fields[] = {
    {FIELD(ush_info, profile, STRING)},
    {FIELD(ush_info, contents, STRING)},
    {FIELD(ush_info, migoto_hash, STRING)},
    {FIELD(ush_info, migoto_embedded_hash, STRING)},
    {FIELD(ush_info, migoto_bytecode_hash, STRING)},
    {FIELD(ush_info, helix_hash, STRING)},
    {0},
};

static bool is_described(const visitor *visit, const void *record) {
    (void)visit;
    return ((const described_find *)record)->info;
}

static const field find_fields[] = {
    {INLINE(described_find, find, find_place_fields)},
    {INLINE(described_find, info, find_kind_fields)},
    {LIST(described_find, stages, stage_count, STRINGS), .applies = is_described},
    {LIST(described_find, packing, packing_count, STRINGS), .omit = OMIT_ZERO},
    {FIELD(described_find, output, STRING)},
    {0},
};

static void describe_find(printer *print, described_find *found) {
    ush_shader *shader;
    ush_error error;
    if (!ush_open(print->job.context, found->find->data, found->find->size, &shader, &error))
        ush_describe(print->job.context, shader, &found->info, &error);
    ush_close(shader);
    if (error.status == USH_ERROR_MEMORY)
        ushi_adopt_error(&print->job, &error);
    for (uint32_t i = 0, seen = 0; found->info && i < found->info->entry_point_count; i++) {
        ush_stage stage = found->info->entry_points[i]->stage;
        if (!(seen & USH_STAGE_BIT(stage)))
            found->stage_names[found->stage_count++] = ush_stage_name(stage);
        seen |= USH_STAGE_BIT(stage);
    }
    found->stages = found->stage_names;
    for (const ush_packing *each = print->options.packings;
         each && ush_packing_name(*each) && found->packing_count < COUNT_OF(found->packing_names); each++)
        found->packing_names[found->packing_count++] = ush_packing_name(*each);
    found->packing = found->packing_names;
    found->output = print->options.saved_paths ? print->options.saved_paths[0] : NULL;
}

static void put_find(printer *print, const described_find *found) {
    text *out = &print->out;
    const ush_info *info = found->info;
    const char *kind = !info ? "unknown" : info->contents ? info->contents : info->profile;
    ushi_text_name(out, print->options.file);
    text_string(out, print->options.file ? ": " : "");
    if (print->options.member)
        ushi_text_name(out, print->options.member);
    else
        ushi_text_hex(out, found->find->offset, 8);
    ushi_text_format(out, " %9llu bytes  %-5s  ", (unsigned long long)found->find->size,
                     ush_format_name(found->find->format));
    ushi_text_name(out, kind || found->stage_count ? kind : "no entry point");
    for (uint32_t i = 0; !kind && i < found->stage_count; i++)
        ushi_text_format(out, "%s%s", i ? ", " : "", found->stages[i]);
    for (uint32_t i = found->packing_count; i--;)
        ushi_text_format(out, " in %s", found->packing[i]);
    if (info && (info->migoto_hash || info->helix_hash))
        ushi_text_format(out, "  %s %s", info->helix_hash ? "Helix" : "3Dmigoto",
                         info->helix_hash ? info->helix_hash : info->migoto_hash);
    text_string(out, found->output ? " -> " : "");
    ushi_text_name(out, found->output);
    text_char(out, '\n');
}

ush_status ush_present_find(ush_context *context, const ush_find *find, const ush_present_options *options,
                            ush_writer writer, ush_error *error) {
    printer print;
    described_find found = {.find = find};
    if (!ushi_printer_open(&print, context, find, options, writer, error))
        return ushi_printer_close(&print);
    describe_find(&print, &found);
    if (print.is_json)
        ushi_write_document(&print, &(document){print.options.file, find->format, find_fields, &found, NULL});
    else
        put_find(&print, &found);
    ush_info_free(found.info);
    return ushi_printer_close(&print);
}
