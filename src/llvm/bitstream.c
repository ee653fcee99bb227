#include "llvm/bitstream.h"

/* A load from any bit position has at least this many good bits. */
enum { WINDOW_BITS = 57 };
/* Literal fields cost a record no bits, so this bounds the work that each bit can cause. */
enum { MOST_LITERALS = 32 };

#define DAMAGED(stream, ...) MALFORMED((stream)->job, entry_offset(stream), __VA_ARGS__)

static const char char6_alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

static NO_INLINE uint64_t window_near_end(view bytes, uint64_t position) {
    uint8_t padded[8] = {0};
    if (position / 8 < bytes.size)
        memcpy(padded, bytes.data + position / 8, bytes.size - (size_t)(position / 8));
    return load64(padded) >> position % 8;
}

/* Bits past the end read as zero; each record's end is checked afterwards. */
FORCE_INLINE uint64_t window_at(const bitstream *stream, uint64_t position) {
    if (UNLIKELY(position / 8 + 8 > stream->bytes.size))
        return window_near_end(stream->bytes, position);
    return load64(stream->bytes.data + position / 8) >> position % 8;
}

FORCE_INLINE uint64_t take_fixed(const bitstream *stream, uint64_t *position, unsigned width) {
    uint64_t value = window_at(stream, *position) & ((UINT64_C(1) << width) - 1);
    *position += width;
    return value;
}

/* Leaves the new position in the stream, so that the callers' own can stay in a register. */
static NO_INLINE uint64_t take_long_vbr(bitstream *stream, uint64_t position, unsigned width) {
    uint64_t value = 0, more = UINT64_C(1) << (width - 1);
    stream->position = position;
    for (unsigned shift = 0; shift < 64; shift += width - 1) {
        uint64_t piece = take_fixed(stream, &stream->position, width);
        value |= (piece & (more - 1)) << shift;
        if (!(piece & more))
            return value;
    }
    return DAMAGED(stream, "a number in the bitcode is longer than 64 bits");
}

/* `width` is from 2 to 32. Two pieces are read without a branch between them. */
FORCE_INLINE uint64_t take_vbr(bitstream *stream, uint64_t *position, unsigned width) {
    uint64_t bits = window_at(stream, *position), payload = (UINT64_C(1) << (width - 1)) - 1;
    uint64_t second = 0 - (bits >> (width - 1) & 1);
    if (UNLIKELY(second & (bits >> (2 * width - 1) | (width * 2 > WINDOW_BITS)) & 1)) {
        uint64_t value = take_long_vbr(stream, *position, width);
        *position = stream->position;
        return value;
    }
    *position += width + (width & second);
    return (bits & payload) | ((bits >> width & payload & second) << (width - 1));
}

/* The low five bits of each of nine six-bit pieces, side by side. Each step joins neighbouring groups. */
static inline uint64_t close_up_pieces(uint64_t bits) {
    uint64_t twos = (bits & UINT64_C(0x1f01f01f01f01f)) | (bits >> 1 & UINT64_C(0x3e03e03e03e0));
    uint64_t fours = (twos & UINT64_C(0x3ff0003ff0003ff)) | (twos >> 2 & UINT64_C(0xffc000ffc00));
    return (fours & 0xfffff) | (fours >> 4 & UINT64_C(0xfffff00000)) | fours >> 48 << 40;
}

/* By the position of a piece's sixth bit: how much of the closed-up payload lies up to it. */
#define PIECE_END(count) [(count)*6 - 1] = {(UINT64_C(1) << (count)*5) - 1, (count)*5}
static const struct {
    uint64_t mask;
    unsigned bits;
} piece_ends[] = {PIECE_END(1), PIECE_END(2), PIECE_END(3), PIECE_END(4), PIECE_END(5),
                  PIECE_END(6), PIECE_END(7), PIECE_END(8), PIECE_END(9)};

/* Unabbreviated fields, which is most of a function. The clear sixth bits of a window mark where its
 * numbers end, so one load serves them all. */
