/* Holds the exports of Direct3D libraries against the libraries' hit groups, configs and associations. */
#include "pipeline/check/check.h"
#include "pipeline/check/direct3d_rules.h"

enum { MAX_ATTRIBUTE_BYTES = 32, MAX_TRACE_DEPTH = 31, PROCEDURAL_HIT_GROUP = 1 };

typedef struct library_checker {
    checker *check;
    const associations *associated;
    key_map reported; /* Exports that share a subobject share a finding about it. */
} library_checker;

const char *ushi_subobject_title(const checker *check, const ush_subobject *subobject) {
    static const char *const kinds[] = {[USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE] = "global root signature",
                                        [USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE] = "local root signature",
                                        [USH_SUBOBJECT_SHADER_CONFIG] = "shader config",
                                        [USH_SUBOBJECT_PIPELINE_CONFIG] = "pipeline config",
                                        [USH_SUBOBJECT_HIT_GROUP] = "hit group",
                                        [USH_SUBOBJECT_PIPELINE_CONFIG_1] = "pipeline config"};
    const char *kind = NAME_IN(kinds, subobject->kind, NULL);
    return PHRASE(check, "the %s " SHORT_NAME, kind ? kind : "subobject",
                  subobject->name ? subobject->name : "(unnamed)");
}

static ush_finding_side side_at(const checker *check, uint32_t stage, const char *name) {
    return (ush_finding_side){stage, name ? PHRASE(check, SHORT_NAME, name) : NULL};
}

ush_finding_side ushi_subobject_side(const checker *check, const associations *associated,
                                     placed_subobject placed) {
    return side_at(check, associated->libraries[placed.library].first_stage, placed.subobject->name);
}

static bool is_first_about(library_checker *self, const void *subject) {
    return ushi_key_map_get(&self->reported, (uintptr_t)subject) == USH_NONE &&
           ushi_key_map_set(&self->reported, self->check->scratch, (uintptr_t)subject, 0);
}

/* ---- Each subobject ---- */

static void report_subobject(const library_checker *self, placed_subobject placed, ush_severity severity,
                             const char *code, const char *fault, const char *advice) {
    checker *check = self->check;
    ush_finding_side side = ushi_subobject_side(check, self->associated, placed);
    ushi_add_finding(
        check, &(finding_draft){severity, code, side, side,
                                PHRASE(check, "%s %s", ushi_subobject_title(check, placed.subobject), fault),
                                advice});
}

/* Gives the member's stage, or USH_NONE. */
static uint32_t check_group_member(const library_checker *self, placed_subobject group, const char *name,
                                   ush_stage wanted) {
    checker *check = self->check;
    if (!name || !*name)
        return USH_NONE;
    uint32_t stage = ushi_find_export(self->associated, group.library, name);
    const char *word = ushi_stage_word(check, wanted);
    if (stage == USH_NONE)
        report_subobject(
            self, group, USH_SEVERITY_NOTE, "not_compared",
            PHRASE(check, "has the %s shader " SHORT_NAME ", which is not among these shaders", word, name),
            "check the library that exports it too, or correct the name");
    else if (check->list.stages[stage].place.stage == wanted)
        return stage;
    else
        report_subobject(
            self, group, USH_SEVERITY_ERROR, "hit_group_mismatch",
            PHRASE(check, "has %s in the place of its %s shader", ushi_stage_title(check, stage), word),
            "list a hit group's shaders in the order any-hit, closest-hit, intersection");
    return USH_NONE;
}

/* An association with the group would have reached both. One that has none may still get the other's from the
 * application. */
static void compare_group_members(library_checker *self, placed_subobject group, uint32_t first,
                                  uint32_t second) {
    checker *check = self->check;
    if (first == USH_NONE || second == USH_NONE)
        return;
    for (subobject_role role = ROLE_GLOBAL_ROOT; role <= ROLE_LOCAL_ROOT; role++) {
        const ush_subobject *a = ushi_serving_subobject(self->associated, first, role);
        const ush_subobject *b = ushi_serving_subobject(self->associated, second, role);
        if (!a || !b || ushi_same_definition(a, b) || !is_first_about(self, group.subobject))
            continue;
        with_rule(check, RAY_SPEC("Subobject associations for hit groups"));
        report_subobject(self, group, USH_SEVERITY_ERROR, "association_conflict",
                         PHRASE(check, "holds %s, which has %s, and %s, which has %s",
                                ushi_stage_title(check, first), ushi_subobject_title(check, a),
                                ushi_stage_title(check, second), ushi_subobject_title(check, b)),
                         "associate one root signature with the hit group, in place of its shaders");
    }
}

