/* dx.typeAnnotations: the names, offsets and HLSL types of struct members, which LLVM's types lack. */
#ifndef USH_DXIL_READ_ANNOTATIONS_H
#define USH_DXIL_READ_ANNOTATIONS_H

#include "dxil/read/nodes.h"

enum { STRUCT_LIST_TAG = 0, FUNCTION_LIST_TAG = 1, FIELD_USED_TAG = 9 };

typedef struct dxil_annotations {
    /* By type: the struct's size in a constant buffer, then its fields. No operands if it has none. */
    tuple *structs;
} dxil_annotations;

typedef enum matrix_order { ORDER_UNDEFINED, ORDER_ROW_MAJOR, ORDER_COLUMN_MAJOR } matrix_order;

typedef struct dxil_field {
    const char *name;
    uint32_t offset; /* In a constant buffer; USH_NONE if it is not stated. */
    uint32_t component_type;
    uint32_t rows, columns, order; /* No columns unless it is a matrix. */
    uint32_t vector_size, bit_width;
    bool is_used;
    tuple bit_fields;
} dxil_field;

bool ushi_dxil_read_annotations(job *work, const llvm_module *module, dxil_annotations *annotations);

/* One list of dx.typeAnnotations: its tag, then pairs of a value and its annotation. Empty if the module
 * lacks it. */
tuple ushi_dxil_annotation_list(const llvm_module *module, uint32_t tag);

/* A field that the struct's annotation lacks has no name and no offset. */
void ushi_dxil_read_struct_field(const tuple *annotation, uint32_t index, dxil_field *field);
dxil_field ushi_dxil_field(tuple properties);

static inline dxil_field ushi_dxil_struct_field(tuple annotation, uint32_t index) {
    dxil_field result;
    ushi_dxil_read_struct_field(&annotation, index, &result);
    return result;
}

/* Before it is lowered, a matrix is a struct that only its name identifies. */
static inline bool is_matrix_struct(const ush_llvm_type *type) {
    return type->kind == USH_LLVM_TYPE_STRUCT && starts_with(type->name.data, "class.matrix.");
}

#endif
