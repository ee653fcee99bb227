/* Runs polynomial.comp and checks its results: `compute polynomial.spv`. This file knows the shader's names
 * and its two constants' ids. Every set, binding, size, offset and stride comes from reflection. */
#include "compute.h"

#include "../example.h"

#include <string.h>

enum { WORKGROUP_WIDTH_ID = 3, TERMS_ID = 7 };
enum { WORKGROUP_WIDTH = 4, TERMS = 4, POINT_COUNT = 101, BIAS = 1000, SCALE = -3 };
static const int32_t coefficients[TERMS] = {2, -7, 5, 11};

_Noreturn void fail(const char *problem) {
    fprintf(stderr, "Failed: %s\n", problem);
    exit(1);
}

/* A value in memory that the shader sees. */
typedef struct place {
    uint8_t *bytes;
    const ush_type *type;
} place;

static bool is_named(const char *name, const char *wanted) {
    return name && strcmp(name, wanted) == 0;
}

static place buffer(const compute_pipeline *pipeline, const char *name) {
    for (uint32_t i = 0; i < pipeline->reflection->resource_count; i++)
        if (is_named(pipeline->reflection->resources[i]->name, name))
            return (place){pipeline->buffers[i].bytes, pipeline->reflection->resources[i]->block->type};
    fail("the shader lacks a buffer");
}

static place push_constants(compute_pipeline *pipeline) {
    if (!pipeline->reflection->push_constants_count)
        fail("the shader has no push constants");
    return (place){pipeline->push_bytes, pipeline->reflection->push_constants[0]->block->type};
}

static place member(place whole, const char *name) {
    for (uint32_t i = 0; i < whole.type->member_count; i++)
        if (is_named(whole.type->members[i]->name, name))
            return (place){whole.bytes + whole.type->members[i]->offset, whole.type->members[i]->type};
    fail("the shader lacks a member");
}

static place element(place array, uint32_t index) {
    if (array.type->kind != USH_TYPE_ARRAY || (array.type->length && index >= array.type->length))
        fail("an array is too short");
    return (place){array.bytes + (size_t)index * array.type->array_stride, array.type->element};
}

static void store(place to, int32_t value) {
    memcpy(to.bytes, &value, sizeof value);
}

static int32_t load(place from) {
    int32_t value;
    memcpy(&value, from.bytes, sizeof value);
    return value;
}

static int32_t point(uint32_t index) {
    return (int32_t)index - POINT_COUNT / 2;
}

static void write_inputs(compute_pipeline *pipeline) {
    place curve = buffer(pipeline, "curve"), points = buffer(pipeline, "points");
    store(member(curve, "bias"), BIAS);
    for (uint32_t i = 0; i < TERMS; i++)
        store(element(member(curve, "coefficients"), i), coefficients[i]);
    store(member(points, "count"), POINT_COUNT);
    for (uint32_t i = 0; i < POINT_COUNT; i++)
        store(member(element(member(points, "items"), i), "x"), point(i));
    store(member(push_constants(pipeline), "scale"), SCALE);
}

static unsigned count_right_results(const compute_pipeline *pipeline) {
    place values = member(buffer(pipeline, "results"), "values");
    unsigned right = 0;
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        int32_t sum = 0;
        for (uint32_t term = 0; term < TERMS; term++)
            sum = sum * point(i) + coefficients[term];
        right += load(element(values, i)) == sum * SCALE + BIAS;
    }
    return right;
}

static const ush_reflection *reflect(const char *path, const ush_buffer *code) {
    const ush_specialization values[] = {
        {WORKGROUP_WIDTH_ID, USH_SCALAR_UINT, {.unsigned_integer = WORKGROUP_WIDTH}},
        {TERMS_ID, USH_SCALAR_UINT, {.unsigned_integer = TERMS}},
    };
    ush_reflect_options options = {.size = sizeof options,
                                   .specializations = values,
                                   .specialization_count = sizeof values / sizeof *values};
    ush_shader *shader;
    const ush_reflection *reflection;
    ush_error error;
    if (ush_open(NULL, code->data, code->size, &shader, &error) ||
        ush_reflect(NULL, shader, &options, &reflection, &error))
        exit(report(path, &error));
    ush_close(shader);
    return reflection;
}

int main(int argc, char **argv) {
    ush_buffer code = read_argument(argc, argv);
    const ush_reflection *reflection = reflect(argv[1], &code);
    gpu device;
    compute_pipeline pipeline;
    open_gpu(&device);
    create_pipeline(&device, &code, reflection, POINT_COUNT, &pipeline);

    write_inputs(&pipeline);
    dispatch(&device, &pipeline, POINT_COUNT);
    unsigned right = count_right_results(&pipeline);

    destroy_pipeline(&device, &pipeline);
    close_gpu(&device);
    ush_reflection_free(reflection);
    ush_buffer_free(&code);
    printf("%u of %d results are right, with %u validation messages\n", right, POINT_COUNT,
           device.validation_messages);
    return right != POINT_COUNT || device.validation_messages;
}
