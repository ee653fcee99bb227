/* What the files that parse LLVM's text share.
 *
 * After an error there are no more tokens, so every loop ends; and a parse gives index 0, which each table
 * has a harmless entry for. */
#ifndef USH_LLVM_PARSE_PARSER_H
#define USH_LLVM_PARSE_PARSER_H

#include "llvm/ir/keywords.h"
#include "llvm/parse/lexer.h"
#include "llvm/parse/parse.h"

/* Something that the text names or numbers, which it may use before it defines. */
typedef struct symbol {
    uint32_t index; /* In its table of the module; USH_NONE until that has an entry for it. */
    uint32_t number;
    bool is_defined, is_block;
    const char *at, *end; /* Where the text first has it. */
} symbol;

typedef struct symbol_table {
    VECTOR(symbol) symbols;
    u32_vector by_number; /* An entry is valid only if its symbol has that number, so none is ever cleared. */
    key_map by_large_number;
    string_set by_name;
} symbol_table;

/* A function's attributes, gathered from numbered groups once those are defined. */
typedef struct attribute_merge {
    uint32_t into, from; /* Groups. */
} attribute_merge;

/* A !dbg attachment, whose node may not be defined yet. */
typedef struct location_use {
    uint32_t node;
    const char *at;
} location_use;

enum { SMALL_CONSTANTS = 256 };

typedef struct llvm_parser {
    llvm_lexer lexer;
    job *job;
    arena *memory;
    llvm_module *module;
    uint32_t depth;
    uint32_t bool_type, byte_type, i32_type, float_type;
    uint8_t words[256]; /* A hash table, of each known word's number plus one. */
    symbol_table structs, globals, comdats, nodes, groups, locals;
    bool has_read_ahead; /* Whether the text has been searched for structs that it defines later. */
    table constants;
    /* Most constants are small i32. By number, these hold its value and its metadata, or else zero. */
    uint32_t small_constants[SMALL_CONSTANTS], small_wrappers[SMALL_CONSTANTS];
    string_set strings; /* Each one's value is its metadata. */
    key_map wrappers;   /* From a value to its metadata. */
    string_set metadata_names;
    u32_vector stack; /* Lists that are being parsed, the innermost on top. */
    VECTOR(ush_llvm_attribute) attributes;
    VECTOR(attribute_merge) merges;
    VECTOR(location_use) locations;
    ush_llvm_global *function; /* The function whose body is being parsed. */
    uint32_t next_number;      /* For a value or block that the text does not name. */
} llvm_parser;

/* The known words are numbered: the opcodes, then the attributes as they are listed. */
enum { ATTRIBUTE_WORDS = OPCODE_COUNT, KNOWN_WORDS = ATTRIBUTE_WORDS + LAST_ATTRIBUTE_CODE };

/* ---- Tokens and errors: parser.c ---- */

void ushi_llvm_stop(llvm_parser *parser);
/* These evaluate to zero, so that a function can fail and return in one line. */
#define PARSE_ERROR(parser, at, ...) \
    (ushi_fail((parser)->job, USH_ERROR_MALFORMED, (size_t)((at) - (parser)->lexer.source->data), \
               __VA_ARGS__), \
     ushi_llvm_stop(parser), 0U)
COLD uint32_t ushi_llvm_expected(llvm_parser *parser, const char *what);
/* For "%.*s". */
#define SPELLING(thing) (int)MIN((thing)->end - (thing)->at, 60), (thing)->at

static inline void advance(llvm_parser *parser) {
    ushi_llvm_advance(&parser->lexer);
}

static inline const char *here(const llvm_parser *parser) {
    return parser->lexer.token.at;
}

static inline bool sees(const llvm_parser *parser, int kind) {
    return parser->lexer.token.kind == kind;
}

static inline bool accept(llvm_parser *parser, int kind) {
    bool is_there = sees(parser, kind);
    if (is_there)
        advance(parser);
    return is_there;
}

static inline bool expect(llvm_parser *parser, char mark) {
    return accept(parser, mark) || ushi_llvm_expected(parser, (const char[]){'\'', mark, '\'', 0});
}

/* With a string literal, the compiler works out everything but the comparisons. */
FORCE_INLINE bool sees_word(const llvm_parser *parser, const char *word) {
    const token *next = &parser->lexer.token;
    size_t length = strlen(word);
    char head[8] = {0};
    memcpy(head, word, MIN(length, sizeof head));
    return parser->lexer.head == load64(head) &&
           (length < sizeof head ||
            (next->text.length == length && memcmp(next->text.data, word, length) == 0));
}

