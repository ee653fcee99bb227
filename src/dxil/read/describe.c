/* Adds what the program says of itself to a container's ush_info. */
#include "dxil/dxil.h"
#include "dxil/read/programs.h"

static void count_code(const llvm_module *module, ush_info *info) {
    info->function_count = 0;
    for (uint32_t i = 0; i < module->globals.count; i++)
        info->function_count += module->globals.items[i].block_count > 0;
    info->block_count = module->blocks.count;
    info->instruction_count = module->instructions.count;
}

static const char *producer_of(const llvm_module *module) {
    const ush_llvm_metadata *identity = tuple_operand(named_tuple(module, "llvm.ident"), 0);
    if (!identity || !identity->operand_count)
        return NULL;
    const ush_llvm_metadata *name = ush_llvm_metadata_at(module, identity->as.node.operands[0]);
    return name && name->kind == USH_LLVM_METADATA_STRING ? name->as.string.data : NULL;
}

bool ushi_dxil_describe(job *work, view bytes, info_builder *builder) {
    container box;
    program_part header;
    llvm_module module;
    if (!ushi_container_open(work, bytes, &box) ||
        !ushi_dxil_read_program(work, ushi_dxil_find_declarations(&box), SKIP_DETAIL, &header, &module))
        return false;
    ush_info *info = builder->result;
    count_code(&module, info);
    info->producer = ushi_keep_name(builder->memory, producer_of(&module));
    if (!is_dxil_module(&module))
        return !work->status;

    dxil_metadata metadata;
    dxil_entry_list entries;
    if (!ushi_dxil_read_metadata(work, &module, &metadata) ||
        !ushi_dxil_list_entries(work, &metadata, false, &entries))
        return false;
    if (ushi_dxil_lacks_code(&metadata)) {
        info->function_count = info->block_count = info->instruction_count = USH_NONE;
        info->contents = info->contents ? info->contents : "reflection data";
    }
    info->version = ushi_keep_format(builder->memory, "%u.%u", metadata.model_major, metadata.model_minor);
    info->profile = ushi_keep_format(builder->memory, "%s_%u_%u", ushi_shader_kind_prefix(metadata.kind),
                                     metadata.model_major, metadata.model_minor);
    for (uint32_t i = 0; i < entries.count; i++)
        ushi_info_add_entry_point(builder, entries.items[i].name,
                                  ush_shader_kind_stage(entries.items[i].kind));
    return !work->status;
}
