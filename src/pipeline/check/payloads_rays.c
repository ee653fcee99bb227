/* Checks ray payloads, hit attributes and callable data. The shader binding table decides who calls whom, so
 * outside a hit group it is enough that some shader passes what each one takes. */
#include "pipeline/check/direct3d_rules.h"
#include "pipeline/check/payloads.h"

enum { RAY_KIND_COUNT = USH_PAYLOAD_CALLABLE_DATA + 1 };

typedef struct passed_type {
    const ush_type *type;
    uint32_t stage;
    bool is_shared; /* Another stage passes it too. */
} passed_type;

typedef struct ray_checker {
    checker *check;
    work_budget budget;
    VECTOR(passed_type) passed[RAY_KIND_COUNT];
    key_map passed_numbers[RAY_KIND_COUNT]; /* From a type's address to its place in `passed`. */
    bool *is_grouped;                       /* For each stage, whether a hit group says what it hits. */
} ray_checker;

static const ush_type barycentrics = {.kind = USH_TYPE_VECTOR,
                                      .size = 8,
                                      .scalar = USH_SCALAR_FLOAT,
                                      .width = 32,
                                      .rows = 1,
                                      .columns = 2,
                                      .matrix_stride = USH_NONE,
                                      .array_stride = USH_NONE};

static handover begin_handover(const checker *check, ush_payload_kind kind, uint32_t giver, uint32_t taker) {
    static const char *const nouns[] = {"ray payload", "attribute structure", "callable data"};
    static const char *const rules[] = {RAY_SPEC("Ray payload structure"),
                                        RAY_SPEC("Intersection attributes structure"),
                                        RAY_SPEC("Call parameter structure")};
    return (handover){.giver = giver,
                      .taker = taker,
                      .noun = nouns[kind],
                      .rule = check->list.is_vulkan ? "Vulkan specification, Ray Tracing Pipeline Interface"
                                                    : rules[kind]};
}

static const ush_payload *find_payload(const checker *check, uint32_t stage, ush_payload_kind kind,
                                       bool is_outgoing) {
    const ush_entry_point *entry = stage == USH_NONE ? NULL : check->list.stages[stage].entry;
    for (uint32_t i = 0; entry && i < entry->payload_count; i++)
        if (entry->payloads[i]->kind == kind && entry->payloads[i]->is_outgoing == is_outgoing)
            return entry->payloads[i];
    return NULL;
}

/* HLSL has to wrap the two floats in a struct, so that is no difference. */
static handover from_triangles(ray_checker *self, uint32_t stage, const ush_type *taken) {
    handover passed = begin_handover(self->check, USH_PAYLOAD_HIT_ATTRIBUTES, stage, stage);
    passed.giver_title = "a triangle";
    passed.difference = ushi_compare_payloads(&self->budget, &barycentrics, taken);
    if (passed.difference.verdict == PAYLOAD_REGROUPED)
        passed.difference.verdict = PAYLOAD_SAME;
    return passed;
}

/* ---- Hit groups ---- */

static uint32_t group_member(const ray_checker *self, const associations *associated, uint32_t library,
                             const char *name, ush_stage wanted) {
    uint32_t stage = ushi_find_export(associated, library, name);
    return stage != USH_NONE && self->check->list.stages[stage].place.stage == wanted ? stage : USH_NONE;
}

static void compare_in_group(ray_checker *self, const char *ending, uint32_t giver, const ush_payload *given,
                             uint32_t taker) {
    const ush_payload *taken = given ? find_payload(self->check, taker, given->kind, false) : NULL;
    if (!taken)
        return;
    handover passed = begin_handover(self->check, given->kind, giver, taker);
    passed.difference = ushi_compare_payloads(&self->budget, given->type, taken->type);
    passed.ending = ending;
    ushi_report_handover(self->check, &passed, USH_SEVERITY_ERROR);
}

static void check_group_payloads(ray_checker *self, const associations *associated, placed_subobject placed) {
    checker *check = self->check;
    const ush_subobject *group = placed.subobject;
    uint32_t hits[] = {
        group_member(self, associated, placed.library, group->any_hit, USH_STAGE_ANY_HIT),
        group_member(self, associated, placed.library, group->closest_hit, USH_STAGE_CLOSEST_HIT)};
    uint32_t intersection =
        group_member(self, associated, placed.library, group->intersection, USH_STAGE_INTERSECTION);
    const char *ending = PHRASE(check, ", in %s", ushi_subobject_title(check, group));
    compare_in_group(self, ending, hits[0], find_payload(check, hits[0], USH_PAYLOAD_RAY, false), hits[1]);
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        const ush_payload *taken = find_payload(check, hits[i], USH_PAYLOAD_HIT_ATTRIBUTES, false);
        if (!taken)
            continue;
        self->is_grouped[hits[i]] = true;
        if (group->intersection && *group->intersection) {
            compare_in_group(self, ending, intersection, find_payload(check, intersection, taken->kind, true),
                             hits[i]);
            continue;
        }
        handover passed = from_triangles(self, hits[i], taken->type);
        passed.ending = ending;
        ushi_report_handover(check, &passed, USH_SEVERITY_WARNING);
    }
}

