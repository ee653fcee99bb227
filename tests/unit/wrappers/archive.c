#include "support/support.h"

#include "base/bytes.h"
#include "support/verbs.h"

#include <stdio.h>
#include <unshade/archive.h>

static const ush_archive_options with_streams = {sizeof with_streams, unpack_stand_in, NULL};

static const ush_archive *open_bytes(const void *data, size_t size) {
    const ush_archive *archive;
    ush_error error;
    assert_ok(ush_open_archive(NULL, data, size, &with_streams, &archive, &error), &error);
    return archive;
}

static void append(ush_buffer *out, const void *bytes, size_t size) {
    assert_true(ush_buffer_writer(out).write(out, bytes, size));
}

static void append_name(ush_buffer *out, const char *name) {
    append(out, " ", out->size != 0);
    append(out, name ? name : "-", name ? strlen(name) : 1);
}

/* With `indexes` NULL, of all the members. */
static void assert_names(const ush_archive *archive, const uint32_t *indexes, uint32_t count,
                         const char *expected) {
    ush_buffer names = {0};
    for (uint32_t i = 0; i < (indexes ? count : archive->member_count); i++)
        append_name(&names, archive->members[indexes ? indexes[i] : i]->name);
    assert_string_equal(names.size ? names.data : "", expected);
    ush_buffer_free(&names);
}

static void assert_chosen(const ush_archive *archive, const char *name, const char *expected) {
    uint32_t indexes[16], count;
    ush_error error;
    assert_ok(ush_find_members(archive, name, indexes, &count, &error), &error);
    assert_names(archive, indexes, count, expected);
}

static void assert_wrappers(const ush_archive *archive, uint32_t index, const char *expected) {
    ush_shader *shader;
    ush_error error;
    ush_buffer kinds = {0};
    assert_ok(ush_open_member(NULL, archive, index, &shader, &error), &error);
    assert_ok(ush_verify(NULL, shader, &error), &error);
    for (uint32_t i = 0; ush_shader_wrapper(shader, i); i++)
        append_name(&kinds, ush_wrapper_kind_name(ush_shader_wrapper(shader, i)->kind));
    assert_string_equal(kinds.size ? kinds.data : "", expected);
    ush_buffer_free(&kinds);
    ush_close(shader);
}

/* The fixtures' shaders are told apart by one number: a count of registers, or a constant's. */
static uint32_t number_of(const ush_archive_member *member) {
    return member->data[member->size - 8];
}

static void each_version_of_effect_has_the_same_members(void **state) {
    (void)state;
    static const char *const files[] = {"archives/effect_2.fxo", "archives/effect_4.fxo",
                                        "archives/effect_5.fxo"};
    static const uint32_t numbers[] = {3, 4, 5, 1, 2};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fixture file = load_fixture(files[i]);
        const ush_archive *archive = open_bytes(file.data, file.size);
        assert_false(ush_is_bare_shader(file.data, file.size));
        assert_int_equal(archive->kind, USH_ARCHIVE_EFFECT);
        assert_names(archive, NULL, 0, "skin lights[0] lights[2] Draw/Main/vertex Draw/Main/fragment");
        for (uint32_t k = 0; k < archive->member_count; k++) {
            assert_ptr_equal(archive->members[k]->data, file.data + archive->members[k]->offset);
            assert_int_equal(number_of(archive->members[k]), numbers[k]);
            assert_wrappers(archive, k, "effect");
        }
        const ush_effect_pass *const *passes = archive->passes;
        assert_int_equal(archive->pass_count, 3);
        assert_string_equal(passes[1]->name, "Draw/pass1");
        assert_names(archive, passes[1]->members, passes[1]->member_count, "skin lights[2]");
        assert_string_equal(passes[2]->name, i == 2 ? "Tools/Pick/Any" : "Pick/Any");
        assert_true(!passes[0]->is_incomplete && !passes[1]->is_incomplete && passes[2]->is_incomplete);
        ush_archive_free(archive);
        free_fixture(&file);
    }
}

