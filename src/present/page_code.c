/* A large shader has millions of tokens, so long lists are written as columns of small numbers. */
#include "present/page_code.h"

/* ---- Numbering ---- */

/* False if the address has a number already, or is NULL. */
static bool takes_number(page_code *self, key_map *numbers, const void *address, uint32_t number) {
    return address && ushi_key_map_get(numbers, (uintptr_t)address) == USH_NONE &&
           ushi_key_map_set(numbers, &self->finder.job->scratch, (uintptr_t)address, number);
}

static uint32_t source_named(page_code *self, const char *name, const ush_page_options *options) {
    arena *scratch = &self->finder.job->scratch;
    uint32_t index = ushi_find_embedded_file(&self->finder, name);
    if (index != USH_NONE || !self->finder.embedded || !options->find_source)
        return index;
    ush_source_file *found = ARENA_ZEROED(scratch, ush_source_file, 1);
    if (!found)
        return USH_NONE;
    found->name = name;
    bool is_added = options->find_source(options->find_source_user, found) &&
                    VECTOR_PUSH(scratch, &self->source_files, found);
    return is_added ? self->source_files.count - 1 : USH_NONE;
}

static void number_positions(page_code *self, const ush_source_position *at,
                             const ush_page_options *options) {
    arena *scratch = &self->finder.job->scratch;
    for (; takes_number(self, &self->position_numbers, at, self->positions.count); at = at->inlined_at) {
        (void)VECTOR_PUSH(scratch, &self->positions, at);
        if (takes_number(self, &self->name_numbers, at->function, self->names.count))
            (void)VECTOR_PUSH(scratch, &self->names, at->function);
        if (takes_number(self, &self->file_numbers, at->file, self->files.count)) {
            page_file file = {at->file, source_named(self, at->file, options)};
            (void)VECTOR_PUSH(scratch, &self->files, file);
        }
    }
}

bool ushi_survey_page_code(page_code *self, job *work, const ush_code *code, const ush_sources *embedded,
                           const ush_page_options *options) {
    *self = (page_code){.code = code, .finder = {.job = work, .embedded = embedded}};
    if (embedded)
        self->sources = *embedded;
    for (uint32_t i = 0; i < self->sources.file_count; i++)
        (void)VECTOR_PUSH(&work->scratch, &self->source_files, self->sources.files[i]);
    for (uint32_t i = 0; code && i < code->instruction_count && !work->status; i++)
        number_positions(self, code->instructions[i]->source, options);
    self->sources.files = self->source_files.items;
    self->sources.file_count = self->source_files.count;
    return !work->status;
}

/* ---- Columns ---- */

typedef enum page_column {
    COLUMN_PLACES,
    COLUMN_SIZES,
    COLUMN_KINDS,
    COLUMN_IDENTITIES,
    COLUMN_OFFSETS,
    COLUMN_POSITIONS
} page_column;

static void visit_difference(visitor *visit, int64_t value, int64_t *last) {
    visit->scalar(visit, &ushi_list_item, &(scalar){SCALAR_SIGNED, {.integer = value - *last}, NULL});
    *last = value;
}

static void visit_token_column(visitor *visit, const field *row, const void *record) {
    const ush_code *code = ((const page_code *)record)->code;
    int64_t end = 0, identities[USH_TOKEN_REFERENCE + 1] = {0};
    for (uint32_t i = 0; i < code->token_count && !visit->job->status; i++) {
        const ush_token *token = &code->tokens[i];
        if (row->argument == COLUMN_PLACES) {
            visit_difference(visit, token->offset, &end);
            end += token->size;
        } else if (row->argument != COLUMN_IDENTITIES) {
            visit_number(visit, &ushi_list_item,
                         row->argument == COLUMN_SIZES ? token->size : (uint32_t)token->kind);
        } else if (token->kind >= USH_TOKEN_USE) {
            visit_difference(visit, token->identity, &identities[token->kind]);
        }
    }
}

static const field page_token_fields[] = {
    /* From the end of the token before. */
    {COMPUTED_LIST("gaps", visit_token_column), .argument = COLUMN_PLACES},
    {COMPUTED_LIST("sizes", visit_token_column), .argument = COLUMN_SIZES},
    {COMPUTED_LIST("kinds", visit_token_column), .argument = COLUMN_KINDS},
    /* Only for the kinds that have one, and less the last of the same kind. */
    {COMPUTED_LIST("identities", visit_token_column), .argument = COLUMN_IDENTITIES},
    {0},
};

