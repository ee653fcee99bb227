#include "texts.h"

#include <string.h>

fixture take_buffer(ush_buffer *buffer) {
    fixture file = copy_fixture(buffer->data, buffer->size);
    ush_buffer_free(buffer);
    return file;
}

fixture assembled(const char *text, uint32_t flags) {
    ush_buffer out = {0};
    ush_error error;
    ush_assemble_options options = {.flags = flags};
    assert_ok(ush_assemble(NULL, text, strlen(text), &options, ush_buffer_writer(&out), &error), &error);
    return take_buffer(&out);
}

uint32_t word_of(fixture file, size_t index) {
    assert_true(index < file.size / 4);
    const uint8_t *at = file.data + index * 4;
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

void assert_module(fixture file, const char *text) {
    fixture wanted = assembled(text, USH_ASSEMBLE_PRESERVE_NUMERIC_IDS);
    outcome ours = run(LIST, file, USH_LIST_RAW_ID | USH_LIST_NO_HEADER);
    outcome theirs = run(LIST, wanted, USH_LIST_RAW_ID | USH_LIST_NO_HEADER);
    assert_ok(ours.status, &ours.error);
    assert_ok(theirs.status, &theirs.error);
    assert_string_equal(ours.listing.data, theirs.listing.data);
    free_outcome(&ours);
    free_outcome(&theirs);
    free_fixture(&wanted);
    free_fixture(&file);
}
