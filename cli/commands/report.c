/* The page in report/ is the same for every shader. It draws what follows it: the records of `info`,
 * `reflect` and `source`, and the listing. Both are deflated and in base64, so no string of a shader's is
 * ever markup. */
#include "batch/rewrite.h"
#include "commands/info.h"
#include "commands/source.h"
#include "io/message.h"
#include "io/path.h"
#include "io/unicode.h"
#include "options/limit.h"
#include "present/reflect_json.h"

#include <zlib.h>

/* From report/Embed.cmake. It ends in NUL. */
extern const unsigned char report_page[];

enum { DEFLATE_LEVEL = 4, LONG_TEXT = 16 << 20 };

static void put_base64(ush_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        char group[] = "====";
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        put_bytes(out, group, 4);
    }
}

static void put_packed(ush_buffer *out, const char *name, const ush_buffer *text) {
    uLongf size = compressBound((uLong)text->size);
    ush_buffer packed = {resize(NULL, size, 1), 0, size};
    int level = text->size < LONG_TEXT ? DEFLATE_LEVEL : Z_BEST_SPEED;
    if ((uLong)text->size != text->size ||
        compress2((Bytef *)packed.data, &size, (const Bytef *)text->data, (uLong)text->size, level))
        run_out_of_memory();
    put_format(out, "<script type=\"text/plain\" id=\"packed-%s\">", name);
    put_base64(out, (const uint8_t *)packed.data, size);
    put_string(out, "</script>\n");
    ush_buffer_free(&packed);
}

/* A section that the file cannot give. It is a warning as well. */
static json_t *problem_record(const rewrite_task *work, const char *section, ush_error *error) {
    json_t *record = json_object();
    ush_buffer text = {0};
    put_format(&text, "no %s", section);
    put_position(&text, error);
    put_cause(&text, error);
    set_string(record, "problem", text.data);
    set_error(error, USH_OK, text.data);
    report(work->file, error);
    ush_buffer_free(&text);
    return record;
}

static json_t *describe(const rewrite_task *work) {
    const ush_info *info;
    ush_error error;
    if (ush_describe(work->context, work->shader, &info, &error))
        return problem_record(work, "summary", &error);
    json_t *record = info_record(NULL, work->shader, info);
    ush_info_free(info);
    return record;
}

/* NULL if it fails with --specialize, since the fault may be the option's. */
static json_t *reflect(const rewrite_task *work, ush_error *error) {
    ush_reflect_options options = reflect_options(work->asked);
    const ush_reflection *reflection;
    if (ush_reflect(work->context, work->shader, &options, &reflection, error))
        return options.specialization_count ? NULL : problem_record(work, "reflection", error);
    survey found;
    json_t *record = survey_reflection(reflection, true, &found, error)
                         ? problem_record(work, "reflection", error)
                         : reflection_record(NULL, &found);
    survey_free(&found);
    ush_reflection_free(reflection);
    return record;
}

/* JSON cannot hold a byte that is not UTF-8, so it becomes \xNN. The page escapes the rest. */
static void set_source_text(json_t *object, const ush_source_file *file) {
    ush_buffer text = {0};
    for (const char *at = file->text; at < file->text + file->size;) {
        character next = read_character(at);
        if (next.code == NOT_UTF8 || !next.code)
            put_format(&text, "\\x%02x", (unsigned)(uint8_t)*at);
        else
            put_bytes(&text, at, next.size);
        at += next.size;
    }
    set_string(object, "text", text.size ? text.data : "");
    ush_buffer_free(&text);
}

static json_t *gather_sources(const rewrite_task *work) {
    const ush_sources *sources;
    ush_error error;
    if (read_sources(work->context, work->shader, &sources, &error))
        return problem_record(work, "source", &error);
    ush_format format = ush_shader_format(work->shader);
    json_t *record = sources_record(NULL, format, sources, NULL);
    for (uint32_t i = 0; i < sources->file_count; i++)
        set_source_text(json_array_get(json_object_get(record, "files"), i), sources->files[i]);
    if (!sources->file_count)
        set_string(record, "problem", missing_source_advice(format));
    ush_sources_free(sources);
    return record;
}

static json_t *list(const rewrite_task *work, ush_buffer *listing) {
    ush_list_options options = {.size = sizeof options, .flags = USH_LIST_COLOR | USH_LIST_ESCAPE_CONTROLS};
    ush_error error;
    if (!ush_list(work->context, work->shader, &options, ush_buffer_writer(listing), &error))
        return json_object();
    listing->size = 0;
    return problem_record(work, "listing", &error);
}

static ush_status make_page(rewrite_task *work, ush_error *error) {
    json_t *reflection = reflect(work, error);
    if (!reflection)
        return error->status;
    ush_buffer facts = {0}, listing = {0};
    /* A page is passed around, and the folders of whoever made it are no part of the shader. */
    json_t *record = new_record(without_folders(work->file), ush_shader_format(work->shader));
    set_string(record, "format_title", format_title(ush_shader_format(work->shader)));
    json_object_set_new(record, "info", describe(work));
    json_object_set_new(record, "reflection", reflection);
    json_object_set_new(record, "sources", gather_sources(work));
    json_object_set_new(record, "listing", list(work, &listing));
    put_record(&facts, record, false);
    put_string(&work->result, (const char *)report_page);
    put_packed(&work->result, "facts", &facts);
    put_packed(&work->result, "listing", &listing);
    ush_buffer_free(&facts);
    ush_buffer_free(&listing);
    return USH_OK;
}

static int run(const request *asked) {
    hold_output_in_memory();
    return run_extraction(asked, make_page, NULL);
}

static const example examples[] = {
    {"Write the page", "report shader.dxil -o shader.html"},
    {0},
};

const command report_command = {
    .name = "report",
    .operands = "FILE",
    .summary = "Write one HTML page that shows a shader",
    .description = "Writes a page with the shader's bindings, its buffers drawn as bytes, its inputs\n"
                   "and outputs, its parts by size, its embedded source, and a listing in which each\n"
                   "id leads to its definition. The page needs no other file and no network.",
    .examples = examples,
    .option_groups = (const option_row *const[]){output_options, specialize_options, array_options,
                                                 limit_options, help_options, NULL},
    .run = run,
};
