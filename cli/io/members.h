/* The shaders of a file that the command line asks for: the file itself, or some or all of its members. */
#ifndef CLI_IO_MEMBERS_H
#define CLI_IO_MEMBERS_H

#include "options/command.h"

#include <unshade/archive.h>

typedef struct member_list {
    const void *data; /* The whole file. */
    size_t size;
    const ush_archive *archive; /* NULL for a bare shader. */
    uint32_t *chosen;           /* Indexes of the archive's members; NULL if none was chosen, so all are. */
    uint32_t count;
} member_list;

/* ush_open_archive, which here looks inside compressed streams too. */
ush_status open_archive(ush_context *context, const void *data, size_t size, const ush_archive **archive,
                        ush_error *error);

/* Free the list even if this fails. */
ush_status list_members(const command_line *options, ush_context *context, const void *data, size_t size,
                        member_list *list, ush_error *error);
/* Beside other files, one that is just a shader is taken whole, whatever --member names. `status` is what
 * list_members gave. False if that was not its problem. */
bool take_plain_file_whole(member_list *list, ush_status status);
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
/* A wrapper that holds no shader is refused, unless the command describes wrappers. */
ush_status open_member(const command_line *options, ush_context *context, const member_list *list,
                       uint32_t index, ush_shader **shader, ush_error *error);

/* For a command that takes one shader. An effect's or a library's container counts as one, unless
 * `wants_program`. The list must outlive the shader, and is to be freed even if this fails. */
ush_status open_one_shader(const command_line *options, ush_context *context, const void *data, size_t size,
                           bool wants_program, member_list *list, ush_shader **shader, ush_error *error);

/* Puts "file(member)", as ar does, or only the file if `member` is NULL. */
void put_member_label(ush_buffer *out, const char *file, const char *member);
/* Puts the name in characters that every file system and shell takes, as part of one file's name. */
void put_member_for_path(ush_buffer *out, const char *member);

#endif
