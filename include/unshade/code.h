/* A shader's instructions, in one record for every format: where each is, which source line it came from, and
 * what it reaches.
 *
 * As in a reflection, a number that does not apply is USH_NONE, and such a string is NULL. The result owns
 * all that it points to, and outlives the shader. */
#ifndef UNSHADE_CODE_H
#define UNSHADE_CODE_H

#include "sources.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ush_source_position ush_source_position;

struct ush_source_position {
    const char *file;      /* As the compiler saw it, and empty if it did not say. Never open it as it is. */
    uint32_t line, column; /* From 1. The column is 0 if it is not known. */
    const char *function;  /* The source's function that holds the line. */
    const ush_source_position *inlined_at; /* The call that was replaced by that function's code, or NULL. */
};

typedef enum ush_reference_kind {
    /* For these four, `index` is into the reflection's list of the same name. */
    USH_REFERENCE_RESOURCE,
    USH_REFERENCE_PUSH_CONSTANTS,
    USH_REFERENCE_SHADER_RECORD,
    USH_REFERENCE_HEAP_ACCESS,
    USH_REFERENCE_INPUT,
    USH_REFERENCE_OUTPUT,
    USH_REFERENCE_VARIABLE, /* Any other memory, such as shared memory or a payload. */
    USH_REFERENCE_VALUE     /* What a number means: an enum's name, or a float in decimal. */
} ush_reference_kind;

/* Something with a name that an instruction reaches. Instructions that reach the same thing share one. */
typedef struct ush_reference {
    ush_reference_kind kind;
    /* Such as "Frame.lights[].color", "TEXCOORD0.y", or "cb0[2].x" where the shader has no names. It may hold
     * any bytes of the shader's names. */
    const char *name;
    uint32_t index;
    uint32_t offset; /* The first byte that is reached in a buffer, with any computed index taken as 0. */
    bool is_sampler_of_previous; /* The instruction samples the reference before this one with it. */
    uint32_t number;             /* Its place in the code's `references`. */
    /* From `offset` to the end of the member or element that is named. 0 if the name has neither. */
    uint32_t size;
} ush_reference;

typedef enum ush_instruction_class {
    USH_CLASS_OTHER,   /* Such as moves, labels, handles, and taking vectors apart. */
    USH_CLASS_TEXTURE, /* Samples, reads, writes or queries an image. */
    USH_CLASS_MEMORY,  /* Loads, stores and atomics, of buffers, variables, inputs and outputs. */
    USH_CLASS_FLOAT,   /* Arithmetic, comparisons and conversions with floats of up to 32 bits. */
    USH_CLASS_INTEGER, /* The same with integers and bools. */
    USH_CLASS_DOUBLE,  /* The same with any 64-bit float. */
    USH_CLASS_WAVE,    /* Works across a wave, subgroup or quad. */
    USH_CLASS_FLOW     /* Branches, calls, returns, discards and barriers. */
} ush_instruction_class;

/* These give the names that JSON records use, such as "heap_access" and "texture". */
USH_API const char *ush_reference_kind_name(ush_reference_kind kind);
USH_API const char *ush_instruction_class_name(ush_instruction_class group);

/* An instruction of a function's body. What only carries debug info is left out, so that a debug build and
 * its stripped twin count alike. */
typedef struct ush_instruction {
    uint32_t function; /* In the code's `functions`. */
    uint32_t index;    /* From 0 in its function. */
    uint32_t offset;   /* In bytes from the shader's start. DXIL has none. */
    uint32_t size;     /* In bytes; 0 where there is no offset. */
    ush_instruction_class instruction_class;
    const char *opcode; /* As the listing spells it; for a dx.op call the operation, such as "Sample". */
    const ush_source_position *source; /* NULL if it has no line. */
    const ush_reference *const *references;
    uint32_t reference_count;
    /* Its bytes in what ush_list_code wrote, from the margin up to the last line feed. Otherwise zeros. */
    uint32_t listing_size;
    uint64_t listing_offset;
} ush_instruction;

typedef struct ush_function {
    const char *name;  /* No two functions have the same. */
    const char *alias; /* Another name that finds it, such as its name in the source. */
    bool is_entry_point;
    uint32_t first_instruction, instruction_count; /* In the code's `instructions`. */
} ush_function;

typedef enum ush_token_kind {
    USH_TOKEN_COMMENT,
    USH_TOKEN_NUMBER, /* Also other constants, such as `null`. */
    USH_TOKEN_STRING,
    USH_TOKEN_TYPE, /* A type that needs no definition, such as `float`. */
    USH_TOKEN_USE,
    USH_TOKEN_DEFINITION,
    USH_TOKEN_REFERENCE /* A name in a comment of USH_CODE_SHOW_REFERENCES. */
} ush_token_kind;

/* A piece of a listing. Opcodes, keywords and punctuation lie between the tokens. This struct never grows. */
typedef struct ush_token {
    uint32_t offset;
    uint32_t size; /* 0 for a definition that the listing does not spell, such as an LLVM function's first
                      block. */
    ush_token_kind kind;
    /* A definition and its uses have the same number, and nothing else in the listing has it. In SPIR-V it is
     * the id. A DXBC register has that of its declaration, or USH_NONE if it has none; a temporary has a
     * number but no definition. For a reference, this is its `number`. Other tokens have USH_NONE. */
    uint32_t identity;
} ush_token;

