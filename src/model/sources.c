#include "model/sources.h"

typedef struct file_key {
    const sources_builder *builder;
    view name, text;
} file_key;

/* A name is a C string, so it ends at a NUL. */
static view before_nul(view string) {
    const uint8_t *nul = string.size ? memchr(string.data, 0, string.size) : NULL;
    return nul ? view_part(string, 0, (size_t)(nul - string.data)) : string;
}

static const char *copy(sources_builder *builder, view string) {
    return string.size ? ushi_arena_string(builder->memory, (const char *)string.data, string.size) : "";
}

static bool is_same(view bytes, const char *other, size_t size) {
    return bytes.size == size && (!size || memcmp(bytes.data, other, size) == 0);
}

static bool is_that_file(const void *key, uint32_t index) {
    const file_key *wanted = key;
    const ush_source_file *file = wanted->builder->files.items[index];
    return is_same(wanted->name, file->name, strlen(file->name)) &&
           is_same(wanted->text, file->text, file->size);
}

/* A file can name one long string many times, so even what is dropped counts against the memory limit. */
static bool admit(sources_builder *builder, uint64_t size) {
    builder->bytes_given += size;
    if (builder->bytes_given > ushi_memory_limit(builder->work))
        return OVER_LIMIT(builder->work, USH_LIMIT_MEMORY, USH_NO_OFFSET,
                          "the embedded sources pass the memory limit");
    return !builder->work->status;
}

bool ushi_sources_begin(sources_builder *builder, job *work, const ush_sources_options *options) {
    *builder = (sources_builder){.work = work};
    COPY_OPTIONS(ush_sources_options, &builder->options, options, inflate_user);
    builder->result = ushi_result_create(work, sizeof *builder->result, &builder->memory);
    return builder->result && ushi_table_init(&builder->known_files, &work->scratch, 8);
}

const ush_sources *ushi_sources_finish(sources_builder *builder) {
    ush_sources *result = builder->result;
    if (!result)
        return NULL;
    result->files = builder->files.items;
    result->file_count = builder->files.count;
    result->defines = builder->defines.items;
    result->define_count = builder->defines.count;
    result->arguments = builder->arguments.items;
    result->argument_count = builder->arguments.count;
    return ushi_result_finish(builder->work, result);
}

bool ushi_sources_add_file(sources_builder *builder, view name, view text) {
    if (!admit(builder, (uint64_t)name.size + text.size))
        return false;
    file_key key = {builder, before_nul(name), text};
    uint64_t hash = hash_bytes(builder->known_files.seed, key.name.data, key.name.size);
    hash = hash_bytes(hash, text.data, text.size);
    table_slot *slot = table_locate(&builder->known_files, hash, is_that_file, &key);
    if (slot_index(slot) != USH_NONE)
        return true;

    ush_source_file *file = ARENA_ARRAY(builder->memory, ush_source_file, 1);
    if (!file || !VECTOR_PUSH(builder->memory, &builder->files, file))
        return false;
    *file = (ush_source_file){copy(builder, key.name), copy(builder, text), text.size};
    table_fill(&builder->known_files, slot, hash, builder->files.count - 1);
    return !builder->work->status;
}

bool ushi_sources_add(sources_builder *builder, string_list *list, view string) {
    const char *kept = admit(builder, string.size) ? copy(builder, string) : "";
    if (list == &builder->defines) {
        string_set *known = &builder->known_defines;
        if (ushi_string_set_add(known, &builder->work->scratch, kept, strlen(kept)) != list->count)
            return !builder->work->status;
    }
    return VECTOR_PUSH(builder->memory, list, kept) && !builder->work->status;
}

bool ushi_sources_set(sources_builder *builder, const char **field, view string) {
    if (admit(builder, string.size) && !*field && string.size && string.data[0])
        *field = copy(builder, string);
    return !builder->work->status;
}

void ush_sources_free(const ush_sources *sources) {
    ushi_result_free(sources);
}
