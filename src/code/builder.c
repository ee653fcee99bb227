#include "code/builder.h"

bool ushi_code_begin(code_builder *builder, job *work, ush_format format) {
    *builder = (code_builder){.job = work};
    builder->result = ushi_result_create(work, sizeof(ush_code), &builder->memory);
    if (!builder->result)
        return false;
    builder->result->format = format;
    return ushi_text_open_pool(&builder->name, &work->scratch, 0) &&
           ushi_table_init(&builder->shared_references, &work->scratch, 0);
}

const ush_code *ushi_code_finish(code_builder *builder) {
    ush_code *code = builder->result;
    if (code) {
        code->function_count = builder->functions.count;
        code->functions = builder->functions.items;
        code->instruction_count = builder->instructions.count;
        code->instructions = builder->instructions.items;
        code->reference_count = builder->references.count;
        code->references = builder->references.items;
    }
    return ushi_result_finish(builder->job, code);
}

void ush_code_free(const ush_code *code) {
    ushi_result_free(code);
}

/* An entry's value is the last number that was added to that name. */
static const char *unique_name(code_builder *builder, const char *name) {
    string_set *names = &builder->function_names;
    const char *tried = ushi_arena_string(builder->memory, name, strlen(name));
    for (uint32_t first = USH_NONE; !builder->job->status;) {
        uint32_t count = names->entries.count;
        uint32_t number = ushi_string_set_add(names, &builder->job->scratch, tried, strlen(tried));
        if (number >= count)
            break;
        first = first == USH_NONE ? number : first;
        tried = ushi_keep_format(builder->memory, "%s.%u", name, ++names->entries.items[first].value);
    }
    return tried;
}

ush_function *ushi_add_function(code_builder *builder, const char *name) {
    ush_function *added = ARENA_ZEROED(builder->memory, ush_function, 1);
    if (!added || !VECTOR_PUSH(builder->memory, &builder->functions, added))
        return NULL;
    added->name = unique_name(builder, name);
    added->first_instruction = builder->instructions.count;
    return builder->function = added;
}

ush_instruction *ushi_add_declaration(code_builder *builder, uint32_t key) {
    arena *scratch = &builder->job->scratch;
    ush_instruction *added = ARENA_ZEROED(scratch, ush_instruction, 1);
    if (!added || !VECTOR_PUSH(scratch, &builder->lines, ((code_line){key, added})))
        return NULL;
    added->index = added->offset = USH_NONE;
    return builder->record = added;
}

const char *ushi_code_string(code_builder *builder, const char *bytes, size_t length) {
    uint32_t number = ushi_string_set_find(&builder->strings, bytes, length);
    if (number != USH_NONE)
        return builder->strings.entries.items[number].data;
    const char *kept = ushi_arena_string(builder->memory, bytes, length);
    if (!builder->job->status)
        ushi_string_set_add(&builder->strings, &builder->job->scratch, kept, length);
    return kept;
}

const ush_source_position *ushi_add_source_position(code_builder *builder, const ush_source_position *model) {
    ush_source_position *added = ARENA_ARRAY(builder->memory, ush_source_position, 1);
    if (added)
        *added = *model;
    return added;
}

/* ---- References ---- */

void ushi_report_unknown_references(job *work, const ush_error *failure) {
    if (failure->status == USH_ERROR_MEMORY)
        ushi_adopt_error(work, failure);
    else if (failure->status)
        ushi_warn(work, failure->offset, "what the code reaches is not known: %s", failure->message);
}

typedef struct reference_key {
    const code_builder *builder;
    const ush_reference *model;
    span name;
} reference_key;

static bool is_same_reference(const void *key, uint32_t index) {
    const reference_key *sought = key;
    const ush_reference *known = sought->builder->references.items[index], *model = sought->model;
    return known->kind == model->kind && known->index == model->index && known->offset == model->offset &&
           known->is_sampler_of_previous == model->is_sampler_of_previous &&
           strncmp(known->name, sought->name.data, sought->name.length) == 0 &&
           strlen(known->name) == sought->name.length;
}

/* The end of a path says the most, so a long one loses its middle. */
static span take_reference_name(text *name) {
    enum { HALF = LONGEST_REFERENCE_NAME / 2 };
    char *start = name->base;
    size_t length = (size_t)(name->at - start);
    name->at = start;
    if (length <= LONGEST_REFERENCE_NAME)
        return (span){start, length};
    memmove(start + HALF, start + length - HALF, HALF);
    memset(start + HALF - 3, '.', 3);
    return (span){start, LONGEST_REFERENCE_NAME};
}

const ush_reference *ushi_share_reference(code_builder *builder, ush_reference model) {
    reference_key key = {builder, &model, take_reference_name(&builder->name)};
    if (builder->job->status)
        return NULL;
    table *shared = &builder->shared_references;
    uint64_t hash = hash_mix(shared->seed, (uint64_t)model.index << 32 | model.offset);
    hash = hash_bytes(hash + model.kind, key.name.data, key.name.length);
    table_slot *slot = table_locate(shared, hash, is_same_reference, &key);
    if (slot_index(slot) != USH_NONE)
        return builder->references.items[slot_index(slot)];
    ush_reference *added = ARENA_ARRAY(builder->memory, ush_reference, 1);
    if (!added || !VECTOR_PUSH(builder->memory, &builder->references, added))
        return NULL;
    *added = model;
    added->name = ushi_arena_string(builder->memory, key.name.data, key.name.length);
    added->number = builder->references.count - 1;
    table_fill(shared, slot, hash, added->number);
    return added;
}

void ushi_add_reference(code_builder *builder, const ush_reference *reference) {
    enum { MOST_COMPARED = 16 };
    ush_instruction *record = builder->record;
    if (!reference || builder->job->status)
        return;
    /* One sampler may serve several images. */
    for (uint32_t i = 0;
         !reference->is_sampler_of_previous && i < MIN(record->reference_count, MOST_COMPARED); i++)
        if (record->references[i] == reference)
            return;
    (void)LIST_APPEND(builder->memory, record->references, record->reference_count, reference);
}

const char *ush_reference_kind_name(ush_reference_kind kind) {
    static const char *const names[] = {"resource", "push_constants", "shader_record", "heap_access",
                                        "input",    "output",         "variable",      "value"};
    return NAME_IN(names, kind, "unknown");
}

const char *ush_instruction_class_name(ush_instruction_class group) {
    static const char *const names[] = {"other",   "texture", "memory", "float",
                                        "integer", "double",  "wave",   "flow"};
    return NAME_IN(names, group, "unknown");
}
