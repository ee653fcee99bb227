/* What the assembler's files share. It makes one pass, and writes each word as it reads its token. */
#ifndef USH_SPIRV_ASSEMBLE_ASSEMBLER_H
#define USH_SPIRV_ASSEMBLE_ASSEMBLER_H

#include "spirv/assemble/tokens.h"
#include "spirv/read/operands.h"

/* An id can be several of these at once in a text that spirv-as takes. */
enum { DEFINED_AS_TYPE = 1, DEFINED_AS_VALUE = 2, DEFINED_AS_IMPORT = 4, TAKEN_BY_NUMBER = 8 };

typedef struct assembled_id {
    uint32_t type;      /* Of a value. */
    number_type number; /* Of a type. */
    uint8_t set;        /* Of an import. */
    uint8_t roles;
} assembled_id;

typedef struct listed_header {
    uint32_t version, generator, bound, schema;
} listed_header;

typedef struct assembler {
    token_reader reader;
    u32_vector words; /* Little-endian. */
    uint32_t first;   /* The word where the current instruction starts. */
    const grammar_entry *opcode;
    job *job;
    const source_text *source;
    bool is_crlf, is_provisional;
    uint32_t warning_count;
    uint16_t recent_entries[QUICK_HASHES]; /* By a hash of the name. */

    id_table ids;
    table name_lookup;
    VECTOR(string_entry) names; /* The value of each is its id. */
    uint32_t *by_number;        /* The ids of names such as %12, which need no hashing. */
    uint32_t number_count, last_id;
    uint32_t bound; /* Above the numbers that are preserved. */
    bool preserves_numbers, has_taken_numbers;
} assembler;

static inline uint64_t offset_in_text(const assembler *state, const char *at) {
    return (uint64_t)(at - state->source->data);
}

/* A text can earn a warning on every line, so only the first few are given. */
static inline bool may_warn(assembler *state) {
    enum { MAX_WARNINGS = 20 };
    return state->warning_count++ < MAX_WARNINGS;
}

static inline bool emit_word(assembler *state, uint32_t word) {
    return VECTOR_PUSH(&state->job->scratch, &state->words, LITTLE32(word));
}

/* The words of the current instruction that have been written so far. */
static inline instruction current_instruction(const assembler *state) {
    return (instruction){(const uint8_t *)&state->words.items[state->first], state->opcode->value,
                         state->words.count - state->first};
}

/* A listing repeats a few names many times, so lookups are cached. An alias gives its main entry, and an
 * unknown name NULL. */
FORCE_INLINE const grammar_entry *find_listed_name(assembler *state, uint32_t group, span name) {
    uint16_t *recent = &state->recent_entries[quick_hash(group, name)];
    const grammar_entry *entry = &ushi_spirv_entries[*recent];
    if (entry->group == group && entry->name_length == name.length &&
        equal_padded(name, entry_span(entry).data))
        return entry;
    entry = ushi_spirv_find_name(group, name.data, name.length);
    if (!entry)
        return NULL;
    entry = group == GROUP_OP ? find_opcode(entry->value) : find_value(group, entry->value);
    *recent = (uint16_t)(entry - ushi_spirv_entries);
    return entry;
}

/* How much of a token a message quotes, as the arguments of "%.*s". */
#define QUOTED(token) (int)MIN(MIN((token).length, strcspn((token).data, "\r\n")), 60), (token).data

#define UNSIGNED_WORD ((number_type){USH_SPIRV_NUMBER_UNSIGNED, 32})

/* These fail the job at the current token, and return false. The second suggests a name of the group. */
COLD bool ushi_spirv_expected(assembler *state, const char *what);
COLD bool ushi_spirv_unknown_name(assembler *state, uint32_t group, span name);

/* The comments that open the listing, and the target environment, which may be NULL. */
bool ushi_spirv_read_listed_header(assembler *state, const char *environment, listed_header *header);

/* Takes the rest of an instruction's operands, from an item of its pattern. `result` is the token before the
 * '=', if the opcode has a result. */
bool ushi_spirv_assemble_operands(assembler *state, span result, uint32_t pattern);
/* Takes one token that no grammar describes: a `!` word, a number, a string or an id. */
bool ushi_spirv_assemble_free_operand(assembler *state);
/* Reads `digits`, which are all or the end of the current token. */
bool ushi_spirv_read_number(assembler *state, span digits, number_type type, uint64_t *words);

#endif
