#include "batch/replacement.h"

#include "io/members.h"
#include "io/message.h"
#include "io/print.h"
#include "options/limit.h"

#include <string.h>
#include <unshade/parts.h>

/* What a container holds that a listing shows only in comments. */
typedef struct extras {
    bool has_names, has_layouts, has_subobjects;
} extras;

static ush_shader *open_any(ush_context *context, const void *data, size_t size) {
    ush_open_options settings = {.size = sizeof settings, .flags = USH_OPEN_FIRST_ARRAY};
    ush_shader *shader;
    ush_open_with(context, data, size, &settings, &shader, NULL);
    return shader;
}

static bool has_member_names(const ush_block *block) {
    return block && block->type && block->type->member_count && block->type->members[0]->name;
}

static extras find_extras(ush_context *context, const ush_shader *shader) {
    extras found = {0};
    const ush_reflection *reflection;
    if (!ush_reflect(context, shader, NULL, &reflection, NULL)) {
        for (uint32_t i = 0; i < reflection->resource_count; i++) {
            found.has_names |= reflection->resources[i]->name != NULL;
            found.has_layouts |= has_member_names(reflection->resources[i]->block);
        }
    }
    ush_reflection_free(reflection);
    ush_container container = container_of(shader);
    ush_part part;
    const ush_part_contents *contents = NULL;
    if (ush_container_find(&container, "RDAT", &part) &&
        !ush_part_read(context, &container, &part, &contents, NULL))
        found.has_subobjects = contents->runtime_data->subobject_count;
    ush_part_contents_free(contents);
    return found;
}

/* Assembling a listing writes each of these again, or leaves it out because the program needs none. */
static bool follows_from_text(ush_format format, const char *name) {
    const char *names = format == USH_FORMAT_DXIL   ? "SFI0 ISG1 OSG1 PSG1 PSV0 RDAT STAT HASH "
                        : format == USH_FORMAT_DXBC ? "SFI0 ISG1 OSG1 PSG1 ISGN OSGN OSG5 PCSG SHDR SHEX "
                                                    : "";
    for (; *names; names += 5)
        if (memcmp(names, name, 4) == 0)
            return true;
    return false;
}

/* The assembler names a PDB after the shader's hash, so any other name was the user's choice. */
static bool is_chosen_debug_name(const ush_part *part) {
    enum { NAME_AT = 4, HASH_DIGITS = 32 };
    size_t end = NAME_AT;
    while (end < part->size && part->data[end] && strchr("0123456789abcdef", part->data[end]))
        end++;
    return strcmp(part->name, "ILDN") == 0 && end != NAME_AT + HASH_DIGITS;
}

static bool is_part_lost(const ush_shader *old, const ush_part *part, const ush_shader *fresh) {
    ush_container after = container_of(fresh);
    ush_part kept;
    if (ush_container_find(&after, part->name, &kept))
        return is_chosen_debug_name(part) &&
               (kept.size != part->size || memcmp(kept.data, part->data, kept.size) != 0);
    ush_format format = ush_shader_format(old);
    return (format == USH_FORMAT_DXBC && ush_shader_format(fresh) != format) ||
           !follows_from_text(format, part->name);
}

static bool find_dxbc_program(const ush_buffer *binary, ush_part *program) {
    ush_container container;
    return !ush_container_open(binary->data, binary->size, &container, NULL) &&
           (ush_container_find(&container, "SHEX", program) ||
            ush_container_find(&container, "SHDR", program));
}

/* fxc's text rounds floats and hides some data. What --like would restore of that is lost without it. */
static bool loses_hidden_bits(const ush_shader *old, const input *listing, const ush_buffer *result) {
    ush_assemble_options settings = {.size = sizeof settings, .like = old};
    ush_buffer restored = {0};
    ush_part with, without;
    if (!listing || !find_dxbc_program(result, &without))
        return false;
    ush_context *context = create_forcing_context();
    bool loses =
        !ush_assemble(context, listing->data, listing->size, &settings, ush_buffer_writer(&restored), NULL) &&
        find_dxbc_program(&restored, &with) &&
        (with.size < without.size || memcmp(with.data, without.data, without.size) != 0);
    ush_buffer_free(&restored);
    ush_context_free(context);
    return loses;
}

static void put_loss_to_text(ush_context *context, const ush_shader *old, const ush_shader *fresh,
                             ush_buffer *loss) {
    const ush_format_traits *traits = ush_format_traits_of(ush_shader_format(old));
    if (!traits->is_container) {
        if (ush_shader_format(fresh) != ush_shader_format(old))
            put_format(loss, "a %s module", traits->title);
        return;
    }
    ush_container before = container_of(old);
    ush_part part;
    for (uint32_t i = 0; ush_container_part(&before, i, &part); i++) {
        if (is_part_lost(old, &part, fresh)) {
            const char *description = ush_part_description(part.name);
            put_string(loss, "part ");
            put_escaped(loss, part.name);
            if (description)
                put_format(loss, " (%s)", description);
            return;
        }
    }
    if (ush_shader_format(old) != USH_FORMAT_DXIL || !ush_container_find(&before, "STAT", &part))
        part.size = 0;
    extras had = find_extras(context, old), has = find_extras(context, fresh);
    if (had.has_subobjects && !has.has_subobjects)
        put_string(loss, "subobjects");
    else if (part.size && had.has_names && !has.has_names)
        put_string(loss, "the resources' names");
    else if (part.size && had.has_layouts && !has.has_layouts)
        put_string(loss, "the buffers' layouts");
}

