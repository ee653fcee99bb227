#include "container/pdb/streams.h"

enum { INFO_STREAM = 1, INFO_NAMES_SIZE_AT = 28, STREAM_ENTRY_SIZE = 8, STRINGS_HEADER_SIZE = 12 };
enum { MODULES_STREAM = 3, MODULES_SIZE_AT = 24, FIRST_MODULE_STREAM_AT = 98 };
enum { SYMBOLS_SIZE_AT = 100, OLD_LINES_SIZE_AT = 104, LINES_SIZE_AT = 108, FIRST_SYMBOL_AT = 4 };
enum { SYMBOL_ENVIRONMENT = 0x113d, ENVIRONMENT_STRINGS_AT = 1 };

bool ushi_pdb_damaged(const pdb_file *pdb, const char *what) {
    return MALFORMED(pdb->job, pdb->msf.bytes.origin, "the PDB's %s is damaged", what);
}

/* A stored hash table is a count, a capacity, two sets of bits with their lengths, and the entries in use. */
bool ushi_pdb_table_entries(view stream, uint64_t at, size_t entry_size, view *entries) {
    if (!view_holds(stream, at, 8))
        return false;
    uint64_t size = (uint64_t)view_u32(stream, (size_t)at) * entry_size;
    at += 8;
    for (int set = 0; set < 2; set++) {
        if (!view_holds(stream, at, 4))
            return false;
        at += 4 + (uint64_t)view_u32(stream, (size_t)at) * 4;
    }
    if (!view_holds(stream, at, size))
        return false;
    *entries = view_part(stream, (size_t)at, (size_t)size);
    return true;
}

static bool read_named_streams(pdb_file *pdb) {
    view info, entries;
    bool *is_named = ARENA_ZEROED(&pdb->job->scratch, bool, pdb->msf.stream_count);
    if (!is_named || !pdb_read_stream(pdb, INFO_STREAM, &info))
        return false;
    uint32_t size = view_u32(info, INFO_NAMES_SIZE_AT);
    if (!ushi_pdb_table_entries(info, INFO_NAMES_SIZE_AT + 4 + (uint64_t)size, STREAM_ENTRY_SIZE, &entries))
        return ushi_pdb_damaged(pdb, "table of named streams");
    pdb_string_pool pool = {view_part(info, INFO_NAMES_SIZE_AT + 4, size),
                            make_budget(pdb->job, USH_NO_OFFSET, size)};
    for (size_t at = 0; at < entries.size; at += STREAM_ENTRY_SIZE) {
        pdb_named_stream stream = {pdb_take_string(&pool, view_u32(entries, at)), view_u32(entries, at + 4)};
        if (!stream.name || stream.index >= pdb->msf.stream_count || is_named[stream.index])
            return ushi_pdb_damaged(pdb, "table of named streams");
        is_named[stream.index] = true;
        if (!VECTOR_PUSH(&pdb->job->scratch, &pdb->named, stream) ||
            (strcmp(stream.name, "/names") == 0 && !pdb_read_stream(pdb, stream.index, &pdb->strings)))
            return false;
    }
    pdb->strings = view_after(pdb->strings, STRINGS_HEADER_SIZE);
    return true;
}

static bool read_module(pdb_file *pdb) {
    view modules = ushi_msf_peek(&pdb->msf, MODULES_STREAM), module;
    if (!view_u32(modules, MODULES_SIZE_AT))
        return true;
    if (!pdb_read_stream(pdb, view_u16(modules, FIRST_MODULE_STREAM_AT), &module))
        return false;
    uint32_t symbols_size = view_u32(modules, SYMBOLS_SIZE_AT);
    pdb->symbols = view_after(view_part(module, 0, MIN(module.size, symbols_size)), FIRST_SYMBOL_AT);
    pdb->lines = view_after(module, (uint64_t)symbols_size + view_u32(modules, OLD_LINES_SIZE_AT));
    pdb->lines.size = MIN(pdb->lines.size, view_u32(modules, LINES_SIZE_AT));
    return true;
}

bool ushi_pdb_open(job *work, view bytes, pdb_file *pdb) {
    *pdb = (pdb_file){.job = work, .strings = view_part(bytes, 0, 0)};
    return ushi_msf_open(work, bytes, &pdb->msf) && read_named_streams(pdb) && read_module(pdb);
}

bool ushi_pdb_next_record(const pdb_file *pdb, view *rest, pdb_record *record) {
    size_t size = (size_t)view_u16(*rest, 0) + 2;
    if (!rest->size || pdb->job->status)
        return false;
    if (size > rest->size)
        return MALFORMED(pdb->job, pdb->msf.bytes.origin, "a record of the PDB runs past its stream");
    view whole = view_part(*rest, 0, size);
    *record = (pdb_record){view_u16(whole, 2), view_after(whole, 4)};
    *rest = view_after(*rest, size);
    return true;
}

/* They are pairs of strings in the environment symbol. */
const char *ushi_pdb_setting(const pdb_file *pdb, const char *key) {
    pdb_record symbol = {0};
    for (view rest = pdb->symbols; symbol.kind != SYMBOL_ENVIRONMENT;)
        if (!ushi_pdb_next_record(pdb, &rest, &symbol))
            return NULL;
    for (size_t at = ENVIRONMENT_STRINGS_AT;;) {
        const char *name = view_string(symbol.fields, at);
        const char *value = name && *name ? view_string(symbol.fields, at + strlen(name) + 1) : NULL;
        if (!value || strcmp(name, key) == 0)
            return value;
        at += strlen(name) + strlen(value) + 2;
    }
}