/* ---- The whole pipeline ---- */

static void note_passed(ray_checker *self, uint32_t stage, const ush_payload *payload) {
    key_map *numbers = &self->passed_numbers[payload->kind];
    uint32_t number = ushi_key_map_get(numbers, (uintptr_t)payload->type),
             count = self->passed[payload->kind].count;
    passed_type added = {payload->type, stage, false};
    if (number < count)
        self->passed[payload->kind].items[number].is_shared |=
            self->passed[payload->kind].items[number].stage != stage;
    else if (VECTOR_PUSH(self->check->scratch, &self->passed[payload->kind], added))
        ushi_key_map_set(numbers, self->check->scratch, (uintptr_t)payload->type, count);
}

static void check_taken(ray_checker *self, uint32_t stage, const ush_payload *taken) {
    bool is_attributes = taken->kind == USH_PAYLOAD_HIT_ATTRIBUTES;
    /* The rule is about the attributes that are read. */
    if (is_attributes && (taken->is_unused || self->is_grouped[stage]))
        return;
    handover best = is_attributes ? from_triangles(self, stage, taken->type) : (handover){0};
    uint32_t candidates = is_attributes;
    for (uint32_t i = 0; i < self->passed[taken->kind].count; i++) {
        const passed_type *given = &self->passed[taken->kind].items[i];
        if ((candidates && best.difference.verdict == PAYLOAD_SAME) || !budget_try(&self->budget, 1))
            return;
        /* A shader that calls itself still needs a first caller. */
        if (given->stage == stage && !given->is_shared)
            continue;
        payload_difference difference = ushi_compare_payloads(&self->budget, given->type, taken->type);
        if (!candidates++ || difference.verdict < best.difference.verdict) {
            best = begin_handover(self->check, taken->kind, given->stage, stage);
            best.difference = difference;
        }
    }
    if (candidates > 1 && best.difference.verdict > PAYLOAD_REGROUPED)
        best.ending = ", and no other shader here passes a match";
    /* Without an intersection shader, GLSL commonly declares a vec3 and reads two of its components. */
    bool is_idiom = best.giver_title && best.difference.verdict == PAYLOAD_TAKES_MORE &&
                    taken->type->kind == USH_TYPE_VECTOR;
    ushi_report_handover(self->check, &best, is_idiom ? USH_SEVERITY_NOTE : USH_SEVERITY_WARNING);
}

/* Without the ray generation shader, these are only a part of a pipeline, and any caller may be missing. */
static void check_pipeline_payloads(ray_checker *self) {
    const stage_list *list = &self->check->list;
    uint32_t first_caller = USH_NONE, codeless = USH_NONE;
    for (uint32_t i = list->count; i-- > 0;) {
        first_caller = list->stages[i].place.stage == USH_STAGE_RAY_GENERATION ? i : first_caller;
        codeless = list->stages[i].reflection->unknown & USH_UNKNOWN_USES ? i : codeless;
    }
    if (first_caller == USH_NONE)
        return;
    if (codeless != USH_NONE) {
        ushi_report_not_compared(
            self->check, USH_SEVERITY_NOTE, codeless, codeless,
            PHRASE(self->check, "the file of %s has no code, so the payloads that it passes are not known",
                   ushi_stage_title(self->check, codeless)),
            "check builds that have their code");
        return;
    }
    for (int is_outgoing = 1; is_outgoing >= 0; is_outgoing--)
        for (uint32_t i = 0; i < list->count && !self->check->job->status; i++)
            for (uint32_t j = 0; j < list->stages[i].entry->payload_count; j++) {
                const ush_payload *payload = list->stages[i].entry->payloads[j];
                if ((int)payload->kind < RAY_KIND_COUNT && payload->is_outgoing == is_outgoing)
                    (is_outgoing ? note_passed : check_taken)(self, i, payload);
            }
}

void ushi_check_ray_payloads(checker *check, const associations *associated) {
    ray_checker self = {.check = check,
                        .budget = payload_budget(check->job),
                        .is_grouped = ARENA_ZEROED(check->scratch, bool, check->list.count)};
    if (!self.is_grouped)
        return;
    for (uint32_t i = 0; i < associated->all_subobjects.count; i++)
        if (associated->all_subobjects.items[i].subobject->kind == USH_SUBOBJECT_HIT_GROUP)
            check_group_payloads(&self, associated, associated->all_subobjects.items[i]);
    check_pipeline_payloads(&self);
    ushi_finish_payloads(check, &self.budget);
}
