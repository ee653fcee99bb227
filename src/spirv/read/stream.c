#include "spirv/read/stream.h"

#include "spirv/spirv.h"

static bool check_size(job *work, view bytes) {
    if (bytes.size < HEADER_SIZE)
        return MALFORMED(work, bytes.origin + bytes.size, "the module ends inside its header of %d bytes",
                         HEADER_SIZE);
    return bytes.size % 4 == 0 ||
           MALFORMED(work, bytes.origin + bytes.size / 4 * 4,
                     "the size of %llu bytes is not a multiple of 4; the file was cut short, or a text-mode "
                     "conversion changed its line ends",
                     (unsigned long long)bytes.size);
}

bool ushi_spirv_read_header(job *work, view bytes, ush_spirv_header *header) {
    if (!is_spirv(bytes))
        return FAIL(work, USH_ERROR_FORMAT, bytes.origin, "it does not start with SPIR-V's magic number");
    if (!check_size(work, bytes))
        return false;
    bool big_endian = load32(bytes.data) != SPIRV_MAGIC;
    uint32_t words[HEADER_WORDS];
    for (size_t i = 0; i < HEADER_WORDS; i++)
        words[i] = load_word(bytes.data + i * 4, big_endian);

    bool provisional = words[1] == PROVISIONAL_VERSION;
    if (!provisional && !is_version_1(words[1]))
        return UNSUPPORTED(work, bytes.origin + 4, "the version word 0x%08x is not that of SPIR-V 1.x",
                           words[1]);
    *header = (ush_spirv_header){.size = bytes.size,
                                 .major = words[1] >> 16,
                                 .minor = words[1] >> 8 & 0xff,
                                 .provisional = provisional,
                                 .big_endian = big_endian,
                                 .generator = (uint16_t)(words[2] >> 16),
                                 .generator_version = (uint16_t)words[2],
                                 .id_bound = words[3],
                                 .schema = words[4]};
    return !provisional || ushi_spirv_check_provisional_numbering(work, bytes, big_endian);
}

bool ushi_spirv_open(job *work, view bytes) {
    ush_spirv_header header;
    return ushi_spirv_read_header(work, bytes, &header);
}

NO_INLINE const uint8_t *ushi_spirv_swap_words(arena *memory, const uint8_t *words, size_t size) {
    uint8_t *copy = arena_alloc(memory, size);
    for (size_t at = 0; copy && at < size; at += 4)
        store32(copy + at, swap32(load32(words + at)));
    return copy;
}

bool ushi_spirv_stream_open_with(stream *input, job *work, view bytes, arena *memory, opcode_namer *namer) {
    input->opcode_name = namer;
    input->job = work;
    input->bytes = bytes;
    if (!ushi_spirv_read_header(work, bytes, &input->header))
        return false;
    if (input->header.big_endian)
        input->bytes.data = ushi_spirv_swap_words(memory, bytes.data, bytes.size);
    return input->bytes.data != NULL;
}

bool ushi_spirv_stream_open(stream *input, job *work, view bytes, arena *memory) {
    return ushi_spirv_stream_open_with(input, work, bytes, memory, ush_spirv_opcode_name);
}

bool ushi_spirv_stream_open_released(stream *input, job *work, view bytes, arena *memory) {
    return ushi_spirv_stream_open(input, work, bytes, memory) &&
           (!input->header.provisional || ushi_spirv_refuse_provisional(work, bytes.origin));
}

void ushi_spirv_check_end(job *work, view bytes, size_t offset, uint32_t word_count) {
    size_t words_left = (bytes.size - offset) / 4;
    if (word_count > words_left) {
        ushi_fail(work, USH_ERROR_MALFORMED, bytes.origin + offset,
                  "an instruction of %u words runs past the end of the module, which has %u left", word_count,
                  (unsigned)words_left);
        return;
    }
    size_t at = offset;
    while (!word_count && at < bytes.size && !load32(bytes.data + at))
        at += 4;
    if (!word_count && at < bytes.size)
        ushi_fail(work, USH_ERROR_MALFORMED, bytes.origin + offset, "an instruction has a word count of 0");
}

static const char *name_or_default(const char *name) {
    return name ? name : "an instruction";
}

bool ushi_spirv_bad_instruction(job *work, uint64_t offset, const char *name, const char *problem) {
    return MALFORMED(work, offset, "%s %s", name_or_default(name), problem);
}

bool ushi_spirv_bad_result(job *work, uint64_t offset, const char *name, uint32_t id) {
    if (!id)
        return ushi_spirv_bad_instruction(work, offset, name, "has a result id of 0");
    return MALFORMED(work, offset, "%s defines %%%u a second time", name_or_default(name), id);
}

bool ushi_spirv_undefined_id(const stream *input, instruction user, uint32_t id) {
    return MALFORMED(input->job, file_offset(input, user), "%s refers to %%%u, which is never defined",
                     name_or_default(input->opcode_name(user.opcode)), id);
}

bool ushi_spirv_unclosed_function(const stream *input, instruction function) {
    return MALFORMED(input->job, input->bytes.origin + input->bytes.size,
                     "the module is truncated: it ends inside the function that starts at offset 0x%llx",
                     (unsigned long long)file_offset(input, function));
}

bool ushi_spirv_fail_at(const stream *input, const uint8_t *words, const char *problem) {
    instruction inst = instruction_from(words);
    return ushi_spirv_bad_instruction(input->job, file_offset(input, inst), input->opcode_name(inst.opcode),
                                      problem);
}
