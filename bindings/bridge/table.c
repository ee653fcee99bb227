/* The verbs, with the options that each takes. */
#include "call.h"

#include <stdio.h>

const option_row option_rows[OPTION_COUNT] = {
#define OPTION(id, ...) [OPTION_##id] = {__VA_ARGS__},
#include "options.inc"
#undef OPTION
};

static verb_function run_verbs;

#define COMMENTS OPTION_ANNOTATE, OPTION_SOURCE, OPTION_SOURCE_DIR
#define AS_TEXT OPTION_TEXT, OPTION_TEXT_COLOR
#define EDITED OPTION_SHADER, OPTION_FORCE
#define STAGES OPTION_SHADERS, OPTION_ENTRY, OPTION_SPECIALIZE

static const verb_row verbs[] = {
    {"verbs", "record", run_verbs, {NO_OPTION}},
    {"open",
     "handle",
     run_open,
     {OPTION_FILE_DATA, OPTION_FILE, OPTION_MEMBER, OPTION_WHOLE, OPTION_ARCHIVE, OPTION_INDEX,
      OPTION_DEBUG_FILE, OPTION_DEBUG_NAME, OPTION_DEBUG_FOLDER}},
    {"open_archive", "handle", run_open_archive, {OPTION_DATA, OPTION_FILE}},
    {"open_debug_folder", "handle", run_open_debug_folder, {OPTION_PATHS}},
    {"data", "binary", run_data, {OPTION_SHADER}},

    {"list",
     "text",
     run_list,
     {OPTION_SHADER, COMMENTS, OPTION_COLOR, OPTION_ESCAPE_CONTROLS, OPTION_OFFSETS, OPTION_NO_INDENT,
      OPTION_NO_HEADER, OPTION_RAW_ID, OPTION_NESTED_INDENT, OPTION_REORDER_BLOCKS, OPTION_COMMENT,
      OPTION_HANDLE_UNKNOWN_OPCODES, OPTION_DECIMAL_FLOATS, OPTION_EXACT}},
    {"cfg", "text", run_cfg, {OPTION_SHADER, COMMENTS, OPTION_FUNCTION, OPTION_NO_CODE}},
    {"reflect", "record", run_reflect, {OPTION_SHADER, OPTION_SPECIALIZE, OPTION_SKIP_USES, AS_TEXT}},
    {"info", "record", run_info, {OPTION_SHADER, AS_TEXT}},
    {"verify", "record", run_verify, {OPTION_SHADER, OPTION_QUICK, AS_TEXT}},
    {"lines", "record", run_lines, {OPTION_SHADER, OPTION_AT, AS_TEXT}},
    {"stats", "record", run_stats, {OPTION_SHADER, AS_TEXT}},
    {"sources", "record", run_sources, {OPTION_SHADER, AS_TEXT}},
    {"parts", "record", run_parts, {OPTION_SHADER, AS_TEXT}},
    {"show_part", "record", run_show_part, {OPTION_SHADER, OPTION_PART, AS_TEXT}},
    {"get_part", "binary", run_get_part, {OPTION_SHADER, OPTION_PART}},
    {"report", "text", run_report, {OPTION_SHADER, OPTION_SPECIALIZE, OPTION_SOURCE_DIR}},
    {"page_data", "record", run_page_data, {OPTION_SHADER, OPTION_SPECIALIZE, OPTION_SOURCE_DIR}},

    {"assemble",
     "binary",
     run_assemble,
     {OPTION_DATA, OPTION_FILE, OPTION_LIKE, OPTION_TARGET_ENV, OPTION_PRESERVE_NUMERIC_IDS, OPTION_FORCE}},
    {"strip",
     "binary",
     run_strip,
     {EDITED, OPTION_DEBUG, OPTION_KEEP_NAMES, OPTION_REFLECTION, OPTION_STRIP_ROOT_SIGNATURE, OPTION_PRIVATE,
      OPTION_ALL}},
    {"rebind", "binary", run_rebind, {EDITED, OPTION_MOVE, OPTION_MOVE_INPUT, OPTION_MOVE_OUTPUT}},
    {"specialize", "binary", run_specialize, {EDITED, OPTION_SPECIALIZE}},
    {"sign", "binary", run_sign, {EDITED}},
    {"set_part", "binary", run_set_part, {EDITED, OPTION_PART, OPTION_DATA}},
    {"remove_part", "binary", run_remove_part, {EDITED, OPTION_PART}},

    {"check", "record", run_check, {STAGES, OPTION_ROOT_SIGNATURE, OPTION_ROOT_SIGNATURE_FILE, AS_TEXT}},
    {"layout", "record", run_layout, {STAGES, OPTION_USED_ONLY, AS_TEXT}},
    {"header", "text", run_header, {OPTION_SHADERS, OPTION_SPECIALIZE, OPTION_PREFIX}},
    {"diff", "record", run_diff, {OPTION_SHADERS, OPTION_SPECIALIZE, OPTION_CODE, AS_TEXT}},
    {"total_stats", "record", run_total_stats, {OPTION_SHADERS, AS_TEXT}},
    {"open_reflection", "handle", run_open_reflection, {OPTION_SHADER, OPTION_SPECIALIZE, OPTION_SKIP_USES}},
    {"show_reflection", "record", run_show_reflection, {OPTION_OPENED_REFLECTION, AS_TEXT}},
    {"scan", "records", run_scan, {OPTION_DATA, OPTION_FILE, AS_TEXT}},
};

const verb_row *verb_at(uint32_t index) {
    return index < COUNT_OF(verbs) ? &verbs[index] : NULL;
}

bool takes_option(const verb_row *verb, uint32_t option) {
    for (const uint8_t *each = verb->options; *each; each++)
        if (*each == option)
            return true;
    return option >= OPTION_MAX_INPUT && option <= OPTION_MAX_OUTPUT;
}

static bool append_options(ush_buffer *out, const verb_row *verb) {
    static const char *const kinds[] = {"flag",   "text",    "number",       "bytes",
                                        "shader", "archive", "debug_folder", "reflection"};
    const char *comma = "";
    for (unsigned id = 1; id < OPTION_COUNT; id++) {
        const option_row *row = &option_rows[id];
        if (!takes_option(verb, id))
            continue;
        char words[128];
        (void)snprintf(words, sizeof words,
                       "%s\"%s\":{\"id\":%u,\"kind\":\"%s\",\"repeats\":%s,\"required\":%s}", comma,
                       row->name, id, kinds[row->kind], row->repeats ? "true" : "false",
                       row->is_required ? "true" : "false");
        if (!append_string(out, words))
            return false;
        comma = ",";
    }
    return true;
}

static ush_status run_verbs(bridge_call *call, ush_error *error) {
    char words[128];
    (void)snprintf(words, sizeof words, "{\"version\":\"%s\",\"verbs\":{", ush_version());
    bool has_room = append_string(&call->out, words);
    for (unsigned id = 0; id < COUNT_OF(verbs) && has_room; id++) {
        (void)snprintf(words, sizeof words, "%s\"%s\":{\"id\":%u,\"gives\":\"%s\",\"options\":{",
                       id ? "," : "", verbs[id].name, id, verbs[id].gives);
        has_room = append_string(&call->out, words) && append_options(&call->out, &verbs[id]) &&
                   append_string(&call->out, "}}");
    }
    return has_room && append_string(&call->out, "}}\n") ? USH_OK : lack_memory(error);
}