/* Most keywords are optional and come before a type, so seeing one of these rules them all out. */
static inline bool sees_common_type(const llvm_parser *parser) {
    return sees_word(parser, "float") || sees_word(parser, "i32") || sees_word(parser, "void");
}

FORCE_INLINE bool accept_word(llvm_parser *parser, const char *word) {
    return sees_word(parser, word) && accept(parser, TOKEN_WORD);
}

COLD uint32_t ushi_llvm_expected_word(llvm_parser *parser, const char *word);

FORCE_INLINE bool expect_word(llvm_parser *parser, const char *word) {
    return accept_word(parser, word) || ushi_llvm_expected_word(parser, word);
}

void ushi_llvm_learn_words(llvm_parser *parser);
uint32_t ushi_llvm_find_word(const llvm_parser *parser, uint64_t head, ush_llvm_string word);
/* The number of the word that is next, which is then taken; or USH_NONE. */
uint32_t ushi_llvm_accept_keyword(llvm_parser *parser, keyword_set set, uint32_t first);
/* The next word's number among the known words, or USH_NONE. It is not taken. */
static inline uint32_t known_word(const llvm_parser *parser) {
    return ushi_llvm_find_word(parser, parser->lexer.head, parser->lexer.token.text);
}

/* Takes a comma, unless metadata is attached after it. */
bool ushi_llvm_accept_comma(llvm_parser *parser);
/* A decimal or hex integer of `width` bits, signed or not, as its bits. */
uint64_t ushi_llvm_parse_integer(llvm_parser *parser, unsigned width);
uint64_t ushi_llvm_parse_count(llvm_parser *parser, uint64_t most);
/* After the word `align`. */
uint32_t ushi_llvm_parse_alignment(llvm_parser *parser);
ush_llvm_string ushi_llvm_parse_string(llvm_parser *parser);
/* A copy with a NUL after it; empty for a number. */
ush_llvm_string ushi_llvm_keep_name(llvm_parser *parser, const token *name);

/* Enters one more level of nesting, which `parser->depth--` leaves. False at the limit. */
bool ushi_llvm_nest(llvm_parser *parser);

static inline void push(llvm_parser *parser, uint32_t item) {
    (void)VECTOR_PUSH(parser->memory, &parser->stack, item);
}

/* Moves the stack's items from `base` on to an array of their own; NULL on failure. */
uint32_t *ushi_llvm_pop_list(llvm_parser *parser, uint32_t base, uint32_t *count);

/* ---- Symbols: symbols.c ---- */

/* Adds it if it is new; NULL on failure. The pointer is good until the table's next new symbol. */
symbol *ushi_llvm_symbol(llvm_parser *parser, symbol_table *symbols, const token *name);
/* The same, and marks it as defined. NULL if it was defined already. */
symbol *ushi_llvm_define(llvm_parser *parser, symbol_table *symbols, const token *name);

/* NULL too for a number that the table's array does not reach. */
static inline symbol *find_small_number(const symbol_table *symbols, uint32_t number) {
    uint32_t index = number < symbols->by_number.count ? symbols->by_number.items[number] : USH_NONE;
    bool agrees = index < symbols->symbols.count && symbols->symbols.items[index].number == number;
    return agrees ? &symbols->symbols.items[index] : NULL;
}

static inline symbol *find_named(const symbol_table *symbols, const char *name, size_t length) {
    uint32_t entry = ushi_string_set_find(&symbols->by_name, name, length);
    return entry == USH_NONE ? NULL : &symbols->symbols.items[symbols->by_name.entries.items[entry].value];
}

symbol *ushi_llvm_find_numbered(const symbol_table *symbols, uint32_t number);
bool ushi_llvm_check_defined(llvm_parser *parser, const symbol_table *symbols);
void ushi_llvm_forget_symbols(symbol_table *symbols);

/* ---- Types ---- */

static inline const ush_llvm_type *type_in(const llvm_parser *parser, uint32_t type) {
    return &parser->module->types.items[type];
}

static inline uint32_t type_index_of(const llvm_parser *parser, uint32_t value) {
    return parser->module->values.items[value].type;
}

uint32_t ushi_llvm_parse_type(llvm_parser *parser);
/* Parses a type that a value in memory can have. */
uint32_t ushi_llvm_parse_stored_type(llvm_parser *parser);
/* `model`, with the stack's items from `base` on as its members. */
uint32_t ushi_llvm_type_with_members(llvm_parser *parser, ush_llvm_type model, uint32_t base);
/* Zero if there is no `addrspace(N)`. */
uint64_t ushi_llvm_parse_address_space(llvm_parser *parser);
void ushi_llvm_parse_struct_definition(llvm_parser *parser);
/* The type, with its members known even if the text defines it further on. */
const ush_llvm_type *ushi_llvm_complete_type(llvm_parser *parser, uint32_t type);

