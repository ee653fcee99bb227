#include "spirv/reflect/evaluate.h"

/* OpSpecConstantOp's words. */
enum { OPERATION_WORD = 3, FIRST_ARGUMENT = 4 };

static const scalar unknown_scalar;

static scalar make_scalar(uint64_t bits, number_type type) {
    return (scalar){.bits = low_bits(bits, type.width), .width = type.width};
}

NO_INLINE number_type ushi_spirv_scalar_type(const module_index *index, uint32_t type) {
    instruction definition = definition_of(index, type);
    if (definition.opcode == OP_TYPE_VECTOR)
        definition = definition_of(index, word_at(definition, 2));
    return definition.opcode == OP_TYPE_BOOL ? (number_type){USH_SPIRV_NUMBER_UNSIGNED, 1}
                                             : ushi_spirv_number_type(definition);
}

/* ---- Arithmetic. Each returns false for another opcode, and where the specification gives no result. ----
 */

static bool apply_unary(uint32_t opcode, scalar a, uint64_t *result) {
    switch (opcode) {
    case OP_S_CONVERT: *result = (uint64_t)sign_extend(a.bits, a.width); return true;
    case OP_U_CONVERT: *result = a.bits; return true;
    case OP_S_NEGATE: *result = 0 - a.bits; return true;
    case OP_NOT:
    case OP_LOGICAL_NOT: *result = ~a.bits; return true;
    default: return false;
    }
}

static bool apply_division(uint32_t opcode, scalar a, scalar b, uint64_t *result) {
    if (!b.bits)
        return false;
    int64_t left = sign_extend(a.bits, a.width), right = sign_extend(b.bits, b.width);
    /* The lowest number over -1 would trap. */
    int64_t remainder = right == -1 ? 0 : left % right;
    switch (opcode) {
    case OP_U_DIV: *result = a.bits / b.bits; return true;
    case OP_U_MOD: *result = a.bits % b.bits; return true;
    case OP_S_DIV: *result = right == -1 ? 0 - (uint64_t)left : (uint64_t)(left / right); return true;
    case OP_S_REM: *result = (uint64_t)remainder; return true;
    case OP_S_MOD:
        *result = (uint64_t)(remainder && (remainder < 0) != (right < 0) ? remainder + right : remainder);
        return true;
    default: return false;
    }
}

static bool apply_shift(uint32_t opcode, scalar a, scalar b, uint64_t *result) {
    if (b.bits >= a.width)
        return false;
    unsigned count = (unsigned)b.bits;
    *result = opcode == OP_SHIFT_LEFT_LOGICAL    ? a.bits << count
              : opcode == OP_SHIFT_RIGHT_LOGICAL ? a.bits >> count
                                                 : (uint64_t)sign_extend(a.bits >> count, a.width - count);
    return true;
}

static bool apply_binary(uint32_t opcode, scalar a, scalar b, uint64_t *result) {
    int64_t left = sign_extend(a.bits, a.width), right = sign_extend(b.bits, b.width);
    switch (opcode) {
    case OP_I_ADD: *result = a.bits + b.bits; return true;
    case OP_I_SUB: *result = a.bits - b.bits; return true;
    case OP_I_MUL: *result = a.bits * b.bits; return true;
    case OP_BITWISE_OR:
    case OP_LOGICAL_OR: *result = a.bits | b.bits; return true;
    case OP_BITWISE_AND:
    case OP_LOGICAL_AND: *result = a.bits & b.bits; return true;
    case OP_BITWISE_XOR: *result = a.bits ^ b.bits; return true;
    case OP_I_EQUAL:
    case OP_LOGICAL_EQUAL: *result = a.bits == b.bits; return true;
    case OP_I_NOT_EQUAL:
    case OP_LOGICAL_NOT_EQUAL: *result = a.bits != b.bits; return true;
    case OP_U_LESS_THAN: *result = a.bits < b.bits; return true;
    case OP_U_LESS_THAN_EQUAL: *result = a.bits <= b.bits; return true;
    case OP_U_GREATER_THAN: *result = a.bits > b.bits; return true;
    case OP_U_GREATER_THAN_EQUAL: *result = a.bits >= b.bits; return true;
    case OP_S_LESS_THAN: *result = left < right; return true;
    case OP_S_LESS_THAN_EQUAL: *result = left <= right; return true;
    case OP_S_GREATER_THAN: *result = left > right; return true;
    case OP_S_GREATER_THAN_EQUAL: *result = left >= right; return true;
    case OP_SHIFT_LEFT_LOGICAL:
    case OP_SHIFT_RIGHT_LOGICAL:
    case OP_SHIFT_RIGHT_ARITHMETIC: return apply_shift(opcode, a, b, result);
    default: return apply_division(opcode, a, b, result);
    }
}

