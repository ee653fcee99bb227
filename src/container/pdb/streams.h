/* The streams of a PDB from fxc, and the CodeView records in them. */
#ifndef USH_CONTAINER_PDB_STREAMS_H
#define USH_CONTAINER_PDB_STREAMS_H

#include "base/budget.h"
#include "container/pdb/msf.h"

/* What follows `offset`, which is nothing if that lies past the end. */
static inline view view_after(view whole, uint64_t offset) {
    size_t start = (size_t)MIN(offset, whole.size);
    return start ? view_part(whole, start, whole.size - start) : whole;
}

typedef struct pdb_named_stream {
    const char *name;
    uint32_t index;
} pdb_named_stream;

/* All that it points to is in the file or in scratch. */
typedef struct pdb_file {
    job *job;
    msf_file msf;
    VECTOR(pdb_named_stream) named;
    view strings; /* Those of the stream "/names", which other streams refer to by offset. */
    view symbols; /* The records of the only module. */
    view lines;   /* That module's line tables. */
} pdb_file;

bool ushi_pdb_open(job *work, view bytes, pdb_file *pdb);
/* Fails with a message such as "the PDB's line table is damaged". */
COLD bool ushi_pdb_damaged(const pdb_file *pdb, const char *what);

static inline bool pdb_read_stream(const pdb_file *pdb, uint32_t index, view *stream) {
    return ushi_msf_read(&pdb->msf, &pdb->job->scratch, index, stream);
}

/* Finds the entries of the hash table that is stored at `at`. False if they do not fit. */
bool ushi_pdb_table_entries(view stream, uint64_t at, size_t entry_size, view *entries);

/* `budget` is how much may still be taken, so that entries cannot all share one long string. */
typedef struct pdb_string_pool {
    view bytes;
    work_budget budget;
} pdb_string_pool;

static inline const char *pdb_take_string(pdb_string_pool *pool, uint32_t offset) {
    const char *string = view_string(pool->bytes, offset);
    return string && budget_try(&pool->budget, strlen(string)) ? string : NULL;
}

/* A symbol or a type. */
typedef struct pdb_record {
    uint32_t kind;
    view fields;
} pdb_record;

/* Takes the first record from `rest`. False at the end, and also fails if the record is cut short. */
bool ushi_pdb_next_record(const pdb_file *pdb, view *rest, pdb_record *record);

/* One of fxc's settings, such as "hlslTarget", or NULL. */
const char *ushi_pdb_setting(const pdb_file *pdb, const char *key);

#endif
