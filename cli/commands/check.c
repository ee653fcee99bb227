#include "commands/check_root.h"
#include "io/print.h"
#include "present/json.h"

#include <string.h>

typedef struct verdict {
    const shader_set *set;
    const ush_findings *found;
    const char *root_file;
    json_t *list; /* NULL for text. */
    uint32_t counts[USH_SEVERITY_ERROR + 1];
} verdict;

static const char *file_of(const verdict *self, const ush_finding_side *side) {
    return side->stage == USH_NONE ? self->root_file
                                   : self->set->pipeline.labels[self->found->stages[side->stage]->shader];
}

static void set_side(const verdict *self, json_t *finding, const char *key, const ush_finding_side *side) {
    json_t *object = set_object(finding, key);
    set_string(object, "file", file_of(self, side));
    set_index(object, "stage", side->stage);
    set_string(object, "subject", side->subject);
}

static void append_finding(const verdict *self, const ush_finding *finding) {
    json_t *object = append_object(self->list);
    set_string(object, "severity", ush_severity_name(finding->severity));
    set_string(object, "code", finding->code);
    set_side(self, object, "first", finding->first);
    set_side(self, object, "second", finding->second);
    set_string(object, "message", finding->message);
    set_string(object, "advice", finding->advice);
}

static void put_finding(const verdict *self, const ush_finding *finding) {
    static const style styles[] = {STYLE_FAINT, STYLE_ACCENT, STYLE_BAD};
    ush_buffer *out = self->set->out;
    bool color = self->set->color;
    const char *first = file_of(self, finding->first), *second = file_of(self, finding->second);
    put_styled(out, first, STYLE_STRONG, color);
    if (strcmp(first, second) != 0) {
        put_string(out, ", ");
        put_styled(out, second, STYLE_STRONG, color);
    }
    put_string(out, ": ");
    put_styled(out, ush_severity_name(finding->severity), styles[finding->severity], color);
    put_string(out, ": ");
    put_escaped(out, finding->message);
    put_format(out, " [%s]\n  ", finding->code);
    put_styled(out, "fix: ", STYLE_GOOD, color);
    put_escaped(out, finding->advice);
    put_string(out, "\n");
}

static void add_finding(verdict *self, const ush_finding *finding) {
    self->counts[finding->severity]++;
    if (self->list)
        append_finding(self, finding);
    else
        put_finding(self, finding);
}

static ush_finding_side side_of_shader(const ush_findings *found, uint32_t shader) {
    uint32_t stage = 0;
    while (found->stages[stage]->shader != shader)
        stage++;
    return (ush_finding_side){stage, NULL};
}

/* The library cannot find this, since a reflection holds no root signature. */
static void add_rivalry(verdict *self, const root_choice *choice) {
    ush_finding_side owner = side_of_shader(self->found, choice->owner),
                     rival = side_of_shader(self->found, choice->rival);
    bool is_in_order = owner.stage < rival.stage;
    add_finding(
        self,
        &(ush_finding){
            USH_SEVERITY_ERROR, "root_signature_mismatch", is_in_order ? &owner : &rival,
            is_in_order ? &rival : &owner,
            "the two shaders embed different root signatures, and a pipeline has only one",
            "compile both with the same root signature, or strip them and give one with --root-signature"});
}

static void put_totals(const verdict *self) {
    ush_buffer *out = self->set->out;
    bool has_failed = self->counts[USH_SEVERITY_ERROR];
    put_styled(out, has_failed ? "FAILED" : "ok", has_failed ? STYLE_BAD : STYLE_GOOD, self->set->color);
    put_string(out, ": ");
    put_count(out, self->found->stage_count, " stage");
    put_string(out, self->root_file ? " and a root signature" : "");
    static const char *const nouns[] = {" note", " warning", " error"};
    for (size_t i = COUNT_OF(nouns); i-- > 0;) {
        if (self->counts[i]) {
            put_string(out, ", ");
            put_count(out, self->counts[i], nouns[i]);
        }
    }
    put_string(out, "\n");
}

static int put_verdict(const shader_set *set, const ush_findings *found, const root_choice *choice) {
    json_t *record = set->wants_json ? new_set_record(set, found->stages, found->stage_count) : NULL;
    verdict self = {set, found, choice->file, record ? set_array(record, "findings") : NULL, {0}};
    if (choice->rival != USH_NONE)
        add_rivalry(&self, choice);
    for (uint32_t i = 0; i < found->count; i++)
        add_finding(&self, found->findings[i]);
    if (record) {
        set_string(record, "root_signature", choice->file);
        set_boolean(record, "ok", !self.counts[USH_SEVERITY_ERROR]);
        put_record(set->out, record, set->on_terminal);
    } else {
        put_totals(&self);
    }
    return self.counts[USH_SEVERITY_ERROR] ? STATUS_FAILED : STATUS_DONE;
}

static int check_set(shader_set *set) {
    root_choice choice;
    if (!choose_root_signature(set, &choice))
        return STATUS_FAILED;
    ush_pipeline pipeline = set->pipeline;
    pipeline.root_signature = choice.signature;
    const ush_findings *found;
    ush_error error;
    int status = ush_check(set->context, &pipeline, &found, &error) ? refuse_set(set, &error)
                                                                    : put_verdict(set, found, &choice);
    ush_findings_free(found);
    ush_root_signature_free(choice.signature);
    return status;
}

static int run(const request *asked) {
    if (asked->root_signature_path && strcmp(asked->root_signature_path, "-") == 0 &&
        standard_input_uses(asked))
        return usage_error(asked->command, "standard input can be read only once", NULL);
    return run_on_shader_set(asked, check_set);
}

static const option_row root_options[] = {
    {"root-signature", 0, "FILE", "Check that it covers the bindings: serialized, in a container, or HLSL",
     set_text, offsetof(request, root_signature_path)},
    {0}};

static const example examples[] = {
    {"Check the link between two stages", "check vs.spv ps.spv"},
    {"Check too that a root signature covers them", "check --root-signature root.hlsl vs.dxil ps.dxil"},
    {"A pair that does not fit exits with 1", "check vs.dxil other_ps.dxil"},
    {0},
};

const command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Check that a pipeline's stages fit together",
    .description = "Puts the stages in order, and checks each link by Vulkan's or Direct3D's rules, and the\n"
                   "bindings. Without --root-signature, one that the shaders embed is used.\n"
                   "The exit status is 1 if there is an error; warnings and notes leave it 0.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){json_options, root_options, entry_options, specialize_options,
                                    array_options, color_options, limit_options, help_options, NULL},
    .run = run,
};