FORCE_INLINE uint64_t take_vbr6_run(bitstream *stream, uint64_t position, uint64_t *out, uint32_t count) {
    const uint64_t sixth_bits = UINT64_C(0x20820820820820);
    const uint64_t *end = out + count;
    while (out < end) {
        uint64_t bits = window_at(stream, position), stops = ~bits & sixth_bits;
        if (UNLIKELY(!stops)) {
            *out++ = take_long_vbr(stream, position, 6);
            position = stream->position;
            continue;
        }
        uint64_t payload = close_up_pieces(bits);
        unsigned start = 0, last;
        do {
            last = lowest_bit(stops);
            *out++ = (payload & piece_ends[last].mask) >> start;
            start = piece_ends[last].bits;
            stops &= stops - 1;
        } while (stops && out < end);
        position += last + 1;
    }
    return position;
}

FORCE_INLINE uint64_t take_scalar(bitstream *stream, uint64_t *position, const field_format *format) {
    if (format->encoding == ENCODING_LITERAL)
        return format->literal;
    if (format->encoding == ENCODING_VBR)
        return take_vbr(stream, position, format->width);
    uint64_t value = take_fixed(stream, position, format->width);
    return format->encoding == ENCODING_CHAR6 ? (uint8_t)char6_alphabet[value] : value;
}

static uint64_t next_fixed(bitstream *stream, unsigned width) {
    return take_fixed(stream, &stream->position, width);
}

static uint64_t next_vbr(bitstream *stream, unsigned width) {
    uint64_t position = stream->position, value = take_vbr(stream, &position, width);
    stream->position = position;
    return value;
}

static bool overrun(bitstream *stream) {
    return DAMAGED(stream, "a record in the bitcode runs past the end of its block");
}

/* Makes room for `count` more fields, each of at least `width` bits. */
FORCE_INLINE bool expect_fields(bitstream *stream, const bit_block *block, uint64_t position, uint64_t count,
                                unsigned width) {
    if (UNLIKELY(count >> 31 || position + count * width > block->end))
        return overrun(stream);
    return VECTOR_RESERVE(&stream->job->scratch, &stream->buffer, count);
}

FORCE_INLINE bool end_record(bitstream *stream, const bit_block *block, uint64_t position, uint64_t code) {
    stream->position = position;
    stream->record.code = (uint32_t)MIN(code, UINT32_MAX);
    stream->record.count = stream->buffer.count;
    stream->record.fields = stream->buffer.items;
    return (LIKELY(position <= block->end) || overrun(stream)) && !stream->job->status;
}

FORCE_INLINE bool read_unabbreviated(bitstream *stream, const bit_block *block, uint64_t position) {
    uint64_t code = take_vbr(stream, &position, 6), count = take_vbr(stream, &position, 6);
    if (!expect_fields(stream, block, position, count, 6))
        return false;
    position = take_vbr6_run(stream, position, stream->buffer.items, (uint32_t)count);
    stream->buffer.count = (uint32_t)count;
    return end_record(stream, block, position, code);
}

static bool read_tail(bitstream *stream, const bit_block *block, uint64_t position, uint64_t code,
                      field_format format) {
    uint64_t count = take_vbr(stream, &position, 6);
    bool is_blob = format.encoding == ENCODING_BLOB;
    if (is_blob)
        position = round_up(position, 32);
    if (code < 32 && block->string_codes >> code & 1 && format.encoding != ENCODING_VBR &&
        format.width <= 8 && stream->buffer.count >= block->string_start && !(count >> 31)) {
        stream->record.packed = format;
        stream->record.packed_count = (uint32_t)count;
        stream->record.packed_at = position;
        position += count * format.width;
    } else {
        if (!expect_fields(stream, block, position, count, format.width))
            return false;
        uint64_t *out = stream->buffer.items + stream->buffer.count;
        stream->buffer.count += (uint32_t)count;
        if (format.encoding == ENCODING_VBR && format.width == 6)
            position = take_vbr6_run(stream, position, out, (uint32_t)count);
        else
            for (uint32_t i = 0; i < count; i++)
                out[i] = take_scalar(stream, &position, &format);
    }
    return end_record(stream, block, is_blob ? round_up(position, 32) : position, code);
}

