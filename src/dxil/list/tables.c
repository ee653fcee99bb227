/* Prints the tables of a listing that come from the metadata: signatures and bindings. */
#include "dxil/list/listing.h"

static void print_element(text *out, const dxil_element *element) {
    static const char *const interpolations[] = {"",         "nointerpolation",     "linear",
                                                 "centroid", "noperspective",       "noperspective centroid",
                                                 "sample",   "noperspective sample"};
    const char *name = ushi_system_value_name(element->system_value);
    uint32_t index = element->semantic_indexes.count ? tuple_u32(element->semantic_indexes, 0) : 0;
    char *at =
        ushi_put_name_column(out, PUT_LITERAL(text_reserve(out), "; "), name ? name : element->semantic, 20);
    at = PUT_LITERAL(put_number_column(PUT_LITERAL(at, " "), index, 5), " ");
    at = ushi_put_word_column(at, NAME_IN(interpolations, element->interpolation, "invalid"), 22);
    char *end = PUT_LITERAL(at, "       ");
    at = end;
    for (unsigned i = 4; element->dynamic_mask && i--;)
        if (element->dynamic_mask >> i & 1)
            *--at = "xyzw"[i];
    out->at = PUT_LITERAL(end, "\n");
}

bool ushi_dxil_print_signatures(text *out, const dxil_metadata *metadata) {
    static const char *const titles[2][SIGNATURE_COUNT] = {{"Input", "Output", "Patch Constant"},
                                                           {"Input", "Vertex Output", "Primitive Output"}};
    for (size_t kind = 0; kind < SIGNATURE_COUNT && metadata->kind != SHADER_LIBRARY; kind++) {
        tuple signature = metadata->entries.items[0].signatures[kind];
        if (!signature.count)
            continue;
        out->at =
            put_string(PUT_LITERAL(text_reserve(out), ";\n; "), titles[metadata->kind == SHADER_MESH][kind]);
        TEXT_LITERAL(out, " signature:\n;\n"
                          "; Name                 Index             InterpMode DynIdx\n"
                          "; -------------------- ----- ---------------------- ------\n");
        for (uint32_t i = 0; i < signature.count && !out->job->status; i++) {
            dxil_element element = ushi_dxil_element(signature, i);
            print_element(out, &element);
        }
    }
    return !out->job->status;
}

static const char *format_name(const dxil_resource *resource) {
    static const char *const components[] = {[1] = "i1",  "i16",       "u16",       "i32",       "u32",
                                             "i64",       "u64",       "f16",       "f32",       "f64",
                                             "snorm_f16", "unorm_f16", "snorm_f32", "unorm_f32", "snorm_f64",
                                             "unorm_f64", "p32i8",     "p32u8"};
    if (resource->register_class >= CLASS_CBUFFER)
        return "NA";
    if (resource->shape == SHAPE_RAW_BUFFER)
        return "byte";
    return resource->shape == SHAPE_STRUCTURED_BUFFER
               ? "struct"
               : NAME_IN(components, resource->component_type, "invalid");
}

static char *put_dimension(char *at, const dxil_resource *resource) {
    static const char *const shapes[] = {[1] = "1d",
                                         "2d",
                                         "2dMS",
                                         "3d",
                                         "cube",
                                         "1darray",
                                         "2darray",
                                         "2darrayMS",
                                         "cubearray",
                                         "buf",
                                         [SHAPE_CBUFFER] = "cbuffer",
                                         "sampler",
                                         "tbuffer",
                                         "ras",
                                         "fbtex2d",
                                         "fbtex2darray"};
    if (resource->register_class >= CLASS_CBUFFER)
        return PUT_LITERAL(at, "NA");
    if (resource->shape == SHAPE_RAW_BUFFER || resource->shape == SHAPE_STRUCTURED_BUFFER) {
        if (resource->register_class == CLASS_SRV)
            return PUT_LITERAL(at, "r/o");
        return put_string(at, resource->has_counter ? "r/w+cnt" : "r/w");
    }
    at = put_string(at, NAME_IN(shapes, resource->shape, "invalid"));
    return is_multisampled(resource->shape) && resource->sample_count
               ? put_unsigned(at, resource->sample_count)
               : at;
}

static char *put_cell(char *at, const char *cell, const char *end, size_t width) {
    return put_column(at, cell, (size_t)(end - cell), width);
}

static void print_binding(text *out, const dxil_resource *resource) {
    static const struct {
        short_word title, id_prefix, register_prefix;
    } classes[] = {{SHORT_WORD("   texture"), SHORT_WORD("T"), SHORT_WORD("t")},
                   {SHORT_WORD("       UAV"), SHORT_WORD("U"), SHORT_WORD("u")},
                   {SHORT_WORD("   cbuffer"), SHORT_WORD("CB"), SHORT_WORD("cb")},
                   {SHORT_WORD("   sampler"), SHORT_WORD("S"), SHORT_WORD("s")}};
    resource_class kind = resource->register_class;
    char cell[NUMBER_ROOM];
    char *at = ushi_put_name_column(out, PUT_LITERAL(text_reserve(out), "; "), resource->name, 31);
    at = ushi_put_word_column(put_short_word(at, &classes[kind].title), format_name(resource), 8);
    at = put_cell(at, cell, put_dimension(cell, resource), 12);
    at = put_cell(at, cell, put_unsigned(put_short_word(cell, &classes[kind].id_prefix), resource->id), 8);
    char *end = put_unsigned(put_short_word(cell, &classes[kind].register_prefix), resource->first_register);
    at = put_cell(at, cell, resource->space ? put_unsigned(PUT_LITERAL(end, ",space"), resource->space) : end,
                  15);
    at = resource->count == USH_NONE ? PUT_LITERAL(at, "unbounded")
                                     : put_number_column(at, resource->count, 6);
    out->at = PUT_LITERAL(at, "\n");
}

bool ushi_dxil_print_bindings(text *out, const dxil_metadata *metadata) {
    TEXT_LITERAL(
        out,
        ";\n; Resource Bindings:\n;\n"
        "; Name                                 Type  Format         Dim      ID      HLSL Bind  Count\n"
        "; ------------------------------ ---------- ------- ----------- ------- -------------- ------\n");
    for (uint32_t i = 0; i < metadata->resources.count && !out->job->status; i++)
        print_binding(out, &metadata->resources.items[i]);
    TEXT_LITERAL(out, ";\n");
    return !out->job->status;
}
