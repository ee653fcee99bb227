#include "container/parts/linked.h"

/* The fixed allowance covers several full constant buffers that are made of a few shared structs. */
enum { FREE_ALLOWANCE = 8 << 20, ALLOWANCE_PER_BYTE = 128 };

bool ushi_linked_open(linked_reader *reader, job *work, arena *memory, view part, size_t header_size) {
    *reader = (linked_reader){
        .records = {.job = work, .memory = memory, .part = part_name(part)},
        .part = part,
        .budget = make_budget(work, part.origin, FREE_ALLOWANCE + (uint64_t)part.size * ALLOWANCE_PER_BYTE)};
    if (part.size < header_size)
        return MALFORMED(work, part.origin, "%.4s is shorter than its header", part_name(part));
    reader->records.strings = (const char *)ushi_keep_bytes(&reader->records, part);
    while (part.size && part.data[part.size - 1])
        part.size--;
    reader->records.strings_size = part.size;
    return reader->records.strings != NULL;
}

bool ushi_linked_charge(linked_reader *reader, const uint8_t *from, uint64_t cost) {
    return budget_try(&reader->budget, cost) ||
           OVER_LIMIT(reader->records.job, USH_LIMIT_WORK, linked_position(reader, from),
                      "the records of %.4s repeat each other past the limit for a part of its size",
                      reader->records.part);
}

const uint8_t *ushi_linked_records(linked_reader *reader, const uint8_t *from, uint32_t count,
                                   uint32_t stride, const char *what) {
    uint32_t offset = count ? load32(from) : 0;
    if (!view_holds(reader->part, offset, (uint64_t)count * stride))
        (void)MALFORMED(reader->records.job, linked_position(reader, from), "the end of %.4s cuts off %s",
                        reader->records.part, what);
    ushi_linked_charge(reader, from, (uint64_t)count * MIN(stride * UINT64_C(8), RECORD_COST));
    return reader->records.job->status ? NULL : reader->part.data + offset;
}

const char *ushi_linked_name(linked_reader *reader, const uint8_t *from) {
    if (reader->records.job->status)
        return "";
    const char *name = ushi_linked_string(&reader->records, (view){from, 4, linked_position(reader, from)});
    ushi_linked_charge(reader, from, strlen(name));
    return name;
}
