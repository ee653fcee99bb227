#include "dxil/deriver.h"
#include "dxil/dxil.h"
#include "dxil/programs.h"
#include "dxil/reflect_uses.h"

typedef struct program {
    llvm_module module;
    dxil_metadata metadata;
} program;

static bool read_program(job *work, view part, uint32_t flags, program *result) {
    program_part header;
    return ushi_dxil_read_program(work, part, flags, &header, &result->module) &&
           ushi_dxil_read_metadata(work, &result->module, &result->metadata);
}

/* With native 16-bit types, what the code does to a word tells which half of it is used. The container says
 * so before the program does, but only the program is believed. */
static bool read_code(job *work, const container *box, view part, uint32_t flags, program *result) {
    flags |= SKIP_DETAIL | SKIP_FLOAT_CODE | SKIP_DATA;
    if (!(view_u32(ushi_container_find(box, "SFI0"), 0) & FEATURE(NATIVE_16_BITS))) {
        if (!read_program(work, part, flags | SKIP_INTEGER_CODE, result))
            return false;
        if (!(result->metadata.flags & SHADER_FLAG_NATIVE_LOW_PRECISION))
            return true;
    }
    return read_program(work, part, flags, result);
}

/* The part that kept the names and annotations that the code has lost, if there is one. */
static view find_description(const container *box, view code) {
    view part = ushi_dxil_find_program(box, USH_DXIL_REFLECTION);
    if (!part.data)
        part = ushi_dxil_find_program(box, USH_DXIL_DEBUG);
    return part.data == code.data ? (view){0} : part;
}

/* Nodes may share their lists of records, and reading one looks through its tags many times. */
static bool afford_records(dxil_reflector *reflector, const dxil_entry *declared) {
    if (declared->kind != SHADER_NODE)
        return true;
    uint64_t count = (uint64_t)tagged_child(declared->properties, NODE_INPUTS_TAG).count +
                     tagged_child(declared->properties, NODE_OUTPUTS_TAG).count;
    return spend(reflector->code->module, &reflector->steps, count * 4 * STEPS_PER_RECORD,
                 "giving nodes their records");
}

static bool reflect_entry(dxil_reflector *reflector, use_finder *finder, const dxil_entry *declared) {
    reflection_builder *builder = reflector->builder;
    ush_entry_point *entry =
        ushi_add_entry_point(builder, declared->name, ushi_shader_kind_stage(declared->kind));
    if (!entry)
        return false;
    const ush_llvm_value *function = ush_llvm_value_at(reflector->code->module, declared->function);
    if (reflector->code->kind == SHADER_LIBRARY && function && function->name.data != declared->name)
        entry->mangled_name = ushi_keep_name(builder->memory, function->name.data);
    element_masks used;
    return afford_records(reflector, declared) && ushi_dxil_reflect_stage(builder, declared, entry) &&
           ushi_dxil_find_uses(finder, declared, entry, &used) &&
           ushi_dxil_reflect_signatures(reflector, declared, &used, entry);
}

static bool reflect_entries(dxil_reflector *reflector) {
    dxil_entry_list entries;
    use_finder finder;
    if (!ushi_dxil_list_entries(reflector->job, reflector->code, &entries) ||
        !ushi_dxil_begin_uses(&finder, reflector))
        return false;
    for (uint32_t i = 0; i < entries.count; i++)
        if (!reflect_entry(reflector, &finder, &entries.items[i]))
            return false;
    return ushi_dxil_finish_uses(&finder);
}

bool ushi_dxil_reflect(job *work, view bytes, reflection_builder *builder) {
    container box;
    program code, described;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    view code_part = ushi_dxil_find_code(&box, USH_DXIL_CODE),
         description = find_description(&box, code_part);
    if (!read_code(work, &box, code_part, description.data ? SKIP_TYPE_NAMES : 0, &code))
        return false;
    dxil_reflector reflector = {.job = work,
                                .builder = builder,
                                .code = &code.metadata,
                                .described = &code.metadata,
                                .has_native_16_bits =
                                    (code.metadata.flags & SHADER_FLAG_NATIVE_LOW_PRECISION) != 0};
    if (description.data && code.metadata.resources.count) {
        if (!read_program(work, description, SKIP_BODIES | SKIP_DETAIL | SKIP_SYMBOLS | SKIP_DATA,
                          &described))
            return false;
        reflector.described = &described.metadata;
    }
    builder->result->version_major = code.metadata.model_major;
    builder->result->version_minor = code.metadata.model_minor;
    return ushi_dxil_reflect_resources(&reflector) && reflect_entries(&reflector) &&
           ushi_direct3d_features(builder, &box, ushi_dxil_features(code.metadata.flags));
}
