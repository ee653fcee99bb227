#include "container/signature.h"

enum { PLAIN_ROW = 24, ROW_WITH_STREAM = 28, ROW_WITH_PRECISION = 32, LONGEST_SEMANTIC = 4096 };

/* The row without its stream, where the fields are the same in every kind of part. */
static view row_fields(const signature_part *signature, uint32_t index) {
    size_t skipped = signature->row_size == PLAIN_ROW ? 0 : 4;
    return view_part(signature->bytes, signature->first_row + (size_t)index * signature->row_size + skipped,
                     signature->row_size - skipped);
}

bool ushi_signature_open(job *work, view part, signature_part *signature) {
    char revision = part_name(part)[3];
    *signature = (signature_part){part, view_u32(part, 0), view_u32(part, 4), PLAIN_ROW};
    if (revision == '1' || revision == '5')
        signature->row_size = revision == '1' ? ROW_WITH_PRECISION : ROW_WITH_STREAM;
    if (part.size < 8 ||
        (signature->row_count &&
         !view_holds(part, signature->first_row, (uint64_t)signature->row_count * signature->row_size)))
        return MALFORMED(work, part.origin, "the rows of %.4s run past the part's end", part_name(part));
    for (uint32_t i = 0; i < signature->row_count; i++) {
        view row = row_fields(signature, i);
        size_t name = MIN(view_u32(row, 0), part.size);
        /* Rows may share a name, so an unbounded one would make the work quadratic. */
        if (!view_string(view_part(part, name, MIN(part.size - name, LONGEST_SEMANTIC)), 0))
            return MALFORMED(work, row.origin, "a semantic in %.4s does not end inside the part",
                             part_name(part));
    }
    return true;
}

signature_row ushi_signature_row(const signature_part *signature, uint32_t index) {
    view row = row_fields(signature, index);
    return (signature_row){.semantic = (const char *)signature->bytes.data + view_u32(row, 0),
                           .semantic_index = view_u32(row, 4),
                           .stream = signature->row_size == PLAIN_ROW ? 0 : load32(row.data - 4),
                           .system_value = view_u32(row, 8),
                           .component_type = view_u32(row, 12),
                           .register_index = view_u32(row, 16),
                           .mask = (uint8_t)view_u8(row, 20),
                           .access_mask = (uint8_t)view_u8(row, 21),
                           .minimum_precision = view_u32(row, 24)};
}
