/* Prints the header's "Buffer Definitions": each buffer as HLSL would declare it. */
#include "container/parts/definitions.h"
#include "dxbc/list/tables.h"

enum { COMMENT_COLUMN = 40, FIRST_INDENT = 5, INDENT_STEP = 4 };

static const cell unknown_type = CELL("UNKNOWN");
static const cell type_names[] = {CELL("void"),
                                  CELL("bool"),
                                  CELL("int"),
                                  CELL("float"),
                                  CELL("string"),
                                  CELL("Texture"),
                                  CELL("Texture1D"),
                                  CELL("Texture2D"),
                                  CELL("Texture3D"),
                                  CELL("TextureCube"),
                                  CELL("SamplerState"),
                                  CELL("sampler1D"),
                                  CELL("sampler2D"),
                                  CELL("sampler3D"),
                                  CELL("samplerCUBE"),
                                  [19] = CELL("uint"),
                                  CELL("byte"),
                                  [25] = CELL("Buffer"),
                                  [28] = CELL("Texture1DArray"),
                                  CELL("Texture2DArray"),
                                  [32] = CELL("Texture2DMS"),
                                  CELL("Texture2DMSArray"),
                                  CELL("TextureCubeArray"),
                                  [37] = CELL("interface"),
                                  [39] = CELL("double"),
                                  [52] = CELL("min8float"),
                                  CELL("min10float"),
                                  CELL("min16float"),
                                  CELL("min12int"),
                                  CELL("min16int"),
                                  CELL("min16uint")};

typedef struct buffer_printer {
    text *out;
    bool has_opened_struct; /* No field has come since. */
} buffer_printer;

/* Starts a line, and gives where its column `indent` is. */
static char *start_line(text *out, size_t indent) {
    char *at = PUT_LITERAL(text_reserve(out), "//");
    if (LIKELY(indent <= WIDEST_COLUMN))
        return put_padding(at, 2, indent);
    out->at = at;
    ushi_text_spaces(out, indent - 2);
    return text_reserve(out);
}

char *ushi_dxbc_put_plain_type(char *at, const ush_defined_type *type) {
    if (type->variable_class == USH_CLASS_MATRIX_ROWS)
        at = PUT_LITERAL(at, "row_major ");
    at = put_cell(at, CELL_IN(type_names, type->variable_type, &unknown_type));
    if (type->variable_class == USH_CLASS_MATRIX_ROWS || type->variable_class == USH_CLASS_MATRIX_COLUMNS)
        at = PUT_LITERAL(put_count(at, type->rows), "x");
    else if (type->variable_class != USH_CLASS_VECTOR)
        return at;
    return put_count(at, type->columns);
}

static char *put_type_name(text *out, char *at, const ush_defined_type *type, size_t *column) {
    if (!type->name)
        return at;
    ++*column;
    return text_renew(out, put_name(out, PUT_LITERAL(at, " "), type->name, column));
}

static char *put_declaration(buffer_printer *self, const ush_defined_member *member, size_t indent,
                             bool is_first);

/* The reader has bounded the depth of this recursion. */
static void print_struct(buffer_printer *self, const ush_defined_member *outer, size_t indent) {
    text *out = self->out;
    size_t column = 0;
    out->at = PUT_LITERAL(
        put_type_name(out, PUT_LITERAL(start_line(out, indent), "struct"), outer->type, &column), "\n");
    out->at = PUT_LITERAL(start_line(out, indent), "{\n");
    for (uint32_t i = 0; i < outer->type->member_count; i++) {
        ush_defined_member member = *outer->type->members[i];
        member.offset += outer->offset;
        char *at = put_declaration(self, &member, indent + INDENT_STEP, i == 0);
        out->at = PUT_LITERAL(put_right_number(at, member.offset, 4), "\n");
    }
    TEXT_LITERAL(out, "//\n");
}

