#include "pipeline/check/findings.h"

const char *ush_severity_name(ush_severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return NAME_IN(names, severity, "unknown");
}

void ush_findings_free(const ush_findings *findings) {
    ushi_result_free(findings);
}

static const char *take_rule(checker *check, const char *code) {
    const char *rule = check->rule;
    check->rule = NULL;
    for (const cited_rule *row = check->list.is_vulkan       ? ushi_vulkan_rules
                                 : check->list.is_direct3d_9 ? ushi_direct3d_9_rules
                                                             : ushi_direct3d_rules;
         !rule && row->code; row++)
        rule = strcmp(row->code, code) == 0 ? row->rule : NULL;
    return rule;
}

void ushi_add_finding(checker *check, const finding_draft *draft) {
    arena *memory = check->memory;
    ush_finding *finding = ARENA_ARRAY(memory, ush_finding, 1);
    ush_finding_side *sides = ARENA_ARRAY(memory, ush_finding_side, 2);
    if (!finding || !sides || !VECTOR_PUSH(memory, &check->findings, finding))
        return;
    bool is_reversed = draft->first.stage > draft->second.stage;
    sides[0] = (ush_finding_side){draft->first.stage, ushi_keep_name(memory, draft->first.subject)};
    sides[1] = (ush_finding_side){draft->second.stage, ushi_keep_name(memory, draft->second.subject)};
    *finding = (ush_finding){draft->severity,
                             draft->code,
                             &sides[is_reversed],
                             &sides[!is_reversed],
                             ushi_keep_name(memory, draft->message),
                             ushi_keep_name(memory, draft->advice),
                             take_rule(check, draft->code)};
    check->error_count += draft->severity == USH_SEVERITY_ERROR;
}

const char *ushi_stage_word(const checker *check, ush_stage stage) {
    static const char *const words[USH_STAGE_FUNCTION + 1][2] = {
        [USH_STAGE_TESSELLATION_CONTROL] = {"hull", "tessellation control"},
        [USH_STAGE_TESSELLATION_EVALUATION] = {"domain", "tessellation evaluation"},
        [USH_STAGE_FRAGMENT] = {"pixel"},
        [USH_STAGE_TASK] = {"amplification"},
        [USH_STAGE_RAY_GENERATION] = {"ray generation", "ray generation"},
        [USH_STAGE_ANY_HIT] = {"any-hit", "any-hit"},
        [USH_STAGE_CLOSEST_HIT] = {"closest-hit", "closest-hit"}};
    const char *word = words[stage][check->list.is_vulkan];
    return word ? word : ush_stage_name(stage);
}

const char *ushi_stage_title(const checker *check, uint32_t stage) {
    const pipeline_stage *titled = &check->list.stages[stage];
    ush_stage kind = titled->place.stage;
    bool needs_name =
        titled->place.name && (kind > USH_STAGE_MESH || titled->reflection->entry_point_count > 1);
    return PHRASE(check, "the %s%s%s" SHORT_NAME, ushi_stage_word(check, kind),
                  kind < USH_STAGE_KERNEL ? " shader" : "", needs_name ? " " : "",
                  needs_name ? titled->place.name : "");
}
