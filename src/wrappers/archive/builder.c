#include "wrappers/archive/builder.h"

#include "model/builder.h"

enum { LONGEST_STEP = 255, FREE_MEMBER_BYTES = 64 << 20, MEMBER_BYTES_A_BYTE = 256 };

void ushi_archive_begin(archive_builder *self, job *work, arena *memory, size_t file_size) {
    uint64_t allowed = FREE_MEMBER_BYTES + (uint64_t)file_size * MEMBER_BYTES_A_BYTE;
    *self = (archive_builder){.job = work,
                              .memory = memory,
                              .member_bytes = make_budget(work, USH_NO_OFFSET, allowed),
                              .file_size = file_size};
}

const char *ushi_archive_join(archive_builder *self, const char *outer, span step) {
    if (!step.length)
        return outer;
    return ushi_keep_format(self->memory, "%s%s%.*s", outer ? outer : "", outer ? "/" : "",
                            (int)MIN(step.length, LONGEST_STEP), step.data);
}

const char *ushi_archive_join_or_number(archive_builder *self, const char *outer, span step, const char *noun,
                                        uint32_t number) {
    if (step.length && *step.data)
        return ushi_archive_join(self, outer, step);
    return ushi_keep_format(self->memory, "%s%s%s%u", outer ? outer : "", outer ? "/" : "", noun, number);
}

span ushi_archive_name_at(view strings, uint64_t offset) {
    if (offset >= strings.size)
        return (span){0};
    const char *start = (const char *)strings.data + offset;
    size_t most = MIN(strings.size - (size_t)offset, LONGEST_STEP);
    const char *end = memchr(start, 0, most);
    return end                    ? (span){start, (size_t)(end - start)}
           : most == LONGEST_STEP ? (span){start, most}
                                  : (span){0};
}

surroundings ushi_archive_wrap(archive_builder *self, surroundings around, ush_wrapper wrapper) {
    ush_wrapper *kept = ARENA_ARRAY(self->memory, ush_wrapper, 1);
    if (kept && around.wrapper_count < MAX_OUTER_WRAPPERS) {
        *kept = wrapper;
        around.wrappers[around.wrapper_count++] = kept;
    }
    return around;
}

uint32_t ushi_archive_add(archive_builder *self, const surroundings *around, const char *name, view bytes) {
    uint64_t offset = around->is_decoded ? USH_NO_OFFSET : bytes.origin;
    member_record member = {{name, around->array, offset, bytes.data, bytes.size}, bytes.origin, *around};
    if (!budget_spend(&self->member_bytes, bytes.size, "reading members that share their bytes") ||
        !VECTOR_PUSH(self->memory, &self->members, member))
        return USH_NONE;
    return self->members.count - 1;
}

/* A name that is shared gets '#' and the member's number. So does any that has a '#' of its own, or it could
 * equal one of those. */
static void number_shared_names(archive_builder *self) {
    string_set names = {0};
    for (int is_counted = 0; is_counted < 2; is_counted++) {
        for (uint32_t i = 0; i < self->members.count; i++) {
            const char **name = &self->members.items[i].described.name;
            uint32_t entry = ushi_string_set_add(&names, &self->job->scratch, *name, strlen(*name));
            if (entry == USH_NONE)
                return;
            if (!is_counted)
                names.entries.items[entry].value++;
            else if (names.entries.items[entry].value > 1 || strchr(*name, '#'))
                *name = ushi_keep_format(self->memory, "%s#%u", *name, i + 1);
        }
    }
}

void ushi_archive_finish(archive_builder *self, ush_archive *archive) {
    const ush_archive_member **members =
        ARENA_ARRAY(self->memory, const ush_archive_member *, self->members.count);
    const ush_effect_pass **passes = ARENA_ARRAY(self->memory, const ush_effect_pass *, self->passes.count);
    if (self->job->status)
        return;
    if (self->members.count > 1)
        number_shared_names(self);
    for (uint32_t i = 0; i < self->members.count; i++)
        members[i] = &self->members.items[i].described;
    for (uint32_t i = 0; i < self->passes.count; i++)
        passes[i] = &self->passes.items[i];
    archive->member_count = self->members.count;
    archive->members = members;
    archive->pass_count = self->passes.count;
    archive->passes = passes;
}
