/* Numbers metadata nodes and prints them. */
#include "llvm/ir/debug_info.h"
#include "llvm/print/printer.h"

static span *mention_of(const llvm_printer *printer, uint32_t metadata) {
    return &printer->mentions[metadata_slot(printer->canonical[metadata_slot(metadata)])];
}

FORCE_INLINE uint32_t number_if_new(void *user, uint32_t index) {
    llvm_printer *printer = user;
    uint32_t node = printer->canonical[metadata_slot(index)];
    if (printer->mentions[metadata_slot(node)].data || !is_node(&printer->module->metadata.items[node]))
        return USH_NONE;
    text *pool = &printer->pool;
    text_marks marks = printer->marks;
    char *at = begin_named_token(text_reserve(pool), marks, USH_TOKEN_USE, identity_in(OF_NODE, node));
    pool->at = end_token(put_unsigned(PUT_LITERAL(at, "!"), printer->numbered_nodes.count), marks);
    printer->mentions[metadata_slot(node)] = text_take(pool);
    /* The list has room for every node. */
    return printer->numbered_nodes.items[printer->numbered_nodes.count++] = node;
}

void ushi_llvm_number_node(llvm_printer *printer, uint32_t node) {
    walk_metadata(printer->module, &printer->job->scratch, &printer->walk, node, number_if_new, NULL,
                  printer);
}

bool ushi_llvm_begin_mentions(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    if (!VECTOR_RESERVE(&printer->job->scratch, &printer->numbered_nodes, module->metadata.count))
        return false;
    printer->pool.at = PUT_TOKEN(text_reserve(&printer->pool), printer->marks, USH_TOKEN_NUMBER, "null");
    printer->mentions[metadata_slot(USH_NONE)] = text_take(&printer->pool);
    for (uint32_t i = 0; i < module->named_metadata.count; i++)
        for (uint32_t node = 0; node < module->named_metadata.items[i].count; node++)
            ushi_llvm_number_node(printer, module->named_metadata.items[i].nodes[node]);
    return !printer->job->status;
}

/* Nodes are numbered as the text first mentions them, after those that named metadata reaches. */
static NO_INLINE char *put_first_mention(llvm_printer *printer, char *at, uint32_t index) {
    const ush_llvm_metadata *metadata = &printer->module->metadata.items[index];
    if (metadata->kind == USH_LLVM_METADATA_VALUE)
        return put_typed_value(printer, at, metadata->as.value);
    if (metadata->kind == USH_LLVM_METADATA_STRING) {
        printer->out->at = PUT_LITERAL(begin_token(at, printer->marks, USH_TOKEN_STRING), "!");
        ushi_llvm_print_quoted(printer->out, metadata->as.string);
        return end_token(printer->out->at, printer->marks);
    }
    ushi_llvm_number_node(printer, index);
    return put_span(at, *mention_of(printer, index));
}

/* A node's text as an operand always fits one chunk. */
FORCE_INLINE char *put_mention(llvm_printer *printer, char *at, uint32_t index) {
    span known = *mention_of(printer, index);
    at = text_renew(printer->out, at);
    if (!known.data)
        return put_first_mention(printer, at, index);
    copy_chunk(at, known.data);
    return at + known.length;
}

char *ushi_llvm_put_metadata(llvm_printer *printer, char *at, uint32_t index) {
    return put_mention(printer, at, index);
}

char *ushi_llvm_put_attachments(llvm_printer *printer, char *at, const ush_llvm_attachment *attachments,
                                uint32_t count, const char *separator) {
    text *out = printer->out;
    for (uint32_t i = 0; i < count; i++) {
        const string_entry *name = &printer->module->attachment_kinds.entries.items[attachments[i].kind];
        out->at = put_string(at, separator);
        ushi_llvm_print_metadata_name(out, (ush_llvm_string){name->data, name->length});
        at = ushi_llvm_put_metadata(printer, PUT_LITERAL(out->at, " "), attachments[i].node);
    }
    return at;
}

