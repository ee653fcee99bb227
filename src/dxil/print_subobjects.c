#include "container/runtime_data.h"
#include "dxil/listing.h"

static void print_flags(text *out, uint32_t flags, const char *const *names, size_t count,
                        const char *unknown) {
    if (!flags)
        text_char(out, '0');
    for (uint32_t rest = flags; rest; rest &= rest - 1)
        ushi_text_format(out, "%s%s", rest == flags ? "" : " | ",
                         name_in(names, count, lowest_bit(rest), unknown));
}

static void print_contents(text *out, const subobject *item) {
    static const char *const state_flags[] = {
        "STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS",
        "STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS",
        "STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS"};
    static const char *const pipeline_flags[] = {[8] = "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES",
                                                 "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES",
                                                 "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS"};
    static const char *const group_types[] = {"Triangle", "ProceduralPrimitive"};
    const uint32_t *numbers = item->numbers;
    switch (item->kind) {
    case SUBOBJECT_STATE_OBJECT_CONFIG:
        print_flags(out, numbers[0], state_flags, COUNT_OF(state_flags), "<invalid StateObjectFlag>");
        break;
    case SUBOBJECT_ASSOCIATION:
        ushi_text_format(out, "\"%s\", { ", item->strings[0]);
        for (uint32_t i = 0; i < item->export_count && !out->job->status; i++)
            ushi_text_format(out, "%s\"%s\"", i ? ", " : "", item->exports[i]);
        TEXT_LITERAL(out, " } ");
        break;
    case SUBOBJECT_SHADER_CONFIG:
        ushi_text_format(out, "MaxPayloadSizeInBytes = %u, MaxAttributeSizeInBytes = %u", numbers[0],
                         numbers[1]);
        break;
    case SUBOBJECT_PIPELINE_CONFIG: ushi_text_format(out, "MaxTraceRecursionDepth = %u", numbers[0]); break;
    case SUBOBJECT_PIPELINE_CONFIG_1:
        ushi_text_format(out, "MaxTraceRecursionDepth = %u, Flags = ", numbers[0]);
        print_flags(out, numbers[1], pipeline_flags, COUNT_OF(pipeline_flags),
                    "<invalid RaytracingPipelineFlags>");
        break;
    case SUBOBJECT_HIT_GROUP:
        ushi_text_format(out,
                         "HitGroupType = %s, Anyhit = \"%s\", Closesthit = \"%s\", Intersection = \"%s\"",
                         NAME_IN(group_types, numbers[0], "<invalid HitGroupType>"), item->strings[0],
                         item->strings[1], item->strings[2]);
        break;
    default:
        ushi_text_format(out, "<%u bytes>", numbers[0]);
        if (*item->strings[0])
            ushi_text_format(out, ", \"%s\"", item->strings[0]);
    }
}

static bool print_subobject(text *out, const subobject *item, uint64_t offset) {
    static const char *const kinds[] = {"StateObjectConfig",
                                        "GlobalRootSignature",
                                        "LocalRootSignature",
                                        [SUBOBJECT_ASSOCIATION] = "SubobjectToExportsAssociation",
                                        "RaytracingShaderConfig",
                                        "RaytracingPipelineConfig",
                                        "HitGroup",
                                        "RaytracingPipelineConfig1"};
    const char *kind = NAME_IN(kinds, item->kind, NULL);
    if (!kind)
        return UNSUPPORTED(out->job, offset, "the subobject \"%s\" is of unknown kind %u", item->name,
                           item->kind);
    ushi_text_format(out, ";  %s %s = { ", kind, item->name);
    print_contents(out, item);
    TEXT_LITERAL(out, " };\n");
    return !out->job->status;
}

static bool subobject_from_metadata(job *work, tuple node, subobject *item) {
    *item = (subobject){.name = tuple_string(node, 0), .kind = tuple_u32(node, 1), .strings = {"", "", ""}};
    if (item->kind == SUBOBJECT_GLOBAL_ROOT_SIGNATURE || item->kind == SUBOBJECT_LOCAL_ROOT_SIGNATURE) {
        const ush_llvm_value *bytes = ush_llvm_value_at(node.module, tuple_value(tuple_child(node, 2), 0));
        item->numbers[0] = bytes ? bytes->count : 0;
        item->strings[0] = tuple_string(node, 3);
    } else if (item->kind == SUBOBJECT_ASSOCIATION) {
        tuple exports = tuple_child(node, 3);
        item->strings[0] = tuple_string(node, 2);
        item->export_count = exports.count;
        item->exports = ARENA_ARRAY(&work->scratch, const char *, exports.count);
        for (uint32_t i = 0; item->exports && i < exports.count; i++)
            item->exports[i] = tuple_string(exports, i);
    } else if (item->kind == SUBOBJECT_HIT_GROUP) {
        item->numbers[0] = tuple_u32(node, 2);
        item->strings[0] = tuple_string(node, 4);
        item->strings[1] = tuple_string(node, 5);
        item->strings[2] = tuple_string(node, 3);
    } else {
        item->numbers[0] = tuple_u32(node, 2);
        item->numbers[1] = node.count > 3 ? tuple_u32(node, 3) : 0;
    }
    return !work->status;
}

bool ushi_dxil_print_subobjects(text *out, view runtime_data_part, const dxil_metadata *metadata) {
    runtime_data data = {0};
    if (runtime_data_part.data && !ushi_runtime_data_open(out->job, runtime_data_part, &data))
        return false;
    tuple nodes =
        metadata->kind == SHADER_LIBRARY ? named_tuple(metadata->module, "dx.subobjects") : (tuple){0};
    uint32_t stored = ushi_runtime_record_count(&data, RDAT_SUBOBJECTS),
             count = stored ? stored : nodes.count;
    if (!count)
        return true;
    TEXT_LITERAL(out, ";\n; Subobjects:\n;\n");
    for (uint32_t i = 0; i < count; i++) {
        subobject item;
        if (!(stored ? ushi_runtime_subobject(&data, i, &item)
                     : subobject_from_metadata(out->job, tuple_child(nodes, i), &item)) ||
            !print_subobject(out, &item, stored ? runtime_data_part.origin : metadata->module->origin))
            return false;
    }
    TEXT_LITERAL(out, ";\n");
    return true;
}
