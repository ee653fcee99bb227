/* The entry point's inputs and outputs: one variable for each signature row. */
#include "dxbc/reflect/reflect.h"

/* A row's system value, in the numbering that DXIL shares. */
static uint32_t semantic_kind(const ush_signature_row *row, bool is_pixel_output) {
    static const uint8_t kinds[] = {0,  3,  6,  7,         4,  5,  1,         10, 2,  13, 12, 25, 26, 25,
                                    26, 25, 25, [23] = 28, 29, 30, [64] = 16, 17, 14, 19, 18, 20, 15};
    if (row->system_value || !is_pixel_output)
        return row->system_value < COUNT_OF(kinds) ? kinds[row->system_value] : 0;
    /* fxc stores no system value for a pixel shader's outputs, so the semantic decides. It accepts Direct3D
     * 9's COLOR and DEPTH too. */
    if (row->register_index != USH_NONE)
        return SEMANTIC_KIND_TARGET;
    for (uint32_t kind = SEMANTIC_KIND_COVERAGE; kind <= SEMANTIC_KIND_STENCIL_REF; kind++)
        if (equal_ignoring_case(row->semantic, ushi_system_value_name(kind)))
            return kind;
    return equal_ignoring_case(row->semantic, "DEPTH") ? SEMANTIC_KIND_DEPTH : 0;
}

static const ush_type *row_type(reflection_builder *builder, const ush_signature_row *row) {
    static const uint8_t scalars[] = {USH_SCALAR_NONE, USH_SCALAR_UINT, USH_SCALAR_INT, USH_SCALAR_FLOAT};
    if (!row->component_type || row->component_type >= COUNT_OF(scalars))
        return NULL;
    uint32_t columns = 0;
    for (uint32_t left = row->mask & 15; left; left &= left - 1)
        columns++;
    bool is_minimum = row->minimum_precision && row->minimum_precision != USH_NONE;
    return ushi_number_type(builder, (ush_scalar_kind)scalars[row->component_type], 32, is_minimum ? 16 : 0,
                            MAX(columns, 1));
}

/* Only the components that the code reads are declared. */
static uint32_t declared_interpolation(const dxbc_reflector *reflector, const ush_signature_row *row) {
    uint32_t mode = 0;
    for (uint32_t left = row->register_index < SIGNATURE_REGISTERS ? row->mask & 15 : 0; left && !mode;
         left &= left - 1)
        mode = reflector->interpolations[row->register_index][lowest_bit(left)];
    return mode;
}

static bool reflect_row(dxbc_reflector *reflector, const ush_signature_row *row, bool is_input,
                        ush_interface *owner) {
    ush_entry_point *entry = reflector->entry;
    ush_variable *variable = ushi_add_variable(reflector->builder, owner);
    if (!variable)
        return false;
    variable->semantic = ushi_keep_name(reflector->builder->memory, row->semantic);
    variable->semantic_index = row->semantic_index;
    variable->type = row_type(reflector->builder, row);
    variable->register_index = row->register_index;
    variable->mask = row->register_index == USH_NONE ? USH_NONE : row->mask & 15;
    variable->used_mask = row->mask & (is_input ? row->access_mask : ~row->access_mask) & 15;
    if (owner == &entry->inputs)
        ushi_direct3d_interpolation(variable, declared_interpolation(reflector, row));
    if (owner == &entry->patch_constants)
        variable->flags |= USH_VARIABLE_PATCH;
    ushi_direct3d_finish_row(entry, owner,
                             semantic_kind(row, !is_input && entry->stage == USH_STAGE_FRAGMENT),
                             row->stream == USH_NONE ? 0 : row->stream, variable);
    return !reflector->job->status;
}

bool ushi_dxbc_reflect_signatures(dxbc_reflector *reflector, const container *box, uint32_t kind) {
    ush_entry_point *entry = reflector->entry;
    ush_interface *const owners[] = {&entry->inputs, &entry->outputs, &entry->patch_constants};
    job *work = reflector->job;
    for (signature_kind which = INPUTS; which < SIGNATURE_KINDS; which++) {
        view part = ushi_dxbc_find_signature(box, which);
        ush_signature signature = {0};
        if (part.data && !ushi_signature_read(work, &work->scratch, part, kind, &signature))
            return false;
        for (uint32_t i = 0; i < signature.row_count; i++)
            if (!reflect_row(reflector, signature.rows[i], signature.is_input, owners[which]))
                return false;
    }
    return true;
}