static void check_hit_group(library_checker *self, placed_subobject placed) {
    const ush_subobject *group = placed.subobject;
    uint32_t any_hit = check_group_member(self, placed, group->any_hit, USH_STAGE_ANY_HIT);
    uint32_t closest_hit = check_group_member(self, placed, group->closest_hit, USH_STAGE_CLOSEST_HIT);
    uint32_t intersection = check_group_member(self, placed, group->intersection, USH_STAGE_INTERSECTION);
    bool is_procedural = group->hit_group_type == PROCEDURAL_HIT_GROUP;
    if (is_procedural != (group->intersection && *group->intersection))
        report_subobject(self, placed, USH_SEVERITY_ERROR, "hit_group_mismatch",
                         is_procedural ? "is for procedural primitives, and has no intersection shader"
                                       : "is for triangles, and has an intersection shader",
                         "give an intersection shader to procedural hit groups, and only to those");
    compare_group_members(self, placed, any_hit, closest_hit);
    compare_group_members(self, placed, intersection, any_hit);
    compare_group_members(self, placed, intersection, closest_hit);
}

static void check_config_limit(const library_checker *self, placed_subobject placed, const char *what,
                               uint32_t value, uint32_t limit) {
    if (value > limit)
        report_subobject(self, placed, USH_SEVERITY_ERROR, "invalid_config",
                         PHRASE(self->check, "has %s of %u, and the limit is %u", what, value, limit),
                         PHRASE(self->check, "make it %u or less", limit));
}

static void check_subobject(library_checker *self, placed_subobject placed) {
    const ush_subobject *subobject = placed.subobject;
    switch (subobject->kind) {
    case USH_SUBOBJECT_HIT_GROUP: check_hit_group(self, placed); break;
    case USH_SUBOBJECT_SHADER_CONFIG:
        check_config_limit(self, placed, "an attribute size", subobject->max_attribute_size,
                           MAX_ATTRIBUTE_BYTES);
        break;
    case USH_SUBOBJECT_PIPELINE_CONFIG:
    case USH_SUBOBJECT_PIPELINE_CONFIG_1:
        check_config_limit(self, placed, "a recursion depth", subobject->max_recursion_depth,
                           MAX_TRACE_DEPTH);
        break;
    case USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE:
    case USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE:
        if (!subobject->root_signature)
            report_subobject(self, placed, USH_SEVERITY_WARNING, "not_compared",
                             "could not be read, so nothing was held against it",
                             "compile the library again");
        break;
    default: break;
    }
}

/* ---- Each export ---- */

static void report_export(checker *check, uint32_t stage, const ush_subobject *subobject,
                          ush_severity severity, const char *code, const char *fault, const char *advice) {
    ushi_add_finding(check, &(finding_draft){severity,
                                             code,
                                             {stage, NULL},
                                             side_at(check, stage, subobject->name),
                                             PHRASE(check, "%s %s", ushi_stage_title(check, stage), fault),
                                             advice});
}

/* A library may declare several of a kind for the application to choose from, which is no fault. */
static void check_associations(library_checker *self, uint32_t stage) {
    checker *check = self->check;
    const export_associations *own = &self->associated->stages[stage];
    for (const association *held = own->roles; held < own->roles + ROLE_COUNT; held++) {
        bool is_explicit = held->strength == ASSOCIATION_EXPLICIT,
             is_open = held->strength == ASSOCIATION_DECLARED;
        if (!held->rival || (!is_explicit && !is_first_about(self, held->rival)))
            continue;
        report_export(check, stage, held->subobject,
                      is_explicit ? USH_SEVERITY_ERROR
                      : is_open   ? USH_SEVERITY_NOTE
                                  : USH_SEVERITY_WARNING,
                      is_open ? "not_compared" : "association_conflict",
                      PHRASE(check, "%s both %s and %s, so it was held against neither",
                             is_explicit ? "is associated with" : "has as defaults",
                             ushi_subobject_title(check, held->subobject),
                             ushi_subobject_title(check, held->rival)),
                      "associate it with just one of them");
    }
    if (own->undefined && is_first_about(self, own->undefined))
        ushi_report_not_compared(
            check, USH_SEVERITY_NOTE, stage, stage,
            PHRASE(check, "%s is associated with " SHORT_NAME ", which none of these libraries defines",
                   ushi_stage_title(check, stage), own->undefined),
            "check the library that defines it too, or correct the name");
}

/* The greatest that the export takes or passes on. `stated` is what its metadata says. */
static uint64_t greatest_size(const ush_entry_point *entry, ush_payload_kind kind, uint32_t stated) {
    uint64_t size = stated == USH_NONE ? 0 : stated;
    for (uint32_t i = 0; i < entry->payload_count; i++)
        if (entry->payloads[i]->kind == kind)
            size = MAX(size, entry->payloads[i]->type->size);
    return size;
}

