/* Turns specialization constants into plain ones, and folds what is computed from them. Every id keeps its
 * meaning, so types, decorations and code are copied as they are. */
#include "spirv/edit/copy.h"
#include "spirv/reflect/reflector.h"
#include "spirv/spirv.h"

#include <math.h>

enum { FIRST_VALUE_WORD = 3, LARGEST_PORTABLE_BOUND = 0x3fffff };
/* The grammar's constants name no capability. */
enum { CAPABILITY_SPEC_CONDITIONAL = 6245 };

typedef struct specializer {
    job *job;
    const module_index *index;
    evaluator constants; /* Unlike reflection's, it has the values of floats too. */
    module_copy copy;
    key_map baked; /* The ids that have become plain constants. */
    uint32_t bound;
} specializer;

/* ---- The given values ---- */

/* A float's bits, less its sign, grow with its magnitude in every format. So a search finds them. */
static uint64_t float_bits_of(number_type type, double value) {
    if (type.format == USH_SPIRV_NUMBER_MXINT8)
        return value > -2 && value < 2 ? (uint8_t)(int)(value * 64) : 0;
    float_layout layout = ushi_spirv_float_layouts[type.format];
    uint64_t sign = UINT64_C(1) << (layout.exponent_bits + layout.fraction_bits), bits = 0;
    bool is_negative = double_bits(value) >> 63;
    for (uint64_t bit = sign >> 1; bit; bit >>= 1)
        if (isnan(value) || ushi_spirv_number(type, bits | bit).real <= (is_negative ? -value : value))
            bits |= bit;
    return is_negative && !layout.is_scale ? bits | sign : bits;
}

/* Reflection has converted the value to the constant's type, and rounded it. */
static bool take_value(specializer *state, instruction inst, number_type type,
                       const ush_specialization_constant *constant) {
    uint64_t bits = constant->value.unsigned_integer;
    if (bits == constant->default_value.unsigned_integer)
        return true;
    if (!is_integer(type)) {
        double wanted = constant->value.real;
        bits = float_bits_of(type, wanted);
        double held = ushi_spirv_number(type, bits).real;
        if (held != wanted && !(isnan(held) && isnan(wanted)))
            return FAIL(state->job, USH_ERROR_ARGUMENT, file_offset(&state->index->input, inst),
                        "the value for specialization constant %u does not fit its type", constant->id);
    }
    return ushi_spirv_specialize(
        &state->constants, word_at(inst, 2),
        (scalar){.bits = low_bits(bits, type.width), .width = type.width, .is_specialized = true});
}

/* The reflection lists, in the module's order, the constants that have a SpecId and a number's type. */
static bool take_values(specializer *state, const ush_reflection *reflection) {
    const module_index *index = state->index;
    const ush_specialization_constant *const *next = reflection->specialization_constants;
    for (uint32_t i = 0; i < index->specializable.count; i++) {
        instruction inst = instruction_at(index, index->specializable.items[i]);
        number_type type = ushi_spirv_scalar_type(index, word_at(inst, 1));
        if (type.format && decoration_value(index, word_at(inst, 2), DECO_SPEC_ID) != USH_NONE &&
            !take_value(state, inst, type, *next++))
            return false;
    }
    return true;
}

/* ---- Writing constants ---- */

static bool add_word(specializer *state, uint32_t word) {
    return VECTOR_PUSH(&state->job->scratch, &state->copy.words, LITTLE32(word));
}

static bool begin_constant(specializer *state, uint32_t opcode, uint32_t type, uint32_t id,
                           uint32_t value_words) {
    return add_word(state, (FIRST_VALUE_WORD + value_words) << 16 | opcode) && add_word(state, type) &&
           add_word(state, id) && ushi_key_map_set(&state->baked, &state->job->scratch, id, 0);
}

static bool add_scalar(specializer *state, uint32_t type, uint32_t id, uint64_t bits) {
    if (definition_of(state->index, type).opcode == OP_TYPE_BOOL)
        return begin_constant(state, bits ? OP_CONSTANT_TRUE : OP_CONSTANT_FALSE, type, id, 0);
    number_type number = ushi_spirv_scalar_type(state->index, type);
    /* A narrow signed integer fills its word with its sign. */
    if (number.format == USH_SPIRV_NUMBER_SIGNED)
        bits = (uint64_t)sign_extend(bits, number.width);
    return begin_constant(state, OP_CONSTANT, type, id, number_words(number)) &&
           add_word(state, (uint32_t)bits) && (number.width <= 32 || add_word(state, (uint32_t)(bits >> 32)));
}

static bool copy_as(specializer *state, instruction inst, uint32_t opcode) {
    uint8_t *words = copy_words(&state->copy, inst.words, inst.count);
    if (words)
        store32(words, inst.count << 16 | opcode);
    return words != NULL;
}

