#include "io/message.h"

#include "io/print.h"
#include "options/limit.h"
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

void put_position(ush_buffer *out, const ush_error *error) {
    if (error->line) {
        put_format(out, ":%u:%u", (unsigned)error->line, (unsigned)error->column);
    } else if (error->offset != USH_NO_OFFSET) {
        put_string(out, ": offset ");
        put_hex(out, error->offset);
    }
    put_string(out, ": ");
}

void put_cause(ush_buffer *out, const ush_error *error) {
    const char *option = option_that_raises(error);
    put_string(out, error->message);
    if (option)
        put_format(out, "; --%s raises it", option);
}

void put_message(ush_buffer *out, const char *file, const ush_error *error) {
    put_string(out, "unshade: ");
    put_escaped(out, file);
    put_position(out, error);
    if (error->status == USH_OK)
        put_string(out, "warning: ");
    put_cause(out, error);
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
    messages->size = 0;
}

void offer_force(ush_error *error) {
    static const char offer[] = "; --force writes it anyway";
    if (error->status != USH_ERROR_DIGEST && error->status != USH_ERROR_INCONSISTENT &&
        error->status != USH_ERROR_LOSSY)
        return;
    size_t length = strlen(error->message), room = sizeof error->message - sizeof offer;
    memcpy(error->message + (length < room ? length : room), offer, sizeof offer);
}

void report(const char *file, const ush_error *error) {
    ush_buffer message = {0};
    put_message(&message, file, error);
    send_messages(&message);
    ush_buffer_free(&message);
}
