/* What the files that print a module share. Each type, value and block is rendered once, then copied. */
#ifndef USH_LLVM_PRINT_PRINTER_H
#define USH_LLVM_PRINT_PRINTER_H

#include "base/text/marks.h"
#include "llvm/ir/keywords.h"
#include "llvm/ir/walk.h"
#include "llvm/print/print.h"

typedef struct group_text {
    span text;       /* As it stands beside a parameter. */
    span comment;    /* The line before a function; no `data` until one needs it. */
    uint32_t number; /* Its #N, once it has one. */
} group_text;

/* The text of a value. If its type is short, that and a space come just before, so one copy writes both. */
typedef struct value_spelling {
    const char *data; /* NULL until it is rendered. */
    uint32_t length;
    uint8_t typed_length; /* The length with the type. Zero if the type is not there, or both do not fit a
                             chunk. */
    uint8_t type_length;
    bool is_zeros, is_undef;
} value_spelling;

typedef struct llvm_printer {
    job *job;
    const llvm_module *module;
    text *out;
    text pool;
    text_marks marks; /* Those of `out` and `pool`. What is rendered once is marked as a use. */
    llvm_commenter commenter;
    span *types, *blocks;
    span *prefixes; /* By type: it and a space, as they stand before a value; empty if they are long. */
    value_spelling *values;
    u32_vector structs; /* The identified structs in use, as a listing orders them. */
    group_text *groups;
    u32_vector numbered_groups;
    string_set group_spellings;
    /* These two are indexed by metadata_slot. */
    uint32_t *canonical; /* The first metadata that is equal to it. */
    span *mentions; /* Its text as an operand, such as !7. A canonical node has this once it is numbered. */
    table known_metadata; /* The canonical ones, by their contents. */
    u32_vector numbered_nodes;
    walk_stack walk;
    work_budget budget;
} llvm_printer;

bool ushi_llvm_prepare_printer(llvm_printer *printer);

/* ---- Names and strings ---- */

/* Each of these is numbered apart. */
typedef enum llvm_namespace {
    OF_VALUE,
    OF_TYPE,
    OF_BLOCK,
    OF_NODE,
    OF_GROUP,
    OF_COMDAT,
    OF_NAMED_NODE
} llvm_namespace;

static inline uint32_t identity_in(llvm_namespace space, uint32_t index) {
    return index << 3 | space;
}

static inline llvm_namespace namespace_of_identity(uint32_t identity) {
    return (llvm_namespace)(identity & 7);
}

static inline uint32_t index_of_identity(uint32_t identity) {
    return identity >> 3;
}

char *ushi_llvm_put_marked_definition(llvm_printer *printer, char *at, span name, uint32_t identity);

/* Writes a rendered use as the definition. */
static inline char *put_definition(llvm_printer *printer, char *at, span use, uint32_t identity) {
    if (UNLIKELY(printer->marks))
        return ushi_llvm_put_marked_definition(printer, at, without_marks(use, printer->marks), identity);
    return text_span(printer->out, at, use);
}

/* A string token, printed by one of the functions that add quotes. */
static inline void print_string_token(text *out, ush_llvm_string string,
                                      void (*print)(text *, ush_llvm_string)) {
    text_begin_token(out, USH_TOKEN_STRING, USH_NONE);
    print(out, string);
    text_end_token(out);
}

/* In double quotes, with LLVM's escapes. */
void ushi_llvm_print_quoted(text *out, ush_llvm_string string);
/* `sigil` may be 0. */
void ushi_llvm_print_name(text *out, char sigil, ush_llvm_string name);
void ushi_llvm_print_metadata_name(text *out, ush_llvm_string name);

/* A space and the word, if the number has one. */
static inline char *put_keyword(char *at, keyword_set set, uint64_t number) {
    const char *word = ushi_llvm_keyword(set, number);
    if (!word)
        return at;
    *at++ = ' ';
    return put_string(at, word);
}

char *ushi_llvm_put_flags(char *at, uint32_t flags);
char *ushi_llvm_put_convention(char *at, uint32_t convention);

/* ---- Types ---- */

bool ushi_llvm_find_structs(llvm_printer *printer);
bool ushi_llvm_render_types(llvm_printer *printer);
void ushi_llvm_print_struct_definitions(llvm_printer *printer);

