/* The source files that a compiler embedded in a shader or a PDB, and how it was run. */
#ifndef UNSHADE_SOURCES_H
#define UNSHADE_SOURCES_H

#include "unshade.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ush_source_file {
    /* As the compiler saw it: it may be empty, absolute, or the same as another's. Never open it as it is. */
    const char *name;
    const char *text; /* Followed by a NUL that `size` does not count. It may hold others. */
    size_t size;
} ush_source_file;

/* It owns its bytes. What the shader does not record is NULL, or has a count of zero. */
typedef struct ush_sources {
    uint32_t file_count, define_count, argument_count;
    const ush_source_file *const *files; /* Only those whose text is embedded. */
    const char *const *defines;          /* "NAME" or "NAME=VALUE". */
    const char *const *arguments;
    const char *main_file; /* Its name, even if its text is not among the files. */
    const char *entry_point;
    const char *profile; /* Such as "ps_6_0". */
} ush_sources;

typedef struct ush_sources_options {
    size_t size;
    /* Unpacks a zlib stream, and says whether that gave exactly `size` bytes. Without it, the compressed
     * sources of DXC's PDBs are USH_ERROR_UNSUPPORTED. */
    bool (*inflate)(void *user, const void *packed, size_t packed_size, void *bytes, size_t size);
    void *inflate_user;
} ush_sources_options;

/* Reads the embedded sources and compiler settings. A shader with no source is not an error: the result has
 * no files. `options` may be NULL. */
USH_API ush_status ush_read_sources(ush_context *context, const ush_shader *shader,
                                    const ush_sources_options *options, const ush_sources **sources,
                                    ush_error *error);
/* Frees the result, which may be NULL. */
USH_API void ush_sources_free(const ush_sources *sources);

#ifdef __cplusplus
}
#endif
#endif
