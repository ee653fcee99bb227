/* Gathers an archive's members. Each kind of archive has a reader here that adds to one builder. */
#ifndef USH_WRAPPERS_ARCHIVE_BUILDER_H
#define USH_WRAPPERS_ARCHIVE_BUILDER_H

#include "base/budget.h"
#include "base/table.h"
#include "base/text/text.h"
#include "unshade/archive.h"

/* An array, other data in that, and an effect in that. */
enum { MAX_OUTER_WRAPPERS = 3 };

/* What surrounds the bytes that are being read. A reader passes a changed copy inwards. */
typedef struct surroundings {
    const char *name; /* What the members' names start with; NULL for nothing. */
    const ush_array *array;
    bool is_decoded; /* The bytes are not the file's. */
    uint32_t wrapper_count;
    const ush_wrapper *wrappers[MAX_OUTER_WRAPPERS];
} surroundings;

typedef struct member_record {
    ush_archive_member described; /* First, so that its address is the record's. */
    size_t origin;
    surroundings around;
} member_record;

typedef struct archive_builder {
    job *job;
    arena *memory;
    ush_archive_options options;
    VECTOR(member_record) members;
    VECTOR(ush_effect_pass) passes;
    work_budget member_bytes; /* Many members can share one large shader. */
    size_t file_size;
    uint64_t unpacked_size; /* Of all streams so far. */
} archive_builder;

void ushi_archive_begin(archive_builder *self, job *work, arena *memory, size_t file_size);
/* Tells apart the members that have the same name, and fills in all of the archive but its kind. */
void ushi_archive_finish(archive_builder *self, ush_archive *archive);

/* "outer/step", with the step cut to a length that no real name has. Either may be NULL. */
const char *ushi_archive_join(archive_builder *self, const char *outer, span step);
/* The same, but an empty step becomes a noun and a number, such as "pass0". */
const char *ushi_archive_join_or_number(archive_builder *self, const char *outer, span step, const char *noun,
                                        uint32_t number);
/* The name that starts at `offset`, as far as ushi_archive_join takes it. `data` is NULL if it is cut off. */
span ushi_archive_name_at(view strings, uint64_t offset);

surroundings ushi_archive_wrap(archive_builder *self, surroundings around, ush_wrapper wrapper);
/* Gives the member's index, or USH_NONE on failure. */
uint32_t ushi_archive_add(archive_builder *self, const surroundings *around, const char *name, view bytes);

/* ---- Effects: effect.c ---- */

/* What the readers of both generations of effects share: variables by name, and the pass being read. */
typedef struct effect_builder {
    archive_builder *archive;
    surroundings around;
    string_set variables; /* The value is the member's index, or USH_NONE for a null shader. */
} effect_builder;

typedef struct pass_builder {
    const char *name;
    u32_vector members;
    bool is_incomplete;
} pass_builder;

effect_builder ushi_effect_begin(archive_builder *archive, surroundings around, uint32_t model_major);
/* `element` is USH_NONE if the variable is not an array. An empty shader is a null one. */
void ushi_effect_add_variable(effect_builder *self, span name, uint32_t element, view shader);
void ushi_pass_add_shader(effect_builder *self, pass_builder *pass, ush_stage stage, view shader);
void ushi_pass_add_variable(effect_builder *self, pass_builder *pass, span name, uint32_t element);
void ushi_pass_finish(effect_builder *self, const pass_builder *pass);

/* Reads 32-bit fields in order. Past the end, it fails the job and gives zeros. */
typedef struct field_reader {
    job *job;
    view bytes;
    size_t at;
} field_reader;

bool ushi_effect_skip(field_reader *self, uint64_t size);
uint32_t ushi_effect_take(field_reader *self);
/* A 32-bit size and that many bytes, at an offset that the field just taken gave. */
view ushi_effect_block_at(const field_reader *from, view data, uint32_t offset);

/* ---- The readers ---- */

/* fx_4_0 and fx_4_1, which are the part FX10 of a container, and fx_5_0. */
bool ushi_effect_recognize(view bytes);
void ushi_effect_read(archive_builder *self, surroundings around, view bytes);

bool ushi_effect_2_recognize(view bytes);
void ushi_effect_2_read(archive_builder *self, surroundings around, view bytes);

/* Adds the members of an effect or a library, and says which it was. For any other bytes, it adds nothing and
 * gives USH_ARCHIVE_NONE. */
ush_archive_kind ushi_archive_read_known(archive_builder *self, surroundings around, view bytes);

/* Adds what a scan finds, each named by its offset. */
void ushi_archive_search(archive_builder *self, surroundings around, view bytes);

#endif
