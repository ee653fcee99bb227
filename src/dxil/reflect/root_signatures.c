#include "dxil/reflect/root_signatures.h"

#include "container/parts/runtime_data.h"
#include "container/root_signature/reflect.h"
#include "dxil/read/subobjects.h"

static bool read_runtime_subobjects(reflection_builder *builder, const void *source) {
    view part = *(const view *)source;
    ush_runtime_data data;
    return ushi_runtime_data_read_subobjects(builder->job, builder->memory, part, &data) &&
           ushi_reflect_subobjects(builder, &data, part);
}

static bool read_metadata_subobjects(reflection_builder *builder, const void *source) {
    const dxil_program *program = source;
    ush_runtime_data data;
    return ushi_dxil_keep_subobjects(&program->module, builder->memory, &data) &&
           ushi_reflect_subobjects(builder, &data, program->part);
}

static bool read_metadata_root_signature(reflection_builder *builder, const void *source) {
    const dxil_program *program = source;
    view bytes =
        ushi_dxil_root_signature_bytes(tuple_child(named_tuple(&program->module, "dx.rootSignature"), 0));
    bytes.origin = program->part.origin;
    return bytes.data && ushi_reflect_root_signature(builder, bytes);
}

/* The compiler moves these from the metadata to parts of the container, and writes RDAT or PSV0 as it does.
 * A file with neither, such as a PDB or a bare program, cannot say that the shader has none. */
bool ushi_dxil_reflect_root_signatures(reflection_builder *builder, const container *box,
                                       const dxil_program *program) {
    if (program->metadata.kind == SHADER_LIBRARY) {
        view part = ushi_container_find(box, "RDAT");
        if (part.data)
            return ushi_reflect_optional(builder, "the subobjects", read_runtime_subobjects, &part);
        if (named_tuple(&program->module, "dx.subobjects").count)
            return ushi_reflect_optional(builder, "the subobjects", read_metadata_subobjects, program);
    } else if (ushi_container_find(box, "PSV0").data || ushi_container_find(box, "RTS0").data) {
        return true;
    } else if (named_tuple(&program->module, "dx.rootSignature").count) {
        return ushi_reflect_optional(builder, "the root signature", read_metadata_root_signature, program);
    }
    builder->result->unknown |= USH_UNKNOWN_ROOT_SIGNATURE;
    return true;
}
