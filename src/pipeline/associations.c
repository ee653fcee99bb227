#include "pipeline/associations.h"

#include "model/builder.h"

/* ROLE_COUNT for a kind that is not given to exports. */
static subobject_role role_of(const ush_subobject *subobject) {
    switch (subobject->kind) {
    case USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE: return ROLE_GLOBAL_ROOT;
    case USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE: return ROLE_LOCAL_ROOT;
    case USH_SUBOBJECT_SHADER_CONFIG: return ROLE_SHADER_CONFIG;
    case USH_SUBOBJECT_PIPELINE_CONFIG:
    case USH_SUBOBJECT_PIPELINE_CONFIG_1: return ROLE_PIPELINE_CONFIG;
    default: return ROLE_COUNT;
    }
}

static uint32_t pipeline_flags(const ush_subobject *config) {
    return config->kind == USH_SUBOBJECT_PIPELINE_CONFIG_1 ? config->flags : 0;
}

bool ushi_same_definition(const ush_subobject *a, const ush_subobject *b) {
    if (role_of(a) == ROLE_SHADER_CONFIG)
        return a->max_payload_size == b->max_payload_size && a->max_attribute_size == b->max_attribute_size;
    if (role_of(a) == ROLE_PIPELINE_CONFIG)
        return a->max_recursion_depth == b->max_recursion_depth && pipeline_flags(a) == pipeline_flags(b);
    return a->root_signature_size == b->root_signature_size &&
           (a->root_signature_bytes == b->root_signature_bytes || !a->root_signature_size ||
            memcmp(a->root_signature_bytes, b->root_signature_bytes, a->root_signature_size) == 0);
}

/* ---- Names ---- */

/* The first to have a name keeps it. */
static void define_name(job *work, string_set *names, const char *name, uint32_t value) {
    uint32_t count = names->entries.count;
    if (name && *name && ushi_string_set_add(names, &work->scratch, name, strlen(name)) == count)
        names->entries.items[count].value = value;
}

static uint32_t value_of_name(const string_set *own, const string_set *others, const char *name) {
    size_t length = name ? strlen(name) : 0;
    const string_set *sets[] = {own, others};
    for (size_t i = 0; length && i < COUNT_OF(sets); i++) {
        uint32_t number = ushi_string_set_find(sets[i], name, length);
        if (number != USH_NONE)
            return sets[i]->entries.items[number].value;
    }
    return USH_NONE;
}

uint32_t ushi_find_export(const associations *found, uint32_t library, const char *name) {
    return value_of_name(&found->libraries[library].exports, &found->everywhere.exports, name);
}

static uint32_t find_subobject(const associations *found, uint32_t library, const char *name) {
    return value_of_name(&found->libraries[library].subobjects, &found->everywhere.subobjects, name);
}

static void define_names(job *work, const pipeline_stage *stage, uint32_t index, associations *found) {
    library_names *own = &found->libraries[stage->place.shader], *scopes[] = {own, &found->everywhere};
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        define_name(work, &scopes[i]->exports, stage->entry->name, index);
        define_name(work, &scopes[i]->exports, stage->entry->mangled_name, index);
    }
    if (own->reflection)
        return;
    own->reflection = stage->reflection;
    own->first_stage = index;
    for (uint32_t i = 0; i < stage->reflection->subobject_count; i++) {
        placed_subobject placed = {stage->reflection->subobjects[i], stage->place.shader};
        for (size_t j = 0; j < COUNT_OF(scopes); j++)
            define_name(work, &scopes[j]->subobjects, placed.subobject->name, found->all_subobjects.count);
        if (!VECTOR_PUSH(&work->scratch, &found->all_subobjects, placed))
            return;
    }
}

/* ---- Associations ---- */

static void associate(export_associations *target, const ush_subobject *subobject,
                      association_strength strength) {
    if (role_of(subobject) == ROLE_COUNT)
        return;
    association *held = &target->roles[role_of(subobject)];
    if (strength > held->strength)
        *held = (association){subobject, NULL, strength};
    else if (strength == held->strength && !held->rival && !ushi_same_definition(held->subobject, subobject))
        held->rival = subobject;
}

static void associate_by_name(export_associations *target, const ush_subobject *subobject, const char *name,
                              association_strength strength) {
    if (subobject)
        associate(target, subobject, strength);
    else
        target->undefined = name;
}

