#include "batch/shader_set.h"

#include "batch/replacement.h"
#include "io/input.h"
#include "io/message.h"
#include "io/opening.h"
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

typedef struct loader {
    shader_set set;
    loaded_file *files;
    const char *current_file; /* What a warning is about. */
    const ush_reflection **reflections;
    ush_container *containers;
    const char **labels, **entry_points;
} loader;

static void report_warning(void *user, const ush_error *warning) {
    const loader *self = user;
    report(self->current_file, warning);
}

static bool load_file(loader *self, const char *path, loaded_file *file) {
    const request *asked = self->set.asked;
    ush_reflect_options options = reflect_options(asked);
    ush_error error;
    self->current_file = path;
    if (!input_read(&file->bytes, path, &error) &&
        !open_shader(asked, self->set.context, file->bytes.data, file->bytes.size, &file->shader, &error) &&
        !ush_reflect(self->set.context, file->shader, &options, &file->reflection, &error))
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

static bool repeats_an_entry_point(const request *asked, uint32_t index) {
    for (uint32_t i = 0; i < index; i++)
        if (strcmp(asked->entry_points[i], asked->entry_points[index]) == 0)
            return true;
    return false;
}

static void add_shader(loader *self, size_t file, const char *entry_point) {
    uint32_t index = self->set.pipeline.shader_count++;
    self->reflections[index] = self->files[file].reflection;
    const ush_shader *shader = self->files[file].shader;
    if (ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &self->containers[index], NULL))
        self->containers[index] = (ush_container){0};
    self->labels[index] = self->set.asked->files[file];
    self->entry_points[index] = entry_point;
}

/* A file that has none of the named entry points is taken whole. */
static void choose_entry_points(loader *self, size_t file) {
    const request *asked = self->set.asked;
    uint32_t count_before = self->set.pipeline.shader_count;
    for (uint32_t i = 0; i < asked->entry_point_count; i++)
        if (has_entry_point(self->files[file].reflection, asked->entry_points[i]) &&
            !repeats_an_entry_point(asked, i))
            add_shader(self, file, asked->entry_points[i]);
    if (self->set.pipeline.shader_count == count_before)
        add_shader(self, file, NULL);
}

static int check_entry_points(const loader *self) {
    const request *asked = self->set.asked;
    for (uint32_t i = 0; i < asked->entry_point_count; i++) {
        size_t file = 0;
        while (file < asked->file_count &&
               !has_entry_point(self->files[file].reflection, asked->entry_points[i]))
            file++;
        if (file == asked->file_count)
            return usage_error(asked->command, "no file has an entry point named '%s'",
                               asked->entry_points[i]);
    }
    return STATUS_DONE;
}

static void form_pipeline(loader *self) {
    const request *asked = self->set.asked;
    size_t most = asked->file_count * ((size_t)asked->entry_point_count + 1);
    self->reflections = resize(NULL, most, sizeof(void *));
    self->containers = resize(NULL, most, sizeof(ush_container));
    self->labels = resize(NULL, most, sizeof(void *));
    self->entry_points = resize(NULL, most, sizeof(void *));
    self->set.pipeline = (ush_pipeline){.size = sizeof(ush_pipeline),
                                        .shaders = self->reflections,
                                        .labels = self->labels,
                                        .entry_points = self->entry_points,
                                        .containers = self->containers};
    for (size_t i = 0; i < asked->file_count; i++)
        choose_entry_points(self, i);
}

static int check_destination(const loader *self, const output *out) {
    const request *asked = self->set.asked;
    for (size_t i = 0; i < asked->file_count; i++)
        if (is_same_file(&self->files[i].bytes.facts, &out->replaced))
            return usage_error(asked->command, "the output would replace the input '%s'", asked->files[i]);
    return !out->is_temporary || may_replace(asked, asked->output_path, OUTPUT_TEXT, NULL) ? STATUS_DONE
                                                                                           : STATUS_FAILED;
}

static int run_step(loader *self, shader_set_step *step) {
    const request *asked = self->set.asked;
    output out;
    if (!output_open(&out, asked->output_path))
        return STATUS_FAILED;
    ush_buffer result = {0};
    self->current_file = asked->file_count == 1 ? asked->files[0] : asked->command->name;
    self->set.out = &result;
    self->set.present = present_options(asked, out.is_terminal);
    int status = check_destination(self, &out);
    if (!status)
        status = step(&self->set);
    self->set.out = NULL;
    output_write(&out, result.data, result.size);
    bool written = output_close(&out, !status || result.size);
    ush_buffer_free(&result);
    return written || status ? status : STATUS_FAILED;
}

static int load_and_run(loader *self, shader_set_step *step) {
    const request *asked = self->set.asked;
    bool has_all = true;
    for (size_t i = 0; i < asked->file_count; i++)
        has_all &= load_file(self, asked->files[i], &self->files[i]);
    if (!has_all)
        return STATUS_FAILED;
    if (check_entry_points(self))
        return STATUS_USAGE;
    form_pipeline(self);
    return run_step(self, step);
}

int run_on_shader_set(const request *asked, shader_set_step *step) {
    if (standard_input_uses(asked) > 1)
        return usage_error(asked->command, "standard input can be read only once", NULL);
    loader self = {.set = {.asked = asked}};
    self.files = memset(resize(NULL, asked->file_count, sizeof(loaded_file)), 0,
                        asked->file_count * sizeof(loaded_file));
    hold_output_in_memory();
    self.set.context = create_context(report_warning, &self);
    int status = load_and_run(&self, step);
    for (size_t i = 0; i < asked->file_count; i++) {
        ush_reflection_free(self.files[i].reflection);
        ush_close(self.files[i].shader);
        input_free(&self.files[i].bytes);
    }
    ush_context_free(self.set.context);
    free(self.files);
    free((void *)self.reflections);
    free(self.containers);
    free((void *)self.labels);
    free((void *)self.entry_points);
    return status;
}

int refuse_set(const shader_set *set, const ush_error *error) {
    const request *asked = set->asked;
    set->out->size = 0;
    report(asked->file_count == 1 ? asked->files[0] : asked->command->name, error);
    return STATUS_FAILED;
}
