/* Prints the header's "Resource Bindings" table. */
#include "container/parts/definitions.h"
#include "dxbc/list/tables.h"

enum { DIMENSION_2D_MS = 6, DIMENSION_2D_MS_ARRAY = 7, INPUT_IS_UNUSED = 16 };

/* A typed resource has its format and dimension in its record instead. */
typedef struct input_cells {
    cell type, format, dimension;
} input_cells;

static const input_cells unknown_input = {CELL("void"), CELL("NA"), CELL("NA")};
static const input_cells comparison_sampler = {CELL("sampler_c"), CELL("NA"), CELL("NA")};
static const input_cells inputs[] = {
    [USH_INPUT_CONSTANT_BUFFER] = {CELL("cbuffer"), CELL("NA"), CELL("NA")},
    [USH_INPUT_TEXTURE_BUFFER] = {CELL("tbuffer"), CELL("NA"), CELL("NA")},
    [USH_INPUT_TEXTURE] = {.type = CELL("texture")},
    [USH_INPUT_SAMPLER] = {CELL("sampler"), CELL("NA"), CELL("NA")},
    [USH_INPUT_RW_TYPED] = {.type = CELL("UAV")},
    [USH_INPUT_STRUCTURED] = {CELL("texture"), CELL("struct"), CELL("r/o")},
    [USH_INPUT_RW_STRUCTURED] = {CELL("UAV"), CELL("struct"), CELL("r/w")},
    [USH_INPUT_BYTE_ADDRESS] = {CELL("texture"), CELL("byte"), CELL("r/o")},
    [USH_INPUT_RW_BYTE_ADDRESS] = {CELL("UAV"), CELL("byte"), CELL("r/w")},
    [USH_INPUT_APPEND_STRUCTURED] = {CELL("UAV"), CELL("struct"), CELL("append")},
    [USH_INPUT_CONSUME_STRUCTURED] = {CELL("UAV"), CELL("struct"), CELL("consume")},
    [USH_INPUT_RW_STRUCTURED_WITH_COUNTER] = {CELL("UAV"), CELL("struct"), CELL("r/w+cnt")},
};

static char *put_texel_columns(char *at, const ush_defined_binding *binding) {
    static const cell formats[] = {CELL("<unknown resource return type>"),
                                   CELL("unorm"),
                                   CELL("snorm"),
                                   CELL("sint"),
                                   CELL("uint"),
                                   CELL("float"),
                                   CELL("mixed"),
                                   CELL("double"),
                                   CELL("<continued>")};
    static const cell dimensions[] = {CELL("NA"), CELL("buf"),     CELL("1d"),       CELL("1darray"),
                                      CELL("2d"), CELL("2darray"), CELL("2dMS"),     CELL("2darrayMS"),
                                      CELL("3d"), CELL("cube"),    CELL("cubearray")};
    uint32_t components = (binding->flags >> INPUT_COMPONENTS_SHIFT & 3) + 1;
    at = put_right_cell(at, CELL_IN(formats, binding->return_type, formats), components > 1 ? 6 : 7);
    if (components > 1)
        at = put_count(at, components);
    const cell *dimension = CELL_IN(dimensions, binding->dimension, dimensions);
    bool is_multisampled =
        binding->dimension == DIMENSION_2D_MS || binding->dimension == DIMENSION_2D_MS_ARRAY;
    if (!is_multisampled || !binding->sample_count)
        return put_right_cell(at, dimension, 11);
    return put_count(put_right_cell(at, dimension, 11 - digit_count(binding->sample_count)),
                     binding->sample_count);
}

/* Such as "cb2", or with `letter` in upper case "CB2". */
static char *put_register(char *at, char letter, uint32_t number, size_t width) {
    bool is_buffer = lower_case(letter) == 'b';
    at = put_gap(at, 1 + is_buffer + digit_count(number), width);
    *at = (char)(letter + ('c' - 'b'));
    at += is_buffer;
    *at++ = letter;
    return put_count(at, number);
}

static char *put_register_columns(char *at, const ush_defined_binding *binding, bool has_ids) {
    char letter = input_register_letter(binding->type);
    if (has_ids)
        at = put_register(at, (char)(letter - 'a' + 'A'), binding->id, 7);
    if (has_ids && binding->space) {
        at = put_register(at, letter, binding->register_index, 8 - MIN(digit_count(binding->space), 8));
        at = put_count(PUT_LITERAL(at, ",space"), binding->space);
    } else {
        at = put_register(at, letter, binding->register_index, 14);
    }
    return binding->count ? put_right_number(at, binding->count, 6) : PUT_LITERAL(at, " unbounded");
}

static void print_binding(text *out, const ush_defined_binding *binding, bool has_ids) {
    const input_cells *words = binding->type < COUNT_OF(inputs) ? &inputs[binding->type] : &unknown_input;
    if (binding->type == USH_INPUT_SAMPLER && binding->flags & INPUT_IS_COMPARISON)
        words = &comparison_sampler;
    char *at = put_right_cell(put_row_name(out, binding->name, 30), &words->type, 10);
    if (words->format.length)
        at = put_right_cell(put_right_cell(at, &words->format, 7), &words->dimension, 11);
    else
        at = put_texel_columns(at, binding);
    at = put_register_columns(at, binding, has_ids);
    out->at = binding->flags & INPUT_IS_UNUSED ? PUT_LITERAL(at, "  [unused]\n") : PUT_LITERAL(at, " \n");
}

void ushi_dxbc_print_bindings(text *out, const ush_definitions *definitions) {
    if (!definitions->binding_count)
        return;
    bool has_ids = definitions->model_major * 256 + definitions->model_minor >= 0x501;
    TEXT_LITERAL(
        out,
        "//\n// Resource Bindings:\n//\n// Name                                 Type  Format         Dim");
    if (has_ids)
        TEXT_LITERAL(out, "      ID");
    TEXT_LITERAL(out,
                 "      HLSL Bind  Count\n// ------------------------------ ---------- ------- -----------");
    if (has_ids)
        TEXT_LITERAL(out, " -------");
    TEXT_LITERAL(out, " -------------- ------\n");
    for (uint32_t i = 0; i < definitions->binding_count; i++)
        print_binding(out, definitions->bindings[i], has_ids);
    TEXT_LITERAL(out, "//\n");
}
