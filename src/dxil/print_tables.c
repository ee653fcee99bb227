/* The tables that a listing draws from the metadata: signatures and bindings. */
#include "dxil/listing.h"

static void print_element(text *out, const dxil_element *element) {
    static const char *const interpolations[] = {"",         "nointerpolation",     "linear",
                                                 "centroid", "noperspective",       "noperspective centroid",
                                                 "sample",   "noperspective sample"};
    const char *name = ushi_system_value_name(element->system_value);
    char mask[5] = "", *end = mask;
    for (unsigned i = 0; i < 4; i++)
        if (element->dynamic_mask >> i & 1)
            *end++ = "xyzw"[i];
    ushi_text_format(out, "; %-20s %5u %22s   %4s\n", name ? name : element->semantic,
                     element->semantic_indexes.count ? tuple_u32(element->semantic_indexes, 0) : 0,
                     NAME_IN(interpolations, element->interpolation, "invalid"), mask);
}

bool ushi_dxil_print_signatures(text *out, const dxil_metadata *metadata) {
    static const char *const titles[2][SIGNATURE_COUNT] = {{"Input", "Output", "Patch Constant"},
                                                           {"Input", "Vertex Output", "Primitive Output"}};
    for (size_t kind = 0; kind < SIGNATURE_COUNT && metadata->kind != SHADER_LIBRARY; kind++) {
        tuple signature = metadata->entries.items[0].signatures[kind];
        if (!signature.count)
            continue;
        ushi_text_format(out, ";\n; %s signature:\n;\n", titles[metadata->kind == SHADER_MESH][kind]);
        TEXT_LITERAL(out, "; Name                 Index             InterpMode DynIdx\n"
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
    bool is_multisampled =
        resource->shape == SHAPE_2D_MULTISAMPLED || resource->shape == SHAPE_2D_MULTISAMPLED_ARRAY;
    return is_multisampled && resource->sample_count ? put_unsigned(at, resource->sample_count) : at;
}

static void print_binding(text *out, const dxil_resource *resource) {
    static const struct {
        const char *title, *id_prefix, *register_prefix;
    } classes[] = {{"texture", "T", "t"}, {"UAV", "U", "u"}, {"cbuffer", "CB", "cb"}, {"sampler", "S", "s"}};
    char dimension[NUMBER_ROOM], id[NUMBER_ROOM], binding[NUMBER_ROOM], count[NUMBER_ROOM] = "unbounded";
    *put_dimension(dimension, resource) = 0;
    *put_unsigned(put_string(id, classes[resource->register_class].id_prefix), resource->id) = 0;
    char *end = put_unsigned(put_string(binding, classes[resource->register_class].register_prefix),
                             resource->first_register);
    *(resource->space ? put_unsigned(PUT_LITERAL(end, ",space"), resource->space) : end) = 0;
    if (resource->count != USH_NONE)
        *put_unsigned(count, resource->count) = 0;
    ushi_text_format(out, "; %-31s%10s%8s%12s%8s%15s%6s\n", resource->name,
                     classes[resource->register_class].title, format_name(resource), dimension, id, binding,
                     count);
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
