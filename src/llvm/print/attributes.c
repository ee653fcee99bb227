/* Prints attributes, and numbers the groups that the end of a listing defines. */
#include "llvm/bitstream/codes.h"
#include "llvm/print/printer.h"

typedef enum attribute_place { BESIDE_PARAMETER, IN_COMMENT, IN_GROUP } attribute_place;

static void print_string_attribute(text *out, const ush_llvm_attribute *attribute) {
    print_string_token(out, attribute->key, ushi_llvm_print_verbatim);
    if (attribute->value.length) {
        text_char(out, '=');
        print_string_token(out, attribute->value, ushi_llvm_print_verbatim);
    }
}

/* Each attribute follows a space. */
static void print_attributes(text *out, const ush_llvm_attribute_group *group, attribute_place place) {
    for (uint32_t i = 0; i < group->count; i++) {
        const ush_llvm_attribute *attribute = &group->attributes[i];
        if (!attribute->code && place == IN_COMMENT)
            break;
        text_char(out, ' ');
        if (!attribute->code) {
            print_string_attribute(out, attribute);
            continue;
        }
        text_bytes(out, attribute->key.data, attribute->key.length);
        unsigned long long number = attribute->number;
        if (number && place == IN_GROUP)
            ushi_text_format(out, "=%llu", number);
        else if (number)
            ushi_text_format(out, attribute->code == ATTRIBUTE_ALIGN ? " %llu" : "(%llu)", number);
    }
}

bool ushi_llvm_render_attributes(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    printer->groups = ARENA_ARRAY(&printer->job->scratch, group_text, module->attribute_groups.count);
    for (uint32_t i = 0; printer->groups && i < module->attribute_groups.count; i++) {
        print_attributes(&printer->pool, &module->attribute_groups.items[i], BESIDE_PARAMETER);
        printer->groups[i] = (group_text){.text = text_take(&printer->pool), .number = USH_NONE};
    }
    return !printer->job->status;
}

char *ushi_llvm_put_attributes(llvm_printer *printer, char *at, uint32_t set, uint32_t slot) {
    uint32_t group = ushi_llvm_group_in_slot(printer->module, set, slot);
    return group == USH_NONE ? at : text_span(printer->out, at, printer->groups[group].text);
}

uint32_t ushi_llvm_number_attributes(llvm_printer *printer, uint32_t set) {
    uint32_t index = ushi_llvm_group_in_slot(printer->module, set, USH_LLVM_SLOT_FUNCTION);
    if (index == USH_NONE)
        return USH_NONE;
    group_text *group = &printer->groups[index];
    if (group->number == USH_NONE) {
        /* Groups that read the same share a number. */
        arena *scratch = &printer->job->scratch;
        group->number =
            ushi_string_set_add(&printer->group_spellings, scratch, group->text.data, group->text.length);
        if (group->number == printer->numbered_groups.count)
            (void)VECTOR_PUSH(scratch, &printer->numbered_groups, index);
    }
    return group->number;
}

static char *put_group_number(char *at, text_marks marks, ush_token_kind kind, uint32_t number) {
    at = begin_named_token(at, marks, kind, identity_in(OF_GROUP, number));
    return end_token(put_unsigned(PUT_LITERAL(at, "#"), number), marks);
}

char *ushi_llvm_put_attribute_number(llvm_printer *printer, char *at, uint32_t set) {
    uint32_t number = ushi_llvm_number_attributes(printer, set);
    return number == USH_NONE ? at
                              : put_group_number(PUT_LITERAL(at, " "), printer->marks, USH_TOKEN_USE, number);
}

void ushi_llvm_print_attribute_comment(llvm_printer *printer, uint32_t set) {
    uint32_t index = ushi_llvm_group_in_slot(printer->module, set, USH_LLVM_SLOT_FUNCTION);
    if (index == USH_NONE || !printer->module->attribute_groups.items[index].attributes[0].code)
        return;
    span *comment = &printer->groups[index].comment;
    if (!comment->data) {
        text_begin_token(&printer->pool, USH_TOKEN_COMMENT, USH_NONE);
        TEXT_LITERAL(&printer->pool, "; Function Attrs:");
        print_attributes(&printer->pool, &printer->module->attribute_groups.items[index], IN_COMMENT);
        text_end_token(&printer->pool);
        text_char(&printer->pool, '\n');
        *comment = text_take(&printer->pool);
    }
    printer->out->at = text_span(printer->out, printer->out->at, *comment);
}

void ushi_llvm_print_attribute_groups(llvm_printer *printer) {
    text *out = printer->out;
    if (printer->numbered_groups.count)
        text_char(out, '\n');
    for (uint32_t i = 0; i < printer->numbered_groups.count; i++) {
        char *at = PUT_LITERAL(text_reserve(out), "attributes ");
        out->at = PUT_LITERAL(put_group_number(at, out->marks, USH_TOKEN_DEFINITION, i), " = {");
        print_attributes(out, &printer->module->attribute_groups.items[printer->numbered_groups.items[i]],
                         IN_GROUP);
        TEXT_LITERAL(out, " }\n");
    }
}
