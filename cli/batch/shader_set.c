#include "batch/shader_set.h"

#include "batch/debug_files.h"
#include "batch/replacement.h"
#include "io/input.h"
#include "io/members.h"
#include "io/message.h"
#include "io/output.h"
#include "io/print.h"
#include "options/limit.h"

#include <stdlib.h>

typedef struct loaded_shader {
    const char *file, *member;
    ush_buffer label;
    ush_shader *shader;
    const ush_reflection *reflection;
} loaded_shader;

typedef struct loaded_file {
    input bytes;
    member_list members;
    loaded_shader *shaders; /* One for each of the list's members. */
} loaded_file;

typedef struct set_loader {
    shader_set set;
    set_grouping grouping;
    shader_set_step *step;
    loaded_file *files;
    bool has_found_member;
    const char *current_file; /* The file that the next warning names. */
    stage_list stages;
    ush_buffer result;
} set_loader;

static void report_warning(void *user, const ush_error *warning) {
    const set_loader *loader = user;
    report(loader->current_file, warning);
}

static bool load_shader(set_loader *loader, const char *path, loaded_file *file, uint32_t index) {
    const command_line *options = loader->set.options;
    ush_reflect_options settings = reflect_options(options);
    ush_context *context = loader->set.context;
    loaded_shader *loaded = &file->shaders[index];
    *loaded = (loaded_shader){.file = path, .member = member_name(&file->members, index)};
    put_member_label(&loaded->label, path, loaded->member);
    loader->current_file = loaded->label.data;
    ush_error error;
    if (!open_member(options, context, &file->members, index, &loaded->shader, &error) &&
        !join_debug_file(options, context, path, &loaded->shader, &error) &&
        !ush_reflect(context, loaded->shader, &settings, &loaded->reflection, &error))
        return true;
    report(loaded->label.data, &error);
    return false;
}

static ush_status choose_in_file(set_loader *loader, loaded_file *file, ush_error *error) {
    const command_line *options = loader->set.options;
    member_list *members = &file->members;
    ush_status status =
        list_members(options, loader->set.context, file->bytes.data, file->bytes.size, members, error);
    loader->has_found_member |= !status;
    if (options->file_count > 1 && take_plain_file_whole(members, status))
        return USH_OK;
    return status || members->count ? status : set_error(error, USH_ERROR_NOT_FOUND, "it holds no shaders");
}

static bool load_file(set_loader *loader, const char *path, loaded_file *file) {
    ush_error error;
    loader->current_file = path;
    if (input_read(&file->bytes, path, &error) || choose_in_file(loader, file, &error)) {
        report(path, &error);
        return false;
    }
    file->shaders = allocate_zeroed(file->members.count, sizeof *file->shaders);
    bool has_all = true;
    for (uint32_t i = 0; i < file->members.count; i++)
        has_all &= load_shader(loader, path, file, i);
    return has_all;
}

static void free_file(loaded_file *file) {
    for (uint32_t i = 0; file->shaders && i < file->members.count; i++) {
        ush_reflection_free(file->shaders[i].reflection);
        ush_close(file->shaders[i].shader);
        ush_buffer_free(&file->shaders[i].label);
    }
    free(file->shaders);
    member_list_free(&file->members);
    input_free(&file->bytes);
}

static void add_shader(set_loader *loader, const loaded_shader *loaded) {
    named_shader named = {loaded->shader, loaded->reflection, loaded->file, loaded->member,
                          loaded->label.data};
    if (!stage_list_add(&loader->stages, &named))
        run_out_of_memory();
}

static int check_names(const set_loader *loader) {
    const command_line *options = loader->set.options;
    if (!loader->has_found_member)
        return usage_error(options->command, "no file has a member named '%s'", options->member);
    for (uint32_t i = 0; i < options->entry_point_count; i++) {
        bool is_found = false;
        for (const loaded_file *file = loader->files; file < loader->files + options->file_count; file++)
            for (uint32_t k = 0; k < file->members.count; k++)
                is_found |= has_entry_point(file->shaders[k].reflection, options->entry_points[i]);
        if (!is_found)
            return usage_error(options->command, "no file has an entry point named '%s'",
                               options->entry_points[i]);
    }
    return STATUS_DONE;
}

