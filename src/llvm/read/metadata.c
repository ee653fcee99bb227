/* Reads metadata nodes, debug locations and attachments. */
#include "llvm/ir/debug_info.h"
#include "llvm/read/reader.h"

#include <stdlib.h>

/* The field is an index plus one, or zero for none. Its range is checked at the end of the block. */
static uint32_t optional_metadata(const llvm_reader *reader, uint64_t field) {
    return field ? metadata_index(reader, field - 1) : USH_NONE;
}

static ush_llvm_metadata *add_metadata(llvm_reader *reader, ush_llvm_metadata_kind kind) {
    ush_llvm_metadata *added = VECTOR_ADD(reader->memory, &reader->module->metadata);
    if (added)
        *added = (ush_llvm_metadata){.kind = kind};
    return added;
}

static void read_tuple(llvm_reader *reader) {
    const bit_record *record = &reader->stream.record;
    uint32_t count = record->count, *operands = ARENA_ARRAY(reader->memory, uint32_t, count);
    ush_llvm_metadata *node = operands ? add_metadata(reader, USH_LLVM_METADATA_TUPLE) : NULL;
    if (!node)
        return;
    for (uint32_t i = 0; i < count; i++)
        operands[i] = optional_metadata(reader, record->fields[i]);
    node->is_distinct = record->code == METADATA_DISTINCT_TUPLE;
    node->operand_count = count;
    node->as.node.operands = operands;
}

static uint64_t decode_number(const debug_field *field, uint64_t stored) {
    switch (field->type) {
    case FIELD_U64:
    case FIELD_SIGNED: return stored;
    case FIELD_ROTATED: return stored & 1 ? ~(stored >> 1) : stored >> 1;
    case FIELD_COLUMN: return (uint32_t)stored <= UINT16_MAX ? (uint32_t)stored : 0;
    case FIELD_TAG: return (uint16_t)stored;
    case FIELD_BOOL: return stored != 0;
    default: return (uint32_t)stored;
    }
}

/* Takes its fields as an argument, as a function's location records are laid out another way. */
static bool add_debug_node(llvm_reader *reader, ush_llvm_metadata_kind kind, const uint64_t *fields,
                           uint32_t count) {
    const debug_class *layout = ushi_debug_class(kind);
    if (count + layout->optional_fields < layout->record_size ||
        (count > layout->record_size && !layout->tail))
        return BAD_RECORD(reader, "a %s record has %u fields, not %u", layout->name, count,
                          layout->record_size);
    uint32_t extra = layout->tail ? count - layout->record_size : 0;
    uint32_t operand_count = layout->operand_count + (layout->tail == TAIL_OPERANDS ? extra : 0);
    uint32_t number_count = layout->number_count + (layout->tail == TAIL_NUMBERS ? extra : 0);
    uint32_t *operands = ARENA_ARRAY(reader->memory, uint32_t, operand_count);
    uint64_t *numbers = ARENA_ARRAY(reader->memory, uint64_t, number_count);
    ush_llvm_metadata *node = operands && numbers ? add_metadata(reader, kind) : NULL;
    if (!node)
        return false;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const debug_field *field = &layout->fields[i];
        uint64_t stored = field->position < count ? fields[field->position] : 0;
        if (field->type == FIELD_REQUIRED_NODE)
            operands[field->slot] = metadata_index(reader, stored);
        else if (is_operand_field(field))
            operands[field->slot] = optional_metadata(reader, stored);
        else
            numbers[field->slot] = decode_number(field, stored);
    }
    for (uint32_t i = 0; i < extra; i++) {
        if (layout->tail == TAIL_OPERANDS)
            operands[layout->operand_count + i] = optional_metadata(reader, fields[layout->record_size + i]);
        else
            numbers[layout->number_count + i] = fields[layout->record_size + i];
    }
    *node = (ush_llvm_metadata){kind, fields[0] != 0, operand_count, number_count,
                                .as.node = {operands, numbers}};
    return true;
}

