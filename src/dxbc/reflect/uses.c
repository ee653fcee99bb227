/* Records how the code accesses each resource, and which of a buffer's members it uses. */
#include "dxbc/reflect/reflect.h"

#include "container/parts/definitions.h"

/* A constant buffer has at most 4,096 rows, and a structured buffer's element is smaller. */
enum { MAX_BLOCK_WORDS = 4096 * 4, WORD_SIZE = 4 };

/* ---- Bytes ---- */

static uint32_t block_words(const dxbc_resource *resource) {
    const ush_block *block = resource->bytes.block;
    /* A declaration of no rows leaves the size open. */
    uint64_t size = block->type ? block->type->size : block->size ? block->size : UINT32_MAX;
    return (uint32_t)MIN(size / WORD_SIZE, MAX_BLOCK_WORDS);
}

static void use_bytes(dxbc_reflector *reflector, dxbc_resource *resource, offset_set offsets, uint32_t size) {
    member_marker marker = {reflector->builder->memory, &reflector->budget, &resource->bytes, 0,
                            resource->members_used};
    ushi_use_bytes(&marker, offsets, size);
}

/* Code reads the same words many times, so fixed offsets are gathered first. */
static bool mark_words(dxbc_reflector *reflector, dxbc_resource *resource, uint64_t first_word,
                       uint32_t components) {
    uint32_t words = block_words(resource);
    if (!resource->used_words && budget_spend(&reflector->budget, words / 64, "marking used members"))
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

static void use_marked_words(dxbc_reflector *reflector, dxbc_resource *resource) {
    for (uint32_t i = 0; resource->used_words && i <= block_words(resource) / 64; i++)
        for (uint64_t bits = resource->used_words[i]; bits;) {
            /* The sum carries through the lowest run of ones. */
            uint64_t after = bits + (bits & (0 - bits));
            uint32_t first = lowest_bit(bits), end = after ? lowest_bit(after) : 64;
            use_bytes(reflector, resource, fixed_offset((i * 64 + first) * WORD_SIZE),
                      (end - first) * WORD_SIZE);
            bits &= after;
        }
}

static bool mark_components(dxbc_reflector *reflector, dxbc_resource *resource, offset_set offsets,
                            uint32_t components) {
    if (!offsets.step)
        return mark_words(reflector, resource, (uint32_t)offsets.first / WORD_SIZE, components);
    for (; components; components &= components - 1)
        use_bytes(reflector, resource,
                  ushi_offset_sum(offsets, fixed_offset(lowest_bit(components) * WORD_SIZE)), WORD_SIZE);
    return !reflector->job->status;
}

static bool mark_row(dxbc_reflector *reflector, dxbc_resource *resource, offset_set rows,
                     uint32_t components) {
    return mark_components(reflector, resource, ushi_offset_product(rows, fixed_offset(CONSTANT_ROW_SIZE)),
                           components);
}

/* ---- Instructions ---- */

/* For a structured or texture buffer. */
static void mark_element(dxbc_reflector *reflector, dxbc_resource *resource,
                         const dxbc_instruction *instruction, const ush_dxbc_operand *buffer) {
    uint32_t components = 1, opcode = instruction->head.opcode;
    offset_set offsets;
    bool is_known = false;
    if (opcode == DXBC_OP_LD_STRUCTURED || opcode == DXBC_OP_LD_STRUCTURED_S || opcode == DXBC_OP_LD) {
        is_known = ushi_dxbc_offsets_in(&reflector->offsets, buffer - 1, 0, &offsets);
        components = components_in(buffer, instruction->operands[0].components);
    } else if (opcode == DXBC_OP_STORE_STRUCTURED) {
        is_known = ushi_dxbc_offsets_in(&reflector->offsets, buffer + 2, 0, &offsets);
        components = buffer->components & 15U;
    } else if (buffer->role == USH_DXBC_ROLE_ATOMIC) {
        is_known = ushi_dxbc_offsets_in(&reflector->offsets, buffer + 1, 1, &offsets);
    }
    if (!is_known)
        resource->may_use_any_word = true;
    else if (opcode == DXBC_OP_LD)
        mark_row(reflector, resource, offsets, components);
    else
        mark_components(reflector, resource, offsets, components);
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

/* Records the constant buffer reads in an operand and in its indices, whose depth the decoder has bounded. */
static bool note_constants(dxbc_reflector *reflector, const ush_dxbc_operand *operand) {
    ush_dxbc_operand relative;
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (operand->indices[i].relative_at && ush_dxbc_relative(operand, i, &relative) &&
            !note_constants(reflector, &relative))
            return false;
    if (operand->type != USH_DXBC_OPERAND_CONSTANT_BUFFER)
        return true;
    dxbc_resource *resource = note_access(reflector, operand, CLASS_B, USH_ACCESS_READ);
    if (!resource || !resource->follows_bytes)
        return true;
    const ush_dxbc_index *row = &operand->indices[operand->index_count - 1];
    if (!row->relative_at)
        return mark_words(reflector, resource, MIN(row->value, MAX_BLOCK_WORDS) * 4,
                          components_in(operand, 15));
    offset_set rows = unknown_offset();
    if (ush_dxbc_relative(operand, operand->index_count - 1U, &relative))
        ushi_dxbc_offsets_in(&reflector->offsets, &relative, 0, &rows);
    return mark_row(reflector, resource, ushi_offset_sum(rows, fixed_offset((uint32_t)row->value)),
                    components_in(operand, 15));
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
        if (operand->role == USH_DXBC_ROLE_READ && kind != CLASS_COUNT) {
            bool is_sampled = i + 1 < MIN(instruction->head.operand_count, DXBC_MAX_OPERANDS) &&
                              operand[1].role == USH_DXBC_ROLE_SAMPLER;
            uint32_t how = is_sampled ? USH_IMAGE_SAMPLED : USH_IMAGE_FETCHED;
            if (resource)
                resource->image_access |= how;
            else if (operand->indices[0].relative_at)
                reflector->indirect_image_access[kind] |= how;
        }
        if (!resource)
            continue;
        if (operand->role == USH_DXBC_ROLE_SAMPLER && image)
            note_sampling(reflector, image, resource, instruction->head.opcode);
        else if (operand->role == USH_DXBC_ROLE_COUNTER)
            resource->result->flags |= USH_RESOURCE_HAS_COUNTER;
        else if (operand->role != USH_DXBC_ROLE_QUERY && resource->follows_bytes)
            mark_element(reflector, resource, instruction, operand);
        image = resource;
    }
    return !reflector->job->status;
}

bool ushi_dxbc_note_uses(dxbc_reflector *reflector, const dxbc_instruction *instruction) {
    if (!note_operands(reflector, instruction))
        return false;
    if (instruction->head.opcode == DXBC_OP_DISCARD)
        reflector->entry->flags |= USH_ENTRY_DISCARDS;
    if (reflector->offsets.values)
        ushi_dxbc_track_offsets(&reflector->offsets, instruction);
    return true;
}

/* ---- The result ---- */

/* RDEF's flags say which variables are used. An index could reach any array, so it adds none to those. */
static bool finish_members(dxbc_reflector *reflector, dxbc_resource *resource) {
    arena *memory = reflector->builder->memory;
    const ush_type *type = resource->bytes.block->type;
    if (resource->may_use_any_word)
        use_bytes(reflector, resource, fixed_offset(0), UINT32_MAX);
    for (uint32_t i = 0; type && resource->defined && i < type->member_count; i++)
        resource->members_used[i] = resource->defined->variables[i]->flags & VARIABLE_IS_USED;
    use_marked_words(reflector, resource);
    return !reflector->job->status &&
           (type ? ushi_finish_member_use(memory, &resource->bytes, resource->members_used)
                 : ushi_finish_read_ranges(memory, &resource->bytes));
}

bool ushi_dxbc_finish_uses(dxbc_reflector *reflector) {
    arena *memory = reflector->builder->memory;
    for (uint32_t i = 0; i < reflector->resources.count; i++) {
        dxbc_resource *resource = &reflector->resources.items[i];
        uint32_t indirect = reflector->indirect_access[resource->kind];
        resource->may_use_any_word |= indirect || (reflector->has_unknown_code && resource->access);
        if (resource->follows_bytes && !finish_members(reflector, resource))
            return false;
        if (!(resource->access | indirect))
            continue;
        ush_use *use = ARENA_ARRAY(memory, ush_use, 1);
        if (!use || !LIST_APPEND(memory, resource->result->uses, resource->result->use_count, use))
            return false;
        uint32_t image_access = resource->image_access | reflector->indirect_image_access[resource->kind];
        *use = (ush_use){0, resource->access | indirect, resource->members_used,
                         resource->result->dimension ? image_access : 0};
    }
    return true;
}
