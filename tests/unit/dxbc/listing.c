#include "listing.h"

#include <string.h>

ush_status list_file(ush_context *context, fixture file, ush_buffer *text, ush_error *error) {
    ush_shader *shader;
    ush_status status = ush_open(context, file.data, file.size, &shader, error);
    if (!status)
        status = ush_list(context, shader, NULL, ush_buffer_writer(text), error);
    ush_close(shader);
    return status;
}

void expect_text(fixture file, const char *expected) {
    ush_buffer text = {0};
    ush_error error;
    assert_ok(list_file(NULL, file, &text, &error), &error);
    if (!strstr(text.size ? text.data : "", expected))
        fail_msg("%s\nis not in\n%s", expected, text.data);
    ush_buffer_free(&text);
    free_fixture(&file);
}

static ush_status attempt(ush_context *context, void *file) {
    ush_buffer text = {0};
    ush_status status = list_file(context, *(fixture *)file, &text, NULL);
    ush_buffer_free(&text);
    return status;
}

void sweep_listing(fixture file) {
    sweep_allocation_failures(attempt, &file);
    free_fixture(&file);
}
