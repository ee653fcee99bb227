/* A record for each id, all zeros at first.
 *
 * Ids are nearly always small, so records lie in an array. The header's bound can be huge or wrong, so the
 * array's size is limited in proportion to the module's, and the ids beyond it go in a hash map. */
#ifndef USH_SPIRV_READ_IDS_H
#define USH_SPIRV_READ_IDS_H

#include "base/table.h"
#include "unshade/spirv.h"

enum { LARGEST_ID_RECORD = 16 };

typedef union id_record_storage {
    uint64_t words[LARGEST_ID_RECORD / 8];
    const void *pointer;
} id_record_storage;

/* All zeros is a table with no records. */
typedef struct id_table {
    char *dense;
    uint32_t dense_count;
    arena *memory;
    key_map sparse_lookup;
    VECTOR(id_record_storage) sparse;
} id_table;

static inline uint32_t dense_id_count(const ush_spirv_header *header) {
    /* Optimizers leave gaps among the ids, so a module may have a bound well above its count of words. */
    enum { SPARE_IDS = 1024 };
    return (uint32_t)MIN(header->id_bound, header->size / 4 + SPARE_IDS);
}

/* `header` may be NULL. A spare record follows the array, for code.h. */
bool ushi_spirv_ids_init(id_table *ids, arena *memory, const ush_spirv_header *header, size_t record_size);
const void *ushi_spirv_find_sparse(const id_table *ids, uint32_t id);
void *ushi_spirv_claim_sparse(id_table *ids, uint32_t id);

/* Never NULL. */
static inline const void *id_find(const id_table *ids, uint32_t id, size_t record_size) {
    return LIKELY(id < ids->dense_count) ? ids->dense + id * record_size : ushi_spirv_find_sparse(ids, id);
}

/* Returns the record for writing, or NULL on failure. The next claim may move it. */
static inline void *id_claim(id_table *ids, uint32_t id, size_t record_size) {
    return LIKELY(id < ids->dense_count) ? ids->dense + id * record_size : ushi_spirv_claim_sparse(ids, id);
}

/* The highest id in the array, or 0 if the array is empty. */
static inline uint32_t last_dense_id(const id_table *ids) {
    return ids->dense_count - (ids->dense_count != 0);
}

#define ID_FIND(ids, type, id) ((const type *)id_find(ids, id, sizeof(type)))
#define ID_CLAIM(ids, type, id) ((type *)id_claim(ids, id, sizeof(type)))

#endif