/* From Shader Model 6.7, drivers take a qualified payload's size from its qualifiers. */
static bool ignores_payload_size(const pipeline_stage *stage) {
    bool is_qualified = false;
    for (uint32_t i = 0; i < stage->entry->payload_count; i++)
        is_qualified |= stage->entry->payloads[i]->has_access_qualifiers;
    return is_qualified && (stage->reflection->version_major > 6 || stage->reflection->version_minor >= 7);
}

static void check_config_size(checker *check, uint32_t stage, const ush_subobject *config, const char *what,
                              unsigned long long size, uint32_t room) {
    if (size > room)
        report_export(check, stage, config, USH_SEVERITY_ERROR, "shader_config_too_small",
                      PHRASE(check, "has %llu bytes of %s, but %s allows %u", size, what,
                             ushi_subobject_title(check, config), room),
                      PHRASE(check, "allow %llu bytes of %s in the RaytracingShaderConfig", size, what));
}

static void check_shader_config(checker *check, uint32_t index, const ush_subobject *config) {
    const pipeline_stage *stage = &check->list.stages[index];
    const ush_entry_point *entry = stage->entry;
    /* A callable shader's `payload_size` is that of its parameter, which has no limit. */
    uint32_t stated = entry->stage == USH_STAGE_CALLABLE ? USH_NONE : entry->payload_size;
    if (!ignores_payload_size(stage))
        check_config_size(check, index, config, "payload", greatest_size(entry, USH_PAYLOAD_RAY, stated),
                          config->max_payload_size);
    check_config_size(check, index, config, "attributes",
                      greatest_size(entry, USH_PAYLOAD_HIT_ATTRIBUTES, entry->attribute_size),
                      config->max_attribute_size);
}

/* Only a warning, since the code may never reach the call. */
static void check_recursion(checker *check, uint32_t stage, const ush_subobject *config) {
    const ush_entry_point *entry = check->list.stages[stage].entry;
    uint32_t depth = entry->stage == USH_STAGE_RAY_GENERATION ? 1 : 2;
    for (uint32_t i = 0; depth > config->max_recursion_depth && i < entry->payload_count; i++) {
        if (entry->payloads[i]->kind != USH_PAYLOAD_RAY || !entry->payloads[i]->is_outgoing)
            continue;
        report_export(check, stage, config, USH_SEVERITY_WARNING, "recursion_too_shallow",
                      PHRASE(check, "traces rays, which needs a recursion depth of %u, but %s allows %u",
                             depth, ushi_subobject_title(check, config), config->max_recursion_depth),
                      PHRASE(check, "make the depth in the RaytracingPipelineConfig %u or more", depth));
        return;
    }
}

/* Only a warning, since the exports may go into different pipelines. */
static void check_configs(library_checker *self, subobject_role role) {
    checker *check = self->check;
    const ush_subobject *first = NULL;
    for (uint32_t i = 0; i < check->list.count; i++) {
        const ush_subobject *config = ushi_serving_subobject(self->associated, i, role);
        if (!config)
            continue;
        (role == ROLE_SHADER_CONFIG ? check_shader_config : check_recursion)(check, i, config);
        first = first ? first : config;
        if (!ushi_same_definition(first, config) && is_first_about(self, config))
            report_export(check, i, config, USH_SEVERITY_WARNING, "config_mismatch",
                          PHRASE(check, "has %s, which differs from %s of other exports",
                                 ushi_subobject_title(check, config), ushi_subobject_title(check, first)),
                          "give all the exports of one pipeline the same config");
    }
}

void ushi_check_subobjects(checker *check, const associations *associated) {
    library_checker self = {.check = check, .associated = associated};
    for (uint32_t i = 0; i < check->list.count && !check->list.root_signature; i++) {
        const ush_reflection *reflection = check->list.stages[i].reflection;
        if (reflection->unknown & USH_UNKNOWN_ROOT_SIGNATURE && is_first_about(&self, reflection))
            ushi_report_not_compared(
                check, USH_SEVERITY_NOTE, i, i,
                PHRASE(check, "the file of %s does not say whether it has a root signature or subobjects",
                       ushi_stage_title(check, i)),
                "check the whole compiled shader, or give the root signature");
    }
    if (!associated->stages)
        return;
    for (uint32_t i = 0; i < associated->all_subobjects.count; i++)
        check_subobject(&self, associated->all_subobjects.items[i]);
    for (uint32_t i = 0; i < check->list.count; i++)
        check_associations(&self, i);
    check_configs(&self, ROLE_SHADER_CONFIG);
    check_configs(&self, ROLE_PIPELINE_CONFIG);
}
