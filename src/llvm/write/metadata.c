/* Writes metadata nodes, named metadata and attachment kinds. */
#include "llvm/ir/debug_info.h"
#include "llvm/write/writer.h"

static uint64_t field_of(const llvm_writer *writer, const ush_llvm_metadata *node, const debug_field *field) {
    if (is_operand_field(field)) {
        uint32_t operand = node->as.node.operands[field->slot];
        return operand == USH_NONE
                   ? 0
                   : writer->numbering.metadata.ids[operand] + (field->type != FIELD_REQUIRED_NODE);
    }
    uint64_t number = node->as.node.numbers[field->slot];
    if (field->type == FIELD_ROTATED)
        return number >> 63 ? ~(number << 1) : number << 1;
    return number;
}

static uint32_t add_debug_node(llvm_writer *writer, const ush_llvm_metadata *node) {
    enum { LONGEST_RECORD = 19 };
    const debug_class *layout = ushi_debug_class(node->kind);
    uint64_t fields[LONGEST_RECORD] = {node->is_distinct};
    for (uint32_t i = 0; i < layout->field_count; i++)
        fields[layout->fields[i].position] = field_of(writer, node, &layout->fields[i]);
    for (uint32_t i = 0; i < layout->record_size; i++)
        add_number(writer, fields[i]);
    for (uint32_t i = layout->operand_count; i < node->operand_count; i++)
        add_optional_metadata(writer, node->as.node.operands[i]);
    for (uint32_t i = layout->number_count; i < node->number_count; i++)
        add_number(writer, node->as.node.numbers[i]);
    return layout->code;
}

static uint32_t add_metadata_record(llvm_writer *writer, const ush_llvm_metadata *metadata) {
    switch (metadata->kind) {
    case USH_LLVM_METADATA_VALUE:
        add_type_of(writer, metadata->as.value);
        add_value_id(writer, metadata->as.value);
        return METADATA_VALUE;
    case USH_LLVM_METADATA_TUPLE:
        for (uint32_t i = 0; i < metadata->operand_count; i++)
            add_optional_metadata(writer, metadata->as.node.operands[i]);
        return metadata->is_distinct ? METADATA_DISTINCT_TUPLE : METADATA_TUPLE;
    default: return add_debug_node(writer, metadata);
    }
}

void ushi_llvm_write_metadata(llvm_writer *writer, uint32_t first, bool with_names) {
    const llvm_module *module = writer->module;
    const numbered *metadata = &writer->numbering.metadata;
    uint32_t name_count = with_names ? module->named_metadata.count : 0;
    if (first == metadata->order.count && !name_count)
        return;
    ushi_begin_block(&writer->bits, BLOCK_METADATA);
    for (uint32_t id = first; id < metadata->order.count; id++) {
        const ush_llvm_metadata *each = &module->metadata.items[metadata->order.items[id]];
        if (each->kind == USH_LLVM_METADATA_STRING)
            finish_with_text(writer, METADATA_STRING, each->as.string);
        else
            finish_record(writer, add_metadata_record(writer, each));
    }
    for (uint32_t i = 0; i < name_count; i++) {
        const ush_llvm_named_metadata *named = &module->named_metadata.items[i];
        finish_with_text(writer, METADATA_NAME, named->name);
        for (uint32_t node = 0; node < named->count; node++)
            add_number(writer, metadata->ids[named->nodes[node]]);
        finish_record(writer, METADATA_NAMED_NODES);
    }
    ushi_end_block(&writer->bits);
}

void ushi_llvm_write_attachment_kinds(llvm_writer *writer) {
    const string_set *kinds = &writer->module->attachment_kinds;
    if (!kinds->entries.count)
        return;
    ushi_begin_block(&writer->bits, BLOCK_METADATA);
    for (uint32_t i = 0; i < kinds->entries.count; i++) {
        add_number(writer, i);
        finish_with_text(writer, METADATA_KIND,
                         (ush_llvm_string){kinds->entries.items[i].data, kinds->entries.items[i].length});
    }
    ushi_end_block(&writer->bits);
}
