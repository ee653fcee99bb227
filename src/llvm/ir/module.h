/* A module's tables, and the questions that readers, printers and DXIL all ask of them. */
#ifndef USH_LLVM_IR_MODULE_H
#define USH_LLVM_IR_MODULE_H

#include "base/budget.h"
#include "base/table.h"
#include "unshade/llvm.h"

struct ush_llvm_module {
    arena *memory;
    uint64_t origin;      /* Of the bitcode in the file, for messages. */
    uint64_t source_size; /* The bytes of bitcode or text that it was read from. */
    ush_llvm_string triple, data_layout;
    VECTOR(ush_llvm_type) types; /* A type follows those that it is made of, unless it is identified. */
    table type_lookup;
    /* The commonest types are found without hashing. An entry is VOID_TYPE until its type is made. */
    u32_vector pointer_types; /* By type: the pointer to it in address space 0. */
    uint32_t
        scalar_types[USH_LLVM_TYPE_INTEGER + 7]; /* By kind, then i1 to i64 by the logarithm of the width. */
    VECTOR(ush_llvm_value) values;
    VECTOR(ush_llvm_global) globals;
    VECTOR(ush_llvm_block) blocks;
    VECTOR(ush_llvm_instruction) instructions;
    u32_vector instruction_places; /* Where each starts in the text, if the module was parsed. */
    VECTOR(ush_llvm_metadata) metadata;
    VECTOR(ush_llvm_named_metadata) named_metadata;
    VECTOR(ush_llvm_attribute_group) attribute_groups;
    VECTOR(ush_llvm_attribute_set) attribute_sets;
    VECTOR(ush_llvm_comdat) comdats;
    VECTOR(ush_llvm_use_order) use_orders;
    string_set attachment_kinds;
    uint32_t shared_value_count,
        shared_metadata_count; /* How many belong to no function. These come first. */
};

typedef struct ush_llvm_module llvm_module;

#define NO_STRING ((ush_llvm_string){"", 0})
enum { VOID_TYPE = 0, DEBUG_ATTACHMENT = 0, OPERAND_INDEX_LIMIT = 0x3fffffff };

bool ushi_llvm_init(llvm_module *module, arena *memory, uint32_t expected_types);

/* The index of a type that is not identified, which is added if it is new. `type->members` must last as
 * long as the module. After a failure this is VOID_TYPE, which is safe to look at. */
uint32_t ushi_llvm_type(llvm_module *module, const ush_llvm_type *type);
uint32_t ushi_llvm_simple_type(llvm_module *module, ush_llvm_type_kind kind, uint64_t count,
                               uint32_t element);
uint32_t ushi_llvm_pointer_to(llvm_module *module, uint32_t element, uint64_t address_space);
/* Adds an identified struct with no body and no name; the caller fills them in. */
uint32_t ushi_llvm_new_struct(llvm_module *module);

/* LLVM's own attachment kinds have fixed numbers, which set their order in a listing. */
uint32_t ushi_llvm_attachment_kind(llvm_module *module, ush_llvm_string name);

static inline uint32_t make_operand(ush_llvm_operand_kind kind, uint32_t index) {
    return (uint32_t)kind << 30 | index;
}

static inline const ush_llvm_type *type_of(const llvm_module *module, uint32_t value) {
    return &module->types.items[module->values.items[value].type];
}

static inline bool is_float_kind(ush_llvm_type_kind kind) {
    return kind >= USH_LLVM_TYPE_HALF && kind <= USH_LLVM_TYPE_DOUBLE;
}

/* A vector's element, or the type itself. */
static inline const ush_llvm_type *lane_type(const llvm_module *module, uint32_t type) {
    const ush_llvm_type *whole = &module->types.items[type];
    return whole->kind == USH_LLVM_TYPE_VECTOR ? &module->types.items[whole->element] : whole;
}

/* `lane`, or a vector of `lane` with the same length as `model` if that is a vector. */
static inline uint32_t vector_like(llvm_module *module, uint32_t model, uint32_t lane) {
    const ush_llvm_type *shape = &module->types.items[model];
    return shape->kind == USH_LLVM_TYPE_VECTOR
               ? ushi_llvm_simple_type(module, USH_LLVM_TYPE_VECTOR, shape->count, lane)
               : lane;
}