static void visit_instruction_column(visitor *visit, const field *row, const void *record) {
    const page_code *self = record;
    int64_t last = 0;
    for (uint32_t i = 0; i < self->code->instruction_count && !visit->job->status; i++) {
        const ush_instruction *each = self->code->instructions[i];
        if (row->argument == COLUMN_SIZES)
            visit_number(visit, &ushi_list_item, each->listing_size);
        else if (row->argument == COLUMN_POSITIONS)
            visit_difference(visit, ushi_key_map_get(&self->position_numbers, (uintptr_t)each->source),
                             &last);
        else
            visit_difference(
                visit, row->argument == COLUMN_PLACES ? (int64_t)each->listing_offset : each->offset, &last);
    }
}

/* But for the sizes, each number is less the one before. */
static const field page_instruction_fields[] = {
    {COMPUTED_LIST("starts", visit_instruction_column), .argument = COLUMN_PLACES},
    {COMPUTED_LIST("sizes", visit_instruction_column), .argument = COLUMN_SIZES},
    {COMPUTED_LIST("offsets", visit_instruction_column), .argument = COLUMN_OFFSETS},
    {COMPUTED_LIST("positions", visit_instruction_column), .argument = COLUMN_POSITIONS},
    {0},
};

/* ---- Records ---- */

/* The row's `argument` is the place of the map that numbers the address. */
static void visit_numbered(visitor *visit, const field *row, const void *record) {
    const key_map *numbers = (const void *)((const char *)visit->scope + row->argument);
    const void *address;
    memcpy(&address, (const char *)record + row->offset, sizeof address);
    if (address)
        visit_number(visit, row, ushi_key_map_get(numbers, (uintptr_t)address));
}

#define NUMBERED(member, map) \
    COMPUTED(#member, visit_numbered), .offset = offsetof(ush_source_position, member), \
                                       .argument = offsetof(page_code, map)

static const field page_position_fields[] = {
    {NUMBERED(file, file_numbers)},
    {FIELD(ush_source_position, line, NUMBER), .omit = OMIT_NEVER},
    {FIELD(ush_source_position, column, NUMBER), .omit = OMIT_ZERO},
    {NUMBERED(function, name_numbers)},
    {NUMBERED(inlined_at, position_numbers)},
    {0},
};

static const field page_file_fields[] = {
    {FIELD(page_file, name, STRING)},
    {FIELD(page_file, source, NUMBER)},
    {0},
};

static void visit_page_files(visitor *visit, const field *row, const void *record) {
    const page_code *self = record;
    for (uint32_t i = 0; i < self->files.count; i++)
        ushi_visit_item(visit, row, i, &self->files.items[i]);
}

static const field page_function_fields[] = {
    {FIELD(ush_function, name, STRING)},
    {FIELD(ush_function, first_instruction, NUMBER)},
    {0},
};

ENUM_KEY(page_reference_key, ush_reference_kind)

/* The names are in the listing. */
static const field page_reference_fields[] = {
    {FIELD(ush_reference, kind, ENUM), .name_of = page_reference_key},
    {FIELD(ush_reference, index, NUMBER)},
    {FIELD(ush_reference, offset, NUMBER)},
    {FIELD(ush_reference, size, NUMBER), .omit = OMIT_ZERO},
    {0},
};

static const field page_record_fields[] = {
    {LIST(ush_code, functions, function_count, RECORDS), .fields = page_function_fields},
    {LIST(ush_code, references, reference_count, RECORDS), .fields = page_reference_fields},
    {0},
};

const field ushi_page_code_fields[] = {
    {GROUP("tokens", page_token_fields)},
    {GROUP("instructions", page_instruction_fields)},
    {INLINE(page_code, code, page_record_fields)},
    {LIST_AS("positions", page_code, positions.items, positions.count, RECORDS),
     .fields = page_position_fields},
    {COMPUTED_LIST("files", visit_page_files), .fields = page_file_fields},
    {LIST_AS("names", page_code, names.items, names.count, STRINGS)},
    {0},
};
