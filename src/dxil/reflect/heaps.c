/* Reflects what the code takes from ResourceDescriptorHeap and SamplerDescriptorHeap. Such a resource has no
 * declaration: annotateHandle says all that is known of it, which is never a buffer's members. */
#include "dxil/read/handles.h"
#include "dxil/reflect/uses.h"

#include <stdio.h>

/* Accesses with the same key are one. It has no padding, so it can be compared as bytes. */
typedef struct heap_key {
    uint32_t basic, detail; /* The words of annotateHandle. */
    uint32_t is_sampler, is_non_uniform;
    uint32_t constant;
    uint32_t buffer; /* The resource that the index is loaded from. */
    uint32_t element, offset, step;
} heap_key;

enum { MAX_CHAIN = 32, MAX_PATH_LENGTH = 1024, WORD_SIZE = 4 };

/* ---- The index ---- */

/* USH_NONE unless the source stands for exactly one leaf. */
static uint32_t only_leaf(use_finder *finder, uint32_t from) {
    leaf_range range = ushi_dxil_leaves_of(finder, from);
    return range.end - range.at != 1 ? USH_NONE : range.is_listed ? finder->leaves.items[range.at] : range.at;
}

static void find_loaded_index(use_finder *finder, uint32_t from, uint32_t index, heap_key *key) {
    uint32_t leaf = only_leaf(finder, from);
    if (leaf == USH_NONE || finder->flow.sources.items[leaf].kind != SOURCE_LOAD)
        return;
    const source *load = &finder->flow.sources.items[leaf];
    uint32_t handle = only_leaf(finder, load->handle);
    uint32_t buffer = handle == USH_NONE ? USH_NONE : resource_of(finder, handle);
    const ush_resource *resource = buffer == USH_NONE ? NULL : finder->reflector->resources[buffer].result;
    if (!resource || resource->dimension || resource->flags & USH_RESOURCE_BYTE_ADDRESS)
        return;
    const ush_llvm_instruction *extract = instruction_for(finder->reflector->code->module, index);
    offset_set offsets = ushi_dxil_loaded_offsets(finder, load, resource,
                                                  USH_LLVM_OPERAND_INDEX(extract->operands[1]) * WORD_SIZE);
    key->buffer = buffer;
    key->offset = offsets.first < 0 ? USH_NONE : (uint32_t)offsets.first;
    key->step = offsets.step;
    if (resource->flags & USH_RESOURCE_STRUCTURED) {
        offset_set element = ushi_dxil_offsets(&finder->offsets, load->row);
        key->element = element.step ? USH_NONE : (uint32_t)element.first;
    }
}

typedef struct member_path {
    char text[MAX_PATH_LENGTH];
    size_t length; /* Past the end, if it did not fit. */
} member_path;

static void append(member_path *path, const char *text) {
    size_t length = strlen(text);
    if (path->length + length < sizeof path->text)
        memcpy(path->text + path->length, text, length);
    path->length += length;
}

static void append_element(member_path *path, uint32_t element) {
    char text[16] = "[]";
    if (element != USH_NONE)
        (void)snprintf(text, sizeof text, "[%u]", (unsigned)element);
    append(path, text);
}

/* The member that holds a byte; NULL if none does. */
static const ush_member *member_at(const ush_type *type, int64_t offset) {
    for (uint32_t i = 0; i < type->member_count; i++)
        if (offset >= type->members[i]->offset &&
            (uint64_t)offset - type->members[i]->offset < type->members[i]->type->size)
            return type->members[i];
    return NULL;
}

