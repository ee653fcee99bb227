/* Warnings and errors as lines of JSON. */
#include "call.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *advice_of(const ush_error *error) {
    static const char *const limits[] = {[USH_LIMIT_INPUT] = "the option max_input raises it",
                                         [USH_LIMIT_MEMORY] = "the option max_memory raises it",
                                         [USH_LIMIT_OUTPUT] = "the option max_output raises it"};
    static const char *const remedies[] = {
        [USH_REMEDY_FORCE] = "the option force writes it anyway",
        [USH_REMEDY_GIVE_ORIGINAL] = "give the original as the option like",
        [USH_REMEDY_CHOOSE_ARRAY] = "choose one with the option member",
        [USH_REMEDY_LIST_RAW_IDS] = "list it with the option raw_id",
        [USH_REMEDY_LIST_EXACT] = "list it with the option exact, and edit that",
        [USH_REMEDY_LIST_PLAIN] = "list it without the option color",
        [USH_REMEDY_STRIP_DEBUG] = "strip() removes it",
        [USH_REMEDY_SCAN] = "choose one with the option member, or open it as an archive",
        [USH_REMEDY_READ_SOURCES] = "sources() gives the source files",
        [USH_REMEDY_READ_PARTS] = "parts() lists its parts",
        [USH_REMEDY_DESCRIBE] = "info() lists its sections",
        [USH_REMEDY_GIVE_SOURCE] = "the option source_dir names a folder to look in",
        [USH_REMEDY_JOIN_DEBUG_FILE] = "if it has a PDB, open it with the option debug",
    };
    if (error->limit && error->limit < COUNT_OF(limits))
        return limits[error->limit];
    return error->remedy < COUNT_OF(remedies) ? remedies[error->remedy] : NULL;
}

/* As in the library's JSON, a byte that is not UTF-8 becomes U+FFFD. */
bool append_json_string(ush_buffer *out, const char *string) {
    const char *start = string, *end = string + strlen(string);
    bool has_room = append_string(out, "\"");
    for (uint32_t size; string < end && has_room; string += size) {
        unsigned first = (unsigned char)*string;
        size = first < 0x80 ? 1 : ush_read_character(string, (size_t)(end - string)).size;
        if (size > 1 || (first >= ' ' && first < 0x80 && first != '"' && first != '\\'))
            continue;
        char escape[16];
        (void)snprintf(escape, sizeof escape, "\\u%04x", first < 0x80 ? first : 0xfffd);
        has_room = append_bytes(out, start, (size_t)(string - start)) && append_string(out, escape);
        start = string + size;
    }
    return has_room && append_string(out, start) && append_string(out, "\"");
}

bool append_key(ush_buffer *out, const char *key, const char *value) {
    return !value || (append_string(out, key) && append_json_string(out, value));
}

void add_message(void *user, const ush_error *error) {
    static const char *const causes[] = {"warning", "format",    "malformed",    "unsupported",
                                         "digest",  "not_found", "limit",        "memory",
                                         "stopped", "argument",  "inconsistent", "lossy"};
    bridge_call *call = user;
    ush_buffer *out = &call->messages;
    size_t start = out->size;
    char position[64] = "";
    if (error->line)
        (void)snprintf(position, sizeof position, ",\"line\":%" PRIu32 ",\"column\":%" PRIu32, error->line,
                       error->column);
    else if (error->offset != USH_NO_OFFSET)
        (void)snprintf(position, sizeof position, ",\"offset\":%" PRIu64, error->offset);
    const char *cause = (size_t)error->status < COUNT_OF(causes) ? causes[error->status] : "unknown";
    if (append_key(out, "{\"cause\":", cause) && append_key(out, ",\"message\":", error->message) &&
        append_key(out, ",\"advice\":", advice_of(error)) && append_key(out, ",\"file\":", call->label) &&
        append_string(out, position) && append_string(out, "}\n"))
        return;
    out->size = start;
    call->has_lost_message = true;
}
