/* Reads the sources that a container embeds. A PDB has a part for them, and otherwise they are in the
 * module's metadata. */
#include "container/parts/source_info.h"
#include "dxil/dxil.h"
#include "dxil/read/nodes.h"
#include "dxil/read/programs.h"

#include <stdio.h>

/* The first releases of DXC used the second name. */
static tuple either_tuple(const llvm_module *module, const char *name, const char *old_name) {
    tuple nodes = named_tuple(module, name);
    return nodes.count ? nodes : named_tuple(module, old_name);
}

/* Unlike tuple_string, this keeps what follows a NUL. */
static view tuple_text(tuple node, uint32_t position) {
    const ush_llvm_metadata *operand = tuple_operand(node, position);
    if (!operand || operand->kind != USH_LLVM_METADATA_STRING)
        return string_view(tuple_string(node, position));
    return (view){(const uint8_t *)operand->as.string.data, operand->as.string.length, 0};
}

/* A linked module has a node for each library. The first goes with the first main file. */
static tuple first_child(tuple nodes) {
    return nodes.count ? tuple_child(nodes, 0) : nodes;
}

static void add_strings(sources_builder *builder, string_list *list, tuple strings) {
    for (uint32_t i = 0; i < strings.count && !builder->work->status; i++)
        ushi_sources_add(builder, list, tuple_text(strings, i));
}

static bool read_module(const llvm_module *module, sources_builder *builder) {
    tuple files = either_tuple(module, "dx.source.contents", "llvm.dbg.contents");
    for (uint32_t i = 0; i < files.count && !builder->work->status; i++) {
        tuple file = tuple_child(files, i);
        /* A module whose sources were taken out keeps one file, with no name and no text. */
        view name = tuple_text(file, 0), contents = tuple_text(file, 1);
        if (name.size || contents.size)
            ushi_sources_add_file(builder, name, contents);
    }
    add_strings(builder, &builder->defines,
                first_child(either_tuple(module, "dx.source.defines", "llvm.dbg.defines")));
    add_strings(builder, &builder->arguments,
                first_child(either_tuple(module, "dx.source.args", "llvm.dbg.args")));
    tuple main_file = first_child(either_tuple(module, "dx.source.mainFileName", "llvm.dbg.mainFileName"));
    if (main_file.count)
        ushi_sources_set(builder, &builder->result->main_file, tuple_text(main_file, 0));
    return ushi_sources_read_arguments(builder);
}

/* Takes the entry point and profile from the module, in case the compiler's arguments did not give them. */
static bool read_target(const llvm_module *module, const program_part *header, sources_builder *builder) {
    tuple entry = first_child(named_tuple(module, "dx.entryPoints"));
    if (entry.count && header->kind != SHADER_LIBRARY)
        ushi_sources_set(builder, &builder->result->entry_point, tuple_text(entry, 1));
    const char *prefix = ushi_shader_kind_prefix(header->kind);
    char profile[32] = "";
    if (prefix)
        (void)snprintf(profile, sizeof profile, "%s_%u_%u", prefix, header->model_major, header->model_minor);
    return ushi_sources_set(builder, &builder->result->profile, string_view(profile));
}

bool ushi_dxil_sources(job *work, const container *box, sources_builder *builder) {
    view part = ushi_container_find(box, "PDBI");
    if (part.data)
        return ushi_pdb_info_read(work, part, builder) && ushi_sources_read_arguments(builder);
    part = ushi_container_find(box, "SRCI");
    if (part.data)
        return ushi_source_info_read(work, part, builder) && ushi_sources_read_arguments(builder);

    program_part header;
    llvm_module module;
    part = ushi_dxil_find_code(box, USH_DXIL_DEBUG);
    return !part.data || (ushi_dxil_read_program(work, part, SKIP_BODIES | SKIP_DETAIL, &header, &module) &&
                          read_module(&module, builder) && read_target(&module, &header, builder));
}
