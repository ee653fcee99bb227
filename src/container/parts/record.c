#include "container/parts/record.h"

const uint8_t *ushi_keep_bytes(record_reader *reader, view bytes) {
    uint8_t *copy = arena_alloc(reader->memory, bytes.size);
    return copy && bytes.size ? memcpy(copy, bytes.data, bytes.size) : copy;
}

const uint32_t *ushi_keep_words(record_reader *reader, view words) {
    uint32_t *copy = ARENA_ARRAY(reader->memory, uint32_t, words.size / 4);
    for (size_t i = 0; copy && i < words.size / 4; i++)
        copy[i] = load32(words.data + i * 4);
    return copy;
}

bool ushi_keep_strings(record_reader *reader, view strings) {
    /* Dropping the bytes after the last NUL makes every offset in range a terminated string. */
    while (strings.size && strings.data[strings.size - 1])
        strings.size--;
    reader->strings = (const char *)ushi_keep_bytes(reader, strings);
    reader->strings_size = reader->strings ? strings.size : 0;
    return reader->strings != NULL;
}

const char *ushi_linked_string(record_reader *reader, view rest) {
    uint32_t offset = view_u32(rest, 0);
    if (offset < reader->strings_size)
        return reader->strings + offset;
    (void)MALFORMED(reader->job, rest.origin, "a string in %.4s does not end inside the part's strings",
                    reader->part);
    return "";
}

void ushi_blank_record(const record_layout *layout, void *result) {
    for (const field *each = layout->fields; each < layout->fields + layout->field_count; each++)
        if (each->kind == FIELD_NUMBER || each->kind == FIELD_VARIANT)
            memset((char *)result + each->member, 0xff, sizeof(uint32_t));
}

static uint32_t field_value(const field *which, const uint8_t *bytes) {
    uint32_t whole = which->size == 4 ? load32(bytes) : which->size == 2 ? load16(bytes) : *bytes;
    return (uint32_t)low_bits(whole >> which->shift, which->width);
}

static bool has_field(const field *which, size_t record_size, uint32_t variant) {
    return which->size && (size_t)which->at + which->size <= record_size &&
           (!which->variants || which->variants & VARIANT(MIN(variant, 31)));
}

void ushi_fill_record(record_reader *reader, const record_layout *layout, view record, uint32_t variant,
                      void *result) {
    for (const field *each = layout->fields; each < layout->fields + layout->field_count; each++) {
        if (!has_field(each, record.size, variant))
            continue;
        void *member = (char *)result + each->member;
        if (each->kind >= FIELD_FIRST_LINK) {
            reader->link(reader, each, view_from(record, each->at), member);
        } else if (each->kind == FIELD_STRING) {
            *(const char **)member = ushi_linked_string(reader, view_from(record, each->at));
        } else {
            uint32_t value = field_value(each, record.data + each->at);
            memcpy(member, &value, sizeof value);
            variant = each->kind == FIELD_VARIANT ? value : variant;
        }
    }
}

void **ushi_new_records(arena *memory, uint32_t count, size_t struct_size) {
    void **pointers = ARENA_ARRAY(memory, void *, count);
    char *structs = arena_zeroed(memory, (uint64_t)count * struct_size);
    if (!pointers || !structs)
        return NULL;
    for (size_t i = 0; i < count; i++)
        pointers[i] = structs + i * struct_size;
    return pointers;
}

void **ushi_read_records(record_reader *reader, const record_layout *layout, view records, uint32_t count,
                         size_t stride, uint32_t variant) {
    void **results = ushi_new_records(reader->memory, count, layout->struct_size);
    for (size_t i = 0; results && i < count && !reader->job->status; i++) {
        ushi_blank_record(layout, results[i]);
        ushi_fill_record(reader, layout, view_part(records, i * stride, stride), variant, results[i]);
    }
    return reader->job->status ? NULL : results;
}

static void store_field(const field *which, uint64_t value, uint8_t *bytes) {
    uint64_t mask = low_bits(UINT64_MAX, which->width ? which->width : which->size * 8U) << which->shift;
    value = value << which->shift & mask;
    for (unsigned i = 0; i < which->size; i++, mask >>= 8, value >>= 8)
        bytes[i] = (uint8_t)((bytes[i] & ~mask) | value);
}

void ushi_store_record(record_writer *writer, const record_layout *layout, const void *source,
                       uint32_t variant, uint8_t *record, size_t size) {
    for (const field *each = layout->fields; each < layout->fields + layout->field_count; each++) {
        if (!has_field(each, size, variant))
            continue;
        const void *member = (const char *)source + each->member;
        uint64_t value =
            each->kind >= FIELD_STRING ? writer->link(writer, each, member) : *(const uint32_t *)member;
        store_field(each, value, record + each->at);
        variant = each->kind == FIELD_VARIANT ? (uint32_t)value : variant;
    }
}

uint8_t *ushi_append_zeros(job *work, growing_bytes *out, uint64_t size) {
    /* With one byte to spare, even an empty result has an address. */
    if (work->status || !VECTOR_RESERVE(&work->scratch, out, size + 1))
        return NULL;
    out->count += (uint32_t)size;
    return memset(out->items + out->count - size, 0, (size_t)size);
}

void ushi_append_bytes(job *work, growing_bytes *out, const void *data, size_t size) {
    uint8_t *room = size ? ushi_append_zeros(work, out, size) : NULL;
    if (room)
        memcpy(room, data, size);
}

void ushi_append_word(job *work, growing_bytes *out, uint32_t word) {
    uint8_t *room = ushi_append_zeros(work, out, 4);
    if (room)
        store32(room, word);
}
