#include "commands/source.h"

#include "batch/batch.h"
#include "io/folder.h"
#include "io/message.h"

#include <string.h>
#include <zlib.h>

/* Here -o is a folder for the files, and the batch's own output is the list of them. */
typedef struct source_request {
    request listing; /* First, so that a task can find the rest. */
    const char *root;
} source_request;

static const char one_input_only[] = "-o takes one shader, since the files of several would mix";

static bool inflate_with_zlib(void *user, const void *packed, size_t packed_size, void *bytes, size_t size) {
    (void)user;
    uLongf given = (uLongf)size;
    return uncompress(bytes, &given, packed, (uLong)packed_size) == Z_OK && given == size;
}

ush_status read_sources(ush_context *context, const ush_shader *shader, const ush_sources **sources,
                        ush_error *error) {
    ush_sources_options options = {.size = sizeof options, .inflate = inflate_with_zlib};
    return ush_read_sources(context, shader, &options, sources, error);
}

const char *missing_source_advice(ush_format format) {
    if (format == USH_FORMAT_SPIRV)
        return "it holds no source; compile it with `glslang -g`, `glslc -g` or `dxc -spirv -Zi`, and do not "
               "strip it";
    if (format == USH_FORMAT_DXIL)
        return "it holds no source; give its PDB instead, or compile it with `dxc -Zi -Qembed_debug`";
    return "it holds no source; give its PDB instead, or compile it with `fxc /Zi`";
}

static void set_strings(json_t *record, const char *key, const char *const *strings, uint32_t count) {
    json_t *array = set_array(record, key);
    for (uint32_t i = 0; i < count; i++)
        append_string(array, strings[i]);
}

json_t *sources_record(const char *name, ush_format format, const ush_sources *sources, const json_t *paths) {
    json_t *record = new_record(name, format);
    set_string(record, "main_file", sources->main_file);
    set_string(record, "entry_point", sources->entry_point);
    set_string(record, "profile", sources->profile);
    set_strings(record, "defines", sources->defines, sources->define_count);
    set_strings(record, "arguments", sources->arguments, sources->argument_count);
    json_t *files = set_array(record, "files");
    for (uint32_t i = 0; i < sources->file_count; i++) {
        json_t *file = append_object(files);
        set_string(file, "name", sources->files[i]->name);
        set_number(file, "size", sources->files[i]->size);
        set_string(file, "path", json_string_value(json_array_get(paths, i)));
    }
    return record;
}

static void put_json_sources(task *work, const ush_sources *sources, const json_t *paths) {
    put_record(work->out, sources_record(work->file, ush_shader_format(work->shader), sources, paths),
               work->on_terminal);
}

static void add_fact(table *rows, const char *label, const char *const *strings, uint32_t count) {
    if (!count || !strings[0])
        return;
    table_text(rows, label);
    for (uint32_t i = 0; i < count; i++) {
        const char *quote = !strings[i][0] || strchr(strings[i], ' ') ? "\"" : "";
        put_format(&rows->cells, "%s%s", i ? " " : "", quote);
        put_escaped(&rows->cells, strings[i]);
        put_string(&rows->cells, quote);
    }
    table_end_cell(rows);
}

static void put_sources(task *work, const ush_sources *sources, const json_t *paths) {
    static const column fact_columns[] = {{.style = STYLE_FAINT}, {0}};
    static const column file_columns[] = {
        {.title = "Bytes", .aligns_right = true}, {.title = "Name"}, {.title = "Written to"}};
    table *rows = &work->rows;
    put_styled(work->out, work->file, STYLE_STRONG, work->color);
    put_string(work->out, "\n");
    table_begin(rows, fact_columns, COUNT_OF(fact_columns));
    add_fact(rows, "Main file", &sources->main_file, 1);
    add_fact(rows, "Entry point", &sources->entry_point, 1);
    add_fact(rows, "Profile", &sources->profile, 1);
    add_fact(rows, "Defines", sources->defines, sources->define_count);
    add_fact(rows, "Arguments", sources->arguments, sources->argument_count);
    if (!sources->file_count) {
        table_text(rows, "Note");
        table_text(rows, missing_source_advice(ush_shader_format(work->shader)));
    }
    put_table(work->out, rows, 2, work->color);

    table_begin(rows, file_columns, COUNT_OF(file_columns));
    for (uint32_t i = 0; i < sources->file_count; i++) {
        table_amount(rows, sources->files[i]->size);
        table_text(rows, *sources->files[i]->name ? sources->files[i]->name : "(no name)");
        table_text(rows, json_string_value(json_array_get(paths, i)));
    }
    put_section(work, 2);
}

