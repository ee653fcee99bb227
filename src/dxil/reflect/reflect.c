/* Reflects a DXIL container: chooses the programs to read, and visits each entry point. */
#include "dxil/dxil.h"
#include "dxil/read/features.h"
#include "dxil/reflect/no_code.h"
#include "dxil/reflect/root_signatures.h"
#include "dxil/reflect/state.h"

/* The part that kept the names and annotations that the code has lost, if there is one. */
static view find_annotated_part(const container *box, view code) {
    view part = ushi_dxil_find_program(box, USH_DXIL_REFLECTION);
    if (!part.data)
        part = ushi_dxil_find_program(box, USH_DXIL_DEBUG);
    return part.data == code.data ? (view){0} : part;
}

static bool skips_uses(const reflection_builder *builder) {
    return builder->options.flags & USH_REFLECT_SKIP_USES;
}

/* Nodes may share their lists of records, and reading one looks through its tags many times. */
static bool charge_for_node_records(dxil_reflector *reflector, const dxil_entry *declared) {
    if (declared->kind != SHADER_NODE)
        return true;
    uint64_t count = (uint64_t)tagged_child(declared->properties, NODE_INPUTS_TAG).count +
                     tagged_child(declared->properties, NODE_OUTPUTS_TAG).count;
    return budget_spend(&reflector->code_budget, count * 4 * STEPS_PER_RECORD, "giving nodes their records");
}

static bool reflect_entry(dxil_reflector *reflector, use_finder *finder, const dxil_entry *declared) {
    reflection_builder *builder = reflector->builder;
    ush_entry_point *entry =
        ushi_add_entry_point(builder, declared->name, ush_shader_kind_stage(declared->kind));
    if (!entry)
        return false;
    const ush_llvm_value *function = ush_llvm_value_at(reflector->code->module, declared->function);
    if (reflector->code->kind == SHADER_LIBRARY && function && function->name.data != declared->name)
        entry->mangled_name = ushi_keep_name(builder->memory, function->name.data);
    element_masks used;
    return charge_for_node_records(reflector, declared) &&
           ushi_dxil_reflect_stage(builder, declared, entry) &&
           ushi_dxil_find_uses(finder, declared, entry, &used) &&
           ushi_dxil_reflect_signatures(reflector, declared, &used, entry);
}

static bool reflect_entries(dxil_reflector *reflector, use_finder *finder, const container *box) {
    bool lacks_code = reflector->builder->result->unknown & USH_UNKNOWN_USES;
    dxil_entry_list entries;
    if (!ushi_dxil_list_entries(reflector->job, reflector->code, false, &entries) ||
        (lacks_code && !ushi_dxil_add_recorded_exports(reflector->job, box, reflector->code, &entries)) ||
        !ushi_dxil_begin_uses(finder, reflector) ||
        !ushi_dxil_summarize_functions(&finder->flow, &finder->offsets, entries.count))
        return false;
    for (uint32_t i = 0; i < entries.count; i++)
        if (!reflect_entry(reflector, finder, &entries.items[i]))
            return false;
    if (lacks_code)
        ushi_dxil_forget_code_facts(reflector->builder, reflector->code);
    return ushi_dxil_finish_uses(finder);
}

static bool needs_annotations(const dxil_metadata *code) {
    return code->resources.count || may_have_payloads(code);
}

static bool reflect_declarations(dxil_reflector *reflector, const dxil_metadata *code,
                                 const dxil_metadata *annotated) {
    reflector->code = code;
    reflector->annotated = annotated;
    if (skips_uses(reflector->builder) || ushi_dxil_lacks_code(code))
        reflector->builder->result->unknown |= USH_UNKNOWN_USES;
    reflector->has_native_16_bits = (code->flags & SHADER_FLAG_NATIVE_LOW_PRECISION) != 0;
    reflector->code_budget = module_budget(code->module);
    reflector->annotated_budget = module_budget(annotated->module);
    return ushi_dxil_reflect_resources(reflector);
}

