/* Prints the first comments of a listing, which come from the container's parts. */
#include "container/parts/signature.h"
#include "container/parts/small_parts.h"
#include "dxil/list/listing.h"

enum { OPTIONAL_FEATURES_SHIFT = 40, SYSTEM_VALUE_PRIMITIVE_ID = 7 };

static void print_feature_list(text *out, uint64_t bits, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (bits >> i & 1)
            ushi_text_format(out, ";       %s\n", names[i]);
    TEXT_LITERAL(out, ";\n");
}

static bool print_features(text *out, view part) {
    static const char *const optional[] = {"Function uses derivatives", "Function requires visible group"};
    uint64_t bits;
    if (!ushi_features_read(out->job, part, &bits))
        return false;
    if (bits) {
        TEXT_LITERAL(out, ";\n; Note: shader requires additional functionality:\n");
        print_feature_list(out, bits, ushi_feature_titles, TITLED_FEATURES);
    }
    if (bits >> OPTIONAL_FEATURES_SHIFT) {
        TEXT_LITERAL(out, "; Note: shader has optional feature flags set:\n");
        print_feature_list(out, bits >> OPTIONAL_FEATURES_SHIFT, optional, COUNT_OF(optional));
    }
    return true;
}

static char *put_mask(char *at, unsigned mask) {
    at = PUT_LITERAL(at, "   ");
    for (unsigned i = 0; i < 4; i++)
        *at++ = (char)(' ' + (mask >> i & 1) * (unsigned)("xyzw"[i] - ' '));
    return at;
}

static const char *special_register(const ush_signature_row *row) {
    static const char *const registers[][2] = {{"SV_Depth", "oDepth"},
                                               {"SV_DepthGreaterEqual", "oDepthGE"},
                                               {"SV_DepthLessEqual", "oDepthLE"},
                                               {"SV_Coverage", "oMask"},
                                               {"SV_StencilRef", "   oStencilRef"}};
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        if (equal_ignoring_case(row->semantic, registers[i][0]))
            return registers[i][1];
    return row->system_value == SYSTEM_VALUE_PRIMITIVE_ID ? "primID" : "special";
}

static void print_row(text *out, const ush_signature_row *row, bool is_input, bool has_streams) {
    static const char *const system_values[] = {
        [1] = "POS", "CLIPDST", "CULLDST",        "RTINDEX",    "VPINDEX",  "VERTID",        "PRIMID",
        "INSTID",    "FFACE",   "SAMPLE",         "QUADEDGE",   "QUADINT",  "TRIEDGE",       "TRIINT",
        "LINEDET",   "LINEDEN", [23] = "BARYCEN", "SHDINGRATE", "CULLPRIM", [64] = "TARGET", "DEPTH",
        "COVERAGE",  "DEPTHGE", "DEPTHLE",        "STENCILREF", "INNERCOV"};
    static const char *const formats[] = {[1] = "uint", "int",    "float", "uint16", "int16",
                                          "fp16",       "uint64", "int64", "double"};
    char *at = PUT_LITERAL(text_reserve(out), "; ");
    if (has_streams)
        at = PUT_LITERAL(put_unsigned(PUT_LITERAL(at, "m"), row->stream), ":");
    at = ushi_put_name_column(out, at, row->semantic, has_streams ? 17 : 20);
    at = put_number_column(PUT_LITERAL(at, " "), row->semantic_index, 5);
    bool has_register = row->register_index != USH_NONE;
    if (has_register)
        at = put_number_column(PUT_LITERAL(put_mask(at, row->mask), " "), row->register_index, 8);
    else
        at = ushi_put_word_column(PUT_LITERAL(at, "    N/A "), special_register(row), 8);
    at = ushi_put_word_column(at, NAME_IN(system_values, row->system_value, "NONE"), 9);
    at = ushi_put_word_column(at, NAME_IN(formats, row->component_type, "unknown"), 8);
    uint8_t used = (uint8_t)(is_input ? row->access_mask : ~row->access_mask);
    at = has_register ? put_mask(at, used) : put_string(at, used ? "    YES" : "     NO");
    out->at = PUT_LITERAL(at, "\n");
}

static bool print_signature(text *out, view part, const char *title) {
    ush_signature signature;
    /* DXC lists patch constants as outputs, whatever the stage. */
    if (!part.data || !ushi_signature_read(out->job, &out->job->scratch, part, USH_NONE, &signature))
        return !out->job->status;
    out->at = put_string(PUT_LITERAL(text_reserve(out), ";\n; "), title);
    TEXT_LITERAL(out, " signature:\n;\n"
                      "; Name                 Index   Mask Register SysValue  Format   Used\n"
                      "; -------------------- ----- ------ -------- -------- ------- ------\n");
    bool has_streams = false;
    for (uint32_t i = 0; i < signature.row_count; i++)
        has_streams |= signature.rows[i]->stream != 0;
    for (uint32_t i = 0; i < signature.row_count; i++)
        print_row(out, signature.rows[i], signature.is_input, has_streams);
    out->at = put_string(text_reserve(out), signature.row_count ? ";\n" : "; no parameters\n");
    return true;
}

static void print_debug_name(text *out, view part) {
    const char *name = ushi_debug_name(part);
    if (!name || part.size != round_up(4 + view_u16(part, 2) + 1, 4))
        TEXT_LITERAL(out, "; shader debug name present; corruption detected\n");
    else if (*name)
        ushi_text_format(out, "; shader debug name: %s\n", name);
}

static bool print_hash(text *out, view part) {
    ush_shader_hash hash;
    if (!ushi_hash_read(out->job, part, &hash))
        return false;
    char *at = PUT_LITERAL(text_reserve(out), "; shader hash: ");
    for (size_t i = 0; i < sizeof hash.digest; i += 4)
        at = ushi_put_hex(at, swap32(load32(hash.digest + i)), 8, LOWER_HEX);
    out->at = put_string(at, hash.flags & HASH_INCLUDES_SOURCE ? " (includes source)\n" : "\n");
    return true;
}

bool ushi_dxil_print_parts(text *out, const container *box, uint32_t kind) {
    view features = ushi_container_find(box, "SFI0"), name = ushi_container_find(box, "ILDN");
    view hash = ushi_container_find(box, "HASH"), state = ushi_container_find(box, "PSV0");
    if ((features.data && !print_features(out, features)) ||
        !print_signature(out, ushi_container_find(box, "ISG1"), "Input") ||
        !print_signature(out, ushi_container_find(box, "OSG1"), "Output") ||
        !print_signature(out, ushi_container_find(box, "PSG1"), "Patch Constant"))
        return false;
    if (name.data)
        print_debug_name(out, name);
    return (!hash.data || print_hash(out, hash)) &&
           (!state.data || ushi_dxil_print_pipeline_state(out, state, kind));
}