static bool read_named_metadata(llvm_reader *reader, bit_block *block) {
    llvm_module *module = reader->module;
    ush_llvm_string name = ushi_record_string(&reader->stream, 0, reader->memory);
    if (!read_record(reader, block) || reader->stream.record.code != METADATA_NAMED_NODES || reader->function)
        return BAD_RECORD(reader, "a metadata name is misplaced, or its nodes do not follow it");
    uint32_t count = fields_left(reader), *nodes = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (!nodes)
        return false;
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = metadata_index(reader, take_field(reader));
    uint32_t before = module->named_metadata.count;
    if (is_among_few_names(module, name) ||
        (before >= FEW_METADATA_NAMES &&
         ushi_string_set_add(&reader->metadata_names, &reader->job->scratch, name.data, name.length) !=
             before - FEW_METADATA_NAMES))
        return BAD_RECORD(reader, "the metadata name %s stands twice", name.data);
    return VECTOR_PUSH(reader->memory, &module->named_metadata,
                       ((ush_llvm_named_metadata){name, count, nodes}));
}

static bool read_attachment_kind(llvm_reader *reader) {
    uint64_t id = take_field(reader);
    uint32_t kind =
        ushi_llvm_attachment_kind(reader->module, ushi_record_string(&reader->stream, 1, reader->memory));
    return fields_fit(reader, "a metadata kind's") &&
           ushi_key_map_set(&reader->attachment_kinds, &reader->job->scratch, id, kind);
}

static void read_metadata_record(llvm_reader *reader, bit_block *block) {
    const bit_record *record = &reader->stream.record;
    ush_llvm_metadata *added;
    ush_llvm_metadata_kind kind;
    switch (record->code) {
    case METADATA_STRING:
        if ((added = add_metadata(reader, USH_LLVM_METADATA_STRING)) != NULL)
            added->as.string = ushi_record_string(&reader->stream, 0, reader->memory);
        break;
    case METADATA_VALUE:
        if ((added = add_metadata(reader, USH_LLVM_METADATA_VALUE)) != NULL) {
            uint32_t type = take_type(reader);
            added->as.value = value_of_type(reader, take_field(reader), type);
            fields_fit(reader, "a metadata value's");
        }
        break;
    case METADATA_TUPLE:
    case METADATA_DISTINCT_TUPLE: read_tuple(reader); break;
    case METADATA_NAME: read_named_metadata(reader, block); break;
    case METADATA_KIND: read_attachment_kind(reader); break;
    default:
        if (ushi_debug_kind_of_code(record->code, &kind))
            add_debug_node(reader, kind, record->fields, record->count);
        else
            (void)NOT_IN_DXIL(reader, "metadata record %u", record->code);
    }
}

static bool is_node_index(const llvm_module *module, uint32_t index) {
    return index < module->metadata.count && is_node(&module->metadata.items[index]);
}

static bool operands_exist(const llvm_module *module, const ush_llvm_metadata *node) {
    bool exist = true;
    /* Adding one turns USH_NONE into zero. */
    for (uint32_t i = 0; i < node->operand_count; i++)
        exist &= node->as.node.operands[i] + 1 <= module->metadata.count;
    const debug_class *layout = node->kind > USH_LLVM_METADATA_TUPLE ? ushi_debug_class(node->kind) : NULL;
    for (uint32_t i = 0; exist && layout && i < layout->field_count; i++) {
        const debug_field *field = &layout->fields[i];
        uint32_t string = field->type == FIELD_STRING ? node->as.node.operands[field->slot] : USH_NONE;
        exist = string == USH_NONE || module->metadata.items[string].kind == USH_LLVM_METADATA_STRING;
    }
    return exist;
}

static bool is_leaf_code(uint32_t code) {
    return code == METADATA_STRING || code == METADATA_VALUE || code == METADATA_NAME;
}

bool ushi_llvm_read_metadata(llvm_reader *reader, bit_block *block) {
    const llvm_module *module = reader->module;
    /* The first node whose operands need a check. The fast path checks its own as it reads them. */
    uint32_t first = USH_NONE, first_named = module->named_metadata.count;
    block->string_codes = 1U << METADATA_STRING | 1U << METADATA_NAME;
    for (bool is_first = true; read_record(reader, block); is_first = false) {
        /* LLVM gives the kinds a block to themselves, after the one that has the names. */
        if (is_first && first_named && reader->flags & SKIP_DETAIL &&
            reader->stream.record.code == METADATA_KIND) {
            skip_block(&reader->stream, block);
            break;
        }
        if (!is_leaf_code(reader->stream.record.code))
            first = MIN(first, module->metadata.count);
        read_metadata_record(reader, block);
        ushi_llvm_read_metadata_fast(reader, block);
    }
    if (reader->job->status)
        return false;
    for (uint32_t i = first; i < module->metadata.count; i++)
        if (!operands_exist(module, &module->metadata.items[i]))
            return BAD_RECORD(reader,
                              "metadata node %u refers to metadata that is missing or of the wrong kind", i);
    for (uint32_t i = first_named; i < module->named_metadata.count; i++) {
        const ush_llvm_named_metadata *named = &module->named_metadata.items[i];
        for (uint32_t node = 0; node < named->count; node++)
            if (!is_node_index(module, named->nodes[node]))
                return BAD_RECORD(reader, "the metadata named %s lists something that is not a node",
                                  named->name.data);
    }
    return true;
}

