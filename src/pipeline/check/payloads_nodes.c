/* Compares the records that work-graph nodes output with those that their targets take. */
#include "pipeline/check/direct3d_rules.h"
#include "pipeline/check/payloads.h"

typedef struct graph_checker {
    checker *check;
    work_budget budget;
    string_set names; /* The value is one more than the first stage with that node name. */
    uint32_t *next;   /* For each stage, one more than the next with its node name. */
} graph_checker;

static const ush_node *node_at(const graph_checker *self, uint32_t stage) {
    return self->check->list.stages[stage].entry->node;
}

/* A node that declares no input takes empty records. */
static const ush_node_record *input_of(const ush_node *node) {
    static const ush_node_record empty = {.flags = USH_NODE_RECORD_EMPTY, .dispatch_grid_offset = USH_NONE};
    return node->input_count ? node->inputs[0] : &empty;
}

static const char *record_fault(const checker *check, const ush_node_record *given,
                                const ush_node_record *taken) {
    if (given->size != taken->size)
        return PHRASE(check, "have %u and %u bytes", given->size, taken->size);
    if ((given->flags ^ taken->flags) & USH_NODE_RECORD_TRACKS_SHARING)
        return "differ in [NodeTrackRWInputSharing]";
    bool have_grids = given->dispatch_grid_offset != USH_NONE && taken->dispatch_grid_offset != USH_NONE;
    if (have_grids && (given->dispatch_grid_offset != taken->dispatch_grid_offset ||
                       given->dispatch_grid_components != taken->dispatch_grid_components ||
                       given->dispatch_grid_width != taken->dispatch_grid_width))
        return "differ in the place or type of SV_DispatchGrid";
    return NULL;
}

static void compare_records(graph_checker *self, uint32_t giver, const ush_node_record *given, uint32_t taker,
                            const char *direct3d_rule) {
    checker *check = self->check;
    const ush_node_record *taken = input_of(node_at(self, taker));
    const char *rule = check->list.is_vulkan ? "Vulkan specification, Execution Graphs" : direct3d_rule;
    const char *fault = record_fault(check, given, taken);
    if (fault) {
        ushi_add_finding(
            with_rule(check, rule),
            &(finding_draft){USH_SEVERITY_ERROR,
                             "payload_mismatch",
                             {giver, NULL},
                             {taker, NULL},
                             PHRASE(check, "%s and %s declare the same node record, but theirs %s",
                                    ushi_stage_title(check, giver), ushi_stage_title(check, taker), fault),
                             "declare the node record with one type in both"});
        return;
    }
    /* Code that never touches a record leaves it no type, and then its members do not matter. */
    uint32_t unknown =
        check->list.stages[giver].reflection->unknown | check->list.stages[taker].reflection->unknown;
    if (!given->size || ((!given->type || !taken->type) && !(unknown & USH_UNKNOWN_USES)))
        return;
    handover passed = {.giver = giver,
                       .taker = taker,
                       .noun = "node record",
                       .rule = rule,
                       .difference = ushi_compare_payloads(&self->budget, given->type, taken->type)};
    ushi_report_handover(check, &passed, USH_SEVERITY_WARNING);
}

/* Compares a record with the input of each node in a range of an array. A `count` of zero has no end. */
static void feed_nodes(graph_checker *self, uint32_t giver, const ush_node_record *given, const char *name,
                       uint32_t first, uint32_t count, const char *rule) {
    enum { STEPS_FOR_A_TARGET = 32 };
    uint32_t number = name ? ushi_string_set_find(&self->names, name, strlen(name)) : USH_NONE;
    bool has_target = false;
    for (uint32_t at = number == USH_NONE ? 0 : self->names.entries.items[number].value; at;
         at = self->next[at - 1]) {
        uint32_t index = node_at(self, at - 1)->index;
        bool is_target = index >= first && (!count || index - first < count);
        if (!budget_try(&self->budget, is_target ? STEPS_FOR_A_TARGET : 1))
            return;
        if (is_target)
            compare_records(self, giver, given, at - 1, rule);
        has_target |= is_target;
    }
    if (!has_target && name && !(given->flags & USH_NODE_RECORD_SPARSE))
        ushi_report_not_compared(
            self->check, USH_SEVERITY_NOTE, giver, giver,
            PHRASE(self->check, "%s names the node " SHORT_NAME "[%u], which is not among these shaders",
                   ushi_stage_title(self->check, giver), name, first),
            "check the library that has that node too, or correct the name");
}

static void check_node(graph_checker *self, uint32_t stage, const ush_node *node) {
    for (uint32_t i = 0; i < node->output_count; i++) {
        const ush_node_record *output = node->outputs[i];
        feed_nodes(
            self, stage, output, output->node_name, output->node_index == USH_NONE ? 0 : output->node_index,
            output->array_size == USH_NONE ? 1 : output->array_size, GRAPH_SPEC("Node output declaration"));
    }
    if (node->shares_input_with && *node->shares_input_with)
        feed_nodes(self, stage, input_of(node), node->shares_input_with, node->shares_input_with_index, 1,
                   GRAPH_SPEC("Sharing input records across nodes"));
}

void ushi_check_node_records(checker *check) {
    graph_checker self = {.check = check,
                          .budget = payload_budget(check->job),
                          .next = ARENA_ZEROED(check->scratch, uint32_t, check->list.count)};
    if (!self.next)
        return;
    for (uint32_t i = check->list.count; i-- > 0;) {
        const ush_node *node = node_at(&self, i);
        if (!node || !node->name)
            continue;
        uint32_t number = ushi_string_set_add(&self.names, check->scratch, node->name, strlen(node->name));
        if (number == USH_NONE)
            return;
        self.next[i] = self.names.entries.items[number].value;
        self.names.entries.items[number].value = i + 1;
    }
    for (uint32_t i = 0; i < check->list.count && !check->job->status; i++)
        if (node_at(&self, i))
            check_node(&self, i, node_at(&self, i));
    ushi_finish_payloads(check, &self.budget);
}
