/* The survey of the code, and the entry point with its inputs and outputs. */
#include "d3d9/reflect/reflect.h"

#include "d3d9/d3d9.h"

static void mark_registers(d3d9_survey *survey, d3d9_set set, uint32_t first, uint32_t count,
                           uint32_t flags) {
    uint32_t end = MIN(first + count, d3d9_registers_in(set));
    if (first < end && survey->ends[set] < end) {
        memset(survey->registers[set] + survey->ends[set], 0, end - survey->ends[set]);
        survey->ends[set] = end;
    }
    for (uint32_t at = first; at < end; at++)
        survey->registers[set][at] |= (uint8_t)flags;
}

static void survey_operand(d3d9_survey *survey, const d3d9_instruction *inst, uint32_t index) {
    uint32_t token = d3d9_operand(inst, index), type = d3d9_type(token), first = d3d9_number(token);
    uint32_t count = d3d9_register_span(inst, index);
    d3d9_set set = d3d9_set_of(type);
    if (set != D3D9_SETS) {
        mark_registers(survey, set, first, count, token & D3D9_RELATIVE ? D3D9_IS_INDEXED : D3D9_IS_READ);
    } else if (type && ushi_d3d9_is_interface(inst, index, survey->profile)) {
        uint32_t components = ushi_d3d9_components(inst, index, &survey->samplers);
        uint32_t end = token & D3D9_RELATIVE ? D3D9_INTERFACE_REGISTERS : first + count;
        for (; first < MIN(end, D3D9_INTERFACE_REGISTERS); first++)
            survey->components[type][first] |= (uint8_t)components;
    }
}

static bool survey_declaration(job *work, d3d9_survey *survey, const d3d9_instruction *inst) {
    uint32_t token = d3d9_operand(inst, 0);
    d3d9_set set = d3d9_set_of(d3d9_type(token));
    d3d9_note_sampler(&survey->samplers, inst);
    if (set != D3D9_SETS)
        mark_registers(survey, set, d3d9_number(token), 1, D3D9_IS_DEFINED);
    else if (inst->opcode == D3D9_OP_DCL && ushi_d3d9_is_interface(inst, 0, survey->profile))
        return VECTOR_PUSH(&work->scratch, &survey->declarations,
                           ((d3d9_declaration){token, d3d9_word(inst, 1)}));
    return true;
}

bool ushi_d3d9_survey(job *work, d3d9_walker walker, d3d9_survey *survey) {
    *survey = (d3d9_survey){.profile = walker.state.profile};
    for (d3d9_set set = 0; set < D3D9_SETS; set++)
        if (!(survey->registers[set] = arena_alloc(&work->scratch, d3d9_registers_in(set))))
            return false;
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);) {
        if (inst.opcode == USH_D3D9_COMMENT)
            continue;
        if (!inst.name)
            return UNSUPPORTED(work, walker.state.origin + inst.offset,
                               "instruction 0x%08x is not known, so neither is what the shader uses",
                               d3d9_word(&inst, 0));
        if (!d3d9_is_code(&inst)) {
            if (!survey_declaration(work, survey, &inst))
                return false;
            continue;
        }
        for (uint32_t i = 0; i < inst.operand_count; i++)
            survey_operand(survey, &inst, i);
        if (d3d9_samples_by_destination(&inst, survey->profile))
            mark_registers(survey, D3D9_SAMPLERS, d3d9_number(d3d9_operand(&inst, 0)), 1, D3D9_IS_READ);
        if (inst.opcode == D3D9_OP_TEXKILL)
            survey->entry_flags |= USH_ENTRY_DISCARDS;
        if (inst.opcode == D3D9_OP_TEXDEPTH || inst.opcode == D3D9_OP_TEXM3X2DEPTH)
            survey->components[USH_D3D9_REGISTER_DEPTH][0] = 1;
    }
    /* Before ps_2_0, the colour is what r0 holds at the end. */
    if (survey->profile & D3D9_PS_1)
        survey->components[USH_D3D9_REGISTER_COLOR][0] = D3D9_ALL;
    if (survey->components[USH_D3D9_REGISTER_DEPTH][0])
        survey->entry_flags |= USH_ENTRY_WRITES_DEPTH;
    return ushi_d3d9_end(work, &walker);
}