static void a_library_lists_as_its_header_and_then_its_functions(void **state) {
    (void)state;
    fixture file = load_fixture("archives/library.fxo");
    const ush_archive *archive = open_bytes(file.data, file.size);
    assert_int_equal(archive->kind, USH_ARCHIVE_LIBRARY);
    assert_names(archive, NULL, 0, "Shade Clear");
    ush_buffer whole = {0}, pieces = {0};
    ush_shader *shader;
    ush_error error;
    ush_list_options header = {sizeof header, USH_LIST_LIBRARY_HEADER};
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&whole), &error), &error);
    assert_ok(ush_list(NULL, shader, &header, ush_buffer_writer(&pieces), &error), &error);
    ush_close(shader);
    assert_string_equal(pieces.data,
                        "//\n// Library:  flags 0, 2 functions:\n//   0  Shade\n//   1  Clear\n//\n"
                        "// Created by:  our tests\n//\n");
    for (uint32_t i = 0; i < 2; i++) {
        assert_ok(ush_open_member(NULL, archive, i, &shader, &error), &error);
        assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&pieces), &error), &error);
        ush_close(shader);
    }
    assert_string_equal(whole.data, pieces.data);
    assert_non_null(strstr(
        whole.data,
        "// Shade                SV_TARGET                              o0    1   xyzw out float4\n"
        "// turn                                       v0    3   xy     o1    3   xy   inout float2x3\n"));
    assert_non_null(strstr(whole.data, "(return: no, parameters: 0)"));
    ush_buffer_free(&whole);
    ush_buffer_free(&pieces);
    ush_archive_free(archive);
    free_fixture(&file);
}

static void arrays_may_hold_other_data_and_effects(void **state) {
    (void)state;
    fixture file = load_fixture("archives/arrays.array");
    const ush_archive *archive = open_bytes(file.data, file.size);
    assert_int_equal(archive->kind, USH_ARCHIVE_ARRAYS);
    assert_names(archive, NULL, 0,
                 "plain behind fx/skin fx/lights[0] fx/lights[2] fx/Draw/Main/vertex fx/Draw/Main/fragment");
    assert_int_equal(archive->members[1]->array->line, 3);
    assert_true(archive->members[1]->offset == USH_NO_OFFSET);
    assert_wrappers(archive, 0, "array");
    assert_wrappers(archive, 1, "array other_data");
    assert_wrappers(archive, 2, "array effect");
    assert_chosen(archive, "fx/lights", "fx/lights[0] fx/lights[2]");
    assert_chosen(archive, "fx/Draw/pass1", "fx/skin fx/lights[2]");
    assert_chosen(archive, "fx/Draw", "fx/skin fx/lights[2] fx/Draw/Main/vertex fx/Draw/Main/fragment");
    assert_chosen(archive, "2", "behind");
    static const char *const absent[] = {"f", "0", "8", "", "table"};
    uint32_t indexes[16], count;
    ush_error error;
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        assert_error(ush_find_members(archive, absent[i], indexes, &count, &error), &error,
                     USH_ERROR_NOT_FOUND, "it has 7: plain, behind");
    ush_archive_free(archive);
    free_fixture(&file);
}

static void shared_names_are_numbered(void **state) {
    (void)state;
#define MODULE "{0x07230203, 0x10000, 0, 1, 0, 0x3000e, 0, 1};"
    static const char text[] = "a[] = " MODULE "b[] = " MODULE "a[] = " MODULE MODULE;
    const ush_archive *archive = open_bytes(text, strlen(text));
    assert_names(archive, NULL, 0, "a#1 b a#3 array4");
    assert_chosen(archive, "a", "a#1 a#3");
    assert_chosen(archive, "a#3", "a#3");
    ush_archive_free(archive);
}

static void a_scan_finds_each_format_and_looks_inside_streams(void **state) {
    (void)state;
    fixture file = load_fixture("archives/engine.bin"),
            smolv = load_fixture("smolv/gs_line_topologies.v1.smolv");
    const ush_archive *archive = open_bytes(file.data, file.size), *without_streams;
    char names[64];
    (void)snprintf(names, sizeof names, "0x00000005 0x00000046 0x0000005a 0x%08x/0x00000002",
                   (unsigned)(0x5a + smolv.size));
    assert_int_equal(archive->kind, USH_ARCHIVE_SCANNED);
    assert_names(archive, NULL, 0, names);
    assert_int_equal(archive->members[2]->size, smolv.size);
    assert_wrappers(archive, 2, "other_data smolv");
    assert_wrappers(archive, 3, "other_data");
    assert_int_equal(ush_open_archive(NULL, file.data, file.size, NULL, &without_streams, NULL), USH_OK);
    assert_int_equal(without_streams->member_count, 3);
    ush_archive_free(without_streams);
    ush_archive_free(archive);
    free_fixture(&smolv);
    free_fixture(&file);
}

