/* The verb that finds shaders in any bytes. */
#include "call.h"
#include "common/search.h"

enum { DEFAULT_MAX_INPUT = 256 << 20 };

typedef struct scan_state {
    bridge_call *call;
    search finder;
    ush_error failure;
} scan_state;

/* A find that passes a limit must not cost the others, so it is a warning. */
static void take_problem(void *user, const ush_error *problem) {
    ush_error warning = *problem;
    warning.status = USH_OK;
    add_message(((scan_state *)user)->call, &warning);
}

static bool take_find(void *user, const ush_find *find, const char *name, const ush_packing *packings) {
    scan_state *scan = user;
    bridge_call *call = scan->call;
    ush_present_options present = presentation(call);
    present.member = name;
    present.packings = packings;
    return !ush_present_find(call->context, find, &present, output_of(call), &scan->failure) &&
           !attach_copy(call, find->data, find->size, &scan->failure);
}

typedef struct watched_writer {
    ush_writer out;
    bool has_stopped;
} watched_writer;

static bool write_and_watch(void *user, const void *bytes, size_t size) {
    watched_writer *watched = user;
    watched->has_stopped = !watched->out.write(watched->out.user, bytes, size);
    return !watched->has_stopped;
}

static unpack_result unpack(void *user, search_level *level, const void *packed, size_t size,
                            ush_writer out) {
    watched_writer watched = {out, false};
    if (unpack_by_host(((scan_state *)user)->call, level->packing, packed, size,
                       (ush_writer){write_and_watch, &watched}, &level->stream_used))
        return UNPACK_DONE;
    return watched.has_stopped ? UNPACK_STOPPED : UNPACK_DAMAGED;
}

ush_status run_scan(bridge_call *call, ush_error *error) {
    const argument *data = next_argument(call, OPTION_DATA, NULL);
    scan_state scan = {.call = call};
    scan.finder = (search){.take_find = take_find,
                           .take_problem = take_problem,
                           .unpack = unpack,
                           .user = &scan,
                           .max_input = call->limits.input ? call->limits.input : DEFAULT_MAX_INPUT,
                           .needs_whole_streams = true};
    search_bytes(&scan.finder, data->data, data->size);
    search_free(&scan.finder);
    *error = scan.failure;
    return scan.finder.lacks_memory ? lack_memory(error) : error->status;
}