/* Zeros are padding. */
static bool loses_trailing_bytes(const input *in, size_t shader_size, const ush_buffer *result) {
    size_t count = in->size - shader_size, zeros = 0;
    const uint8_t *trailing = in->data + shader_size;
    while (zeros < count && !trailing[zeros])
        zeros++;
    return zeros < count &&
           (count > result->size || memcmp(result->data + result->size - count, trailing, count) != 0);
}

static void put_loss(ush_context *context, const input *in, const ush_shader *old, output_kind kind,
                     const ush_buffer *result, const input *listing, ush_buffer *loss) {
    ush_shader *fresh = result ? open_any(context, result->data, result->size) : NULL;
    const ush_wrapper *wrapper = ush_shader_wrapper(old, 0), *new_wrapper = ush_shader_wrapper(fresh, 0);
    /* `part get` writes a bare DXIL program or a PDB, and may do so again. */
    bool is_same_kind = fresh && (wrapper ? new_wrapper && new_wrapper->kind == wrapper->kind : !new_wrapper);
    if (!is_same_kind && wrapper) {
        put_format(loss, "it holds a shader in a wrapper (%s), which would be lost",
                   ush_wrapper_kind_title(wrapper->kind));
    } else if (!is_same_kind) {
        put_string(loss, "it holds a shader, which would be lost");
    } else if (!wrapper && loses_trailing_bytes(in, ush_shader_size(old), result)) {
        put_string(loss, "it holds bytes after its container, which would be lost");
    } else if (kind == OUTPUT_ASSEMBLED && (listing || ush_shader_format(old) == ush_shader_format(fresh))) {
        /* With --like, a shader of another format is replaced as any edit's -o replaces it. */
        ush_buffer lost = {0};
        put_loss_to_text(context, old, fresh, &lost);
        if (!lost.size && loses_hidden_bits(old, listing, result))
            put_string(&lost, "bits that its listing rounds or hides");
        if (lost.size)
            put_format(loss,
                       "it holds %s, which the text cannot give back; to edit this file, name it with --like",
                       lost.data);
        ush_buffer_free(&lost);
    }
    ush_close(fresh);
}

ush_status refuse_loss(const command_line *options, const char *file, const char *words, ush_error *error) {
    if (!(options->switches & SWITCH_FORCE)) {
        set_error(error, USH_ERROR_LOSSY, words);
        error->remedy = USH_REMEDY_FORCE;
        return error->status;
    }
    report_message(file, USH_OK, words);
    return USH_OK;
}

static bool starts_as_a_shader(const char *path) {
    char magic[4] = "";
    size_t size;
    int file;
    if (system_open(path, false, &file))
        return false;
    system_read(file, magic, sizeof magic, &size);
    system_close(file);
    return !memcmp(magic, "DXBC", 4) || !memcmp(magic, "\3\2\43\7", 4) || !memcmp(magic, "\7\43\2\3", 4);
}

/* USH_ARCHIVE_NONE unless the bytes are an archive. */
static ush_archive_kind find_archive_kind(ush_context *context, const void *data, size_t size) {
    const ush_archive *archive = NULL;
    if (!ush_is_bare_shader(data, size))
        open_archive(context, data, size, &archive, NULL);
    ush_archive_kind kind = archive ? archive->kind : USH_ARCHIVE_NONE;
    ush_archive_free(archive);
    return kind;
}

/* Whether the file holds a shader. Of a file past the input limit, which is most likely an earlier run's
 * listing, only the start is read, and `old` stays NULL. */
static bool find_old_shader(ush_context *context, const char *path, input *in, ush_shader **old,
                            ush_archive_kind *kind) {
    ush_error error;
    ush_status status = path_kind(path) == FILE_REGULAR ? input_read(in, path, &error) : USH_ERROR_NOT_FOUND;
    *old = status ? NULL : open_any(context, in->data, in->size);
    *kind = status ? USH_ARCHIVE_NONE : find_archive_kind(context, in->data, in->size);
    return *old || *kind || (status == USH_ERROR_LIMIT && starts_as_a_shader(path));
}

bool holds_a_shader(const char *path, input *in) {
    ush_shader *old;
    ush_archive_kind kind;
    bool has_shader = find_old_shader(NULL, path, in, &old, &kind);
    ush_close(old);
    return has_shader;
}

static bool check_replacement(const command_line *options, const char *path, output_kind kind,
                              const ush_buffer *result, const input *listing) {
    input in = {0};
    ush_error error;
    ush_buffer loss = {0};
    ush_context *context = create_context(NULL, NULL);
    ush_shader *old;
    ush_archive_kind old_kind;
    bool has_shader = find_old_shader(context, path, &in, &old, &old_kind);
    /* A whole effect or library may replace another, as any shader may. */
    bool is_like_for_like = result && (old || old_kind == USH_ARCHIVE_EFFECT) && old_kind &&
                            find_archive_kind(context, result->data, result->size) == old_kind;
    if (old_kind && !is_like_for_like)
        put_string(&loss, "it holds shaders in a wrapper or among other data, which would be lost");
    else if (old)
        put_loss(context, &in, old, kind, result, listing, &loss);
    else if (has_shader && !old_kind)
        put_string(&loss, "it starts with a shader, and is too large to tell what would be lost");
    bool is_refused = loss.size && refuse_loss(options, path, loss.data, &error);
    if (is_refused)
        report(path, &error);
    ush_buffer_free(&loss);
    ush_close(old);
    ush_context_free(context);
    input_free(&in);
    return !is_refused;
}

bool may_replace(const command_line *options, const char *path, output_kind kind, const ush_buffer *result) {
    return check_replacement(options, path, kind, result, NULL);
}

bool may_replace_by_listing(const command_line *options, const char *path, const input *listing,
                            const ush_buffer *result) {
    return check_replacement(options, path, OUTPUT_ASSEMBLED, result, listing);
}
