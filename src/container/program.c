#include "container/program.h"

enum {
    TOKEN_HEADER_SIZE = 8,
    MAGIC_AT = 8,
    DXIL_VERSION_AT = 12,
    BITCODE_OFFSET_AT = 16,
    BITCODE_SIZE_AT = 20,
    PROGRAM_HEADER_SIZE = 24
};

static const struct {
    ush_stage stage;
    const char *prefix;
} shader_kinds[] = {
    [SHADER_PIXEL] = {USH_STAGE_FRAGMENT, "ps"},
    [SHADER_VERTEX] = {USH_STAGE_VERTEX, "vs"},
    [SHADER_GEOMETRY] = {USH_STAGE_GEOMETRY, "gs"},
    [SHADER_HULL] = {USH_STAGE_TESSELLATION_CONTROL, "hs"},
    [SHADER_DOMAIN] = {USH_STAGE_TESSELLATION_EVALUATION, "ds"},
    [SHADER_COMPUTE] = {USH_STAGE_COMPUTE, "cs"},
    [SHADER_LIBRARY] = {USH_STAGE_FUNCTION, "lib"},
    [SHADER_RAY_GENERATION] = {USH_STAGE_RAY_GENERATION, NULL},
    [SHADER_INTERSECTION] = {USH_STAGE_INTERSECTION, NULL},
    [SHADER_ANY_HIT] = {USH_STAGE_ANY_HIT, NULL},
    [SHADER_CLOSEST_HIT] = {USH_STAGE_CLOSEST_HIT, NULL},
    [SHADER_MISS] = {USH_STAGE_MISS, NULL},
    [SHADER_CALLABLE] = {USH_STAGE_CALLABLE, NULL},
    [SHADER_MESH] = {USH_STAGE_MESH, "ms"},
    [SHADER_AMPLIFICATION] = {USH_STAGE_TASK, "as"},
    [SHADER_NODE] = {USH_STAGE_NODE, NULL},
};

ush_stage ush_shader_kind_stage(uint32_t kind) {
    return kind < COUNT_OF(shader_kinds) ? shader_kinds[kind].stage : USH_STAGE_UNKNOWN;
}

const char *ushi_shader_kind_prefix(uint32_t kind) {
    return kind < COUNT_OF(shader_kinds) ? shader_kinds[kind].prefix : NULL;
}

bool ushi_is_program(view part) {
    return part.size >= PROGRAM_HEADER_SIZE && memcmp(part.data + MAGIC_AT, "DXIL", 4) == 0;
}

bool ushi_program_open(job *work, view part, program_part *program) {
    if (!ushi_is_program(part))
        return MALFORMED(work, part.origin, "the part does not start with a DXIL program's header");
    uint32_t version = view_u32(part, 0), size = view_u32(part, BITCODE_SIZE_AT);
    uint64_t start = MAGIC_AT + (uint64_t)view_u32(part, BITCODE_OFFSET_AT);
    if (start < PROGRAM_HEADER_SIZE || !view_holds(part, start, size) || view_u32(part, 4) > part.size / 4)
        return MALFORMED(work, part.origin, "a DXIL program claims more bytes than its part has");
    *program =
        (program_part){version >> 16, version >> 4 & 15, version & 15, view_part(part, (size_t)start, size)};
    return true;
}

/* A Shader Model 4 or 5 program opens with its version token and its length in words. */
static bool check_token_program(job *work, view program) {
    if (program.size < TOKEN_HEADER_SIZE)
        return MALFORMED(work, program.origin, "part %.4s is too short to hold a program",
                         part_name(program));
    uint32_t length = view_u32(program, 4);
    if (length < TOKEN_HEADER_SIZE / 4 || length > program.size / 4)
        return MALFORMED(work, program.origin + 4, "the program claims %u words, but part %.4s holds %zu",
                         length, part_name(program), program.size / 4);
    return true;
}

bool ushi_program_header_read(job *work, view part, ush_program_header *header) {
    uint32_t version = view_u32(part, 0), dxil_version = view_u32(part, DXIL_VERSION_AT);
    *header = (ush_program_header){version >> 16,
                                   version >> 4 & 15,
                                   version & 15,
                                   USH_NONE,
                                   USH_NONE,
                                   TOKEN_HEADER_SIZE,
                                   view_u32(part, 4) * 4 - TOKEN_HEADER_SIZE};
    if (memcmp(part_name(part), "SH", 2) == 0)
        return check_token_program(work, part);
    program_part program;
    if (!ushi_program_open(work, part, &program))
        return false;
    header->dxil_major = dxil_version >> 8;
    header->dxil_minor = dxil_version & 0xff;
    header->code_offset = (uint32_t)(program.bitcode.origin - part.origin);
    header->code_size = (uint32_t)program.bitcode.size;
    return true;
}

uint32_t ushi_container_shader_kind(const container *box) {
    static const char *const names[] = {"DXIL", "ILDB", "SHEX", "SHDR"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        view part = ushi_container_find(box, names[i]);
        if (part.size >= 4)
            return view_u16(part, 2);
    }
    return USH_NONE;
}
