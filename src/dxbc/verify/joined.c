/* Checks that an RDEF from another file describes this code. It has no hash, so its bindings are held against
 * the program's declarations, both ways. */
#include "container/agreement.h"
#include "container/parts/definitions.h"
#include "dxbc/dxbc.h"
#include "dxbc/read/decode.h"

/* Before Shader Model 5.1, each register of an array has a declaration of its own, and there are no more than
 * this. */
enum { MAX_ARRAY_REGISTERS = 128 };

static const ush_reflection *reflect(job *work, view bytes) {
    reflection_builder builder;
    if (ushi_reflection_begin(&builder, work, USH_FORMAT_DXBC, NULL))
        ushi_dxbc_reflect(work, bytes, &builder);
    return ushi_reflection_finish(&builder);
}

static uint64_t register_key(const ush_resource *resource, uint32_t element) {
    const uint32_t place[] = {(uint32_t)resource->register_class, resource->set, resource->binding + element};
    return hash_bytes(1, place, sizeof place);
}

/* A declaration gives only as much of a constant buffer as the code reads, and a texture buffer as texels. */
static bool fits(const ush_resource *declared, const ush_resource *defined) {
    if (defined->kind == USH_RESOURCE_TEXTURE_BUFFER)
        return declared->kind == USH_RESOURCE_UNIFORM_TEXEL_BUFFER;
    const uint32_t shape = USH_RESOURCE_ARRAYED | USH_RESOURCE_MULTISAMPLED | USH_RESOURCE_STRUCTURED |
                           USH_RESOURCE_BYTE_ADDRESS | USH_RESOURCE_COMPARISON;
    return declared->kind == defined->kind && declared->dimension == defined->dimension &&
           !((declared->flags ^ defined->flags) & shape) &&
           (!declared->block || !defined->block ||
            (declared->block->stride == defined->block->stride &&
             declared->block->size <= defined->block->size));
}

static bool refuse_resource(job *work, const ush_resource *resource, const char *has, const char *lacks) {
    return INCONSISTENT(work, USH_NO_OFFSET,
                        "%s has a resource at %c%u in space %u, but %s has no such resource there", has,
                        resource->register_class, resource->binding, resource->set, lacks);
}

/* The first `count` of the resources in `joined` are RDEF's. */
static bool compare_resources(job *work, const ush_reflection *alone, const ush_reflection *joined,
                              uint32_t count) {
    key_map places = {0};
    bool *is_declared = ARENA_ZEROED(&work->scratch, bool, count);
    for (uint32_t i = 0; i < count && !work->status; i++) {
        const ush_resource *defined = joined->resources[i];
        bool has_ranges = joined->version_major == 5 && joined->version_minor;
        for (uint32_t element = 0; element < (has_ranges ? 1 : MIN(defined->count, MAX_ARRAY_REGISTERS));
             element++)
            ushi_key_map_set(&places, &work->scratch, register_key(defined, element), i);
    }
    for (uint32_t i = 0; i < alone->resource_count && !work->status; i++) {
        uint32_t index = ushi_key_map_get(&places, register_key(alone->resources[i], 0));
        if (index == USH_NONE || !fits(alone->resources[i], joined->resources[index]))
            return refuse_resource(work, alone->resources[i], "the code", "RDEF");
        is_declared[index] = true;
    }
    for (uint32_t i = 0; i < count && !work->status; i++)
        if (!is_declared[i])
            return refuse_resource(work, joined->resources[i], "RDEF", "the code");
    return !work->status;
}

static bool check_profile(job *work, const ush_definitions *definitions, const ush_dxbc_walker *program) {
    return (definitions->shader_kind == program->kind && definitions->model_major == program->model_major &&
            definitions->model_minor == program->model_minor) ||
           INCONSISTENT(work, USH_NO_OFFSET,
                        "RDEF is for a %s shader of model %u.%u, but the code is a %s shader of model %u.%u",
                        ushi_shader_kind_name(definitions->shader_kind), definitions->model_major,
                        definitions->model_minor, ushi_shader_kind_name(program->kind), program->model_major,
                        program->model_minor);
}

bool ushi_dxbc_check_joined(job *work, view bytes, bool is_same_code) {
    container box;
    ush_definitions definitions;
    ush_dxbc_walker program;
    part_list parts = {0};
    view stripped;
    if (!ushi_container_open(work, bytes, &box) ||
        !ushi_definitions_read(work, &work->scratch, ushi_container_find(&box, "RDEF"), &definitions) ||
        is_same_code)
        return !work->status;
    if (!ushi_dxbc_begin(work, &box, &program) || !check_profile(work, &definitions, &program) ||
        !ushi_parts_list(work, &box, &parts) || !ushi_parts_remove(&parts, "RDEF") ||
        !ushi_container_write(work, &parts, &stripped))
        return false;
    const ush_reflection *alone = reflect(work, stripped), *joined = alone ? reflect(work, bytes) : NULL;
    if (joined)
        compare_resources(work, alone, joined, definitions.binding_count);
    ush_reflection_free(alone);
    ush_reflection_free(joined);
    return !work->status;
}
