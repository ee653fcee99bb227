#include "common/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_READ = 256 << 10, /* It stays in the cache between the read and the search. */
    LARGEST_READ = 16 << 20,
    SMALL_WINDOW = 8 * SMALLEST_READ,
    /* Bytes that only look like a stream fail within this many, read or unpacked. */
    FALSE_START_READ = 128 << 10,
    FALSE_START_SIZE = 1024,
    FREE_REREAD_SIZE = 256 << 10,
    MOST_REREADS = 2
};

static size_t depth_of(const search_level *level) {
    return (size_t)(level - level->owner->levels);
}

/* The offset in the file of a level's own offset, or of the stream that holds it. */
static uint64_t file_offset(const search_level *level, uint64_t offset) {
    return depth_of(level) ? level->owner->levels[0].stream_offset : offset;
}

/* The window grows at most twice, so that growing never holds two large copies. */
static bool reserve(search_level *level, size_t size) {
    search *self = level->owner;
    if (size <= level->capacity)
        return true;
    size_t most =
        self->needs_whole_streams ? size + size / 2 : (size_t)self->max_input + 2 * (size_t)LARGEST_READ;
    size_t capacity = size <= SMALL_WINDOW ? SMALL_WINDOW : most;
    uint8_t *window = capacity >= size ? realloc(level->window, capacity) : NULL;
    if (!window) {
        self->lacks_memory = self->has_stopped = true;
        return false;
    }
    level->window = window;
    level->capacity = capacity;
    return true;
}

static void refuse_at_input_limit(const search *self, ush_error *error, const char *words) {
    format_error(error, USH_ERROR_LIMIT, "%s the input limit of %" PRIu64 " bytes", words, self->max_input);
    error->limit = USH_LIMIT_INPUT;
}

static void begin_level(search *self, search_level *level) {
    level->owner = self;
    level->size = 0;
    level->due_size = self->needs_whole_streams ? SIZE_MAX : SMALLEST_READ;
    level->start = level->reread_size = level->streams_from = 0;
    level->scanner = (ush_scanner){0};
    level->is_unpacking = false;
}

static void pass_on_find(search_level *level, const ush_find *find, ush_packing own_packing) {
    search *self = level->owner;
    ush_packing packings[USH_SCAN_MAX_STREAM_DEPTH + 2] = {USH_PACKING_NONE};
    size_t depth = depth_of(level);
    char name[(USH_SCAN_MAX_STREAM_DEPTH + 1) * sizeof "0x0123456789abcdef/"], *end = name;
    for (size_t i = 0; i <= depth; i++) {
        packings[i] = i < depth ? self->levels[i].packing : own_packing;
        end += snprintf(end, (size_t)(name + sizeof name - end), "%s0x%08" PRIx64, i ? "/" : "",
                        i < depth ? self->levels[i].stream_offset : find->offset);
    }
    self->find_count++;
    self->has_stopped = !self->take_find(self->user, find, depth ? name : NULL, packings);
}

static bool is_within_expansion(const search *self) {
    const search_level *file = self->levels;
    uint64_t read = file->scanner.position + file->stream_used;
    return self->unpacked_size <= self->max_input + read * USH_SCAN_MAX_EXPANSION;
}

static void search_window(search_level *level, bool more_follows);

static bool take_unpacked(void *user, const void *bytes, size_t size) {
    search_level *level = user;
    level->owner->unpacked_size += size;
    if (level->owner->has_met_bomb || !is_within_expansion(level->owner))
        return false;
    if (!reserve(level, level->size + size))
        return false;
    memcpy(level->window + level->size, bytes, size);
    level->size += size;
    if (level->size >= level->due_size)
        search_window(level, true);
    return !level->owner->has_stopped;
}

static void start_stream(search_level *level, uint64_t offset, ush_packing packing) {
    level->packing = packing;
    level->has_fed_stream = false;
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
    ush_error problem;
    if (result == UNPACK_STOPPED) {
        char words[96];
        (void)snprintf(words, sizeof words,
                       "no more streams are searched: they unpack to over %d times their size, and past",
                       USH_SCAN_MAX_EXPANSION);
        refuse_at_input_limit(level->owner, &problem, words);
    } else {
        format_error(&problem, USH_OK,
                     "a %s stream is damaged or cut short, so the rest of it is not searched",
                     ush_packing_name(level->packing));
    }
    problem.offset = file_offset(level, level->stream_offset);
    level->owner->take_problem(level->owner->user, &problem);
}

