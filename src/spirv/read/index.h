/* An index of a module's ids, decorations, variables and functions, built in one pass that decodes only the
 * operands it keeps. It refers to an instruction by its offset in words from the start of the module, so 0
 * means none. */
#ifndef USH_SPIRV_READ_INDEX_H
#define USH_SPIRV_READ_INDEX_H

#include "spirv/read/ids.h"
#include "spirv/reflect/decorations.h"

/* One instruction that annotates an id: a decoration, a member name, an execution mode or the use of a
 * decoration group. Each id has a linked list of these. Groups are not expanded, since that could take
 * quadratic memory. */
typedef struct id_note {
    uint32_t word_offset;
    uint32_t member; /* USH_NONE for the id itself. */
    uint32_t group;
    uint32_t next; /* 0 at the end. */
} id_note;

typedef struct id_annotation {
    uint32_t first_note, last_note;
    uint32_t local_size; /* The offset of a function's LocalSize or LocalSizeId mode. */
    decoration_set own;  /* With groups applied. */
} id_annotation;

/* Marks a handle, pointer, array or struct type. */
#define MARK_IS_COMPOUND (UINT32_C(1) << 31)
/* It is, or has inside it, an opaque handle or a pointer that can lead to a resource. */
#define MARK_HOLDS_HANDLES (UINT32_C(1) << 30)

typedef struct indexed_id {
    uint32_t definition, name; /* The offsets of its definition and its OpName. */
    uint32_t annotation;
    uint32_t mark; /* Its other bits are for reflection. */
} indexed_id;

typedef struct indexed_function {
    uint32_t word_offset, end;
    uint32_t resource_code_end; /* Its part of `resource_code` starts where the last function's ends. */
} indexed_function;

typedef struct module_index {
    stream input;
    arena *memory;
    id_table ids;
    VECTOR(id_annotation) annotations; /* The first is that of every id with none. */
    VECTOR(id_note) notes;             /* The first is not used. */
    u32_vector entry_points;           /* Offsets. Each has a terminated name and a defined function. */
    u32_vector variables;              /* The offsets of the variables outside functions. */
    VECTOR(indexed_function) functions;
    u32_vector resource_code; /* The offsets of the code that can take or give a pointer, handle or struct. */
    u32_vector address_types; /* The offsets of the physical storage pointer types. */
    u32_vector workgroup_sizes;   /* The ids that are decorated as that built-in. */
    u32_vector requirements;      /* The offsets of the capabilities and extensions. */
    u32_vector specializable;     /* The offsets of the scalar specialization constants. */
    u32_vector node_payloads;     /* The offsets of the payload array types. */
    uint32_t memory_model;        /* The offset of OpMemoryModel. */
    bool has_unknown_declaration; /* An unknown opcode outside the functions may have defined any id. */
} module_index;

/* After this succeeds, every instruction with a known opcode has at least its minimum word count. */
bool ushi_spirv_index(module_index *index, const stream *input, arena *memory);

static inline instruction instruction_at(const module_index *index, uint32_t word_offset) {
    return instruction_from(index->input.bytes.data + (size_t)word_offset * 4);
}

static inline const indexed_id *indexed(const module_index *index, uint32_t id) {
    return ID_FIND(&index->ids, indexed_id, id);
}

/* An OpNop of no words if nothing defines the id. */
static inline instruction definition_of(const module_index *index, uint32_t id) {
    uint32_t word_offset = indexed(index, id)->definition;
    return word_offset ? instruction_at(index, word_offset)
                       : (instruction){index->input.bytes.data, OP_NOP, 0};
}

static inline const char *name_of_id(const module_index *index, uint32_t id) {
    uint32_t word_offset = indexed(index, id)->name;
    return word_offset ? (const char *)word_address(instruction_at(index, word_offset), 2) : NULL;
}

static inline const id_annotation *annotation_of(const module_index *index, uint32_t id) {
    return &index->annotations.items[indexed(index, id)->annotation];
}

static inline uint32_t decoration_value(const module_index *index, uint32_t id, valued_decoration which) {
    return annotation_of(index, id)->own.values[which];
}

static inline bool holds_handles(const module_index *index, uint32_t type) {
    return indexed(index, type)->mark & MARK_HOLDS_HANDLES;
}

/* The string of DECO_SEMANTIC or DECO_USER_TYPE, or NULL. */
static inline const char *decoration_string(const module_index *index, const decoration_set *given,
                                            valued_decoration which) {
    uint32_t word_offset = given->values[which];
    return word_offset == USH_NONE ? NULL : (const char *)index->input.bytes.data + (size_t)word_offset * 4;
}

static inline const char *entry_point_name(instruction entry_point) {
    return (const char *)word_address(entry_point, 3);
}

static inline uint32_t first_interface_word(instruction entry_point) {
    return 4 + (uint32_t)(strlen(entry_point_name(entry_point)) / 4);
}

ush_stage ushi_spirv_stage(uint32_t execution_model);

#endif
