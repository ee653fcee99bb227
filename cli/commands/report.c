/* The page in web/ is the same for every shader. It draws what follows it: the records of `info`,
 * `reflect` and `source`, and the annotated listing. Both are deflated and in base64, so no string of a
 * shader's is ever markup. */
#include "batch/rewrite.h"
#include "commands/source.h"
#include "io/message.h"
#include "io/path.h"
#include "io/print.h"
#include "io/source_folder.h"
#include "options/limit.h"

#define ZLIB_CONST
#include <zlib.h>

/* From web/Embed.cmake. It ends in NUL. */
extern const unsigned char report_page[];

enum { DEFLATE_LEVEL = 4, LONG_TEXT = 16 << 20, FACTS_FOR_A_BYTE = 8 };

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

/* Deflates text as it comes, and adds it to the page. */
typedef struct packer {
    ush_buffer *page;
    z_stream stream;
    uint8_t packed[3 << 12]; /* Whole groups of base64. */
} packer;

static void begin_packed(packer *self, ush_buffer *page, const char *name, size_t expected_size) {
    self->page = page;
    self->stream = (z_stream){.next_out = self->packed, .avail_out = sizeof self->packed};
    if (deflateInit(&self->stream, expected_size < LONG_TEXT ? DEFLATE_LEVEL : Z_BEST_SPEED))
        run_out_of_memory();
    put_format(page, "<script type=\"text/plain\" id=\"packed-%s\">", name);
}

/* True once the stream has ended. */
static bool pack_some(packer *self, int flush) {
    bool has_ended = deflate(&self->stream, flush) == Z_STREAM_END;
    if (has_ended || !self->stream.avail_out) {
        put_base64(self->page, self->packed, sizeof self->packed - self->stream.avail_out);
        self->stream.next_out = self->packed;
        self->stream.avail_out = sizeof self->packed;
    }
    return has_ended;
}

/* No write passes the 2 GiB of a listing with tokens, so zlib's count holds it. */
static bool pack(void *user, const void *bytes, size_t size) {
    packer *self = user;
    self->stream.next_in = bytes;
    self->stream.avail_in = (uInt)size;
    while (self->stream.avail_in)
        pack_some(self, Z_NO_FLUSH);
    return true;
}

static void end_packed(packer *self) {
    while (!pack_some(self, Z_FINISH))
        continue;
    deflateEnd(&self->stream);
    put_string(self->page, "</script>\n");
}

static ush_status make_page(rewrite_task *task, ush_error *error) {
    ush_buffer listing = {0};
    packer text;
    ush_reflect_options reflect = reflect_options(task->options);
    source_folder folder = {.path = task->options->source_folder};
    ush_page_options page = {sizeof page, &reflect,   &sources_options,
                             &listing,    advice_for, folder.path ? find_in_source_folder : NULL,
                             &folder};
    /* A page is passed around, and the folders of whoever made it are no part of the shader. */
    ush_present_options present = {.size = sizeof present, .file = without_folders(task->file)};
    put_string(&task->result, (const char *)report_page);
    begin_packed(&text, &task->result, "facts", ush_shader_size(task->shader) * FACTS_FOR_A_BYTE);
    ush_status status =
        ush_present_page_data(task->context, task->shader, &page, &present, (ush_writer){pack, &text}, error);
    end_packed(&text);
    if (!status) {
        begin_packed(&text, &task->result, "listing", listing.size);
        pack(&text, listing.data, listing.size);
        end_packed(&text);
    }
    close_source_folder(&folder);
    ush_buffer_free(&listing);
    return status;
}

static int run(const command_line *options) {
    hold_output_in_memory();
    return run_extraction(options, make_page, NULL);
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
                   "value to its uses. The page needs no other file and no network.",
    .examples = examples,
    .option_groups =
        (const option_row *const[]){output_options, page_options, specialize_options, debug_options,
                                    array_options, limit_options, help_options, NULL},
    .run = run,
};
