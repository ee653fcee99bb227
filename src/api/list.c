/* ush_list. */
#include "api/code.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"
#include "llvm/print/paint.h"

typedef struct lister {
    bool (*list)(job *work, view bytes, uint32_t flags, text *out);
    line_painter *paint_line; /* NULL if `list` adds the colours itself. */
} lister;

static const lister listers[FORMAT_COUNT] = {
    [USH_FORMAT_SPIRV] = {IF_SPIRV(ushi_spirv_list), NULL},
    [USH_FORMAT_DXIL] = {IF_DXIL(ushi_dxil_list), IF_DXIL(ushi_llvm_paint_line)},
    [USH_FORMAT_DXBC] = {IF_DXBC(ushi_dxbc_list), IF_DXBC(ushi_dxbc_paint_line)},
};

bool ushi_shader_list(job *work, const ush_shader *shader, uint32_t flags, line_hook *hook,
                      ush_writer writer) {
    const lister *calls = &listers[shader->format];
    text out;
    highlighter colors;
    bool paints = flags & USH_LIST_COLOR && calls->paint_line;
    if ((paints && !ushi_highlighter_open(&colors, work, calls->paint_line, &writer)) ||
        !ushi_text_open(&out, work, writer, flags))
        return false;
    out.hook = hook;
    ushi_text_write_in_place(&out);
    calls->list(work, bytes_to_read(shader), flags, &out);
    return ushi_text_flush(&out) && (!paints || ushi_highlighter_flush(&colors));
}

ush_status ush_list(ush_context *context, const ush_shader *shader, const ush_list_options *options,
                    ush_writer writer, ush_error *error) {
    job work;
    ush_list_options chosen;
    COPY_OPTIONS(ush_list_options, &chosen, options, flags);
    ushi_job_begin(&work, context, error);
    if (ushi_require_one_program(&work, shader, "list"))
        ushi_shader_list(&work, shader, chosen.flags, NULL, writer);
    return ushi_job_end(&work);
}