static bool bake_as(specializer *state, instruction inst, uint32_t opcode) {
    return copy_as(state, inst, opcode) &&
           ushi_key_map_set(&state->baked, &state->job->scratch, word_at(inst, 2), 0);
}

/* A vector's components become constants of their own, with new ids. */
static bool fold_vector(specializer *state, instruction inst, instruction type) {
    uint32_t id = word_at(inst, 2), length = word_at(type, 3), first = state->bound;
    bool can_fold = first && length <= MAX_INSTRUCTION_WORDS - FIRST_VALUE_WORD &&
                    first <= LARGEST_PORTABLE_BOUND - length;
    for (uint32_t i = 0; can_fold && i < length; i++)
        can_fold = ushi_spirv_evaluate(&state->constants, id, i).width &&
                   !indexed(state->index, first + i)->definition;
    if (!can_fold)
        return copy_as(state, inst, inst.opcode);
    state->bound += length;
    for (uint32_t i = 0; i < length; i++)
        add_scalar(state, word_at(type, 2), first + i, ushi_spirv_evaluate(&state->constants, id, i).bits);
    begin_constant(state, OP_CONSTANT_COMPOSITE, word_at(inst, 1), id, length);
    for (uint32_t i = 0; i < length; i++)
        add_word(state, first + i);
    return !state->job->status;
}

/* What cannot be evaluated here takes `opcode_otherwise`. An operation then stays, for the driver to work
 * out from its fixed operands. */
static bool fold(specializer *state, instruction inst, uint32_t opcode_otherwise) {
    uint32_t type = word_at(inst, 1), id = word_at(inst, 2);
    instruction definition = definition_of(state->index, type);
    bool holds_numbers = ushi_spirv_scalar_type(state->index, type).format;
    if (holds_numbers && definition.opcode == OP_TYPE_VECTOR && inst.opcode == OP_SPEC_CONSTANT_OP)
        return fold_vector(state, inst, definition);
    scalar value = holds_numbers ? ushi_spirv_evaluate(&state->constants, id, 0) : (scalar){0};
    if (value.width)
        return add_scalar(state, type, id, value.bits);
    return (opcode_otherwise == inst.opcode ? copy_as : bake_as)(state, inst, opcode_otherwise);
}

static bool is_plain(const specializer *state, uint32_t id) {
    uint32_t opcode = definition_of(state->index, id).opcode;
    return (opcode >= OP_CONSTANT_TRUE && opcode <= OP_CONSTANT_NULL) || opcode == OP_UNDEF ||
           opcode == OP_CONSTANT_COMPOSITE_REPLICATE_EXT || opcode == OP_CONSTANT_DATA_KHR ||
           ushi_key_map_get(&state->baked, id) != USH_NONE;
}

/* Steps to the instruction that holds more of a long composite's constituents, if one follows. */
static bool next_continuation(const specializer *state, instruction *inst) {
    instruction next = *inst;
    if (!next_instruction(&state->index->input, &next) ||
        (next.opcode != OP_SPEC_CONSTANT_COMPOSITE_CONTINUED_INTEL &&
         next.opcode != OP_CONSTANT_COMPOSITE_CONTINUED_INTEL))
        return false;
    *inst = next;
    return true;
}

static bool has_plain_constituents(const specializer *state, instruction inst) {
    for (uint32_t at = FIRST_VALUE_WORD;; at = 1) {
        for (; at < inst.count; at++)
            if (!is_plain(state, word_at(inst, at)))
                return false;
        if (!next_continuation(state, &inst))
            return true;
    }
}

/* Leaves `*inst` on the last instruction that it wrote. */
static bool bake_composite(specializer *state, instruction *inst, uint32_t plain_opcode) {
    if (!has_plain_constituents(state, *inst))
        return copy_as(state, *inst, inst->opcode);
    bake_as(state, *inst, plain_opcode);
    while (next_continuation(state, inst))
        copy_as(state, *inst, OP_CONSTANT_COMPOSITE_CONTINUED_INTEL);
    return !state->job->status;
}

static bool write_instruction(specializer *state, instruction *at) {
    instruction inst = *at;
    switch (inst.opcode) {
    case OP_SPEC_CONSTANT_TRUE: return fold(state, inst, OP_CONSTANT_TRUE);
    case OP_SPEC_CONSTANT_FALSE: return fold(state, inst, OP_CONSTANT_FALSE);
    case OP_SPEC_CONSTANT: return fold(state, inst, OP_CONSTANT);
    case OP_SPEC_CONSTANT_OP: return fold(state, inst, OP_SPEC_CONSTANT_OP);
    case OP_SPEC_CONSTANT_COMPOSITE: return bake_composite(state, at, OP_CONSTANT_COMPOSITE);
    case OP_SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT:
        return bake_composite(state, at, OP_CONSTANT_COMPOSITE_REPLICATE_EXT);
    case OP_SPEC_CONSTANT_DATA_KHR: return bake_as(state, inst, OP_CONSTANT_DATA_KHR);
    case OP_SPEC_CONSTANT_STRING_AMDX: return copy_as(state, inst, OP_CONSTANT_STRING_AMDX);
    case OP_DECORATE: return word_at(inst, 2) == DECORATION_SPEC_ID || copy_as(state, inst, inst.opcode);
    default: return copy_as(state, inst, inst.opcode);
    }
}

