/* Takes a call's arguments, checks them against the table, runs the verb, and keeps its results. */
#include "call.h"

#include <stdlib.h>
#include <string.h>

/* A call keeps no more room than this for the next one's output. */
enum { KEPT_OUTPUT = 16 << 20 };

static argument *first_argument(const bridge_call *call) {
    return (void *)call->arguments.data;
}

static size_t argument_count(const bridge_call *call) {
    return call->arguments.size / sizeof(argument);
}

argument *next_argument(const bridge_call *call, option_id option, const argument *after) {
    for (size_t i = after ? (size_t)(after - first_argument(call)) + 1 : 0; i < argument_count(call); i++)
        if (first_argument(call)[i].option == option)
            return &first_argument(call)[i];
    return NULL;
}

const char *text_of(const bridge_call *call, option_id option) {
    const argument *given = next_argument(call, option, NULL);
    return given ? given->data : NULL;
}

bridge_handle *handle_of(const bridge_call *call, option_id option) {
    const argument *given = next_argument(call, option, NULL);
    return given ? given->handle : NULL;
}

uint64_t number_of(const bridge_call *call, option_id option) {
    const char *text = text_of(call, option);
    return text ? strtoull(text, NULL, 10) : 0;
}

static ush_buffer *attachments_of(const bridge_call *call) {
    return (void *)call->attachments.data;
}

ush_status attach(bridge_call *call, ush_buffer *bytes, ush_error *error) {
    bool is_kept = append_bytes(&call->attachments, bytes, sizeof *bytes);
    if (!is_kept)
        ush_buffer_free(bytes);
    *bytes = (ush_buffer){0};
    return is_kept ? USH_OK : lack_memory(error);
}

ush_status attach_copy(bridge_call *call, const void *bytes, size_t size, ush_error *error) {
    ush_buffer copy = {copy_text(bytes, size), size, size + 1};
    return copy.data ? attach(call, &copy, error) : lack_memory(error);
}

static void drop_results(bridge_call *call) {
    for (size_t i = 0; i < call->attachments.size / sizeof(ush_buffer); i++)
        ush_buffer_free(&attachments_of(call)[i]);
    if (call->out.capacity > KEPT_OUTPUT)
        ush_buffer_free(&call->out);
    call->out.size = call->attachments.size = 0;
    bridge_close(bridge_take_handle(call));
}

static void drop_arguments(bridge_call *call) {
    for (size_t i = 0; i < argument_count(call); i++)
        free(first_argument(call)[i].data);
    call->arguments.size = 0;
    call->verb = NULL;
}

bridge_call *bridge_create(bridge_host *host) {
    bridge_call *call = calloc(1, sizeof *call);
    if (!call)
        return NULL;
    call->host = host;
    call->sources = (ush_sources_options){sizeof call->sources, host ? inflate_by_host : NULL, call};
    return call;
}

void bridge_destroy(bridge_call *call) {
    if (!call)
        return;
    drop_results(call);
    drop_arguments(call);
    ush_buffer_free(&call->arguments);
    ush_buffer_free(&call->messages);
    ush_buffer_free(&call->out);
    ush_buffer_free(&call->attachments);
    ush_context_free(call->context);
    free(call);
}

void bridge_begin(bridge_call *call, uint32_t verb) {
    drop_results(call);
    drop_arguments(call);
    memset(call->words, 0, sizeof call->words);
    call->messages.size = 0;
    call->has_lost_message = false;
    call->lacking = 0;
    call->verb = verb_at(verb);
    call->mistake.status = USH_OK;
}

static bool add_argument(bridge_call *call, uint32_t option, argument given) {
    ush_error *mistake = &call->mistake;
    if (mistake->status || !call->verb)
        return false;
    if (!takes_option(call->verb, option))
        return !format_error(mistake, USH_ERROR_ARGUMENT, "%s has no such option", call->verb->name);
    const option_row *row = &option_rows[option];
    given.option = (option_id)option;
    if (row->kind >= KIND_SHADER ? !given.handle || given.handle->kind != row->kind : !given.data)
        return !format_error(mistake, USH_ERROR_ARGUMENT, "%s is given the wrong kind of value", row->name);
    if (!row->repeats && is_given(call, given.option))
        return !format_error(mistake, USH_ERROR_ARGUMENT, "%s is given twice", row->name);
    call->words[row->word] |= row->bits;
    return append_bytes(&call->arguments, &given, sizeof given) || !lack_memory(mistake);
}

void *bridge_put(bridge_call *call, uint32_t option, size_t size) {
    char *room = size < SIZE_MAX ? malloc(size + 1) : NULL;
    if (!room)
        lack_memory(&call->mistake);
    if (!room || !add_argument(call, option, (argument){.data = room, .size = size})) {
        free(room);
        return NULL;
    }
    room[size] = 0;
    return room;
}

