/* The general reader of a bitstream, which takes any entry and reports every error. */
#include "llvm/bitstream/bits.h"

static const char char6_alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/* How many bytes a fast path may load past its block's `fast_end`. */
enum { FAST_MARGIN = 24 };

NO_INLINE uint64_t ushi_window_near_end(view bytes, uint64_t position) {
    uint8_t padded[8] = {0};
    if (position / 8 < bytes.size)
        memcpy(padded, bytes.data + position / 8, bytes.size - (size_t)(position / 8));
    return load64(padded) >> position % 8;
}

NO_INLINE uint64_t ushi_take_long_vbr(bitstream *stream, uint64_t position, unsigned width) {
    uint64_t value = 0, more = UINT64_C(1) << (width - 1);
    stream->position = position;
    for (unsigned shift = 0; shift < 64; shift += width - 1) {
        uint64_t bits = take_fixed(stream, &stream->position, width);
        value |= (bits & (more - 1)) << shift;
        if (!(bits & more))
            return value;
    }
    return DAMAGED(stream, "a number in the bitcode is longer than 64 bits");
}

static uint64_t take_vbr6_run(bitstream *stream, uint64_t position, uint64_t *out, uint32_t count) {
    for (const uint64_t *end = out + count; out < end;) {
        uint64_t bits = window_at(stream, position), stops = ~bits & CONTINUATION_BITS;
        if (LIKELY(stops)) {
            position += take_window(bits, stops, &out, end);
        } else {
            *out++ = ushi_take_long_vbr(stream, position, 6);
            position = stream->position;
        }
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

static bool overrun(bitstream *stream) {
    return DAMAGED(stream, "a record in the bitcode runs past the end of its block");
}

bool ushi_bitstream_expect(bitstream *stream, const bit_block *block, uint64_t position, uint64_t count,
                           unsigned width) {
    if (UNLIKELY(count >> 31 || position + count * width > block->end))
        return overrun(stream);
    bool has_room = VECTOR_RESERVE(&stream->job->scratch, &stream->buffer, count + SPARE_FIELDS);
    stream->record.fields = stream->buffer.items;
    return has_room;
}

FORCE_INLINE bool end_record(bitstream *stream, const bit_block *block, uint64_t position, uint64_t code) {
    stream->position = position;
    stream->record.code = (uint32_t)MIN(code, UINT32_MAX);
    stream->record.count = stream->buffer.count;
    return (LIKELY(position <= block->end) || overrun(stream)) && !stream->job->status;
}

FORCE_INLINE bool read_unabbreviated(bitstream *stream, const bit_block *block, uint64_t position) {
    uint64_t code = take_vbr(stream, &position, 6), count = take_vbr(stream, &position, 6);
    if (!ushi_bitstream_expect(stream, block, position, count, 6))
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
    if (is_string_record(block, code, stream->buffer.count) && format.encoding != ENCODING_VBR &&
        format.width <= 8 && !(count >> 31) && position + count * format.width <= block->fast_end) {
        stream->record.packed_width = format.encoding == ENCODING_CHAR6 ? 0 : format.width;
        stream->record.packed_count = (uint32_t)count;
        stream->record.packed_at = position;
        position += count * format.width;
    } else {
        if (!ushi_bitstream_expect(stream, block, position, count, format.width))
            return false;
        uint64_t *out = stream->buffer.items + stream->buffer.count;
        stream->buffer.count += (uint32_t)count;
        if (format.encoding == ENCODING_VBR && format.width == 6)
            position = take_vbr6_run(stream, position, out, (uint32_t)count);
        else if (format.encoding == ENCODING_FIXED)
            for (uint32_t i = 0; i < count; i++, position += format.width)
                out[i] = first_bits(window_at(stream, position), format.width);
        else
            for (uint32_t i = 0; i < count; i++)
                out[i] = take_scalar(stream, &position, &format);
    }
    return end_record(stream, block, is_blob ? round_up(position, 32) : position, code);
}

/* Follows the abbreviation's definition, field by field. */
static bool read_abbreviated(bitstream *stream, const bit_block *block, uint64_t position, uint64_t index) {
    if (index >= (uint64_t)block->shared.count + block->own.count)
        return DAMAGED(stream, "a record in the bitcode uses abbreviation %llu, which is not defined",
                       (unsigned long long)index + FIRST_ABBREVIATION);
    uint64_t definition = index < block->shared.count ? block->shared.items[index]
                                                      : block->own.items[index - block->shared.count];
    /* Defining the abbreviation made room for its scalars. */
    uint64_t count = take_vbr(stream, &definition, 5);
    field_format format = ushi_take_field_format(stream, &definition);
    uint64_t code = take_scalar(stream, &position, &format);
    while (--count) {
        format = ushi_take_field_format(stream, &definition);
        if (format.encoding == ENCODING_ARRAY)
            return read_tail(stream, block, position, code, ushi_take_field_format(stream, &definition));
        if (format.encoding == ENCODING_BLOB)
            return read_tail(stream, block, position, code, format);
        stream->buffer.items[stream->buffer.count++] = take_scalar(stream, &position, &format);
    }
    return end_record(stream, block, position, code);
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
    open_block(stream, parent, child, (uint32_t)MIN(id, UINT32_MAX), (uint32_t)width, end);
    return !stream->job->status;
}

static NO_INLINE void leave_block(bitstream *stream, const bit_block *block) {
    stream->position = round_up(stream->position, 32);
    if (stream->position != block->end)
        (void)DAMAGED(stream, "a block in the bitcode does not end where its length says");
}

bit_entry ushi_bitstream_next_general(bitstream *stream, bit_block *block, bit_block *child) {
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
            stream->position = ushi_define_abbreviations(stream, block, position);
        else if (child)
            return enter_block(stream, block, child) ? ENTRY_BLOCK : ENTRY_END;
        else if (enter_block(stream, block, &passed_over))
            skip_block(stream, &passed_over);
    }
    return ENTRY_END;
}

#ifdef CPU_MAY_HAVE_AVX2
static inline USES_AVX2 __m128i add_from(__m128i sum, __m128i codes, char first, char step) {
    return _mm_add_epi8(
        sum, _mm_and_si128(_mm_cmpgt_epi8(codes, _mm_set1_epi8((char)(first - 1))), _mm_set1_epi8(step)));
}

/* The alphabet is five runs of ASCII, so a code's character is the code plus the steps to its run. */
SIMD_FUNCTION void unpack_char6_simd(const uint8_t *data, uint64_t position, char *out, const char *end) {
    const uint64_t bytes = UINT64_C(0x3f3f3f3f3f3f3f3f);
    for (; out < end; out += 16, position += 96) {
        __m128i codes = _mm_set_epi64x((long long)_pdep_u64(load_window(data, position + 48), bytes),
                                       (long long)_pdep_u64(load_window(data, position), bytes));
        __m128i letters = add_from(_mm_add_epi8(codes, _mm_set1_epi8('a')), codes, 26, 'A' - 'z' - 1);
        __m128i digits = add_from(letters, codes, 52, '0' - 'Z' - 1);
        _mm_storeu_si128((__m128i *)(void *)out,
                         add_from(add_from(digits, codes, 62, '.' - '9' - 1), codes, 63, '_' - '.' - 1));
    }
}
#else
#define unpack_char6_simd(data, position, out, end) ((void)0)
#endif

void ushi_unpack_characters(const bitstream *stream, uint64_t position, unsigned width, char *out,
                            size_t count) {
    const uint8_t *data = stream->bytes.data;
    const char *end = out + count;
    if (width == 8) {
        copy_characters(data, position, out, count);
    } else if (!width && USES_SIMD(stream)) {
        unpack_char6_simd(data, position, out, end);
    } else if (!width) {
        for (; out < end; out += 9, position += 54) {
            uint64_t bits = load_window(data, position);
            for (unsigned i = 0; i < 9; i++)
                out[i] = char6_alphabet[bits >> 6 * i & 63];
        }
    } else if (width == TWO_CHUNK_WIDTH) {
        for (; out < end; out += 4, position += 48) {
            uint64_t bits = load_window(data, position);
            uint64_t bytes = (bits & UINT64_C(0x1f01f01f01f)) | (bits >> 1 & UINT64_C(0xe00e00e00e0));
            uint64_t pairs = (bytes & 0xff0000ff) | (bytes >> 4 & UINT64_C(0xff0000ff00));
            store32(out, (uint32_t)((pairs & 0xffff) | pairs >> 24 << 16));
        }
    } else {
        for (; out < end; out += 8, position += (uint64_t)width * 8) {
            uint64_t bits = load_window(data, position);
            for (unsigned i = 0; i < 8; i++, bits >>= width)
                out[i] = (char)first_bits(bits, width);
        }
    }
}

ush_llvm_string ushi_record_string(bitstream *stream, uint32_t first, arena *memory) {
    const bit_record *record = &stream->record;
    size_t loose = record->count > first ? record->count - first : 0, length = loose + record->packed_count;
    char *string = arena_alloc(memory, (uint64_t)length + STRING_SLACK);
    if (!string)
        return (ush_llvm_string){"", 0};
    const uint64_t *fields = record->fields;
    for (size_t i = 0; i < loose; i++)
        string[i] = (char)fields[first + i];
    if (record->packed_count)
        ushi_unpack_characters(stream, record->packed_at, record->packed_width, string + loose,
                               record->packed_count);
    string[length] = 0;
    return (ush_llvm_string){string, length};
}

bool ushi_bitstream_open(bitstream *stream, job *work, view bytes, bit_block *top) {
    *stream = (bitstream){.bytes = bytes, .position = 32, .job = work};
    *top = (bit_block){.id = USH_NONE, .abbreviation_width = 2, .end = (uint64_t)bytes.size * 8};
    if (bytes.size < 4 || memcmp(bytes.data, BITCODE_MAGIC, 4) != 0)
        return FAIL(work, USH_ERROR_FORMAT, bytes.origin, "not LLVM bitcode: the magic number is missing");
    /* With `fast_end` at zero, no record is ever far enough inside the bitcode for a fast path. */
    if (bytes.size > FAST_MARGIN && may_use_fast_paths(work))
        top->fast_end = ((uint64_t)bytes.size - FAST_MARGIN) * 8;
#ifdef CPU_MAY_HAVE_AVX2
    stream->simd = may_use_fast_paths(work) && ushi_cpu_level() >= CPU_FAST_PEXT;
#endif
    bool has_room = VECTOR_RESERVE(&work->scratch, &stream->buffer, 256);
    stream->record.fields = stream->buffer.items;
    return has_room;
}
