/* What the files that read bitcode share.
 *
 * A failed check gives back an index that is safe to use, and the job's error ends the loop at the next
 * record. Bitcode reuses its numbers in each function, but the module's tables only grow: the two shifts
 * turn one into the other. */
#ifndef USH_LLVM_READ_READER_H
#define USH_LLVM_READ_READER_H

#include "llvm/bitstream/bitstream.h"
#include "llvm/ir/budget.h"
#include "llvm/read/read.h"

/* A use of a value that is not defined yet. */
typedef struct forward_use {
    uint32_t value, type; /* USH_NONE takes any type. */
    uint32_t offset;
} forward_use;

enum { MOST_DIRECT_FIELDS = 31 }; /* Their count takes one piece. */

/* What a call of a global needs to know of it. */
typedef struct direct_callee {
    const uint32_t *parameters;
    uint32_t parameter_count; /* USH_NONE if calls of it are left to the general reader. */
    uint32_t type, result;
    bool takes_metadata, is_skipped;
} direct_callee;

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
    uint64_t steps;
    uint32_t *types; /* By the file's numbers. */
    uint32_t type_count, types_defined;
    ush_llvm_string next_struct_name;
    uint32_t bool_type;
    uint32_t float_type; /* VOID_TYPE, which no value has, unless the direct decoder has met it. */
    key_map attribute_groups, attachment_kinds; /* From the file's numbers. */
    string_set metadata_names;
    VECTOR(ush_llvm_string) sections;
    VECTOR(forward_use) forward_uses;
    uint32_t next_body;        /* The first global that may still lack its body. */
    ush_llvm_global *function; /* Whose body is being read. */
    uint32_t value_shift, metadata_shift;
    uint32_t blocks_ended, block_start; /* The first instruction of the block being read. */
    uint32_t old_exchanges;             /* In this body, and yet to be split. */
    direct_callee *callees;
    uint32_t *spare_operands, *last_spare_operands;
} llvm_reader;

#define BAD_RECORD(reader, ...) MALFORMED((reader)->job, entry_offset(&(reader)->stream), __VA_ARGS__)
#define NOT_IN_DXIL(reader, what, ...) \
    UNSUPPORTED((reader)->job, entry_offset(&(reader)->stream), what " is not part of DXIL", __VA_ARGS__)

static inline bool read_record(llvm_reader *reader, bit_block *block) {
    reader->next_field = 0;
    return next_record(&reader->stream, block);
}

/* Zero past the record's end, which fields_fit then reports. */
static inline uint64_t take_field(llvm_reader *reader) {
    uint32_t index = reader->next_field++;
    return index < reader->stream.record.count ? reader->stream.record.fields[index] : 0;
}

static inline uint32_t fields_left(const llvm_reader *reader) {
    uint32_t count = reader->stream.record.count;
    return reader->next_field < count ? count - reader->next_field : 0;
}

/* Were all the fields that were taken really there? */
static inline bool fields_fit(llvm_reader *reader, const char *what) {
    return (LIKELY(reader->next_field <= reader->stream.record.count) ||
            BAD_RECORD(reader, "%s record is too short", what)) &&
           !reader->job->status;
}

uint32_t ushi_llvm_type_not_seen(llvm_reader *reader, uint64_t id);

/* USH_NONE if the file's number is not a type's yet. */
static inline uint32_t known_type(const llvm_reader *reader, uint64_t id) {
    return id < reader->type_count ? reader->types[id] : USH_NONE;
}

static inline uint32_t take_type(llvm_reader *reader) {
    uint64_t id = take_field(reader);
    uint32_t type = known_type(reader, id);
    return LIKELY(type != USH_NONE) ? type : ushi_llvm_type_not_seen(reader, id);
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

/* Notes a forward use, or reports a value of the wrong type. */
void ushi_llvm_check_value_later(llvm_reader *reader, uint32_t value, uint32_t type);
/* Checks the forward uses from `first` on, and forgets them. */
bool ushi_llvm_settle_forward_uses(llvm_reader *reader, uint32_t first);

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

static inline uint32_t pointer_to(llvm_reader *reader, uint32_t type, uint64_t address_space) {
    return ushi_llvm_simple_type(reader->module, USH_LLVM_TYPE_POINTER, address_space, type);
}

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

/* A binary operation's opcode, which is zero if it does not suit its operands, and where its flags go. */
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

/* The pair that cmpxchg yields: what it loaded, and whether it stored. */
uint32_t ushi_llvm_exchange_result(llvm_reader *reader, uint32_t loaded);
/* For a body that is whole, and whose forward uses are settled. */
bool ushi_llvm_split_old_exchanges(llvm_reader *reader);

/* Direct decoders take operands from a batch. One record's must fit, with what is written past them. */
bool ushi_llvm_renew_operands(llvm_reader *reader);

static inline bool has_spare_operands(const llvm_reader *reader, const uint32_t *next) {
    return next <= reader->last_spare_operands;
}

static inline bool prepare_operands(llvm_reader *reader) {
    return (reader->spare_operands && has_spare_operands(reader, reader->spare_operands)) ||
           ushi_llvm_renew_operands(reader);
}

/* Up to this many names of metadata are compared one by one, and any more are hashed. */
enum { FEW_METADATA_NAMES = 16 };

static inline bool is_among_few_names(const llvm_module *module, ush_llvm_string name) {
    for (uint32_t i = 0; i < MIN(module->named_metadata.count, FEW_METADATA_NAMES); i++) {
        ush_llvm_string other = module->named_metadata.items[i].name;
        if (other.length == name.length && memcmp(other.data, name.data, name.length) == 0)
            return true;
    }
    return false;
}

static inline bool can_read_directly(const llvm_reader *reader, const bit_block *block, unsigned id_width) {
    return block->abbreviation_width == id_width && reader->stream.position < block->direct_end &&
           !reader->job->status;
}

/* Each of these takes the block's next records for as long as they are common and sound. */
void ushi_llvm_read_code_directly(llvm_reader *reader, const bit_block *block);
void ushi_llvm_skim(llvm_reader *reader, const bit_block *block); /* For SKIP_FLOAT_CODE. */
void ushi_llvm_read_metadata_directly(llvm_reader *reader, const bit_block *block);
/* Takes and gives the type that the block has set. */
uint32_t ushi_llvm_read_constants_directly(llvm_reader *reader, const bit_block *block, uint32_t type);
void ushi_llvm_read_functions_directly(llvm_reader *reader, const bit_block *block);
void ushi_llvm_read_types_directly(llvm_reader *reader, const bit_block *block);
bool ushi_llvm_list_callees(llvm_reader *reader);

/* Fills in each block's predecessors, ordered by the use lists from `first_use_order` on. */
bool ushi_llvm_link_blocks(llvm_module *module, const ush_llvm_global *function, uint32_t first_use_order);

#endif
