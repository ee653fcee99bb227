/* Prints the header's input, output and patch constant signatures. */
#include "dxbc/list/tables.h"

enum { VALUE_PRIMITIVE_ID = 7, VALUE_DEPTH = 65 };

const cell ushi_dxbc_signature_values[] = {
    CELL("NONE"),    CELL("POS"),        CELL("CLIPDST"),
    CELL("CULLDST"), CELL("RTINDEX"),    CELL("VPINDEX"),
    CELL("VERTID"),  CELL("PRIMID"),     CELL("INSTID"),
    CELL("FFACE"),   CELL("SAMPLE"),     CELL("QUADEDGE"),
    CELL("QUADINT"), CELL("TRIEDGE"),    CELL("TRIINT"),
    CELL("LINEDET"), CELL("LINEDEN"),    [VALUE_TARGET] = CELL("TARGET"),
    CELL("DEPTH"),   CELL("COVERAGE"),   CELL("DEPTHGE"),
    CELL("DEPTHLE"), CELL("STENCILREF"), CELL("INNERCOV")};

const cell ushi_dxbc_signature_types[] = {CELL("unknown"), CELL("uint"), CELL("int"), CELL("float")};
const cell ushi_dxbc_signature_precisions[] = {
    [1] = CELL("min16f"), CELL("min2_8f"), [4] = CELL("min16i"), CELL("min16u")};

/* In the order of their system values, from VALUE_DEPTH. */
static const struct {
    const char *semantic;
    cell name;
} special_registers[] = {{"SV_Depth", CELL("oDepth")},
                         {"SV_Coverage", CELL("oMask")},
                         {"SV_DepthGreaterEqual", CELL("oDepthGE")},
                         {"SV_DepthLessEqual", CELL("oDepthLE")},
                         {"SV_StencilRef", CELL("   oStencilRef")}};

static char *put_mask(char *at, uint32_t mask) {
    static const char letters[] = "    x    y  xy    z x z  yz xyz    wx  w y wxy w  zwx zw yzwxyzw";
    return put_bytes(PUT_LITERAL(at, "   "), letters + (size_t)(mask & 15) * 4, 4);
}

static const cell *format_of(const ush_signature_row *row) {
    return CELL_IN(ushi_dxbc_signature_precisions, row->minimum_precision,
                   CELL_IN(ushi_dxbc_signature_types, row->component_type, ushi_dxbc_signature_types));
}

/* For a row with no numbered register. Its semantic may settle its system value. */
static const cell *special_register(const ush_signature_row *row, bool has_targets, uint32_t *value) {
    static const cell primitive = CELL("primID"), other = CELL("special");
    for (uint32_t i = 0; i < COUNT_OF(special_registers); i++) {
        if (equal_ignoring_case(row->semantic, special_registers[i].semantic)) {
            *value = has_targets ? VALUE_DEPTH + i : *value;
            return &special_registers[i].name;
        }
    }
    return *value == VALUE_PRIMITIVE_ID ? &primitive : &other;
}

static char *put_semantic(text *out, const ush_signature_row *row, bool has_streams) {
    if (!has_streams)
        return put_row_name(out, row->semantic, 20);
    size_t column = 0;
    char *at = PUT_LITERAL(put_count(PUT_LITERAL(text_reserve(out), "// m"), row->stream), ":");
    at = put_name(out, at, row->semantic, &column);
    return put_padding(at, column, 17);
}

static char *put_columns(char *at, const ush_signature_row *row, bool is_input, bool has_targets) {
    uint32_t value = row->system_value, used = (is_input ? row->access_mask : ~row->access_mask) & 15;
    bool is_numbered = row->register_index != USH_NONE;
    at = put_right_number(at, row->semantic_index, 5);
    if (is_numbered) {
        at = put_right_number(put_mask(at, row->mask), row->register_index, 8);
        value = has_targets && !value ? VALUE_TARGET : value;
    } else {
        at = put_right_cell(PUT_LITERAL(at, "    N/A"), special_register(row, has_targets, &value), 8);
    }
    at = put_right_cell(
        put_right_cell(at, CELL_IN(ushi_dxbc_signature_values, value, ushi_dxbc_signature_values), 8),
        format_of(row), 7);
    return is_numbered ? put_mask(at, used) : put_bytes(at, used ? "    YES" : "     NO", 7);
}

void ushi_dxbc_print_signature(text *out, const cell *title, const ush_signature *signature,
                               bool has_targets) {
    out->at = PUT_LITERAL(put_cell(PUT_LITERAL(text_reserve(out), "//\n// "), title),
                          " signature:\n//\n"
                          "// Name                 Index   Mask Register SysValue  Format   Used\n"
                          "// -------------------- ----- ------ -------- -------- ------- ------\n");
    if (!signature->row_count) {
        out->at = PUT_LITERAL(put_cell(PUT_LITERAL(out->at, "// no "), title), "\n");
        return;
    }
    bool has_streams = false;
    for (uint32_t i = 0; i < signature->row_count; i++)
        has_streams |= signature->rows[i]->stream && signature->rows[i]->stream != USH_NONE;
    for (uint32_t i = 0; i < signature->row_count; i++) {
        const ush_signature_row *row = signature->rows[i];
        char *at = put_columns(put_semantic(out, row, has_streams), row, signature->is_input, has_targets);
        out->at = PUT_LITERAL(at, "\n");
    }
    TEXT_LITERAL(out, "//\n");
}