/* ---- Values that no valid module can have ---- */

static bool check_positive(specializer *state, instruction user, uint32_t id, uint32_t element,
                           const char *what) {
    scalar value = ushi_spirv_evaluate(&state->constants, id, element);
    if (!value.width || !value.is_specialized)
        return true;
    uint32_t type = word_at(definition_of(state->index, id), 1);
    int64_t number = ushi_spirv_number(ushi_spirv_scalar_type(state->index, type), value.bits).integer;
    return number > 0 || INCONSISTENT(state->job, file_offset(&state->index->input, user),
                                      "%s would be %lld, but must be at least 1", what, (long long)number);
}

static bool check_initializer(specializer *state, instruction composite) {
    instruction type = definition_of(state->index, word_at(composite, 1)), rest = composite;
    if (type.opcode != OP_TYPE_ARRAY)
        return true;
    scalar length = ushi_spirv_evaluate(&state->constants, word_at(type, 3), 0);
    uint32_t count = composite.count - FIRST_VALUE_WORD;
    while (next_continuation(state, &rest))
        count += rest.count - 1;
    return !length.width || !length.is_specialized || length.bits == count ||
           INCONSISTENT(state->job, file_offset(&state->index->input, composite),
                        "an array's length would be %llu, but the module gives it %u elements",
                        (unsigned long long)length.bits, count);
}

static bool check_instruction(specializer *state, instruction inst) {
    switch (inst.opcode) {
    case OP_CAPABILITY:
        return word_at(inst, 1) != CAPABILITY_SPEC_CONDITIONAL ||
               UNSUPPORTED(state->job, file_offset(&state->index->input, inst),
                           "the module's constants choose among its instructions (SpecConditionalINTEL), "
                           "which cannot be baked in");
    case OP_TYPE_ARRAY: return check_positive(state, inst, word_at(inst, 3), 0, "an array's length");
    case OP_CONSTANT_COMPOSITE:
    case OP_SPEC_CONSTANT_COMPOSITE:
    case OP_COMPOSITE_CONSTRUCT: return check_initializer(state, inst);
    case OP_EXECUTION_MODE_ID:
        for (uint32_t at = 3; word_at(inst, 2) == EXECUTION_MODE_LOCAL_SIZE_ID && at < inst.count; at++)
            if (!check_positive(state, inst, word_at(inst, at), 0, "a workgroup's size"))
                return false;
        return true;
    default: return true;
    }
}

static bool check_workgroup_builtins(specializer *state) {
    const u32_vector *ids = &state->index->workgroup_sizes;
    for (uint32_t i = 0; i < ids->count; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!check_positive(state, definition_of(state->index, ids->items[i]), ids->items[i], axis,
                                "a workgroup's size"))
                return false;
    return true;
}

/* ---- The whole ---- */

static bool write_module(specializer *state, view *binary) {
    const stream *input = &state->index->input;
    instruction inst = before_first(input);
    if (!check_workgroup_builtins(state) || !begin_copy(&state->copy, input))
        return false;
    while (next_instruction(input, &inst))
        if (!check_instruction(state, inst) || !write_instruction(state, &inst) || state->job->status)
            return false;
    store32(&state->copy.words.items[BOUND_WORD], state->bound);
    return copy_padding(&state->copy, inst) && finish_copy(&state->copy, binary);
}

static bool bake(const module_index *index, const ush_reflection *reflection, view *binary) {
    specializer state = {.job = index->input.job,
                         .index = index,
                         .constants = {.index = index, .budget = module_budget(&index->input)},
                         .bound = index->input.header.id_bound};
    return take_values(&state, reflection) && write_module(&state, binary);
}

const ush_reflection *ushi_spirv_bake_constants(job *work, view bytes, const ush_reflect_options *values,
                                                view *binary) {
    reflection_builder builder;
    reflector module;
    bool is_read = ushi_reflection_begin(&builder, work, USH_FORMAT_SPIRV, values) &&
                   ushi_spirv_run_reflector(&module, work, bytes, &builder);
    const ush_reflection *reflection = ushi_reflection_finish(&builder);
    if (is_read && reflection && bake(&module.index, reflection, binary))
        return reflection;
    ush_reflection_free(reflection);
    return NULL;
}
