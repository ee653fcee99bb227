/* Records how the code accesses each resource, and which of a buffer's members it uses. */
#include "dxbc/reflect/reflect.h"

#include "container/parts/definitions.h"

/* A constant buffer has at most 4,096 rows, and a structured buffer's element is smaller. */
enum { MAX_BLOCK_WORDS = 4096 * 4, WORD_SIZE = 4 };

/* ---- Bytes ---- */

static uint32_t member_count(const dxbc_resource *resource) {
    return resource->block && resource->block->type ? resource->block->type->member_count : 0;
}

static uint32_t block_words(const dxbc_resource *resource) {
    return (uint32_t)MIN(resource->block->type->size / WORD_SIZE, MAX_BLOCK_WORDS);
}

static bool mark_words(dxbc_reflector *reflector, dxbc_resource *resource, uint64_t first_word,
                       uint32_t components) {
    uint32_t words = block_words(resource);
    if (!resource->used_words)
        resource->used_words = ARENA_ZEROED(&reflector->job->scratch, uint64_t, words / 64 + 1);
    if (!resource->used_words)
        return false;
    for (; components; components &= components - 1) {
        uint64_t word = first_word + lowest_bit(components);
        if (word < words)
            resource->used_words[word / 64] |= UINT64_C(1) << word % 64;
    }
    return true;
}

static bool is_member_used(const dxbc_resource *resource, const ush_member *member) {
    uint64_t end = MIN((member->offset + member->type->size) / WORD_SIZE, block_words(resource));
    for (uint64_t word = member->offset / WORD_SIZE; resource->used_words && word < end;
         word = (word | 63) + 1)
        if (low_bits(resource->used_words[word / 64] >> word % 64, (unsigned)(end - word)))
            return true;
    return resource->may_use_any_word;
}

static uint32_t component_in(const ush_dxbc_operand *operand, unsigned lane) {
    if (operand->selection == USH_DXBC_SELECT_SWIZZLE)
        return operand->components >> 2 * lane & 3U;
    return operand->selection == USH_DXBC_SELECT_ONE ? operand->components & 3U : lane;
}

/* The mask of the components that feed these lanes. */
static uint32_t components_in(const ush_dxbc_operand *operand, uint32_t lanes) {
    uint32_t mask = 0;
    for (lanes &= 15; lanes; lanes &= lanes - 1)
        mask |= 1U << component_in(operand, lowest_bit(lanes));
    return mask;
}

/* ---- Literals: fxc moves an atomic's offset into a register first ---- */

static bool is_tracked(const ush_dxbc_operand *operand) {
    return operand->type == USH_DXBC_OPERAND_TEMP && operand->index_count == 1 &&
           operand->indices[0].value < TRACKED_TEMPS;
}

static bool literal_in(const known_literals *known, const ush_dxbc_operand *operand, unsigned lane,
                       uint32_t *value) {
    if (operand->modifiers)
        return false;
    if (operand->type == USH_DXBC_OPERAND_IMMEDIATE32 && operand->value_count) {
        *value = operand->values[operand->value_count == 4 ? lane : 0];
        return true;
    }
    uint32_t component = component_in(operand, lane);
    if (!is_tracked(operand) || !(known->masks[operand->indices[0].value] >> component & 1))
        return false;
    *value = known->values[operand->indices[0].value][component];
    return true;
}

static void track_literals(known_literals *known, const dxbc_instruction *instruction) {
    const ush_dxbc_instruction *head = &instruction->head;
    if ((head->instruction_class == USH_DXBC_CLASS_FLOW && head->opcode != DXBC_OP_IF) ||
        head->instruction_class == USH_DXBC_CLASS_PHASE)
        memset(known->masks, 0, sizeof known->masks);
    bool moves_literal = head->opcode == DXBC_OP_MOV && !(head->controls & DXBC_SATURATE) &&
                         instruction->operands[1].type == USH_DXBC_OPERAND_IMMEDIATE32;
    for (uint32_t i = 0; i < MIN(head->operand_count, 2); i++) {
        const ush_dxbc_operand *target = &instruction->operands[i];
        if (target->role != USH_DXBC_ROLE_DESTINATION || !is_tracked(target))
            continue;
        size_t temp = (size_t)target->indices[0].value;
        known->masks[temp] &= (uint8_t)~target->components;
        for (unsigned lane = 0; moves_literal && lane < 4; lane++)
            if (target->components >> lane & 1 &&
                literal_in(known, &instruction->operands[1], lane, &known->values[temp][lane]))
                known->masks[temp] |= (uint8_t)(1U << lane);
    }
}