void bridge_put_handle(bridge_call *call, uint32_t option, bridge_handle *handle) {
    add_argument(call, option, (argument){.handle = handle});
}

static ush_status check_arguments(const bridge_call *call, ush_error *error) {
    enum { LONGEST_NUMBER = 19 };
    for (const uint8_t *id = call->verb->options; *id; id++)
        if (option_rows[*id].is_required && !is_given(call, (option_id)*id))
            return format_error(error, USH_ERROR_ARGUMENT, "%s needs %s", call->verb->name,
                                option_rows[*id].name);
    for (size_t i = 0; i < argument_count(call); i++) {
        const argument *given = &first_argument(call)[i];
        const option_row *row = &option_rows[given->option];
        if (row->kind == KIND_TEXT && (!given->size || strlen(given->data) != given->size))
            return format_error(error, USH_ERROR_ARGUMENT, "%s is empty, or holds a NUL", row->name);
        if (row->kind == KIND_NUMBER && (!given->size || given->size > LONGEST_NUMBER ||
                                         strspn(given->data, "0123456789") != given->size))
            return format_error(error, USH_ERROR_ARGUMENT, "%s takes a whole number from 0, not '%s'",
                                row->name, given->data);
    }
    return USH_OK;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static limit_set chosen_limits(const bridge_call *call) {
    limit_set limits = {0};
    for (size_t i = 0; i < argument_count(call); i++) {
        const bridge_handle *handle = first_argument(call)[i].handle;
        if (handle)
            limits = (limit_set){larger(limits.input, handle->limits.input),
                                 larger(limits.memory, handle->limits.memory),
                                 larger(limits.output, handle->limits.output)};
    }
    return (limit_set){is_given(call, OPTION_MAX_INPUT) ? number_of(call, OPTION_MAX_INPUT) : limits.input,
                       is_given(call, OPTION_MAX_MEMORY) ? number_of(call, OPTION_MAX_MEMORY) : limits.memory,
                       is_given(call, OPTION_MAX_OUTPUT) ? number_of(call, OPTION_MAX_OUTPUT)
                                                         : limits.output};
}

static ush_status prepare_context(bridge_call *call, ush_error *error) {
    limit_set limits = chosen_limits(call);
    bool is_forced = is_given(call, OPTION_FORCE);
    if (call->context && is_forced == call->is_forced && memcmp(&limits, &call->limits, sizeof limits) == 0)
        return USH_OK;
    ush_context_free(call->context);
    call->limits = limits;
    call->is_forced = is_forced;
    ush_context_options options = {.size = sizeof options,
                                   .warn = add_message,
                                   .warn_user = call,
                                   .max_input = limits.input,
                                   .max_memory = limits.memory,
                                   .max_output = limits.output,
                                   .flags = is_forced ? USH_CONTEXT_FORCE_EDITS : 0};
    return ush_context_create(&options, &call->context) ? lack_memory(error) : USH_OK;
}

static ush_status run_verb(bridge_call *call, ush_error *error) {
    if (!call->verb)
        return set_error(error, USH_ERROR_ARGUMENT, "there is no such verb");
    if (call->mistake.status) {
        *error = call->mistake;
        return error->status;
    }
    if (check_arguments(call, error) || prepare_context(call, error))
        return error->status;
    call->subject = handle_of(call, OPTION_SHADER);
    call->label = call->subject ? call->subject->label.data : text_of(call, OPTION_FILE);
    ush_status status = call->verb->run(call, error);
    return !status && call->has_lost_message ? lack_memory(error) : status;
}

ush_status bridge_run(bridge_call *call) {
    ush_error error;
    call->label = NULL;
    ush_status status = run_verb(call, &error);
    if (status) {
        add_message(call, &error);
        drop_results(call);
    }
    drop_arguments(call);
    return status;
}

static const ush_buffer *result_at(const bridge_call *call, uint32_t index) {
    if (index < BRIDGE_FIRST_ATTACHMENT)
        return index == BRIDGE_MESSAGES ? &call->messages : &call->out;
    index -= BRIDGE_FIRST_ATTACHMENT;
    return index < call->attachments.size / sizeof(ush_buffer) ? &attachments_of(call)[index] : NULL;
}

const void *bridge_result(const bridge_call *call, uint32_t index) {
    const ush_buffer *result = result_at(call, index);
    return !result ? NULL : result->data ? result->data : "";
}

size_t bridge_result_size(const bridge_call *call, uint32_t index) {
    const ush_buffer *result = result_at(call, index);
    return result ? result->size : 0;
}

bridge_handle *bridge_take_handle(bridge_call *call) {
    bridge_handle *opened = call->opened;
    call->opened = NULL;
    return opened;
}
