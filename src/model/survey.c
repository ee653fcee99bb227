/* Measures a reflection before any of it is written, since a few hundred bytes of shader can nest shared
 * structs into more members than any disk holds. The same walk numbers the pointers' targets. */
#include "model/fields.h"
#include "model/names.h"

enum {
    MEMORY_SHARE = 8,      /* Repeats may take this fraction of the memory limit. */
    ITEM_BYTES = 256,      /* The least that a member, variable or use counts for. */
    SMALL_ITEM_BYTES = 64, /* A vertex attribute, or a range of bytes. */
    BYTES_A_USED_MEMBER = 8
};

typedef struct survey {
    reflection_scope *scope;
    uint64_t bytes, most_bytes;
} survey;

static bool has_room(const survey *walk) {
    return walk->bytes <= walk->most_bytes;
}

static size_t length_of(const char *name) {
    return name ? strlen(name) : 0;
}

static void count_item(survey *walk, size_t text_size) {
    walk->bytes += MAX(text_size, ITEM_BYTES);
}

/* For a record that the reflection holds for this place alone. Only a long text counts. */
static void count_own_item(survey *walk, size_t text_size) {
    walk->most_bytes += ITEM_BYTES;
    count_item(walk, text_size);
}

static void add_target(reflection_scope *scope, const ush_type *target) {
    if (target && scope->target_numbers[target->index] == USH_NONE) {
        scope->target_numbers[target->index] = scope->target_count;
        scope->targets[scope->target_count++] = target;
    }
}

static void survey_members(survey *walk, const ush_type *type, size_t depth);

static void survey_type(survey *walk, const char *name, const ush_type *type, size_t depth) {
    for (; type && type->kind == USH_TYPE_ARRAY && type->element; type = type->element)
        if (type->element->kind == USH_TYPE_ARRAY)
            count_item(walk, 0);
    count_item(walk, length_of(name) + (type && type->name ? significant_length(type->name) : 0) + 2 * depth);
    if (type && type->kind == USH_TYPE_POINTER)
        add_target(walk->scope, type->element);
    if (type && !walk->scope->shares_structs)
        survey_members(walk, type, depth);
}

static void survey_members(survey *walk, const ush_type *type, size_t depth) {
    for (uint32_t i = 0; i < type->member_count && has_room(walk); i++)
        survey_type(walk, type->members[i]->name, type->members[i]->type, depth + 1);
}

static void survey_interface(survey *walk, const ush_interface *variables) {
    for (uint32_t i = 0; i < variables->count && has_room(walk); i++) {
        const ush_variable *variable = variables->variables[i];
        walk->bytes += length_of(variable->semantic) + (uint64_t)variable->attribute_count * SMALL_ITEM_BYTES;
        survey_type(walk, variable->name, variable->type, 0);
        survey_interface(walk, &variable->members);
    }
}

static void survey_node_records(survey *walk, const ush_node_record *const *records, uint32_t count) {
    for (uint32_t i = 0; i < count && has_room(walk); i++)
        survey_type(walk, records[i]->node_name, records[i]->type, 0);
}

static void survey_entry_point(survey *walk, const ush_entry_point *entry) {
    const ush_resource *const *resources = walk->scope->reflection->resources;
    count_own_item(walk, length_of(entry->name));
    survey_interface(walk, &entry->inputs);
    survey_interface(walk, &entry->outputs);
    survey_interface(walk, &entry->patch_constants);
    survey_interface(walk, &entry->primitive_outputs);
    for (uint32_t i = 0; i < entry->argument_count && has_room(walk); i++)
        survey_type(walk, entry->arguments[i]->name, entry->arguments[i]->type, 0);
    for (uint32_t i = 0; i < entry->payload_count && has_room(walk); i++)
        survey_type(walk, entry->payloads[i]->name, entry->payloads[i]->type, 0);
    if (entry->node) {
        survey_node_records(walk, entry->node->inputs, entry->node->input_count);
        survey_node_records(walk, entry->node->outputs, entry->node->output_count);
    }
    for (uint32_t i = 0; i < entry->sampling_count && has_room(walk); i++)
        count_own_item(walk, length_of(resources[entry->samplings[i]->image]->name) +
                                 length_of(resources[entry->samplings[i]->sampler]->name));
}

static uint32_t binding_count(const ush_reflection *reflection) {
    return reflection->resource_count + reflection->push_constants_count + reflection->heap_access_count +
           reflection->shader_record_count;
}

static uint32_t take_resource(const ush_resource *resource, entry_use *binding, const ush_use *const **uses) {
    binding->name = resource->name;
    binding->block = resource->block;
    *uses = resource->uses;
    return resource->use_count;
}

static uint32_t take_constants(const ush_push_constants *constants, entry_use *binding,
                               const ush_use *const **uses) {
    binding->name = constants->name;
    binding->block = constants->block;
    *uses = constants->uses;
    return constants->use_count;
}

/* All that has uses, numbered as one list. Gives the uses, and what each entry_use shares. */
static uint32_t binding_at(const ush_reflection *reflection, uint32_t index, entry_use *binding,
                           const ush_use *const **uses) {
    *binding = (entry_use){USH_NONE, USH_NONE, USH_NONE, USH_NONE, NULL, NULL, NULL};
    if (index < reflection->resource_count) {
        binding->resource = index;
        return take_resource(reflection->resources[index], binding, uses);
    }
    index -= reflection->resource_count;
    if (index < reflection->push_constants_count) {
        binding->push_constants = index;
        return take_constants(reflection->push_constants[index], binding, uses);
    }
    index -= reflection->push_constants_count;
    if (index < reflection->heap_access_count) {
        binding->heap_access = index;
        return take_resource(reflection->heap_accesses[index]->resource, binding, uses);
    }
    binding->shader_record = index - reflection->heap_access_count;
    return take_constants(reflection->shader_records[binding->shader_record], binding, uses);
}

