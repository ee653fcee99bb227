/* Files that hold several shaders: a header with several arrays, an effect, one of fxc's libraries, or any
 * file in which a scan finds some. Each is an archive, and its shaders are its members.
 *
 *     const ush_archive *archive = NULL;
 *     ush_open_archive(NULL, bytes, size, NULL, &archive, &error);
 *     for (uint32_t i = 0; archive && i < archive->member_count; i++) {
 *         ush_shader *shader;
 *         if (!ush_open_member(NULL, archive, i, &shader, &error))
 *             use(archive->members[i]->name, shader);
 *         ush_close(shader);
 *     }
 *     ush_archive_free(archive);
 *
 * A file that is just one shader has one member with no name, so this loop reads any file. */
#ifndef UNSHADE_ARCHIVE_H
#define UNSHADE_ARCHIVE_H

#include "scan.h"
#include "wrappers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_archive_kind {
    USH_ARCHIVE_NONE,    /* One shader, as ush_open takes it. */
    USH_ARCHIVE_ARRAYS,  /* Source text with several arrays. */
    USH_ARCHIVE_EFFECT,  /* fx_2_0 to fx_5_0. */
    USH_ARCHIVE_LIBRARY, /* lib_4_0 to lib_5_0. */
    USH_ARCHIVE_SCANNED  /* Shaders among other data. */
} ush_archive_kind;

typedef struct ush_archive_member {
    /* No other member has it: an array's name, "technique/pass/stage", "variable[2]", a function's name, or
     * an offset such as "0x000001c4". It comes from the input, so never open it as a path. */
    const char *name;
    const ush_array *array; /* The array in source text that it is in, or NULL. */
    uint64_t offset;        /* In the file. USH_NO_OFFSET if it had to be decoded or unpacked. */
    const uint8_t *data;    /* It may be in a wrapper still, such as SMOL-V. Not aligned. */
    size_t size;
} ush_archive_member;

/* The shaders that one pass of an effect sets, whether they are its own or a variable's. */
typedef struct ush_effect_pass {
    const char *name; /* "technique/pass" */
    uint32_t member_count;
    const uint32_t *members; /* Indexes of the archive's members. */
    bool is_incomplete;      /* It also sets a shader that is chosen at run time, or kept in another file. */
} ush_effect_pass;

typedef struct ush_archive {
    ush_archive_kind kind;
    uint32_t member_count, pass_count; /* An effect may have no members. */
    const ush_archive_member *const *members;
    const ush_effect_pass *const *passes;
} ush_archive;

typedef struct ush_archive_options {
    size_t size;
    /* Optional: lets the scan look inside compressed streams. It unpacks the stream that `packed` starts with
     * to `out`, and stops if that returns false. It sets `used` to the bytes that it read, and says whether
     * the stream was whole. Most calls are for bytes that only look like a stream. */
    bool (*unpack)(void *user, ush_packing packing, const void *packed, size_t size, ush_writer out,
                   size_t *used);
    void *unpack_user;
} ush_archive_options;

/* Lists a file's members, without reading them. A file with no shader fails as it does in ush_open, and so
 * does a shader whose header is damaged. The bytes must outlive the archive. */
USH_API ush_status ush_open_archive(ush_context *context, const void *data, size_t size,
                                    const ush_archive_options *options, const ush_archive **archive,
                                    ush_error *error);
USH_API void ush_archive_free(const ush_archive *archive);

/* The archive must outlive the shader. The shader's wrappers say what it was in. */
USH_API ush_status ush_open_member(ush_context *context, const ush_archive *archive, uint32_t index,
                                   ush_shader **shader, ush_error *error);

/* Finds the member with this name. Failing that, it finds all that are under the name, as a technique's or a
 * pass's shaders and an array's elements are, or else the member with this number, from 1. `indexes` needs
 * room for every member. The error lists the members. */
USH_API ush_status ush_find_members(const ush_archive *archive, const char *name, uint32_t *indexes,
                                    uint32_t *count, ush_error *error);

/* A quick look that allocates nothing. If this is true, the file has no members but itself, and ush_open is
 * all that it needs. */
USH_API bool ush_is_bare_shader(const void *data, size_t size);

#ifdef __cplusplus
}
#endif
#endif
