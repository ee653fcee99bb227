/* Takes the wrappers off an input, and tells the format of what is left. */
#include "api/shader.h"

#include "api/foreign.h"
#include "container/describe.h"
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
    {USH_WRAPPER_SMOLV, ushi_smolv_recognize, ushi_smolv_unwrap},
    {USH_WRAPPER_PDB, ushi_pdb_recognize, ushi_pdb_unwrap},
    {USH_WRAPPER_BITCODE, ushi_bare_dxil_recognize, ushi_bare_dxil_unwrap},
};

static const wrapper_calls *find_wrapper(view input) {
    for (size_t i = 0; i < COUNT_OF(binary_wrappers); i++)
        if (binary_wrappers[i].recognize(input))
            return &binary_wrappers[i];
    return NULL;
}

static bool is_bare(view input) {
    return ushi_container_recognize(input) || ushi_spirv_recognize(input);
}

static bool starts_like_shader(view head) {
    return is_bare(head) || find_wrapper(head);
}

static bool unwrap(job *work, arena *memory, const ush_open_options *options, ush_shader *shader) {
    view input = shader->bytes, inside = {0};
    if (shader->wrapper_count == MOST_WRAPPERS)
        return OVER_LIMIT(work, USH_LIMIT_FIXED, input.origin, "wrappers nest deeper than the limit of %d",
                          MOST_WRAPPERS);
    ush_wrapper *wrapper = ARENA_ZEROED(memory, ush_wrapper, 1);
    if (!wrapper)
        return false;
    const wrapper_calls *calls = find_wrapper(input);
    *wrapper = (ush_wrapper){.kind = calls ? calls->kind : USH_WRAPPER_ARRAY, .version = USH_NONE};
    if (calls ? !calls->unwrap(work, memory, input, wrapper, &inside)
              : shader->wrapper_count ||
                    !ushi_arrays_unwrap(work, memory, input, options, starts_like_shader, wrapper, &inside))
        return ushi_refuse_foreign(work, input);
    shader->wrappers[shader->wrapper_count++] = wrapper;
    if (wrapper->foreign_payload)
        return true;
    shader->bytes = inside;
    return inside.size || MALFORMED(work, input.origin, "the wrapper is empty");
}

static bool identify(job *work, arena *memory, const ush_open_options *options, ush_shader *shader) {
    while (!foreign_payload_of(shader) && !is_bare(shader->bytes))
        if (!unwrap(work, memory, options, shader))
            return false;
    view input = shader->bytes;
    shader->input_size = input.size;
    if (foreign_payload_of(shader))
        return true;
    if (!ushi_container_recognize(input)) {
        shader->format = USH_FORMAT_SPIRV;
        return ushi_spirv_open(work, input);
    }
    if (!ushi_container_open(work, input, &shader->box))
        return false;
    shader->bytes = shader->box.bytes;
    shader->format = ushi_container_holds_dxil(&shader->box) ? USH_FORMAT_DXIL : USH_FORMAT_DXBC;
    return true;
}

ush_status ush_open_with(ush_context *context, const void *data, size_t size, const ush_open_options *options,
                         ush_shader **shader, ush_error *error) {
    job work;
    view input;
    arena *memory = NULL;
    ush_shader *opened = NULL;
    ush_open_options chosen;
    COPY_OPTIONS(ush_open_options, &chosen, options, array);
    ushi_job_begin(&work, context, error);
    if (ushi_take_input(&work, data, size, &input))
        opened = ushi_result_create(&work, sizeof *opened, &memory);
    if (opened) {
        opened->bytes = input;
        identify(&work, memory, &chosen, opened);
    }
    *shader = ushi_result_finish(&work, opened);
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
    static const char *const names[] = {"array", "hex_text",     "bgfx",   "smolv",
                                        "pdb",   "dxil_program", "bitcode"};
    return NAME_IN(names, (size_t)kind, NULL);
}

bool ushi_holds_shader(job *work, const ush_shader *shader) {
    if (!shader)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the shader is NULL");
    const char *payload = foreign_payload_of(shader);
    bool is_pdb = payload && shader->wrappers[shader->wrapper_count - 1]->kind == USH_WRAPPER_PDB;
    return !payload ||
           FAIL(with_remedy(work, is_pdb ? USH_REMEDY_READ_SOURCES : USH_REMEDY_NONE), USH_ERROR_FORMAT,
                USH_NO_OFFSET, "there is no SPIR-V, DXIL or DXBC inside: it holds %s", payload);
}
