/* The public builder. It is a job that lasts as long as the caller keeps it. */
#include "base/deliver.h"
#include "spirv/read/stream.h"
#include "unshade/spirv_writer.h"

struct ush_spirv_builder {
    job work;
    ush_context_options options;
    ush_error error;
    u32_vector words; /* In the module's byte order. */
    uint32_t last;    /* Where the last instruction starts; 0 before there is one. */
    uint32_t opcode, result_word, bound;
    bool big_endian, provisional;
};

static void set_word(ush_spirv_builder *builder, uint32_t index, uint32_t word) {
    store32(&builder->words.items[index], builder->big_endian ? swap32(word) : word);
}

static void raise_bound(ush_spirv_builder *builder, uint32_t id) {
    if (id == UINT32_MAX)
        ushi_fail(&builder->work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "no bound is above the id %u", id);
    else if (id >= builder->bound)
        set_word(builder, BOUND_WORD, builder->bound = id + 1);
}

/* Reserves more words for the last instruction, and updates its word count. */
static bool lengthen(ush_spirv_builder *builder, size_t count) {
    job *work = &builder->work;
    uint32_t length = builder->words.count - builder->last;
    if (work->status)
        return false;
    if (!builder->last)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "there is no instruction to append to");
    if (count > MAX_INSTRUCTION_WORDS - length)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                    "an instruction of opcode %u has more than %d words", builder->opcode,
                    MAX_INSTRUCTION_WORDS);
    if (!VECTOR_RESERVE(&work->scratch, &builder->words, (uint32_t)count))
        return false;
    set_word(builder, builder->last, (length + (uint32_t)count) << 16 | builder->opcode);
    return true;
}

static void add_word(ush_spirv_builder *builder, uint32_t word) {
    if (builder->words.count - builder->last == builder->result_word)
        raise_bound(builder, word);
    set_word(builder, builder->words.count++, word);
}

