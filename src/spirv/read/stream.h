/* Reads a module as a checked header followed by little-endian instructions. The first word of an instruction
 * has its word count in the high 16 bits and its opcode in the low 16. The SPIR-V Specification defines both
 * in section 2.3, "Physical Layout of a SPIR-V Module and Instruction". */
#ifndef USH_SPIRV_READ_STREAM_H
#define USH_SPIRV_READ_STREAM_H

#include "base/budget.h"
#include "spirv/magic.h"
#include "spirv/read/grammar.h"

enum { PROVISIONAL_VERSION = 99, MAX_INSTRUCTION_WORDS = 0xffff };
enum { BOUND_WORD = 3, HEADER_WORDS = 5, HEADER_SIZE = HEADER_WORDS * 4 };

/* From its high byte down, the version word is: 0, major, minor, 0. */
static inline uint32_t version_word(uint32_t minor) {
    return 1 << 16 | minor << 8;
}

static inline bool is_version_1(uint32_t word) {
    return word == version_word(word >> 8 & 0xff);
}

static inline uint32_t load_word(const uint8_t *bytes, bool big_endian) {
    return big_endian ? swap32(load32(bytes)) : load32(bytes);
}

typedef struct instruction {
    const uint8_t *words;
    uint32_t opcode, count;
} instruction;

static inline instruction instruction_from(const uint8_t *words) {
    uint32_t first = load32(words);
    return (instruction){words, first & 0xffff, first >> 16};
}

static inline const uint8_t *word_address(instruction inst, uint32_t index) {
    return inst.words + (size_t)index * 4;
}

static inline uint32_t word_at(instruction inst, uint32_t index) {
    return load32(word_address(inst, index));
}

static inline uint32_t word_or(instruction inst, uint32_t index, uint32_t otherwise) {
    return index < inst.count ? word_at(inst, index) : otherwise;
}

/* Sets the top bit of the word's lowest zero byte. No lower bit is set, but higher ones may be. */
static inline uint32_t zero_bytes(uint32_t word) {
    return (word - 0x01010101) & ~word & 0x80808080;
}

/* The string that starts at a word, or NULL unless it ends inside the instruction. */
static inline const char *string_at(instruction inst, uint32_t index) {
    if (index >= inst.count)
        return NULL;
    const uint8_t *first = word_address(inst, index);
    bool ends =
        zero_bytes(word_at(inst, inst.count - 1)) || memchr(first, 0, (size_t)(inst.count - index) * 4);
    return ends ? (const char *)first : NULL;
}

/* Names an opcode for an error message, or gives NULL. */
typedef const char *opcode_namer(uint32_t opcode);

typedef struct stream {
    job *job;
    view bytes;
    ush_spirv_header header;
    opcode_namer *opcode_name;
} stream;

bool ushi_spirv_read_header(job *work, view bytes, ush_spirv_header *header);
/* Big-endian words are swapped into a copy in `memory`. */
bool ushi_spirv_stream_open(stream *input, job *work, view bytes, arena *memory);
/* The same, for a pass that should not link the names of all opcodes. */
bool ushi_spirv_stream_open_with(stream *input, job *work, view bytes, arena *memory, opcode_namer *namer);
/* As the first, but refuses the provisional encoding. */
bool ushi_spirv_stream_open_released(stream *input, job *work, view bytes, arena *memory);
/* A little-endian copy of big-endian words. */
const uint8_t *ushi_spirv_swap_words(arena *memory, const uint8_t *words, size_t size);

static inline size_t stream_offset(const stream *input, instruction inst) {
    return (size_t)(inst.words - input->bytes.data);
}

/* The offset in words, which is how the index refers to an instruction. */
static inline uint32_t word_offset_of(const stream *input, instruction inst) {
    return (uint32_t)(stream_offset(input, inst) / 4);
}

/* Whether a fixed-size load that runs past an instruction stays inside the module. */
static inline bool is_readable(const stream *input, const uint8_t *bytes, size_t size) {
    return size <= (size_t)(input->bytes.data + input->bytes.size - bytes);
}

/* The offset to report in a message. */
static inline uint64_t file_offset(const stream *input, instruction inst) {
    return input->bytes.origin + stream_offset(input, inst);
}

/* Called where no instruction fits. Fails the job unless only zero padding is left. */
void ushi_spirv_check_end(job *work, view bytes, size_t offset, uint32_t word_count);

/* A cursor from which next_instruction reads the first instruction. */
static inline instruction before_first(const stream *input) {
    return (instruction){input->bytes.data, 0, HEADER_WORDS};
}

/* Returns false at the end, and at a bad word count, which fails the job. */
FORCE_INLINE bool next_instruction(const stream *input, instruction *inst) {
    const uint8_t *words = word_address(*inst, inst->count);
    size_t left = (size_t)(input->bytes.data + input->bytes.size - words) / 4;
    if (UNLIKELY(!left))
        return false;
    instruction next = instruction_from(words);
    if (UNLIKELY((size_t)next.count - 1 >= left)) {
        ushi_spirv_check_end(input->job, input->bytes, stream_offset(input, next), next.count);
        return false;
    }
    *inst = next;
    return true;
}

/* These fail the job and return false. `problem` follows the instruction's name in the message. */
COLD bool ushi_spirv_bad_instruction(job *work, uint64_t offset, const char *name, const char *problem);
COLD bool ushi_spirv_fail_at(const stream *input, const uint8_t *words, const char *problem);
COLD bool ushi_spirv_bad_result(job *work, uint64_t offset, const char *name, uint32_t id);
COLD bool ushi_spirv_undefined_id(const stream *input, instruction user, uint32_t id);
COLD bool ushi_spirv_unclosed_function(const stream *input, instruction function);

#define TOO_FEW_OPERANDS "has too few operands"
#define UNTERMINATED_STRING "has a string that does not end"
#define UNDEFINED_ENTRY_POINT "the entry point's function %%%u is never defined; the module may be truncated"

static inline bool bad_instruction(const stream *input, instruction inst, const char *problem) {
    ushi_spirv_fail_at(input, inst.words, problem);
    return false;
}

/* The budget of a pass whose work can outgrow the module. A step is about one link followed or one byte kept.
 */
static inline work_budget module_budget(const stream *input) {
    enum { STEPS_FOR_A_BYTE = 64, FREE_STEPS = 1 << 23 };
    return make_budget(input->job, input->bytes.origin,
                       (uint64_t)input->bytes.size * STEPS_FOR_A_BYTE + FREE_STEPS);
}

/* ---- provisional.c: the encoding of 2015, of which only the opcodes' names are known ---- */

/* Later drafts renumbered the opcodes and kept the version word; this refuses those. */
COLD bool ushi_spirv_check_provisional_numbering(job *work, view bytes, bool big_endian);
/* Fails a job that needs to know what operands mean, and returns false. */
COLD bool ushi_spirv_refuse_provisional(job *work, uint64_t module_offset);
/* Checks that the instructions fit, and that the last function closes. */
bool ushi_spirv_verify_provisional(const stream *input);

#endif
