/* ush_open: takes the wrappers off an input, and tells the format of what is left. */
#include "api/open/shader.h"

#include "api/open/foreign.h"
#include "container/pdb/msf.h"
#include "d3d9/magic.h"
#include "spirv/magic.h"
#include "spirv/spirv.h"
#include "wrappers/arrays.h"
#include "wrappers/wrappers.h"

typedef struct wrapper_calls {
    ush_wrapper_kind kind;
    bool (*recognize)(view input);
    bool (*unwrap)(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside);
} wrapper_calls;

static const wrapper_calls binary_wrappers[] = {
    {USH_WRAPPER_BGFX, ushi_bgfx_recognize, ushi_bgfx_unwrap},
    {USH_WRAPPER_SMOLV, IF_SPIRV(ushi_smolv_recognize), IF_SPIRV(ushi_smolv_unwrap)},
    {USH_WRAPPER_PDB, ushi_msf_recognize, ushi_pdb_unwrap},
    {USH_WRAPPER_BITCODE, IF_DXIL(ushi_bare_dxil_recognize), IF_DXIL(ushi_bare_dxil_unwrap)},
    {USH_WRAPPER_REFLECTION, IF_DXIL(ushi_reflection_file_recognize), IF_DXIL(ushi_reflection_file_unwrap)},
};

static const wrapper_calls *find_wrapper(view input) {
    for (size_t i = 0; i < COUNT_OF(binary_wrappers); i++)
        if (binary_wrappers[i].recognize && binary_wrappers[i].recognize(input))
            return &binary_wrappers[i];
    return NULL;
}

static bool open_spirv(job *work, ush_shader *shader) {
    bool (*const check_header)(job * work, view bytes) = IF_SPIRV(ushi_spirv_open);
    shader->format = USH_FORMAT_SPIRV;
    return check_header ? check_header(work, shader->bytes) : ushi_require_format(work, shader->format);
}

static bool open_container(job *work, ush_shader *shader) {
    if (!ushi_container_open(work, shader->bytes, &shader->box))
        return false;
    shader->bytes = shader->box.bytes;
    return ushi_container_format(work, &shader->box, &shader->format);
}

static bool open_d3d9(job *work, ush_shader *shader) {
    shader->format = USH_FORMAT_D3D9;
    return ushi_require_format(work, shader->format);
}

/* What a shader with no wrapper can start as. */
typedef struct binary_calls {
    bool (*recognize)(view input);
    bool (*open)(job *work, ush_shader *shader);
} binary_calls;

static const binary_calls *find_binary(view input) {
    static const binary_calls binaries[] = {
        {ushi_container_recognize, open_container}, {is_spirv, open_spirv}, {is_d3d9, open_d3d9}};
    for (size_t i = 0; i < COUNT_OF(binaries); i++)
        if (binaries[i].recognize(input))
            return &binaries[i];
    return NULL;
}

bool ushi_starts_like_shader(view head) {
    return find_binary(head) || find_wrapper(head);
}

static bool unwrap(job *work, arena *memory, const ush_open_options *options, ush_shader *shader) {
    view input = shader->bytes, inside = {0};
    if (shader->wrapper_count == MAX_WRAPPERS)
        return OVER_LIMIT(work, USH_LIMIT_FIXED, input.origin, "wrappers nest deeper than the limit of %d",
                          MAX_WRAPPERS);
    ush_wrapper *wrapper = ARENA_ZEROED(memory, ush_wrapper, 1);
    if (!wrapper)
        return false;
    const wrapper_calls *calls = find_wrapper(input);
    *wrapper = (ush_wrapper){.kind = calls ? calls->kind : USH_WRAPPER_ARRAY, .version = USH_NONE};
    if (calls ? !calls->unwrap(work, memory, input, wrapper, &inside)
              : shader->wrapper_count || !ushi_arrays_unwrap(work, memory, input, options,
                                                             ushi_starts_like_shader, wrapper, &inside))
        return ushi_refuse_foreign(work, input);
    shader->wrappers[shader->wrapper_count++] = wrapper;
    if (wrapper->foreign_payload)
        return true;
    shader->bytes = inside;
    return inside.size || MALFORMED(work, input.origin, "the wrapper is empty");
}

static bool identify(job *work, arena *memory, const ush_open_options *options, ush_shader *shader) {
    while (!foreign_payload_of(shader) && !find_binary(shader->bytes))
        if (!unwrap(work, memory, options, shader))
            return false;
    shader->input_size = shader->bytes.size;
    return foreign_payload_of(shader) || find_binary(shader->bytes)->open(work, shader);
}

ush_shader *ushi_shader_open_wrapped(job *work, const ush_shader *start, const ush_open_options *options) {
    arena *memory = NULL;
    ush_open_options chosen;
    COPY_OPTIONS(ush_open_options, &chosen, options, array);
    ush_shader *opened = ushi_result_create(work, sizeof *opened, &memory);
    if (opened) {
        *opened = *start;
        identify(work, memory, &chosen, opened);
    }
    return ushi_result_finish(work, opened);
}

ush_shader *ushi_shader_open(job *work, const void *data, size_t size, const ush_open_options *options) {
    ush_shader start = {0};
    return ushi_take_input(work, data, size, &start.bytes) ? ushi_shader_open_wrapped(work, &start, options)
                                                           : NULL;
}

ush_status ush_open_with(ush_context *context, const void *data, size_t size, const ush_open_options *options,
                         ush_shader **shader, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    *shader = ushi_shader_open(&work, data, size, options);
    return ushi_job_end(&work);
}

ush_status ush_open(ush_context *context, const void *data, size_t size, ush_shader **shader,
                    ush_error *error) {
    return ush_open_with(context, data, size, NULL, shader, error);
}

void ush_close(ush_shader *shader) {
    ushi_result_free(shader);
}

ush_format ush_shader_format(const ush_shader *shader) {
    return shader ? shader->format : USH_FORMAT_UNKNOWN;
}

const void *ush_shader_data(const ush_shader *shader) {
    return shader ? shader->bytes.data : NULL;
}

size_t ush_shader_size(const ush_shader *shader) {
    return shader ? shader->bytes.size : 0;
}

const ush_wrapper *ush_shader_wrapper(const ush_shader *shader, uint32_t index) {
    return shader && index < shader->wrapper_count ? shader->wrappers[index] : NULL;
}

const char *ush_wrapper_kind_name(ush_wrapper_kind kind) {
    static const char *const names[] = {"array",  "hex_text",     "bgfx",      "smolv",
                                        "pdb",    "dxil_program", "bitcode",   "reflection",
                                        "effect", "library",      "other_data"};
    return NAME_IN(names, (size_t)kind, NULL);
}
