#include "container/describe.h"

#include "container/digest.h"
#include "container/parts/small_parts.h"
#include "container/program.h"

#include <stdlib.h>

static bool has_part(const container *box, const char *name) {
    return ushi_container_find(box, name).data != NULL;
}

bool ushi_container_holds_dxil(const container *box) {
    return has_part(box, "DXIL") || has_part(box, "ILDB");
}

view ushi_container_token_program(const container *box) {
    view program = ushi_container_find(box, "SHEX");
    return program.data ? program : ushi_container_find(box, "SHDR");
}

bool ushi_container_holds_only_reflection(const container *box) {
    return !ushi_container_holds_dxil(box) && !ushi_container_token_program(box).data &&
           ushi_is_program(ushi_container_find(box, "STAT"));
}

const char *ushi_container_contents(const container *box) {
    static const struct {
        const char *part, *contents;
    } kinds[] = {
        {"FX10", "effect"},          {"LIBF", "library"},         {"LIBH", "library"},
        {"SRCI", "debug data"},      {"PDBI", "debug data"},      {"RTS0", "root signature"},
        {"STAT", "reflection data"}, {"RDAT", "reflection data"}, {"RDEF", "reflection data"},
        {"ISGN", "signature"},       {"ISG1", "signature"},       {"OSGN", "signature"},
        {"OSG1", "signature"},       {"OSG5", "signature"},
    };
    if (ushi_container_holds_dxil(box) || ushi_container_token_program(box).data)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_part(box, kinds[i].part))
            return kinds[i].contents;
    return box->part_count ? "other parts" : "no parts";
}

static bool describe_parts(const container *box, info_builder *builder) {
    for (uint32_t i = 0; i < box->part_count; i++) {
        view part = container_part(box, i);
        char name[5] = {0};
        memcpy(name, part_name(part), 4);
        ush_section *section = ushi_info_add_section(builder, name, part.origin, part.size);
        if (!section)
            return false;
        section->is_debug = is_part_among(name, "ILDB ILDN PDBI SRCI SDBG SPDB");
    }
    return true;
}

static bool describe_token_program(job *work, view program, info_builder *builder) {
    ush_program_header header;
    if (!ushi_program_header_read(work, program, &header))
        return false;
    uint32_t type = header.shader_kind, major = header.model_major, minor = header.model_minor;
    builder->result->version = ushi_keep_format(builder->memory, "%u.%u", major, minor);
    if (type > SHADER_COMPUTE)
        return true;
    builder->result->profile =
        ushi_keep_format(builder->memory, "%s_%u_%u", ushi_shader_kind_prefix(type), major, minor);
    return ushi_info_add_entry_point(builder, NULL, ush_shader_kind_stage(type));
}

const uint8_t *ushi_container_shader_hash(const container *box) {
    static const uint8_t unset[CONTAINER_DIGEST_SIZE];
    view part = ushi_container_find(box, "HASH");
    return part.size >= HASH_PART_SIZE && memcmp(part.data + HASH_DIGEST_AT, unset, sizeof unset) != 0
               ? part.data + HASH_DIGEST_AT
               : NULL;
}

const char *ushi_container_debug_name(const container *box) {
    const char *name = ushi_debug_name(ushi_container_find(box, "ILDN"));
    return name && *name ? name : NULL;
}

static void describe_identity(const container *box, info_builder *builder) {
    const uint8_t *hash = ushi_container_shader_hash(box);
    uint8_t *kept = hash ? arena_alloc(builder->memory, CONTAINER_DIGEST_SIZE) : NULL;
    if (kept)
        builder->result->shader_hash = memcpy(kept, hash, CONTAINER_DIGEST_SIZE);
    builder->result->debug_name = ushi_keep_name(builder->memory, ushi_container_debug_name(box));
}

bool ushi_container_describe(job *work, const container *box, info_builder *builder) {
    uint8_t expected[CONTAINER_DIGEST_SIZE];
    ush_info *info = builder->result;
    info->digest_state = ushi_container_digest(box, expected);
    memcpy(info->digest, box->bytes.data + CONTAINER_DIGEST_AT, CONTAINER_DIGEST_SIZE);
    info->contents = ushi_container_contents(box);
    describe_identity(box, builder);
    view program = ushi_container_holds_dxil(box) ? (view){0} : ushi_container_token_program(box);
    if (program.data && !describe_token_program(work, program, builder))
        return false;
    return describe_parts(box, builder);
}

static int by_position(const void *left, const void *right) {
    const view *a = left, *b = right;
    return (a->origin > b->origin) - (a->origin < b->origin);
}

static bool check_overlap(job *work, const container *box) {
    view *parts = ARENA_ARRAY(&work->scratch, view, box->part_count);
    if (!parts)
        return false;
    for (uint32_t i = 0; i < box->part_count; i++)
        parts[i] = container_part(box, i);
    qsort(parts, box->part_count, sizeof *parts, by_position);
    for (uint32_t i = 1; i < box->part_count; i++) {
        size_t start = parts[i].origin - PART_HEADER_SIZE,
               previous_end = parts[i - 1].origin + parts[i - 1].size;
        if (start < previous_end)
            return MALFORMED(work, start, "part %.4s overlaps part %.4s, which runs to 0x%zx",
                             part_name(parts[i]), part_name(parts[i - 1]), previous_end);
    }
    return true;
}

bool ushi_container_check_layout(job *work, const container *box, size_t input_size) {
    view program = ushi_container_token_program(box);
    ush_program_header header;
    if (!check_overlap(work, box) || (program.data && !ushi_program_header_read(work, program, &header)))
        return false;
    size_t extra = input_size - box->bytes.size;
    if (extra)
        ushi_warn(work, box->bytes.origin + box->bytes.size,
                  "%zu byte%s after the container's end, which the digest does not cover", extra,
                  extra == 1 ? "" : "s");
    return true;
}
