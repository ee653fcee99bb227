#include "container/pdb/msf.h"

enum {
    BLOCK_SIZE_AT = 32,
    DIRECTORY_SIZE_AT = 44,
    DIRECTORY_MAP_AT = 52,
    SMALLEST_BLOCK = 512,
    LARGEST_BLOCK = 32768
};

#define DELETED_STREAM UINT32_MAX

typedef struct opener {
    job *job;
    msf_file *file;
    bool *is_taken; /* For each block. */
} opener;

bool ushi_msf_recognize(view bytes) {
    static const char magic[] = "Microsoft C/C++ MSF 7.00\r\n\032DS";
    return bytes.size >= sizeof magic && memcmp(bytes.data, magic, sizeof magic) == 0;
}

static uint32_t block_count(const msf_file *file, msf_stream stream) {
    return stream.size / file->block_size + (stream.size % file->block_size != 0);
}

static uint32_t block_number(msf_stream stream, uint32_t index) {
    return load32(stream.blocks + (size_t)index * 4);
}

static uint32_t bytes_in_block(const msf_file *file, msf_stream stream, uint32_t index) {
    return MIN(file->block_size, stream.size - index * file->block_size);
}

static view block_of(const msf_file *file, msf_stream stream, uint32_t index) {
    return view_part(file->bytes, (size_t)block_number(stream, index) * file->block_size,
                     bytes_in_block(file, stream, index));
}

/* `listed_at` is where the file names the stream's blocks. */
static bool take_blocks(opener *self, msf_stream stream, size_t listed_at) {
    const msf_file *file = self->file;
    for (uint32_t i = 0; i < block_count(file, stream); i++) {
        uint32_t block = block_number(stream, i);
        if (!view_holds(file->bytes, (uint64_t)block * file->block_size, bytes_in_block(file, stream, i)))
            return MALFORMED(self->job, listed_at,
                             "the PDB is cut short or damaged: block %u is past its %zu bytes", block,
                             file->bytes.size);
        if (self->is_taken[block])
            return MALFORMED(self->job, listed_at, "the PDB uses block %u twice", block);
        self->is_taken[block] = true;
    }
    return true;
}

static bool gather(const msf_file *file, arena *memory, msf_stream stream, view *gathered) {
    uint32_t count = block_count(file, stream), in_a_row = 0;
    while (in_a_row < count && block_number(stream, in_a_row) == block_number(stream, 0) + in_a_row)
        in_a_row++;
    if (in_a_row == count) {
        *gathered = count ? block_of(file, stream, 0) : file->bytes;
        gathered->size = stream.size;
        return true;
    }
    uint8_t *copy = arena_alloc(memory, stream.size);
    for (uint32_t i = 0; copy && i < count; i++) {
        view block = block_of(file, stream, i);
        memcpy(copy + (size_t)i * file->block_size, block.data, block.size);
    }
    *gathered = (view){copy, stream.size, 0};
    return copy != NULL;
}

/* The header lists the blocks of a map, and the map lists the blocks of the directory. */
static bool read_directory(opener *self, view *directory, size_t *position) {
    const msf_file *file = self->file;
    arena *scratch = &self->job->scratch;
    msf_stream whole = {view_u32(file->bytes, DIRECTORY_SIZE_AT), NULL};
    msf_stream map = {block_count(file, whole) * 4, file->bytes.data + DIRECTORY_MAP_AT};
    if (!whole.size || whole.size > file->bytes.size ||
        block_count(file, map) > (file->block_size - DIRECTORY_MAP_AT) / 4)
        return MALFORMED(self->job, file->bytes.origin + DIRECTORY_SIZE_AT,
                         "the PDB's directory cannot have %u bytes", whole.size);
    view listed;
    if (!take_blocks(self, map, file->bytes.origin + DIRECTORY_MAP_AT) ||
        !gather(file, scratch, map, &listed))
        return false;
    whole.blocks = listed.data;
    if (!take_blocks(self, whole, block_of(file, map, 0).origin))
        return false;
    *position = block_of(file, whole, 0).origin;
    return gather(file, scratch, whole, directory);
}

/* The directory is a count, each stream's size, and then each stream's blocks. */
static bool list_streams(opener *self, view directory, size_t position) {
    msf_file *file = self->file;
    uint32_t count = view_u32(directory, 0);
    uint64_t at = 4 + (uint64_t)count * 4;
    if (at > directory.size)
        return MALFORMED(self->job, position, "the PDB's directory is too short for %u streams", count);
    msf_stream *streams = ARENA_ARRAY(&self->job->scratch, msf_stream, count);
    if (!streams)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = view_u32(directory, 4 + (size_t)i * 4);
        streams[i] = (msf_stream){size == DELETED_STREAM ? 0 : size, directory.data + at};
        at += (uint64_t)block_count(file, streams[i]) * 4;
        if (at > directory.size)
            return MALFORMED(self->job, position, "the PDB's directory ends before the blocks of stream %u",
                             i);
        /* Stream 0 is the directory as it was before the last change, whose blocks are free for others. */
        if (i == 0)
            streams[i].size = 0;
        if (!take_blocks(self, streams[i], position))
            return false;
    }
    file->streams = streams;
    file->stream_count = count;
    return true;
}

bool ushi_msf_open(job *work, view bytes, msf_file *file) {
    uint32_t block_size = view_u32(bytes, BLOCK_SIZE_AT);
    if (!ushi_msf_recognize(bytes))
        return MALFORMED(work, bytes.origin, "the data does not start as a PDB does");
    if (bytes.size < MAX(SMALLEST_BLOCK, MIN(block_size, LARGEST_BLOCK)))
        return MALFORMED(work, bytes.origin + bytes.size, "the PDB is cut short inside its first block");
    if (block_size < SMALLEST_BLOCK || block_size > LARGEST_BLOCK || block_size & (block_size - 1))
        return MALFORMED(work, bytes.origin + BLOCK_SIZE_AT,
                         "the PDB's block size is %u, not a power of two from %d to %d", block_size,
                         SMALLEST_BLOCK, LARGEST_BLOCK);
    *file = (msf_file){.bytes = bytes, .block_size = block_size};
    opener self = {work, file, ARENA_ZEROED(&work->scratch, bool, bytes.size / block_size + 1)};
    if (!self.is_taken)
        return false;
    self.is_taken[0] = true;
    view directory;
    size_t position;
    return read_directory(&self, &directory, &position) && list_streams(&self, directory, position);
}

static msf_stream stream_at(const msf_file *file, uint32_t index) {
    return index < file->stream_count ? file->streams[index] : (msf_stream){0, file->bytes.data};
}

bool ushi_msf_read(const msf_file *file, arena *memory, uint32_t index, view *stream) {
    return gather(file, memory, stream_at(file, index), stream);
}

view ushi_msf_peek(const msf_file *file, uint32_t index) {
    msf_stream stream = stream_at(file, index);
    return stream.size ? block_of(file, stream, 0) : view_part(file->bytes, 0, 0);
}
