#include "container/signature.h"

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
    enum { LONGEST_SEMANTIC = 4096 };
    for (uint32_t i = 0; i < signature->row_count; i++) {
        size_t start = (size_t)(signature->rows[i]->semantic - reader->strings);
        if (part.size - start > LONGEST_SEMANTIC && !memchr(part.data + start, 0, LONGEST_SEMANTIC))
            return MALFORMED(reader->job, part.origin + start, "a semantic in %.4s is %d bytes or longer",
                             reader->part, LONGEST_SEMANTIC);
    }
    return true;
}

bool ushi_signature_read(job *work, arena *memory, view part, uint32_t kind, ush_signature *signature) {
    record_reader reader = {.job = work, .memory = memory, .part = part_name(part)};
    size_t stride = reader.part[3] == '1'   ? ROW_WITH_PRECISION
                    : reader.part[3] == '5' ? ROW_WITH_STREAM
                                            : PLAIN_ROW;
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