static ush_status write_lines(folder *out, const char *name, const char *const *lines, uint32_t count,
                              ush_error *error) {
    ush_buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        put_escaped(&text, lines[i]);
        put_string(&text, "\n");
    }
    ush_status status = folder_write(out, name, text.data, text.size, error);
    ush_buffer_free(&text);
    return status;
}

/* The two lists go first, so that their names are always the same. With no `paths`, this only
 * finds out whether a file would be lost. */
static ush_status write_files(const task *work, const char *root, const ush_sources *sources, json_t *paths,
                              ush_error *error) {
    folder out;
    ush_status status = folder_open(&out, root, work->file, error);
    out.is_trial = !paths;
    if (!status)
        status = write_lines(&out, "arguments.txt", sources->arguments, sources->argument_count, error);
    if (!status)
        status = write_lines(&out, "defines.txt", sources->defines, sources->define_count, error);
    for (uint32_t i = 0; i < sources->file_count && !status; i++) {
        const ush_source_file *file = sources->files[i];
        status = folder_write(&out, file->name, file->text, file->size, error);
        if (paths)
            json_array_append_new(paths, json_string_nocheck(out.path.data));
    }
    folder_close(&out);
    return status;
}

static ush_status write_sources(const task *work, const char *root, const ush_sources *sources, json_t *paths,
                                ush_error *error) {
    if (work->is_one_of_several)
        return set_error(error, USH_ERROR_ARGUMENT, one_input_only);
    if (!(work->asked->switches & SWITCH_FORCE) && write_files(work, root, sources, NULL, error))
        return error->status;
    return write_files(work, root, sources, paths, error);
}

static ush_status extract(task *work, ush_error *error) {
    const char *root = ((const source_request *)work->asked)->root;
    const ush_sources *sources;
    ush_status status = read_sources(work->context, work->shader, &sources, error);
    if (status)
        return status;
    json_t *paths = json_array();
    if (!sources->file_count && !sources->argument_count)
        status =
            set_error(error, USH_ERROR_NOT_FOUND, missing_source_advice(ush_shader_format(work->shader)));
    else if (root)
        status = write_sources(work, root, sources, paths, error);
    if (!status)
        (work->wants_json ? put_json_sources : put_sources)(work, sources, paths);
    json_decref(paths);
    ush_sources_free(sources);
    return status;
}

static int run(const request *asked) {
    source_request whole = {*asked, asked->output_path};
    whole.listing.output_path = NULL;
    if (whole.root && strcmp(whole.root, "-") == 0)
        return usage_error(asked->command, "-o takes a folder, not '%s'", whole.root);
    file_facts first = {0};
    if (asked->file_count)
        system_path_facts(asked->files[0], &first);
    if (whole.root && (asked->file_count > 1 || asked->list_path || first.kind == FILE_FOLDER))
        return usage_error(asked->command, one_input_only, NULL);
    return run_batch(&whole.listing, &(batch_steps){.process = extract, .separates_files = true});
}

static const option_row source_options[] = {
    {"output", 'o', "DIR", "Write the files, arguments.txt and defines.txt into DIR", set_text,
     offsetof(request, output_path)},
    {"force", 0, NULL, "Replace files in DIR that hold something else", set_switch, SWITCH_FORCE},
    {0},
};

static const example examples[] = {
    {"List the files, defines and arguments", "source shader.pdb"},
    {"Write them into a folder", "source shader.pdb -o src"},
    {0},
};

const command source_command = {
    .name = "source",
    .operands = "FILE|FOLDER...",
    .summary = "List or write out the source files embedded in a shader or PDB",
    .description = "Lists the embedded source files, the defines and the compiler's arguments.\n"
                   "With -o it writes them out. Whatever their names, all stay inside DIR.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){source_options, json_options, name_list_options, batch_options,
                                    array_options, color_options, limit_options, help_options, NULL},
    .reads_any_wrapper = true,
    .run = run,
};