/* ---- Instructions ---- */

static bool mark_element(dxbc_reflector *reflector, dxbc_resource *resource,
                         const dxbc_instruction *instruction, const ush_dxbc_operand *buffer) {
    uint32_t offset = 0, components = 1, opcode = instruction->head.opcode;
    bool is_known = false;
    if (opcode == DXBC_OP_LD_STRUCTURED || opcode == DXBC_OP_LD_STRUCTURED_S) {
        is_known = literal_in(&reflector->literals, buffer - 1, 0, &offset);
        components = components_in(buffer, instruction->operands[0].components);
    } else if (opcode == DXBC_OP_STORE_STRUCTURED) {
        is_known = literal_in(&reflector->literals, buffer + 2, 0, &offset);
        components = buffer->components & 15U;
    } else if (buffer->role == USH_DXBC_ROLE_ATOMIC) {
        is_known = literal_in(&reflector->literals, buffer + 1, 1, &offset);
    }
    resource->may_use_any_word |= !is_known;
    return !is_known || mark_words(reflector, resource, offset / WORD_SIZE, components);
}

/* Records an access and gives the resource, or NULL if it is undeclared or chosen at run time. */
static dxbc_resource *note_access(dxbc_reflector *reflector, const ush_dxbc_operand *operand,
                                  register_class kind, uint32_t access) {
    if (!operand->index_count)
        return NULL;
    if (operand->indices[0].relative_at) {
        reflector->indirect_access[kind] |= access;
        return NULL;
    }
    dxbc_resource *resource = dxbc_find_resource(reflector, kind, (uint32_t)operand->indices[0].value);
    if (resource)
        resource->access |= access;
    return resource;
}

/* Records the constant buffer reads in an operand and in its indices, whose depth the decoder has bounded. A
 * row with a relative index is left to RDEF's "used" flags, as its constant may lie outside the member. */
static bool note_constants(dxbc_reflector *reflector, const ush_dxbc_operand *operand) {
    ush_dxbc_operand relative;
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (operand->indices[i].relative_at && ush_dxbc_relative(operand, i, &relative) &&
            !note_constants(reflector, &relative))
            return false;
    if (operand->type != USH_DXBC_OPERAND_CONSTANT_BUFFER)
        return true;
    dxbc_resource *resource = note_access(reflector, operand, CLASS_B, USH_ACCESS_READ);
    if (!resource || !member_count(resource))
        return true;
    const ush_dxbc_index *row = &operand->indices[operand->index_count - 1];
    return row->relative_at ||
           mark_words(reflector, resource, MIN(row->value, MAX_BLOCK_WORDS) * 4, components_in(operand, 15));
}

static bool is_comparison_sample(uint32_t opcode) {
    switch (opcode) {
    case DXBC_OP_SAMPLE_C:
    case DXBC_OP_SAMPLE_C_LZ:
    case DXBC_OP_SAMPLE_C_LZ_S:
    case DXBC_OP_SAMPLE_C_CL_S:
    case DXBC_OP_GATHER4_C:
    case DXBC_OP_GATHER4_C_S:
    case DXBC_OP_GATHER4_PO_C:
    case DXBC_OP_GATHER4_PO_C_S: return true;
    default: return false;
    }
}

