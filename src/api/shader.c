/* The front door: hands an open shader to its format. */
#include "api/shader.h"

#include "container/describe.h"
#include "container/digest.h"
#include "dxbc/dxbc.h"
#include "dxil/dxil.h"
#include "spirv/spirv.h"
#include "llvm/print/print.h"

/* For a container, `describe` and `verify` add to what the container itself gives. */
typedef struct format_calls {
    bool (*list)(job *work, view bytes, uint32_t flags, text *out);
    line_painter *paint_line; /* NULL if `list` adds the colours itself. */
    bool (*graph)(job *work, view bytes, graph *out);
    bool (*reflect)(job *work, view bytes, reflection_builder *builder);
    bool (*describe)(job *work, view bytes, info_builder *builder);
    bool (*verify)(job *work, view bytes);
} format_calls;

static const format_calls formats[] = {
    [USH_FORMAT_SPIRV] =
        {
            .list = ushi_spirv_list,
            .graph = ushi_spirv_graph,
            .reflect = ushi_spirv_reflect,
            .describe = ushi_spirv_describe,
            .verify = ushi_spirv_verify,
        },
    [USH_FORMAT_DXIL] =
        {
            .list = ushi_dxil_list,
            .paint_line = ushi_llvm_paint_line,
            .graph = ushi_dxil_graph,
            .reflect = ushi_dxil_reflect,
            .describe = ushi_dxil_describe,
            .verify = ushi_dxil_verify,
        },
    [USH_FORMAT_DXBC] =
        {
            .list = ushi_dxbc_list,
            .paint_line = ushi_dxbc_paint_line,
            .graph = ushi_dxbc_graph,
            .reflect = ushi_dxbc_reflect,
            .describe = ushi_dxbc_describe,
            .verify = ushi_dxbc_verify,
        },
};

static bool is_single_shader(job *work, const ush_shader *shader, const char *verb) {
    static const struct {
        const char *part, *detail;
        ush_remedy remedy;
    } cases[] = {
        {"FX10", "; its shaders are inside part FX10", USH_REMEDY_SCAN},
        {"LIBF", "; each function is a container in a LIBF part", USH_REMEDY_SCAN},
        {"SRCI", "; a slim PDB (dxc -Zs) holds no program, so use the shader itself",
         USH_REMEDY_READ_SOURCES},
        {NULL, "", USH_REMEDY_READ_PARTS},
    };
    const char *contents = is_container(shader) ? ushi_container_contents(&shader->box) : NULL;
    if (!contents)
        return true;
    size_t i = 0;
    while (cases[i].part && !ushi_container_find(&shader->box, cases[i].part).data)
        i++;
    return UNSUPPORTED(with_remedy(work, cases[i].remedy), shader->bytes.origin,
                       "cannot %s this container: it is not a single shader (%s)%s", verb, contents,
                       cases[i].detail);
}

static bool list(job *work, const ush_shader *shader, uint32_t flags, ush_writer writer) {
    const format_calls *calls = &formats[shader->format];
    if (!is_single_shader(work, shader, "list"))
        return false;
    text out;
    highlighter colors;
    bool paints = flags & USH_LIST_COLOR && calls->paint_line;
    if ((paints && !ushi_highlighter_open(&colors, work, calls->paint_line, &writer)) ||
        !ushi_text_open(&out, work, writer, flags))
        return false;
    ushi_text_write_in_place(&out);
    calls->list(work, shader->bytes, flags, &out);
    return ushi_text_flush(&out) && (!paints || ushi_highlighter_flush(&colors));
}

ush_status ush_list(ush_context *context, const ush_shader *shader, const ush_list_options *options,
                    ush_writer writer, ush_error *error) {
    job work;
    ush_list_options chosen;
    COPY_OPTIONS(ush_list_options, &chosen, options, flags);
    ushi_job_begin(&work, context, error);
    if (ushi_holds_shader(&work, shader))
        list(&work, shader, chosen.flags, writer);
    return ushi_job_end(&work);
}

