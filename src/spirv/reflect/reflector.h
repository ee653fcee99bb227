/* What the files that reflect a module share. docs/spirv.md tells how they fit together. */
#ifndef USH_SPIRV_REFLECT_REFLECTOR_H
#define USH_SPIRV_REFLECT_REFLECTOR_H

#include "model/builder.h"
#include "model/layout_rules.h"
#include "spirv/reflect/evaluate.h"

/* The low bits of an id's mark are 0, the number of its reference (uses.h), or this flag with the index of
 * its type. */
enum { MARK_IS_TYPE = 1 << 29 };

/* What reflection needs to know of a type beyond the model's ush_type. */
typedef struct type_details {
    uint64_t natural_size; /* As C would lay it out; in a shader, vectors align to their scalars. */
    uint32_t alignment;
    uint32_t locations; /* It saturates at USH_NONE. */
    uint32_t depth;
    uint32_t flags_of_all, flags_of_any; /* The decorations of a struct's members. */
    const decoration_set *members;
} type_details;

typedef struct pending_pointer {
    ush_type *type;
    instruction definition;
} pending_pointer;

/* Entry points are worked on in batches, with a bit for each. */
typedef uint64_t entry_mask;
enum { BATCH_SIZE = 64 };

/* What the module's code does with a payload or with a hit object's attributes. */
enum { HANDOVER_RECEIVES = 1, HANDOVER_PASSES_ON = 2 };

/* The bits of ush_access_flag, and those together with the bits of ush_image_access_flag. */
enum { ACCESS_BITS = 4, REPORTED_BITS = ACCESS_BITS + 2 };

/* A variable outside any function, a node's payload type, or an access to a descriptor heap. */
typedef struct global {
    uint32_t id, storage_class;
    uint32_t type;  /* The id of what it holds; 0 if it is untyped. */
    uint32_t block; /* The id of the struct in it whose members are tracked one by one, or 0. */
    uint32_t member_count;
    uint32_t resource_index;
    uint32_t entry_flags; /* For an entry point that reaches it. */
    uint32_t handovers;
    const char *name; /* The result's copy, for an input or output. */
    ush_resource *resource;
    ush_push_constants *push_constants; /* Or a shader record. */
    bool *members_used;
    ush_member_use *member_use;
    uint32_t place; /* Of all that it holds; see uses.h. */

    /* In the current batch. */
    entry_mask reached, accessed[REPORTED_BITS], uses_all_members;
    entry_mask *uses_member;
} global;

/* An instruction that takes a descriptor from a heap. */
typedef struct heap_site {
    uint32_t position; /* In the index's `resource_code`. */
    uint32_t global;
} heap_site;

typedef struct reflector {
    job *job;
    reflection_builder *builder;
    module_index index;
    evaluator constants;
    layout_checker judge;
    bool is_opencl, has_found_handovers;
    uint32_t pointer_size;
    work_budget budget;
    VECTOR(type_details) type_details; /* By the type's index. */
    VECTOR(pending_pointer) pending_pointers;
    global *globals; /* The variables in the order of the module, then the payload types. */
    uint32_t global_count;
    VECTOR(heap_site) heap_sites;
} reflector;

/* The budget steps for visiting a function or a variable. Following a link costs one. */
enum { VISIT_STEPS = 16 };

static inline bool spend(reflector *state, uint64_t steps) {
    return budget_spend(&state->budget, steps, "reflection");
}

/* Copies a string that many records may repeat, and charges the budget for it. Returns NULL for NULL, and on
 * failure. */
static inline const char *keep_repeated_name(reflector *state, const char *name) {
    return name && spend(state, strlen(name)) ? ushi_keep_name(state->builder->memory, name) : NULL;
}

/* Fails the job if `user` needs an id that nothing can have defined. 0 is what an untyped variable holds. */
bool ushi_spirv_require_definition(const reflector *state, instruction user, uint32_t id);

static inline bool set_mark(reflector *state, uint32_t id, uint32_t mark) {
    indexed_id *record = ID_CLAIM(&state->index.ids, indexed_id, id);
    if (record)
        record->mark = (record->mark & (MARK_IS_COMPOUND | MARK_HOLDS_HANDLES)) | mark;
    return record != NULL;
}

