/* What must hold for any SPIR-V module, however it came about. */
#ifndef FUZZ_SPIRV_ANSWERS_H
#define FUZZ_SPIRV_ANSWERS_H

#include "fuzz.h"
#include "support/spirv_fast_paths.h"

#include <string.h>
#include <unshade/edit.h>
#include <unshade/spirv.h>

static bool says(const ush_error *error, const char *words) {
    return error->status && strstr(error->message, words);
}

static bool is_ok_or_limit(const ush_error *error) {
    return !error->status || error->status == USH_ERROR_LIMIT;
}

static ush_status list_module(const void *data, size_t size, uint32_t flags, ush_buffer *out,
                              ush_error *error) {
    ush_list_options options = {sizeof options, flags};
    ush_shader *shader;
    out->size = 0;
    ush_status status = ush_open(fuzz_context(), data, size, &shader, error);
    if (!status)
        status = ush_list(fuzz_context(), shader, &options, ush_buffer_writer(out), error);
    ush_close(shader);
    return fuzz_check_refusal(status, error);
}

static ush_status assemble_text(const void *text, size_t size, uint32_t flags, ush_buffer *out,
                                ush_error *error) {
    ush_assemble_options options = {.size = sizeof options, .flags = flags};
    out->size = 0;
    return fuzz_check_refusal(
        ush_assemble(fuzz_context(), text, size, &options, ush_buffer_writer(out), error), error);
}

/* Listings are compared, not words: they leave out byte order, padding and what follows a string's end. */
static void check_round_trip(const void *data, size_t size) {
    ush_buffer listing = {0}, binary = {0}, again = {0};
    ush_error error = {0};
    list_module(data, size, USH_LIST_RAW_ID, &listing, &error);
    REQUIRE(is_ok_or_limit(&error), &error);
    if (!error.status &&
        !assemble_text(listing.data, listing.size, USH_ASSEMBLE_PRESERVE_NUMERIC_IDS, &binary, &error) &&
        !list_module(binary.data, binary.size, USH_LIST_RAW_ID, &again, &error))
        REQUIRE(same_bytes(&listing, &again), NULL);
    /* As in spirv-dis, a narrow integer is listed with all the bits of its word. */
    REQUIRE(is_ok_or_limit(&error) || says(&error, "integer can hold"), &error);
    ush_buffer_free(&listing);
    ush_buffer_free(&binary);
    ush_buffer_free(&again);
}

static trial reflected(const void *data, size_t size) {
    trial input = {.context = fuzz_context(), .data = data, .size = size};
    run_verb(&input, find_verb("reflect"));
    return input;
}

static void check_strip(const void *data, size_t size) {
    ush_buffer stripped = {0}, again = {0};
    ush_error error;
    if (!fuzz_verb("strip", data, size, NULL, &stripped, &error)) {
        REQUIRE(stripped.size <= size, NULL);
        /* Code that uses a debug instruction's result is not valid, and is left without it. */
        if (!fuzz_verb("verify", stripped.data, stripped.size, NULL, &again, &error) &&
            !fuzz_verb("strip", stripped.data, stripped.size, NULL, &again, &error))
            REQUIRE(same_bytes(&stripped, &again), NULL);
    }
    REQUIRE(is_ok_or_limit(&error) || says(&error, "which is never defined"), &error);
    ush_buffer_free(&stripped);
    ush_buffer_free(&again);
}

static uint32_t shifted(uint32_t number, bool moves) {
    return number == USH_NONE ? number : number + moves;
}

static void check_interface(ush_interface before, ush_interface after, bool moves) {
    REQUIRE(before.count == after.count, NULL);
    for (uint32_t i = 0; i < before.count; i++) {
        const ush_variable *was = before.variables[i], *is = after.variables[i];
        /* A struct's locations are shared by all of its variables, on either side. */
        if (!was->members.count)
            REQUIRE(is->location == shifted(was->location, moves), NULL);
    }
}

static void check_moved(const ush_reflection *before, const ush_reflection *after, bool moves_inputs) {
    REQUIRE(before->resource_count == after->resource_count, NULL);
    REQUIRE(before->entry_point_count == after->entry_point_count, NULL);
    for (uint32_t i = 0; i < before->resource_count; i++) {
        const ush_resource *was = before->resources[i], *is = after->resources[i];
        REQUIRE(is->set == was->set && is->binding == shifted(was->binding, !moves_inputs), NULL);
    }
    for (uint32_t i = 0; i < before->entry_point_count; i++) {
        check_interface(before->entry_points[i]->inputs, after->entry_points[i]->inputs, moves_inputs);
        check_interface(before->entry_points[i]->outputs, after->entry_points[i]->outputs, false);
    }
}

static void check_rebind(const trial *before, bool moves_inputs) {
    ush_buffer moved = {0}, unused = {0};
    ush_error error;
    if (!fuzz_verb(moves_inputs ? "move-inputs" : "rebind", before->data, before->size, NULL, &moved, NULL)) {
        fuzz_verb("verify", moved.data, moved.size, NULL, &unused, &error);
        REQUIRE(is_ok_or_limit(&error), &error);
        trial after = reflected(moved.data, moved.size);
        REQUIRE(is_ok_or_limit(&after.error), &after.error);
        if (after.reflection)
            check_moved(before->reflection, after.reflection, moves_inputs);
        end_trial(&after);
    }
    ush_buffer_free(&moved);
}

static void check_spirv(const void *data, size_t size) {
    ush_spirv_walker walker;
    ush_buffer unused = {0};
    if (ush_spirv_walk_begin(&walker, data, size, NULL))
        return;
    fuzz_every_verb(data, size);
    REQUIRE(fast_paths_agree(data, size, size & 4 ? USH_LIST_RAW_ID : 0), NULL);
    if (fuzz_verb("verify", data, size, NULL, &unused, NULL))
        return;
    check_round_trip(data, size);
    if (walker.header.provisional)
        return;
    check_strip(data, size);
    /* Reflection needs types that make sense, which `verify` does not ask for. */
    trial before = reflected(data, size);
    if (before.reflection) {
        check_rebind(&before, false);
        check_rebind(&before, true);
    }
    end_trial(&before);
}

#endif