/* ---- Expressions. A missing argument reads as id 0, which nothing defines. ---- */

static uint32_t argument(instruction inst, uint32_t number) {
    return word_or(inst, FIRST_ARGUMENT + number, 0);
}

static instruction type_of_value(const module_index *index, uint32_t id) {
    return definition_of(index, word_or(definition_of(index, id), 1, 0));
}

/* 0 unless the composite lists its constituents. */
static uint32_t constituent_of(instruction composite, uint32_t element) {
    switch (composite.opcode) {
    case OP_CONSTANT_COMPOSITE:
    case OP_SPEC_CONSTANT_COMPOSITE:
        return element < composite.count - 3 ? word_at(composite, 3 + element) : 0;
    case OP_CONSTANT_COMPOSITE_REPLICATE_EXT:
    case OP_SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT: return word_at(composite, 3);
    default: return 0;
    }
}

/* The indexes that lead from a composite to a scalar, last first. */
enum { LONGEST_PATH = 16 };

typedef struct index_path {
    uint32_t steps[LONGEST_PATH];
    uint32_t count;
} index_path;

/* Gives the id that the rest of the path applies to, or 0. */
static COLD uint32_t step_through_operation(evaluator *state, instruction inst, index_path *path) {
    switch (word_at(inst, OPERATION_WORD)) {
    case OP_COMPOSITE_EXTRACT:
        for (uint32_t at = inst.count - 1; at > FIRST_ARGUMENT; at--) {
            if (path->count == LONGEST_PATH)
                return 0;
            path->steps[path->count++] = word_at(inst, at);
        }
        return argument(inst, 0);
    case OP_COMPOSITE_INSERT: {
        uint32_t left = path->count;
        for (uint32_t at = FIRST_ARGUMENT + 2; at < inst.count; at++)
            if (!left || path->steps[--left] != word_at(inst, at))
                return argument(inst, 1);
        path->count = left;
        return argument(inst, 0);
    }
    case OP_SELECT: {
        /* The selection counts as a level of nesting, which bounds the stack. */
        state->depth++;
        scalar condition = ushi_spirv_evaluate(state, argument(inst, 0), path->steps[0]);
        state->depth--;
        return condition.width ? argument(inst, condition.bits ? 1 : 2) : 0;
    }
    default: return 0;
    }
}

static COLD scalar evaluate_extract(evaluator *state, instruction extract, uint32_t element) {
    const module_index *index = state->index;
    number_type type = ushi_spirv_scalar_type(index, word_at(extract, 1));
    uint32_t kind = definition_of(index, word_at(extract, 1)).opcode;
    index_path path = {{element}, kind != OP_TYPE_INT && kind != OP_TYPE_FLOAT && kind != OP_TYPE_BOOL};
    uint32_t id = step_through_operation(state, extract, &path);
    uint64_t offset = file_offset(&index->input, extract);
    for (uint32_t depth = 0; id && within_nesting_limit(index->input.job, depth, offset, "constants");
         depth++) {
        instruction inst = definition_of(index, id);
        if (inst.opcode == OP_CONSTANT_NULL)
            return make_scalar(0, type);
        if (!path.count || (path.count == 1 && type_of_value(index, id).opcode == OP_TYPE_VECTOR))
            return ushi_spirv_evaluate(state, id, path.count ? path.steps[0] : 0);
        id = inst.opcode == OP_SPEC_CONSTANT_OP ? step_through_operation(state, inst, &path)
                                                : constituent_of(inst, path.steps[--path.count]);
    }
    return unknown_scalar;
}

