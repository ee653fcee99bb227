#include "dxil/read/annotations.h"

enum field_tag {
    FIELD_MATRIX_TAG = 2,
    FIELD_OFFSET_TAG = 3,
    FIELD_NAME_TAG = 6,
    FIELD_COMPONENT_TYPE_TAG = 7,
    FIELD_BIT_FIELDS_TAG = 11,
    FIELD_BIT_WIDTH_TAG = 12,
    FIELD_VECTOR_SIZE_TAG = 13
};

bool ushi_dxil_read_annotations(job *work, const llvm_module *module, dxil_annotations *annotations) {
    tuple lists = named_tuple(module, "dx.typeAnnotations");
    annotations->structs = ARENA_ZEROED(&work->scratch, tuple, module->types.count);
    if (lists.count > 2)
        return MALFORMED(work, module->origin, "dx.typeAnnotations has more than its two lists");
    for (uint32_t i = 0; i < lists.count && !work->status; i++) {
        tuple list = tuple_child(lists, i);
        if (tuple_u32(list, 0) != STRUCT_LIST_TAG)
            continue;
        /* Each annotation follows an undef of the type that it is for. */
        for (uint32_t position = 1; position < list.count; position += 2) {
            uint32_t example = tuple_value(list, position);
            if (example == USH_NONE)
                ushi_dxil_bad_operand(list, position, "a value");
            else
                annotations->structs[module->values.items[example].type] = tuple_child(list, position + 1);
        }
    }
    return !work->status;
}

tuple ushi_dxil_annotation_list(const llvm_module *module, uint32_t tag) {
    tuple lists = named_tuple(module, "dx.typeAnnotations");
    for (uint32_t i = 0; i < lists.count; i++)
        if (tuple_u32(tuple_child(lists, i), 0) == tag)
            return tuple_child(lists, i);
    return (tuple){module, lists.within, NULL, 0};
}

FORCE_INLINE void read_field(tuple properties, dxil_field *field) {
    *field = (dxil_field){.name = "", .offset = USH_NONE};
    for (uint32_t at = 1, count = is_tag_list(properties) ? properties.count : 0; at < count; at += 2) {
        switch (tuple_u32(properties, at - 1)) {
        case FIELD_MATRIX_TAG: {
            tuple matrix = tuple_child(properties, at);
            field->rows = tuple_u32(matrix, 0);
            field->columns = tuple_u32(matrix, 1);
            field->order = tuple_u32(matrix, 2);
            break;
        }
        case FIELD_OFFSET_TAG: field->offset = tuple_u32(properties, at); break;
        case FIELD_NAME_TAG: field->name = tuple_string(properties, at); break;
        case FIELD_COMPONENT_TYPE_TAG: field->component_type = tuple_u32(properties, at); break;
        case FIELD_USED_TAG: field->is_used = tuple_u32(properties, at); break;
        case FIELD_BIT_FIELDS_TAG: field->bit_fields = tuple_child(properties, at); break;
        case FIELD_BIT_WIDTH_TAG: field->bit_width = tuple_u32(properties, at); break;
        case FIELD_VECTOR_SIZE_TAG: field->vector_size = tuple_u32(properties, at); break;
        default: break;
        }
    }
    if (field->columns && !field->rows) {
        ushi_dxil_bad_operand(properties, 1, "a matrix with rows");
        field->columns = 0;
    }
}

dxil_field ushi_dxil_field(tuple properties) {
    dxil_field field;
    read_field(properties, &field);
    return field;
}

void ushi_dxil_read_struct_field(const tuple *annotation, uint32_t index, dxil_field *field) {
    read_field(index + 1 < annotation->count ? tuple_child(*annotation, index + 1) : (tuple){0}, field);
}
