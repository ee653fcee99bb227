/* Prints a library's subobjects in its listing. */
#include "dxil/read/subobjects.h"
#include "container/parts/runtime_data.h"
#include "dxil/list/listing.h"

/* A record that is too short leaves its strings NULL. */
static const char *or_empty(const char *string) {
    return string ? string : "";
}

static void print_flags(text *out, uint32_t flags, const char *const *names, size_t count,
                        const char *unknown) {
    if (!flags)
        text_char(out, '0');
    for (uint32_t rest = flags; rest; rest &= rest - 1)
        ushi_text_format(out, "%s%s", rest == flags ? "" : " | ",
                         name_in(names, count, lowest_bit(rest), unknown));
}

static void print_contents(text *out, const ush_subobject *item, const char *source) {
    static const char *const state_flags[] = {
        "STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS",
        "STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS",
        "STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS"};
    static const char *const pipeline_flags[] = {[8] = "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES",
                                                 "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES",
                                                 "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS"};
    static const char *const group_types[] = {"Triangle", "ProceduralPrimitive"};
    switch (item->kind) {
    case USH_SUBOBJECT_STATE_OBJECT_CONFIG:
        print_flags(out, item->flags, state_flags, COUNT_OF(state_flags), "<invalid StateObjectFlag>");
        break;
    case USH_SUBOBJECT_ASSOCIATION:
        ushi_text_format(out, "\"%s\", { ", or_empty(item->associated));
        for (uint32_t i = 0; i < item->exports.count && !out->job->status; i++)
            ushi_text_format(out, "%s\"%s\"", i ? ", " : "", item->exports.names[i]);
        TEXT_LITERAL(out, " } ");
        break;
    case USH_SUBOBJECT_SHADER_CONFIG:
        ushi_text_format(out, "MaxPayloadSizeInBytes = %u, MaxAttributeSizeInBytes = %u",
                         item->max_payload_size, item->max_attribute_size);
        break;
    case USH_SUBOBJECT_PIPELINE_CONFIG:
        ushi_text_format(out, "MaxTraceRecursionDepth = %u", item->max_recursion_depth);
        break;
    case USH_SUBOBJECT_PIPELINE_CONFIG_1:
        ushi_text_format(out, "MaxTraceRecursionDepth = %u, Flags = ", item->max_recursion_depth);
        print_flags(out, item->flags, pipeline_flags, COUNT_OF(pipeline_flags),
                    "<invalid RaytracingPipelineFlags>");
        break;
    case USH_SUBOBJECT_HIT_GROUP:
        ushi_text_format(out,
                         "HitGroupType = %s, Anyhit = \"%s\", Closesthit = \"%s\", Intersection = \"%s\"",
                         NAME_IN(group_types, item->hit_group_type, "<invalid HitGroupType>"),
                         or_empty(item->any_hit), or_empty(item->closest_hit), or_empty(item->intersection));
        break;
    default:
        ushi_text_format(out, "<%u bytes>", item->root_signature_size);
        if (*source)
            ushi_text_format(out, ", \"%s\"", source);
    }
}

static bool print_subobject(text *out, const ush_subobject *item, const char *source, uint64_t offset) {
    static const char *const kinds[] = {"StateObjectConfig",
                                        "GlobalRootSignature",
                                        "LocalRootSignature",
                                        [USH_SUBOBJECT_ASSOCIATION] = "SubobjectToExportsAssociation",
                                        "RaytracingShaderConfig",
                                        "RaytracingPipelineConfig",
                                        "HitGroup",
                                        "RaytracingPipelineConfig1"};
    const char *kind = NAME_IN(kinds, item->kind, NULL);
    if (!kind)
        return UNSUPPORTED(out->job, offset, "the subobject \"%s\" is of unknown kind %u",
                           or_empty(item->name), item->kind);
    ushi_text_format(out, ";  %s %s = { ", kind, or_empty(item->name));
    print_contents(out, item, source);
    TEXT_LITERAL(out, " };\n");
    return !out->job->status;
}

bool ushi_dxil_print_subobjects(text *out, view runtime_data_part, const dxil_metadata *metadata) {
    ush_runtime_data data = {0};
    if (runtime_data_part.data &&
        !ushi_runtime_data_read_subobjects(out->job, &out->job->scratch, runtime_data_part, &data))
        return false;
    tuple nodes = metadata->kind == SHADER_LIBRARY && !data.subobject_count
                      ? named_tuple(metadata->module, "dx.subobjects")
                      : (tuple){0};
    if (nodes.count && !ushi_dxil_read_subobjects(metadata->module, &data))
        return false;
    if (!data.subobject_count)
        return true;

    TEXT_LITERAL(out, ";\n; Subobjects:\n;\n");
    for (uint32_t i = 0; i < data.subobject_count; i++) {
        const char *source = nodes.count ? ushi_dxil_subobject_source(tuple_child(nodes, i)) : "";
        if (!print_subobject(out, data.subobjects[i], source, runtime_data_part.origin))
            return false;
    }
    TEXT_LITERAL(out, ";\n");
    return true;
}