static COLD scalar evaluate_shuffle(evaluator *state, instruction inst, uint32_t element) {
    instruction first_type = type_of_value(state->index, argument(inst, 0));
    if (first_type.opcode != OP_TYPE_VECTOR || (uint64_t)FIRST_ARGUMENT + 2 + element >= inst.count)
        return unknown_scalar;
    uint32_t chosen = argument(inst, 2 + element), first_length = word_at(first_type, 3);
    return chosen < first_length ? ushi_spirv_evaluate(state, argument(inst, 0), chosen)
                                 : ushi_spirv_evaluate(state, argument(inst, 1), chosen - first_length);
}

static COLD scalar evaluate_operation(evaluator *state, instruction inst, uint32_t element) {
    uint32_t opcode = word_at(inst, OPERATION_WORD);
    if (opcode == OP_COMPOSITE_EXTRACT)
        return evaluate_extract(state, inst, element);
    if (opcode == OP_VECTOR_SHUFFLE)
        return evaluate_shuffle(state, inst, element);
    if (opcode == OP_COMPOSITE_INSERT)
        return ushi_spirv_evaluate(state, argument(inst, argument(inst, 2) == element ? 0 : 1), element);

    scalar a = ushi_spirv_evaluate(state, argument(inst, 0), element);
    if (a.width && opcode == OP_SELECT)
        return ushi_spirv_evaluate(state, argument(inst, a.bits ? 1 : 2), element);
    number_type type = ushi_spirv_scalar_type(state->index, word_at(inst, 1));
    uint64_t result;
    if (!a.width)
        return unknown_scalar;
    if (apply_unary(opcode, a, &result))
        return make_scalar(result, type);
    scalar b = ushi_spirv_evaluate(state, argument(inst, 1), element);
    if (!b.width || !apply_binary(opcode, a, b, &result))
        return unknown_scalar;
    scalar value = make_scalar(result, type);
    /* Adding zero is how glslang converts between int and uint. */
    value.source = opcode == OP_I_ADD && !b.bits ? a.source : 0;
    return value;
}

static uint64_t value_key(uint32_t id, uint32_t element) {
    return (uint64_t)id << 32 | element;
}

static NO_INLINE bool remember(evaluator *state, uint64_t key, scalar value) {
    /* Each element of a vector is worked out apart, so there can be more values than instructions. */
    enum { STEPS_FOR_A_VALUE = 256 };
    arena *scratch = &state->index->input.job->scratch;
    return budget_spend(&state->budget, STEPS_FOR_A_VALUE, "evaluating constants") &&
           VECTOR_PUSH(scratch, &state->values, value) &&
           ushi_key_map_set(&state->known, scratch, key, state->values.count - 1);
}

bool ushi_spirv_specialize(evaluator *state, uint32_t id, scalar value) {
    return remember(state, value_key(id, 0), value);
}

static scalar evaluate_nested(evaluator *state, instruction inst, uint32_t element) {
    job *work = state->index->input.job;
    uint64_t key = value_key(word_at(inst, 2), element);
    uint32_t known = ushi_key_map_get(&state->known, key);
    if (known != USH_NONE) {
        state->specialized_reads += state->values.items[known].is_specialized;
        return state->values.items[known];
    }
    uint32_t reads_before = state->specialized_reads;
    if (work->status ||
        !within_nesting_limit(work, state->depth + 1, file_offset(&state->index->input, inst), "constants"))
        return unknown_scalar;
    state->depth++;
    scalar value = inst.opcode == OP_SPEC_CONSTANT_OP
                       ? evaluate_operation(state, inst, element)
                       : ushi_spirv_evaluate(state, constituent_of(inst, element), 0);
    state->depth--;
    value.is_specialized = state->specialized_reads != reads_before;
    /* A second constant, such as a condition, could make the value differ from the first. */
    value.source = state->specialized_reads == reads_before + 1 ? value.source : 0;
    remember(state, key, value);
    return value;
}

