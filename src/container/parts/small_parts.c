#include "container/parts/small_parts.h"

enum {
    FEATURES_SIZE = 8,

    NAME_LENGTH_AT = 2,
    NAME_AT = 4,
    VERSION_STRINGS_SIZE_AT = 12,
    VERSION_SIZE = 16
};

static bool check_size(job *work, view part, uint64_t size) {
    return part.size >= size || MALFORMED(work, part.origin, "%.4s is shorter than its %llu bytes",
                                          part_name(part), (unsigned long long)size);
}

bool ushi_features_read(job *work, view part, uint64_t *features) {
    *features = check_size(work, part, FEATURES_SIZE) ? load64(part.data) : 0;
    return !work->status;
}

bool ushi_hash_read(job *work, view part, ush_shader_hash *hash) {
    if (!check_size(work, part, HASH_PART_SIZE))
        return false;
    hash->flags = load32(part.data);
    memcpy(hash->digest, part.data + HASH_DIGEST_AT, sizeof hash->digest);
    return true;
}

const char *ushi_debug_name(view part) {
    size_t end = NAME_AT + view_u16(part, NAME_LENGTH_AT);
    return end < part.size && !part.data[end] ? (const char *)part.data + NAME_AT : NULL;
}

bool ushi_compiler_version_read(job *work, arena *memory, view part, ush_compiler_version *version) {
    uint32_t size = view_u32(part, VERSION_STRINGS_SIZE_AT);
    if (!check_size(work, part, VERSION_SIZE + (uint64_t)size))
        return false;
    *version = (ush_compiler_version){
        view_u16(part, 0), view_u16(part, 2), view_u32(part, 4), view_u32(part, 8), NULL, NULL};
    if (size) {
        const char *strings = ushi_arena_string(memory, (const char *)part.data + VERSION_SIZE, size);
        size_t second = strlen(strings) + 1;
        version->commit = strings;
        version->custom = !work->status && second < size ? strings + second : NULL;
    }
    return !work->status;
}

/* The struct is the part's words, in their order. */
void ushi_statistics_read(view part, ush_statistics *statistics) {
    uint32_t words[sizeof *statistics / 4];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = i < part.size / 4 ? load32(part.data + i * 4) : USH_NONE;
    memcpy(statistics, words, sizeof words);
}