/* False if the offset is in no member, or is computed and starts at no array. */
static bool append_members(use_finder *finder, member_path *path, const ush_type *type, const heap_key *key) {
    static const char components[][3] = {".x", ".y", ".z", ".w"};
    uint32_t offset = key->offset;
    bool is_explained = !key->step;
    while (type->kind == USH_TYPE_ARRAY || type->kind == USH_TYPE_STRUCT) {
        if (type->kind == USH_TYPE_ARRAY) {
            uint32_t stride = MAX(type->array_stride, 1);
            bool is_computed =
                key->step && offset < stride && (key->step % stride == 0 || stride % key->step == 0);
            append_element(path, is_computed ? USH_NONE : offset / stride);
            is_explained |= is_computed;
            offset %= stride;
            type = type->element;
            continue;
        }
        const ush_member *member = take_steps(finder, type->member_count) ? member_at(type, offset) : NULL;
        if (!member)
            return false;
        append(path, path->length && member->name ? "." : "");
        append(path, member->name ? member->name : "");
        offset -= member->offset;
        type = member->type;
    }
    if (type->kind == USH_TYPE_VECTOR && offset / WORD_SIZE < COUNT_OF(components))
        append(path, components[offset / WORD_SIZE]);
    return is_explained;
}

static void describe_index(use_finder *finder, const heap_key *key, ush_heap_access *access) {
    const dxil_reflector *reflector = finder->reflector;
    const ush_resource *buffer = reflector->resources[key->buffer].result;
    uint32_t declared = reflector->annotated->resources.count;
    if (key->buffer < declared)
        access->index_resource = key->buffer;
    else
        access->index_heap_access = key->buffer - declared;
    const ush_block *block = buffer->block;
    member_path path;
    path.length = 0;
    uint64_t offset = key->offset;
    if (block && buffer->flags & USH_RESOURCE_STRUCTURED) {
        append(&path, buffer->name ? buffer->name : "");
        append_element(&path, key->element);
        offset += key->element == USH_NONE ? 0 : (uint64_t)key->element * block->stride;
    }
    const ush_type *type = block ? block->type : NULL;
    if (offset >= USH_NONE || (type && !append_members(finder, &path, type, key)))
        return;
    access->index_offset = (uint32_t)offset;
    if (type && path.length && path.length < sizeof path.text && take_steps(finder, path.length / 8))
        access->index_member = ushi_arena_string(reflector->builder->memory, path.text, path.length);
}

/* ---- The resource ---- */

static void describe_contents(dxil_reflector *reflector, const heap_key *key, reflected_resource *reflected) {
    ush_resource *resource = reflected->result;
    uint32_t shape = key->basic & 0xff, samples = key->detail >> 16 & 0xff;
    if (resource->kind == USH_RESOURCE_FEEDBACK_IMAGE) {
        resource->feedback = ushi_dxil_feedback_name(key->detail);
    } else if (resource->dimension) {
        resource->sampled_type =
            ushi_dxil_number_type(reflector, key->detail & 0xff, MAX(MIN(key->detail >> 8 & 0xff, 4), 1));
        if (is_multisampled(shape) && samples)
            resource->sample_count = samples;
    } else if (shape == SHAPE_CBUFFER || shape == SHAPE_TBUFFER || shape == SHAPE_STRUCTURED_BUFFER) {
        ush_block *block = ARENA_ARRAY(reflector->builder->memory, ush_block, 1);
        if (block && shape == SHAPE_STRUCTURED_BUFFER)
            *block = (ush_block){.stride = key->detail};
        else if (block)
            *block = (ush_block){.size = round_up(key->detail, CONSTANT_ROW_SIZE), .stride = USH_NONE};
        resource->block = reflected->bytes.block = block;
        reflected->follows_bytes = block && shape == SHAPE_CBUFFER;
    }
}

