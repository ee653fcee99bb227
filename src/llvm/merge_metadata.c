/* LLVM keeps one copy of equal metadata, so a listing shows one. Bitcode repeats locations all the time,
 * and producers other than DXC repeat whole nodes. */
#include "llvm/printer.h"

/* Marks a node whose operands are still being merged. A cycle refers to it by its own index. */
#define IN_PROGRESS (USH_NONE - 1)

typedef struct metadata_query {
    llvm_printer *printer;
    const ush_llvm_metadata *wanted;
} metadata_query;

static inline uint32_t merged_operand(const llvm_printer *printer, uint32_t operand) {
    return operand == USH_NONE || printer->canonical[operand] >= IN_PROGRESS ? operand
                                                                             : printer->canonical[operand];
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

static bool metadata_matches(const void *opaque, uint32_t index) {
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

static uint64_t hash_metadata(llvm_printer *printer, uint64_t hash, const ush_llvm_metadata *metadata) {
    if (metadata->kind == USH_LLVM_METADATA_STRING)
        return hash_bytes(hash, metadata->as.string.data, metadata->as.string.length);
    if (metadata->kind == USH_LLVM_METADATA_VALUE) {
        if (!is_known_by_text(printer, metadata->as.value))
            return hash_mix(hash, metadata->as.value);
        span spelling = value_text(printer, metadata->as.value);
        if (spelling.length >= 16)
            spend(printer->module, &printer->steps, spelling.length / 16, "comparing constants in metadata");
        hash = hash_mix(hash, printer->module->values.items[metadata->as.value].type);
        return hash_bytes(hash, spelling.data, spelling.length);
    }
    hash += metadata->kind;
    for (uint32_t i = 0; i < metadata->operand_count; i++)
        hash = hash_mix(hash, merged_operand(printer, metadata->as.node.operands[i]));
    for (uint32_t i = 0; i < metadata->number_count; i++)
        hash = hash_mix(hash, metadata->as.node.numbers[i]);
    return hash;
}

static void merge_one(llvm_printer *printer, table *known, uint32_t index) {
    metadata_query query = {printer, &printer->module->metadata.items[index]};
    uint64_t hash = hash_metadata(printer, known->seed, query.wanted);
    table_slot *slot = table_locate(known, hash, metadata_matches, &query);
    printer->canonical[index] = slot->index_plus_one ? slot_index(slot) : index;
    if (!slot->index_plus_one)
        table_fill(known, slot, hash, index);
}

/* Operands first. They nearly always come earlier, and then the stack is not touched. */
static void merge_from(llvm_printer *printer, table *known, uint32_t root) {
    walk_frame frame = {root, 0};
    for (;;) {
        printer->canonical[frame.node] = IN_PROGRESS;
        uint32_t operand = next_unvisited_operand(printer->module, &frame, printer->canonical);
        if (operand != USH_NONE) {
            if (!VECTOR_PUSH(&printer->job->scratch, &printer->walk, frame))
                return;
            frame = (walk_frame){operand, 0};
            continue;
        }
        merge_one(printer, known, frame.node);
        if (!printer->walk.count)
            return;
        frame = printer->walk.items[--printer->walk.count];
    }
}

bool ushi_llvm_merge_equal_metadata(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    uint32_t count = module->metadata.count;
    table known;
    printer->canonical = ARENA_ARRAY(&printer->job->scratch, uint32_t, count);
    if (!printer->canonical || !ushi_table_init(&known, &printer->job->scratch, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        printer->canonical[i] = module->metadata.items[i].is_distinct ? i : USH_NONE;
    for (uint32_t i = 0; i < count && !printer->job->status; i++)
        if (printer->canonical[i] == USH_NONE)
            merge_from(printer, &known, i);
    return !printer->job->status;
}
