/* Runs polynomial.comp and checks its results: `compute polynomial.spv`. No set, binding, size or offset is
 * written here. They come from polynomial.h, which `unshade header` makes as part of the build. */
#include "compute.h"

#include "../example.h"
#include "polynomial.h"

enum { POINT_COUNT = 101 };
static const polynomial_Curve curve = {
    .bias = 1000, .coefficients = {{.value = 2}, {.value = -7}, {.value = 5}, {.value = 11}}};
static const polynomial_Pass pass = {.scale = -3};
#define TERMS (sizeof curve.coefficients / sizeof *curve.coefficients)

_Noreturn void fail(const char *problem) {
    fprintf(stderr, "Failed: %s\n", problem);
    exit(1);
}

static int32_t point(uint32_t index) {
    return (int32_t)index - POINT_COUNT / 2;
}

static void write_inputs(const compute_pipeline *pipeline) {
    *(polynomial_Curve *)buffer_at(pipeline, POLYNOMIAL_CURVE_SET, POLYNOMIAL_CURVE_BINDING) = curve;
    polynomial_Points *points = buffer_at(pipeline, POLYNOMIAL_POINTS_SET, POLYNOMIAL_POINTS_BINDING);
    polynomial_Point *items = (void *)((char *)points + POLYNOMIAL_POINTS_ITEMS_OFFSET);
    points->count = POINT_COUNT;
    for (uint32_t i = 0; i < POINT_COUNT; i++)
        items[i].x = point(i);
}

static unsigned count_right_results(const compute_pipeline *pipeline) {
    const polynomial_results_element *values =
        buffer_at(pipeline, POLYNOMIAL_RESULTS_SET, POLYNOMIAL_RESULTS_BINDING);
    unsigned right = 0;
    for (uint32_t i = 0; i < POINT_COUNT; i++) {
        int32_t sum = 0;
        for (size_t term = 0; term < TERMS; term++)
            sum = sum * point(i) + curve.coefficients[term].value;
        right += values[i] == sum * pass.scale + curve.bias;
    }
    return right;
}

/* The constants get the values that the header was written with. */
static const ush_reflection *reflect(const char *path, const ush_buffer *code) {
    const ush_specialization values[] = {
        {POLYNOMIAL_CONSTANT3_ID, USH_SCALAR_UINT, {.unsigned_integer = POLYNOMIAL_WORKGROUP_SIZE_X}},
        {POLYNOMIAL_TERMS_ID, USH_SCALAR_UINT, {.unsigned_integer = TERMS}},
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
    dispatch(&device, &pipeline, &pass, POINT_COUNT);
    unsigned right = count_right_results(&pipeline);

    destroy_pipeline(&device, &pipeline);
    close_gpu(&device);
    ush_reflection_free(reflection);
    ush_buffer_free(&code);
    printf("%u of %d results are right, with %u validation messages\n", right, POINT_COUNT,
           device.validation_messages);
    return right != POINT_COUNT || device.validation_messages;
}
