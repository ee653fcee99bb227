/* The verbs that take several shaders. */
#include "call.h"
#include "common/compare.h"
#include "common/stages.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct reflected_shader {
    named_shader named;
    char number[24]; /* The label of a shader that has no name. */
} reflected_shader;

typedef struct shader_set {
    reflected_shader *shaders;
    size_t count;
    ush_buffer entry_points;
    stage_list stages;
    ush_present_options present;
} shader_set;

static ush_status reflect_each(bridge_call *call, shader_set *set, ush_error *error) {
    ush_reflect_options options;
    ush_status status = chosen_specializations(call, &options, error);
    for (const argument *each = NULL; !status && (each = next_argument(call, OPTION_SHADERS, each));) {
        const bridge_handle *handle = each->handle;
        reflected_shader *next = &set->shaders[set->count++];
        (void)snprintf(next->number, sizeof next->number, "shader%u", (unsigned)(set->count - 1));
        call->label = handle->label.size ? handle->label.data : next->number;
        next->named = (named_shader){handle->shader, NULL, handle->file, handle->member, call->label};
        status = ush_reflect(call->context, handle->shader, &options, &next->named.reflection, error);
        if (!status && !stage_list_add(&set->stages, &next->named))
            status = lack_memory(error);
        /* The number does not last until the error is written. */
        call->label = status ? handle->label.data : NULL;
    }
    free((void *)options.specializations);
    return status;
}

static ush_status load_set(bridge_call *call, shader_set *set, ush_error *error) {
    for (const argument *each = NULL; (each = next_argument(call, OPTION_ENTRY, each));)
        if (!append_bytes(&set->entry_points, (const void *)&each->data, sizeof(void *)))
            return lack_memory(error);
    set->stages.entry_points = (const char *const *)(void *)set->entry_points.data;
    set->stages.entry_point_count = (uint32_t)(set->entry_points.size / sizeof(void *));
    set->shaders = calloc(call->arguments.size / sizeof(argument), sizeof *set->shaders);
    if (!set->shaders)
        return lack_memory(error);
    if (reflect_each(call, set, error))
        return error->status;
    for (const argument *each = NULL; (each = next_argument(call, OPTION_ENTRY, each));) {
        bool is_found = false;
        for (size_t i = 0; i < set->count; i++)
            is_found |= has_entry_point(set->shaders[i].named.reflection, each->data);
        if (!is_found)
            return format_error(error, USH_ERROR_NOT_FOUND, "no shader has an entry point named '%s'",
                                each->data);
    }
    return USH_OK;
}

static ush_status run_on_set(bridge_call *call, ush_status (*step)(bridge_call *, shader_set *, ush_error *),
                             ush_error *error) {
    shader_set set = {.present = presentation(call)};
    ush_status status = load_set(call, &set, error) ? error->status : step(call, &set, error);
    for (size_t i = 0; i < set.count; i++)
        ush_reflection_free(set.shaders[i].named.reflection);
    stage_list_free(&set.stages);
    ush_buffer_free(&set.entry_points);
    free(set.shaders);
    return status;
}

static ush_status check_set(bridge_call *call, shader_set *set, ush_error *error) {
    ush_pipeline pipeline = set->stages.pipeline;
    const argument *root = next_argument(call, OPTION_ROOT_SIGNATURE, NULL);
    call->label = pipeline.root_signature_label = text_of(call, OPTION_ROOT_SIGNATURE_FILE);
    if (root &&
        ush_root_signature_load(call->context, root->data, root->size, &pipeline.root_signature, error))
        return error->status;
    call->label = NULL;
    const ush_findings *findings;
    bool has_failed =
        ush_check(call->context, &pipeline, &findings, error) ||
        ush_present_findings(call->context, &pipeline, findings, &set->present, output_of(call), error);
    ush_findings_free(findings);
    ush_root_signature_free(pipeline.root_signature);
    return has_failed ? error->status : USH_OK;
}

ush_status run_check(bridge_call *call, ush_error *error) {
    return run_on_set(call, check_set, error);
}

static ush_status lay_out_set(bridge_call *call, shader_set *set, ush_error *error) {
    const ush_pipeline *pipeline = &set->stages.pipeline;
    ush_layout_options options = {sizeof options, is_given(call, OPTION_USED_ONLY)};
    const ush_layout *layout;
    bool has_failed =
        ush_merge_layout(call->context, pipeline, &options, &layout, error) ||
        ush_present_layout(call->context, pipeline, layout, &set->present, output_of(call), error);
    ush_layout_free(layout);
    return has_failed ? error->status : USH_OK;
}

ush_status run_layout(bridge_call *call, ush_error *error) {
    return run_on_set(call, lay_out_set, error);
}

static ush_status write_header(bridge_call *call, shader_set *set, ush_error *error) {
    set->present.flags = 0;
    return present_header_of(call->context, &set->stages, text_of(call, OPTION_PREFIX), set->present,
                             output_of(call), error);
}

ush_status run_header(bridge_call *call, ush_error *error) {
    return run_on_set(call, write_header, error);
}

static ush_status compare_pair(bridge_call *call, shader_set *set, ush_error *error) {
    if (set->count != 2)
        return set_error(error, USH_ERROR_ARGUMENT, "diff takes two shaders: the old and the new");
    const ush_shader *shaders[] = {set->shaders[0].named.shader, set->shaders[1].named.shader};
    shader_pair pair = {
        call->context, shaders, &set->stages.pipeline, &set->present, is_given(call, OPTION_CODE),
        &call->out};
    pair_outcome outcome;
    return compare_builds(&pair, &outcome, error);
}

ush_status run_diff(bridge_call *call, ush_error *error) {
    return run_on_set(call, compare_pair, error);
}

ush_status run_total_stats(bridge_call *call, ush_error *error) {
    const ush_instruction_counts *sum = NULL;
    bool has_failed = false;
    for (const argument *each = NULL; !has_failed && (each = next_argument(call, OPTION_SHADERS, each));) {
        const ush_instruction_counts *counts, *before = sum;
        sum = NULL;
        call->label = each->handle->label.data;
        has_failed = ush_count_instructions(call->context, each->handle->shader, &counts, error) ||
                     ush_add_instruction_counts(call->context, before, counts, &sum, error);
        ush_instruction_counts_free(counts);
        ush_instruction_counts_free(before);
    }
    ush_present_options present = presentation(call);
    has_failed =
        has_failed || ush_present_instruction_counts(call->context, sum, &present, output_of(call), error);
    ush_instruction_counts_free(sum);
    return has_failed ? error->status : USH_OK;
}
