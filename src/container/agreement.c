#include "container/agreement.h"

#include "container/parts/definitions.h"
#include "container/parts/pipeline_state.h"
#include "container/program.h"

/* The parts that hold or describe the program, so that two of one name must be equal. */
static const char described_parts[][5] = {"DXIL", "SHEX", "SHDR", "ILDB", "STAT", "RDEF",
                                          "PSV0", "RDAT", "PCSG", "PSG1", "ISGN", "ISG1",
                                          "OSGN", "OSG5", "OSG1", "SFI0", "HASH", "RTS0"};

const char *ushi_shader_kind_name(uint32_t kind) {
    if (kind == SHADER_PIXEL)
        return "pixel";
    const char *name = ush_d3d_name(USH_D3D_SHADER_KIND, kind);
    return name ? name : "unknown";
}

/* A function of one of fxc's libraries has a kind of its own. */
static uint32_t kind_of(view program) {
    enum { LIBRARY_FUNCTION = 0xfff0 };
    return view_u16(program, 2) == LIBRARY_FUNCTION ? SHADER_LIBRARY : view_u16(program, 2);
}

static bool check_stage(job *work, view part, uint32_t kind, view program) {
    return kind == USH_NONE || kind == kind_of(program) ||
           INCONSISTENT(work, part.origin, "%.4s is for a %s shader, but %.4s holds a %s shader",
                        part_name(part), ushi_shader_kind_name(kind), part_name(program),
                        ushi_shader_kind_name(kind_of(program)));
}

static bool refuse_for_stage(job *work, view part, view program) {
    return INCONSISTENT(work, part.origin, "%.4s does not belong beside the %s shader that %.4s holds",
                        part_name(part), ushi_shader_kind_name(kind_of(program)), part_name(program));
}

static bool refuse_second_program(job *work, view part, view program) {
    return INCONSISTENT(work, part.origin, "the container holds two programs, in %.4s and in %.4s",
                        part_name(program), part_name(part));
}

static bool check_pipeline_stage(job *work, view part, view program) {
    if (kind_of(program) == SHADER_LIBRARY)
        return refuse_for_stage(work, part, program);
    const ush_pipeline_state *state =
        ushi_pipeline_state_read_head(work, &work->scratch, part, kind_of(program));
    return state && check_stage(work, part, state->shader_kind, program);
}

static bool check_part(job *work, view part, view program) {
    const char *name = part_name(part);
    if (is_part_among(name, "DXIL SHEX SHDR"))
        return part.data == program.data || refuse_second_program(work, part, program);
    if (is_part_among(name, "ILDB STAT") && ushi_is_program(part))
        return ushi_is_program(program) ? check_stage(work, part, kind_of(part), program)
                                        : refuse_second_program(work, part, program);
    if (is_part_among(name, "RDEF"))
        return check_stage(work, part, ushi_definitions_shader_kind(part), program);
    if (is_part_among(name, "PSV0"))
        return check_pipeline_stage(work, part, program);
    if (is_part_among(name, "RDAT"))
        return ushi_is_program(program) || refuse_for_stage(work, part, program);
    uint32_t kind = kind_of(program);
    bool has_patches = kind == SHADER_HULL || kind == SHADER_DOMAIN || kind == SHADER_MESH;
    return !is_part_among(name, "PCSG PSG1") || has_patches || !view_u32(part, 0) ||
           refuse_for_stage(work, part, program);
}

static bool check_copy(job *work, view first, view copy) {
    return same_part_bytes(first, copy) ||
           INCONSISTENT(work, copy.origin, "the container has two %.4s parts, which differ", part_name(copy));
}

bool ushi_container_check_agreement(job *work, const container *box, view program) {
    view firsts[COUNT_OF(described_parts)] = {{0}};
    for (uint32_t i = 0; i < box->part_count && !work->status; i++) {
        view part = container_part(box, i);
        size_t row = 0;
        while (row < COUNT_OF(described_parts) && memcmp(described_parts[row], part_name(part), 4) != 0)
            row++;
        if (row == COUNT_OF(described_parts))
            continue;
        if (firsts[row].data) {
            check_copy(work, firsts[row], part);
        } else {
            firsts[row] = part;
            check_part(work, part, program);
        }
    }
    return !work->status;
}