static inline const type_details *details_of_type(const reflector *state, const ush_type *type) {
    return &state->type_details.items[type->index];
}

/* The index of a word offset in a sorted list, or USH_NONE. */
static inline uint32_t find_offset(const u32_vector *word_offsets, uint32_t word_offset) {
    uint32_t first = 0;
    for (uint32_t count = word_offsets->count; count > 1; count -= count / 2)
        first += word_offsets->items[first + count / 2] <= word_offset ? count / 2 : 0;
    return word_offsets->count && word_offsets->items[first] == word_offset ? first : USH_NONE;
}

/* NULL unless the id is a variable outside any function. */
global *ushi_spirv_find_global(const reflector *state, uint32_t id);

/* The grammar's name, or the number as text. */
static inline const char *enum_name(reflector *state, const name_list *names, uint32_t value) {
    const char *name = ushi_spirv_name_in(state->builder->memory, names, value);
    return name ? name : ushi_keep_format(state->builder->memory, "%u", value);
}

/* Iterates over the instructions that annotate the id itself, not its members. Start `*at` at its first note.
 */
static inline bool next_note(reflector *state, uint32_t *at, instruction *inst) {
    while (*at && spend(state, 1)) {
        id_note note = state->index.notes.items[*at];
        *at = note.next;
        *inst = instruction_at(&state->index, note.word_offset);
        if (note.member == USH_NONE && !note.group && inst->opcode != OP_MEMBER_NAME)
            return true;
    }
    return false;
}

/* The first instruction that gives the id this decoration with this operand, directly or through a group; one
 * of no words if there is none. USH_NONE matches any operand. */
instruction ushi_spirv_find_decoration(reflector *state, uint32_t id, uint32_t decoration, uint32_t operand);

/* ---- types.c ---- */

/* `flags` are the decorations of the variable that has the type, and an error about a bad id points at
 * `user`. NULL on failure. */
const ush_type *ushi_spirv_reflect_type(reflector *state, uint32_t id, uint32_t flags, instruction user);

/* ---- constants.c. It comes first, since all that is evaluated depends on it. ---- */

bool ushi_spirv_reflect_constants(reflector *state);

/* ---- resources.c ---- */

bool ushi_spirv_reflect_globals(reflector *state);
/* Describes a descriptor that no variable declares, as a resource that is in no list. Set the target's `type`
 * (0 for a buffer of unknown layout), its `storage_class` (UniformConstant for a handle), and an `id` whose
 * decorations apply, or 0. This fills in `resource`, `block`, `member_count` and `members_used`. */
bool ushi_spirv_describe_resource(reflector *state, global *target, instruction user);

/* ---- interface.c, stage.c and node.c. `bit` is the entry point's in its batch. ----
 */

bool ushi_spirv_reflect_variable(reflector *state, ush_entry_point *entry, global *source, entry_mask bit);
bool ushi_spirv_reflect_modes(reflector *state, ush_entry_point *entry, instruction entry_point);
bool ushi_spirv_reflect_node_mode(reflector *state, ush_entry_point *entry, instruction mode);
COLD bool ushi_spirv_reflect_node_record(reflector *state, ush_entry_point *entry, const global *payload,
                                         entry_mask bit);

/* ---- counters.c, vertex_attributes.c and payloads.c ---- */

bool ushi_spirv_link_counters(reflector *state);
/* Call it once all of a vertex shader's inputs are there, since several may share a location. */
bool ushi_spirv_reflect_attributes(reflector *state, const ush_interface *inputs);
/* Lists a variable among the entry point's payloads, and counts its size, if it is one or is shared memory.
 */
bool ushi_spirv_count_memory(reflector *state, ush_entry_point *entry, const global *variable);
bool ushi_spirv_add_payload(reflector *state, ush_entry_point *entry, const global *variable,
                            ush_payload_kind kind, bool is_outgoing);
/* They are found in the order of the code, which any edit to a shader may change. */
void ushi_spirv_sort_payloads(ush_entry_point *entry);

/* ---- entries.c ---- */

bool ushi_spirv_reflect_entry_points(reflector *state);

/* Reflects the whole module, and leaves what it learned in `state`. */
bool ushi_spirv_run_reflector(reflector *state, job *work, view bytes, reflection_builder *builder);

#endif