typedef struct type_spelling {
    char text[72];
} type_spelling;

/* For a message; a long one is cut short. */
type_spelling ushi_llvm_spell_type(const llvm_parser *parser, uint32_t type);
/* Fails unless the two are the same. */
bool ushi_llvm_require_type(llvm_parser *parser, const char *at, uint32_t actual, uint32_t wanted);

/* ---- Values ---- */

/* The value that has this number, if it is known and has this type; or USH_NONE. */
static inline uint32_t known_local(const llvm_parser *parser, uint32_t number, uint32_t type) {
    const symbol *known = find_small_number(&parser->locals, number);
    bool suits =
        known && !known->is_block && known->index != USH_NONE && type_index_of(parser, known->index) == type;
    return suits ? known->index : USH_NONE;
}

uint32_t ushi_llvm_new_value(llvm_parser *parser, ush_llvm_value_kind kind, uint32_t type);
/* The value that a global's or local's name stands for, which must have this type. */
uint32_t ushi_llvm_named_value(llvm_parser *parser, const token *name, uint32_t type);
/* Gives a name its value, and takes over its earlier uses. */
uint32_t ushi_llvm_define_value(llvm_parser *parser, const token *name, ush_llvm_value_kind kind,
                                uint32_t type, uint32_t index);
uint32_t ushi_llvm_parse_value(llvm_parser *parser, uint32_t type);
uint32_t ushi_llvm_parse_constant(llvm_parser *parser, uint32_t type);
uint32_t ushi_llvm_parse_expression(llvm_parser *parser);
uint32_t ushi_llvm_undef_constant(llvm_parser *parser, uint32_t type);
uint32_t ushi_llvm_integer_constant(llvm_parser *parser, uint32_t type, uint64_t bits);

/* ---- Operations, which instructions and constant expressions share ---- */

/* Arithmetic, comparisons, casts, getelementptr, select and the vector operations. The opcode has been taken.
 * The operands go on the stack. False if the opcode is none of those. */
bool ushi_llvm_parse_operation(llvm_parser *parser, ush_llvm_instruction *operation, bool is_constant);

/* ---- Attributes ---- */

/* Pushes a group for the attributes that are next, if any are. */
void ushi_llvm_parse_attributes(llvm_parser *parser, u32_vector *groups, uint32_t slot);
/* USH_NONE for no groups. */
uint32_t ushi_llvm_make_attribute_set(llvm_parser *parser, const u32_vector *groups);
void ushi_llvm_parse_attribute_definition(llvm_parser *parser);
bool ushi_llvm_merge_attributes(llvm_parser *parser);
uint32_t ushi_llvm_parse_convention(llvm_parser *parser);

/* ---- Metadata ---- */

/* A call's argument may wrap a local value; nothing else may. */
uint32_t ushi_llvm_parse_metadata(llvm_parser *parser, bool is_argument);
void ushi_llvm_parse_metadata_definition(llvm_parser *parser);
/* `location` is NULL for a function, whose attachments have no commas between them. */
void ushi_llvm_parse_attachments(llvm_parser *parser, const ush_llvm_attachment **attachments,
                                 uint32_t *count, uint32_t *location);

/* ---- Code ---- */

/* A label's use, as a block operand that holds its symbol until the function's end. */
uint32_t ushi_llvm_parse_block_name(llvm_parser *parser);

/* A call, up to the end of its arguments. */
typedef struct call_head {
    const token *name; /* Or the first token of an expression. */
    uint32_t callee;   /* If it is an expression. */
    uint32_t stated;   /* The type before the callee. */
    uint32_t base;     /* Of the arguments on the stack. */
    u32_vector groups;
} call_head;

/* Pushes the callee, takes the attributes, and returns the result's type. */
uint32_t ushi_llvm_finish_call(llvm_parser *parser, ush_llvm_instruction *call, call_head *head);
/* These two fill in a blank instruction and push its operands. The fast one takes the `%name =` too, or
 * else returns false and takes nothing. */
bool ushi_llvm_parse_instruction_fast(llvm_parser *parser, ush_llvm_instruction *instruction);
void ushi_llvm_parse_instruction(llvm_parser *parser, ush_llvm_instruction *instruction);
/* A token for a value or block that has no name: the next number. */
token ushi_llvm_implied_name(llvm_parser *parser, const char *at);
void ushi_llvm_parse_body(llvm_parser *parser);

#endif
