/* ush_open_archive, and the calls that choose and open its members. */
#include "api/open/foreign.h"
#include "api/open/shader.h"
#include "d3d9/magic.h"
#include "spirv/magic.h"
#include "wrappers/archive/builder.h"
#include "wrappers/arrays.h"

#include <stdio.h>
#include <stdlib.h>

static bool starts_like_known(view head) {
    return ushi_starts_like_shader(head) || ushi_effect_recognize(head) || ushi_effect_2_recognize(head);
}

static bool has_second_magic_number(view module) {
    enum { MIDDLE_BYTE = 0x23 };
    const uint8_t *end = module.data + module.size;
    for (const uint8_t *at = module.data + 4; (at = memchr(at, MIDDLE_BYTE, (size_t)(end - at))) != NULL;
         at++) {
        size_t offset = (size_t)(at - module.data);
        if (view_u32(module, offset - 2) == SPIRV_MAGIC ||
            swap32(view_u32(module, offset - 1)) == SPIRV_MAGIC)
            return true;
    }
    return false;
}

static bool has_early_end_token(view tokens) {
    enum { END_TOKEN = 0xffff };
    for (size_t at = 4; at + 8 <= tokens.size; at += 4)
        if (load32(tokens.data + at) == END_TOKEN)
            return true;
    return false;
}

/* Every file pays for this test, so it only rules out what it cheaply can. */
static bool may_go_on_after_shader(view bytes) {
    if (ushi_container_recognize(bytes))
        return view_u32(bytes, CONTAINER_SIZE_AT) < bytes.size;
    return is_spirv(bytes) ? has_second_magic_number(bytes) : is_d3d9(bytes) && has_early_end_token(bytes);
}

/* Shaders that were written one after another, of which the first is whole. */
static bool has_more_after_shader(view bytes) {
    if (!may_go_on_after_shader(bytes))
        return false;
    ush_scanner scanner = {0};
    ush_find first, next;
    ush_scan_feed(&scanner, bytes.data, bytes.size, false);
    if (!ush_scan_next(&scanner, &first) || first.offset)
        return false;
    ush_scan_skip_to(&scanner, first.size);
    return ush_scan_next(&scanner, &next);
}

/* Only its magic number is damaged, so what it holds would be found, and pass for the whole. */
static bool has_container_header(view bytes) {
    return view_u32(bytes, CONTAINER_VERSION_AT) == 1 && view_u32(bytes, CONTAINER_SIZE_AT) == bytes.size &&
           view_u32(bytes, CONTAINER_HEADER_SIZE) ==
               CONTAINER_HEADER_SIZE + UINT64_C(4) * view_u32(bytes, CONTAINER_PART_COUNT_AT);
}

/* What starts as a shader is one, however damaged, so that it gets its own error and is not searched. */
static ush_archive_kind read_binary(archive_builder *self, surroundings around, view bytes) {
    if (!starts_like_known(bytes) || has_more_after_shader(bytes)) {
        if (!has_container_header(bytes))
            ushi_archive_search(self, around, bytes);
        return USH_ARCHIVE_SCANNED;
    }
    ush_archive_kind kind = ushi_archive_read_known(self, around, bytes);
    if (!kind)
        ushi_archive_add(self, &around, around.name, bytes);
    return kind;
}

static ush_archive_kind read_array(archive_builder *self, const array_finder *finder, found_array *array,
                                   const char *name) {
    const ush_array **arrays = ARENA_ARRAY(self->memory, const ush_array *, 1);
    uint8_t *bytes = arena_alloc(self->memory, array->described.size);
    if (self->job->status ||
        !ushi_run_read(self->job, &finder->source, &array->run, bytes, &array->described.size))
        return USH_ARCHIVE_NONE;
    bool is_array = array->run.closer;
    arrays[0] = &array->described;
    ush_wrapper wrapper = {.kind = is_array ? USH_WRAPPER_ARRAY : USH_WRAPPER_HEX_TEXT,
                           .version = USH_NONE,
                           .array_count = is_array,
                           .arrays = arrays};
    surroundings around = {.name = name, .array = is_array ? arrays[0] : NULL, .is_decoded = true};
    return read_binary(self, ushi_archive_wrap(self, around, wrapper),
                       (view){bytes, (size_t)array->described.size, 0});
}

/* An array that holds one shader gives it its own name. An effect's or a library's names need the array's
 * before them only if the text has other arrays. */
static ush_archive_kind read_arrays(archive_builder *self, const array_finder *finder) {
    ush_archive_kind only_kind = USH_ARCHIVE_NONE;
    uint32_t holders = 0;
    for (uint32_t i = 0; i < finder->found.count && !self->job->status; i++) {
        found_array *array = &finder->found.items[i];
        const char *given = array->described.name;
        const char *name = ushi_archive_join_or_number(self, NULL, (span){given, given ? strlen(given) : 0},
                                                       "array", holders + 1);
        uint32_t count_before = self->members.count;
        ush_archive_kind kind = read_array(self, finder, array, finder->found.count > 1 ? name : NULL);
        if (kind == USH_ARCHIVE_SCANNED && self->members.count == count_before)
            continue;
        if (self->members.count == count_before + 1 && (!kind || kind == USH_ARCHIVE_SCANNED))
            self->members.items[count_before].described.name = name;
        only_kind = kind;
        holders++;
    }
    if (holders == 1 && !only_kind && self->members.count)
        self->members.items[0].described.name = NULL;
    return holders > 1 ? USH_ARCHIVE_ARRAYS : holders ? only_kind : USH_ARCHIVE_SCANNED;
}

