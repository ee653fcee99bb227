/* Words the findings about payloads, and checks the one that a task shader hands to its mesh shader. */
#include "pipeline/check/payloads.h"

#include "pipeline/check/direct3d_rules.h"

#define TASK_PAYLOAD_RULE "VUID-RuntimeSpirv-MeshEXT-12380"

static const char *explain_handover(const checker *check, const handover *passed) {
    const char *giver = passed->giver_title ? passed->giver_title : ushi_stage_title(check, passed->giver);
    const char *taker = ushi_stage_title(check, passed->taker);
    const payload_difference *found = &passed->difference;
    switch (found->verdict) {
    case PAYLOAD_UNKNOWN:
        return PHRASE(check, "the members of the %s that %s passes to %s are not known", passed->noun, giver,
                      taker);
    case PAYLOAD_REGROUPED:
        return PHRASE(check, "%s and %s group the same components of the %s into different members", giver,
                      taker, passed->noun);
    case PAYLOAD_TAKES_LESS:
        return PHRASE(check, "the %s of %s ends before %s, which %s has", passed->noun, taker, found->given,
                      giver);
    case PAYLOAD_TAKES_MORE:
        return PHRASE(check, "the %s of %s ends before %s, which %s takes", passed->noun, giver, found->taken,
                      taker);
    default:
        return PHRASE(check, "in the %s, %s has %s where %s has %s", passed->noun, giver, found->given, taker,
                      found->taken);
    }
}

void ushi_report_handover(checker *check, const handover *passed, ush_severity severity) {
    payload_verdict verdict = passed->difference.verdict;
    if (verdict == PAYLOAD_SAME || verdict == PAYLOAD_TOO_COSTLY || check->job->status)
        return;
    const char *message =
        PHRASE(check, "%s%s", explain_handover(check, passed), passed->ending ? passed->ending : "");
    if (verdict == PAYLOAD_UNKNOWN) {
        ushi_report_not_compared(check, USH_SEVERITY_NOTE, passed->giver, passed->taker, message,
                                 "check builds that have their code");
        return;
    }
    /* These break the letter of the rule, but each component that is taken is one that was given. */
    if (verdict == PAYLOAD_REGROUPED)
        severity = USH_SEVERITY_NOTE;
    if (verdict == PAYLOAD_REORDERED || (verdict == PAYLOAD_TAKES_LESS && !passed->needs_all))
        severity = MIN(severity, USH_SEVERITY_WARNING);
    ushi_add_finding(with_rule(check, passed->rule),
                     &(finding_draft){severity,
                                      "payload_mismatch",
                                      {passed->giver, NULL},
                                      {passed->taker, NULL},
                                      message,
                                      PHRASE(check, "declare the %s with one type in both", passed->noun)});
}

void ushi_finish_payloads(checker *check, const work_budget *budget) {
    if (budget->spent > budget->allowed)
        ushi_report_not_compared(check, USH_SEVERITY_WARNING, 0, 0,
                                 "the payloads took too long to compare, so some were not compared",
                                 "check fewer entry points at a time");
}

static const ush_payload *task_payload_of(const ush_entry_point *entry) {
    const ush_payload *found = NULL;
    for (uint32_t i = 0; i < entry->payload_count; i++)
        if (entry->payloads[i]->kind == USH_PAYLOAD_TASK && (!found || found->is_unused))
            found = entry->payloads[i];
    return found;
}

static uint32_t payload_bytes(const ush_entry_point *entry) {
    return entry->payload_size == USH_NONE ? 0 : entry->payload_size;
}

/* DXIL has a record only of a payload that the code reads, and none at all in a file with no code. */
static bool reads_task_payload(const pipeline_stage *mesh) {
    const ush_payload *payload = task_payload_of(mesh->entry);
    return payload ? !payload->is_unused
                   : mesh->reflection->unknown & USH_UNKNOWN_USES && payload_bytes(mesh->entry);
}

void ushi_check_task_payload(checker *check, uint32_t task, uint32_t mesh) {
    const char *rule = check->list.is_vulkan ? TASK_PAYLOAD_RULE : MESH_SPEC("DispatchMesh intrinsic");
    const char *reader = ushi_stage_title(check, mesh), *word = ushi_stage_word(check, USH_STAGE_TASK);
    bool is_read = reads_task_payload(&check->list.stages[mesh]);
    if (task == USH_NONE) {
        if (is_read)
            ushi_add_finding(
                with_rule(check, rule),
                &(finding_draft){
                    USH_SEVERITY_WARNING,
                    "missing_stage",
                    {mesh, NULL},
                    {mesh, NULL},
                    PHRASE(check, "%s reads a payload, and the pipeline has no %s shader", reader, word),
                    PHRASE(check, "add the %s shader", word)});
        return;
    }
    const ush_entry_point *from = check->list.stages[task].entry, *to = check->list.stages[mesh].entry;
    const ush_payload *given = task_payload_of(from), *taken = task_payload_of(to);
    uint32_t given_size = payload_bytes(from), taken_size = payload_bytes(to);
    /* Direct3D asks for equal sizes, whatever the members are. */
    if (check->list.is_vulkan ? is_read && !given : taken_size && given_size != taken_size) {
        ushi_add_finding(
            with_rule(check, rule),
            &(finding_draft){is_read ? USH_SEVERITY_ERROR : USH_SEVERITY_WARNING,
                             "payload_mismatch",
                             {task, NULL},
                             {mesh, NULL},
                             PHRASE(check, "%s hands on a payload of %u bytes, but %s %s one of %u",
                                    ushi_stage_title(check, task), given_size, reader,
                                    is_read ? "takes" : "declares", taken_size),
                             "declare the payload with one struct in both"});
    } else if (is_read) {
        work_budget budget = payload_budget(check->job);
        handover passed = {.giver = task,
                           .taker = mesh,
                           .noun = "payload",
                           .rule = rule,
                           .difference = ushi_compare_payloads(&budget, given ? given->type : NULL,
                                                               taken ? taken->type : NULL),
                           .needs_all = true};
        ushi_report_handover(check, &passed,
                             check->list.is_vulkan ? USH_SEVERITY_ERROR : USH_SEVERITY_WARNING);
        ushi_finish_payloads(check, &budget);
    }
}