/* Writes as far as "Offset:". The member's offset is from the start of the buffer. */
static char *put_declaration(buffer_printer *self, const ush_defined_member *member, size_t indent,
                             bool is_first) {
    text *out = self->out;
    const ush_defined_type *type = member->type;
    bool is_struct = type->variable_class == USH_CLASS_STRUCT;
    if (self->has_opened_struct || (is_struct && !is_first))
        out->at = PUT_LITERAL(start_line(out, indent), "\n");
    self->has_opened_struct = is_struct;
    if (is_struct)
        print_struct(self, member, indent);
    char *start = start_line(out, indent),
         *at = is_struct ? PUT_LITERAL(start, "}") : ushi_dxbc_put_plain_type(start, type);
    size_t column = indent + (size_t)(at - start) + 1;
    if (type->variable_class == USH_CLASS_INTERFACE_POINTER)
        at = put_type_name(out, at, type, &column);
    start = at = put_name(out, PUT_LITERAL(at, " "), member->name, &column);
    if (type->element_count > 1)
        at = PUT_LITERAL(put_count(PUT_LITERAL(at, "["), type->element_count), "]");
    *at++ = ';';
    return PUT_LITERAL(put_padding(at, column + (size_t)(at - start), COMMENT_COLUMN), "// Offset:");
}

static void print_default(text *out, view value) {
    for (size_t row = 0; row < value.size; row += 16) {
        char *at = put_bytes(text_reserve(out), row ? "//        " : "//      = ", 10);
        for (size_t word = row; word < MIN(row + 16, value.size); word += 4) {
            uint8_t bytes[4] = {0};
            memcpy(bytes, value.data + word, MIN(sizeof bytes, value.size - word));
            at = PUT_LITERAL(ushi_put_hex(PUT_LITERAL(at, "0x"), load32(bytes), 8, LOWER_HEX), " ");
        }
        out->at = PUT_LITERAL(at, "\n");
    }
}

static void print_range(text *out, const char *title, char letter, uint32_t first, uint32_t count) {
    ushi_text_format(out, "%s%c%u", title, letter, first);
    if (count > 1)
        ushi_text_format(out, "-%c%u", letter, first + count - 1);
}

static void print_inner_resources(text *out, const ush_defined_variable *variable) {
    uint32_t textures = variable->texture_count, samplers = variable->sampler_count;
    out->at = PUT_LITERAL(put_padding(text_reserve(out), 0, COMMENT_COLUMN), "// ");
    if (textures)
        print_range(out, textures > 1 ? "Textures:  " : "Texture:   ", 't', variable->first_texture,
                    textures);
    if (textures && samplers)
        TEXT_LITERAL(out, ", ");
    if (samplers)
        print_range(out, samplers > 1 ? "Samplers: " : "Sampler: ", 's', variable->first_sampler, samplers);
    TEXT_LITERAL(out, "\n");
}

static void print_variable(buffer_printer *self, const ush_defined_buffer *buffer, uint32_t index) {
    const ush_defined_variable *variable = buffer->variables[index];
    bool is_used = variable->flags & VARIABLE_IS_USED;
    char *at = put_declaration(self, &(ush_defined_member){variable->name, variable->offset, variable->type},
                               FIRST_INDENT, index == 0);
    if (!is_used && buffer->kind == USH_BUFFER_INTERFACE_POINTERS)
        at = PUT_LITERAL(at, "  N/A Size:   N/A");
    else
        at = put_right_number(PUT_LITERAL(put_right_number(at, variable->offset, 4), " Size:"),
                              variable->size, 5);
    self->out->at = is_used ? PUT_LITERAL(at, "\n") : PUT_LITERAL(at, " [unused]\n");
    if (variable->default_value)
        print_default(self->out, (view){variable->default_value, variable->size, 0});
    if (variable->texture_count || variable->sampler_count)
        print_inner_resources(self->out, variable);
}

void ushi_dxbc_print_buffers(text *out, const ush_definitions *definitions) {
    static const cell unknown = CELL("// <unknown buffer type> ");
    static const cell kinds[] = {CELL("// cbuffer "), CELL("// tbuffer "), CELL("// interfaces "),
                                 CELL("// Resource bind info for ")};
    if (definitions->buffer_count)
        TEXT_LITERAL(out, "//\n// Buffer Definitions: \n//\n");
    for (uint32_t i = 0; i < definitions->buffer_count; i++) {
        const ush_defined_buffer *buffer = definitions->buffers[i];
        if (!buffer->variable_count)
            continue;
        buffer_printer self = {out, false};
        size_t column = 0;
        char *at = put_cell(text_reserve(out), CELL_IN(kinds, buffer->kind, &unknown));
        out->at = PUT_LITERAL(put_name(out, at, buffer->name, &column), "\n// {\n//\n");
        for (uint32_t k = 0; k < buffer->variable_count; k++)
            print_variable(&self, buffer, k);
        TEXT_LITERAL(out, "//\n// }\n//\n");
    }
}
