/* ush_specialize. */
#include "api/write/edit.h"
#include "spirv/spirv.h"

/* Each also gives the shader's reflection with those values, or NULL on failure. */
static const ush_reflection *(*const specializers[FORMAT_COUNT])(job *work, view bytes,
                                                                 const ush_reflect_options *values,
                                                                 view *binary) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_bake_constants),
};

static bool overlaps(const ush_block *block) {
    return block && block->layout == USH_LAYOUT_INVALID;
}

static uint32_t count_overlapping_blocks(const ush_reflection *reflection) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        count += overlaps(reflection->resources[i]->block);
    for (uint32_t i = 0; i < reflection->push_constants_count; i++)
        count += overlaps(reflection->push_constants[i]->block);
    for (uint32_t i = 0; i < reflection->shader_record_count; i++)
        count += overlaps(reflection->shader_records[i]->block);
    for (uint32_t i = 0; i < reflection->heap_access_count; i++)
        count += overlaps(reflection->heap_accesses[i]->resource->block);
    return count;
}

/* A compiler fixes a block's offsets for its arrays' default lengths, so a longer array may not fit. */
static bool check_blocks(job *work, const ush_shader *shader, const ush_reflection *specialized) {
    uint32_t count = count_overlapping_blocks(specialized);
    if (!count)
        return true;
    const ush_reflection *original = ushi_shader_reflect(work, shader, NULL);
    bool is_no_worse = original && count <= count_overlapping_blocks(original);
    ush_reflection_free(original);
    return is_no_worse ||
           (!work->status && INCONSISTENT(work, USH_NO_OFFSET,
                                          "an array in a buffer would grow over the member after it, whose "
                                          "offset the compiler has fixed"));
}

static bool specialize(job *work, const ush_shader *shader, const ush_specialize_options *options,
                       view *binary) {
    if (!specializers[shader->format])
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET, "%s has no specialization constants",
                    ush_format_traits_of(shader->format)->title);
    ush_reflect_options values = {.size = sizeof values,
                                  .specializations = options->specializations,
                                  .specialization_count = options->specialization_count};
    const ush_reflection *reflection = specializers[shader->format](work, shader->bytes, &values, binary);
    bool is_done = reflection && check_blocks(work, shader, reflection);
    ush_reflection_free(reflection);
    return is_done;
}

ush_status ush_specialize(ush_context *context, const ush_shader *shader,
                          const ush_specialize_options *options, ush_writer writer, ush_error *error) {
    job work;
    view binary = {0};
    ush_specialize_options chosen;
    COPY_OPTIONS(ush_specialize_options, &chosen, options, specialization_count);
    ushi_job_begin_edit(&work, context, error);
    if (ushi_check_before_edit(&work, shader) && specialize(&work, shader, &chosen, &binary))
        ushi_deliver(&work, binary, writer);
    return ushi_job_end(&work);
}
