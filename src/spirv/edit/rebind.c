/* Writes new sets, bindings and locations. */
#include "spirv/edit/rebind.h"

#include "spirv/spirv.h"

static const uint32_t movable[] = {DECORATION_DESCRIPTOR_SET, DECORATION_BINDING, DECORATION_LOCATION};

static bool is_movable(uint32_t decoration) {
    return decoration == movable[0] || decoration == movable[1] || decoration == movable[2];
}

/* No struct has as many members as 16 bits can count. */
static uint64_t key_of(decoration_site site) {
    uint32_t member = site.member == USH_NONE ? UINT16_MAX : MIN(site.member, UINT16_MAX - 1);
    return (uint64_t)site.id << 32 | member << 16 | site.decoration;
}

static const decoration_edit *find_edit(const rebinder *state, decoration_site site) {
    uint32_t index = ushi_key_map_get(&state->edit_at, key_of(site));
    return index == USH_NONE ? NULL : &state->edits.items[index];
}

static const decoration_edit *find_change(const rebinder *state, decoration_site site) {
    const decoration_edit *edit = find_edit(state, site);
    return edit && edit->after != edit->before ? edit : NULL;
}

bool ushi_spirv_plan_edit(rebinder *state, decoration_edit edit) {
    job *work = state->module.job;
    const decoration_edit *earlier = find_edit(state, edit.site);
    if (!earlier)
        return ushi_key_map_set(&state->edit_at, &work->scratch, key_of(edit.site), state->edits.count) &&
               VECTOR_PUSH(&work->scratch, &state->edits, edit);
    return earlier->after == edit.after ||
           UNSUPPORTED(
               work, USH_NO_OFFSET,
               "the struct %%%u holds the locations of more than one variable, so they must all move alike",
               edit.site.id);
}

static bool plan_resources(rebinder *state, const rebind_plan *plan) {
    for (uint32_t i = 0; i < state->module.global_count; i++) {
        const global *variable = &state->module.globals[i];
        if (!variable->resource)
            continue;
        resource_slot slot = plan->slots[variable->resource_index];
        decoration_edit set = {
            {variable->id, USH_NONE, DECORATION_DESCRIPTOR_SET}, variable->resource->set, slot.set};
        decoration_edit binding = {
            {variable->id, USH_NONE, DECORATION_BINDING}, variable->resource->binding, slot.binding};
        if ((set.after != set.before && !ushi_spirv_plan_edit(state, set)) ||
            (binding.after != binding.before && !ushi_spirv_plan_edit(state, binding)))
            return false;
    }
    return true;
}

/* ---- Groups ---- */

static bool is_group_use(instruction inst) {
    return inst.opcode == OP_GROUP_DECORATE || inst.opcode == OP_GROUP_MEMBER_DECORATE;
}

/* Start `*at` at word 2. */
static bool next_target(instruction use, uint32_t *at, decoration_site *site) {
    if (*at >= use.count)
        return false;
    site->id = word_at(use, (*at)++);
    site->member = use.opcode == OP_GROUP_MEMBER_DECORATE ? word_at(use, (*at)++) : USH_NONE;
    return true;
}

/* The value that the group gave, or USH_NONE if it still gives it. */
static uint32_t dissolved_value(const rebinder *state, uint32_t group, uint32_t decoration) {
    return ushi_key_map_get(&state->dissolved, key_of((decoration_site){group, USH_NONE, decoration}));
}

static bool dissolve_if_changed(rebinder *state, instruction use, uint32_t decoration) {
    decoration_site own = {word_at(use, 1), USH_NONE, decoration}, target = own;
    uint32_t value =
        decoration_value(&state->module.index, own.id, (valued_decoration)meaning_of(decoration).number);
    for (uint32_t at = 2; value != USH_NONE && next_target(use, &at, &target);)
        if (find_change(state, target))
            return ushi_key_map_set(&state->dissolved, &state->module.job->scratch, key_of(own), value);
    return true;
}

/* A group is taken apart by its own decorations, so those must be all that its targets got from it. */
static bool check_group_use(const module_index *index, instruction use) {
    const id_note *last = &index->notes.items[annotation_of(index, word_at(use, 1))->last_note];
    if (word_address(before_first(&index->input), last->word_offset) > use.words)
        return bad_instruction(&index->input, use, "comes before a decoration of its group");
    decoration_site target;
    for (uint32_t at = 2; next_target(use, &at, &target);)
        if (definition_of(index, target.id).opcode == OP_DECORATION_GROUP)
            return bad_instruction(&index->input, use, "has a group as its target");
    return true;
}

