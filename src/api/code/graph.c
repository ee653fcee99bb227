/* ush_graph. */
#include "api/code/code.h"
#include "d3d9/d3d9.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static bool (*const graphers[FORMAT_COUNT])(job *work, view bytes, graph *out) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_graph),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_graph),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_graph),
    [USH_FORMAT_D3D9] = IF_D3D9(ushi_d3d9_graph),
};

static void draw_graph(job *work, const ush_shader *shader, graph *out) {
    if (graphers[shader->format](work, bytes_to_read(shader), out))
        ushi_graph_close(out);
}

static void draw_with_comments(job *work, const ush_shader *shader, const ush_code_options *options,
                               graph *out) {
    commented_code comments;
    ush_code_options chosen;
    COPY_OPTIONS(ush_code_options, &chosen, options, find_source_user);
    chosen.list_flags = 0;
    if (ushi_begin_comments(&comments, work, shader, &chosen, false)) {
        ushi_graph_add_comments(out, &comments.lines.hook);
        draw_graph(work, shader, out);
    }
    ush_code_free(ushi_end_comments(&comments));
}

ush_status ush_graph(ush_context *context, const ush_shader *shader, const ush_graph_options *options,
                     ush_writer writer, ush_error *error) {
    job work;
    graph out;
    ush_graph_options chosen;
    COPY_OPTIONS(ush_graph_options, &chosen, options, comments);
    ushi_job_begin(&work, context, error);
    if (!ushi_require_one_program(&work, shader, "graph") ||
        !ushi_graph_open(&out, &work, writer, chosen.function, chosen.names_only))
        return ushi_job_end(&work);
    if (chosen.comments && !chosen.names_only)
        draw_with_comments(&work, shader, chosen.comments, &out);
    else
        draw_graph(&work, shader, &out);
    return ushi_job_end(&work);
}
