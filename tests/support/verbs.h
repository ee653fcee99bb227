/* Every job of the public API behind one signature, for the sweeps, the fuzzers and the growth benchmark.
 * A verb reads all of its result, so that a sanitizer sees a bad pointer in it. This needs no cmocka. */
#ifndef TESTS_VERBS_H
#define TESTS_VERBS_H

#include <unshade/archive.h>
#include <unshade/unshade.h>

/* One input. Set the first five fields, and zero the rest. */
typedef struct trial {
    ush_context *context;
    const uint8_t *data;
    size_t size;
    const ush_shader *like; /* For `assemble`; may be NULL. */
    ush_writer writer;
    ush_error error;
    /* Made when a verb first needs them. */
    ush_shader *shader;
    const ush_reflection *reflection;
    ush_error opening, reflecting;
    uint64_t checksum; /* Of the strings in the results. */
} trial;

typedef enum verb_input { TAKES_TEXT, TAKES_BYTES, TAKES_SHADER, TAKES_REFLECTION } verb_input;

typedef struct verb {
    const char *name;
    verb_input input;
    ush_status (*run)(trial *self);
} verb;

/* Ends with a row of zeros. */
extern const verb all_verbs[];

const verb *find_verb(const char *name);
/* On failure, `self->error` says why. */
ush_status run_verb(trial *self, const verb *chosen);
void end_trial(trial *self);

/* Adds a string, which may be NULL, to the checksum. */
void touch_string(trial *self, const char *string);

/* Takes all that it is given, and keeps none. */
ush_writer discarding_writer(void);

/* The verbs that walk one format in depth: verbs_in_depth.c */
ush_status walk_spirv(trial *self);
ush_status read_spirv_module(trial *self);
ush_status rewrite_spirv(trial *self);
ush_status read_parts(trial *self);
ush_status read_llvm_module(trial *self);
ush_status walk_dxbc(trial *self);
ush_status walk_d3d9(trial *self);

/* verbs_archive.c */
ush_status read_members(trial *self);
/* Stands in for libzstd. A stream is its magic number, a 32-bit size, and that many bytes, inverted. */
bool unpack_stand_in(void *user, ush_packing packing, const void *packed, size_t size, ush_writer out,
                     size_t *used);

/* The verbs that are built on the record of an instruction: verbs_code.c */
ush_status read_code(trial *self);
ush_status list_code(trial *self);
ush_status count_code(trial *self);
ush_status diff_code(trial *self);
ush_status diff_with_twin(trial *self);

/* The verbs that write JSON and text: verbs_present.c */
ush_status present_shader(trial *self);
ush_status present_parts(trial *self);
ush_status present_page(trial *self);
ush_status present_reflection(trial *self);
ush_status present_pipeline(trial *self);

#endif