FORCE_INLINE bool read_abbreviated(bitstream *stream, const bit_block *block, uint64_t position,
                                   uint64_t index) {
    if (UNLIKELY(index >= (uint64_t)block->shared.count + block->own.count))
        return DAMAGED(stream, "a record in the bitcode uses abbreviation %llu, which is not defined",
                       (unsigned long long)index + FIRST_ABBREVIATION);
    const abbreviation *format = index < block->shared.count ? &block->shared.items[index]
                                                             : &block->own.items[index - block->shared.count];
    /* Defining the abbreviation made room for its scalars. */
    uint64_t code = take_scalar(stream, &position, format->scalars), *out = stream->buffer.items;
    uint32_t count = format->scalar_count - 1;
    for (uint32_t i = 0; i < count; i++)
        out[i] = take_scalar(stream, &position, &format->scalars[i + 1]);
    stream->buffer.count = count;
    if (format->tail.encoding != ENCODING_LITERAL)
        return read_tail(stream, block, position, code, format->tail);
    return end_record(stream, block, position, code);
}

static bool read_field_format(bitstream *stream, field_format *format) {
    if (next_fixed(stream, 1)) {
        *format = (field_format){ENCODING_LITERAL, 0, next_vbr(stream, 8)};
        return true;
    }
    uint64_t encoding = next_fixed(stream, 3), width = encoding == ENCODING_CHAR6 ? 6 : 8;
    if (encoding < ENCODING_FIXED || encoding > ENCODING_BLOB)
        return DAMAGED(stream, "an abbreviation uses encoding %u, which does not exist", (unsigned)encoding);
    if (encoding == ENCODING_FIXED || encoding == ENCODING_VBR)
        width = next_vbr(stream, 5);
    if (width > 32 || (width == 1 && encoding == ENCODING_VBR))
        return DAMAGED(stream, "an abbreviation has a field of %llu bits", (unsigned long long)width);
    /* A field of no bits is always zero. */
    *format = (field_format){width ? (field_encoding)encoding : ENCODING_LITERAL, (uint32_t)width, 0};
    return true;
}

static bool is_scalar_format(const field_format *format) {
    return format->encoding != ENCODING_ARRAY && format->encoding != ENCODING_BLOB;
}

static NO_INLINE bool define_abbreviation(bitstream *stream, bit_block *block) {
    arena *scratch = &stream->job->scratch;
    uint64_t count = next_vbr(stream, 5);
    if (!expect_fields(stream, block, stream->position, count, 4))
        return false;
    field_format *formats = ARENA_ARRAY(scratch, field_format, count);
    if (!formats)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!read_field_format(stream, &formats[i]))
            return false;

    abbreviation defined = {.scalars = formats};
    uint32_t literals = 0;
    while (defined.scalar_count < count && is_scalar_format(&formats[defined.scalar_count]))
        literals += formats[defined.scalar_count++].encoding == ENCODING_LITERAL;
    const field_format *rest = formats + defined.scalar_count;
    uint64_t left = count - defined.scalar_count;
    if (left == 1 && rest->encoding == ENCODING_BLOB)
        defined.tail = rest[0];
    else if (left == 2 && rest->encoding == ENCODING_ARRAY && is_scalar_format(rest + 1))
        defined.tail = rest[1];
    if (!defined.scalar_count || (left && defined.tail.encoding == ENCODING_LITERAL))
        return DAMAGED(stream, "an abbreviation has no code, a misplaced array, or elements of no bits");
    if (literals > MOST_LITERALS)
        return FAIL(stream->job, USH_ERROR_LIMIT, entry_offset(stream),
                    "an abbreviation has more than the limit of %d fields that take no bits", MOST_LITERALS);
    abbreviation_list *list = block->definitions ? block->definitions : &block->own;
    return VECTOR_PUSH(scratch, list, defined) && !stream->job->status;
}

static NO_INLINE bool enter_block(bitstream *stream, const bit_block *parent, bit_block *child) {
    uint64_t id = next_vbr(stream, 8), width = next_vbr(stream, 4);
    stream->position = round_up(stream->position, 32);
    uint64_t words = next_fixed(stream, 32), end = stream->position + words * 32;
    if (end > parent->end)
        return DAMAGED(stream, "a block of %llu bytes in the bitcode runs past the end of what holds it",
                       (unsigned long long)words * 4);
    if (width < 2 || width > 32)
        return DAMAGED(stream, "a block in the bitcode numbers its abbreviations with %llu bits",
                       (unsigned long long)width);
    *child =
        (bit_block){.id = (uint32_t)MIN(id, UINT32_MAX), .abbreviation_width = (uint32_t)width, .end = end};
    if (id < BLOCK_ID_COUNT)
        child->shared = stream->shared[id];
    return !stream->job->status;
}

