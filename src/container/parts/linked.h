/* Follows the offsets in RDEF and IFCE. Their records point to each other, so a few bytes can describe a huge
 * tree. A record is charged to a work budget each time it is reached, so whatever is accepted can be walked
 * or printed in time proportional to the part's size. */
#ifndef USH_CONTAINER_PARTS_LINKED_H
#define USH_CONTAINER_PARTS_LINKED_H

#include "base/budget.h"
#include "container/parts/record.h"

/* The unit is about a byte of listing. */
enum { RECORD_COST = 64 };

typedef struct linked_reader {
    record_reader records; /* Its strings are a copy of the whole part. */
    view part;
    work_budget budget;
} linked_reader;

bool ushi_linked_open(linked_reader *reader, job *work, arena *memory, view part, size_t header_size);
/* Charges the budget. `from` is the field that an error points to. */
bool ushi_linked_charge(linked_reader *reader, const uint8_t *from, uint64_t cost);
/* The records that the offset in `from` points to; NULL on failure. */
const uint8_t *ushi_linked_records(linked_reader *reader, const uint8_t *from, uint32_t count,
                                   uint32_t stride, const char *what);
/* The string that the offset in `from` points to; "" on failure. */
const char *ushi_linked_name(linked_reader *reader, const uint8_t *from);

static inline size_t linked_position(const linked_reader *reader, const uint8_t *from) {
    return reader->part.origin + (size_t)(from - reader->part.data);
}

#endif
