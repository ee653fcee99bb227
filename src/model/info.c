#include "model/builder.h"

bool ushi_info_begin(info_builder *builder, job *work, ush_format format, uint64_t size) {
    *builder = (info_builder){.job = work};
    builder->result = ushi_result_create(work, sizeof(ush_info), &builder->memory);
    if (!builder->result)
        return false;
    *builder->result = (ush_info){.format = format,
                                  .size = size,
                                  .id_bound = USH_NONE,
                                  .function_count = USH_NONE,
                                  .block_count = USH_NONE,
                                  .instruction_count = USH_NONE};
    return true;
}

const ush_info *ushi_info_finish(info_builder *builder) {
    ush_info *result = builder->result;
    if (result) {
        result->entry_point_count = builder->entry_points.count;
        result->entry_points = builder->entry_points.items;
        result->section_count = builder->sections.count;
        result->sections = builder->sections.items;
    }
    return ushi_result_finish(builder->job, result);
}

void ush_info_free(const ush_info *info) {
    ushi_result_free(info);
}

bool ushi_info_add_entry_point(info_builder *builder, const char *name, ush_stage stage) {
    ush_stage_entry *entry = ARENA_ARRAY(builder->memory, ush_stage_entry, 1);
    if (!entry)
        return false;
    *entry = (ush_stage_entry){ushi_keep_name(builder->memory, name), stage};
    return VECTOR_PUSH(builder->memory, &builder->entry_points, entry);
}

ush_section *ushi_info_add_section(info_builder *builder, const char *name, uint64_t offset, uint64_t size) {
    ush_section *section = ARENA_ARRAY(builder->memory, ush_section, 1);
    if (!section || !VECTOR_PUSH(builder->memory, &builder->sections, section))
        return NULL;
    *section =
        (ush_section){ushi_arena_string(builder->memory, name, strlen(name)), offset, size, USH_NONE, false};
    return section;
}
