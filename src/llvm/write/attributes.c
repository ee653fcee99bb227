/* The attribute sets that are used, and their groups. Equal ones are written once. */
#include "llvm/ir/keywords.h"
#include "llvm/write/writer.h"

typedef struct attribute_tables {
    llvm_writer *writer;
    /* Records, known by the bytes of their fields. */
    string_set groups, sets;
    uint32_t *group_numbers; /* By group: its number plus one, once it has one. */
} attribute_tables;

/* Takes the fields that were added, and returns their record's number plus one. */
static uint32_t keep_record(llvm_writer *writer, string_set *records) {
    arena *scratch = &writer->bits.job->scratch;
    size_t size = writer->bits.fields.count * sizeof(uint64_t);
    const char *copy = ushi_arena_string(scratch, (const char *)writer->bits.fields.items, size);
    writer->bits.fields.count = 0;
    return writer->bits.job->status ? 0 : ushi_string_set_add(records, scratch, copy, size) + 1;
}

static void add_attribute(llvm_writer *writer, const ush_llvm_attribute *attribute) {
    if (attribute->code) {
        bool takes_number = ushi_llvm_attribute_word(attribute->code)->takes_number;
        add_number(writer, takes_number ? ATTRIBUTE_NUMBER : ATTRIBUTE_WORD);
        add_number(writer, attribute->code);
        if (takes_number)
            add_number(writer, attribute->number);
        return;
    }
    add_number(writer, attribute->value.length ? ATTRIBUTE_KEY_VALUE : ATTRIBUTE_KEY);
    ushi_add_characters(&writer->bits, (ush_llvm_string){attribute->key.data, attribute->key.length + 1});
    if (attribute->value.length)
        ushi_add_characters(&writer->bits,
                            (ush_llvm_string){attribute->value.data, attribute->value.length + 1});
}

static void number_group(attribute_tables *tables, uint32_t index) {
    const ush_llvm_attribute_group *group = &tables->writer->module->attribute_groups.items[index];
    if (tables->group_numbers[index] || !group->count)
        return;
    add_number(tables->writer, group->slot);
    for (uint32_t i = 0; i < group->count; i++)
        add_attribute(tables->writer, &group->attributes[i]);
    tables->group_numbers[index] = keep_record(tables->writer, &tables->groups);
}

static void number_set(attribute_tables *tables, uint32_t index) {
    llvm_writer *writer = tables->writer;
    if (index == USH_NONE || writer->attribute_sets[index])
        return;
    const ush_llvm_attribute_set *set = &writer->module->attribute_sets.items[index];
    for (uint32_t i = 0; i < set->count; i++)
        number_group(tables, set->groups[i]);
    for (uint32_t i = 0; i < set->count; i++)
        if (tables->group_numbers[set->groups[i]])
            add_number(writer, tables->group_numbers[set->groups[i]]);
    if (writer->bits.fields.count)
        writer->attribute_sets[index] = keep_record(writer, &tables->sets);
}

static void write_kept_records(llvm_writer *writer, const string_set *records, uint32_t block,
                               uint32_t code) {
    if (!records->entries.count)
        return;
    ushi_begin_block(&writer->bits, block);
    for (uint32_t i = 0; i < records->entries.count; i++) {
        const string_entry *record = &records->entries.items[i];
        if (code == ATTRIBUTE_GROUP)
            add_number(writer, i + 1);
        for (size_t at = 0; at < record->length; at += sizeof(uint64_t)) {
            uint64_t field;
            memcpy(&field, record->data + at, sizeof field);
            add_number(writer, field);
        }
        finish_record(writer, code);
    }
    ushi_end_block(&writer->bits);
}

void ushi_llvm_write_attributes(llvm_writer *writer) {
    const llvm_module *module = writer->module;
    arena *scratch = &writer->bits.job->scratch;
    attribute_tables tables = {
        .writer = writer, .group_numbers = ARENA_ZEROED(scratch, uint32_t, module->attribute_groups.count)};
    writer->attribute_sets = ARENA_ZEROED(scratch, uint32_t, module->attribute_sets.count);
    if (!tables.group_numbers || !writer->attribute_sets)
        return;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        number_set(&tables, global->attributes);
        code_cursor code = code_of(module, global);
        for (const ush_llvm_instruction *call;
             writes_body(&writer->numbering, global) && (call = next_in_code(&code)) != NULL;)
            if (call->attributes != USH_NONE)
                number_set(&tables, call->attributes);
    }
    write_kept_records(writer, &tables.groups, BLOCK_ATTRIBUTE_GROUPS, ATTRIBUTE_GROUP);
    write_kept_records(writer, &tables.sets, BLOCK_ATTRIBUTE_SETS, ATTRIBUTE_SET);
}
