/* Files are read through a window, never mapped: that serves pipes too, and a file that shrinks under a
 * mapping ends the program with a signal. */
#include "io/search.h"

#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"
#include "platform/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_READ = 256 << 10, /* It stays in the cache between the read and the search. */
    LARGEST_READ = 16 << 20,
    SMALL_WINDOW = 8 * SMALLEST_READ,
    /* Bytes that only look like a stream fail within this many, read or unpacked. */
    FALSE_START_READ = 128 << 10,
    FALSE_START_SIZE = 1024
};

static size_t depth_of(const search_level *level) {
    return (size_t)(level - level->owner->levels);
}

/* The offset in the file of a level's own offset, or of the stream that holds it. */
static uint64_t file_offset(const search_level *level, uint64_t offset) {
    return depth_of(level) ? level->owner->levels[0].stream_offset : offset;
}

/* The window grows at most twice, so that growing never holds two large copies. */
static void reserve(search_level *level, size_t size) {
    if (size <= level->capacity)
        return;
    size_t most = (size_t)current_limits()->max_input + 2 * (size_t)LARGEST_READ;
    level->capacity = size <= SMALL_WINDOW ? SMALL_WINDOW : most;
    level->window = resize(level->window, level->capacity, 1);
}

static void begin_level(search *self, search_level *level) {
    level->owner = self;
    level->size = 0;
    level->due_size = SMALLEST_READ;
    level->start = 0;
    level->scanner = (ush_scanner){0};
    level->is_unpacking = false;
}

static void pass_on_find(search_level *level, const ush_find *find, ush_packing own_packing) {
    search *self = level->owner;
    ush_packing packings[USH_SCAN_MAX_STREAM_DEPTH + 2] = {USH_PACKING_NONE};
    size_t depth = depth_of(level);
    self->name.size = 0;
    for (size_t i = 0; i < depth; i++) {
        packings[i] = self->levels[i].stream.packing;
        put_format(&self->name, "0x%08" PRIx64 "/", self->levels[i].stream_offset);
    }
    packings[depth] = own_packing;
    if (depth)
        put_format(&self->name, "0x%08" PRIx64, find->offset);
    self->find_count++;
    self->has_stopped = !self->take_find(self->user, find, depth ? self->name.data : NULL, packings);
}

static bool is_within_expansion(const search *self) {
    const search_level *file = self->levels;
    uint64_t read = file->scanner.position + file->stream_used;
    return self->unpacked_size <= current_limits()->max_input + read * USH_SCAN_MAX_EXPANSION;
}

static void search_window(search_level *level, bool more_follows);

static bool take_unpacked(void *user, const void *bytes, size_t size) {
    search_level *level = user;
    level->owner->unpacked_size += size;
    if (level->owner->has_met_bomb || !is_within_expansion(level->owner))
        return false;
    reserve(level, level->size + size);
    memcpy(level->window + level->size, bytes, size);
    level->size += size;
    if (level->size >= level->due_size)
        search_window(level, true);
    return !level->owner->has_stopped;
}

static void start_stream(search_level *level, uint64_t offset, ush_packing packing) {
    unpacker_start(&level->stream, packing);
    begin_level(level->owner, level + 1);
    level->is_unpacking = true;
    level->stream_offset = offset;
    level->stream_used = 0;
    level->finds_before = level->owner->find_count;
    /* No find is open around a stream, so the scanner has nothing to remember. */
    level->scanner = (ush_scanner){0};
    ush_scan_skip_to(&level->scanner, offset);
}

static void report_stream(search_level *level, unpack_result result) {
    const char *name = ush_packing_name(level->stream.packing);
    ush_buffer words = {0};
    ush_error problem;
    if (result == UNPACK_STOPPED) {
        put_format(&words, "no more streams are searched: they unpack to over %d times their size, and past",
                   USH_SCAN_MAX_EXPANSION);
        refuse_at_limit(&problem, words.data, LIMIT_INPUT);
    } else {
        put_format(&words, "a %s stream is damaged or cut short, so the rest of it is not searched", name);
        set_error(&problem, USH_OK, words.data);
    }
    ush_buffer_free(&words);
    problem.offset = file_offset(level, level->stream_offset);
    level->owner->take_problem(level->owner->user, &problem);
}

