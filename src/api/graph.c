/* ush_graph. */
#include "api/shader.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"

static bool (*const graphers[FORMAT_COUNT])(job *work, view bytes, graph *out) = {
    [USH_FORMAT_SPIRV] = IF_SPIRV(ushi_spirv_graph),
    [USH_FORMAT_DXIL] = IF_DXIL(ushi_dxil_graph),
    [USH_FORMAT_DXBC] = IF_DXBC(ushi_dxbc_graph),
};

ush_status ush_graph(ush_context *context, const ush_shader *shader, const ush_graph_options *options,
                     ush_writer writer, ush_error *error) {
    job work;
    graph out;
    ush_graph_options chosen;
    COPY_OPTIONS(ush_graph_options, &chosen, options, names_only);
    ushi_job_begin(&work, context, error);
    if (ushi_require_one_program(&work, shader, "graph") &&
        ushi_graph_open(&out, &work, writer, chosen.function, chosen.names_only) &&
        graphers[shader->format](&work, bytes_to_read(shader), &out))
        ushi_graph_close(&out);
    return ushi_job_end(&work);
}