static inline bool can_be_stored(const ush_llvm_type *type) {
    const unsigned others = 1U << USH_LLVM_TYPE_VOID | 1U << USH_LLVM_TYPE_LABEL |
                            1U << USH_LLVM_TYPE_METADATA | 1U << USH_LLVM_TYPE_FUNCTION;
    return !(others >> type->kind & 1);
}

static inline ush_llvm_instruction blank_instruction(const uint32_t *operands) {
    return (ush_llvm_instruction){
        .result = USH_NONE, .operands = operands, .attributes = USH_NONE, .location = USH_NONE};
}

/* Copying this is faster than the `rep stos` with which compilers clear a struct of its size. */
extern const ush_llvm_global ushi_llvm_blank_global;

static inline ush_llvm_global blank_global(uint32_t value) {
    ush_llvm_global global = ushi_llvm_blank_global;
    global.value = value;
    return global;
}

static inline bool is_global_kind(ush_llvm_value_kind kind) {
    return kind <= USH_LLVM_VALUE_ALIAS;
}

static inline bool is_local_kind(ush_llvm_value_kind kind) {
    return kind == USH_LLVM_VALUE_ARGUMENT || kind == USH_LLVM_VALUE_INSTRUCTION;
}

static inline bool is_terminator(ush_llvm_opcode opcode) {
    return opcode <= USH_LLVM_UNREACHABLE;
}

static inline bool is_binary(ush_llvm_opcode opcode) {
    return opcode >= USH_LLVM_ADD && opcode <= USH_LLVM_FREM;
}

static inline bool is_cast(ush_llvm_opcode opcode) {
    return opcode >= USH_LLVM_TRUNC && opcode <= USH_LLVM_ADDRSPACECAST;
}

static inline bool is_node(const ush_llvm_metadata *metadata) {
    return metadata->kind >= USH_LLVM_METADATA_TUPLE;
}

static inline const ush_llvm_value *callee_of(const llvm_module *module, const ush_llvm_instruction *call) {
    return &module->values.items[call->operands[call->operand_count - 1]];
}

/* The operand as an integer constant, or NULL. */
static inline const ush_llvm_value *integer_operand(const llvm_module *module, uint32_t operand) {
    bool is_integer =
        operand < module->values.count && module->values.items[operand].kind == USH_LLVM_VALUE_INTEGER;
    return is_integer ? &module->values.items[operand] : NULL;
}

/* The instruction whose result this is, or NULL. `value` may be NULL. */
static inline const ush_llvm_instruction *definition_of(const llvm_module *module,
                                                        const ush_llvm_value *value) {
    return value && value->kind == USH_LLVM_VALUE_INSTRUCTION ? &module->instructions.items[value->index]
                                                              : NULL;
}

typedef struct value_list {
    const uint32_t *items;
    uint32_t count;
} value_list;

/* An aggregate's elements or an expression's operands. Any other value has no parts. */
static inline value_list constant_parts(const ush_llvm_value *value) {
    if (value->kind == USH_LLVM_VALUE_EXPRESSION)
        return (value_list){value->as.expression->operands, value->as.expression->operand_count};
    return (value_list){value->as.elements, value->kind == USH_LLVM_VALUE_AGGREGATE ? value->count : 0};
}

/* One integer of a constant array, vector or struct, however that is stored. */
bool ushi_llvm_integer_element(const llvm_module *module, uint32_t value, uint64_t index, uint64_t *bits);

/* The type that extractvalue or getelementptr reaches by one index, or USH_NONE. */
uint32_t ushi_llvm_member_type(const llvm_module *module, uint32_t type, uint64_t index);

/* The group that a set has for a slot, or USH_NONE. `set` may be USH_NONE. */
uint32_t ushi_llvm_group_in_slot(const llvm_module *module, uint32_t set, uint32_t slot);

/* The work budget of each pass over a module. A step is about one look at a table, or eight bytes of text. */
enum { FREE_STEPS = 1 << 22, STEPS_PER_BYTE = 32 };

static inline work_budget module_budget(const llvm_module *module) {
    return make_budget(module->memory->job, module->origin,
                       FREE_STEPS + module->source_size * STEPS_PER_BYTE);
}

#endif
