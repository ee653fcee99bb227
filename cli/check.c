#include "excerpt.h"
#include "input.h"
#include "json.h"
#include "print.h"
#include "shader_set.h"

#include <string.h>
#include <unshade/container.h>

/* ---- The root signature ---- */

typedef struct root_choice {
    const ush_root_signature *signature;
    const char *file;
    /* Shaders whose embedded ones differ. Then there is no signature, and otherwise `rival` is USH_NONE. */
    uint32_t owner, rival;
} root_choice;

/* A bare one begins with its version, in 32 bits. */
static bool is_serialized(const input *in) {
    return in->size >= 4 && (memcmp(in->data, "DXBC", 4) == 0 || memcmp(in->data + 1, "\0\0", 3) == 0);
}

static ush_status parse_root_signature(ush_context *context, const input *in, root_choice *choice,
                                       ush_error *error) {
    if (is_serialized(in))
        return ush_root_signature_read(context, in->data, in->size, &choice->signature, error);
    ush_buffer serialized = {0};
    ush_status status =
        ush_assemble(context, in->data, in->size, NULL, ush_buffer_writer(&serialized), error);
    if (!status)
        status =
            ush_root_signature_read(context, serialized.data, serialized.size, &choice->signature, error);
    ush_buffer_free(&serialized);
    return status;
}

static bool read_root_signature(const shader_set *set, root_choice *choice) {
    input in = {0};
    ush_error error;
    choice->file = set->asked->root_signature_path;
    bool is_read =
        !input_read(&in, choice->file, &error) && !parse_root_signature(set->context, &in, choice, &error);
    if (!is_read) {
        ush_buffer messages = {0};
        put_message(&messages, choice->file, &error);
        if (error.line)
            put_excerpt(&messages, (const char *)in.data, in.size, &error);
        send_messages(&messages);
        ush_buffer_free(&messages);
    }
    input_free(&in);
    return is_read;
}

static bool find_embedded(const ush_shader *shader, ush_part *part) {
    ush_container container;
    return !ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &container, NULL) &&
           ush_container_find(&container, "RTS0", part);
}

static bool take_embedded(const shader_set *set, root_choice *choice) {
    ush_part first = {0}, part;
    for (uint32_t i = 0; i < set->pipeline.shader_count; i++) {
        if (!find_embedded(set->shaders[i], &part))
            continue;
        if (!first.data) {
            first = part;
            choice->owner = i;
        } else if (part.size != first.size || memcmp(part.data, first.data, part.size) != 0) {
            choice->rival = i;
            return true;
        }
    }
    if (!first.data)
        return true;
    const ush_shader *owner = set->shaders[choice->owner];
    ush_error error;
    choice->file = set->pipeline.labels[choice->owner];
    if (!ush_root_signature_read(set->context, ush_shader_data(owner), ush_shader_size(owner),
                                 &choice->signature, &error))
        return true;
    report(choice->file, &error);
    return false;
}

/* ---- The findings ---- */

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
    root_choice choice = {.rival = USH_NONE};
    if (!(set->asked->root_signature_path ? read_root_signature(set, &choice) : take_embedded(set, &choice)))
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

static const char *set_root_signature(request *asked, uint32_t value, const char *argument) {
    (void)value;
    asked->root_signature_path = argument;
    return NULL;
}

static const option_row root_options[] = {
    {"root-signature", 0, "FILE", "Check that it covers the bindings: serialized, in a container, or HLSL",
     set_root_signature, 0},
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
