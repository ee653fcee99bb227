/* What the files that read bitcode share.
 *
 * A failed check returns an index that is safe to use, and the job's error ends the loop at the next record.
 * Bitcode reuses its value and metadata ids in each function, but the module's tables only grow. Adding
 * `value_shift` or `metadata_shift` turns a function's own id into an index. */
#ifndef USH_LLVM_READ_READER_H
#define USH_LLVM_READ_READER_H

#include "llvm/bitstream/bitstream.h"
#include "llvm/read/read.h"

/* A use of a value that is not defined yet. */
typedef struct forward_use {
    uint32_t value, type; /* USH_NONE takes any type. */
    uint32_t offset;
} forward_use;

enum { MAX_FAST_FIELDS = 31 }; /* So that a count fits in one VBR6 chunk. */

/* What the fast path needs to know about a global in order to read a call of it. */
typedef struct callee_info {
    const uint32_t *parameters;
    uint32_t parameter_count; /* USH_NONE if calls of it are left to the general reader. */
    uint32_t type, result;
    bool takes_metadata, is_skipped;
} callee_info;

typedef struct llvm_reader {
    bitstream stream;
    job *job;
    arena *memory;
    llvm_module *module;
    uint32_t flags;
    body_planner *plan;
    void *plan_user;
    uint32_t next_field;
    bool relative_ids;
    work_budget budget;
    uint32_t *types; /* By the file's type ids. USH_NONE until a type is defined or used. */
    uint32_t
        *storable_types; /* The same for those that are defined, with VOID_TYPE where not can_be_stored. */
    uint32_t type_count, types_defined;
    ush_llvm_string next_struct_name; /* A struct's name is in the record before its own. */
    uint32_t bool_type;
    uint32_t constant_type;                     /* What the constants block last set. */
    key_map attribute_groups, attachment_kinds; /* From the file's ids to the module's indexes. */
    string_set metadata_names;
    VECTOR(ush_llvm_string) sections;
    VECTOR(forward_use) forward_uses;
    uint32_t next_body;        /* The first global whose body may be yet to come. */
    ush_llvm_global *function; /* The function whose body is being read. */
    uint32_t value_shift, metadata_shift;
    uint32_t blocks_ended, block_start; /* The first instruction of the block being read. */
    uint32_t old_cmpxchg_count;         /* Those in this body that are yet to be split. See old_cmpxchg.c. */
    callee_info *callees;
    uint32_t *spare_operands, *last_spare_operands;
} llvm_reader;

#define BAD_RECORD(reader, ...) MALFORMED((reader)->job, entry_offset(&(reader)->stream), __VA_ARGS__)
#define NOT_IN_DXIL(reader, what, ...) \
    UNSUPPORTED((reader)->job, entry_offset(&(reader)->stream), what " is not part of DXIL", __VA_ARGS__)

static inline bool read_record(llvm_reader *reader, bit_block *block) {
    reader->next_field = 0;
    return next_record(&reader->stream, block);
}

/* Returns zero past the end of the record, which fields_fit then reports. */
static inline uint64_t take_field(llvm_reader *reader) {
    uint32_t index = reader->next_field++;
    return index < reader->stream.record.count ? reader->stream.record.fields[index] : 0;
}

static inline uint32_t fields_left(const llvm_reader *reader) {
    uint32_t count = reader->stream.record.count;
    return reader->next_field < count ? count - reader->next_field : 0;
}

/* Fails the job if more fields were taken than the record has. */
static inline bool fields_fit(llvm_reader *reader, const char *what) {
    return (LIKELY(reader->next_field <= reader->stream.record.count) ||
            BAD_RECORD(reader, "%s record is too short", what)) &&
           !reader->job->status;
}

uint32_t ushi_llvm_forward_type(llvm_reader *reader, uint64_t id);

/* Returns USH_NONE if no type has this id yet. */
static inline uint32_t known_type(const llvm_reader *reader, uint64_t id) {
    return id < reader->type_count ? reader->types[id] : USH_NONE;
}

static inline uint32_t type_of_id(llvm_reader *reader, uint64_t id) {
    uint32_t type = known_type(reader, id);
    return LIKELY(type != USH_NONE) ? type : ushi_llvm_forward_type(reader, id);
}

static inline uint32_t take_type(llvm_reader *reader) {
    return type_of_id(reader, take_field(reader));
}

static inline const ush_llvm_type *type_at(const llvm_reader *reader, uint32_t type) {
    return &reader->module->types.items[type];
}

