/* Names input and output registers by their semantics. */
#include "dxbc/code/references.h"

/* Stands for a component that two of a geometry shader's streams use for different semantics. */
static const ush_variable ambiguous;

static bool is_same_row(const ush_variable *a, const ush_variable *b) {
    return a != &ambiguous && a->semantic_index == b->semantic_index && a->mask == b->mask &&
           equal_ignoring_case(a->semantic, b->semantic);
}

void ushi_dxbc_index_rows(operand_namer *self) {
    const ush_reflection *reflection = self->code->reflection;
    if (!reflection->entry_point_count)
        return;
    const ush_entry_point *entry = reflection->entry_points[0];
    const ush_interface lists[ROW_LISTS] = {entry->inputs, entry->outputs, entry->patch_constants};
    for (unsigned list = 0; list < ROW_LISTS; list++)
        for (uint32_t i = 0; i < lists[list].count; i++) {
            const ush_variable *row = lists[list].variables[i];
            if (row->register_index >= SIGNATURE_REGISTERS || !row->semantic)
                continue;
            for (uint32_t left = row->mask & 15; left; left &= left - 1) {
                const ush_variable **slot = &self->rows[list][row->register_index][lowest_bit(left)];
                *slot = !*slot ? row : is_same_row(*slot, row) ? *slot : &ambiguous;
            }
        }
}

/* These have registers of their own. */
static void name_system_value(operand_namer *self, const ush_dxbc_operand *operand, uint32_t mask) {
    static const struct {
        const char *semantic;
        uint8_t columns;
        bool is_output;
    } values[] = {[USH_DXBC_OPERAND_PRIMITIVE_ID] = {"SV_PrimitiveID", 1, false},
                  [USH_DXBC_OPERAND_DEPTH] = {"SV_Depth", 1, true},
                  [USH_DXBC_OPERAND_OUTPUT_COVERAGE] = {"SV_Coverage", 1, true},
                  [USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT_ID] = {"SV_OutputControlPointID", 1, false},
                  [USH_DXBC_OPERAND_DOMAIN_POINT] = {"SV_DomainLocation", 3, false},
                  [USH_DXBC_OPERAND_THREAD_ID] = {"SV_DispatchThreadID", 3, false},
                  [USH_DXBC_OPERAND_GROUP_ID] = {"SV_GroupID", 3, false},
                  [USH_DXBC_OPERAND_THREAD_ID_IN_GROUP] = {"SV_GroupThreadID", 3, false},
                  [USH_DXBC_OPERAND_INPUT_COVERAGE] = {"SV_Coverage", 1, false},
                  [USH_DXBC_OPERAND_THREAD_INDEX_IN_GROUP] = {"SV_GroupIndex", 1, false},
                  [USH_DXBC_OPERAND_GS_INSTANCE_ID] = {"SV_GSInstanceID", 1, false},
                  [USH_DXBC_OPERAND_DEPTH_GREATER_EQUAL] = {"SV_DepthGreaterEqual", 1, true},
                  [USH_DXBC_OPERAND_DEPTH_LESS_EQUAL] = {"SV_DepthLessEqual", 1, true},
                  [USH_DXBC_OPERAND_STENCIL_REF] = {"SV_StencilRef", 1, true},
                  [USH_DXBC_OPERAND_INNER_COVERAGE] = {"SV_InnerCoverage", 1, false}};
    if (operand->type < COUNT_OF(values) && values[operand->type].semantic)
        ushi_name_semantic(self->code,
                           values[operand->type].is_output ? USH_REFERENCE_OUTPUT : USH_REFERENCE_INPUT,
                           values[operand->type].semantic, 0, values[operand->type].columns, mask);
}

void ushi_dxbc_name_row(operand_namer *self, const ush_dxbc_operand *operand, uint32_t mask) {
    unsigned list;
    switch (operand->type) {
    case USH_DXBC_OPERAND_INPUT:
    case USH_DXBC_OPERAND_INPUT_CONTROL_POINT: list = INPUT_ROWS; break;
    case USH_DXBC_OPERAND_OUTPUT: list = self->writes_patch_constants ? PATCH_ROWS : OUTPUT_ROWS; break;
    case USH_DXBC_OPERAND_OUTPUT_CONTROL_POINT: list = OUTPUT_ROWS; break;
    case USH_DXBC_OPERAND_PATCH_CONSTANT: list = PATCH_ROWS; break;
    default: name_system_value(self, operand, mask); return;
    }
    /* Any index before the last chooses a vertex. */
    const ush_dxbc_index *number = &operand->indices[MAX(operand->index_count, 1) - 1];
    if (!operand->index_count || number->value >= SIGNATURE_REGISTERS)
        return;
    bool is_output = list == OUTPUT_ROWS || (list == PATCH_ROWS && self->writes_patch_constants);
    for (mask &= 15; mask; mask &= mask - 1) {
        const ush_variable *row = self->rows[list][number->value][lowest_bit(mask)];
        if (!row || row == &ambiguous)
            continue;
        uint32_t first = lowest_bit(row->mask), lowest = mask & (0 - mask);
        ushi_name_semantic(self->code, is_output ? USH_REFERENCE_OUTPUT : USH_REFERENCE_INPUT, row->semantic,
                           number->relative_at ? USH_NONE : row->semantic_index,
                           highest_bit(row->mask) + 1 - first, (mask & row->mask) >> first);
        mask = (mask & ~row->mask) | lowest;
    }
}