static bool check_scope(llvm_reader *reader, uint32_t scope, uint32_t inlined_at) {
    return (is_node_index(reader->module, scope) &&
            (inlined_at == USH_NONE || is_node_index(reader->module, inlined_at))) ||
           BAD_RECORD(reader, "a location's scope is not a metadata node");
}

bool ushi_llvm_read_location(llvm_reader *reader, uint32_t *location) {
    uint64_t line = take_field(reader), column = take_field(reader);
    uint64_t scope = take_field(reader), inlined_at = take_field(reader);
    *location = scope ? reader->module->metadata.count : USH_NONE;
    if (!fields_fit(reader, "a location's") || !scope)
        return !reader->job->status;
    if (!check_scope(reader, optional_metadata(reader, scope), optional_metadata(reader, inlined_at)))
        return false;
    const uint64_t fields[] = {0, line, column, scope - 1, inlined_at};
    return add_debug_node(reader, USH_LLVM_DI_LOCATION, fields, COUNT_OF(fields));
}

static int compare_attachments(const void *first, const void *second) {
    const ush_llvm_attachment *a = first, *b = second;
    return (a->kind > b->kind) - (a->kind < b->kind);
}

static bool take_attachments(llvm_reader *reader, const ush_llvm_attachment **result,
                             uint32_t *result_count) {
    uint32_t count = fields_left(reader) / 2;
    ush_llvm_attachment *list = ARENA_ARRAY(reader->memory, ush_llvm_attachment, count);
    if (!list)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        list[i].kind = ushi_key_map_get(&reader->attachment_kinds, take_field(reader));
        list[i].node = metadata_index(reader, take_field(reader));
        if (list[i].kind == USH_NONE || !is_node_index(reader->module, list[i].node))
            return BAD_RECORD(reader, "an attachment's kind or node does not exist");
    }
    if (count > 1)
        qsort(list, count, sizeof *list, compare_attachments);
    for (uint32_t i = 1; i < count; i++)
        if (list[i].kind == list[i - 1].kind)
            return BAD_RECORD(reader, "one kind of metadata is attached twice");
    if (*result_count)
        return BAD_RECORD(reader, "two records attach metadata to the same thing");
    *result = list;
    *result_count = count;
    return true;
}

/* The writer stores a location in a record of its own, which cannot be distinct. An edit would lose a !dbg
 * attachment that such a record cannot hold, so that is refused. */
static void take_attached_location(llvm_reader *reader, ush_llvm_instruction *instruction) {
    instruction->location = instruction->attachments++->node;
    instruction->attachment_count--;
    const ush_llvm_metadata *node = &reader->module->metadata.items[instruction->location];
    if (node->kind != USH_LLVM_DI_LOCATION || node->is_distinct)
        (void)BAD_RECORD(reader, "an instruction's !dbg is distinct, or is not a DILocation");
    else
        check_scope(reader, node->as.node.operands[LOCATION_SCOPE],
                    node->as.node.operands[LOCATION_INLINED_AT]);
}

bool ushi_llvm_read_attachments(llvm_reader *reader, bit_block *block) {
    ush_llvm_global *function = reader->function;
    llvm_module *module = reader->module;
    while (read_record(reader, block)) {
        if (reader->stream.record.code != METADATA_ATTACHMENT)
            continue;
        if (fields_left(reader) % 2 == 0) {
            take_attachments(reader, &function->attachments, &function->attachment_count);
            continue;
        }
        uint64_t number = take_field(reader);
        if (number >= module->instructions.count - function->first_instruction)
            return BAD_RECORD(reader, "metadata is attached to an instruction that does not exist");
        ush_llvm_instruction *instruction = &module->instructions.items[function->first_instruction + number];
        if (take_attachments(reader, &instruction->attachments, &instruction->attachment_count) &&
            instruction->attachment_count && instruction->attachments->kind == DEBUG_ATTACHMENT)
            take_attached_location(reader, instruction);
    }
    return !reader->job->status;
}
