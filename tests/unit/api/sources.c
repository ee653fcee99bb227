#include "support/support.h"

#include <string.h>
#include <unshade/sources.h>
#include <zlib.h>

static const struct {
    const char *name;
    bool has_arguments;
} samples[] = {{"embedded/debug.dxil", true},  {"embedded/full.pdb", true},    {"embedded/slim.pdb", true},
               {"embedded/source.spv", false}, {"embedded/opencl.spv", false}, {"embedded/vulkan.spv", true}};
enum { SAMPLE_COUNT = sizeof samples / sizeof samples[0] };

static bool unpack(void *calls, const void *packed, size_t packed_size, void *bytes, size_t size) {
    uLongf given = (uLongf)size;
    ++*(unsigned *)calls;
    return uncompress(bytes, &given, packed, (uLong)packed_size) == Z_OK && given == size;
}

static ush_status read_sources(ush_context *context, const fixture *file, const ush_sources **sources,
                               ush_error *error) {
    unsigned calls = 0;
    ush_sources_options options = {sizeof options, unpack, &calls};
    ush_shader *shader;
    *sources = NULL;
    ush_status status = ush_open(context, file->data, file->size, &shader, error);
    if (!status)
        status = ush_read_sources(context, shader, &options, sources, error);
    ush_close(shader);
    assert_true(calls <= 1);
    return status;
}

static const ush_sources *sources_of(const char *name) {
    fixture file = load_fixture(name);
    ush_sources_options options = {sizeof options, unpack, &(unsigned){0}};
    ush_shader *shader;
    const ush_sources *sources;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_read_sources(NULL, shader, &options, &sources, &error), &error);
    ush_close(shader);
    free_fixture(&file);
    return sources;
}

static void assert_file(const ush_source_file *file, const char *name, const char *original) {
    fixture expected = load_fixture(original);
    assert_non_null(strstr(file->name, name));
    assert_int_equal(file->size, expected.size);
    assert_memory_equal(file->text, expected.data, expected.size);
    assert_int_equal(file->text[file->size], 0);
    free_fixture(&expected);
}

static void every_form_gives_the_files_that_were_compiled(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const ush_sources *sources = sources_of(samples[i].name);
        assert_int_equal(sources->file_count, 2);
        assert_file(sources->files[0], "embedded.hlsl", "source/embedded.hlsl");
        assert_file(sources->files[1], "embedded.hlsli", "source/embedded.hlsli");
        assert_string_equal(sources->main_file, "embedded.hlsl");
        assert_string_equal(sources->entry_point, "shade");
        assert_int_equal(sources->define_count, samples[i].has_arguments ? 2 : 0);
        if (samples[i].has_arguments) {
            assert_string_equal(sources->profile, "ps_6_0");
            assert_string_equal(sources->defines[0], "GAIN=2");
            assert_string_equal(sources->arguments[0], "-E");
        }
        ush_sources_free(sources);
    }
}

static void a_shader_without_source_has_no_files(void **state) {
    (void)state;
    const ush_sources *sources = sources_of("dxil/cs_atomics.opt.dxil");
    ush_error error;
    assert_int_equal(sources->file_count + sources->argument_count, 0);
    assert_null(sources->main_file);
    ush_sources_free(sources);
    assert_error(ush_read_sources(NULL, NULL, NULL, &sources, &error), &error, USH_ERROR_ARGUMENT, "NULL");
    assert_null(sources);
}

static void compressed_sources_need_the_callback(void **state) {
    (void)state;
    fixture file = load_fixture("embedded/slim.pdb");
    ush_shader *shader;
    const ush_sources *sources;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_error(ush_read_sources(NULL, shader, NULL, &sources, &error), &error, USH_ERROR_UNSUPPORTED,
                 "`inflate` callback");
    assert_null(sources);
    ush_close(shader);
    free_fixture(&file);
}

/* The size that SRCI claims is the last word but one before its zlib stream. */
static void claim_size(fixture *file, uint32_t size) {
    static const uint8_t count_and_stream[] = {2, 0, 0, 0, 0x78};
    size_t at = 4;
    while (memcmp(file->data + at, count_and_stream, sizeof count_and_stream) != 0)
        assert_true(++at + sizeof count_and_stream < file->size);
    for (size_t i = 0; i < 4; i++)
        file->data[at - 4 + i] = (uint8_t)(size >> 8 * i);
}

static void a_claimed_size_is_not_trusted(void **state) {
    (void)state;
    fixture file = load_fixture("embedded/slim.pdb");
    const ush_sources *sources;
    ush_context *context;
    ush_error error;
    assert_int_equal(ush_context_create(&(ush_context_options){.max_memory = 200000}, &context), USH_OK);
    assert_ok(read_sources(context, &file, &sources, &error), &error);
    ush_sources_free(sources);
    claim_size(&file, 250000);
    assert_error(read_sources(context, &file, &sources, &error), &error, USH_ERROR_LIMIT, "memory");
    assert_error(read_sources(NULL, &file, &sources, &error), &error, USH_ERROR_MALFORMED, "damaged");
    claim_size(&file, UINT32_MAX);
    assert_error(read_sources(NULL, &file, &sources, &error), &error, USH_ERROR_MALFORMED,
                 "more than its stream");
    ush_context_free(context);
    free_fixture(&file);
}

static ush_status attempt(ush_context *context, void *file) {
    const ush_sources *sources;
    ush_status status = read_sources(context, file, &sources, NULL);
    assert_int_equal(sources ? sources->file_count : 0, status ? 0 : 2);
    ush_sources_free(sources);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        fixture file = load_fixture(samples[i].name);
        sweep_allocation_failures(attempt, &file);
        free_fixture(&file);
    }
}

static void damage_gives_a_result_or_a_message(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        fixture original = load_fixture(samples[i].name);
        unsigned refusals = 0;
        for (int round = 0; round < 3000; round++) {
            fixture file = copy_fixture(original.data,
                                        round % 16 ? original.size : 1 + random_below(&seed, original.size));
            for (size_t left = 1 + random_below(&seed, 4); left; left--)
                file.data[random_below(&seed, file.size)] =
                    (uint8_t)(random_bits(&seed) >> (round % 2 ? 56 : 62));
            const ush_sources *sources;
            ush_error error;
            ush_status status = read_sources(NULL, &file, &sources, &error);
            assert_true(status ? !sources && error.message[0] : sources != NULL);
            for (uint32_t each = 0; sources && each < sources->file_count; each++)
                assert_true(strlen(sources->files[each]->text) <= sources->files[each]->size);
            refusals += status != USH_OK;
            ush_sources_free(sources);
            free_fixture(&file);
        }
        assert_in_range(refusals, 1, 2999);
        free_fixture(&original);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_files_that_were_compiled),
        cmocka_unit_test(a_shader_without_source_has_no_files),
        cmocka_unit_test(compressed_sources_need_the_callback),
        cmocka_unit_test(a_claimed_size_is_not_trusted),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(damage_gives_a_result_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
