#include "wrappers/smolv.h"

enum { OP_PACKED_SHUFFLE = 13 };
/* Nothing is denser than a member's decoration, whose two bytes give four words. */
enum { GREATEST_EXPANSION = 8 };
/* If this many ids are all valid, the encoding is right. */
enum { CONVINCING_IDS = 32 };

typedef enum encoding { ENCODING_2016, ENCODING_VERSION_0, ENCODING_VERSION_1 } encoding;

/* A failure stays out of the job, since the other encoding may yet succeed. */
typedef struct failure {
    const char *problem; /* NULL for none. */
    size_t offset;
} failure;

typedef struct decoder {
    const uint8_t *at, *end;
    uint8_t *out;
    size_t room;     /* The bytes that the decoded size leaves after the current instruction. */
    bool is_dry_run; /* Nothing is written. */
    uint32_t last_result, last_decorated, known_opcodes;
    bool is_2016;
    const char *problem; /* The first one sticks, and is tested once an instruction. */
} decoder;

static const char cut_short[] = "is cut short";

FORCE_INLINE bool refuse(decoder *self, const char *problem) {
    if (!self->problem)
        self->problem = problem;
    return false;
}

FORCE_INLINE uint32_t take_byte(decoder *self) {
    return LIKELY(self->at < self->end) ? *self->at++ : refuse(self, cut_short);
}