static char *put_metadata_list(llvm_printer *printer, char *at, const uint32_t *list, uint32_t count) {
    *at++ = '{';
    for (uint32_t i = 0; i < count; i++)
        at = PUT_LITERAL(put_mention(printer, at, list[i]), ", ");
    return PUT_LITERAL(at - (count ? 2 : 0), "}");
}

/* How many elements an operation takes, itself included; zero if LLVM 3.7 does not allow it. */
static uint32_t operation_size(uint64_t operation) {
    if (operation == DW_OP_BIT_PIECE)
        return 3;
    return operation == DW_OP_PLUS ? 2 : operation == DW_OP_DEREF;
}

static bool is_valid_expression(const uint64_t *elements, uint32_t count) {
    for (uint32_t i = 0, size; i < count; i += size) {
        size = operation_size(elements[i]);
        if (!size || size > count - i || (elements[i] == DW_OP_BIT_PIECE && size != count - i))
            return false;
    }
    return true;
}

static void print_marked_expression(text *out, const ush_llvm_metadata *expression, text_marks marks) {
    static const char *const names_by_size[] = {"", "DW_OP_deref", "DW_OP_plus", "DW_OP_bit_piece"};
    const uint64_t *elements = expression->as.node.numbers;
    uint32_t next_operation = is_valid_expression(elements, expression->number_count) ? 0 : USH_NONE;
    char *at = PUT_LITERAL(text_reserve(out), "!DIExpression(");
    for (uint32_t i = 0; i < expression->number_count; i++) {
        at = text_renew(out, i ? PUT_LITERAL(at, ", ") : at);
        if (i == next_operation) {
            at = put_string(at, names_by_size[operation_size(elements[i])]);
            next_operation += operation_size(elements[i]);
        } else {
            at = put_unsigned_token(at, marks, elements[i]);
        }
    }
    out->at = PUT_LITERAL(at, ")");
}

void ushi_llvm_print_expression(text *out, const ush_llvm_metadata *expression) {
    print_marked_expression(out, expression, MARKS_NONE);
}

static char *put_dwarf_word(char *at, const char *prefix, keyword_set set, uint64_t number) {
    const char *word = ushi_llvm_keyword(set, number);
    return word ? put_string(put_string(at, prefix), word) : put_unsigned(at, number);
}

static char *put_debug_flags(char *at, uint64_t flags) {
    const char *separator = "";
    while (flags) {
        /* The two low bits are one field: the access. */
        uint64_t flag = flags & 3 ? flags & 3 : flags & (0 - flags);
        if (!ushi_llvm_keyword(KEYWORDS_DEBUG_FLAG, flag))
            flag = flags;
        at = put_dwarf_word(put_string(at, separator), "DIFlag", KEYWORDS_DEBUG_FLAG, flag);
        separator = " | ";
        flags &= ~flag;
    }
    return at;
}

static char *put_debug_number(char *at, text_marks marks, const debug_field *field, uint64_t number) {
    switch (field->type) {
    case FIELD_SIGNED:
    case FIELD_ROTATED:
        return end_token(put_signed(begin_token(at, marks, USH_TOKEN_NUMBER), (int64_t)number), marks);
    case FIELD_BOOL:
        return number ? PUT_TOKEN(at, marks, USH_TOKEN_NUMBER, "true")
                      : PUT_TOKEN(at, marks, USH_TOKEN_NUMBER, "false");
    case FIELD_FLAGS: return put_debug_flags(at, number);
    case FIELD_TAG: return put_dwarf_word(at, "DW_TAG_", KEYWORDS_DWARF_TAG, number);
    case FIELD_LANGUAGE: return put_dwarf_word(at, "DW_LANG_", KEYWORDS_DWARF_LANGUAGE, number);
    case FIELD_ENCODING: return put_dwarf_word(at, "DW_ATE_", KEYWORDS_DWARF_ENCODING, number);
    case FIELD_VIRTUALITY: return put_dwarf_word(at, "DW_VIRTUALITY_", KEYWORDS_DWARF_VIRTUALITY, number);
    default: return put_unsigned_token(at, marks, number);
    }
}