/* False starts that overlap would each read the same bytes again. Past a budget, those bytes are searched
 * only for shaders that are not compressed. */
static void count_false_start(search_level *level) {
    uint64_t end = level->stream_offset + level->stream_used;
    level->reread_size += level->stream_used;
    if (level->reread_size <= FREE_REREAD_SIZE + end * MOST_REREADS)
        return;
    if (!level->streams_from) {
        ush_error warning;
        format_error(&warning, USH_OK, "too many damaged streams overlap, so not all of them are searched");
        warning.offset = file_offset(level, level->stream_offset);
        level->owner->take_problem(level->owner->user, &warning);
    }
    level->streams_from = end;
}

static void end_stream(search_level *level, unpack_result result) {
    search *self = level->owner;
    search_level *inner = level + 1;
    uint64_t unpacked = inner->start + inner->size;
    if (unpacked)
        search_window(inner, false);
    bool has_finds = self->find_count > level->finds_before;
    /* A PNG file's chunks break up its zlib stream, which is not worth a warning. */
    bool is_real = has_finds || (level->packing != USH_PACKING_ZLIB && unpacked > FALSE_START_SIZE);
    if (!self->has_stopped && !self->has_met_bomb &&
        (result == UNPACK_STOPPED || (result != UNPACK_DONE && is_real)))
        report_stream(level, result);
    self->has_met_bomb |= result == UNPACK_STOPPED;
    /* What a false start has read is scanned again, so it counts as unpacked. */
    bool is_false_start = result != UNPACK_DONE && result != UNPACK_STOPPED && !has_finds &&
                          level->scanner.position == level->stream_offset && is_within_expansion(self);
    self->unpacked_size += is_false_start ? level->stream_used : 0;
    if (is_false_start && level->stream_used > FALSE_START_SIZE)
        count_false_start(level);
    uint64_t end = level->scanner.position + (is_false_start ? 0 : level->stream_used);
    ush_scan_skip_to(&level->scanner, end > level->stream_offset ? end : level->stream_offset + 1);
    level->stream_used = 0;
    level->is_unpacking = false;
}

/* False if the stream goes on past the window. */
static bool continue_stream(search_level *level, bool more_follows) {
    size_t at = (size_t)(level->scanner.position - level->start) + level->stream_used;
    unpack_result result = level->owner->unpack(level->owner->user, level, level->window + at,
                                                level->size - at, (ush_writer){take_unpacked, level + 1});
    level->has_fed_stream = true;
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
        } else if (depth_of(level) < USH_SCAN_MAX_STREAM_DEPTH && !self->has_met_bomb &&
                   find.offset >= level->streams_from) {
            start_stream(level, find.offset, packing);
            return true;
        }
    }
    if (self->has_stopped || level->start + level->size - scanner->position <= self->max_input)
        return false;
    ush_error error;
    refuse_at_input_limit(self, &error, "skipped what may be a shader larger than");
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

static search_level *begin_search(search *self) {
    begin_level(self, self->levels);
    self->unpacked_size = 0;
    self->has_met_bomb = false;
    return self->levels;
}

int search_file(search *self, int (*read)(void *user, void *bytes, size_t size, size_t *count), void *user) {
    search_level *level = begin_search(self);
    int problem = 0;
    for (bool more_follows = true; more_follows && !self->has_stopped && reserve(level, level->due_size);) {
        for (size_t count; more_follows && level->size < level->due_size; level->size += count) {
            problem = read(user, level->window + level->size, level->due_size - level->size, &count);
            more_follows = count > 0;
        }
        /* After a failed read, nothing shows where the last module ends. */
        search_window(level, more_follows || problem);
    }
    return problem;
}

void search_bytes(search *self, void *bytes, size_t size) {
    search_level *level = begin_search(self);
    uint8_t *own_window = level->window;
    level->window = bytes;
    level->size = size;
    search_window(level, false);
    level->window = own_window;
}

void search_free(search *self) {
    for (size_t i = 0; i < COUNT_OF(self->levels); i++)
        free(self->levels[i].window);
}
