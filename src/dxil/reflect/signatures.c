/* Reflects an entry point's inputs and outputs, as one variable for each row of each signature element. */
#include "dxil/reflect/reflect.h"

enum { MAX_ELEMENT_ROWS = 32 };
static ush_interface *interface_of(ush_entry_point *entry, signature_kind kind) {
    if (kind == SIGNATURE_PATCH_OR_PRIMITIVE)
        return entry->stage == USH_STAGE_MESH ? &entry->primitive_outputs : &entry->patch_constants;
    return kind == SIGNATURE_INPUT ? &entry->inputs : &entry->outputs;
}

/* Fills in what all of an element's rows share. */
static void describe_row(dxil_reflector *reflector, const dxil_element *element, signature_kind kind,
                         ush_entry_point *entry, ush_variable *row) {
    uint32_t components = (1U << element->columns) - 1;
    row->semantic = ushi_keep_name(reflector->builder->memory, element->semantic);
    row->type = ushi_dxil_number_type(reflector, element->component_type, MAX(element->columns, 1));
    row->used_mask = element->used_mask & components;
    if (element->first_row != USH_NONE) {
        row->mask = components << element->first_column;
        row->used_mask <<= element->first_column;
    }
    ushi_direct3d_interpolation(row, element->interpolation);
    if (kind == SIGNATURE_PATCH_OR_PRIMITIVE)
        row->flags |= entry->stage == USH_STAGE_MESH ? USH_VARIABLE_PER_PRIMITIVE : USH_VARIABLE_PATCH;
    ushi_direct3d_finish_row(entry, interface_of(entry, kind), element->system_value, element->stream, row);
}

static bool reflect_element(dxil_reflector *reflector, const dxil_element *element, signature_kind kind,
                            ush_entry_point *entry) {
    bool has_register = element->first_row != USH_NONE;
    if (element->rows > MAX_ELEMENT_ROWS || element->columns > 4 ||
        (has_register && element->first_column > 4 - element->columns))
        return MALFORMED(reflector->job, reflector->code->module->origin,
                         "the signature element %s does not fit its registers", element->semantic);
    if (!budget_spend(&reflector->code_budget, (uint64_t)(element->rows + 1) * STEPS_PER_RECORD,
                      "giving entry points their signatures"))
        return false;
    const ush_variable *first = NULL;
    for (uint32_t i = 0; i < element->rows; i++) {
        ush_variable *row = ushi_add_variable(reflector->builder, interface_of(entry, kind));
        if (!row)
            return false;
        if (first)
            *row = *first;
        else
            describe_row(reflector, element, kind, entry, row);
        if (!row->type)
            return MALFORMED(reflector->job, reflector->code->module->origin,
                             "the signature element %s has no known component type", element->semantic);
        first = row;
        row->semantic_index =
            i < element->semantic_indexes.count ? tuple_u32(element->semantic_indexes, i) : i;
        if (has_register)
            row->register_index = element->first_row + i;
    }
    return true;
}

bool ushi_dxil_reflect_signatures(dxil_reflector *reflector, const dxil_entry *declared,
                                  const element_masks *used, ush_entry_point *entry) {
    for (size_t kind = 0; kind < SIGNATURE_COUNT; kind++) {
        for (uint32_t i = 0; i < declared->signatures[kind].count; i++) {
            dxil_element element = ushi_dxil_element(declared->signatures[kind], i);
            /* Old programs have no usage mask, and the compiler's omits the Eval operations and SampleIndex.
             */
            element.used_mask =
                (element.used_mask == USH_NONE ? 0 : element.used_mask) | used->masks[kind][i];
            if (element.system_value == SEMANTIC_KIND_SAMPLE_INDEX && used->reads_sample_index)
                element.used_mask = 1;
            if (reflector->job->status || !reflect_element(reflector, &element, (signature_kind)kind, entry))
                return false;
        }
    }
    return !reflector->job->status;
}
