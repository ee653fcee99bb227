/* Prints the header's tables of class types, class instances and interface slots. */
#include "dxbc/list/tables.h"

#define SLOT_RULE "// +----------+---------+---------------------------------------\n"

enum { IDS_IN_A_ROW = 8 };

static void print_types(text *out, const ush_class_linkage *linkage) {
    TEXT_LITERAL(out, "//\n// Available Class Types:\n//\n"
                      "// Name                             ID CB Stride Texture Sampler\n"
                      "// ------------------------------ ---- --------- ------- -------\n");
    for (uint32_t i = 0; i < linkage->type_count; i++) {
        const ush_class_type *type = linkage->types[i];
        out->at = put_row_name(out, type->name, 30);
        ushi_text_format(out, " %4u %9u %7u %7u\n", i, type->buffer_stride, type->texture_count,
                         type->sampler_count);
    }
}

static char *put_number_or_dash(char *at, uint32_t number, size_t width) {
    static const cell none = CELL("-");
    return number == USH_NONE ? put_right_cell(at, &none, width) : put_right_number(at, number, width);
}

static void print_instances(text *out, const ush_class_linkage *linkage) {
    TEXT_LITERAL(out, "//\n// Available Class Instances:\n//\n"
                      "// Name                        Type CB CB Offset Texture Sampler\n"
                      "// --------------------------- ---- -- --------- ------- -------\n");
    for (uint32_t i = 0; i < linkage->instance_count; i++) {
        const ush_class_instance *instance = linkage->instances[i];
        size_t column = 0;
        char *end = put_name(out, PUT_LITERAL(text_reserve(out), "// "), instance->name, &column), *at = end;
        if (instance->element_count > 1)
            at = PUT_LITERAL(put_count(PUT_LITERAL(at, "["), instance->element_count), "]");
        at = put_right_number(put_padding(at, column + (size_t)(at - end), 27), instance->type_id, 4);
        at = put_number_or_dash(put_number_or_dash(at, instance->buffer, 2), instance->buffer_offset, 9);
        out->at = PUT_LITERAL(
            put_number_or_dash(put_number_or_dash(at, instance->texture, 7), instance->sampler, 7), "\n");
    }
}

static void print_ids(text *out, ush_words ids, uint32_t start) {
    for (uint32_t i = start; i < ids.count && i - start < IDS_IN_A_ROW; i++)
        ushi_text_format(out, "%-5u", ids.items[i]);
    TEXT_LITERAL(out, "\n");
}

/* This keeps two fxc bugs: it drops the ID after each full row, and recounts the slots for each row. */
static void print_slots(text *out, const ush_interface_slots *slots, uint32_t *slot) {
    for (uint32_t start = 0; start < slots->type_ids.count;
         start += IDS_IN_A_ROW + 1, *slot += slots->count) {
        if (start)
            TEXT_LITERAL(out, "// | Type ID  |         |");
        else if (slots->count > 1)
            ushi_text_format(out, "// | Type ID  |%4u-%-4u|", *slot, *slot + slots->count - 1);
        else
            ushi_text_format(out, "// | Type ID  |%4u     |", *slot);
        print_ids(out, slots->type_ids, start);
        TEXT_LITERAL(out, "// | Table ID |         |");
        print_ids(out, slots->table_ids, start);
    }
    TEXT_LITERAL(out, SLOT_RULE);
}

void ushi_dxbc_print_classes(text *out, const ush_class_linkage *linkage) {
    if (linkage->type_count)
        print_types(out, linkage);
    if (linkage->instance_count)
        print_instances(out, linkage);
    if (!linkage->interface_count)
        return;
    ushi_text_format(out, "//\n// Interface slots, %u total:\n//\n//             Slots\n" SLOT_RULE,
                     linkage->slot_count);
    for (uint32_t i = 0, slot = 0; i < linkage->interface_count; i++)
        print_slots(out, linkage->interfaces[i], &slot);
}
