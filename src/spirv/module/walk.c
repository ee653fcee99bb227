/* The public walk over instructions. It never allocates. */
#include "spirv/module/module.h"

static uint32_t stored_word(const void *data, size_t offset, bool big_endian) {
    return load_word((const uint8_t *)data + offset, big_endian);
}

uint32_t ush_spirv_word(const ush_spirv_instruction *inst, uint32_t index) {
    return index < inst->word_count ? stored_word(inst->data, (size_t)index * 4, inst->big_endian) : 0;
}

size_t ush_spirv_string(const ush_spirv_instruction *inst, uint32_t index, char *buffer, size_t buffer_size) {
    size_t length = 0;
    for (;; length++) {
        char c = (char)(ush_spirv_word(inst, index + (uint32_t)(length / 4)) >> length % 4 * 8);
        if (length < buffer_size)
            buffer[length] = (char)(length + 1 < buffer_size ? c : 0);
        if (!c)
            return length;
    }
}

const char *ush_spirv_instruction_name(const ush_spirv_instruction *inst) {
    return entry_name(inst->provisional ? find_value(GROUP_PROVISIONAL_OP, inst->opcode)
                                        : find_opcode(inst->opcode));
}

static uint32_t result_word(const ush_spirv_instruction *inst) {
    const grammar_entry *entry = inst->provisional ? NULL : find_opcode(inst->opcode);
    return entry ? entry->result_word : 0;
}

uint32_t ush_spirv_result_id(const ush_spirv_instruction *inst) {
    uint32_t index = result_word(inst);
    return index ? ush_spirv_word(inst, index) : 0;
}

uint32_t ush_spirv_result_type(const ush_spirv_instruction *inst) {
    return result_word(inst) == 2 ? ush_spirv_word(inst, 1) : 0;
}

/* A walker keeps where it ends in its first reserved field. Its offset is 0 if its header was refused. */
static size_t walker_end(const ush_spirv_walker *walker) {
    return (size_t)walker->reserved[0];
}

static bool read_header(job *work, const ush_spirv_walker *walker, ush_spirv_header *header) {
    if (!walker->data && walker_end(walker))
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the input is NULL");
    return ushi_spirv_read_header(work, (view){walker->data, walker_end(walker), 0}, header);
}

ush_status ush_spirv_walk_begin(ush_spirv_walker *walker, const void *data, size_t size, ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    *walker = (ush_spirv_walker){.data = data, .reserved = {size}};
    if (read_header(&work, walker, &walker->header)) {
        ushi_spirv_name_generator(&walker->header);
        walker->offset = HEADER_SIZE;
    }
    return ushi_job_end(&work);
}

void ush_spirv_walk_range(ush_spirv_walker *walker, const ush_spirv_module *module, size_t offset,
                          size_t size) {
    const stream *input = &module->index.input;
    size_t first = MIN(offset, input->bytes.size), end = first + MIN(size, input->bytes.size - first);
    *walker =
        (ush_spirv_walker){input->header, input->bytes.data, MAX(first / 4 * 4, HEADER_SIZE), {end / 4 * 4}};
    walker->header.big_endian = false;
}

bool ush_spirv_next(ush_spirv_walker *walker, ush_spirv_instruction *inst) {
    size_t offset = walker->offset;
    if (!offset || offset >= walker_end(walker))
        return false;
    uint32_t first = stored_word(walker->data, offset, walker->header.big_endian), count = first >> 16;
    if (!count || count > (walker_end(walker) - offset) / 4)
        return false;
    *inst = (ush_spirv_instruction){.data = (const uint8_t *)walker->data + offset,
                                    .offset = offset,
                                    .opcode = first & 0xffff,
                                    .word_count = count,
                                    .big_endian = walker->header.big_endian,
                                    .provisional = walker->header.provisional};
    walker->offset += (size_t)count * 4;
    return true;
}

ush_status ush_spirv_walk_end(const ush_spirv_walker *walker, ush_error *error) {
    job work;
    ushi_job_begin(&work, NULL, error);
    ush_spirv_header header;
    if (!walker->offset)
        read_header(&work, walker, &header);
    else if (walker->offset < walker_end(walker))
        ushi_spirv_check_end(&work, (view){walker->data, walker_end(walker), 0}, walker->offset,
                             stored_word(walker->data, walker->offset, walker->header.big_endian) >> 16);
    return ushi_job_end(&work);
}

ush_status ush_spirv_walk(const void *data, size_t size, ush_spirv_visitor *visit, void *user,
                          ush_error *error) {
    ush_spirv_walker walker;
    ush_spirv_instruction inst;
    ush_spirv_walk_begin(&walker, data, size, NULL);
    while (ush_spirv_next(&walker, &inst)) {
        if (!visit(user, &inst)) {
            job work;
            ushi_job_begin(&work, NULL, error);
            ushi_fail(&work, USH_ERROR_STOPPED, inst.offset, "the callback stopped the walk");
            return ushi_job_end(&work);
        }
    }
    return ush_spirv_walk_end(&walker, error);
}