void ush_spirv_append_words(ush_spirv_builder *builder, const uint32_t *words, size_t count) {
    if (count && !words)
        ushi_fail(&builder->work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the words are NULL");
    else if (lengthen(builder, count))
        for (size_t i = 0; i < count; i++)
            add_word(builder, words[i]);
}

void ush_spirv_append_string(ush_spirv_builder *builder, const char *string) {
    size_t length = string ? strlen(string) : 0;
    if (!lengthen(builder, length / 4 + 1))
        return;
    for (size_t at = 0; at <= length; at += 4) {
        char bytes[4] = {0};
        if (at < length)
            memcpy(bytes, string + at, MIN(length - at, 4));
        add_word(builder, load32(bytes));
    }
}

void ush_spirv_emit(ush_spirv_builder *builder, uint32_t opcode, const uint32_t *operands, size_t count) {
    const grammar_entry *entry = builder->provisional ? NULL : find_opcode(opcode);
    if (opcode > UINT16_MAX)
        ushi_fail(&builder->work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the opcode %u does not fit in 16 bits",
                  opcode);
    builder->last = builder->words.count;
    builder->opcode = opcode;
    builder->result_word = entry ? entry->result_word : 0;
    if (!builder->work.status && VECTOR_PUSH(&builder->work.scratch, &builder->words, 0))
        ush_spirv_append_words(builder, operands, count);
}

void ush_spirv_emit_copy(ush_spirv_builder *builder, const ush_spirv_instruction *given) {
    ush_spirv_emit(builder, given->opcode, NULL, 0);
    if (lengthen(builder, MAX(given->word_count, 1) - 1))
        for (uint32_t i = 1; i < given->word_count; i++)
            add_word(builder, ush_spirv_word(given, i));
}

uint32_t ush_spirv_new_id(ush_spirv_builder *builder) {
    uint32_t id = MAX(builder->bound, 1);
    raise_bound(builder, id);
    return id;
}

static bool begin_module(ush_spirv_builder *builder, const ush_spirv_header *header) {
    if (!header->provisional && (header->major != 1 || header->minor > UINT8_MAX))
        return FAIL(&builder->work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the version %u.%u is not SPIR-V 1.x",
                    header->major, header->minor);
    if (!VECTOR_RESERVE(&builder->work.scratch, &builder->words, HEADER_WORDS))
        return false;
    builder->big_endian = header->big_endian;
    builder->provisional = header->provisional;
    builder->bound = header->id_bound;
    uint32_t words[HEADER_WORDS] = {
        SPIRV_MAGIC, header->provisional ? PROVISIONAL_VERSION : version_word(header->minor),
        (uint32_t)header->generator << 16 | header->generator_version, header->id_bound, header->schema};
    for (; builder->words.count < HEADER_WORDS; builder->words.count++)
        set_word(builder, builder->words.count, words[builder->words.count]);
    return true;
}

static ush_status report(const ush_spirv_builder *builder, ush_error *error) {
    if (error)
        *error = builder->error;
    return builder->work.status;
}

ush_status ush_spirv_builder_create(ush_context *context, const ush_spirv_header *header,
                                    ush_spirv_builder **builder, ush_error *error) {
    static const ush_spirv_header plain = {.major = 1, .id_bound = 1};
    job work;
    arena *memory;
    ushi_job_begin(&work, context, error);
    ush_spirv_builder *made = *builder =
        ushi_result_finish(&work, ushi_result_create(&work, sizeof *made, &memory));
    if (made) {
        made->options = *work.options;
        ushi_job_begin_with(&made->work, &made->options, &made->error);
    }
    ush_status status = ushi_job_end(&work);
    if (made && !begin_module(made, header ? header : &plain)) {
        status = report(made, error);
        ush_spirv_builder_free(made);
        *builder = NULL;
    }
    return status;
}

void ush_spirv_builder_free(ush_spirv_builder *builder) {
    if (builder)
        ushi_job_end(&builder->work);
    ushi_result_free(builder);
}

ush_status ush_spirv_builder_write(const ush_spirv_builder *builder, ush_writer writer, ush_error *error) {
    if (builder->work.status)
        return report(builder, error);
    job work;
    ushi_job_begin_with(&work, &builder->options, error);
    ushi_deliver(&work, (view){(const uint8_t *)builder->words.items, (size_t)builder->words.count * 4, 0},
                 writer);
    return ushi_job_end(&work);
}

static void copy_through(ush_spirv_builder *builder, ush_spirv_walker *walker, ush_spirv_rewriter *rewrite,
                         void *user) {
    job *work = &builder->work;
    view input;
    ush_spirv_instruction given;
    if (!ushi_take_input(work, walker->data, walker->header.size, &input) ||
        !VECTOR_RESERVE(&work->scratch, &builder->words, (uint32_t)(input.size / 4)))
        return;
    while (!work->status && ush_spirv_next(walker, &given)) {
        ush_spirv_verdict verdict = rewrite ? rewrite(user, &given, builder) : USH_SPIRV_KEEP;
        if (verdict == USH_SPIRV_KEEP)
            ush_spirv_emit_copy(builder, &given);
        else if (verdict != USH_SPIRV_DROP)
            ushi_fail(work, USH_ERROR_STOPPED, given.offset, "the callback stopped the copy");
    }
}

ush_status ush_spirv_rewrite(ush_context *context, const void *data, size_t size, ush_spirv_rewriter *rewrite,
                             void *user, ush_writer writer, ush_error *error) {
    ush_spirv_walker walker;
    ush_spirv_builder *builder = NULL;
    ush_status status = ush_spirv_walk_begin(&walker, data, size, error);
    if (!status)
        status = ush_spirv_builder_create(context, &walker.header, &builder, error);
    if (!builder)
        return status;
    copy_through(builder, &walker, rewrite, user);
    status = ush_spirv_walk_end(&walker, error);
    if (!status)
        status = ush_spirv_builder_write(builder, writer, error);
    ush_spirv_builder_free(builder);
    return status;
}
