#include "container/parts/signature.h"

#include "base/table.h"
#include "container/program.h"

enum { HEADER_SIZE = 8, PLAIN_ROW = 24, ROW_WITH_STREAM = 28, ROW_WITH_PRECISION = 32 };

#define ROW_FIELDS(start) \
    FIELD(FIELD_STRING, ush_signature_row, semantic, start, 4, 0), \
        WORD_FIELD(ush_signature_row, semantic_index, (start) + 4), \
        WORD_FIELD(ush_signature_row, system_value, (start) + 8), \
        WORD_FIELD(ush_signature_row, component_type, (start) + 12), \
        WORD_FIELD(ush_signature_row, register_index, (start) + 16), \
        FIELD(FIELD_NUMBER, ush_signature_row, mask, (start) + 20, 1, 0), \
        FIELD(FIELD_NUMBER, ush_signature_row, access_mask, (start) + 21, 1, 0)

static const field plain_fields[] = {ROW_FIELDS(0), ABSENT_FIELD(ush_signature_row, stream),
                                     ABSENT_FIELD(ush_signature_row, minimum_precision)};
static const field stream_fields[] = {WORD_FIELD(ush_signature_row, stream, 0), ROW_FIELDS(4),
                                      WORD_FIELD(ush_signature_row, minimum_precision, ROW_WITH_STREAM)};
static const record_layout plain_layout = RECORD_LAYOUT(ush_signature_row, plain_fields);
static const record_layout stream_layout = RECORD_LAYOUT(ush_signature_row, stream_fields);

/* Rows may share a name, so an unbounded one would make any use of them quadratic. */
static bool check_semantics(const record_reader *reader, view part, const ush_signature *signature) {
    for (uint32_t i = 0; i < signature->row_count; i++) {
        size_t start = (size_t)(signature->rows[i]->semantic - reader->strings);
        if (part.size - start > MAX_SEMANTIC_SIZE && !memchr(part.data + start, 0, MAX_SEMANTIC_SIZE))
            return MALFORMED(reader->job, part.origin + start, "a semantic in %.4s is %d bytes or longer",
                             reader->part, MAX_SEMANTIC_SIZE);
    }
    return true;
}

static size_t row_size(const char *name) {
    return name[3] == '1' ? ROW_WITH_PRECISION : name[3] == '5' ? ROW_WITH_STREAM : PLAIN_ROW;
}

bool ushi_signature_read(job *work, arena *memory, view part, uint32_t kind, ush_signature *signature) {
    record_reader reader = {.job = work, .memory = memory, .part = part_name(part)};
    size_t stride = row_size(reader.part);
    uint32_t count = view_u32(part, 0), first = count ? view_u32(part, 4) : 0;
    if (part.size < HEADER_SIZE || !view_holds(part, first, (uint64_t)count * stride))
        return MALFORMED(work, part.origin, "the rows of %.4s run past the part's end", reader.part);
    if (!ushi_keep_strings(&reader, part))
        return false;
    void **rows = ushi_read_records(&reader, stride == PLAIN_ROW ? &plain_layout : &stream_layout,
                                    view_from(part, first), count, stride, 0);
    *signature = (ush_signature){reader.part[0] == 'I' || (reader.part[0] == 'P' && kind == SHADER_DOMAIN),
                                 count, (const ush_signature_row *const *)rows};
    return rows && check_semantics(&reader, part, signature);
}

typedef struct placed_row {
    const ush_signature_row *row;
    uint32_t semantic_at;
} placed_row;

static bool precedes(placed_row a, placed_row b) {
    if (a.row->stream != b.row->stream)
        return a.row->stream < b.row->stream;
    if (a.row->register_index != b.row->register_index)
        return a.row->register_index < b.row->register_index;
    return a.semantic_at < b.semantic_at;
}

static void exchange(placed_row *a, placed_row *b) {
    placed_row kept = *a;
    *a = *b;
    *b = kept;
}

static placed_row *median(placed_row *a, placed_row *b, placed_row *c) {
    if (precedes(*a, *b))
        return precedes(*b, *c) ? b : precedes(*a, *c) ? c : a;
    return precedes(*a, *c) ? a : precedes(*b, *c) ? c : b;
}

