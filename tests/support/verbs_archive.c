/* The verb that reads a file's members. */
#include "support/verbs.h"

#include <stdlib.h>
#include <string.h>

bool unpack_stand_in(void *user, ush_packing packing, const void *packed, size_t size, ush_writer out,
                     size_t *used) {
    enum { HEADER_SIZE = 8 };
    const uint8_t *bytes = packed;
    (void)user;
    *used = 0;
    if (packing != USH_PACKING_ZSTD || size < HEADER_SIZE)
        return false;
    size_t left = bytes[4] | (size_t)bytes[5] << 8 | (size_t)bytes[6] << 16 | (size_t)bytes[7] << 24;
    for (*used = HEADER_SIZE; left && *used < size;) {
        uint8_t piece[256];
        size_t count = 0;
        for (; count < sizeof piece && left && *used < size; left--)
            piece[count++] = (uint8_t)~bytes[(*used)++];
        if (!out.write(out.user, piece, count))
            return false;
    }
    return !left;
}

static ush_status list_member(trial *self, const ush_archive *archive, uint32_t index) {
    const ush_archive_member *member = archive->members[index];
    touch_string(self, member->name);
    touch_string(self, member->array ? member->array->name : NULL);
    self->checksum += member->size ? member->data[0] + member->data[member->size - 1] : 0;
    ush_shader *shader;
    if (!ush_open_member(self->context, archive, index, &shader, &self->error))
        ush_list(self->context, shader, NULL, self->writer, &self->error);
    ush_close(shader);
    return self->error.status;
}

/* The other verbs read a file that is just one shader. */
ush_status read_members(trial *self) {
    ush_archive_options options = {sizeof options, unpack_stand_in, NULL};
    const ush_archive *archive;
    self->checksum += ush_is_bare_shader(self->data, self->size);
    ush_status status =
        ush_open_archive(self->context, self->data, self->size, &options, &archive, &self->error);
    if (status)
        return status;
    for (uint32_t i = 0; i < archive->pass_count; i++) {
        touch_string(self, archive->passes[i]->name);
        for (uint32_t k = 0; k < archive->passes[i]->member_count; k++)
            touch_string(self, archive->members[archive->passes[i]->members[k]]->name);
    }
    uint32_t *indexes = calloc((size_t)archive->member_count + 1, sizeof *indexes), count = 0;
    if (indexes)
        ush_find_members(archive, "Draw", indexes, &count, NULL);
    self->checksum += count;
    free(indexes);
    for (uint32_t i = 0; archive->kind && i < archive->member_count && !status; i++)
        status = list_member(self, archive, i);
    ush_archive_free(archive);
    return status;
}
