#include "common/stages.h"

#include <stdlib.h>
#include <string.h>

bool has_entry_point(const ush_reflection *reflection, const char *name) {
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        if (reflection->entry_points[i]->name && strcmp(reflection->entry_points[i]->name, name) == 0)
            return true;
    return false;
}

static bool repeats_an_entry_point(const stage_list *list, uint32_t index) {
    for (uint32_t i = 0; i < index; i++)
        if (strcmp(list->entry_points[i], list->entry_points[index]) == 0)
            return true;
    return false;
}

static bool add_entry_point(stage_list *list, const named_shader *named, const char *entry_point) {
    ush_container container = container_of(named->shader);
    if (!append_bytes(&list->reflections, (const void *)&named->reflection, sizeof(void *)) ||
        !append_bytes(&list->containers, &container, sizeof container) ||
        !append_bytes(&list->labels, (const void *)&named->label, sizeof(void *)) ||
        !append_bytes(&list->chosen, (const void *)&entry_point, sizeof(void *)) ||
        !append_bytes(&list->shaders, named, sizeof *named))
        return false;
    list->pipeline = (ush_pipeline){.size = sizeof(ush_pipeline),
                                    .shader_count = list->pipeline.shader_count + 1,
                                    .shaders = (const ush_reflection *const *)(void *)list->reflections.data,
                                    .labels = (const char *const *)(void *)list->labels.data,
                                    .entry_points = (const char *const *)(void *)list->chosen.data,
                                    .containers = (void *)list->containers.data};
    return true;
}

bool stage_list_add(stage_list *list, const named_shader *shader) {
    uint32_t count_before = list->pipeline.shader_count;
    for (uint32_t i = 0; i < list->entry_point_count; i++)
        if (has_entry_point(shader->reflection, list->entry_points[i]) && !repeats_an_entry_point(list, i) &&
            !add_entry_point(list, shader, list->entry_points[i]))
            return false;
    return list->pipeline.shader_count > count_before || add_entry_point(list, shader, NULL);
}

void stage_list_free(stage_list *list) {
    ush_buffer_free(&list->reflections);
    ush_buffer_free(&list->containers);
    ush_buffer_free(&list->labels);
    ush_buffer_free(&list->chosen);
    ush_buffer_free(&list->shaders);
    list->pipeline = (ush_pipeline){0};
}

/* The file's name without its folder or last suffix, so that blur.vert.spv and blur.frag.spv differ. */
static char *copy_stem(const char *path) {
    const char *name = without_folders(path);
    const char *suffix = strrchr(name, '.');
    size_t length = suffix && suffix != name ? (size_t)(suffix - name) : strlen(name);
    return copy_text(name, length);
}

static char *copy_name(const named_shader *named) {
    return named->member ? copy_text(named->member, strlen(named->member))
                         : copy_stem(named->file ? named->file : named->label);
}

ush_status present_header_of(ush_context *context, const stage_list *list, const char *prefix,
                             ush_present_options present, ush_writer out, ush_error *error) {
    const named_shader *shaders = (const void *)list->shaders.data;
    size_t count = list->pipeline.shader_count, named = 0;
    char **names = (char **)calloc(count, sizeof *names);
    while (names && named < count && (names[named] = copy_name(&shaders[named])))
        named++;
    ush_header_options settings = {sizeof settings, prefix, (const char *const *)names};
    ush_status status;
    if (!names || named < count) {
        status = lack_memory(error);
    } else if (count > 1) {
        status = ush_present_shared_header(context, &list->pipeline, &settings, &present, out, error);
    } else {
        settings.prefix = prefix ? prefix : names[0];
        present.file = shaders->file;
        present.member = shaders->member;
        status = ush_present_header(context, shaders->reflection, &settings, &present, out, error);
    }
    while (named)
        free(names[--named]);
    free((void *)names);
    return status;
}
