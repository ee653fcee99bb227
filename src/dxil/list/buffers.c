/* Prints a listing's "Buffer Definitions": each buffer's members, in a form that resembles HLSL. */
#include "dxil/list/listing.h"
#include "dxil/read/annotations.h"
#include "llvm/ir/layout.h"

enum { FIRST_INDENT = 3, INDENT_STEP = 4, OFFSET_COLUMN = 54 };

typedef struct buffer_printer {
    text *out;
    const llvm_module *module;
    dxil_annotations annotations;
    llvm_layout layout;       /* Set up for the first structured buffer. */
    bool is_packed_by_layout; /* As a structured buffer is; otherwise the annotations give the offsets. */
    bool uses_minimum_precision;
    work_budget budget;
} buffer_printer;

/* One member or buffer, as its last line shows it. */
typedef struct declaration {
    const char *name;
    uint32_t array_length; /* Of all dimensions together; zero for none. */
    bool is_array_of_structs;
    uint32_t offset, size; /* A size of zero is not shown. */
    uint32_t depth;
} declaration;

/* Indents a line. Returns the position of the line's start. */
static uint64_t begin_line(text *out, uint32_t depth) {
    uint64_t start = text_position(out);
    size_t indent = FIRST_INDENT + (size_t)depth * INDENT_STEP;
    out->at = put_spaces(PUT_LITERAL(text_reserve(out), ";"), MIN(indent, MAX_SPACES));
    if (indent > MAX_SPACES)
        ushi_text_spaces(out, indent - MAX_SPACES);
    return start;
}

static void end_declaration(text *out, uint64_t line_start, const declaration *item) {
    char *at = ushi_put_name_column(out, out->at, item->name, 0);
    if (item->array_length)
        at = PUT_LITERAL(put_unsigned(PUT_LITERAL(at, "["), item->array_length), "]");
    /* DXC doubles this semicolon. */
    out->at = PUT_LITERAL(at, ";;") - !item->is_array_of_structs;
    uint64_t column = text_position(out) - line_start;
    at = put_spaces(out->at, column < OFFSET_COLUMN ? (size_t)(OFFSET_COLUMN - column) : 0);
    at = put_number_column(PUT_LITERAL(at, "; Offset:"), item->offset, 5);
    if (item->size)
        at = put_number_column(PUT_LITERAL(at, " Size: "), item->size, 5);
    out->at = PUT_LITERAL(at, "\n");
}

/* Prints a name from the shader between two fixed strings. */
FORCE_INLINE void print_around(text *out, const char *before, const char *name, const char *after) {
    out->at = put_string(ushi_put_name_column(out, put_string(text_reserve(out), before), name, 0), after);
}

static const char *component_name(uint32_t component_type, bool uses_minimum_precision) {
    static const char *const names[] = {
        [1] = "bool",  "int16_t",     "uint16_t",     "int",          "uint",          "int64_t",
        "uint64_t",    "half",        "float",        "double",       "snorm_half",    "unorm_half",
        "snorm_float", "unorm_float", "snorm_double", "unorm_double", "int8_t_packed", "uint8_t_packed"};
    static const char *const minimum_names[] = {
        [2] = "min16i", "min16ui", [8] = "min16float", [11] = "snorm_min16f", "unorm_min16f"};
    const char *name = NAME_IN(names, component_type, "unknown");
    return uses_minimum_precision ? NAME_IN(minimum_names, component_type, name) : name;
}

static void print_numeric_member(buffer_printer *printer, const ush_llvm_type *type, const dxil_field *field,
                                 const declaration *item) {
    static const char *const orders[] = {
        [ORDER_ROW_MAJOR] = "row_major ", [ORDER_COLUMN_MAJOR] = "column_major "};
    text *out = printer->out;
    uint64_t start = begin_line(out, item->depth);
    char *at = text_reserve(out);
    if (field->columns)
        at = put_string(at, NAME_IN(orders, field->order, ""));
    at = put_string(at, component_name(field->component_type, printer->uses_minimum_precision));
    if (field->columns)
        at = put_unsigned(PUT_LITERAL(put_unsigned(at, field->rows), "x"), field->columns);
    else if (type->kind == USH_LLVM_TYPE_VECTOR)
        at = put_unsigned(at, type->count);
    out->at = PUT_LITERAL(at, " ");
    end_declaration(out, start, item);
}

static bool print_struct(buffer_printer *printer, uint32_t index, const declaration *item);

static bool print_member(buffer_printer *printer, uint32_t index, const dxil_field *field, declaration item) {
    const ush_llvm_type *types = printer->module->types.items, *whole = &types[index];
    uint64_t length;
    uint32_t element = ushi_dxil_strip_arrays(printer->module, index, &length);
    bool is_array = whole->kind == USH_LLVM_TYPE_ARRAY;
    item.array_length = is_array ? (uint32_t)length : 0;
    if (field->columns) {
        /* DXC takes the innermost array to be the matrix's own vectors, whether or not it is. */
        if (field->order == ORDER_ROW_MAJOR || field->order == ORDER_COLUMN_MAJOR)
            item.array_length /= field->order == ORDER_ROW_MAJOR ? field->rows : field->columns;
        if (is_array && whole->element == element)
            item.array_length = 0;
    } else if (types[element].kind == USH_LLVM_TYPE_STRUCT &&
               !(is_array && is_matrix_struct(&types[element]))) {
        item.is_array_of_structs = is_array;
        item.size = 0;
        return print_struct(printer, element, &item);
    }
    print_numeric_member(printer, &types[element], field, &item);
    return !printer->out->job->status;
}

