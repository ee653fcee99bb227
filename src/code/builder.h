/* Builds the record of a shader's instructions. A format adds its functions and instructions in order. After
 * a failed allocation these give NULL or false, and the job holds the error. */
#ifndef USH_CODE_BUILDER_H
#define USH_CODE_BUILDER_H

#include "base/text/text.h"
#include "model/builder.h"
#include "unshade/code.h"

/* A longer name is cut, so that a listing stays in proportion to its shader. */
enum { LONGEST_REFERENCE_NAME = 400 };

/* An instruction or a declaration, by the key that the format's printer gives its line hook. */
typedef struct code_line {
    uint32_t key;
    ush_instruction *record; /* A declaration's has an `index` of USH_NONE. */
} code_line;

typedef struct code_builder {
    job *job;
    arena *memory; /* The result's. */
    ush_code *result;
    bool wants_source, wants_references;
    bool wants_lines;           /* A listing follows, so declarations are worth adding. */
    bool wants_only_references; /* All that is shown is these, so no other instruction needs a record. */
    const ush_reflection *reflection; /* NULL unless references are wanted. It is freed after the call. */
    text name;                        /* The next reference's name is written here. */

    ush_function *function; /* The newest of each. */
    ush_instruction *record;
    VECTOR(const ush_function *) functions;
    VECTOR(const ush_instruction *) instructions;
    VECTOR(const ush_reference *) references;
    VECTOR(code_line) lines; /* Their keys rise. */
    table shared_references;
    string_set function_names, strings;
} code_builder;

bool ushi_code_begin(code_builder *builder, job *work, ush_format format);
/* NULL if the job has failed. */
const ush_code *ushi_code_finish(code_builder *builder);

/* A name that is taken gains a number, as in "hs_fork_phase.1". */
ush_function *ushi_add_function(code_builder *builder, const char *name);

/* Adds an instruction to the newest function. `opcode` must last as long as the result. */
static inline ush_instruction *add_instruction(code_builder *builder, uint32_t key, const char *opcode,
                                               ush_instruction_class group) {
    if (builder->wants_only_references && builder->record && !builder->record->reference_count) {
        builder->lines.items[builder->lines.count - 1].key = key;
        return builder->record;
    }
    ush_instruction *added = arena_alloc(builder->memory, sizeof *added);
    if (!added || !VECTOR_PUSH(builder->memory, &builder->instructions, added) ||
        (builder->wants_lines &&
         !VECTOR_PUSH(&builder->job->scratch, &builder->lines, ((code_line){key, added}))))
        return NULL;
    *added = (ush_instruction){.function = builder->functions.count - 1,
                               .index = builder->function->instruction_count++,
                               .offset = USH_NONE,
                               .instruction_class = group,
                               .opcode = opcode};
    return builder->record = added;
}

/* A line of the listing that is no instruction of a body, but can have references. */
ush_instruction *ushi_add_declaration(code_builder *builder, uint32_t key);

/* The result's one copy of a file's or a function's name; "" on failure. */
const char *ushi_code_string(code_builder *builder, const char *bytes, size_t length);
/* The strings in `model` come from ushi_code_string. Keep the result for the instructions that share it. */
const ush_source_position *ushi_add_source_position(code_builder *builder, const ush_source_position *model);

/* A shader that cannot be reflected still has instructions and lines, so only a lack of memory fails the job.
 */
void ushi_report_unknown_references(job *work, const ush_error *failure);
/* Takes the text in `name`, and gives the one reference that has it and equals `model`. */
const ush_reference *ushi_share_reference(code_builder *builder, ush_reference model);
/* Adds a reference to the newest instruction or declaration, unless it is NULL or is there already. */
void ushi_add_reference(code_builder *builder, const ush_reference *reference);

/* What goes before a reference's name where an instruction's are listed. */
static inline const char *reference_separator(const ush_instruction *owner, uint32_t index) {
    return !index ? "" : owner->references[index]->is_sampler_of_previous ? " with " : ", ";
}

/* Shares and adds a reference with no index or offset. */
static inline void add_named(code_builder *builder, ush_reference_kind kind) {
    ushi_add_reference(
        builder,
        ushi_share_reference(builder, (ush_reference){.kind = kind, .index = USH_NONE, .offset = USH_NONE}));
}

#endif
