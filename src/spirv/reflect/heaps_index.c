/* Traces a heap's index back to a constant, or to the member of a block that it is loaded from. */
#include "spirv/reflect/heaps.h"

instruction ushi_spirv_pointer_root(const module_index *index, uint32_t pointer) {
    instruction inst = definition_of(index, pointer);
    for (unsigned step = 0; step < LONGEST_TRACE; step++) {
        uint32_t word = inst.opcode == OP_COPY_OBJECT ? 3 : chain_base_word(inst);
        if (!word)
            break;
        inst = definition_of(index, word_at(inst, word));
    }
    return inst;
}

static bool is_local_variable(instruction inst) {
    return inst.opcode == OP_VARIABLE && word_at(inst, 3) == STORAGE_CLASS_FUNCTION;
}

/* Unoptimized code keeps an index in a variable. Its value is known if one store writes all of it, and it is
 * otherwise only loaded from. */
void ushi_spirv_note_variables(heap_search *search, instruction inst) {
    const opcode_traits *traits = find_traits(inst.opcode);
    bool is_extended = inst.opcode == OP_EXT_INST || inst.opcode == OP_EXT_INST_WITH_FORWARD_REFS_KHR;
    /* Debug instructions have no value, and write nothing. */
    if (inst.opcode == OP_LOAD || chain_base_word(inst) ||
        (is_extended && definition_of(&search->state->index, word_at(inst, 1)).opcode == OP_TYPE_VOID))
        return;
    uint32_t end = is_extended ? inst.count : MIN(inst.count, traits->ids_end);
    for (uint32_t at = is_extended ? 5 : traits->result_word + 1U; at < end; at++) {
        instruction root = ushi_spirv_pointer_root(&search->state->index, word_at(inst, at));
        if (!is_local_variable(root))
            continue;
        uint32_t id = word_at(root, 2);
        bool is_only_store = inst.opcode == OP_STORE && word_at(inst, 1) == id && root.count == 4 &&
                             ushi_key_map_get(&search->only_values, id) == USH_NONE;
        ushi_key_map_set(&search->only_values, &search->state->job->scratch, id,
                         is_only_store ? word_at(inst, 2) : 0);
    }
}

/* The indexes that lead from a composite to the value, with the innermost first. USH_NONE is a computed one.
 */
typedef struct index_path {
    uint32_t indexes[LONGEST_TRACE], count;
    uint32_t untyped_base; /* The type that an untyped access chain starts from, or 0. */
} index_path;

static bool add_indexes(reflector *state, index_path *path, instruction inst, uint32_t first) {
    if (inst.count - first > COUNT_OF(path->indexes) - path->count)
        return false;
    for (uint32_t at = inst.count; at-- > first;)
        path->indexes[path->count++] = inst.opcode == OP_COMPOSITE_EXTRACT
                                           ? word_at(inst, at)
                                           : evaluate_count(&state->constants, word_at(inst, at));
    return true;
}

/* The id that the instruction takes the traced value from, or 0. */
static uint32_t trace_back(heap_search *search, index_path *path, instruction inst) {
    reflector *state = search->state;
    uint32_t base_word = chain_base_word(inst);
    if (path->untyped_base)
        return 0;
    if (base_word) {
        path->untyped_base = base_word == 4 ? word_at(inst, 3) : 0;
        return add_indexes(state, path, inst, base_word + 1) ? word_at(inst, base_word) : 0;
    }
    switch (inst.opcode) {
    case OP_LOAD:
    case OP_COPY_OBJECT:
    case OP_COPY_LOGICAL: return word_at(inst, 3);
    case OP_BITCAST:
    case OP_U_CONVERT:
    case OP_S_CONVERT: return path->count ? 0 : word_at(inst, 3);
    case OP_COMPOSITE_EXTRACT: return add_indexes(state, path, inst, 4) ? word_at(inst, 3) : 0;
    case OP_CONSTANT_COMPOSITE:
    case OP_COMPOSITE_CONSTRUCT: {
        /* A vector may be made of smaller vectors, and then its operands are not its components. */
        instruction type = definition_of(&state->index, word_at(inst, 1));
        if (!path->count || (type.opcode == OP_TYPE_VECTOR && word_at(type, 3) != inst.count - 3))
            return 0;
        uint32_t part = path->indexes[--path->count];
        return part < inst.count - 3 ? word_at(inst, 3 + part) : 0;
    }
    case OP_VARIABLE: {
        uint32_t value = ushi_key_map_get(&search->only_values, word_at(inst, 2));
        return value == USH_NONE ? 0 : value;
    }
    default: return 0;
    }
}

