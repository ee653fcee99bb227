#include "batch/batch.h"
#include "batch/mirror.h"
#include "batch/rewrite.h"
#include "commands/source.h"
#include "common/page.h"
#include "common/source_folder.h"
#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"

#include <zlib.h>

enum { DEFLATE_LEVEL = 4, LONG_TEXT = 16 << 20 };

static bool compress_with_zlib(void *user, const void *bytes, size_t size, ush_buffer *packed) {
    (void)user;
    uLongf room = compressBound((uLong)size);
    *packed = (ush_buffer){resize(packed->data, room, 1), 0, room};
    int level = size < LONG_TEXT ? DEFLATE_LEVEL : Z_BEST_SPEED;
    bool is_packed =
        (uLong)size == size && !compress2((Bytef *)packed->data, &room, bytes, (uLong)size, level);
    packed->size = room;
    return is_packed;
}

static ush_status make_page(rewrite_task *task, ush_error *error) {
    ush_reflect_options reflect = reflect_options(task->options);
    source_folder folder = {.path = task->options->source_folder, .reader = regular_files};
    ush_page_options page = {sizeof page, &reflect,   &sources_options,
                             NULL,        advice_for, folder.path ? find_in_source_folder : NULL,
                             &folder};
    ush_present_options names = {.size = sizeof names, .file = task->file, .member = task->member};
    ush_status status =
        write_page(task->context, task->shader, page, names, compress_with_zlib, NULL, &task->result, error);
    close_source_folder(&folder);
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