static bool add_access(use_finder *finder, const heap_key *key) {
    dxil_reflector *reflector = finder->reflector;
    uint32_t basic = key->basic, shape = key->is_sampler ? SHAPE_SAMPLER : basic & 0xff;
    char letter = (char)(shape == SHAPE_SAMPLER   ? 's'
                         : shape == SHAPE_CBUFFER ? 'b'
                         : basic & HANDLE_IS_UAV  ? 'u'
                                                  : 't');
    ush_resource *resource = ushi_new_resource(reflector->builder, NULL, USH_RESOURCE_UNKNOWN);
    ush_heap_access *access =
        resource ? ushi_add_heap_access(reflector->builder,
                                        key->is_sampler ? USH_HEAP_SAMPLER : USH_HEAP_RESOURCE, resource)
                 : NULL;
    if (!access)
        return false;
    if (shape != SHAPE_INVALID)
        ushi_direct3d_shape(resource, letter, shape);
    if (basic & HANDLE_COMPARES_OR_COUNTS)
        resource->flags |= shape == SHAPE_SAMPLER ? USH_RESOURCE_COMPARISON : USH_RESOURCE_HAS_COUNTER;
    resource->flags |= (basic & HANDLE_IS_RASTERIZER_ORDERED ? USH_RESOURCE_RASTERIZER_ORDERED : 0) |
                       (basic & HANDLE_IS_GLOBALLY_COHERENT ? USH_RESOURCE_COHERENT : 0) |
                       (basic & HANDLE_IS_REORDER_COHERENT ? USH_RESOURCE_REORDER_COHERENT : 0);
    reflected_resource *reflected = &reflector->resources[reflector->resource_count++];
    *reflected = (reflected_resource){.result = resource};
    describe_contents(reflector, key, reflected);
    access->is_non_uniform = key->is_non_uniform;
    access->index_constant = key->constant;
    if (key->buffer != USH_NONE)
        describe_index(finder, key, access);
    return !reflector->job->status;
}

static bool make_room(dxil_reflector *reflector, uint32_t *capacity) {
    if (reflector->resource_count < *capacity)
        return true;
    *capacity = reflector->resource_count * 2 + 8;
    reflected_resource *grown = ARENA_ARRAY(&reflector->job->scratch, reflected_resource, *capacity);
    if (grown && reflector->resource_count)
        memcpy(grown, reflector->resources, reflector->resource_count * sizeof *grown);
    if (grown)
        reflector->resources = grown;
    return grown != NULL;
}

static uint32_t integer_or(const llvm_module *module, uint32_t value, uint32_t otherwise) {
    const ush_llvm_value *constant = integer_operand(module, value);
    return constant ? (uint32_t)constant->as.bits : otherwise;
}

static uint32_t find_access(use_finder *finder, const source *taken) {
    dxil_reflector *reflector = finder->reflector;
    const llvm_module *module = reflector->code->module;
    arena *scratch = &reflector->job->scratch;
    const uint32_t *operands = instruction_for(module, taken->row)->operands;
    uint64_t words[2] = {0};
    for (uint32_t i = 0; i < 2 && taken->offset < module->values.count; i++)
        if (!ushi_llvm_integer_element(module, taken->offset, i, &words[i]))
            words[i] = 0;
    heap_key key = {.basic = (uint32_t)words[0],
                    .detail = (uint32_t)words[1],
                    .is_sampler = integer_or(module, operands[2], 0) != 0,
                    .is_non_uniform = integer_or(module, operands[3], 1) != 0,
                    .constant = integer_or(module, operands[1], USH_NONE),
                    .buffer = USH_NONE};
    if (taken->handle != USH_NONE && finder->heap_depth < MAX_CHAIN) {
        finder->heap_depth++;
        find_loaded_index(finder, taken->handle, operands[1], &key);
        finder->heap_depth--;
    }
    uint32_t number = ushi_string_set_find(&finder->heap_keys, (const char *)&key, sizeof key);
    if (number == USH_NONE && take_steps(finder, STEPS_PER_RECORD)) {
        const char *kept = ushi_arena_string(scratch, (const char *)&key, sizeof key);
        if (kept && make_room(reflector, &finder->resource_capacity) && add_access(finder, &key))
            number = ushi_string_set_add(&finder->heap_keys, scratch, kept, sizeof key);
    }
    return number == USH_NONE ? USH_NONE : reflector->annotated->resources.count + number;
}

uint32_t ushi_dxil_heap_resource(use_finder *finder, uint32_t leaf) {
    merge_state *state = &finder->merges[leaf];
    if (state->entry_plus_one != finder->index + 1) {
        state->entry_plus_one = finder->index + 1;
        /* A loop can load an index from the buffer that it indexes. */
        state->first = USH_NONE;
        if (take_steps(finder, 4))
            state->first = find_access(finder, &finder->flow.sources.items[leaf]);
    }
    return state->first;
}