static void end_stream(search_level *level, unpack_result result) {
    search *self = level->owner;
    search_level *inner = level + 1;
    uint64_t unpacked = inner->start + inner->size;
    if (unpacked)
        search_window(inner, false);
    bool has_finds = self->find_count > level->finds_before;
    /* A PNG file's chunks break up its zlib stream, which is not worth a warning. */
    bool is_real = has_finds || (level->stream.packing != USH_PACKING_ZLIB && unpacked > FALSE_START_SIZE);
    if (!self->has_stopped && !self->has_met_bomb &&
        (result == UNPACK_STOPPED || (result != UNPACK_DONE && is_real)))
        report_stream(level, result);
    self->has_met_bomb |= result == UNPACK_STOPPED;
    /* What a false start has read is scanned again, so it counts as unpacked. */
    bool is_false_start = result != UNPACK_DONE && result != UNPACK_STOPPED && !has_finds &&
                          level->scanner.position == level->stream_offset && is_within_expansion(self);
    self->unpacked_size += is_false_start ? level->stream_used : 0;
    uint64_t end = level->scanner.position + (is_false_start ? 0 : level->stream_used);
    ush_scan_skip_to(&level->scanner, end > level->stream_offset ? end : level->stream_offset + 1);
    level->stream_used = 0;
    level->is_unpacking = false;
}

/* False if the stream goes on past the window. */
static bool continue_stream(search_level *level, bool more_follows) {
    size_t at = (size_t)(level->scanner.position - level->start) + level->stream_used;
    unpack_result result = unpacker_feed(&level->stream, level->window + at, level->size - at,
                                         (ush_writer){take_unpacked, level + 1}, &level->stream_used);
    if (result != UNPACK_NEEDS_MORE || !more_follows) {
        end_stream(level, result);
        return true;
    }
    if (level->stream_used > FALSE_START_READ || level->scanner.position > level->stream_offset) {
        ush_scan_skip_to(&level->scanner, level->scanner.position + level->stream_used);
        level->stream_used = 0;
    }
    return false;
}

/* Reports finds up to the next stream. False if the window has no more to give. */
static bool scan_to_stream(search_level *level, bool more_follows) {
    search *self = level->owner;
    ush_scanner *scanner = &level->scanner;
    size_t at = (size_t)(scanner->position - level->start);
    ush_scan_feed(scanner, level->window + at, level->size - at, more_follows);
    ush_find find;
    for (ush_packing packing; !self->has_stopped && ush_scan_next_packed(scanner, &find, &packing);) {
        if (find.size) {
            pass_on_find(level, &find, packing);
        } else if (depth_of(level) < USH_SCAN_MAX_STREAM_DEPTH && !self->has_met_bomb) {
            start_stream(level, find.offset, packing);
            return true;
        }
    }
    if (self->has_stopped || level->start + level->size - scanner->position <= current_limits()->max_input)
        return false;
    ush_error error;
    refuse_at_limit(&error, "skipped what may be a shader larger than", LIMIT_INPUT);
    error.offset = file_offset(level, scanner->position);
    self->take_problem(self->user, &error);
    ush_scan_skip(scanner);
    return true;
}

/* The window then grows in proportion to what is left in it, so that scanning that again stays linear. */
static void search_window(search_level *level, bool more_follows) {
    while (!level->owner->has_stopped &&
           (level->is_unpacking ? continue_stream : scan_to_stream)(level, more_follows))
        continue;
    size_t used = (size_t)(level->scanner.position - level->start), left = level->size - used;
    memmove(level->window, level->window + used, left);
    level->start += used;
    level->size = left;
    level->due_size = left + (left < SMALLEST_READ  ? SMALLEST_READ
                              : left > LARGEST_READ ? LARGEST_READ
                                                    : left);
}

int search_file(search *self, int file) {
    search_level *level = self->levels;
    begin_level(self, level);
    self->unpacked_size = 0;
    self->has_met_bomb = false;
    int problem = 0;
    for (bool more_follows = true; more_follows && !self->has_stopped;) {
        reserve(level, level->due_size);
        for (size_t count; more_follows && level->size < level->due_size; level->size += count) {
            problem = system_read(file, level->window + level->size, level->due_size - level->size, &count);
            more_follows = count > 0;
        }
        /* After a failed read, nothing shows where the last module ends. */
        search_window(level, more_follows || problem);
    }
    return problem;
}

void search_free(search *self) {
    for (size_t i = 0; i < COUNT_OF(self->levels); i++) {
        free(self->levels[i].window);
        unpacker_free(&self->levels[i].stream);
    }
    ush_buffer_free(&self->name);
}