static inline char *put_type(llvm_printer *printer, char *at, uint32_t type) {
    return text_span(printer->out, at, printer->types[type]);
}

/* ---- Values ---- */

char *ushi_llvm_put_float(char *at, const ush_llvm_type *type, uint64_t bits);
/* Ends a line that shows these operands. */
void ushi_llvm_print_decimals(llvm_printer *printer, const uint32_t *operands, uint32_t count);

void ushi_llvm_render_constant(llvm_printer *printer, uint32_t value, uint32_t depth);
void ushi_llvm_render_shared_values(llvm_printer *printer);
void ushi_llvm_render_locals(llvm_printer *printer, const ush_llvm_global *function);

/* A type or constant repeats the text of its parts, which can multiply it at each level. */
static inline span take_compound(llvm_printer *printer) {
    span rendered = text_take(&printer->pool);
    budget_spend(&printer->budget, rendered.length / 8, "spelling out types and constants");
    return rendered;
}

static inline span rendered_value(const llvm_printer *printer, uint32_t value) {
    return (span){printer->values[value].data, printer->values[value].length};
}

static inline span value_text(llvm_printer *printer, uint32_t value) {
    if (UNLIKELY(!printer->values[value].data))
        ushi_llvm_render_constant(printer, value, 0);
    return rendered_value(printer, value);
}

static inline char *put_value_definition(llvm_printer *printer, char *at, uint32_t value) {
    return put_definition(printer, at, rendered_value(printer, value), identity_in(OF_VALUE, value));
}

char *ushi_llvm_put_long_value(llvm_printer *printer, char *at, uint32_t value, bool with_type);

/* These two write at most one chunk, or else reserve more room. A loop over them must reserve too. */
FORCE_INLINE char *put_value(llvm_printer *printer, char *at, uint32_t value) {
    const value_spelling *known = &printer->values[value];
    size_t length = known->length;
    if (UNLIKELY(length - 1 >= SPAN_CHUNK))
        return ushi_llvm_put_long_value(printer, at, value, false);
    copy_chunk(at, known->data);
    return at + length;
}

FORCE_INLINE char *put_typed_value(llvm_printer *printer, char *at, uint32_t value) {
    const value_spelling *known = &printer->values[value];
    size_t length = known->typed_length;
    if (UNLIKELY(!length))
        return ushi_llvm_put_long_value(printer, at, value, true);
    copy_chunk(at, known->data - known->type_length);
    return at + length;
}

/* ---- Attributes ---- */

bool ushi_llvm_render_attributes(llvm_printer *printer);
/* A space and the set's attributes for a parameter or the result, if it has any. */
char *ushi_llvm_put_attributes(llvm_printer *printer, char *at, uint32_t set, uint32_t slot);
/* Gives the set's function attributes the next #N, unless they have one. USH_NONE if there are none. */
uint32_t ushi_llvm_number_attributes(llvm_printer *printer, uint32_t set);
char *ushi_llvm_put_attribute_number(llvm_printer *printer, char *at, uint32_t set);
void ushi_llvm_print_attribute_comment(llvm_printer *printer, uint32_t set);
void ushi_llvm_print_attribute_groups(llvm_printer *printer);

/* ---- Metadata ---- */

/* A null operand has the first slot, so that it needs no test. */
static inline uint32_t metadata_slot(uint32_t metadata) {
    return metadata + 1;
}

bool ushi_llvm_merge_equal_metadata(llvm_printer *printer);
/* Numbers what the named metadata reaches. */
bool ushi_llvm_begin_mentions(llvm_printer *printer);
/* Numbers a node and all that it reaches, if it is new. */
void ushi_llvm_number_node(llvm_printer *printer, uint32_t node);
char *ushi_llvm_put_metadata(llvm_printer *printer, char *at, uint32_t metadata);
char *ushi_llvm_put_attachments(llvm_printer *printer, char *at, const ush_llvm_attachment *attachments,
                                uint32_t count, const char *separator);
void ushi_llvm_print_metadata(llvm_printer *printer);

/* ---- Code ---- */

void ushi_llvm_print_instructions(llvm_printer *printer, const ush_llvm_block *block);
void ushi_llvm_print_body(llvm_printer *printer, const ush_llvm_global *function);

#endif
