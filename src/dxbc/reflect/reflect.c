/* Reflects a program in one walk, and takes the facts about its stage from its declarations. */
#include "dxbc/reflect/reflect.h"

#include "base/text/number.h"
#include "container/program.h"

enum { FREE_STEPS = 1 << 22, STEPS_PER_BYTE = 64 };

static void declare_interpolation(dxbc_reflector *reflector, const ush_dxbc_operand *input, uint32_t mode) {
    if (input->type != USH_DXBC_OPERAND_INPUT || input->indices[0].value >= SIGNATURE_REGISTERS)
        return;
    for (uint32_t left = input->components & 15U; left; left &= left - 1)
        reflector->interpolations[input->indices[0].value][lowest_bit(left)] = (uint8_t)mode;
}

static void declare_shared(dxbc_reflector *reflector, uint64_t size) {
    reflector->shared_size = saturating_add(reflector->shared_size, size);
}

static void declare_stage_fact(dxbc_reflector *reflector, const dxbc_instruction *declaration) {
    tessellation_numbers *tessellation = &reflector->tessellation;
    geometry_numbers *geometry = &reflector->geometry;
    uint32_t value = dxbc_control_field(declaration);
    switch (declaration->head.opcode) {
    case DXBC_OP_DCL_GLOBAL_FLAGS:
        if (declaration->head.controls & DXBC_EARLY_DEPTH)
            reflector->entry->flags |= USH_ENTRY_EARLY_DEPTH;
        break;
    case DXBC_OP_DCL_INPUT_PS:
    case DXBC_OP_DCL_INPUT_PS_SGV:
    case DXBC_OP_DCL_INPUT_PS_SIV: declare_interpolation(reflector, &declaration->operands[0], value); break;
    case DXBC_OP_DCL_THREAD_GROUP:
        for (uint32_t i = 0; i < 3; i++)
            reflector->entry->workgroup_size[i] = dxbc_trailing(declaration, i);
        break;
    case DXBC_OP_DCL_TGSM_RAW: declare_shared(reflector, dxbc_trailing(declaration, 0)); break;
    case DXBC_OP_DCL_TGSM_STRUCTURED:
        declare_shared(reflector, (uint64_t)dxbc_trailing(declaration, 0) * dxbc_trailing(declaration, 1));
        break;
    case DXBC_OP_DCL_INPUT_CONTROL_POINT_COUNT: tessellation->input_control_points = value; break;
    case DXBC_OP_DCL_OUTPUT_CONTROL_POINT_COUNT: tessellation->output_control_points = value; break;
    case DXBC_OP_DCL_TESSELLATOR_DOMAIN: tessellation->domain = value; break;
    case DXBC_OP_DCL_TESSELLATOR_PARTITIONING: tessellation->partitioning = value; break;
    case DXBC_OP_DCL_TESSELLATOR_OUTPUT_PRIMITIVE: tessellation->output = value; break;
    case DXBC_OP_DCL_HS_MAX_TESSFACTOR:
        tessellation->max_factor = float_from_bits(dxbc_trailing(declaration, 0));
        break;
    case DXBC_OP_DCL_INPUTPRIMITIVE: geometry->input = value; break;
    case DXBC_OP_DCL_OUTPUTTOPOLOGY: geometry->topology = value; break;
    case DXBC_OP_DCL_MAXOUT: geometry->max_vertices = dxbc_trailing(declaration, 0); break;
    case DXBC_OP_DCL_GSINSTANCES: geometry->invocations = dxbc_trailing(declaration, 0); break;
    case DXBC_OP_DCL_STREAM:
        if (declaration->operands[0].indices[0].value < STREAM_COUNT)
            geometry->stream_mask |= 1U << declaration->operands[0].indices[0].value;
        break;
    default: break;
    }
}

static bool finish_stage(dxbc_reflector *reflector, uint32_t kind) {
    arena *memory = reflector->builder->memory;
    ush_entry_point *entry = reflector->entry;
    if (kind == SHADER_HULL || kind == SHADER_DOMAIN)
        entry->tessellation = ushi_direct3d_tessellation(memory, &reflector->tessellation);
    /* Shader Model 4 has one stream, and does not declare it. */
    reflector->geometry.stream_mask = MAX(reflector->geometry.stream_mask, 1);
    if (kind == SHADER_GEOMETRY)
        entry->geometry = ushi_direct3d_geometry(memory, &reflector->geometry);
    if (kind == SHADER_COMPUTE)
        entry->shared_memory_size = (uint32_t)MIN(reflector->shared_size, USH_NONE - 1);
    return !reflector->job->status;
}

static bool reflect_instruction(dxbc_reflector *reflector, const dxbc_instruction *instruction) {
    if (!instruction->row) {
        if (!reflector->has_unknown_code)
            ushi_warn(reflector->job, instruction->head.offset,
                      "opcode %u is not known, so what it uses is left out", instruction->head.opcode);
        reflector->has_unknown_code = true;
        memset(reflector->offsets.masks, 0, sizeof reflector->offsets.masks);
        return true;
    }
    if (instruction->head.instruction_class != USH_DXBC_CLASS_DECLARATION)
        return ushi_dxbc_note_uses(reflector, instruction);
    switch (instruction->row->form) {
    case DXBC_FORM_TYPED:
    case DXBC_FORM_RAW:
    case DXBC_FORM_STRUCTURED:
    case DXBC_FORM_SAMPLER:
    case DXBC_FORM_CONSTANT_BUFFER: return ushi_dxbc_declare_resource(reflector, instruction);
    default: declare_stage_fact(reflector, instruction); return true;
    }
}

static bool walk_program(dxbc_reflector *reflector, ush_dxbc_walker *walker) {
    dxbc_instruction instruction;
    while (ushi_dxbc_next(walker, &instruction))
        if (!reflect_instruction(reflector, &instruction))
            return false;
    return ushi_dxbc_end(reflector->job, walker);
}

bool ushi_dxbc_reflect(job *work, view bytes, reflection_builder *builder) {
    container box;
    ush_dxbc_walker walker;
    if (!ushi_container_open(work, bytes, &box) || !ushi_dxbc_begin(work, &box, &walker))
        return false;
    builder->result->version_major = walker.model_major;
    builder->result->version_minor = walker.model_minor;
    ush_stage stage = walker.kind <= SHADER_COMPUTE ? ush_shader_kind_stage(walker.kind) : USH_STAGE_UNKNOWN;
    dxbc_reflector reflector = {
        .job = work,
        .builder = builder,
        .entry = ushi_add_entry_point(builder, NULL, stage),
        .budget = make_budget(work, USH_NO_OFFSET, FREE_STEPS + (uint64_t)bytes.size * STEPS_PER_BYTE),
        .has_ranges = dxbc_has_ranges(&walker),
        .tessellation.output_control_points = USH_NONE,
        .geometry.invocations = 1};
    view definitions = ushi_container_find(&box, "RDEF");
    return reflector.entry && (!definitions.data || ushi_dxbc_reflect_definitions(&reflector, definitions)) &&
           walk_program(&reflector, &walker) && ushi_dxbc_finish_uses(&reflector) &&
           finish_stage(&reflector, walker.kind) &&
           ushi_dxbc_reflect_signatures(&reflector, &box, walker.kind) &&
           ushi_direct3d_features(builder, &box, 0);
}
