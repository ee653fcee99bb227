#include "io/message.h"

#include "io/print.h"
#include "platform/system.h"

#include <stdio.h>
#include <string.h>

ush_status set_error(ush_error *error, ush_status status, const char *message) {
    *error = (ush_error){.status = status, .offset = USH_NO_OFFSET};
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

ush_status set_system_error(ush_error *error, const char *action, int number) {
    set_error(error, USH_ERROR_NOT_FOUND, "");
    (void)snprintf(error->message, sizeof error->message, "cannot %s: %s", action, strerror(number));
    return error->status;
}

/* What stands between a file's name and a message. */
static void put_position(ush_buffer *out, const ush_error *error) {
    if (error->line) {
        put_format(out, ":%u:%u", (unsigned)error->line, (unsigned)error->column);
    } else if (error->offset != USH_NO_OFFSET) {
        put_format(out, ": offset 0x%llx", (unsigned long long)error->offset);
    }
    put_string(out, ": ");
}

const char *advice_for(const ush_error *error) {
    static const char *const limits[] = {[USH_LIMIT_INPUT] = "--max-input raises it",
                                         [USH_LIMIT_MEMORY] = "--max-memory raises it",
                                         [USH_LIMIT_OUTPUT] = "--max-output raises it",
                                         [USH_LIMIT_NESTING] = "--max-nesting raises it"};
    static const char *const remedies[] = {
        [USH_REMEDY_FORCE] = "--force writes it anyway",
        [USH_REMEDY_GIVE_ORIGINAL] = "name the original with --like",
        [USH_REMEDY_CHOOSE_ARRAY] = "use --array",
        [USH_REMEDY_LIST_RAW_IDS] = "list it with --raw-id",
        [USH_REMEDY_LIST_EXACT] = "edit the listing of dis --exact",
        [USH_REMEDY_LIST_PLAIN] = "list it with --no-color",
        [USH_REMEDY_STRIP_DEBUG] = "strip --debug removes it",
        [USH_REMEDY_SCAN] = "choose one with --member",
        [USH_REMEDY_READ_SOURCES] = "`unshade source` writes out the source files",
        [USH_REMEDY_READ_PARTS] = "`unshade info` lists its parts, and `unshade part show` prints one",
        [USH_REMEDY_DESCRIBE] = "'unshade info' lists its sections",
        [USH_REMEDY_GIVE_SOURCE] = "--source-dir names a folder to look in",
        [USH_REMEDY_JOIN_DEBUG_FILE] = "if it has a PDB, give that with --debug",
    };
    if (error->limit && error->limit < COUNT_OF(limits))
        return limits[error->limit];
    return error->remedy < COUNT_OF(remedies) ? remedies[error->remedy] : NULL;
}

void put_message(ush_buffer *out, const char *file, const ush_error *error) {
    put_string(out, "unshade: ");
    put_escaped(out, file);
    put_position(out, error);
    if (error->status == USH_OK)
        put_string(out, "warning: ");
    put_string(out, error->message);
    if (advice_for(error))
        put_format(out, "; %s", advice_for(error));
    put_string(out, "\n");
}

void show_status(const char *line) {
    static size_t shown_width;
    size_t width = strlen(line);
    if (!width && !shown_width)
        return;
    /* Spaces and a carriage return work on any terminal. */
    char text[80];
    int size = snprintf(text, sizeof text, "%-*.70s\r", (int)shown_width, line);
    system_write(STANDARD_ERROR, text, (size_t)size);
    shown_width = width < 70 ? width : 70;
}

void send_messages(ush_buffer *messages) {
    show_status("");
    system_write(STANDARD_ERROR, messages->data, messages->size);
    ush_buffer_free(messages);
}

void report(const char *file, const ush_error *error) {
    ush_buffer message = {0};
    put_message(&message, file, error);
    send_messages(&message);
}

void report_message(const char *file, ush_status status, const char *message) {
    ush_error error;
    set_error(&error, status, message);
    report(file, &error);
}

bool check_system_call(const char *file, const char *action, int number) {
    ush_error error;
    if (number && set_system_error(&error, action, number))
        report(file, &error);
    return !number;
}