static bool add_variable(reflection_builder *builder, ush_entry_point *entry, const d3d9_survey *survey,
                         d3d9_declaration declared) {
    uint32_t type = d3d9_type(declared.token), number = d3d9_number(declared.token);
    d3d9_semantic semantic = ushi_d3d9_semantic(declared.token, declared.usage, survey->profile);
    ush_variable *variable =
        ushi_add_variable(builder, semantic.is_output ? &entry->outputs : &entry->inputs);
    if (!variable)
        return false;
    bool is_scalar = type == USH_D3D9_REGISTER_DEPTH ||
                     (number && (type == USH_D3D9_REGISTER_RASTERIZER || type == USH_D3D9_REGISTER_MISC));
    uint32_t mask = is_scalar ? 1 : d3d9_bits(declared.token, D3D9_COMPONENTS_AT, 4), columns = 0;
    uint32_t used = number < D3D9_INTERFACE_REGISTERS ? survey->components[type][number] : mask;
    for (uint32_t left = mask; left; left &= left - 1)
        columns++;
    variable->type = ushi_number_type(builder, USH_SCALAR_FLOAT, 32, 0, MAX(columns, 1));
    variable->semantic = semantic.name;
    variable->semantic_index = semantic.name ? semantic.index : USH_NONE;
    variable->system_value = semantic.is_system_value ? semantic.name : NULL;
    variable->register_index = number;
    variable->mask = mask;
    variable->used_mask = is_scalar ? used != 0 : used & mask;
    variable->flags =
        (variable->used_mask ? 0 : USH_VARIABLE_UNUSED) |
        (declared.token >> D3D9_RESULT_MODIFIERS_AT & D3D9_CENTROID ? USH_VARIABLE_CENTROID : 0);
    if (entry->stage == USH_STAGE_FRAGMENT && !semantic.is_system_value)
        variable->interpolation = USH_INTERPOLATION_SMOOTH;
    return true;
}

/* The declared registers come first, and then those that the code reaches with no declaration. */
static bool add_variables(reflection_builder *builder, ush_entry_point *entry, const d3d9_survey *survey) {
    uint32_t declared[D3D9_INTERFACE_TYPES] = {0};
    for (uint32_t i = 0; i < survey->declarations.count; i++) {
        d3d9_declaration each = survey->declarations.items[i];
        declared[d3d9_type(each.token)] |= 1U << MIN(d3d9_number(each.token), D3D9_INTERFACE_REGISTERS);
        if (!add_variable(builder, entry, survey, each))
            return false;
    }
    static const uint8_t unused[D3D9_INTERFACE_REGISTERS];
    for (uint32_t type = 0; type < D3D9_INTERFACE_TYPES; type++) {
        if (memcmp(survey->components[type], unused, sizeof unused) == 0)
            continue;
        for (uint32_t number = 0; number < D3D9_INTERFACE_REGISTERS; number++) {
            uint32_t used = survey->components[type][number];
            uint32_t token = d3d9_register_token(type, number) | D3D9_ALL << D3D9_COMPONENTS_AT;
            /* In Shader Model 3, only a computed index reaches what is not declared. */
            if (used && !(declared[type] >> number & 1) &&
                !(survey->profile & D3D9_MODEL_3 && d3d9_has_semantic(token, survey->profile)) &&
                !add_variable(builder, entry, survey, (d3d9_declaration){token, 0}))
                return false;
        }
    }
    return true;
}

bool ushi_d3d9_reflect(job *work, view bytes, reflection_builder *builder) {
    d3d9_walker walker;
    d3d9_survey survey;
    if (!ushi_d3d9_begin(work, bytes, &walker) || !ushi_d3d9_survey(work, walker, &survey))
        return false;
    builder->result->version_major = walker.model_major;
    builder->result->version_minor = walker.model_minor;
    ush_entry_point *entry = ushi_add_entry_point(builder, NULL, walker.stage);
    if (!entry)
        return false;
    entry->flags = survey.entry_flags;
    return add_variables(builder, entry, &survey) &&
           ushi_d3d9_reflect_resources(builder, &survey, ushi_d3d9_find_comments(walker));
}