static bool is_shown(const llvm_module *module, const ush_llvm_metadata *node, const debug_field *field) {
    const uint64_t *numbers = node->as.node.numbers;
    switch (field->rule) {
    case ALWAYS_SHOWN: return true;
    case SHOWN_UNLESS_USUAL_TAG: return numbers[field->slot] != ushi_debug_class(node->kind)->usual_tag;
    case SHOWN_FOR_ARGUMENTS: return numbers[field->slot] || numbers[0] != DW_TAG_AUTO_VARIABLE;
    default: break;
    }
    if (field->type == FIELD_STRING)
        return debug_string(module, node, field->slot).length > 0;
    return is_operand_field(field) ? node->as.node.operands[field->slot] != USH_NONE
                                   : numbers[field->slot] != 0;
}

static NO_INLINE char *put_debug_node(llvm_printer *printer, char *at, const ush_llvm_metadata *node) {
    const debug_class *layout = ushi_debug_class(node->kind);
    text *out = printer->out;
    at = PUT_LITERAL(put_string(PUT_LITERAL(at, "!"), layout->name), "(");
    bool any = false;
    for (const debug_field *field = layout->fields; field < layout->fields + layout->field_count; field++) {
        if (!is_shown(printer->module, node, field))
            continue;
        at = text_renew(out, any ? PUT_LITERAL(at, ", ") : at);
        any = true;
        memcpy(at, field->name, sizeof field->name);
        at = PUT_LITERAL(at + field->name_length, ": ");
        if (field->type == FIELD_STRING) {
            out->at = at;
            print_string_token(out, debug_string(printer->module, node, field->slot), ushi_llvm_print_quoted);
            at = out->at;
        } else if (is_operand_field(field)) {
            at = ushi_llvm_put_metadata(printer, at, node->as.node.operands[field->slot]);
        } else {
            at = put_debug_number(at, out->marks, field, node->as.node.numbers[field->slot]);
        }
    }
    if (node->operand_count > layout->operand_count)
        at = put_metadata_list(printer, PUT_LITERAL(at, ", operands: "),
                               node->as.node.operands + layout->operand_count,
                               node->operand_count - layout->operand_count);
    return PUT_LITERAL(at, ")");
}

static void print_node(llvm_printer *printer, uint32_t index) {
    const ush_llvm_metadata *node = &printer->module->metadata.items[index];
    text *out = printer->out;
    span name = printer->mentions[metadata_slot(index)];
    char *at =
        PUT_LITERAL(put_definition(printer, text_reserve(out), name, identity_in(OF_NODE, index)), " = ");
    if (node->is_distinct)
        at = PUT_LITERAL(at, "distinct ");
    if (node->kind == USH_LLVM_METADATA_TUPLE) {
        at = put_metadata_list(printer, PUT_LITERAL(at, "!"), node->as.node.operands, node->operand_count);
    } else if (node->kind == USH_LLVM_DI_EXPRESSION) {
        out->at = at;
        print_marked_expression(out, node, out->marks);
        at = out->at;
    } else {
        at = put_debug_node(printer, at, node);
    }
    out->at = PUT_LITERAL(at, "\n");
}

void ushi_llvm_print_metadata(llvm_printer *printer) {
    const llvm_module *module = printer->module;
    text *out = printer->out;
    if (module->named_metadata.count)
        text_char(out, '\n');
    for (uint32_t i = 0; i < module->named_metadata.count; i++) {
        const ush_llvm_named_metadata *named = &module->named_metadata.items[i];
        text_begin_token(out, USH_TOKEN_DEFINITION, identity_in(OF_NAMED_NODE, i));
        ushi_llvm_print_metadata_name(out, named->name);
        text_end_token(out);
        char *at = PUT_LITERAL(text_reserve(out), " = !");
        out->at = PUT_LITERAL(put_metadata_list(printer, at, named->nodes, named->count), "\n");
    }
    if (printer->numbered_nodes.count)
        text_char(out, '\n');
    for (uint32_t i = 0; i < printer->numbered_nodes.count && !printer->job->status; i++)
        print_node(printer, printer->numbered_nodes.items[i]);
}
