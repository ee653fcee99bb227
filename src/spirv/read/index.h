/* Where things are in a module, found in one cheap pass that decodes no operand it does not keep.
 * Places are counted in words from the start of the module, so 0 is nowhere. */
#ifndef USH_SPIRV_READ_INDEX_H
#define USH_SPIRV_READ_INDEX_H

#include "spirv/read/ids.h"
#include "spirv/reflect/decorations.h"

/* A decoration, member name or execution mode of an id, or the use of a decoration group on it. Groups are
 * not expanded, since that could take memory in the square of the module's size. */
typedef struct id_note {
    uint32_t place;
    uint32_t member; /* USH_NONE for the id itself. */
    uint32_t group;
    uint32_t next; /* 0 at the end. */
} id_note;

typedef struct id_annotation {
    uint32_t first_note, last_note;
    uint32_t local_size; /* The place of a function's LocalSize or LocalSizeId mode. */
    decoration_set own;  /* With groups applied. */
} id_annotation;

/* Marks a handle, pointer, array or struct type. */
#define MARK_IS_COMPOUND (UINT32_C(1) << 31)
/* It is, or has inside it, an opaque handle or a pointer that can lead to a resource. */
#define MARK_HOLDS_HANDLES (UINT32_C(1) << 30)

typedef struct indexed_id {
    uint32_t definition, name; /* Places. */
    uint32_t annotation;
    uint32_t mark; /* Its other bits are for reflection. */
} indexed_id;

typedef struct indexed_function {
    uint32_t place, end;
    uint32_t handling_end; /* Its part of `handling` starts where the last function's ends. */
} indexed_function;

typedef struct module_index {
    stream input;
    arena *memory;
    id_table ids;
    VECTOR(id_annotation) annotations; /* The first is that of every id with none. */
    VECTOR(id_note) notes;             /* The first is not used. */
    u32_vector entry_points;           /* Places. Each has a name that ends, and a function. */
    u32_vector variables;              /* The places of those outside functions. */
    VECTOR(indexed_function) functions;
    u32_vector handling;      /* The places of the code that can take or give a pointer, handle or struct. */
    u32_vector address_types; /* The places of the physical storage pointer types. */
    u32_vector workgroup_sizes;   /* The ids that are decorated as that built-in. */
    u32_vector requirements;      /* The places of the capabilities and extensions. */
    u32_vector specializable;     /* The places of the scalar specialization constants. */
    u32_vector node_payloads;     /* The places of the payload array types. */
    uint32_t memory_model;        /* A place. */
    bool has_unknown_declaration; /* An unknown opcode outside the functions may have defined any id. */
} module_index;

/* Every instruction of a known opcode then has at least its least count of words. */
bool ushi_spirv_index(module_index *index, const stream *input, arena *memory);

static inline instruction instruction_at(const module_index *index, uint32_t place) {
    return instruction_from(index->input.bytes.data + (size_t)place * 4);
}

static inline const indexed_id *indexed(const module_index *index, uint32_t id) {
    return ID_FIND(&index->ids, indexed_id, id);
}

/* An OpNop of no words if nothing defines the id. */
static inline instruction definition_of(const module_index *index, uint32_t id) {
    uint32_t place = indexed(index, id)->definition;
    return place ? instruction_at(index, place) : (instruction){index->input.bytes.data, OP_NOP, 0};
}

static inline const char *name_of_id(const module_index *index, uint32_t id) {
    uint32_t place = indexed(index, id)->name;
    return place ? (const char *)word_address(instruction_at(index, place), 2) : NULL;
}

static inline const id_annotation *annotation_of(const module_index *index, uint32_t id) {
    return &index->annotations.items[indexed(index, id)->annotation];
}

static inline uint32_t fact_of(const module_index *index, uint32_t id, id_fact fact) {
    return annotation_of(index, id)->own.facts[fact];
}

static inline bool holds_handles(const module_index *index, uint32_t type) {
    return indexed(index, type)->mark & MARK_HOLDS_HANDLES;
}

/* The string of FACT_SEMANTIC or FACT_USER_TYPE, or NULL. */
static inline const char *string_fact(const module_index *index, const decoration_set *given, id_fact fact) {
    uint32_t place = given->facts[fact];
    return place == USH_NONE ? NULL : (const char *)index->input.bytes.data + (size_t)place * 4;
}

static inline const char *entry_point_name(instruction entry_point) {
    return (const char *)word_address(entry_point, 3);
}

static inline uint32_t first_interface_word(instruction entry_point) {
    return 4 + (uint32_t)(strlen(entry_point_name(entry_point)) / 4);
}

ush_stage ushi_spirv_stage(uint32_t execution_model);

#endif