static inline uint32_t shifted_index(uint64_t id, uint32_t shared_count, uint32_t shift) {
    return (uint32_t)MIN(MIN(id, OPERAND_INDEX_LIMIT) + (id < shared_count ? 0 : shift), OPERAND_INDEX_LIMIT);
}

/* Neither of these checks that the index is in range. */
static inline uint32_t value_index(const llvm_reader *reader, uint64_t id) {
    return shifted_index(id, reader->module->shared_value_count, reader->value_shift);
}

static inline uint32_t metadata_index(const llvm_reader *reader, uint64_t id) {
    return shifted_index(id, reader->module->shared_metadata_count, reader->metadata_shift);
}

/* Records a use of a value that is not defined yet, or reports a defined one of the wrong type. */
void ushi_llvm_check_value_later(llvm_reader *reader, uint32_t value, uint32_t type);
/* Checks the forward uses from `first` on, and forgets them. */
bool ushi_llvm_check_forward_uses(llvm_reader *reader, uint32_t first);

static inline uint32_t value_of_type(llvm_reader *reader, uint64_t id, uint32_t type) {
    uint32_t value = value_index(reader, id);
    if (UNLIKELY(value >= reader->module->values.count || reader->module->values.items[value].type != type))
        ushi_llvm_check_value_later(reader, value, type);
    return value;
}

/* NULL on failure. */
static inline ush_llvm_value *add_value(llvm_reader *reader, ush_llvm_value_kind kind, uint32_t type,
                                        uint32_t index) {
    ush_llvm_value *value = VECTOR_ADD(reader->memory, &reader->module->values);
    if (value)
        *value = (ush_llvm_value){.kind = kind, .type = type, .index = index, .name = NO_STRING};
    return value;
}

static inline bool can_be_pointed_to(const ush_llvm_type *type) {
    return can_be_stored(type) | (type->kind == USH_LLVM_TYPE_FUNCTION);
}

static inline uint32_t pointer_to(llvm_reader *reader, uint32_t type, uint64_t address_space) {
    return ushi_llvm_pointer_to(reader->module, type, address_space);
}

/* The kind of value that a null of this type is, which is also the kind of its numbers if it has any. */
static inline ush_llvm_value_kind null_kind(const ush_llvm_type *type) {
    if (is_float_kind(type->kind))
        return USH_LLVM_VALUE_FLOAT;
    return type->kind == USH_LLVM_TYPE_INTEGER ? USH_LLVM_VALUE_INTEGER : USH_LLVM_VALUE_NULL;
}

/* A signed field has its sign in the lowest bit, and its magnitude above. Minus zero stands for INT64_MIN. */
static inline uint64_t unrotate_sign(uint64_t field) {
    if (field == 1)
        return UINT64_C(1) << 63;
    return field & 1 ? 0 - (field >> 1) : field >> 1;
}

/* As in LLVM, a set that does not exist is an empty one. */
static inline uint32_t attribute_set_of(const llvm_reader *reader, uint64_t field) {
    return field <= reader->module->attribute_sets.count ? (uint32_t)field - 1 : USH_NONE;
}

static inline void end_block(llvm_reader *reader, uint32_t instruction_count) {
    ush_llvm_block *ended =
        &reader->module->blocks.items[reader->function->first_block + reader->blocks_ended++];
    ended->first_instruction = reader->block_start;
    ended->instruction_count = instruction_count - reader->block_start;
    reader->block_start = instruction_count;
}

/* How a binary operation is read. The opcode is zero if the operation does not suit its operands. The mask
 * and shift turn the record's flags into ush_llvm_instruction_flag. */
typedef struct binary_rule {
    uint8_t opcode, flag_mask, flag_shift;
} binary_rule;

extern const binary_rule ushi_llvm_binary_rules[USH_LLVM_TYPE_FUNCTION + 1][16];

static inline binary_rule binary_rule_for(ush_llvm_type_kind lane, uint64_t operation) {
    return ushi_llvm_binary_rules[lane][MIN(operation, 15)];
}

static inline uint16_t binary_flags(binary_rule rule, uint64_t field) {
    return (uint16_t)((field & rule.flag_mask) << rule.flag_shift);
}

static inline bool predicate_suits(uint64_t predicate, bool is_float) {
    return is_float ? predicate < FLOAT_PREDICATES : predicate - FIRST_INTEGER_PREDICATE < INTEGER_PREDICATES;
}

/* A record holds an alignment as its base-2 logarithm plus one, or as zero for none. */
enum { MAX_ALIGNMENT_FIELD = 30 };

static inline uint32_t alignment_in_bytes(uint64_t field) {
    return UINT32_C(1) << field >> 1;
}

