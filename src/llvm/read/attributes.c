/* Reads attribute groups, and the sets that are made of them. */
#include "llvm/ir/keywords.h"
#include "llvm/read/reader.h"

static ush_llvm_string take_terminated_string(llvm_reader *reader) {
    const uint64_t *first = reader->stream.record.fields + reader->next_field;
    size_t length = 0;
    /* Only a field's low byte is kept, so one of 256 would hide a zero inside the string. */
    for (uint64_t field; (field = take_field(reader)) != 0; length++)
        if (field > UINT8_MAX)
            (void)BAD_RECORD(reader, "an attribute's string holds something that is not a byte");
    char *string = arena_alloc(reader->memory, (uint64_t)length + 1);
    if (!string)
        return NO_STRING;
    for (size_t i = 0; i < length; i++)
        string[i] = (char)first[i];
    string[length] = 0;
    return (ush_llvm_string){string, length};
}

static bool take_attribute(llvm_reader *reader, ush_llvm_attribute *attribute) {
    uint64_t form = take_field(reader);
    *attribute = (ush_llvm_attribute){.key = NO_STRING, .value = NO_STRING};
    if (form == ATTRIBUTE_KEY || form == ATTRIBUTE_KEY_VALUE) {
        attribute->key = take_terminated_string(reader);
        if (form == ATTRIBUTE_KEY_VALUE && fields_fit(reader, "an attribute's"))
            attribute->value = take_terminated_string(reader);
    } else {
        uint64_t code = take_field(reader);
        const attribute_word *word = ushi_llvm_attribute_word(code);
        if (!word || form != (word->takes_number ? ATTRIBUTE_NUMBER : ATTRIBUTE_WORD))
            return BAD_RECORD(reader, "attribute %llu is unknown, or has the wrong form",
                              (unsigned long long)code);
        attribute->code = word->code;
        attribute->key = (ush_llvm_string){word->word, strlen(word->word)};
        if (word->takes_number)
            attribute->number = take_field(reader);
    }
    return fields_fit(reader, "an attribute's");
}

static bool read_attribute_group(llvm_reader *reader) {
    llvm_module *module = reader->module;
    uint64_t id = take_field(reader);
    ush_llvm_attribute_group group = {.slot = (uint32_t)take_field(reader)};
    VECTOR(ush_llvm_attribute) list = {0};
    do {
        ush_llvm_attribute *attribute = VECTOR_ADD(reader->memory, &list);
        if (!attribute || !take_attribute(reader, attribute))
            return false;
    } while (fields_left(reader));
    group.count = ushi_llvm_sort_attributes(list.items, list.count);
    group.attributes = list.items;
    return ushi_key_map_set(&reader->attribute_groups, &reader->job->scratch, id,
                            module->attribute_groups.count) &&
           VECTOR_PUSH(reader->memory, &module->attribute_groups, group);
}

bool ushi_llvm_read_attribute_groups(llvm_reader *reader, bit_block *block) {
    while (read_record(reader, block))
        if (reader->stream.record.code == ATTRIBUTE_GROUP)
            read_attribute_group(reader);
    return !reader->job->status;
}

static bool read_attribute_set(llvm_reader *reader) {
    llvm_module *module = reader->module;
    uint32_t count = fields_left(reader), *groups = ARENA_ARRAY(reader->memory, uint32_t, count);
    if (!groups)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        groups[i] = ushi_key_map_get(&reader->attribute_groups, take_field(reader));
        if (groups[i] == USH_NONE)
            return BAD_RECORD(reader, "an attribute set names a group that does not exist");
        if (i && module->attribute_groups.items[groups[i]].slot <=
                     module->attribute_groups.items[groups[i - 1]].slot)
            return BAD_RECORD(reader, "an attribute set's groups are out of order");
    }
    return VECTOR_PUSH(reader->memory, &module->attribute_sets, ((ush_llvm_attribute_set){count, groups}));
}

bool ushi_llvm_read_attribute_sets(llvm_reader *reader, bit_block *block) {
    while (read_record(reader, block)) {
        if (reader->stream.record.code == ATTRIBUTE_SET_OLD)
            return NOT_IN_DXIL(reader, "%s", "the attribute encoding of LLVM 3.2");
        if (reader->stream.record.code == ATTRIBUTE_SET)
            read_attribute_set(reader);
    }
    return !reader->job->status;
}