static ush_archive_kind read_file(archive_builder *self, view input) {
    if (!input.size || starts_like_known(input) || memchr(input.data, 0, input.size))
        return read_binary(self, (surroundings){0}, input);
    array_finder finder = {.job = self->job,
                           .memory = self->memory,
                           .is_shader = starts_like_known,
                           .is_other_data = ushi_run_identify_data};
    return ushi_arrays_find(&finder, input) ? read_arrays(self, &finder) : USH_ARCHIVE_SCANNED;
}

ush_status ush_open_archive(ush_context *context, const void *data, size_t size,
                            const ush_archive_options *options, const ush_archive **archive,
                            ush_error *error) {
    job work;
    view input;
    arena *memory = NULL;
    ush_archive *result = NULL;
    ushi_job_begin(&work, context, error);
    if (ushi_take_input(&work, data, size, &input))
        result = ushi_result_create(&work, sizeof *result, &memory);
    if (result) {
        archive_builder builder;
        ushi_archive_begin(&builder, &work, memory, size);
        COPY_OPTIONS(ush_archive_options, &builder.options, options, unpack_user);
        result->kind = read_file(&builder, input);
        if (result->kind == USH_ARCHIVE_SCANNED && !builder.members.count)
            ushi_refuse_foreign(&work, input);
        ushi_archive_finish(&builder, result);
    }
    *archive = ushi_result_finish(&work, result);
    return ushi_job_end(&work);
}

void ush_archive_free(const ush_archive *archive) {
    ushi_result_free(archive);
}

static ush_shader *open_member(job *work, const member_record *member) {
    ush_shader start = {.bytes = {member->described.data, member->described.size, member->origin},
                        .wrapper_count = member->around.wrapper_count};
    for (uint32_t i = 0; i < start.wrapper_count; i++)
        start.wrappers[i] = member->around.wrappers[i];
    /* The archive says that a shader is here, so anything else is damage, not a file of another kind. */
    if (ushi_starts_like_shader(start.bytes))
        return ushi_shader_open_wrapped(work, &start, NULL);
    (void)MALFORMED(work, member->origin, "the member does not start as a shader does");
    return NULL;
}

ush_status ush_open_member(ush_context *context, const ush_archive *archive, uint32_t index,
                           ush_shader **shader, ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    *shader = NULL;
    if (archive && index < archive->member_count)
        *shader = open_member(&work, (const member_record *)archive->members[index]);
    else
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the archive has no member of index %u", index);
    return ushi_job_end(&work);
}

/* ---- Choosing ---- */

static bool is_under(const char *name, const char *outer) {
    return name && starts_with(name, outer) && strchr("/[#", name[strlen(outer)]);
}

static void mark_all_under(const ush_archive *archive, const char *name, uint32_t *marks) {
    for (uint32_t i = 0; i < archive->member_count; i++) {
        const ush_archive_member *member = archive->members[i];
        const char *array = member->array ? member->array->name : NULL;
        marks[i] = is_under(member->name, name) || (array && strcmp(array, name) == 0);
    }
    for (uint32_t i = 0; i < archive->pass_count; i++) {
        const ush_effect_pass *pass = archive->passes[i];
        for (uint32_t k = 0; k < pass->member_count && is_under(pass->name, name); k++)
            marks[pass->members[k]] = true;
    }
}

static uint32_t match_members(const ush_archive *archive, const char *name, uint32_t *indexes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < archive->member_count; i++) {
        if (archive->members[i]->name && strcmp(archive->members[i]->name, name) == 0) {
            indexes[0] = i;
            return 1;
        }
    }
    mark_all_under(archive, name, indexes);
    for (uint32_t i = 0; i < archive->member_count; i++)
        if (indexes[i])
            indexes[count++] = i;
    char *end;
    unsigned long number = strtoul(name, &end, 10);
    if (!count && !*end && number && number <= archive->member_count)
        indexes[count++] = (uint32_t)number - 1;
    return count;
}

static void refuse_name(job *work, const ush_archive *archive) {
    char names[160] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < archive->member_count && length < sizeof names - 1; i++) {
        const ush_archive_member *member = archive->members[i];
        const char *name = member->name ? member->name : member->array ? member->array->name : NULL;
        (void)snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : ": ",
                       name ? name : "unnamed");
        length = strlen(names);
    }
    ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "there is no such member; it has %u%s%s",
              archive->member_count, names, length == sizeof names - 1 ? "..." : "");
}

ush_status ush_find_members(const ush_archive *archive, const char *name, uint32_t *indexes, uint32_t *count,
                            ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    *count = archive && name ? match_members(archive, name, indexes) : 0;
    if (!archive || !name)
        ushi_fail(&work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the archive or the name is NULL");
    else if (!*count)
        refuse_name(&work, archive);
    return ushi_job_end(&work);
}

bool ush_is_bare_shader(const void *data, size_t size) {
    view bytes = {data, data ? size : 0, 0};
    if (may_go_on_after_shader(bytes))
        return false;
    if (!ushi_container_recognize(bytes))
        return ushi_starts_like_shader(bytes);
    uint32_t count = view_u32(bytes, CONTAINER_PART_COUNT_AT);
    if (count > size / 4)
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t name = view_u32(bytes, view_u32(bytes, CONTAINER_HEADER_SIZE + i * 4));
        if (name == load32("FX10") || name == load32("LIBF") || name == load32("LIBH"))
            return false;
    }
    return true;
}