FORCE_INLINE uint32_t take_varint(decoder *self) {
    uint32_t value = take_byte(self);
    if (LIKELY(value < 0x80))
        return value;
    value &= 0x7f;
    for (unsigned shift = 7;; shift += 7) {
        uint32_t byte = take_byte(self);
        if (shift == 28 && byte > 0xf)
            return refuse(self, "has a number of more than 32 bits");
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

FORCE_INLINE uint32_t take_distance(decoder *self, bool is_signed) {
    uint32_t value = take_varint(self);
    return is_signed ? value >> 1 ^ (0 - (value & 1)) : value;
}

FORCE_INLINE void put_word(decoder *self, uint32_t word) {
    if (self->is_dry_run)
        return;
    store32(self->out, word);
    self->out += 4;
}

/* Checks that the whole instruction fits in the output, and writes its first word. */
FORCE_INLINE bool begin_instruction(decoder *self, uint32_t opcode, uint64_t length) {
    if (UNLIKELY(length > 0xffff))
        return refuse(self, "has more than 65,535 words");
    if (UNLIKELY(length * 4 > self->room))
        return refuse(self, "goes past the decoded size in the header");
    self->room -= (size_t)length * 4;
    put_word(self, (uint32_t)length << 16 | opcode);
    return true;
}

#define SWAPPED(rare, common) [rare] = (common), [common] = (rare)

/* Common opcodes trade places with rare ones below 16, so that they fit in a byte with their length. */
FORCE_INLINE uint32_t true_opcode(uint32_t stored) {
    static const uint8_t partners[256] = {
        SWAPPED(0, OP_DECORATE),     SWAPPED(1, OP_LOAD),           SWAPPED(2, OP_STORE),
        SWAPPED(3, OP_ACCESS_CHAIN), SWAPPED(4, OP_VECTOR_SHUFFLE), SWAPPED(7, OP_MEMBER_DECORATE),
        SWAPPED(8, OP_LABEL),        SWAPPED(9, OP_VARIABLE),       SWAPPED(10, OP_F_MUL),
        SWAPPED(11, OP_F_ADD),       SWAPPED(14, OP_TYPE_POINTER),  SWAPPED(15, OP_F_NEGATE)};
    bool is_traded = stored < COUNT_OF(partners) && (partners[stored] || stored == OP_DECORATE);
    return is_traded ? partners[stored] : stored;
}

/* What a stored length of zero stands for. */
FORCE_INLINE uint32_t min_length(uint32_t opcode) {
    static const uint8_t operands[] = {[OP_PACKED_SHUFFLE] = 4,
                                       [OP_LOAD] = 3,
                                       [OP_ACCESS_CHAIN] = 3,
                                       [OP_DECORATE] = 2,
                                       [OP_VECTOR_SHUFFLE] = 4};
    return 1U + (opcode < COUNT_OF(operands) ? operands[opcode] : 0U);
}

FORCE_INLINE uint32_t take_member_operand_count(decoder *self, uint32_t decoration) {
    if (decoration <= DECORATION_COL_MAJOR && decoration != DECORATION_SPEC_ID)
        return 0;
    return decoration >= DECORATION_STREAM && decoration <= DECORATION_XFB_STRIDE ? 1 : take_varint(self);
}

/* The member decorations of one struct are stored as a run, in which indexes and offsets count up. */
FORCE_INLINE void decode_member_run(decoder *self) {
    self->last_decorated += take_distance(self, true);
    uint32_t count = take_byte(self), member = 0, offset = 0;
    if (!count)
        refuse(self, "decorates no members");
    for (; count && !self->problem; count--) {
        member += take_varint(self);
        uint32_t decoration = take_varint(self);
        uint32_t operands = take_member_operand_count(self, decoration);
        if (!begin_instruction(self, OP_MEMBER_DECORATE, 4 + (uint64_t)operands))
            return;
        put_word(self, self->last_decorated);
        put_word(self, member);
        put_word(self, decoration);
        for (; operands; operands--) {
            uint32_t value = take_varint(self);
            if (decoration == DECORATION_OFFSET)
                value = offset += value;
            put_word(self, value);
        }
    }
}

FORCE_INLINE void decode_rest(decoder *self, uint32_t form, size_t words, bool is_packed) {
    if (is_packed && words <= 4) {
        uint32_t components = take_byte(self);
        for (; words; words--, components <<= 2)
            put_word(self, components >> 6 & 3);
    } else if (form & SMOLV_REST_ARE_VARINTS) {
        for (; words; words--)
            put_word(self, take_varint(self));
    } else if (words * 4 > (size_t)(self->end - self->at)) {
        refuse(self, cut_short);
    } else if (self->is_dry_run) {
        self->at += words * 4;
    } else if (words) {
        memcpy(self->out, self->at, words * 4);
        self->out += words * 4;
        self->at += words * 4;
    }
}

FORCE_INLINE void decode_operands(decoder *self, uint32_t opcode, uint32_t words, bool is_packed) {
    uint32_t form = smolv_form(opcode, self->known_opcodes);
    bool has_type = form & SMOLV_HAS_TYPE, has_result = form & SMOLV_HAS_RESULT;
    bool has_target = opcode == OP_DECORATE || opcode == OP_MEMBER_DECORATE;
    uint32_t leading = (uint32_t)(has_type + has_result + has_target);
    if (UNLIKELY(words < leading)) {
        refuse(self, "is too short for its opcode");
        return;
    }
    if (has_type)
        put_word(self, take_varint(self));
    if (has_result)
        put_word(self, self->last_result += take_distance(self, true));
    if (has_target)
        put_word(self, self->last_decorated += take_distance(self, !self->is_2016));
    uint32_t relative = MIN(form & SMOLV_RELATIVE_IDS, words - leading);
    bool is_signed = !self->is_2016 || smolv_is_always_signed(opcode);
    for (uint32_t i = 0; i < relative; i++)
        put_word(self, self->last_result - take_distance(self, is_signed));
    decode_rest(self, form, words - leading - relative, is_packed);
}

/* Gives its opcode. */
FORCE_INLINE uint32_t decode_instruction(decoder *self) {
    /* The low bits of both fields come first, so that a common head fits in one byte:
     *
     *     31          20 19           8 7         4 3         0
     *     | length 15-4 | opcode 15-4  | length 3-0| opcode 3-0| */
    uint32_t head = take_varint(self);
    uint32_t opcode = true_opcode((head >> 4 & 0xfff0) | (head & 0xf));
    uint32_t length = (head >> 20 << 4 | (head >> 4 & 0xf)) + min_length(opcode);
    bool is_packed = opcode == OP_PACKED_SHUFFLE;
    if (is_packed)
        opcode = OP_VECTOR_SHUFFLE;
    if (opcode == OP_MEMBER_DECORATE && !self->is_2016)
        decode_member_run(self);
    else if (begin_instruction(self, opcode, length))
        decode_operands(self, opcode, length - 1, is_packed);
    return opcode;
}

FORCE_INLINE decoder start_decoding(view input, encoding chosen, size_t size) {
    return (decoder){
        .at = input.data + SMOLV_HEADER_SIZE,
        .end = input.data + input.size,
        .room = size - HEADER_SIZE,
        .known_opcodes =
            chosen == ENCODING_VERSION_1 ? SMOLV_OPCODES_OF_VERSION_1 : SMOLV_OPCODES_OF_VERSION_0,
        .is_2016 = chosen == ENCODING_2016,
    };
}

/* Fills all of `module`, which has room for a header, or fails. */
static failure decode(view input, encoding chosen, uint8_t *module, size_t size) {
    decoder self = start_decoding(input, chosen, size);
    self.out = module + HEADER_SIZE;
    store32(module, SPIRV_MAGIC);
    store32(module + 4, load32(input.data + 4) & 0xffffff);
    memcpy(module + 8, input.data + 8, HEADER_SIZE - 8);
    while (self.at < self.end) {
        const uint8_t *start = self.at;
        decode_instruction(&self);
        if (UNLIKELY(self.problem))
            return (failure){self.problem, (size_t)(start - input.data)};
    }
    return (failure){self.room ? "is missing: the data ends before the decoded size in the header" : NULL,
                     input.size};
}

static bool report(job *work, view input, failure failed) {
    return !failed.problem ||
           MALFORMED(work, input.origin + failed.offset, "a SMOL-V instruction %s", failed.problem);
}

typedef struct reading {
    failure failed;
    smolv_score score;
} reading;

static bool try_encoding(job *work, view input, encoding chosen, uint8_t *module, size_t size,
                         reading *result) {
    *result = (reading){.failed = decode(input, chosen, module, size)};
    return result->failed.problem || ushi_smolv_score(work, (view){module, size, 0}, &result->score);
}

/* A damaged file can reach the right size by chance in the encoding that is not its own. */
static bool accept_survivor(job *work, view input, const reading *survivor, failure other) {
    return survivor->score.invalid_ids <= survivor->score.ids / 8 || report(work, input, other);
}

/* Nothing in the header tells the two encodings apart, and a module without member decorations has the same
 * size in both. So the one whose ids make more sense wins. */
static bool decode_version_0(job *work, view input, uint8_t *module, size_t size) {
    reading later, earlier;
    if (!try_encoding(work, input, ENCODING_VERSION_0, module, size, &later))
        return false;
    if (later.score.ids >= CONVINCING_IDS && !later.score.invalid_ids)
        return true;
    uint8_t *other = arena_alloc(&work->scratch, size);
    if (!other || !try_encoding(work, input, ENCODING_2016, other, size, &earlier))
        return false;
    if (earlier.failed.problem && later.failed.problem)
        return report(work, input,
                      earlier.failed.offset > later.failed.offset ? earlier.failed : later.failed);
    if (earlier.failed.problem)
        return accept_survivor(work, input, &later, earlier.failed);
    if (later.failed.problem || earlier.score.invalid_ids < later.score.invalid_ids) {
        memcpy(module, other, size);
        return accept_survivor(work, input, &earlier, later.failed);
    }
    if (earlier.score.invalid_ids == later.score.invalid_ids && memcmp(module, other, size) != 0)
        ushi_warn(work, input.origin,
                  "both encodings of SMOL-V version 0 fit this file; it is read as the later one");
    return true;
}

bool ushi_smolv_recognize(view input) {
    return view_u32(input, 0) == SMOLV_MAGIC;
}

bool ushi_smolv_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside) {
    if (input.size < SMOLV_HEADER_SIZE)
        return MALFORMED(work, input.origin + input.size, "the SMOL-V header is cut short");
    wrapper->version = input.data[7];
    if (wrapper->version > 1)
        return UNSUPPORTED(work, input.origin + 7, "SMOL-V version %u is unknown: the latest is 1",
                           wrapper->version);
    uint32_t size = load32(input.data + DECODED_SIZE_OFFSET);
    if (size < HEADER_SIZE || size % 4)
        return MALFORMED(work, input.origin + DECODED_SIZE_OFFSET,
                         "the SMOL-V header claims %u bytes, which no SPIR-V module has", size);
    if (size - HEADER_SIZE > (uint64_t)(input.size - SMOLV_HEADER_SIZE) * GREATEST_EXPANSION)
        return MALFORMED(work, input.origin + DECODED_SIZE_OFFSET,
                         "the SMOL-V header claims %u bytes, more than the data after it can give", size);
    uint8_t *module = arena_alloc(memory, size);
    if (!module)
        return false;
    *inside = (view){module, size, 0};
    return wrapper->version ? report(work, input, decode(input, ENCODING_VERSION_1, module, size))
                            : decode_version_0(work, input, module, size);
}

smolv_extent ushi_smolv_measure(view input, bool is_2016) {
    encoding chosen = input.data[7] ? ENCODING_VERSION_1 : is_2016 ? ENCODING_2016 : ENCODING_VERSION_0;
    decoder self = start_decoding(input, chosen, load32(input.data + DECODED_SIZE_OFFSET));
    self.is_dry_run = true;
    smolv_extent extent = {0};
    while (self.room && !self.problem) {
        uint32_t opcode = decode_instruction(&self);
        extent.has_memory_model |= opcode == OP_MEMORY_MODEL;
        extent.ends_with_function = opcode == OP_FUNCTION_END;
    }
    extent.size = self.problem ? 0 : (size_t)(self.at - input.data);
    extent.is_cut_short = self.problem == cut_short;
    return extent;
}