static NO_INLINE scalar evaluate_literal(const evaluator *state, instruction inst) {
    number_type type = ushi_spirv_scalar_type(state->index, word_or(inst, 1, 0));
    switch (inst.opcode) {
    case OP_CONSTANT_TRUE:
    case OP_SPEC_CONSTANT_TRUE: return make_scalar(1, type);
    case OP_CONSTANT_FALSE:
    case OP_SPEC_CONSTANT_FALSE:
    case OP_CONSTANT_NULL: return make_scalar(0, type);
    case OP_CONSTANT:
    case OP_SPEC_CONSTANT:
        if (inst.count >= 3 + number_words(type))
            return make_scalar(literal_at(inst, 3, type), type);
        bad_instruction(&state->index->input, inst, "ends inside a 64-bit number");
        return unknown_scalar;
    default: return unknown_scalar;
    }
}

scalar ushi_spirv_evaluate(evaluator *state, uint32_t id, uint32_t element) {
    instruction inst = definition_of(state->index, id);
    if (inst.opcode == OP_SPEC_CONSTANT_OP || constituent_of(inst, element))
        return evaluate_nested(state, inst, element);
    if (inst.opcode < OP_SPEC_CONSTANT_TRUE || inst.opcode > OP_SPEC_CONSTANT ||
        decoration_value(state->index, id, DECO_SPEC_ID) == USH_NONE)
        return evaluate_literal(state, inst);
    uint32_t given = ushi_key_map_get(&state->known, value_key(id, 0));
    scalar value = given != USH_NONE ? state->values.items[given] : evaluate_literal(state, inst);
    value.is_specialized = true;
    value.source = id;
    state->specialized_reads++;
    return value;
}

/* ---- Workgroup sizes ---- */

/* In OpenCL the WorkgroupSize built-in is a variable, which does not set the size. */
static uint32_t builtin_workgroup_size(evaluator *state) {
    const u32_vector *decorated = &state->index->workgroup_sizes;
    for (uint32_t i = 0; !state->has_looked_for_builtin && i < decorated->count; i++)
        if (ush_spirv_opcode_class(definition_of(state->index, decorated->items[i]).opcode) ==
            USH_SPIRV_CLASS_CONSTANT)
            state->builtin_workgroup_size = decorated->items[i];
    state->has_looked_for_builtin = true;
    return state->builtin_workgroup_size;
}

bool ushi_spirv_workgroup_size(evaluator *state, instruction entry_point, uint32_t size[3],
                               uint32_t spec_ids[3]) {
    ush_stage stage = ushi_spirv_stage(word_at(entry_point, 1));
    bool has_workgroups = stage == USH_STAGE_COMPUTE || stage == USH_STAGE_TASK || stage == USH_STAGE_MESH ||
                          stage == USH_STAGE_KERNEL;
    /* The built-in overrides any execution mode. */
    uint32_t builtin = has_workgroups ? builtin_workgroup_size(state) : 0;
    uint32_t mode_offset = annotation_of(state->index, word_at(entry_point, 2))->local_size;
    uint32_t reads_before = state->specialized_reads;
    bool is_known = builtin || mode_offset;
    for (uint32_t axis = 0; (builtin || mode_offset) && axis < 3; axis++) {
        scalar extent;
        if (builtin) {
            extent = ushi_spirv_evaluate(state, builtin, axis);
        } else {
            instruction mode = instruction_at(state->index, mode_offset);
            extent = word_at(mode, 2) == EXECUTION_MODE_LOCAL_SIZE
                         ? (scalar){.bits = word_at(mode, 3 + axis), .width = 32}
                         : ushi_spirv_evaluate(state, word_at(mode, 3 + axis), 0);
        }
        is_known = is_known && extent.width && extent.bits <= UINT32_MAX;
        if (spec_ids)
            spec_ids[axis] = spec_id_of(state, extent);
        size[axis] = (uint32_t)extent.bits;
    }
    if (!is_known)
        size[0] = size[1] = size[2] = 0;
    return state->specialized_reads != reads_before;
}
