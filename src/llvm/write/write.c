/* The module block: its target, globals and symbols. */
#include "llvm/write/writer.h"

static void write_string(llvm_writer *writer, uint32_t code, ush_llvm_string string) {
    if (string.length)
        finish_with_text(writer, code, string);
}

static void write_comdats(llvm_writer *writer) {
    for (uint32_t i = 0; i < writer->module->comdats.count; i++) {
        const ush_llvm_comdat *comdat = &writer->module->comdats.items[i];
        add_number(writer, comdat->selection);
        add_number(writer, comdat->name.length);
        finish_with_text(writer, MODULE_COMDAT, comdat->name);
    }
}

/* Its number plus one, or zero for none. A new one is written first. */
static uint32_t section_field(llvm_writer *writer, string_set *sections, ush_llvm_string name) {
    if (!name.length)
        return 0;
    uint32_t known = sections->entries.count;
    uint32_t number = ushi_string_set_add(sections, &writer->bits.job->scratch, name.data, name.length);
    if (number == known)
        write_string(writer, MODULE_SECTION, name);
    return number + 1;
}

static uint64_t linkage_field(ush_llvm_linkage linkage) {
    static const uint8_t fields[] = {0, 9, 3, 18, 19, 16, 17, 8, 2, 7, 12};
    return fields[linkage];
}

static void write_fields(llvm_writer *writer, uint32_t code, const uint64_t *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_number(writer, fields[i]);
    finish_record(writer, code);
}

static void write_variable(llvm_writer *writer, const ush_llvm_global *global, uint32_t section) {
    enum { STATES_TYPE = 2 };
    const uint64_t fields[] = {
        type_of(writer->module, global->value)->count << 2 | STATES_TYPE | global->is_constant,
        global->initializer == USH_NONE ? 0 : writer->numbering.values.ids[global->initializer] + 1,
        linkage_field(global->linkage),
        alignment_field(global->alignment),
        section,
        global->visibility,
        global->thread_local_mode,
        global->has_unnamed_address,
        global->is_externally_initialized,
        global->dll_storage,
        global->comdat + 1};
    add_type(writer, global->type);
    write_fields(writer, MODULE_VARIABLE, fields, COUNT_OF(fields));
}

static void write_function(llvm_writer *writer, const ush_llvm_global *global, uint32_t section) {
    bool has_body = writes_body(&writer->numbering, global), lost_body = global->block_count && !has_body;
    /* The zeros are for a collector, a prologue, a prefix and a personality. */
    const uint64_t rest[] = {alignment_field(global->alignment),
                             section,
                             global->visibility,
                             0,
                             global->has_unnamed_address,
                             0,
                             global->dll_storage,
                             global->comdat + 1,
                             0,
                             0};
    add_type(writer, global->type);
    add_number(writer, global->calling_convention);
    add_number(writer, !has_body);
    add_number(writer, linkage_field(lost_body ? USH_LLVM_LINKAGE_EXTERNAL : global->linkage));
    add_attribute_set(writer, global->attributes);
    write_fields(writer, MODULE_FUNCTION, rest, COUNT_OF(rest));
}

static void write_alias(llvm_writer *writer, const ush_llvm_global *global) {
    const uint64_t rest[] = {linkage_field(global->linkage), global->visibility, global->dll_storage,
                             global->thread_local_mode, global->has_unnamed_address};
    add_type_of(writer, global->value);
    add_value_id(writer, global->initializer);
    write_fields(writer, MODULE_ALIAS, rest, COUNT_OF(rest));
}

static void write_globals(llvm_writer *writer) {
    const llvm_module *module = writer->module;
    string_set sections = {0};
    for (ush_llvm_value_kind kind = USH_LLVM_VALUE_VARIABLE; kind <= USH_LLVM_VALUE_ALIAS; kind++) {
        for (uint32_t i = 0; i < module->globals.count; i++) {
            const ush_llvm_global *global = &module->globals.items[i];
            if (module->values.items[global->value].kind != kind)
                continue;
            if (kind == USH_LLVM_VALUE_VARIABLE)
                write_variable(writer, global, section_field(writer, &sections, global->section));
            else if (kind == USH_LLVM_VALUE_FUNCTION)
                write_function(writer, global, section_field(writer, &sections, global->section));
            else
                write_alias(writer, global);
        }
    }
}

static void write_symbol(llvm_writer *writer, bool *has_begun, uint32_t code, uint32_t id,
                         ush_llvm_string name) {
    if (!name.length)
        return;
    if (!*has_begun)
        ushi_begin_block(&writer->bits, BLOCK_SYMBOLS);
    *has_begun = true;
    add_number(writer, id);
    write_string(writer, code, name);
}

void ushi_llvm_write_symbols(llvm_writer *writer, uint32_t first, const ush_llvm_global *function) {
    const llvm_module *module = writer->module;
    const u32_vector *values = &writer->numbering.values.order;
    bool has_begun = false;
    for (uint32_t id = first; id < values->count; id++)
        write_symbol(writer, &has_begun, SYMBOL_VALUE, id, module->values.items[values->items[id]].name);
    for (uint32_t id = 0; function && id < function->block_count; id++)
        write_symbol(writer, &has_begun, SYMBOL_BLOCK, id,
                     module->blocks.items[function->first_block + id].name);
    if (has_begun)
        ushi_end_block(&writer->bits);
}

bool ushi_llvm_write(job *work, const llvm_module *module, uint32_t flags, view *bitcode) {
    llvm_writer writer = {.module = module};
    size_t expected_size = 4096 + (size_t)module->metadata.count * 12 +
                           (flags & OMIT_BODIES ? 0 : (size_t)module->instructions.count * 12);
    if (!ushi_llvm_number_module(&writer.numbering, work, module, flags) ||
        !ushi_bit_writer_begin(&writer.bits, work, writer.numbering.types.order.count, expected_size))
        return false;
    ushi_llvm_write_attributes(&writer);
    if (work->status)
        return false;
    ushi_llvm_write_types(&writer);
    write_comdats(&writer);
    write_string(&writer, MODULE_TRIPLE, module->triple);
    write_string(&writer, MODULE_DATA_LAYOUT, module->data_layout);
    write_globals(&writer);
    ushi_llvm_write_constants(&writer, writer.numbering.shared_values);
    ushi_llvm_write_metadata(&writer, 0, true);
    ushi_llvm_write_attachment_kinds(&writer);
    ushi_llvm_write_symbols(&writer, 0, NULL);
    for (uint32_t i = 0; i < module->globals.count && !work->status; i++)
        if (writes_body(&writer.numbering, &module->globals.items[i]))
            ushi_llvm_write_body(&writer, &module->globals.items[i]);
    ushi_end_block(&writer.bits);
    *bitcode = (view){writer.bits.bytes.items, writer.bits.bytes.count, 0};
    return !work->status;
}
