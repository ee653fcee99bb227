/* What the two files that reflect descriptor heaps share. */
#ifndef USH_SPIRV_REFLECT_HEAPS_H
#define USH_SPIRV_REFLECT_HEAPS_H

#include "spirv/reflect/uses.h"

/* A trace through more instructions than this gives up, which also ends one through a cycle. */
enum { LONGEST_TRACE = 64 };

/* Where an index comes from, as in ush_heap_access. */
typedef struct index_source {
    uint32_t constant;
    uint32_t global, offset; /* The number of the global that it is loaded from. */
    uint32_t member;         /* In `member_names`. */
    uint32_t is_non_uniform;
} index_source;

typedef struct heap_search {
    reflector *state;
    key_map only_values;  /* A function's variable gives the one value that it ever holds, or 0. */
    key_map buffer_types; /* An untyped pointer gives the struct that it is first taken to point to. */
    key_map buffers;      /* The result of an OpBufferPointerEXT gives its global's number. */
    string_set member_names, accesses;
    bool binds_untyped_handles;
} heap_search;

/* The word of an access chain's base, which the indexes follow; 0 for any other instruction. */
static inline uint32_t chain_base_word(instruction inst) {
    if (inst.opcode == OP_UNTYPED_ACCESS_CHAIN_KHR || inst.opcode == OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR)
        return 4;
    return inst.opcode == OP_ACCESS_CHAIN || inst.opcode == OP_IN_BOUNDS_ACCESS_CHAIN ? 3 : 0;
}

static inline bool is_non_uniform(reflector *state, uint32_t id) {
    return ushi_spirv_find_decoration(state, id, DECORATION_NON_UNIFORM, USH_NONE).count != 0;
}

/* The instruction that a pointer comes from, behind any access chains and copies. */
instruction ushi_spirv_pointer_root(const module_index *index, uint32_t pointer);

/* Notes what an instruction does to the function's variables. Call it for all the code before tracing. */
void ushi_spirv_note_variables(heap_search *search, instruction inst);

/* Fills in what is known of the index with this id, and leaves the rest as it is. */
void ushi_spirv_trace_index(heap_search *search, uint32_t id, index_source *source);

#endif