static void one_shader_is_one_member_with_no_name(void **state) {
    (void)state;
    static const struct {
        const char *file, *wrappers;
        bool is_bare;
    } cases[] = {{"spirv/particles.spv", "", true},
                 {"dxbc/ps_level9.dxbc", "", true},
                 {"wrapped/spirv.v11.bgfx", "bgfx", true},
                 {"wrapped/words.array", "array", false},
                 {"wrapped/smolv.hex", "hex_text smolv", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = load_fixture(cases[i].file);
        const ush_archive *archive = open_bytes(file.data, file.size);
        assert_int_equal(ush_is_bare_shader(file.data, file.size), cases[i].is_bare);
        assert_int_equal(archive->kind, USH_ARCHIVE_NONE);
        assert_names(archive, NULL, 0, "-");
        assert_wrappers(archive, 0, cases[i].wrappers);
        ush_shader *shader;
        assert_int_equal(ush_open_member(NULL, archive, 1, &shader, NULL), USH_ERROR_ARGUMENT);
        ush_archive_free(archive);
        free_fixture(&file);
    }
}

static void a_file_with_no_shader_is_refused_as_foreign(void **state) {
    (void)state;
    static const char table[] = "int table[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};";
    const ush_archive *archive;
    ush_error error;
    for (size_t size = 0; size <= sizeof table; size++) {
        assert_error(ush_open_archive(NULL, table, size, NULL, &archive, &error), &error, USH_ERROR_FORMAT,
                     size ? "not a" : "");
        assert_null(archive);
    }
}

static void every_cut_of_an_effect_is_refused(void **state) {
    (void)state;
    static const char *const files[] = {"archives/effect_2.fxo", "archives/effect_5.fxo"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fixture file = load_fixture(files[i]);
        const ush_archive *archive;
        ush_error error;
        for (size_t size = 4; size < file.size; size++) {
            assert_error(ush_open_archive(NULL, file.data, size, NULL, &archive, &error), &error,
                         USH_ERROR_MALFORMED, "truncated");
            assert_true(error.offset <= size);
        }
        free_fixture(&file);
    }
}

/* Whatever a field holds, the members stay inside the file. */
static void any_word_of_a_table_may_be_damaged(void **state) {
    (void)state;
    static const char *const files[] = {"archives/effect_2.fxo", "archives/effect_4.fxo",
                                        "archives/effect_5.fxo", "archives/library.fxo"};
    static const uint32_t values[] = {0, 1, 7, 0x40000001, UINT32_MAX - 3, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fixture file = load_fixture(files[i]);
        size_t refused = 0;
        for (size_t step = COUNT_OF(values); step < file.size / 4 * COUNT_OF(values); step++) {
            fixture copy = copy_fixture(file.data, file.size);
            store32(copy.data + step / COUNT_OF(values) * 4, values[step % COUNT_OF(values)]);
            trial run = {.data = copy.data, .size = copy.size, .writer = discarding_writer()};
            refused += run_verb(&run, find_verb("members")) == USH_ERROR_MALFORMED;
            assert_int_not_equal(run.error.status, USH_ERROR_MEMORY);
            const ush_archive *archive;
            ush_open_archive(NULL, copy.data, copy.size, NULL, &archive, NULL);
            for (uint32_t k = 0; archive && k < archive->member_count; k++)
                assert_true(archive->members[k]->offset + archive->members[k]->size <= copy.size);
            ush_archive_free(archive);
            free_fixture(&copy);
        }
        assert_true(refused > 50);
        free_fixture(&file);
    }
}

static bool unpack_without_end(void *user, ush_packing packing, const void *packed, size_t size,
                               ush_writer out, size_t *used) {
    static const uint8_t zeros[4096];
    (void)packing, (void)packed, (void)size;
    *used = 1;
    while (out.write(out.user, zeros, sizeof zeros))
        *(size_t *)user += sizeof zeros;
    return false;
}

static void a_stream_stops_at_the_input_limit(void **state) {
    (void)state;
    size_t taken = 0;
    ush_context_options limits = {.size = sizeof limits, .max_input = 1 << 20};
    ush_archive_options options = {sizeof options, unpack_without_end, &taken};
    ush_context *context;
    const ush_archive *archive;
    ush_error error;
    assert_int_equal(ush_context_create(&limits, &context), USH_OK);
    assert_error(ush_open_archive(context, "\0\x1f\x8b\x08\0", 5, &options, &archive, &error), &error,
                 USH_ERROR_LIMIT, "unpacks to more");
    assert_int_equal(error.limit, USH_LIMIT_INPUT);
    assert_int_equal(error.offset, 1);
    assert_int_equal(taken, 1 << 20);
    ush_context_free(context);
}

static size_t find_one_smolv(const ush_buffer *input, size_t step) {
    ush_scanner scanner = {0};
    size_t size = 0;
    for (size_t end = 0; end < input->size;) {
        end += MIN(step, input->size - end);
        ush_scan_feed(&scanner, input->data + scanner.position, end - (size_t)scanner.position,
                      end < input->size);
        ush_find find;
        for (ush_packing packing; ush_scan_next_packed(&scanner, &find, &packing);) {
            assert_true(packing != USH_PACKING_SMOLV || !size);
            size = packing == USH_PACKING_SMOLV ? find.size : size;
        }
    }
    return size;
}

/* One that is cut short comes first, and must not swallow it. */
static void smolv_of_each_encoding_is_measured_exactly(void **state) {
    (void)state;
    static const char *const files[] = {"smolv/cs_atomics.v1.smolv", "smolv/cs_atomics.v0.smolv",
                                        "smolv/cs_atomics.unity2017.smolv",
                                        "smolv/link_textured_ps.unity2017.smolv"};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fixture file = load_fixture(files[i]);
        ush_buffer input = {0};
        append(&input, file.data, file.size - 20);
        append(&input, file.data, file.size);
        assert_int_equal(find_one_smolv(&input, SIZE_MAX), file.size);
        for (int k = 0; k < 9000; k++)
            append(&input, &(uint8_t){(uint8_t)random_bits(&seed)}, 1);
        assert_int_equal(find_one_smolv(&input, SIZE_MAX), file.size);
        assert_int_equal(find_one_smolv(&input, 7), file.size);
        /* A caller of the plain cursor hands its finds to a driver. */
        ush_scanner scanner = {0};
        ush_find find;
        ush_scan_feed(&scanner, input.data, input.size, false);
        assert_false(ush_scan_next(&scanner, &find));
        ush_buffer_free(&input);
        free_fixture(&file);
    }
}

