#include "batch/batch.h"
#include "io/message.h"
#include "present/json.h"

/* A program tells failures apart by these, since a message's words may change. */
static const char *cause_name(ush_status status) {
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
    return (size_t)status < COUNT_OF(names) && names[status] ? names[status] : "other";
}

/* `error` is NULL if the file passed. */
static void put_json_verdict(task *work, const ush_error *error) {
    json_t *record = new_record(work->file, ush_shader_format(work->shader));
    set_boolean(record, "ok", !error);
    if (work->digest_state != USH_DIGEST_NOT_APPLICABLE)
        set_string(record, "digest_state", ush_digest_state_name(work->digest_state));
    work->digest_state = USH_DIGEST_NOT_APPLICABLE;
    if (error) {
        json_t *details = set_object(record, "error");
        set_string(details, "cause", cause_name(error->status));
        if (error->offset != USH_NO_OFFSET)
            set_number(details, "offset", error->offset);
        set_string(details, "message", error->message);
    }
    put_record(work->out, record, work->on_terminal);
}

static void put_verdict(task *work, const ush_error *error) {
    if (work->wants_json) {
        put_json_verdict(work, error);
        return;
    }
    put_escaped(work->out, work->file);
    put_string(work->out, ": ");
    put_styled(work->out, error ? "FAILED" : "ok", error ? STYLE_BAD : STYLE_GOOD, work->color);
    if (error) {
        put_position(work->out, error);
        put_string(work->out, error->message);
    }
    put_string(work->out, "\n");
}

static ush_status verify_shader(task *work, ush_error *error) {
    ush_verify_options options = {sizeof options,
                                  work->asked->switches & SWITCH_QUICK ? USH_VERIFY_QUICK : 0};
    ush_status status = ush_verify_with(work->context, work->shader, &options, &work->digest_state, error);
    if (!status)
        put_verdict(work, NULL);
    return status;
}

static int run(const request *asked) {
    return run_batch(asked, &(batch_steps){.process = verify_shader, .refused = put_verdict});
}

static const option_row verify_options[] = {
    {"quick", 0, NULL, "Of a container, check only the directory and the digest", set_switch, SWITCH_QUICK},
    {0},
};

static const example examples[] = {
    {"Check every shader in a folder", "verify shaders"},
    {"Check only that these are as their compilers wrote them", "verify --quick shader.dxil shader.dxbc"},
    {"A container with no digest exits with 1", "verify unsigned.dxil"},
    {0},
};

const command verify_command = {
    .name = "verify",
    .operands = "FILE|FOLDER...",
    .summary = "Check that a shader is well formed and its digest right",
    .description = "Reads all of each shader, checks a container's digest, and prints a line a file.\n"
                   "This shows that the file is well formed, not that its program is valid.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){verify_options, json_options, name_list_options, batch_options,
                                    array_options, color_options, limit_options, help_options, NULL},
    .run = run,
};
