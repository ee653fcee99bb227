/* The page in web/ is the same for every shader. It draws what follows it: the records of `info`,
 * `reflect` and `source`, and the annotated listing. Both are deflated and in base64, so no string of a
 * shader's is ever markup. */
#include "batch/batch.h"
#include "batch/mirror.h"
#include "batch/rewrite.h"
#include "commands/source.h"
#include "io/message.h"
#include "io/path.h"
#include "io/print.h"
#include "io/source_folder.h"
#include "options/limit.h"

#include <zlib.h>

/* From web/Embed.cmake. It ends in NUL. */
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

static ush_status make_page(rewrite_task *task, ush_error *error) {
    ush_buffer facts = {0}, listing = {0};
    ush_reflect_options reflect = reflect_options(task->options);
    source_folder folder = {.path = task->options->source_folder};
    ush_page_options page = {sizeof page, &reflect,   &sources_options,
                             &listing,    advice_for, folder.path ? find_in_source_folder : NULL,
                             &folder};
    /* A page is passed around, and the folders of whoever made it are no part of the shader. */
    ush_present_options present = {
        .size = sizeof present, .file = without_folders(task->file), .member = task->member};
    ush_status status =
        ush_present_page_data(task->context, task->shader, &page, &present, ush_buffer_writer(&facts), error);
    if (!status) {
        put_string(&task->result, (const char *)report_page);
        put_packed(&task->result, "facts", &facts);
        put_packed(&task->result, "listing", &listing);
    }
    close_source_folder(&folder);
    ush_buffer_free(&facts);
    ush_buffer_free(&listing);
    return status;
}

static ush_status make_page_in_folder(file_task *task, ush_error *error) {
    rewrite_task page = {.options = task->options,
                         .file = task->file,
                         .member = task->present.member,
                         .shader = task->shader,
                         .context = task->context,
                         .result = *task->out};
    ush_status status = make_page(&page, error);
    *task->out = page.result;
    return status;
}

static int run(const command_line *options) {
    if (means_folder(options->output_path))
        return run_batch(options, &(batch_steps){.process = make_page_in_folder, .file_suffix = ".html"});
    hold_output_in_memory();
    return run_view(options, make_page);
}

static const option_row page_options[] = {
    {"source-dir", 0, "DIR", "Add the source files that are not embedded, from here",
     SETS(set_text_once, source_folder)},
    {0},
};

static const example examples[] = {
    {"Write the page", "report shader.dxil -o shader.html"},
    {0},
};

const command report_command = {
    .name = "report",
    .operands = "FILE",
    .summary = "Write one HTML page that shows a shader",
    .description = "Writes a page with the shader's bindings, its buffers drawn as bytes, its inputs\n"
                   "and outputs, its parts by size, its source, and its annotated listing. Links lead\n"
                   "between an instruction and its source line, and from a binding, a member or a\n"
                   "value to its uses. The page needs no other file and no network.\n"
                   "If -o names a folder, or ends in a slash, each shader gets its own page there.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, page_options, specialize_options, debug_options,
                                    array_options, limit_options, help_options, NULL},
    .run = run,
};
