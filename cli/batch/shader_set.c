#include "batch/shader_set.h"

#include "batch/debug_files.h"
#include "batch/replacement.h"
#include "io/input.h"
#include "io/message.h"
#include "io/output.h"
#include "io/print.h"
#include "options/limit.h"

#include <stdlib.h>
#include <string.h>

typedef struct loaded_file {
    input bytes;
    ush_shader *shader;
    const ush_reflection *reflection;
} loaded_file;

typedef struct set_loader {
    shader_set set;
    loaded_file *files;
    const char *current_file; /* The file that the next warning names. */
    const ush_reflection **reflections;
    const ush_shader **shaders;
    ush_container *containers;
    const char **labels, **entry_points;
} set_loader;

static void report_warning(void *user, const ush_error *warning) {
    const set_loader *loader = user;
    report(loader->current_file, warning);
}

static bool load_file(set_loader *loader, const char *path, loaded_file *file) {
    const command_line *options = loader->set.options;
    ush_reflect_options settings = reflect_options(options);
    ush_error error;
    loader->current_file = path;
    if (!input_read(&file->bytes, path, &error) &&
        !open_with_debug_file(options, loader->set.context, file->bytes.data, file->bytes.size, &file->shader,
                              &error) &&
        !ush_reflect(loader->set.context, file->shader, &settings, &file->reflection, &error))
        return true;
    report(path, &error);
    return false;
}

static bool has_entry_point(const ush_reflection *reflection, const char *name) {
    for (uint32_t i = 0; i < reflection->entry_point_count; i++)
        if (reflection->entry_points[i]->name && strcmp(reflection->entry_points[i]->name, name) == 0)
            return true;
    return false;
}

static bool repeats_an_entry_point(const command_line *options, uint32_t index) {
    for (uint32_t i = 0; i < index; i++)
        if (strcmp(options->entry_points[i], options->entry_points[index]) == 0)
            return true;
    return false;
}

static void add_shader(set_loader *loader, size_t file, const char *entry_point) {
    uint32_t index = loader->set.pipeline.shader_count++;
    loader->reflections[index] = loader->files[file].reflection;
    loader->containers[index] = container_of(loader->files[file].shader);
    loader->labels[index] = loader->set.options->files[file];
    loader->entry_points[index] = entry_point;
}

/* A file that has none of the named entry points is taken whole. */
static void choose_entry_points(set_loader *loader, size_t file) {
    const command_line *options = loader->set.options;
    uint32_t count_before = loader->set.pipeline.shader_count;
    for (uint32_t i = 0; i < options->entry_point_count; i++)
        if (has_entry_point(loader->files[file].reflection, options->entry_points[i]) &&
            !repeats_an_entry_point(options, i))
            add_shader(loader, file, options->entry_points[i]);
    if (loader->set.pipeline.shader_count == count_before)
        add_shader(loader, file, NULL);
}

static int check_entry_points(const set_loader *loader) {
    const command_line *options = loader->set.options;
    for (uint32_t i = 0; i < options->entry_point_count; i++) {
        size_t file = 0;
        while (file < options->file_count &&
               !has_entry_point(loader->files[file].reflection, options->entry_points[i]))
            file++;
        if (file == options->file_count)
            return usage_error(options->command, "no file has an entry point named '%s'",
                               options->entry_points[i]);
    }
    return STATUS_DONE;
}

static void form_pipeline(set_loader *loader) {
    const command_line *options = loader->set.options;
    size_t most = options->file_count * ((size_t)options->entry_point_count + 1);
    loader->reflections = resize(NULL, most, sizeof(void *));
    loader->containers = resize(NULL, most, sizeof(ush_container));
    loader->labels = resize(NULL, most, sizeof(void *));
    loader->entry_points = resize(NULL, most, sizeof(void *));
    loader->set.pipeline = (ush_pipeline){.size = sizeof(ush_pipeline),
                                          .shaders = loader->reflections,
                                          .labels = loader->labels,
                                          .entry_points = loader->entry_points,
                                          .containers = loader->containers};
    loader->set.shaders = loader->shaders = resize(NULL, options->file_count, sizeof(void *));
    for (size_t i = 0; i < options->file_count; i++) {
        loader->shaders[i] = loader->files[i].shader;
        choose_entry_points(loader, i);
    }
}

static int check_destination(const set_loader *loader, const output *out) {
    const command_line *options = loader->set.options;
    for (size_t i = 0; i < options->file_count; i++)
        if (is_same_file(&loader->files[i].bytes.facts, &out->replaced))
            return usage_error(options->command, "the output would replace the input '%s'",
                               options->files[i]);
    return !out->is_temporary || may_replace(options, options->output_path, OUTPUT_TEXT, NULL)
               ? STATUS_DONE
               : STATUS_FAILED;
}

static int run_step(set_loader *loader, shader_set_step *step) {
    const command_line *options = loader->set.options;
    output out;
    if (!output_open(&out, options->output_path))
        return STATUS_FAILED;
    ush_buffer result = {0};
    loader->current_file = options->file_count == 1 ? options->files[0] : options->command->name;
    loader->set.out = &result;
    loader->set.present = present_options(options, out.is_terminal);
    int status = check_destination(loader, &out);
    if (!status)
        status = step(&loader->set);
    loader->set.out = NULL;
    output_write(&out, result.data, result.size);
    bool written = output_close(&out, !status || result.size);
    ush_buffer_free(&result);
    return written || status ? status : STATUS_FAILED;
}

static int load_and_run(set_loader *loader, shader_set_step *step) {
    const command_line *options = loader->set.options;
    bool has_all = true;
    for (size_t i = 0; i < options->file_count; i++)
        has_all &= load_file(loader, options->files[i], &loader->files[i]);
    if (!has_all)
        return STATUS_FAILED;
    if (check_entry_points(loader))
        return STATUS_USAGE;
    form_pipeline(loader);
    return run_step(loader, step);
}

int run_on_shader_set(const command_line *options, shader_set_step *step) {
    if (standard_input_uses(options) > 1)
        return usage_error(options->command, "standard input can be read only once", NULL);
    set_loader loader = {.set = {.options = options}};
    loader.files = allocate_zeroed(options->file_count, sizeof(loaded_file));
    hold_output_in_memory();
    loader.set.context = create_context(report_warning, &loader);
    int status = load_and_run(&loader, step);
    for (size_t i = 0; i < options->file_count; i++) {
        ush_reflection_free(loader.files[i].reflection);
        ush_close(loader.files[i].shader);
        input_free(&loader.files[i].bytes);
    }
    ush_context_free(loader.set.context);
    free(loader.files);
    free((void *)loader.reflections);
    free((void *)loader.shaders);
    free(loader.containers);
    free((void *)loader.labels);
    free((void *)loader.entry_points);
    return status;
}

int refuse_set(const shader_set *set, const ush_error *error) {
    const command_line *options = set->options;
    set->out->size = 0;
    report(options->file_count == 1 ? options->files[0] : options->command->name, error);
    return STATUS_FAILED;
}