typedef struct ush_code {
    ush_format format;
    uint32_t function_count, instruction_count, reference_count;
    const ush_function *const *functions; /* Those with a body, in the shader's order. */
    const ush_instruction *const *instructions;
    const ush_reference *const *references;
    bool has_source;         /* Some instruction has a source position. */
    bool has_references;     /* False if they were left out, or the shader could not be reflected. */
    uint32_t token_count;    /* 0 without USH_CODE_TOKENS. */
    const ush_token *tokens; /* In the listing's order. They do not overlap. */
} ush_code;

typedef enum ush_code_flag {
    /* These leave facts out, which is faster. */
    USH_CODE_NO_SOURCE = 1 << 0,
    USH_CODE_NO_REFERENCES = 1 << 1,
    /* These add comments to a listing, which still assembles. */
    USH_CODE_SHOW_REFERENCES = 1 << 2, /* At the end of a line: what it reaches. */
    USH_CODE_SHOW_SOURCE = 1 << 3,     /* Above a line: the source line that it came from. */
    /* Gives the listing's tokens. The text then has no colours, and is as with USH_LIST_ESCAPE_CONTROLS. */
    USH_CODE_TOKENS = 1 << 4
} ush_code_flag;

typedef struct ush_code_options {
    size_t size;
    uint32_t flags; /* ush_code_flag */
    /* For a listing: ush_list_flag. USH_LIST_OFFSETS works for every format here. It shows each instruction's
     * offset, its index, or both. */
    uint32_t list_flags;
    const ush_sources_options *sources; /* For reading the embedded files that a listing shows. */
    /* Optional: asked once for each file that a listing shows and the shader does not embed. It sets `text`
     * and `size`, which must last until the call returns, or gives false. */
    bool (*find_source)(void *user, ush_source_file *file);
    void *find_source_user;
} ush_code_options;

/* Reads the instructions. Join a debug file first to get the lines of a stripped shader. */
USH_API ush_status ush_read_code(ush_context *context, const ush_shader *shader,
                                 const ush_code_options *options, const ush_code **code, ush_error *error);
/* Writes the listing, with the comments that the options ask for. Unless `code` is NULL, it also gives the
 * instructions, with their places in that listing. */
USH_API ush_status ush_list_code(ush_context *context, const ush_shader *shader,
                                 const ush_code_options *options, ush_writer writer, const ush_code **code,
                                 ush_error *error);
/* Frees the result, which may be NULL. */
USH_API void ush_code_free(const ush_code *code);

/* Finds an instruction as a crash report names it: "12", "main:12" or "0x1c4". An index alone counts in the
 * only function, or the only entry point. An offset may be that of any of the instruction's bytes. */
USH_API ush_status ush_find_instruction(const ush_code *code, const char *place,
                                        const ush_instruction **found, ush_error *error);

/* ---- Comparing ---- */

typedef struct ush_code_diff_options {
    size_t size;
    uint32_t list_flags;               /* Only USH_LIST_COLOR counts. Controls are always escaped. */
    const char *old_label, *new_label; /* Optional: for the diff's first two lines. */
} ush_code_diff_options;

/* Writes a unified diff of two shaders' listings, or nothing if their code is the same. It is blind to
 * renumbering, to names, to debug data and to the order of declarations. Give a writer of zeros to learn only
 * whether they differ. `differs` is true after an error, and may be NULL. */
USH_API ush_status ush_diff_code(ush_context *context, const ush_shader *before, const ush_shader *after,
                                 const ush_code_diff_options *options, ush_writer writer, bool *differs,
                                 ush_error *error);

/* ---- Counts ---- */

typedef struct ush_operation_count {
    const char *opcode;
    uint64_t count;
    uint64_t shader_count; /* How many shaders have it. */
} ush_operation_count;

typedef struct ush_instruction_counts {
    ush_format format; /* Unknown for a sum over several formats. */
    uint32_t operation_count;
    const ush_operation_count *const *operations; /* The commonest first. */
    uint64_t shader_count, function_count, instruction_count;
    uint64_t classes[16]; /* By ush_instruction_class. */
} ush_instruction_counts;

/* Counts the instructions as they are written, and not as often as they would run. */
USH_API ush_status ush_count_instructions(ush_context *context, const ush_shader *shader,
                                          const ush_instruction_counts **counts, ush_error *error);
/* Gives the sum as a new result. Either of the two may be NULL. */
USH_API ush_status ush_add_instruction_counts(ush_context *context, const ush_instruction_counts *first,
                                              const ush_instruction_counts *second,
                                              const ush_instruction_counts **sum, ush_error *error);
/* Frees the result, which may be NULL. */
USH_API void ush_instruction_counts_free(const ush_instruction_counts *counts);

#ifdef __cplusplus
}
#endif
#endif