static NO_INLINE void leave_block(bitstream *stream, const bit_block *block) {
    stream->position = round_up(stream->position, 32);
    if (stream->position != block->end)
        (void)DAMAGED(stream, "a block in the bitcode does not end where its length says");
}

bit_entry ushi_bitstream_next(bitstream *stream, bit_block *block, bit_block *child) {
    while (!stream->job->status) {
        uint64_t position = stream->entry_position = stream->position;
        uint64_t id = take_fixed(stream, &position, block->abbreviation_width);
        stream->buffer.count = stream->record.packed_count = 0;
        if (id == UNABBREVIATED)
            return read_unabbreviated(stream, block, position) ? ENTRY_RECORD : ENTRY_END;
        if (id >= FIRST_ABBREVIATION)
            return read_abbreviated(stream, block, position, id - FIRST_ABBREVIATION) ? ENTRY_RECORD
                                                                                      : ENTRY_END;
        stream->position = position;
        bit_block passed_over;
        if (id == END_BLOCK) {
            leave_block(stream, block);
            break;
        }
        if (id == DEFINE_ABBREVIATION)
            define_abbreviation(stream, block);
        else if (child)
            return enter_block(stream, block, child) ? ENTRY_BLOCK : ENTRY_END;
        else if (enter_block(stream, block, &passed_over))
            skip_block(stream, &passed_over);
    }
    return ENTRY_END;
}

bool ushi_read_block_info(bitstream *stream, bit_block *block) {
    abbreviation_list unwanted = {0};
    block->definitions = &unwanted;
    while (next_record(stream, block)) {
        const bit_record *record = &stream->record;
        if (record->code == BLOCK_INFO_SET_BLOCK && record->count)
            block->definitions =
                record->fields[0] < BLOCK_ID_COUNT ? &stream->shared[record->fields[0]] : &unwanted;
    }
    block->definitions = NULL;
    return !stream->job->status;
}

/* Writes up to eight bytes past the last character. */
static void unpack_characters(const bitstream *stream, char *out) {
    const bit_record *record = &stream->record;
    uint64_t position = record->packed_at;
    unsigned width = record->packed.width, mask = (1U << width) - 1;
    const char *end = out + record->packed_count;
    if (width == 8) {
        for (; out < end; out += 7, position += 56)
            store64(out, window_at(stream, position));
        return;
    }
    bool is_char6 = record->packed.encoding == ENCODING_CHAR6;
    for (; out < end; out += 8, position += (uint64_t)width * 8) {
        uint64_t bits = window_at(stream, position);
        for (unsigned i = 0; i < 8; i++, bits >>= width)
            out[i] = (char)(is_char6 ? (uint8_t)char6_alphabet[bits & 63] : bits & mask);
    }
}

ush_llvm_string ushi_record_string(bitstream *stream, uint32_t first, arena *memory) {
    const bit_record *record = &stream->record;
    size_t loose = record->count > first ? record->count - first : 0, length = loose + record->packed_count;
    char *string = arena_alloc(memory, (uint64_t)length + 8);
    if (!string)
        return (ush_llvm_string){"", 0};
    for (size_t i = 0; i < loose; i++)
        string[i] = (char)record->fields[first + i];
    if (record->packed_count)
        unpack_characters(stream, string + loose);
    string[length] = 0;
    return (ush_llvm_string){string, length};
}

bool ushi_bitstream_open(bitstream *stream, job *work, view bytes, bit_block *top) {
    *stream = (bitstream){.bytes = bytes, .position = 32, .job = work};
    *top = (bit_block){.id = USH_NONE, .abbreviation_width = 2, .end = (uint64_t)bytes.size * 8};
    if (bytes.size < 4 || memcmp(bytes.data, BITCODE_MAGIC, 4) != 0)
        return FAIL(work, USH_ERROR_FORMAT, bytes.origin, "not LLVM bitcode: the magic number is missing");
    return VECTOR_RESERVE(&work->scratch, &stream->buffer, 256);
}
