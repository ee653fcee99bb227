/* How C declares numbers, matrices and arrays, and what the comment beside them says. */
#include "pipeline/header/header.h"
#include "pipeline/placement.h"

/* As many as every C compiler must take in one declaration. */
enum { MAX_DIMENSIONS = 12, SPELLING_ROOM = 64 };

static void add_outer_dimension(header_writer *self, c_type *type, uint64_t length) {
    char dimensions[(MAX_DIMENSIONS + 1) * sizeof "[2147483647]" + NUMBER_ROOM] = "[";
    char *end = put_string(PUT_LITERAL(put_unsigned(dimensions + 1, length), "]"), type->dimensions);
    type->dimensions = ushi_arena_string(&self->job->scratch, dimensions, (size_t)(end - dimensions));
    type->dimension_count++;
}

/* ---- Numbers ---- */

static bool is_c_float(const ush_type *source) {
    return (source->width == 32 || source->width == 64) &&
           (source->scalar == USH_SCALAR_FLOAT || source->scalar == USH_SCALAR_SNORM ||
            source->scalar == USH_SCALAR_UNORM);
}

/* A number that C lacks is held as its bits. NULL if no integer has its size. */
static const char *scalar_name(const ush_type *source, uint64_t size) {
    static const char *const signed_names[] = {[1] = "int8_t", "int16_t", [4] = "int32_t", [8] = "int64_t"};
    static const char *const unsigned_names[] = {
        [1] = "uint8_t", "uint16_t", [4] = "uint32_t", [8] = "uint64_t"};
    if (size >= COUNT_OF(signed_names))
        return NULL;
    if (is_c_float(source))
        return size == 4 ? "float" : "double";
    return (source->scalar == USH_SCALAR_INT ? signed_names : unsigned_names)[size];
}

static uint64_t scalar_size(const ush_type *source) {
    return source->kind == USH_TYPE_POINTER ? source->size : component_size(source);
}

/* The rows or columns that a matrix is stored as. */
typedef struct matrix_vectors {
    uint32_t count, length;
    const char *noun;
} matrix_vectors;

static matrix_vectors vectors_of(const ush_type *matrix) {
    return matrix->major == USH_MAJOR_ROW ? (matrix_vectors){matrix->rows, matrix->columns, "row"}
                                          : (matrix_vectors){matrix->columns, matrix->rows, "column"};
}

void ushi_describe_numbers(header_writer *self, c_type *type) {
    const ush_type *source = type->source;
    bool is_matrix = source->kind == USH_TYPE_MATRIX;
    matrix_vectors vectors = {1, source->kind == USH_TYPE_VECTOR ? source->columns : 1, NULL};
    if (is_matrix)
        vectors = vectors_of(source);
    uint64_t scalar = scalar_size(source), packed = saturating_multiply(scalar, vectors.length);
    uint64_t stride = vectors.count > 1 ? source->matrix_stride : packed;
    uint64_t size = saturating_multiply(stride, vectors.count);
    if (!packed || !size || size > LARGEST_C_OBJECT)
        return;
    type->size = size;
    type->base = scalar_name(source, scalar);
    if (!type->base || stride < packed || stride % scalar) {
        type->base = "uint8_t";
        add_outer_dimension(self, type, size);
        return;
    }
    type->alignment = (uint32_t)scalar;
    if (is_matrix || source->kind == USH_TYPE_VECTOR)
        add_outer_dimension(self, type, stride / scalar);
    if (is_matrix)
        add_outer_dimension(self, type, vectors.count);
}

/* ---- Comments ---- */

static bool is_native_in_c(const ush_type *source) {
    bool is_integer = source->scalar == USH_SCALAR_INT || source->scalar == USH_SCALAR_UINT;
    if (source->kind == USH_TYPE_MATRIX || source->minimum_width)
        return false;
    return is_integer ? source->width % 8 == 0 && scalar_name(source, source->width / 8)
                      : source->scalar == USH_SCALAR_FLOAT && is_c_float(source);
}

static void write_target(header_writer *self, const ush_type *pointer) {
    const ush_type *target = pointer->element ? without_arrays(pointer->element) : NULL;
    char spelling[SPELLING_ROOM];
    TEXT_LITERAL(&self->out, "device address");
    if (target && target->kind == USH_TYPE_STRUCT) {
        ushi_text_format(&self->out, " of %s", c_type_of(self, target)->base);
    } else if (target && target->scalar) {
        ush_type_spelling(target, spelling, sizeof spelling);
        ushi_text_format(&self->out, " of %s", spelling);
    }
}

