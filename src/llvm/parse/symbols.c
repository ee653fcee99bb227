/* The tables of what the text names or numbers: values, blocks, structs and metadata nodes. */
#include "llvm/parse/parser.h"

/* Numbers up to here index an array, which costs a text at most a few megabytes. */
enum { SMALL_NUMBERS = 1 << 20 };

symbol *ushi_llvm_find_numbered(const symbol_table *symbols, uint32_t number) {
    if (number < SMALL_NUMBERS)
        return find_small_number(symbols, number);
    uint32_t index = ushi_key_map_get(&symbols->by_large_number, number);
    bool agrees = index < symbols->symbols.count && symbols->symbols.items[index].number == number;
    return agrees ? &symbols->symbols.items[index] : NULL;
}

static bool file_by_number(arena *memory, symbol_table *symbols, uint32_t number) {
    u32_vector *by_number = &symbols->by_number;
    if (number >= SMALL_NUMBERS)
        return ushi_key_map_set(&symbols->by_large_number, memory, number, symbols->symbols.count);
    if (number >= by_number->count) {
        if (!VECTOR_RESERVE(memory, by_number, number + 1 - by_number->count))
            return false;
        memset(by_number->items + by_number->count, 0,
               (by_number->capacity - by_number->count) * sizeof(uint32_t));
        by_number->count = MIN(by_number->capacity, SMALL_NUMBERS);
    }
    by_number->items[number] = symbols->symbols.count;
    return true;
}

/* A struct that is put together on the stack and then copied would stall on its narrow stores. */
static inline void set_symbol(symbol *added, const token *name, bool is_defined) {
    added->index = USH_NONE;
    added->number = name->number;
    added->is_defined = is_defined;
    added->is_block = false;
    added->at = name->at;
    added->end = name->end;
}

static symbol *find_or_add(llvm_parser *parser, symbol_table *symbols, const token *name) {
    if (name->number != USH_NONE) {
        symbol *known = ushi_llvm_find_numbered(symbols, name->number);
        if (known || !file_by_number(parser->memory, symbols, name->number))
            return known;
    } else {
        uint32_t count = symbols->by_name.entries.count;
        uint32_t entry =
            ushi_string_set_add(&symbols->by_name, parser->memory, name->text.data, name->text.length);
        if (parser->job->status)
            return NULL;
        if (entry < count)
            return &symbols->symbols.items[symbols->by_name.entries.items[entry].value];
        symbols->by_name.entries.items[entry].value = symbols->symbols.count;
    }
    symbol *added = VECTOR_ADD(parser->memory, &symbols->symbols);
    if (added)
        set_symbol(added, name, false);
    return added;
}

symbol *ushi_llvm_symbol(llvm_parser *parser, symbol_table *symbols, const token *name) {
    if (name->number == USH_NONE - 1)
        (void)PARSE_ERROR(parser, name->at, "the number %.*s is too large", SPELLING(name));
    symbol *found = parser->job->status ? NULL : find_or_add(parser, symbols, name);
    if (!found)
        ushi_llvm_stop(parser);
    return found;
}

static NO_INLINE symbol *define_general(llvm_parser *parser, symbol_table *symbols, const token *name) {
    symbol *defined = ushi_llvm_symbol(parser, symbols, name);
    if (defined && defined->is_defined) {
        if (name->at == name->end)
            (void)PARSE_ERROR(parser, name->at, "this would be %%%u, which is taken; give it a name",
                              name->number);
        else
            (void)PARSE_ERROR(parser, name->at, "%.*s is defined twice", SPELLING(name));
        return NULL;
    }
    if (defined)
        defined->is_defined = true;
    return defined;
}

/* Nearly always, this is a number that is new, and there is room for it. */
symbol *ushi_llvm_define(llvm_parser *parser, symbol_table *symbols, const token *name) {
    if (name->number >= symbols->by_number.count || find_small_number(symbols, name->number) ||
        !VECTOR_FITS(&symbols->symbols, 1) || parser->job->status)
        return define_general(parser, symbols, name);
    symbols->by_number.items[name->number] = symbols->symbols.count;
    symbol *added = &symbols->symbols.items[symbols->symbols.count++];
    set_symbol(added, name, true);
    return added;
}

bool ushi_llvm_check_defined(llvm_parser *parser, const symbol_table *symbols) {
    for (uint32_t i = 0; i < symbols->symbols.count; i++) {
        const symbol *used = &symbols->symbols.items[i];
        if (!used->is_defined)
            return PARSE_ERROR(parser, used->at, "%.*s is never defined", SPELLING(used));
    }
    return !parser->job->status;
}

void ushi_llvm_forget_symbols(symbol_table *symbols) {
    symbols->symbols.count = 0;
    symbols->by_name = (string_set){0};
}