static bool note_sampling(dxbc_reflector *reflector, const dxbc_resource *image, const dxbc_resource *sampler,
                          uint32_t opcode) {
    arena *memory = reflector->builder->memory;
    ush_sampling found = {(uint32_t)(image - reflector->resources.items),
                          (uint32_t)(sampler - reflector->resources.items)};
    uint64_t key = (uint64_t)found.image << 32 | found.sampler;
    if (is_comparison_sample(opcode))
        image->result->flags |= USH_RESOURCE_DEPTH;
    if (ushi_key_map_get(&reflector->samplings, key) != USH_NONE)
        return true;
    ush_sampling *pair = ARENA_ARRAY(memory, ush_sampling, 1);
    if (!pair)
        return false;
    *pair = found;
    return ushi_key_map_set(&reflector->samplings, &reflector->job->scratch, key, 0) &&
           LIST_APPEND(memory, reflector->entry->samplings, reflector->entry->sampling_count, pair);
}

static bool note_operands(dxbc_reflector *reflector, const dxbc_instruction *instruction) {
    static const uint8_t accesses[USH_DXBC_ROLE_DECLARED + 1] = {
        [USH_DXBC_ROLE_READ] = USH_ACCESS_READ,     [USH_DXBC_ROLE_WRITE] = USH_ACCESS_WRITE,
        [USH_DXBC_ROLE_ATOMIC] = USH_ACCESS_ATOMIC, [USH_DXBC_ROLE_COUNTER] = USH_ACCESS_ATOMIC,
        [USH_DXBC_ROLE_QUERY] = USH_ACCESS_QUERY,   [USH_DXBC_ROLE_SAMPLER] = USH_ACCESS_READ};
    const dxbc_resource *image = NULL;
    for (uint32_t i = 0; i < MIN(instruction->head.operand_count, DXBC_MAX_OPERANDS); i++) {
        const ush_dxbc_operand *operand = &instruction->operands[i];
        /* Most operands are a token and one constant index, which cannot read a constant buffer. */
        if (operand->word_count > 2 && !note_constants(reflector, operand))
            return false;
        register_class kind = accesses[operand->role] ? class_of_operand(operand) : CLASS_COUNT;
        dxbc_resource *resource =
            kind == CLASS_COUNT ? NULL : note_access(reflector, operand, kind, accesses[operand->role]);
        if (!resource)
            continue;
        if (operand->role == USH_DXBC_ROLE_SAMPLER && image)
            note_sampling(reflector, image, resource, instruction->head.opcode);
        else if (operand->role == USH_DXBC_ROLE_COUNTER)
            resource->result->flags |= USH_RESOURCE_HAS_COUNTER;
        else if (operand->role != USH_DXBC_ROLE_QUERY && !resource->defined && member_count(resource))
            mark_element(reflector, resource, instruction, operand);
        image = resource;
    }
    return !reflector->job->status;
}

bool ushi_dxbc_note_uses(dxbc_reflector *reflector, const dxbc_instruction *instruction) {
    if (!note_operands(reflector, instruction))
        return false;
    if (reflector->tracks_literals)
        track_literals(&reflector->literals, instruction);
    return true;
}

/* ---- The result ---- */

static bool list_used_members(arena *memory, const dxbc_resource *resource) {
    bool *used = ARENA_ARRAY(memory, bool, member_count(resource));
    for (uint32_t i = 0; used && i < member_count(resource); i++)
        used[i] = is_member_used(resource, resource->block->type->members[i]) ||
                  (resource->defined && resource->defined->variables[i]->flags & VARIABLE_IS_USED);
    resource->block->members_used = used;
    return used != NULL;
}

bool ushi_dxbc_finish_uses(dxbc_reflector *reflector) {
    arena *memory = reflector->builder->memory;
    for (uint32_t i = 0; i < reflector->resources.count; i++) {
        dxbc_resource *resource = &reflector->resources.items[i];
        uint32_t indirect = reflector->indirect_access[resource->kind];
        resource->may_use_any_word |= indirect && !resource->defined;
        if (member_count(resource) && !list_used_members(memory, resource))
            return false;
        if (!(resource->access | indirect))
            continue;
        ush_use *use = ARENA_ARRAY(memory, ush_use, 1);
        if (!use || !LIST_APPEND(memory, resource->result->uses, resource->result->use_count, use))
            return false;
        *use = (ush_use){0, resource->access | indirect,
                         resource->block ? resource->block->members_used : NULL, 0};
    }
    return true;
}
