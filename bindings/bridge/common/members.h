/* The shaders of a file that a user asks for: the file itself, or some or all of its members. */
#ifndef COMMON_MEMBERS_H
#define COMMON_MEMBERS_H

#include "common/support.h"

#include <unshade/archive.h>

typedef struct member_choice {
    const char *member, *array; /* Each is optional. */
    const ush_archive_options *unpacking;
    bool takes_any_wrapper; /* Even one that holds no shader. */
} member_choice;

typedef struct member_list {
    const void *data; /* The whole file. */
    size_t size;
    const ush_archive *archive; /* NULL for a bare shader. */
    uint32_t *chosen;           /* Indexes of the archive's members; NULL if none was chosen, so all are. */
    uint32_t count;
} member_list;

/* Free the list even if this fails. */
ush_status choose_members(const member_choice *choice, ush_context *context, const void *data, size_t size,
                          member_list *list, ush_error *error);
void member_list_free(member_list *list);

static inline ush_archive_kind archive_kind(const member_list *list) {
    return list->archive ? list->archive->kind : USH_ARCHIVE_NONE;
}

/* These count within the list. This one gives the index in the archive. */
static inline uint32_t member_index(const member_list *list, uint32_t index) {
    return list->chosen ? list->chosen[index] : index;
}

/* The name is NULL for a file that is just one shader. */
const char *member_name(const member_list *list, uint32_t index);
ush_status open_chosen_member(const member_choice *choice, ush_context *context, const member_list *list,
                              uint32_t index, ush_shader **shader, ush_error *error);

/* For a job on one shader. An effect's or a library's container counts as one, unless `wants_program`. The
 * list must outlive the shader, and is to be freed even if this fails. */
ush_status open_chosen_shader(const member_choice *choice, ush_context *context, const void *data,
                              size_t size, bool wants_program, member_list *list, ush_shader **shader,
                              ush_error *error);

/* Appends "file(member)", as ar does, or only the file if `member` is NULL. */
bool append_member_label(ush_buffer *out, const char *file, const char *member);

#endif