/* The text names the buffer that the index is loaded from. */
static void survey_heap_access(survey *walk, const ush_heap_access *access) {
    const ush_reflection *reflection = walk->scope->reflection;
    walk->bytes += length_of(access->index_member) + length_of(access->resource->user_type);
    if (access->index_resource != USH_NONE) {
        const ush_resource *source = reflection->resources[access->index_resource];
        walk->bytes += length_of(binding_name(source->name, source->block));
    }
}

/* Where structs are shared, each block still lists which of their members it uses. */
static void survey_use_tree(survey *walk, const ush_type *type, const ush_member_use *use) {
    type = innermost_element(type);
    walk->bytes += (uint64_t)BYTES_A_USED_MEMBER * type->member_count;
    for (uint32_t i = 0; use && use->members && i < type->member_count && has_room(walk); i++)
        if (use->members[i]->members)
            survey_use_tree(walk, type->members[i]->type, use->members[i]);
}

/* Also counts the uses of entry point N in use_starts[N + 2], for sort_uses. */
static void survey_binding(survey *walk, uint32_t index) {
    const ush_reflection *reflection = walk->scope->reflection;
    entry_use binding;
    const ush_use *const *uses;
    uint32_t count = binding_at(reflection, index, &binding, &uses);
    walk->most_bytes += ITEM_BYTES;
    if (binding.resource != USH_NONE)
        walk->bytes += length_of(reflection->resources[index]->user_type);
    if (binding.heap_access != USH_NONE)
        survey_heap_access(walk, reflection->heap_accesses[binding.heap_access]);
    survey_type(walk, binding.name, binding.block ? binding.block->type : NULL, 0);
    if (binding.block)
        walk->bytes += (uint64_t)binding.block->read_range_count * SMALL_ITEM_BYTES;
    if (binding.block && binding.block->type && walk->scope->shares_structs)
        survey_use_tree(walk, binding.block->type, binding.block->member_use);
    for (uint32_t i = 0; i < count && has_room(walk); i++) {
        walk->scope->use_starts[uses[i]->entry_point + 2]++;
        count_own_item(walk, length_of(binding.name) +
                                 length_of(reflection->entry_points[uses[i]->entry_point]->name));
    }
}

/* A counting sort by entry point. Filling an entry point's range moves its start one place down. */
static bool sort_uses(job *work, reflection_scope *scope) {
    const ush_reflection *reflection = scope->reflection;
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        scope->use_starts[i + 2] += scope->use_starts[i + 1];
    scope->uses =
        ARENA_ARRAY(&work->scratch, entry_use, scope->use_starts[reflection->entry_point_count + 1]);
    for (uint32_t i = 0; scope->uses && i < binding_count(reflection); i++) {
        entry_use binding;
        const ush_use *const *uses;
        for (uint32_t count = binding_at(reflection, i, &binding, &uses); count--;) {
            binding.use = *uses++;
            scope->uses[scope->use_starts[binding.use->entry_point + 1]++] = binding;
        }
    }
    return scope->uses != NULL;
}

bool ushi_survey_reflection(job *work, const ush_reflection *reflection, bool shares_structs,
                            reflection_scope *scope) {
    note_input_size(work, reflection->shader_size);
    *scope = (reflection_scope){.reflection = reflection, .shares_structs = shares_structs};
    scope->targets = ARENA_ARRAY(&work->scratch, const ush_type *, reflection->type_count);
    scope->target_numbers = ARENA_ARRAY(&work->scratch, uint32_t, reflection->type_count);
    scope->use_starts = ARENA_ZEROED(&work->scratch, uint32_t, reflection->entry_point_count + 2);
    if (work->status)
        return false;
    for (uint32_t i = 0; i < reflection->type_count; i++)
        scope->target_numbers[i] = USH_NONE;

    /* What the reflection holds once may be written once. The bound is on the repeats. */
    survey walk = {scope, 0, ushi_memory_limit(work) / MEMORY_SHARE};
    for (uint32_t i = 0; i < reflection->type_count; i++)
        walk.most_bytes += (uint64_t)reflection->types[i]->member_count * ITEM_BYTES;
    for (uint32_t i = 0; i < reflection->entry_point_count && has_room(&walk); i++)
        survey_entry_point(&walk, reflection->entry_points[i]);
    for (uint32_t i = 0; i < binding_count(reflection) && has_room(&walk); i++)
        survey_binding(&walk, i);
    for (uint32_t i = 0; shares_structs && i < reflection->type_count; i++)
        survey_members(&walk, reflection->types[i], 0);
    /* A target may add more targets. */
    for (uint32_t i = 0; i < scope->target_count && has_room(&walk); i++)
        survey_type(&walk, NULL, scope->targets[i], 0);
    if (has_room(&walk))
        return sort_uses(work, scope);
    return OVER_LIMIT(work, USH_LIMIT_MEMORY, USH_NO_OFFSET,
                      "written out, its members and uses need more than the memory limit of %llu bytes",
                      (unsigned long long)ushi_memory_limit(work));
}