ush_status ush_graph(ush_context *context, const ush_shader *shader, const ush_graph_options *options,
                     ush_writer writer, ush_error *error) {
    job work;
    graph out;
    ush_graph_options chosen;
    COPY_OPTIONS(ush_graph_options, &chosen, options, names_only);
    ushi_job_begin(&work, context, error);
    if (ushi_holds_shader(&work, shader) && is_single_shader(&work, shader, "graph") &&
        ushi_graph_open(&out, &work, writer, chosen.function, chosen.names_only) &&
        formats[shader->format].graph(&work, shader->bytes, &out))
        ushi_graph_close(&out);
    return ushi_job_end(&work);
}

const ush_reflection *ushi_shader_reflect(job *work, const ush_shader *shader,
                                          const ush_reflect_options *options) {
    const format_calls *calls = &formats[shader->format];
    if (!is_single_shader(work, shader, "reflect"))
        return NULL;
    reflection_builder builder;
    if (ushi_reflection_begin(&builder, work, shader->format, options))
        calls->reflect(work, shader->bytes, &builder);
    return ushi_reflection_finish(&builder);
}

ush_status ush_reflect(ush_context *context, const ush_shader *shader, const ush_reflect_options *options,
                       const ush_reflection **reflection, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    *reflection = ushi_holds_shader(&work, shader) ? ushi_shader_reflect(&work, shader, options) : NULL;
    return ushi_job_end(&work);
}

static bool fill_info(job *work, const ush_shader *shader, info_builder *builder) {
    if (foreign_payload_of(shader)) {
        builder->result->contents = ushi_keep_name(builder->memory, foreign_payload_of(shader));
        return true;
    }
    const format_calls *calls = &formats[shader->format];
    if (is_container(shader) && !ushi_container_describe(work, &shader->box, builder))
        return false;
    return calls->describe(work, shader->bytes, builder);
}

static const ush_info *describe(job *work, const ush_shader *shader) {
    info_builder builder;
    if (ushi_info_begin(&builder, work, shader->format, shader->bytes.size))
        fill_info(work, shader, &builder);
    return ushi_info_finish(&builder);
}

ush_status ush_describe(ush_context *context, const ush_shader *shader, const ush_info **info,
                        ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    *info = shader ? describe(&work, shader) : NULL;
    if (!shader)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the shader is NULL");
    return ushi_job_end(&work);
}

/* DXC never signs the container in a PDB, and no driver loads it. */
static bool is_unsigned_in_pdb(const ush_shader *shader, ush_digest_state state) {
    return state == USH_DIGEST_UNSIGNED && shader->wrapper_count &&
           shader->wrappers[shader->wrapper_count - 1]->kind == USH_WRAPPER_PDB;
}

static bool verify_parts(job *work, const container *box) {
    ush_format format = ushi_container_holds_dxil(box) ? USH_FORMAT_DXIL : USH_FORMAT_DXBC;
    return ushi_container_check_parts(work, box) && formats[format].verify(work, box->bytes);
}

bool ushi_verify_contents(job *work, const container *box) {
    return ushi_container_check_layout(work, box, box->bytes.size) && verify_parts(work, box);
}

/* The digest is judged last: its errors advise signing, which would not mend a malformed file. */
static bool verify(job *work, const ush_shader *shader, uint32_t flags, ush_digest_state *state) {
    const format_calls *calls = &formats[shader->format];
    if (!is_container(shader))
        return calls->verify(work, shader->bytes);
    uint8_t expected[CONTAINER_DIGEST_SIZE];
    *state = ushi_container_digest(&shader->box, expected);
    return ushi_container_check_layout(work, &shader->box, shader->input_size) &&
           (flags & USH_VERIFY_QUICK || verify_parts(work, &shader->box)) &&
           (is_unsigned_in_pdb(shader, *state) || ushi_container_check_digest(work, &shader->box, *state));
}

ush_status ush_verify_with(ush_context *context, const ush_shader *shader, const ush_verify_options *options,
                           ush_digest_state *digest_state, ush_error *error) {
    job work;
    ush_digest_state state = USH_DIGEST_NOT_APPLICABLE;
    ush_verify_options chosen;
    COPY_OPTIONS(ush_verify_options, &chosen, options, flags);
    ushi_job_begin(&work, context, error);
    if (ushi_holds_shader(&work, shader))
        verify(&work, shader, chosen.flags, &state);
    if (digest_state)
        *digest_state = state;
    return ushi_job_end(&work);
}

ush_status ush_verify(ush_context *context, const ush_shader *shader, ush_error *error) {
    return ush_verify_with(context, shader, NULL, NULL, error);
}