static bool print_members(buffer_printer *printer, uint32_t index, const declaration *item) {
    const ush_llvm_type *type = &printer->module->types.items[index];
    const type_layout *layout =
        printer->is_packed_by_layout ? ushi_llvm_layout_of(&printer->layout, printer->module, index) : NULL;
    for (uint32_t i = 0; i < type->member_count && !printer->out->job->status; i++) {
        /* A struct is spelled out wherever it is used, so each level can multiply the lines. */
        const ush_llvm_metadata *tags = tuple_operand(printer->annotations.structs[index], i + 1);
        if (!budget_spend(&printer->budget, 8 + (uint64_t)item->depth + (tags ? tags->operand_count / 2 : 0),
                          "listing the buffers' members"))
            return false;
        dxil_field field = ushi_dxil_struct_field(printer->annotations.structs[index], i);
        uint32_t offset = item->offset + (layout ? (uint32_t)layout->offsets[i] : field.offset);
        print_member(printer, type->members[i], &field,
                     (declaration){.name = field.name, .offset = offset, .depth = item->depth + 1});
    }
    return !printer->out->job->status;
}

static bool print_struct(buffer_printer *printer, uint32_t index, const declaration *item) {
    text *out = printer->out;
    if (!within_nesting_limit(out->job, item->depth, printer->module->origin, "structs"))
        return false;
    begin_line(out, item->depth);
    print_around(out, "struct ", printer->module->types.items[index].name.data, "\n");
    begin_line(out, item->depth);
    TEXT_LITERAL(out, "{\n;\n");
    if (!printer->annotations.structs[index].count) {
        begin_line(out, item->depth + 1);
        TEXT_LITERAL(out, "/* empty struct */\n");
    } else if (!print_members(printer, index, item)) {
        return false;
    }
    begin_line(out, item->depth);
    text_char(out, '\n');
    uint64_t start = begin_line(out, item->depth);
    TEXT_LITERAL(out, "} ");
    end_declaration(out, start, item);
    TEXT_LITERAL(out, ";\n");
    return !out->job->status;
}

static void print_constant_buffer(buffer_printer *printer, const dxil_resource *resource, uint32_t type) {
    text *out = printer->out;
    tuple annotation = printer->annotations.structs[type];
    bool is_cbuffer = resource->register_class == CLASS_CBUFFER;
    print_around(out, is_cbuffer ? "; cbuffer " : "; tbuffer ", resource->name, "\n; {\n;\n");
    printer->is_packed_by_layout = false;
    if (annotation.count)
        print_struct(printer, type,
                     &(declaration){.name = resource->name,
                                    .size = is_cbuffer ? resource->size : tuple_u32(annotation, 0)});
    else if (is_cbuffer)
        ushi_text_format(out, ";   [%u x i8] (type annotation not present)\n;\n", resource->size);
    else
        TEXT_LITERAL(out, ";   (type annotation not present)\n;\n");
}

/* The resource's struct wraps the element, and holds the annotation of one that is not itself a struct. */
static void print_structured_buffer(buffer_printer *printer, const dxil_resource *resource,
                                    uint32_t wrapper) {
    text *out = printer->out;
    const ush_llvm_type *types = printer->module->types.items;
    uint32_t element = types[wrapper].members[0];
    bool is_struct = types[element].kind == USH_LLVM_TYPE_STRUCT && !is_matrix_struct(&types[element]);
    tuple annotation = printer->annotations.structs[is_struct ? element : wrapper];
    const type_layout *layout =
        ushi_llvm_layout_of(&printer->layout, printer->module, is_struct ? element : wrapper);
    if (!layout)
        return;
    declaration item = {.name = "$Element", .size = (uint32_t)layout->size};
    print_around(out, "; Resource bind info for ", resource->name, "\n; {\n;\n");
    printer->is_packed_by_layout = is_struct;
    if (!annotation.count) {
        ushi_text_format(out, ";   [%llu x i8] (type annotation not present)\n",
                         (unsigned long long)layout->size);
    } else if (is_struct) {
        print_struct(printer, element, &item);
    } else {
        dxil_field field = ushi_dxil_struct_field(annotation, 0);
        print_member(printer, element, &field, item);
    }
    if (!is_struct)
        TEXT_LITERAL(out, ";\n");
}

static bool print_buffer(buffer_printer *printer, const dxil_resource *resource) {
    bool is_structured = resource->shape == SHAPE_STRUCTURED_BUFFER;
    if (!is_structured && resource->register_class != CLASS_CBUFFER &&
        (resource->shape != SHAPE_TBUFFER || resource->register_class != CLASS_SRV))
        return true;
    uint32_t index = resource_type(printer->module, resource);
    const ush_llvm_type *type = &printer->module->types.items[index];
    if (type->kind != USH_LLVM_TYPE_STRUCT || (is_structured && !type->member_count))
        return MALFORMED(printer->out->job, printer->module->origin,
                         "the buffer \"%s\" does not have a struct's type", resource->name);
    if (is_structured)
        print_structured_buffer(printer, resource, index);
    else
        print_constant_buffer(printer, resource, index);
    TEXT_LITERAL(printer->out, "; }\n;\n");
    return !printer->out->job->status;
}

bool ushi_dxil_print_buffers(text *out, const dxil_metadata *metadata) {
    buffer_printer printer = {.out = out,
                              .module = metadata->module,
                              .budget = module_budget(metadata->module),
                              .uses_minimum_precision =
                                  !(metadata->flags & SHADER_FLAG_NATIVE_LOW_PRECISION)};
    TEXT_LITERAL(out, ";\n; Buffer Definitions:\n;\n");
    if (!ushi_dxil_read_annotations(out->job, printer.module, &printer.annotations))
        return false;
    for (uint32_t i = 0; i < metadata->resources.count; i++)
        if (!print_buffer(&printer, &metadata->resources.items[i]))
            return false;
    return true;
}
