#include "api/open/shader.h"

#include "container/describe.h"

bool ushi_require_format(job *work, ush_format format) {
    const ush_format_traits *traits = ush_format_traits_of(format);
    return traits->is_built || UNSUPPORTED(work, USH_NO_OFFSET,
                                           "this is %s, and the library was built without it", traits->title);
}

/* Parts alone, such as a root signature, count as DXBC, but a build with only DXIL needs them too. */
bool ushi_container_format(job *work, const container *box, ush_format *format) {
    *format = ushi_container_holds_dxil(box) || ushi_container_holds_only_reflection(box) ? USH_FORMAT_DXIL
                                                                                          : USH_FORMAT_DXBC;
    bool is_parts_alone = !USH_WITH_DXBC && USH_WITH_DXIL && ushi_container_contents(box) &&
                          !ushi_container_find(box, "FX10").data && !ushi_container_find(box, "LIBF").data;
    return is_parts_alone || ushi_require_format(work, *format);
}

bool ushi_require_shader(job *work, const ush_shader *shader) {
    if (!shader)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the shader is NULL");
    note_input_size(work, bytes_to_read(shader).size);
    const char *payload = foreign_payload_of(shader);
    return !payload ||
           FAIL(with_remedy(work, is_from_pdb(shader) ? USH_REMEDY_READ_SOURCES : USH_REMEDY_NONE),
                USH_ERROR_FORMAT, USH_NO_OFFSET, "there is no SPIR-V, DXIL or DXBC inside: it holds %s",
                payload);
}

bool ushi_require_one_program(job *work, const ush_shader *shader, const char *verb) {
    static const struct {
        const char *part, *detail;
        ush_remedy remedy;
    } cases[] = {
        {"FX10", "; its shaders are its members", USH_REMEDY_SCAN},
        {"LIBF", "; its functions are its members", USH_REMEDY_SCAN},
        {"SRCI", "; a slim PDB (dxc -Zs) holds no program, so use the shader itself",
         USH_REMEDY_READ_SOURCES},
        {"STAT", "; it holds no program, so use the shader itself", USH_REMEDY_READ_PARTS},
        {NULL, "", USH_REMEDY_READ_PARTS},
    };
    if (!ushi_require_shader(work, shader))
        return false;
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