/* `name` is that of the pass, where the run has several sets. */
static int run_set(set_loader *loader, const char *name) {
    const command_line *options = loader->set.options;
    ush_buffer own = {0}, label = {0};
    put_member_label(&label, options->file_count == 1 ? options->files[0] : options->command->name, name);
    loader->current_file = loader->set.label = label.data;
    loader->set.present.member = name;
    loader->set.out = &own;
    loader->set.stages = &loader->stages;
    loader->set.pipeline = loader->stages.pipeline;
    int status = loader->step(&loader->set);
    stage_list_free(&loader->stages);
    if (own.size && name && !(options->switches & SWITCH_JSON)) {
        put_string(&loader->result, loader->result.size ? "\n// " : "// ");
        put_escaped(&loader->result, name);
        put_string(&loader->result, "\n");
    }
    put_bytes(&loader->result, own.data, own.size);
    loader->current_file = loader->set.label = options->command->name;
    loader->set.out = NULL;
    ush_buffer_free(&own);
    ush_buffer_free(&label);
    return status;
}

static void report_on_member(const char *file, const char *member, ush_status status, const char *message) {
    ush_buffer label = {0};
    put_member_label(&label, file, member);
    report_message(label.data, status, message);
    ush_buffer_free(&label);
}

static int run_on_passes(set_loader *loader) {
    const loaded_file *file = loader->files;
    const ush_archive *archive = file->members.archive;
    int worst = STATUS_DONE;
    for (uint32_t i = 0; i < archive->pass_count; i++) {
        const ush_effect_pass *pass = archive->passes[i];
        if (pass->is_incomplete)
            report_on_member(
                loader->set.options->files[0], pass->name, USH_OK,
                "left out: it sets a shader that is chosen at run time, or kept in another file");
        if (pass->is_incomplete || !pass->member_count)
            continue;
        for (uint32_t k = 0; k < pass->member_count; k++)
            add_shader(loader, &file->shaders[pass->members[k]]);
        int status = run_set(loader, pass->name);
        worst = status > worst ? status : worst;
    }
    return worst;
}

static int run_on_sets(set_loader *loader) {
    const command_line *options = loader->set.options;
    const member_list *first = &loader->files[0].members;
    if (loader->grouping == GROUP_BY_PASS && options->file_count == 1 && first->archive &&
        first->archive->pass_count && !first->chosen)
        return run_on_passes(loader);
    for (const loaded_file *file = loader->files; file < loader->files + options->file_count; file++)
        for (uint32_t i = 0; i < file->members.count; i++)
            add_shader(loader, &file->shaders[i]);
    return run_set(loader, NULL);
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

static int run_to_output(set_loader *loader) {
    const command_line *options = loader->set.options;
    output out;
    if (!output_open(&out, options->output_path))
        return STATUS_FAILED;
    loader->set.present = present_options(options, out.is_terminal);
    int status = check_destination(loader, &out);
    if (!status)
        status = run_on_sets(loader);
    output_write(&out, loader->result.data, loader->result.size);
    bool written = output_close(&out, !status || loader->result.size);
    return written || status ? status : STATUS_FAILED;
}

static int load_and_run(set_loader *loader) {
    const command_line *options = loader->set.options;
    bool has_all = true;
    for (size_t i = 0; i < options->file_count; i++)
        has_all &= load_file(loader, options->files[i], &loader->files[i]);
    if (!has_all)
        return STATUS_FAILED;
    return check_names(loader) ? STATUS_USAGE : run_to_output(loader);
}

int run_on_shader_set(const command_line *options, set_grouping grouping, shader_set_step *step) {
    if (standard_input_uses(options) > 1)
        return usage_error(options->command, "standard input can be read only once", NULL);
    set_loader loader = {.set = {.options = options}, .grouping = grouping, .step = step};
    loader.stages.entry_points = options->entry_points;
    loader.stages.entry_point_count = options->entry_point_count;
    loader.files = allocate_zeroed(options->file_count, sizeof(loaded_file));
    hold_output_in_memory();
    loader.set.context = create_context(report_warning, &loader);
    int status = load_and_run(&loader);
    for (size_t i = 0; i < options->file_count; i++)
        free_file(&loader.files[i]);
    ush_context_free(loader.set.context);
    ush_buffer_free(&loader.result);
    free(loader.files);
    return status;
}

int refuse_set(const shader_set *set, const ush_error *error) {
    set->out->size = 0;
    report(set->label, error);
    return STATUS_FAILED;
}