/* Takes one step into a type, and adds it to the offset and to the name, which becomes NULL if a member has
 * none. NULL if the step leads to no known offset. */
static const ush_type *step_into(reflector *state, const ush_type *type, uint32_t index, uint64_t *offset,
                                 const char **name) {
    arena *memory = &state->job->scratch;
    uint64_t element = index == USH_NONE ? 0 : index;
    if (*name && !spend(state, strlen(*name)))
        return NULL;
    if (type->kind == USH_TYPE_STRUCT && index < type->member_count) {
        const ush_member *member = type->members[index];
        *offset += member->offset;
        *name = *name && member->name && spend(state, strlen(member->name))
                    ? ushi_keep_format(memory, **name ? "%s.%s" : "%s%s", *name, member->name)
                    : NULL;
        return member->type;
    }
    if (type->kind == USH_TYPE_ARRAY && type->array_stride != USH_NONE) {
        *offset += element * type->array_stride;
        if (*name)
            *name = index == USH_NONE ? ushi_keep_format(memory, "%s[]", *name)
                                      : ushi_keep_format(memory, "%s[%u]", *name, index);
        return type->element;
    }
    if (type->kind != USH_TYPE_VECTOR || element >= 4)
        return NULL;
    *offset += element * (type->width / 8);
    if (*name)
        *name = index == USH_NONE ? ushi_keep_format(memory, "%s[]", *name)
                                  : ushi_keep_format(memory, "%s.%c", *name, "xyzw"[index]);
    return type;
}

static void locate_index(heap_search *search, index_path *path, const global *holder, index_source *source) {
    reflector *state = search->state;
    const ush_block *block = block_of(holder);
    if (!block || !holder->block || holder->storage_class == STORAGE_CLASS_SHADER_RECORD_BUFFER_KHR ||
        (path->untyped_base && path->untyped_base != holder->type))
        return;
    /* The first indexes of an array of blocks choose the descriptor. */
    for (uint32_t type = holder->type; type != holder->block && path->count; path->count--)
        type = word_or(definition_of(&state->index, type), 2, 0);
    const ush_type *type = block->type;
    const char *name = "";
    uint64_t offset = 0;
    while (type && path->count && offset < USH_NONE)
        type = step_into(state, type, path->indexes[--path->count], &offset, &name);
    if (!type || offset >= USH_NONE)
        return;
    source->global = (uint32_t)(holder - state->globals);
    source->offset = (uint32_t)offset;
    if (name && *name)
        source->member = ushi_string_set_add(&search->member_names, &state->job->scratch, name, strlen(name));
}

void ushi_spirv_trace_index(heap_search *search, uint32_t id, index_source *source) {
    reflector *state = search->state;
    index_path path = {0};
    for (unsigned step = 0; id && step < LONGEST_TRACE && spend(state, VISIT_STEPS); step++) {
        instruction inst = definition_of(&state->index, id);
        uint32_t buffer = ushi_key_map_get(&search->buffers, id);
        const global *holder =
            buffer == USH_NONE ? ushi_spirv_find_global(state, id) : &state->globals[buffer];
        if (holder) {
            locate_index(search, &path, holder, source);
            return;
        }
        /* On a pointer or a composite, the decoration is about another descriptor. */
        if (!path.count && !chain_base_word(inst))
            source->is_non_uniform |= is_non_uniform(state, id);
        if (!path.count && ush_spirv_opcode_class(inst.opcode) == USH_SPIRV_CLASS_CONSTANT)
            source->constant = evaluate_count(&state->constants, id);
        id = trace_back(search, &path, inst);
    }
}