static void write_meaning(header_writer *self, const ush_type *source) {
    char spelling[SPELLING_ROOM];
    if (source->kind == USH_TYPE_POINTER) {
        write_target(self, source);
        return;
    }
    ush_type_spelling(source, spelling, sizeof spelling);
    text_string(&self->out, spelling);
    if (source->kind != USH_TYPE_MATRIX)
        return;
    matrix_vectors vectors = vectors_of(source);
    ushi_text_format(&self->out, ": %u %s%s of %u", vectors.count, vectors.noun,
                     vectors.count == 1 ? "" : "s", vectors.length);
    if (vectors.count > 1 && source->matrix_stride != vectors.length * scalar_size(source))
        ushi_text_format(&self->out, ", %u bytes apart", source->matrix_stride);
}

void ushi_end_declaration(header_writer *self, const c_type *type) {
    bool is_specialized = false;
    for (; type->element; type = type->element)
        is_specialized |= type->source->is_specialized;
    bool has_meaning = !type->fields && !is_native_in_c(type->source);
    text_string(&self->out, has_meaning || is_specialized ? "; /* " : ";");
    if (has_meaning)
        write_meaning(self, type->source);
    if (is_specialized)
        ushi_text_format(&self->out, "%sa specialization constant sets its length", has_meaning ? "; " : "");
    text_string(&self->out, has_meaning || is_specialized ? " */\n" : "\n");
}

/* ---- Arrays ---- */

/* Such as "float3_stride16" and "Light_array_stride96". */
static const char *padded_stem(header_writer *self, const c_type *element, uint32_t stride) {
    const c_type *inner = c_type_of(self, without_arrays(element->source));
    char spelling[SPELLING_ROOM] = "address";
    if (inner->source->scalar)
        ush_type_spelling(inner->source, spelling, sizeof spelling);
    const char *stem = inner->stem ? inner->stem : ushi_clean_name(&self->names, spelling);
    return ushi_join_names(
        &self->names, stem,
        ushi_numbered_name(&self->names, inner == element ? "stride" : "array_stride", stride));
}

c_type *ushi_padded_element(header_writer *self, c_type *element, uint32_t stride) {
    static const ush_member value = {.name = "value"};
    arena *memory = &self->job->scratch;
    if (!element->size || element->size > stride || stride > LARGEST_C_OBJECT ||
        (element->size == stride && element->dimension_count < MAX_DIMENSIONS))
        return element;
    uint64_t key = (uint64_t)type_number(self, element->source) << 32 | stride;
    uint32_t known = ushi_key_map_get(&self->padded_indexes, key);
    if (known != USH_NONE)
        return self->padded.items[known];
    c_type *padded = ARENA_ARRAY(memory, c_type, 1);
    c_field *field = ARENA_ARRAY(memory, c_field, 1);
    if (!padded || !field || !VECTOR_PUSH(memory, &self->padded, padded) ||
        !ushi_key_map_set(&self->padded_indexes, memory, key, self->padded.count - 1))
        return element;
    *field = (c_field){.member = &value, .type = element};
    *padded = (c_type){.size = stride, .dimensions = "", .fields = field, .field_count = 1};
    padded->stem = padded_stem(self, element, stride);
    padded->base = ushi_claim_type_name(self, padded->stem);
    ushi_write_struct(self, padded);
    return padded;
}

static void declare_array(header_writer *self, c_type *type) {
    type->element = ushi_padded_element(self, type->element, type->source->array_stride);
    if (!type->size || self->job->status)
        return;
    type->base = type->element->base;
    type->alignment = type->element->alignment;
    type->dimensions = type->element->dimensions;
    type->dimension_count = type->element->dimension_count;
    add_outer_dimension(self, type, type->source->length);
}

void ushi_declare_types(header_writer *self) {
    for (uint32_t i = 0; i < self->types.count && !self->job->status; i++) {
        c_type *type = self->types.items[i];
        if (type->element)
            declare_array(self, type);
        else if (type->fields)
            ushi_write_struct(self, type);
    }
}

void ushi_write_size_assertion(header_writer *self, const char *name, uint64_t size) {
    ushi_text_format(&self->out, "static_assert(sizeof(%s) == %u, \"wrong size\");\n", name, (unsigned)size);
}

void ushi_write_typedef(header_writer *self, const c_type *type, const char *stem, uint32_t stride) {
    if (!type->size)
        return;
    const char *ending = type->size == stride ? "element" : "type";
    const char *name = ushi_claim_type_name(self, ushi_join_names(&self->names, stem, ending));
    ushi_text_format(&self->out, "typedef %s %s%s", type->base, name, type->dimensions);
    ushi_end_declaration(self, type);
    ushi_write_size_assertion(self, name, type->size);
}
