/* Makes members of what the scanner finds, and of what it finds inside compressed streams. */
#include "container/describe.h"
#include "model/builder.h"
#include "wrappers/archive/builder.h"

/* Reading past the start of something that is no stream costs about this much. */
enum { FALSE_START_SIZE = 1024 };
enum { FREE_REREAD_SIZE = 256 << 10, MOST_REREADS = 2 };

typedef struct unpacked_stream {
    archive_builder *archive;
    VECTOR(uint8_t) bytes; /* Used again for each stream at the same depth. */
    uint64_t position;     /* In the file, for messages. */
} unpacked_stream;

typedef struct searcher {
    archive_builder *archive;
    unpacked_stream streams[USH_SCAN_MAX_STREAM_DEPTH];
    uint32_t depth;
} searcher;

static bool count_unpacked(unpacked_stream *stream, size_t size) {
    archive_builder *archive = stream->archive;
    uint64_t most = archive->job->options->max_input;
    archive->unpacked_size += size;
    archive->member_bytes.allowed += size;
    if (archive->unpacked_size <= most + (uint64_t)archive->file_size * USH_SCAN_MAX_EXPANSION &&
        stream->bytes.count + (uint64_t)size <= most)
        return !archive->job->status;
    return OVER_LIMIT(archive->job, USH_LIMIT_INPUT, stream->position,
                      "compressed data unpacks to more than the input limit of %llu bytes",
                      (unsigned long long)most);
}

static bool keep_unpacked(void *user, const void *bytes, size_t size) {
    unpacked_stream *stream = user;
    if (!size)
        return true;
    if (!count_unpacked(stream, size) ||
        !VECTOR_RESERVE(&stream->archive->job->scratch, &stream->bytes, size))
        return false;
    memcpy(stream->bytes.items + stream->bytes.count, bytes, size);
    stream->bytes.count += (uint32_t)size;
    return true;
}

static void search_level(searcher *self, surroundings around, view bytes);

/* False starts that overlap would each read the same bytes again. Past a budget, those bytes are searched
 * only for shaders that are not compressed. */
typedef struct false_starts {
    uint64_t size;
    size_t streams_from; /* No stream that starts before this is tried. */
} false_starts;

static void count_false_start(false_starts *starts, const unpacked_stream *stream, view read) {
    size_t end = read.origin + read.size;
    starts->size += read.size;
    if (starts->size <= FREE_REREAD_SIZE + (uint64_t)end * MOST_REREADS)
        return;
    if (!starts->streams_from)
        ushi_warn(stream->archive->job, stream->position,
                  "too many damaged streams overlap, so not all of them are searched");
    starts->streams_from = end;
}

/* Gives how many bytes the scan can pass over. */
static size_t search_stream(searcher *self, surroundings around, ush_packing packing, view packed,
                            false_starts *starts) {
    archive_builder *archive = self->archive;
    unpacked_stream *stream = &self->streams[self->depth];
    stream->archive = archive;
    stream->bytes.count = 0;
    stream->position = self->depth         ? self->streams[0].position
                       : around.is_decoded ? USH_NO_OFFSET
                                           : packed.origin;
    size_t used = 0;
    bool is_whole = archive->options.unpack(archive->options.unpack_user, packing, packed.data, packed.size,
                                            (ush_writer){keep_unpacked, stream}, &used);
    used = MIN(used, packed.size);
    uint32_t count_before = archive->members.count;
    /* What a false start has read is scanned again, so it counts as work. */
    if (archive->job->status || (!is_whole && !count_unpacked(stream, used)))
        return 0;
    if (stream->bytes.count) {
        around.name = ushi_keep_format(&archive->job->scratch, "%s%s0x%08zx", around.name ? around.name : "",
                                       around.name ? "/" : "", packed.origin);
        around.is_decoded = true;
        self->depth++;
        search_level(self, around, (view){stream->bytes.items, stream->bytes.count, 0});
        self->depth--;
    }
    bool has_members = archive->members.count > count_before;
    if (!is_whole && (has_members || (packing != USH_PACKING_ZLIB && stream->bytes.count > FALSE_START_SIZE)))
        ushi_warn(archive->job, stream->position,
                  "a %s stream is damaged or cut short, so the rest of it is not searched",
                  ush_packing_name(packing));
    if (is_whole || has_members)
        return used;
    if (used > FALSE_START_SIZE)
        count_false_start(starts, stream, view_part(packed, 0, used));
    return 0;
}

/* Gives how many bytes the scan can pass over. */
static size_t add_find(searcher *self, surroundings around, view found) {
    archive_builder *archive = self->archive;
    /* A root signature or a signature by itself is no shader. */
    container box = {found, view_u32(found, CONTAINER_PART_COUNT_AT)};
    const char *contents = ushi_container_recognize(found) ? ushi_container_contents(&box) : NULL;
    if (contents && strcmp(contents, "effect") != 0 && strcmp(contents, "library") != 0)
        return 0;
    around.name = ushi_keep_format(archive->memory, "%s%s0x%08zx", around.name ? around.name : "",
                                   around.name ? "/" : "", found.origin);
    /* The next stream takes this one's memory. */
    uint8_t *copy = self->depth ? arena_alloc(archive->memory, found.size) : NULL;
    if (copy)
        found.data = memcpy(copy, found.data, found.size);
    if (!archive->job->status && !ushi_archive_read_known(archive, around, found))
        ushi_archive_add(archive, &around, around.name, found);
    return found.size;
}

static void search_level(searcher *self, surroundings around, view bytes) {
    job *work = self->archive->job;
    ush_scanner scanner = {0};
    ush_scan_feed(&scanner, bytes.data, bytes.size, false);
    ush_find find;
    false_starts starts = {0};
    for (ush_packing packing; !work->status && ush_scan_next_packed(&scanner, &find, &packing);) {
        size_t at = (size_t)find.offset, used = 0;
        if (find.size)
            used = add_find(self, around, view_part(bytes, at, find.size));
        else if (self->archive->options.unpack && self->depth < USH_SCAN_MAX_STREAM_DEPTH &&
                 bytes.origin + at >= starts.streams_from)
            used = search_stream(self, around, packing, view_part(bytes, at, bytes.size - at), &starts);
        ush_scan_skip_to(&scanner, find.offset + used);
    }
}

void ushi_archive_search(archive_builder *self, surroundings around, view bytes) {
    ush_wrapper wrapper = {.kind = USH_WRAPPER_OTHER_DATA, .version = USH_NONE};
    search_level(&(searcher){.archive = self}, ushi_archive_wrap(self, around, wrapper), bytes);
}
