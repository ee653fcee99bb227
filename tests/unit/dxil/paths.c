/* The bitcode reader's vector paths give what its portable ones do, on sound and on damaged programs. */
#include "support/support.h"

#include <stdlib.h>
#include <string.h>
#include <unshade/container.h>

typedef struct outcome {
    ush_buffer text;
    ush_error listing, reflecting;
    uint64_t uses;
} outcome;

static void fold(uint64_t *sum, uint64_t value) {
    *sum = *sum * 31 + value;
}

static uint64_t fold_uses(const ush_reflection *reflection) {
    uint64_t sum = 1;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        uint32_t members = resource->block && resource->block->type ? resource->block->type->member_count : 0;
        fold(&sum, resource->binding);
        for (uint32_t use = 0; use < resource->use_count; use++) {
            fold(&sum, resource->uses[use]->access);
            for (uint32_t member = 0; member < members; member++)
                fold(&sum, resource->uses[use]->members_used[member]);
        }
    }
    return sum;
}

static outcome read_file(bool portable_only, const void *data, size_t size) {
    outcome result = {0};
    ush_context *context;
    ush_shader *shader;
    const ush_reflection *reflection;
    ush_context_options options = {.size = sizeof options, .portable_only = portable_only};
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    assert_ok(ush_open(context, data, size, &shader, &result.listing), &result.listing);
    (void)ush_list(context, shader, NULL, ush_buffer_writer(&result.text), &result.listing);
    if (!ush_reflect(context, shader, NULL, &reflection, &result.reflecting)) {
        result.uses = fold_uses(reflection);
        ush_reflection_free(reflection);
    }
    ush_close(shader);
    ush_context_free(context);
    return result;
}

/* Gives whether the file could be listed. */
static bool compare_paths(const void *data, size_t size) {
    outcome wide = read_file(false, data, size), portable = read_file(true, data, size);
    assert_string_equal(wide.listing.message, portable.listing.message);
    assert_int_equal(wide.listing.offset, portable.listing.offset);
    assert_string_equal(wide.reflecting.message, portable.reflecting.message);
    assert_int_equal(wide.uses, portable.uses);
    assert_int_equal(wide.text.size, portable.text.size);
    if (wide.text.size)
        assert_memory_equal(wide.text.data, portable.text.data, wide.text.size);
    ush_buffer_free(&wide.text);
    ush_buffer_free(&portable.text);
    return !wide.listing.status;
}

static void both_paths_agree(void **state) {
    static const char *const names[] = {"dxil/cs_atomics.opt.dxil", "dxil/cs_float_constants.opt.dxil",
                                        "dxil/lib_ray_stages.opt.dxil", "dxil/link_textured_ps.opt.dxil",
                                        "dxil/rare_constructs.opt.dxil"};
    (void)state;
    uint64_t seed = 9;
    unsigned refused = 0;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        fixture file = load_fixture(names[i]);
        ush_container container;
        ush_part code;
        assert_true(compare_paths(file.data, file.size));
        assert_int_equal(ush_container_open(file.data, file.size, &container, NULL), USH_OK);
        assert_true(ush_container_find(&container, "DXIL", &code));
        for (int round = 0; round < 200; round++) {
            uint8_t *byte = &file.data[code.offset + 32 + random_below(&seed, code.size - 32)];
            uint8_t bit = (uint8_t)(1 << random_below(&seed, 8));
            *byte ^= bit;
            refused += !compare_paths(file.data, file.size);
            *byte ^= bit;
        }
        free(file.data);
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_paths_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
