/* Walks what a reflection's output will hold, before any of it is made. A few hundred bytes of shader can
 * nest shared structs into more members than any disk holds. */
#include "present/reflect.h"

#include "options/limit.h"

#include <stdlib.h>
#include <string.h>

/* Long names and deep indentation are charged too, at the bytes that an ordinary item takes. */
enum { ITEM_BYTES = 256 };

typedef struct surveyor {
    survey *found;
    uint64_t bytes;
} surveyor;

static bool has_room(const surveyor *self) {
    return self->bytes <= description_budget();
}

static size_t length_of(const char *name) {
    return name ? strlen(name) : 0;
}

static void charge(surveyor *self, size_t text_size) {
    self->bytes += text_size > ITEM_BYTES ? text_size : ITEM_BYTES;
}

static void note_target(survey *found, const ush_type *target) {
    if (target && found->target_numbers[target->index] == USH_NONE) {
        found->target_numbers[target->index] = found->target_count;
        found->targets[found->target_count++] = target;
    }
}

static void visit_members(surveyor *self, const ush_type *type, size_t depth);

static void visit_type(surveyor *self, const char *name, const ush_type *type, size_t depth) {
    charge(self, length_of(name) + ush_type_spelling(type, NULL, 0) + 2 * depth);
    if (!type)
        return;
    for (; type->kind == USH_TYPE_ARRAY && type->element; type = type->element)
        if (type->element->kind == USH_TYPE_ARRAY)
            charge(self, 0);
    if (type->kind == USH_TYPE_POINTER)
        note_target(self->found, type->element);
    if (!self->found->shares_structs)
        visit_members(self, type, depth);
}

static void visit_members(surveyor *self, const ush_type *type, size_t depth) {
    for (uint32_t i = 0; i < type->member_count && has_room(self); i++)
        visit_type(self, type->members[i]->name, type->members[i]->type, depth + 1);
}

static void visit_interface(surveyor *self, const ush_interface *variables) {
    for (uint32_t i = 0; i < variables->count && has_room(self); i++) {
        const ush_variable *variable = variables->variables[i];
        self->bytes += length_of(variable->semantic);
        visit_type(self, variable->name, variable->type, 0);
        visit_interface(self, &variable->members);
    }
}

static void visit_entry_point(surveyor *self, const ush_entry_point *entry) {
    const ush_resource *const *resources = self->found->reflection->resources;
    charge(self, length_of(entry->name));
    visit_interface(self, &entry->inputs);
    visit_interface(self, &entry->outputs);
    visit_interface(self, &entry->patch_constants);
    visit_interface(self, &entry->primitive_outputs);
    for (uint32_t i = 0; i < entry->argument_count && has_room(self); i++)
        visit_type(self, entry->arguments[i]->name, entry->arguments[i]->type, 0);
    for (uint32_t i = 0; i < entry->sampling_count && has_room(self); i++)
        charge(self, length_of(resources[entry->samplings[i]->image]->name) +
                         length_of(resources[entry->samplings[i]->sampler]->name));
}

static void visit_binding(surveyor *self, const char *name, const ush_block *block,
                          const ush_use *const *uses, uint32_t use_count) {
    const ush_entry_point *const *entries = self->found->reflection->entry_points;
    visit_type(self, name, block ? block->type : NULL, 0);
    for (uint32_t i = 0; i < use_count && has_room(self); i++)
        charge(self, length_of(name) + length_of(entries[uses[i]->entry_point]->name) +
                         (size_t)8 * block_member_count(block));
}

static void visit_reflection(surveyor *self, const ush_reflection *whole) {
    for (uint32_t i = 0; i < whole->entry_point_count && has_room(self); i++)
        visit_entry_point(self, whole->entry_points[i]);
    for (uint32_t i = 0; i < whole->resource_count && has_room(self); i++) {
        const ush_resource *resource = whole->resources[i];
        self->bytes += length_of(resource->user_type);
        visit_binding(self, resource->name, resource->block, resource->uses, resource->use_count);
    }
    for (uint32_t i = 0; i < whole->push_constants_count && has_room(self); i++) {
        const ush_push_constants *constants = whole->push_constants[i];
        visit_binding(self, constants->name, constants->block, constants->uses, constants->use_count);
    }
    for (uint32_t i = 0; self->found->shares_structs && i < whole->type_count; i++)
        visit_members(self, whole->types[i], 0);
    /* A target may add more targets. */
    for (uint32_t i = 0; i < self->found->target_count && has_room(self); i++)
        visit_type(self, NULL, self->found->targets[i], 0);
}

ush_status survey_reflection(const ush_reflection *reflection, bool shares_structs, survey *found,
                             ush_error *error) {
    *found = (survey){
        .reflection = reflection,
        .shares_structs = shares_structs,
        .targets = (const ush_type **)resize(NULL, reflection->type_count, sizeof *found->targets),
        .target_numbers = resize(NULL, reflection->type_count, sizeof *found->target_numbers),
    };
    for (uint32_t i = 0; i < reflection->type_count; i++)
        found->target_numbers[i] = USH_NONE;
    surveyor self = {.found = found};
    visit_reflection(&self, reflection);
    if (has_room(&self))
        return USH_OK;
    return refuse_at_limit(error, "written out, its members and uses need more than", LIMIT_MEMORY);
}

void survey_free(survey *found) {
    free((void *)found->targets);
    free(found->target_numbers);
}
