#include "wrappers/ordeal.h"

#include <unshade/sources.h>

static ush_status read_program(ush_context *context, const ush_shader *shader, ush_error *error) {
    ush_buffer listing = {0};
    const ush_reflection *reflection = NULL;
    ush_status status = ush_list(context, shader, NULL, ush_buffer_writer(&listing), error);
    if (!status)
        status = ush_reflect(context, shader, NULL, &reflection, error);
    ush_buffer_free(&listing);
    ush_reflection_free(reflection);
    return status;
}

static ush_status read_sources(ush_context *context, const ush_shader *shader, ush_error *error) {
    const ush_sources *sources;
    ush_status status = ush_read_sources(context, shader, NULL, &sources, error);
    ush_sources_free(sources);
    return status;
}

ush_status read_every_way(ush_context *context, fixture file, ush_error *error) {
    ush_shader *shader;
    const ush_info *info = NULL;
    ush_status status = ush_open(context, file.data, file.size, &shader, error);
    if (!status)
        status = ush_shader_format(shader) == USH_FORMAT_UNKNOWN
                     ? read_sources(context, shader, error)
                     : ush_describe(context, shader, &info, error);
    if (!status && ush_shader_format(shader) == USH_FORMAT_DXIL)
        status = read_program(context, shader, error);
    ush_info_free(info);
    ush_close(shader);
    return status;
}

static ush_status attempt(ush_context *context, void *file) {
    return read_every_way(context, *(fixture *)file, NULL);
}

static bool is_refused(fixture copy) {
    ush_error error;
    ush_status status = read_every_way(NULL, copy, &error);
    assert_int_not_equal(status, USH_ERROR_MEMORY);
    assert_true(!status || error.message[0]);
    free_fixture(&copy);
    return status != USH_OK;
}

void survive_ordeal(fixture file, size_t needed, uint64_t seed) {
    sweep_allocation_failures(attempt, &file);
    for (size_t size = 1; size < needed; size += size < 64 ? 1 : 7)
        assert_true(is_refused(copy_fixture(file.data, size)));
    size_t refused = 0;
    for (int round = 0; round < 3000; round++) {
        fixture copy = copy_fixture(file.data, file.size);
        /* Much of a PDB is padding, so aim at the bytes that are not. */
        size_t at = random_below(&seed, file.size);
        for (int tries = 0; tries < 16 && !file.data[at]; tries++)
            at = random_below(&seed, file.size);
        copy.data[round % 4 ? at : at | (at + 4 < file.size ? 3 : 0)] = (uint8_t)random_bits(&seed);
        refused += is_refused(copy);
    }
    assert_true(refused > 0);
}
