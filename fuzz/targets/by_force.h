/* Assembles text past every refusal that force lifts. */
#ifndef FUZZ_BY_FORCE_H
#define FUZZ_BY_FORCE_H

#include "fuzz.h"

#include <unshade/edit.h>

static ush_status assemble_by_force(const void *text, size_t size, const ush_shader *like, ush_buffer *binary,
                                    ush_error *error) {
    static ush_context *context;
    ush_context_options options = {
        .size = sizeof options, .flags = USH_CONTEXT_FORCE_EDITS, .max_memory = 32 << 20};
    ush_assemble_options how = {.size = sizeof how, .like = like};
    REQUIRE(context || ush_context_create(&options, &context) == USH_OK, NULL);
    binary->size = 0;
    return fuzz_check_refusal(ush_assemble(context, text, size, &how, ush_buffer_writer(binary), error),
                              error);
}

#endif
