/* Specialization constants, and the values that the caller gives them. */
#include "base/text/number.h"
#include "spirv/reflect/reflector.h"

#include <float.h>

typedef struct float_range {
    int fraction_bits, lowest_exponent;
    double largest;
} float_range;

static const float_range float_ranges[] = {
    [USH_SPIRV_NUMBER_FLOAT16] = {10, -14, 65504},       [USH_SPIRV_NUMBER_FLOAT32] = {23, -126, FLT_MAX},
    [USH_SPIRV_NUMBER_BFLOAT16] = {7, -126, 0x1.fep127}, [USH_SPIRV_NUMBER_FLOAT8_E4M3] = {3, -6, 448},
    [USH_SPIRV_NUMBER_FLOAT8_E5M2] = {2, -14, 57344},    [USH_SPIRV_NUMBER_FLOAT6_E2M3] = {3, 0, 7.5},
    [USH_SPIRV_NUMBER_FLOAT6_E3M2] = {2, -2, 28},        [USH_SPIRV_NUMBER_FLOAT4_E2M1] = {1, 0, 6},
    [USH_SPIRV_NUMBER_FLOAT8_E8M0] = {0, -127, 0x1p127}, [USH_SPIRV_NUMBER_MXINT8] = {6, 0, 127.0 / 64}};

static bool convert_to_float(const ush_specialization *given, number_type type, ush_scalar *result) {
    enum { BIAS = 1023, FRACTION_BITS = 52 };
    double real = given->kind == USH_SCALAR_FLOAT ? given->value.real
                  : given->kind == USH_SCALAR_INT ? (double)given->value.integer
                                                  : (double)given->value.unsigned_integer;
    double magnitude = real < 0 ? -real : real;
    result->real = real;
    if (type.format == USH_SPIRV_NUMBER_FLOAT64 || !(magnitude > 0 && magnitude <= DBL_MAX))
        return true;
    float_range range = float_ranges[type.format];
    if (magnitude > range.largest * 2)
        return false;
    /* Adding a number whose last bit is worth the format's step rounds to that step. */
    int exponent = MAX((int)(double_bits(magnitude) >> FRACTION_BITS) - BIAS, range.lowest_exponent);
    double shifter =
        double_from_bits((uint64_t)(exponent - range.fraction_bits + FRACTION_BITS + BIAS) << FRACTION_BITS);
    volatile double shifted = magnitude + shifter;
    magnitude = shifted - shifter;
    result->real = real < 0 ? -magnitude : magnitude;
    return magnitude <= range.largest;
}

static bool convert_to_integer(const ush_specialization *given, number_type type, ush_scalar *result) {
    bool is_negative = given->kind == USH_SCALAR_INT && given->value.integer < 0;
    *result = given->value;
    if (given->kind == USH_SCALAR_FLOAT) {
        double real = given->value.real;
        if (!(real >= -0x1p63 && real < 0x1p64))
            return false;
        is_negative = real < 0;
        result->unsigned_integer = is_negative ? (uint64_t)(int64_t)real : (uint64_t)real;
        if (real != (is_negative ? (double)result->integer : (double)result->unsigned_integer))
            return false;
    }
    uint64_t bits = result->unsigned_integer;
    if (type.format == USH_SPIRV_NUMBER_UNSIGNED)
        return !is_negative && low_bits(bits, type.width) == bits;
    return is_negative == (result->integer < 0) &&
           sign_extend(low_bits(bits, type.width), type.width) == result->integer;
}

static COLD bool specialize(reflector *state, instruction inst, number_type type,
                            const ush_specialization *given, ush_specialization_constant *constant) {
    if (!(is_integer(type) ? convert_to_integer : convert_to_float)(given, type, &constant->value))
        return FAIL(state->job, USH_ERROR_ARGUMENT, file_offset(&state->index.input, inst),
                    "the value for specialization constant %u does not fit its type, %s%u", constant->id,
                    ush_scalar_kind_name(constant->type->scalar), constant->type->width);
    /* No length or size can depend on a float. */
    scalar value = {.bits = low_bits(constant->value.unsigned_integer, type.width), .width = type.width};
    return !is_integer(type) || ushi_spirv_specialize(&state->constants, word_at(inst, 2), value);
}

static ush_scalar scalar_value(number_type type, uint64_t bits) {
    ush_spirv_number number = ushi_spirv_number(type, bits);
    return is_integer(type) ? (ush_scalar){.integer = number.integer} : (ush_scalar){.real = number.real};
}

static bool reflect_constant(reflector *state, instruction inst, const key_map *given, key_map *found) {
    reflection_builder *builder = state->builder;
    uint32_t id = word_at(inst, 2), spec_id = decoration_value(&state->index, id, DECO_SPEC_ID);
    number_type type = ushi_spirv_scalar_type(&state->index, word_at(inst, 1));
    if (spec_id == USH_NONE || !type.format)
        return true;
    ush_specialization_constant *constant = ARENA_ARRAY(builder->memory, ush_specialization_constant, 1);
    if (!constant || !VECTOR_PUSH(builder->memory, &builder->specialization_constants, constant))
        return false;
    ush_scalar value = scalar_value(type, ushi_spirv_evaluate(&state->constants, id, 0).bits);
    *constant = (ush_specialization_constant){
        spec_id, ushi_keep_name(builder->memory, name_of_id(&state->index, id)),
        ushi_spirv_reflect_type(state, word_at(inst, 1), 0, inst), value, value};
    uint32_t choice = ushi_key_map_get(given, spec_id);
    if (!constant->type || choice == USH_NONE)
        return constant->type != NULL;
    return ushi_key_map_set(found, &state->job->scratch, spec_id, choice) &&
           specialize(state, inst, type, &builder->options.specializations[choice], constant);
}

bool ushi_spirv_reflect_constants(reflector *state) {
    const ush_reflect_options *options = &state->builder->options;
    uint64_t origin = state->index.input.bytes.origin;
    key_map given = {0}, found = {0};
    if (options->specialization_count && !options->specializations)
        return FAIL(state->job, USH_ERROR_ARGUMENT, origin,
                    "the options count specializations but have none");
    for (uint32_t i = 0; i < options->specialization_count; i++) {
        const ush_specialization *choice = &options->specializations[i];
        if (choice->kind < USH_SCALAR_BOOL || choice->kind > USH_SCALAR_FLOAT)
            return FAIL(state->job, USH_ERROR_ARGUMENT, origin,
                        "the value for specialization constant %u is not a bool, an integer or a float",
                        choice->id);
        if (!ushi_key_map_set(&given, &state->job->scratch, choice->id, i))
            return false;
    }
    for (uint32_t i = 0; i < state->index.specializable.count; i++)
        if (!reflect_constant(state, instruction_at(&state->index, state->index.specializable.items[i]),
                              &given, &found))
            return false;
    for (uint32_t i = 0; i < options->specialization_count; i++)
        if (ushi_key_map_get(&found, options->specializations[i].id) == USH_NONE)
            ushi_warn(state->job, origin, "the shader has no specialization constant with id %u",
                      options->specializations[i].id);
    return true;
}
