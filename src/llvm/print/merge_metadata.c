/* LLVM keeps one copy of equal metadata, so a listing shows one. Bitcode repeats locations all the time,
 * and producers other than DXC repeat whole nodes. */
#include "llvm/print/printer.h"

/* Marks for what is not merged yet. A cycle refers to a node in progress by its own index. */
#define IN_PROGRESS (USH_NONE - 1)
#define UNVISITED (USH_NONE - 2)

static inline bool is_mark(uint32_t canonical) {
    return canonical - UNVISITED <= IN_PROGRESS - UNVISITED;
}

typedef struct metadata_query {
    llvm_printer *printer;
    const ush_llvm_metadata *wanted;
} metadata_query;

static inline uint32_t merged_operand(const llvm_printer *printer, uint32_t operand) {
    uint32_t canonical = printer->canonical[metadata_slot(operand)];
    return is_mark(canonical) ? operand : canonical;
}

/* A constant is known by its type and text; any other value by its index. */
static bool is_known_by_text(const llvm_printer *printer, uint32_t value) {
    return printer->module->values.items[value].kind >= USH_LLVM_VALUE_UNDEF;
}

static bool same_value(llvm_printer *printer, uint32_t a, uint32_t b) {
    if (a == b || !is_known_by_text(printer, a) || !is_known_by_text(printer, b))
        return a == b;
    span first = value_text(printer, a), second = value_text(printer, b);
    return type_of(printer->module, a) == type_of(printer->module, b) && first.length == second.length &&
           memcmp(first.data, second.data, first.length) == 0;
}

static NO_INLINE bool metadata_matches(const void *opaque, uint32_t index) {
    const metadata_query *query = opaque;
    const ush_llvm_metadata *a = &query->printer->module->metadata.items[index], *b = query->wanted;
    if (a->kind != b->kind || a->operand_count != b->operand_count || a->number_count != b->number_count)
        return false;
    if (a->kind == USH_LLVM_METADATA_STRING)
        return a->as.string.length == b->as.string.length &&
               memcmp(a->as.string.data, b->as.string.data, a->as.string.length) == 0;
    if (a->kind == USH_LLVM_METADATA_VALUE)
        return same_value(query->printer, a->as.value, b->as.value);
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (merged_operand(query->printer, a->as.node.operands[i]) !=
            merged_operand(query->printer, b->as.node.operands[i]))
            return false;
    return !a->number_count ||
           memcmp(a->as.node.numbers, b->as.node.numbers, a->number_count * sizeof(uint64_t)) == 0;
}

/* This also sets a constant's text as an operand, if one copy can write that. */
static uint64_t hash_value(llvm_printer *printer, uint64_t hash, uint32_t index, uint32_t value) {
    if (!is_known_by_text(printer, value))
        return hash_mix(hash, value);
    span spelling = value_text(printer, value);
    const value_spelling *typed = &printer->values[value];
    if (typed->typed_length)
        printer->mentions[metadata_slot(index)] =
            (span){typed->data - typed->type_length, typed->typed_length};
    if (spelling.length >= 16)
        budget_spend(&printer->budget, spelling.length / 16, "comparing constants in metadata");
    hash = hash_mix(hash, printer->module->values.items[value].type);
    /* A span may be read past its end. */
    if (LIKELY(spelling.length < 8))
        return hash_mix(hash, low_bits(load64(spelling.data), (unsigned)spelling.length * 8));
    return hash_bytes(hash, spelling.data, spelling.length);
}

/* `is_ready` is cleared if an operand has not been visited. */
FORCE_INLINE uint64_t hash_node(const llvm_printer *printer, uint64_t hash, const ush_llvm_metadata *node,
                                bool *is_ready) {
    hash += node->kind;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        uint32_t operand = node->as.node.operands[i];
        *is_ready &= printer->canonical[metadata_slot(operand)] != UNVISITED;
        hash = hash_mix(hash, merged_operand(printer, operand));
    }
    for (uint32_t i = 0; i < node->number_count; i++)
        hash = hash_mix(hash, node->as.node.numbers[i]);
    return hash;
}

/* False if its operands must be merged first. */
FORCE_INLINE bool merge_one(llvm_printer *printer, uint32_t index) {
    table *known = &printer->known_metadata;
    const ush_llvm_metadata *metadata = &printer->module->metadata.items[index];
    bool is_ready = true;
    uint64_t hash;
    if (metadata->kind == USH_LLVM_METADATA_VALUE)
        hash = hash_value(printer, known->seed, index, metadata->as.value);
    else if (metadata->kind == USH_LLVM_METADATA_STRING)
        hash = hash_bytes(known->seed, metadata->as.string.data, metadata->as.string.length);
    else
        hash = hash_node(printer, known->seed, metadata, &is_ready);
    if (UNLIKELY(!is_ready))
        return false;
    metadata_query query = {printer, metadata};
    table_slot *slot = table_locate(known, hash, metadata_matches, &query);
    printer->canonical[metadata_slot(index)] = slot->index_plus_one ? slot_index(slot) : index;
    if (!slot->index_plus_one)
        table_fill(known, slot, hash, index);
    return true;
}

FORCE_INLINE uint32_t enter_unmerged(void *printer, uint32_t index) {
    uint32_t *canonical = &((llvm_printer *)printer)->canonical[metadata_slot(index)];
    if (*canonical != UNVISITED)
        return USH_NONE;
    *canonical = IN_PROGRESS;
    return index;
}

FORCE_INLINE void leave_merged(void *printer, uint32_t index) {
    merge_one(printer, index);
}

/* Operands first. They nearly always come earlier, and then this is not needed. */
static NO_INLINE void merge_from(llvm_printer *printer, uint32_t root) {
    walk_metadata(printer->module, &printer->job->scratch, &printer->walk, root, enter_unmerged, leave_merged,
                  printer);
}

bool ushi_llvm_merge_equal_metadata(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    arena *scratch = &printer->job->scratch;
    uint32_t count = module->metadata.count;
    uint32_t *canonical = printer->canonical = ARENA_ARRAY(scratch, uint32_t, metadata_slot(count));
    printer->mentions = ARENA_ZEROED(scratch, span, metadata_slot(count));
    /* In a sparse table, the first probe nearly always settles it. */
    if (!canonical || !printer->mentions ||
        !ushi_table_init(&printer->known_metadata, scratch, count + MIN(count * 3, 256)))
        return false;
    canonical[metadata_slot(USH_NONE)] = USH_NONE;
    for (uint32_t i = 0; i < count; i++)
        canonical[metadata_slot(i)] = module->metadata.items[i].is_distinct ? i : UNVISITED;
    for (uint32_t i = 0; i < count && !printer->job->status; i++)
        if (canonical[metadata_slot(i)] == UNVISITED && !merge_one(printer, i))
            merge_from(printer, i);
    return !printer->job->status;
}