/* The search filters blocks before it compares, so each mark is tried at each place in them. */
static void every_mark_is_seen_at_every_offset(void **state) {
    (void)state;
    static const char *const streams[] = {"\x28\xb5\x2f\xfd", "\x1f\x8b\x08x",    "\x78\x01xx",
                                          "\x78\x5e\xff\xff", "\x78\x9c\x03\x01", "\x78\xda\x80\x80"};
    static const uint32_t versions[] = {0xfffe0101, 0xffff0200, 0xfffe0300};
    for (size_t at = 0; at < 1100; at++) {
        for (size_t i = 0; i < COUNT_OF(streams) + COUNT_OF(versions); i++) {
            uint8_t bytes[1120] = {0};
            if (i < COUNT_OF(streams)) {
                memcpy(bytes + at, streams[i], 4);
            } else {
                uint32_t version = versions[i - COUNT_OF(streams)];
                const uint32_t mov[] = {version, version & 0x200 ? 0x2000001 : 1, 0x800f0000, 0xa0e40000,
                                        0xffff};
                for (size_t k = 0; k < COUNT_OF(mov); k++)
                    store32(bytes + at + k * 4, mov[k]);
            }
            ush_scanner scanner = {0};
            ush_find find;
            ush_packing packing;
            ush_scan_feed(&scanner, bytes, sizeof bytes, false);
            assert_true(ush_scan_next_packed(&scanner, &find, &packing));
            assert_int_equal(find.offset, at);
            assert_int_equal(packing,
                             i < COUNT_OF(streams) ? USH_PACKING_ZSTD + MIN(i, 2) : USH_PACKING_NONE);
        }
    }
}

/* A version token comes by chance once in 100 MB, so here one comes every 64 bytes. */
static void random_data_holds_no_direct3d_9_shader(void **state) {
    (void)state;
    static const uint32_t versions[] = {0xfffe0101, 0xffff0101, 0xffff0104,
                                        0xfffe0200, 0xffff0201, 0xffff0300};
    static uint8_t bytes[16 << 20];
    uint64_t seed = 2;
    for (size_t at = 0; at < sizeof bytes; at += 8)
        store64(bytes + at, random_bits(&seed));
    for (size_t at = 0; at < sizeof bytes; at += 64)
        store32(bytes + at + random_below(&seed, 60), versions[random_below(&seed, COUNT_OF(versions))]);
    ush_scanner scanner = {0};
    ush_find find;
    ush_scan_feed(&scanner, bytes, sizeof bytes, false);
    assert_false(ush_scan_next(&scanner, &find));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_version_of_effect_has_the_same_members),
        cmocka_unit_test(a_library_lists_as_its_header_and_then_its_functions),
        cmocka_unit_test(arrays_may_hold_other_data_and_effects),
        cmocka_unit_test(shared_names_are_numbered),
        cmocka_unit_test(a_scan_finds_each_format_and_looks_inside_streams),
        cmocka_unit_test(one_shader_is_one_member_with_no_name),
        cmocka_unit_test(a_file_with_no_shader_is_refused_as_foreign),
        cmocka_unit_test(every_cut_of_an_effect_is_refused),
        cmocka_unit_test(any_word_of_a_table_may_be_damaged),
        cmocka_unit_test(a_stream_stops_at_the_input_limit),
        cmocka_unit_test(smolv_of_each_encoding_is_measured_exactly),
        cmocka_unit_test(every_mark_is_seen_at_every_offset),
        cmocka_unit_test(random_data_holds_no_direct3d_9_shader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
