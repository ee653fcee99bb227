#include "batch/batch.h"
#include "batch/mirror.h"
#include "batch/rewrite.h"
#include "commands/source.h"
#include "common/page.h"
#include "common/source_folder.h"
#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"

#define ZLIB_CONST
#include <zlib.h>

enum { DEFLATE_LEVEL = 4, LARGE_SHADER = 4 << 20 };

/* The page's texts are many times the size of the shader, so they are deflated as they are written. */
typedef struct deflater {
    z_stream stream;
    ush_buffer packed;
} deflater;

static bool run_deflate(deflater *self, int flush) {
    Bytef piece[16 << 10];
    do {
        self->stream.next_out = piece;
        self->stream.avail_out = sizeof piece;
        if (deflate(&self->stream, flush) == Z_STREAM_ERROR ||
            !append_bytes(&self->packed, piece, sizeof piece - self->stream.avail_out))
            return false;
    } while (!self->stream.avail_out);
    return true;
}

static bool deflate_text(void *user, const void *bytes, size_t size) {
    deflater *self = user;
    self->stream.next_in = bytes;
    self->stream.avail_in = (uInt)size;
    return self->stream.avail_in == size && run_deflate(self, Z_NO_FLUSH);
}

static bool finish_deflating(void *user, ush_buffer *packed) {
    deflater *self = user;
    return run_deflate(self, Z_FINISH) && append_bytes(packed, self->packed.data, self->packed.size);
}

static ush_status make_page(rewrite_task *task, ush_error *error) {
    ush_reflect_options reflect = reflect_options(task->options);
    source_folder folder = {.path = task->options->source_folder, .reader = regular_files};
    ush_page_options page = {.size = sizeof page,
                             .reflect = &reflect,
                             .sources = &sources_options,
                             .advice_for = advice_for,
                             .find_source = folder.path ? find_in_source_folder : NULL,
                             .find_source_user = &folder};
    ush_present_options names = {.size = sizeof names, .file = task->file, .member = task->member};
    int level = ush_shader_size(task->shader) < LARGE_SHADER ? DEFLATE_LEVEL : Z_BEST_SPEED;
    deflater deflaters[PAGE_TEXT_COUNT] = {0};
    text_compressor compressors[PAGE_TEXT_COUNT];
    ush_status status = USH_OK;
    for (size_t i = 0; i < PAGE_TEXT_COUNT; i++) {
        compressors[i] = (text_compressor){{deflate_text, &deflaters[i]}, finish_deflating};
        if (deflateInit(&deflaters[i].stream, level) != Z_OK)
            status = lack_memory(error);
    }
    if (!status)
        status = write_page(task->context, task->shader, page, names, compressors, &task->result, error);
    for (size_t i = 0; i < PAGE_TEXT_COUNT; i++) {
        deflateEnd(&deflaters[i].stream);
        ush_buffer_free(&deflaters[i].packed);
    }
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