static bool read_declarations(reflection_state *state) {
    job *work = state->reflector.job;
    const dxil_metadata *code = &state->code.metadata;
    if (!ushi_dxil_read_metadata(work, &state->code.module, &state->code.metadata))
        return false;
    if (!state->annotated_part.data || !needs_annotations(code))
        return reflect_declarations(&state->reflector, code, code);
    uint32_t flags = SKIP_BODIES | SKIP_DETAIL | SKIP_DATA | (may_have_payloads(code) ? 0 : SKIP_SYMBOLS);
    return ushi_dxil_load_program(work, state->annotated_part, flags, &state->annotated) &&
           reflect_declarations(&state->reflector, code, &state->annotated.metadata);
}

/* Called before the function bodies are read, to choose which instructions can be skipped. Integer arithmetic
 * matters only if it decides which bytes of a buffer are used, or gives an index into a heap. With native
 * 16-bit types, it also shows which half of a word is used. */
static uint32_t plan_bodies(void *user) {
    reflection_state *state = user;
    const dxil_reflector *reflector = &state->reflector;
    if (!read_declarations(state) || !(state->may_skip & SKIP_INTEGER_CODE))
        return 0;
    bool follows_bytes = indexes_heaps(reflector);
    for (uint32_t i = 0; i < reflector->resource_count; i++)
        follows_bytes |= reflector->resources[i].follows_bytes;
    if (follows_bytes)
        return reflector->has_native_16_bits ? 0 : SKIP_INTEGER_CODE;
    return SKIP_INTEGER_CODE | SKIP_OFFSET_CODE;
}

bool ushi_dxil_reflect_programs(reflection_state *state, const container *box, reflection_builder *builder,
                                uint32_t may_skip) {
    job *work = builder->job;
    program_part header;
    state->reflector = (dxil_reflector){.job = work, .builder = builder};
    state->may_skip = may_skip;
    state->code.part = ushi_dxil_find_declarations(box);
    state->annotated_part = find_annotated_part(box, state->code.part);
    uint32_t flags = SKIP_DETAIL | SKIP_FLOAT_CODE | SKIP_DATA;
    if (skips_uses(builder)) {
        /* The annotated program declares all that the code does. */
        flags |= SKIP_BODIES;
        state->code.part = state->annotated_part.data ? state->annotated_part : state->code.part;
        state->annotated_part = (view){0};
    } else if (state->annotated_part.data) {
        flags |= SKIP_TYPE_NAMES;
    }
    return ushi_dxil_open_program(work, state->code.part, &header) &&
           ushi_llvm_read_with_plan(&state->code.module, &work->scratch, header.bitcode, flags & may_skip,
                                    plan_bodies, state) &&
           reflect_entries(&state->reflector, &state->finder, box);
}

static bool reflect_container(reflection_builder *builder, const container *box, const dxil_program *code) {
    builder->result->version_major = code->metadata.model_major;
    builder->result->version_minor = code->metadata.model_minor;
    return ushi_dxil_reflect_root_signatures(builder, box, code) &&
           ushi_direct3d_features(builder, box, ushi_dxil_features(code->metadata.flags));
}

bool ushi_dxil_reflect(job *work, view bytes, reflection_builder *builder) {
    container box;
    reflection_state state;
    return ushi_container_open(work, bytes, &box) &&
           ushi_dxil_reflect_programs(&state, &box, builder, UINT32_MAX) &&
           reflect_container(builder, &box, &state.code);
}

/* NULL if the part is plain LLVM. */
static const dxil_program *loaded_program(const dxil_program *programs, view part) {
    for (size_t i = USH_DXIL_CODE; i <= USH_DXIL_DEBUG; i++)
        if (part.data && programs[i].part.data == part.data)
            return &programs[i];
    return NULL;
}

bool ushi_dxil_reflect_loaded(reflection_builder *builder, const container *box,
                              const dxil_program *programs) {
    const dxil_program *code = loaded_program(programs, ushi_dxil_find_declarations(box));
    view part = code && needs_annotations(&code->metadata) ? find_annotated_part(box, code->part) : (view){0};
    const dxil_program *annotated = part.data ? loaded_program(programs, part) : code;
    /* A program that is not marked as DXIL may still have what reflection needs, or else that says what it
     * lacks. */
    if (!code || !annotated)
        return ushi_dxil_reflect(builder->job, box->bytes, builder);
    dxil_reflector reflector = {.job = builder->job, .builder = builder};
    use_finder finder;
    return reflect_declarations(&reflector, &code->metadata, &annotated->metadata) &&
           reflect_entries(&reflector, &finder, box) && reflect_container(builder, box, code);
}