uint32_t ushi_llvm_alignment(llvm_reader *reader, uint64_t field);
/* Each sets an instruction's or expression's opcode and its variants from the record's fields. */
void ushi_llvm_set_binary(llvm_reader *reader, ush_llvm_instruction *instruction, uint64_t operation,
                          uint64_t flags);
void ushi_llvm_set_cast(llvm_reader *reader, ush_llvm_instruction *instruction, uint64_t field);
void ushi_llvm_set_comparison(llvm_reader *reader, ush_llvm_instruction *instruction, uint32_t operand_type);

bool ushi_llvm_read_types(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_attribute_groups(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_attribute_sets(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_global(llvm_reader *reader);
bool ushi_llvm_read_constants(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_metadata(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_location(llvm_reader *reader, uint32_t *location);
bool ushi_llvm_read_attachments(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_symbols(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_use_lists(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_body(llvm_reader *reader, bit_block *block);
bool ushi_llvm_read_instruction(llvm_reader *reader, ush_llvm_instruction *instruction);

/* The struct that cmpxchg yields: the value that it loaded, and whether it stored. */
uint32_t ushi_llvm_cmpxchg_type(llvm_reader *reader, uint32_t loaded);
/* Call this once the whole body is read and its forward uses are checked. */
bool ushi_llvm_split_old_cmpxchg(llvm_reader *reader);

/* The fast paths take their operand lists from a batch that is allocated ahead. A batch has room past
 * `last_spare_operands` for one more record, and for what a SIMD store writes beyond that. */
bool ushi_llvm_renew_operands(llvm_reader *reader);

static inline bool has_spare_operands(const llvm_reader *reader, const uint32_t *next) {
    return next <= reader->last_spare_operands;
}

static inline bool prepare_operands(llvm_reader *reader) {
    return (reader->spare_operands && has_spare_operands(reader, reader->spare_operands)) ||
           ushi_llvm_renew_operands(reader);
}

/* The first few names of metadata are checked for repeats one by one, and any more are hashed. */
enum { FEW_METADATA_NAMES = 16 };

static inline bool is_among_few_names(const llvm_module *module, ush_llvm_string name) {
    for (uint32_t i = 0; i < MIN(module->named_metadata.count, FEW_METADATA_NAMES); i++) {
        ush_llvm_string other = module->named_metadata.items[i].name;
        if (other.length == name.length && memcmp(other.data, name.data, name.length) == 0)
            return true;
    }
    return false;
}

/* ---- Fast paths ----
 *
 * Each decodes a run of a block's commonest records straight from the bits into the module's tables. It stops
 * at the first record that is unusual or invalid, having changed nothing for it. The general reader then
 * reads that record from its start, so every error is reported there. Inside a fast path, the function for a
 * record returns the bit position after it, or NOT_DECODED. tests/support/fast_paths.c compares the two
 * readers. */

/* `id_width` is the width of abbreviation ids that LLVM gives this kind of block. */
static inline bool can_read_fast(const llvm_reader *reader, const bit_block *block, unsigned id_width) {
    return block->abbreviation_width == id_width && reader->stream.position < block->fast_end &&
           !reader->job->status;
}

/* Defines `name`, which runs the SIMD or the portable build of the inline function `decode`. */
#define DEFINE_FAST_PATH(name, decode) \
    SIMD_FUNCTION void name##_simd(llvm_reader *reader, const bit_block *block) { \
        decode(reader, block, true); \
    } \
    static NO_INLINE void name##_portable(llvm_reader *reader, const bit_block *block) { \
        decode(reader, block, false); \
    } \
    static inline void name(llvm_reader *reader, const bit_block *block) { \
        (USES_SIMD(&reader->stream) ? name##_simd : name##_portable)(reader, block); \
    }

void ushi_llvm_read_code_fast(llvm_reader *reader, const bit_block *block);
void ushi_llvm_read_metadata_fast(llvm_reader *reader, const bit_block *block);
void ushi_llvm_read_constants_fast(llvm_reader *reader, const bit_block *block);
void ushi_llvm_read_types_fast(llvm_reader *reader, const bit_block *block);
void ushi_llvm_read_functions_fast(llvm_reader *reader, const bit_block *block);
/* Fills in `reader->callees`, once the globals are all known. */
bool ushi_llvm_list_callees(llvm_reader *reader);

/* Fills in each block's predecessors, ordered by the use lists from `first_use_order` on. */
bool ushi_llvm_link_blocks(llvm_module *module, const ush_llvm_global *function, uint32_t first_use_order);

#endif