static void associate_export(associations *found, uint32_t library, const char *name,
                             const ush_subobject *subobject, const char *subobject_name) {
    const char *members[3] = {name};
    uint32_t number = find_subobject(found, library, name);
    const placed_subobject *group = number == USH_NONE ? NULL : &found->all_subobjects.items[number];
    if (group && group->subobject->kind == USH_SUBOBJECT_HIT_GROUP) {
        members[0] = group->subobject->any_hit;
        members[1] = group->subobject->closest_hit;
        members[2] = group->subobject->intersection;
        library = group->library;
    }
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        uint32_t stage = ushi_find_export(found, library, members[i]);
        if (stage != USH_NONE)
            associate_by_name(&found->stages[stage], subobject, subobject_name, ASSOCIATION_EXPLICIT);
    }
}

/* Applies the associations that list exports, and gathers the others into each library's `defaults`. */
static void apply_associations(job *work, associations *found, export_associations *defaults) {
    const placed_subobject *all = found->all_subobjects.items;
    bool *is_named = ARENA_ZEROED(&work->scratch, bool, found->all_subobjects.count);
    for (uint32_t i = 0; is_named && i < found->all_subobjects.count; i++) {
        const ush_subobject *link = all[i].subobject;
        if (link->kind != USH_SUBOBJECT_ASSOCIATION)
            continue;
        uint32_t library = all[i].library, number = find_subobject(found, library, link->associated);
        const ush_subobject *given = number == USH_NONE ? NULL : all[number].subobject;
        if (given && all[number].library == library)
            is_named[number] = true;
        bool has_exports = false;
        for (uint32_t j = 0; j < link->exports.count; j++) {
            has_exports |= link->exports.names[j] && *link->exports.names[j];
            associate_export(found, library, link->exports.names[j], given, link->associated);
        }
        if (!has_exports)
            associate_by_name(&defaults[library], given, link->associated, ASSOCIATION_DEFAULT);
    }
    for (uint32_t i = 0; is_named && i < found->all_subobjects.count; i++)
        if (!is_named[i])
            associate(&defaults[all[i].library], all[i].subobject, ASSOCIATION_DECLARED);
}

/* A library's graphics and compute shaders go into pipelines that take nothing from its subobjects. */
static bool takes_default(ush_stage stage, uint32_t role) {
    return stage >= USH_STAGE_RAY_GENERATION && (role <= ROLE_LOCAL_ROOT || stage <= USH_STAGE_CALLABLE);
}

bool ushi_resolve_associations(job *work, const stage_list *list, associations *found) {
    *found = (associations){0};
    uint64_t shader_count = 0;
    bool has_subobjects = false;
    for (uint32_t i = 0; i < list->count; i++) {
        shader_count = MAX(shader_count, (uint64_t)list->stages[i].place.shader + 1);
        has_subobjects |= list->stages[i].reflection->subobject_count != 0;
    }
    if (!has_subobjects)
        return true;
    found->stages = ARENA_ZEROED(&work->scratch, export_associations, list->count);
    found->libraries = ARENA_ZEROED(&work->scratch, library_names, shader_count);
    export_associations *defaults = ARENA_ZEROED(&work->scratch, export_associations, shader_count);
    if (!found->stages || !found->libraries || !defaults)
        return false;
    for (uint32_t i = 0; i < list->count && !work->status; i++)
        define_names(work, &list->stages[i], i, found);
    if (!work->status)
        apply_associations(work, found, defaults);
    for (uint32_t i = 0; i < list->count; i++) {
        export_associations *own = &found->stages[i], *usual = &defaults[list->stages[i].place.shader];
        own->undefined = own->undefined ? own->undefined : usual->undefined;
        for (uint32_t role = 0; role < ROLE_COUNT; role++)
            if (!own->roles[role].subobject && takes_default(list->stages[i].place.stage, role))
                own->roles[role] = usual->roles[role];
    }
    return !work->status;
}

const ush_subobject *ushi_serving_subobject(const associations *found, uint32_t stage, subobject_role role) {
    if (!found->stages)
        return NULL;
    const association *held = &found->stages[stage].roles[role];
    /* What is defined elsewhere may be of this role, and would then displace a default. */
    bool is_unclear =
        held->rival || (found->stages[stage].undefined && held->strength != ASSOCIATION_EXPLICIT);
    return is_unclear ? NULL : held->subobject;
}

const ush_root_signature *ushi_serving_root_signature(const associations *found, uint32_t stage,
                                                      subobject_role role) {
    const ush_subobject *subobject = ushi_serving_subobject(found, stage, role);
    return subobject ? subobject->root_signature : NULL;
}
