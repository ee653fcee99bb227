/* The record of `reflect --json`: requirements, resources, constants, and who uses which. */
#include "present/reflect_json.h"

/* A resource or a push-constant block, as the entry points' `uses` speak of it. */
typedef struct binding {
    const char *key;
    uint32_t index;
    const char *name;
    const ush_block *block;
    const ush_use *const *uses;
    uint32_t use_count;
} binding;

static void set_access(json_t *object, uint32_t access) {
    json_t *names = set_array(object, "access");
    for (; access; access &= access - 1)
        append_string(names, ush_access_flag_name(access & ~(access - 1)));
}

static void fill_use(json_t *object, const binding *bound, const ush_use *use) {
    set_number(object, bound->key, bound->index);
    set_string(object, "name", bound->name);
    set_access(object, use->access);
    json_t *members = use->members_used ? set_array(object, "used_members") : NULL;
    for (uint32_t i = 0; members && i < block_member_count(bound->block); i++)
        if (use->members_used[i])
            json_array_append_new(members, json_integer(i));
}

static void set_uses(json_t *object, json_t *entry_points, const binding *bound) {
    json_t *used_by = set_array(object, "used_by");
    uint32_t access = 0;
    for (uint32_t i = 0; i < bound->use_count; i++) {
        json_t *entry = json_array_get(entry_points, bound->uses[i]->entry_point);
        json_t *name = json_object_get(entry, "name");
        /* An entry point without a name still counts, or a resource in use would look unused. */
        json_array_append_new(used_by, name ? json_incref(name) : json_string(""));
        fill_use(append_object(json_object_get(entry, "uses")), bound, bound->uses[i]);
        access |= bound->uses[i]->access;
    }
    if (bound->use_count)
        set_access(object, access);
}

static void set_block(json_t *object, const survey *found, const ush_block *block) {
    if (block->size || !has_stride(block))
        set_number(object, "size", block->size);
    if (has_stride(block))
        set_number(object, "stride", block->stride);
    set_string(object, "layout", ush_layout_rule_name(block->layout));
    set_if_true(object, "needs_scalar_layout", block->needs_scalar_layout);
    set_if_true(object, "needs_standard_layout", block->needs_standard_layout);
    set_type(object, found, block->type);
    set_members(object, found, block->type, block->members_used);
    json_t *used = found->shares_structs && block->members_used ? set_array(object, "members_used") : NULL;
    for (uint32_t i = 0; used && i < block_member_count(block); i++)
        json_array_append_new(used, json_boolean(block->members_used[i]));
}

static void fill_resource(json_t *object, const ush_resource *resource) {
    set_string(object, "name", resource->name);
    set_string(object, "kind", ush_resource_kind_name(resource->kind));
    if (resource->register_class)
        set_string(object, "register_class", (char[]){resource->register_class, 0});
    set_index(object, "set", resource->set);
    set_index(object, "binding", resource->binding);
    set_index(object, "count", resource->count);
    set_flags(object, resource->flags, ush_resource_flag_name);
    set_string(object, "user_type", resource->user_type);
    set_index(object, "counter", resource->counter);
    set_string(object, "image_dimension", ush_dimension_name(resource->dimension));
    set_spelling(object, "sampled_type", resource->sampled_type);
    set_string(object, "image_format", resource->image_format);
    set_index(object, "sample_count", resource->sample_count);
    set_index(object, "input_attachment_index", resource->input_attachment_index);
    set_string(object, "feedback", resource->feedback);
}

static void fill_resources(json_t *array, json_t *entry_points, const survey *found) {
    for (uint32_t i = 0; i < found->reflection->resource_count; i++) {
        const ush_resource *resource = found->reflection->resources[i];
        json_t *object = append_object(array);
        fill_resource(object, resource);
        set_uses(
            object, entry_points,
            &(binding){"resource", i, resource->name, resource->block, resource->uses, resource->use_count});
        if (resource->block)
            set_block(object, found, resource->block);
    }
}

static void fill_push_constants(json_t *array, json_t *entry_points, const survey *found) {
    for (uint32_t i = 0; i < found->reflection->push_constants_count; i++) {
        const ush_push_constants *constants = found->reflection->push_constants[i];
        json_t *object = append_object(array);
        set_string(object, "name", constants->name);
        set_index(object, "offset", constants->offset);
        set_uses(object, entry_points,
                 &(binding){"push_constants", i, constants->name, constants->block, constants->uses,
                            constants->use_count});
        if (constants->block)
            set_block(object, found, constants->block);
    }
}

static void set_scalar(json_t *object, const char *key, const ush_type *type, ush_scalar value) {
    if (type->scalar == USH_SCALAR_BOOL)
        set_boolean(object, key, value.unsigned_integer != 0);
    else if (type->scalar == USH_SCALAR_INT)
        json_object_set_new(object, key, json_integer(value.integer));
    else if (type->scalar == USH_SCALAR_UINT)
        set_number(object, key, value.unsigned_integer);
    else
        set_real(object, key, value.real);
}

static void fill_specialization_constants(json_t *array, const survey *found) {
    for (uint32_t i = 0; i < found->reflection->specialization_constant_count; i++) {
        const ush_specialization_constant *constant = found->reflection->specialization_constants[i];
        json_t *object = append_object(array);
        set_number(object, "id", constant->id);
        set_string(object, "name", constant->name);
        set_scalar(object, "default", constant->type, constant->default_value);
        set_scalar(object, "value", constant->type, constant->value);
        set_type(object, found, constant->type);
    }
}

static void fill_pointer_targets(json_t *array, const survey *found) {
    for (uint32_t i = 0; i < found->target_count; i++) {
        json_t *object = append_object(array);
        set_number(object, "size", found->targets[i]->size);
        set_type(object, found, found->targets[i]);
        set_members(object, found, found->targets[i], NULL);
    }
}

static void set_names(json_t *object, const char *key, const ush_names *names) {
    json_t *array = names->count ? set_array(object, key) : NULL;
    for (uint32_t i = 0; i < names->count; i++)
        append_string(array, names->names[i]);
}

static void set_requirements(json_t *record, const ush_reflection *reflection) {
    set_index(record, "version_major", reflection->version_major);
    set_index(record, "version_minor", reflection->version_minor);
    set_names(record, "capabilities", &reflection->capabilities);
    set_names(record, "extensions", &reflection->extensions);
    if (reflection->format != USH_FORMAT_SPIRV)
        set_number(record, "feature_flags", reflection->feature_flags);
    set_names(record, "features", &reflection->features);
    set_if_true(record, "needs_scalar_layout", reflection->needs_scalar_layout);
}

json_t *reflection_record(const char *file, const survey *found) {
    const ush_reflection *reflection = found->reflection;
    json_t *record = new_record(file, reflection->format);
    set_requirements(record, reflection);
    json_t *entry_points = set_array(record, "entry_points");
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        fill_entry_point(append_object(entry_points), found, reflection->entry_points[i]);
    fill_resources(set_array(record, "resources"), entry_points, found);
    fill_push_constants(set_array(record, "push_constants"), entry_points, found);
    fill_specialization_constants(set_array(record, "specialization_constants"), found);
    if (found->target_count)
        fill_pointer_targets(set_array(record, "pointer_targets"), found);
    if (found->shares_structs)
        set_structs(record, found);
    return record;
}