/* Returns how many rows end up before the split. */
static uint32_t partition(placed_row *rows, uint32_t count) {
    exchange(rows, median(rows + 1, rows + count / 2, rows + count - 1));
    for (uint32_t low = 1, high = count - 1;; exchange(rows + low++, rows + high--)) {
        while (precedes(rows[low], rows[0]))
            low++;
        while (precedes(rows[0], rows[high]))
            high--;
        if (low >= high)
            return low;
    }
}

/* Rows with the same name and register compare equal, and DXC's validator expects them in the order that its
 * own unstable sort gives. So this follows the same steps: a median-of-three quicksort down to short runs,
 * and then an insertion sort. */
static void sort_rows(placed_row *rows, uint32_t count) {
    enum { SHORT_RUN = 16 };
    uint16_t ends[MAX_SIGNATURE_ROWS] = {(uint16_t)count};
    for (uint32_t start = 0, pending = 1; pending;) {
        uint32_t length = ends[pending - 1] - start;
        if (length > SHORT_RUN)
            ends[pending++] = (uint16_t)(start + partition(rows + start, length));
        else
            start = ends[--pending];
    }
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t at = i; at && precedes(rows[at], rows[at - 1]); at--)
            exchange(rows + at, rows + at - 1);
}

typedef struct row_writer {
    record_writer records;
    uint32_t semantic_at;
} row_writer;

static uint64_t link_semantic(record_writer *writer, const field *which, const void *member) {
    (void)which;
    (void)member;
    return ((row_writer *)writer)->semantic_at;
}

bool ushi_signature_write(job *work, const ush_signature_row *rows, uint32_t count, bool is_padded,
                          view *part) {
    growing_bytes out = {0};
    placed_row *placed = ARENA_ARRAY(&work->scratch, placed_row, count);
    ushi_append_word(work, &out, count);
    ushi_append_word(work, &out, HEADER_SIZE);
    ushi_append_zeros(work, &out, (uint64_t)count * ROW_WITH_PRECISION);
    for (uint32_t i = 0; placed && i < count; i++) {
        uint32_t first = 0;
        while (rows[first].semantic != rows[i].semantic)
            first++;
        placed[i] = (placed_row){&rows[i], first < i ? placed[first].semantic_at : out.count};
        if (first == i)
            ushi_append_bytes(work, &out, rows[i].semantic, strlen(rows[i].semantic) + 1);
    }
    ushi_append_zeros(work, &out, is_padded ? round_up(out.count, 4) - out.count : 0);
    if (!placed || work->status)
        return false;
    sort_rows(placed, count);
    for (size_t i = 0; i < count; i++) {
        row_writer writer = {{work, link_semantic}, placed[i].semantic_at};
        ushi_store_record(&writer.records, &stream_layout, placed[i].row, 0,
                          out.items + HEADER_SIZE + i * ROW_WITH_PRECISION, ROW_WITH_PRECISION);
    }
    *part = (view){out.items, out.count, 0};
    return true;
}

bool ushi_signature_write_as_fxc(job *work, const char *name, const ush_signature_row *rows, uint32_t count,
                                 view *part) {
    enum { PADDING = 0xab };
    size_t stride = row_size(name);
    growing_bytes out = {0};
    string_set semantics = {0};
    ushi_append_word(work, &out, count);
    ushi_append_word(work, &out, HEADER_SIZE);
    ushi_append_zeros(work, &out, (uint64_t)count * stride);
    for (uint32_t i = 0; i < count && !work->status; i++) {
        ush_signature_row row = rows[i];
        uint32_t entry = ushi_string_set_add(&semantics, &work->scratch, row.semantic, strlen(row.semantic));
        if (entry == USH_NONE)
            return false;
        string_entry *semantic = &semantics.entries.items[entry];
        if (!semantic->value) {
            semantic->value = out.count;
            ushi_append_bytes(work, &out, semantic->data, (size_t)semantic->length + 1);
        }
        row.stream = row.stream == USH_NONE ? 0 : row.stream;
        row.minimum_precision = row.minimum_precision == USH_NONE ? 0 : row.minimum_precision;
        row_writer writer = {{work, link_semantic}, semantic->value};
        ushi_store_record(&writer.records, stride == PLAIN_ROW ? &plain_layout : &stream_layout, &row, 0,
                          out.items + HEADER_SIZE + i * stride, stride);
    }
    while (out.count % 4 && !work->status)
        ushi_append_bytes(work, &out, (const uint8_t[]){PADDING}, 1);
    *part = (view){out.items, out.count, 0};
    return !work->status;
}