static bool plan_groups(rebinder *state) {
    const stream *input = &state->module.index.input;
    for (instruction inst = before_first(input); next_instruction(input, &inst);) {
        if (!is_group_use(inst))
            continue;
        if (!check_group_use(&state->module.index, inst))
            return false;
        for (size_t i = 0; i < COUNT_OF(movable); i++)
            if (!dissolve_if_changed(state, inst, movable[i]))
                return false;
    }
    return true;
}

/* ---- Writing ---- */

static void add_new_decoration(module_copy *copy, decoration_site site, uint32_t value) {
    uint32_t own[] = {4 << 16 | OP_DECORATE, site.id, site.decoration, value};
    uint32_t of_member[] = {5 << 16 | OP_MEMBER_DECORATE, site.id, site.member, site.decoration, value};
    const uint32_t *words = site.member == USH_NONE ? own : of_member;
    for (uint32_t i = 0; i < words[0] >> 16; i++)
        (void)VECTOR_PUSH(&copy->input->job->scratch, &copy->words, LITTLE32(words[i]));
}

static void replace_group(const rebinder *state, module_copy *copy, instruction use, uint32_t decoration) {
    decoration_site target = {.decoration = decoration};
    uint32_t value = dissolved_value(state, word_at(use, 1), decoration);
    for (uint32_t at = 2; value != USH_NONE && next_target(use, &at, &target);) {
        const decoration_edit *change = find_change(state, target);
        add_new_decoration(copy, target, change ? change->after : value);
    }
}

static void copy_decoration(const rebinder *state, module_copy *copy, instruction inst) {
    uint32_t word = decorates_member(inst) ? 3 : 2;
    decoration_site site = {word_at(inst, 1), word == 3 ? word_at(inst, 2) : USH_NONE, word_at(inst, word)};
    bool can_move = is_movable(site.decoration);
    if (can_move && dissolved_value(state, site.id, site.decoration) != USH_NONE)
        return;
    uint8_t *words = copy_words(copy, inst.words, inst.count);
    const decoration_edit *change = can_move ? find_change(state, site) : NULL;
    if (words && change)
        store32(words + (size_t)(word + 1) * 4, change->after);
}

static void add_missing_decorations(const rebinder *state, module_copy *copy) {
    for (uint32_t i = 0; i < state->edits.count; i++) {
        const decoration_edit *edit = &state->edits.items[i];
        if (edit->before == USH_NONE && edit->after != USH_NONE)
            add_new_decoration(copy, edit->site, edit->after);
    }
}

static bool write_module(const rebinder *state, view *binary) {
    const stream *input = &state->module.index.input;
    module_copy copy;
    bool has_added_missing = false;
    if (!begin_copy(&copy, input))
        return false;
    store32(&copy.words.items[BOUND_WORD], state->records.id_bound);
    instruction inst = before_first(input);
    while (!input->job->status && next_instruction(input, &inst)) {
        if (!has_added_missing && ushi_spirv_section_of(inst.opcode) == LAYOUT_DECLARATIONS) {
            add_missing_decorations(state, &copy);
            has_added_missing = true;
        }
        if (is_decoration(inst))
            copy_decoration(state, &copy, inst);
        else
            ushi_spirv_copy_for_records(state, &copy, inst);
        for (size_t i = 0; is_group_use(inst) && i < COUNT_OF(movable); i++)
            replace_group(state, &copy, inst, movable[i]);
    }
    return copy_padding(&copy, inst) && finish_copy(&copy, binary);
}

bool ushi_spirv_rebind(job *work, view bytes, const ush_rebind_options *options, view *binary) {
    /* A reflection holds no ids, so the reflector that made it is kept. */
    reflection_builder builder;
    rebinder state = {0};
    if (ushi_reflection_begin(&builder, work, USH_FORMAT_SPIRV, NULL))
        ushi_spirv_run_reflector(&state.module, work, bytes, &builder);
    const ush_reflection *reflection = ushi_reflection_finish(&builder);
    rebind_plan plan;
    bool is_written = reflection && ushi_rebind_plan(work, reflection, options, &plan) &&
                      plan_resources(&state, &plan) && ushi_spirv_plan_records(&state, &plan) &&
                      ushi_spirv_plan_locations(&state, options) && plan_groups(&state) &&
                      write_module(&state, binary);
    ush_reflection_free(reflection);
    return is_written;
}
