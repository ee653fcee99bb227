/* The findings of ush_check, and what all the records of several shaders share. */
#include "present/printer.h"

bool ushi_pipeline_printer_open(printer *print, ush_context *context, const ush_pipeline *pipeline,
                                ush_pipeline *copy, const void *result, const ush_present_options *options,
                                ush_writer writer, ush_error *error) {
    COPY_OPTIONS(ush_pipeline, copy, pipeline, root_signature);
    bool is_open = ushi_printer_open(print, context, result && copy->shaders, options, writer, error);
    for (uint32_t i = 0; is_open && i < copy->shader_count; i++)
        note_input_size(&print->job, copy->shaders[i] ? copy->shaders[i]->shader_size : 0);
    return is_open;
}

static const char *shader_label(const ush_pipeline *pipeline, uint32_t shader) {
    return pipeline->labels ? pipeline->labels[shader] : NULL;
}

/* A shader that gives several named entry points is one file. */
void ushi_visit_files(visitor *visit, const field *row, const void *record) {
    (void)row, (void)record;
    const ush_pipeline *pipeline = visit->scope;
    for (uint32_t i = 0; i < pipeline->shader_count; i++)
        if (!i || pipeline->shaders[i] != pipeline->shaders[i - 1] || !pipeline->entry_points ||
            !pipeline->entry_points[i])
            ushi_visit_string(visit, &ushi_list_item, shader_label(pipeline, i));
}

static void visit_stage_file(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, shader_label(visit->scope, ((const ush_pipeline_stage *)record)->shader));
}

const field ushi_pipeline_stage_fields[] = {
    {COMPUTED("file", visit_stage_file)},
    {FIELD(ush_pipeline_stage, name, STRING)},
    {FIELD(ush_pipeline_stage, stage, ENUM), .name_of = shader_stage_key},
    {0},
};

typedef struct findings_scope {
    ush_pipeline pipeline; /* First, for the tables that take a pipeline as their scope. */
    const ush_findings *findings;
} findings_scope;

static const char *root_signature_file(const findings_scope *scope) {
    uint32_t shader = scope->findings->root_signature_shader;
    return shader != USH_NONE               ? shader_label(&scope->pipeline, shader)
           : scope->pipeline.root_signature ? scope->pipeline.root_signature_label
                                            : NULL;
}

static const char *side_file(const findings_scope *scope, const ush_finding_side *side) {
    return side->stage == USH_NONE
               ? root_signature_file(scope)
               : shader_label(&scope->pipeline, scope->findings->stages[side->stage]->shader);
}

static void visit_side_file(visitor *visit, const field *row, const void *record) {
    ushi_visit_string(visit, row, side_file(visit->scope, record));
}

static const field side_fields[] = {
    {COMPUTED("file", visit_side_file)},
    {FIELD(ush_finding_side, stage, NUMBER)},
    {FIELD(ush_finding_side, subject, STRING)},
    {0},
};

ENUM_KEY(severity_key, ush_severity)

static const field finding_fields[] = {
    {FIELD(ush_finding, severity, ENUM), .name_of = severity_key},
    {FIELD(ush_finding, code, STRING)},
    {FIELD(ush_finding, first, RECORD), .fields = side_fields},
    {FIELD(ush_finding, second, RECORD), .fields = side_fields},
    {FIELD(ush_finding, message, STRING)},
    {FIELD(ush_finding, advice, STRING)},
    {FIELD(ush_finding, rule, STRING)},
    {0},
};

static void visit_root_signature_file(visitor *visit, const field *row, const void *record) {
    (void)record;
    ushi_visit_string(visit, row, root_signature_file(visit->scope));
}

static void visit_has_no_errors(visitor *visit, const field *row, const void *record) {
    visit_boolean(visit, row, !((const ush_findings *)record)->error_count);
}

static const field findings_fields[] = {
    {COMPUTED_LIST("files", ushi_visit_files)},
    {LIST(ush_findings, stages, stage_count, RECORDS), .fields = ushi_pipeline_stage_fields},
    {LIST(ush_findings, findings, count, RECORDS), .fields = finding_fields},
    {COMPUTED("root_signature", visit_root_signature_file)},
    {COMPUTED("ok", visit_has_no_errors)},
    {0},
};

static void put_finding(printer *print, const findings_scope *scope, const ush_finding *finding) {
    static const style styles[] = {STYLE_FAINT, STYLE_ACCENT, STYLE_BAD};
    text *out = &print->out;
    const char *first = side_file(scope, finding->first), *second = side_file(scope, finding->second);
    if (first) {
        ushi_text_styled(print, out, first, STYLE_STRONG);
        if (second && strcmp(first, second) != 0) {
            TEXT_LITERAL(out, ", ");
            ushi_text_styled(print, out, second, STYLE_STRONG);
        }
        TEXT_LITERAL(out, ": ");
    }
    ushi_text_styled(print, out, ush_severity_name(finding->severity), styles[finding->severity]);
    TEXT_LITERAL(out, ": ");
    ushi_text_name(out, finding->message);
    ushi_text_format(out, " [%s]\n  ", finding->code);
    ushi_text_styled(print, out, "fix: ", STYLE_GOOD);
    ushi_text_name(out, finding->advice);
    text_char(out, '\n');
    if (finding->rule) {
        TEXT_LITERAL(out, "  ");
        ushi_text_styled(print, out, "rule: ", STYLE_FAINT);
        ushi_text_name(out, finding->rule);
        text_char(out, '\n');
    }
}

static void put_findings(printer *print, const findings_scope *scope) {
    const ush_findings *found = scope->findings;
    text *out = &print->out;
    uint32_t counts[USH_SEVERITY_ERROR + 1] = {0};
    for (uint32_t i = 0; i < found->count; i++) {
        counts[found->findings[i]->severity]++;
        put_finding(print, scope, found->findings[i]);
    }
    ushi_text_styled(print, out, found->error_count ? "FAILED" : "ok",
                     found->error_count ? STYLE_BAD : STYLE_GOOD);
    TEXT_LITERAL(out, ": ");
    ushi_text_count(out, found->stage_count, "stage");
    if (scope->pipeline.root_signature || found->root_signature_shader != USH_NONE)
        TEXT_LITERAL(out, " and a root signature");
    for (uint32_t severity = COUNT_OF(counts); severity-- > 0;) {
        if (counts[severity]) {
            TEXT_LITERAL(out, ", ");
            ushi_text_count(out, counts[severity], severity_key(severity));
        }
    }
    text_char(out, '\n');
}

ush_status ush_present_findings(ush_context *context, const ush_pipeline *pipeline,
                                const ush_findings *findings, const ush_present_options *options,
                                ush_writer writer, ush_error *error) {
    printer print;
    findings_scope scope = {.findings = findings};
    if (!ushi_pipeline_printer_open(&print, context, pipeline, &scope.pipeline, findings, options, writer,
                                    error))
        return ushi_printer_close(&print);
    if (print.is_json)
        ushi_write_document(&print,
                            &(document){.fields = findings_fields, .record = findings, .scope = &scope});
    else
        put_findings(&print, &scope);
    return ushi_printer_close(&print);
}
