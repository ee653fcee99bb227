#include "unit/dxil/editing.h"

#include <unshade/sources.h>
#include <unshade/wrappers.h>

#define FULL_PDB "pdb/vs_clip_planes.pdb.pdb"
#define SLIM_PDB "pdb/cs_wide_atomics.source.pdb"
#define FXC_PDB "wrapped/fxc.pdb"
#define PDB_MAIN_TEXT "#include \"Lights.hlsli\"\r\n"

enum {
    PDB_BLOCK_SIZE = 512,
    PDB_DIRECTORY_AT = 2 * PDB_BLOCK_SIZE,
    PDB_BLOCK_LISTS_AT = PDB_DIRECTORY_AT + 4 + 9 * 4, /* After the sizes of nine streams. */
    PDB_INCLUDED_SIZE = 1300                           /* Of the alphabet, over and over. */
};

static const ush_shader *open_pdb(fixture file) {
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    assert_int_equal(ush_shader_wrapper(shader, 0)->kind, USH_WRAPPER_PDB);
    return shader;
}

static void a_full_pdb_is_its_shader(void **state) {
    (void)state;
    const ush_shader *shader = open_pdb(load_fixture(FULL_PDB));
    ush_buffer listing = {0};
    ush_error error;
    assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), &error), &error);
    assert_listing(&listing, FULL_PDB ".txt");
    ush_buffer_free(&listing);
    assert_string_equal(reflection_of(shader)->entry_points[0]->name, "transform");
    assert_ok(ush_verify(NULL, shader, &error), &error);
}

static void a_slim_pdb_says_what_it_lacks(void **state) {
    (void)state;
    const ush_shader *shader = open_pdb(load_fixture(SLIM_PDB));
    const ush_info *info;
    ush_buffer listing = {0};
    ush_error error;
    assert_string_equal(part_names(shader), "ILDN HASH SRCI STAT VERS");
    assert_ok(ush_describe(NULL, shader, &info, &error), &error);
    assert_string_equal(info->contents, "debug data");
    ush_info_free(info);
    assert_string_equal(reflection_of(shader)->resources[0]->name, "visibility");
    assert_error(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), &error), &error,
                 USH_ERROR_UNSUPPORTED, "slim PDB");
    assert_ok(ush_verify(NULL, shader, &error), &error);
    ush_part declarations = part_of(shader, "STAT");
    assert_contains(listing_of(shader_from(declarations.data, declarations.size)), "; visibility ");
}

static void expect_fxc_sources(const ush_shader *shader) {
    static const char *const arguments[] = {"/Zi", "/Ges", "/O2", "/WX"};
    const ush_sources *sources;
    ush_error error;
    assert_ok(ush_read_sources(NULL, shader, NULL, &sources, &error), &error);
    assert_int_equal(sources->file_count, 2);
    assert_string_equal(sources->main_file, "C:\\Game\\Main.hlsl");
    assert_string_equal(sources->files[0]->text, PDB_MAIN_TEXT);
    assert_string_equal(sources->files[1]->name, "C:\\Game\\Lights.hlsli");
    assert_int_equal(sources->files[1]->size, PDB_INCLUDED_SIZE);
    for (size_t i = 0; i < PDB_INCLUDED_SIZE; i++)
        assert_int_equal(sources->files[1]->text[i], 'a' + i % 26);
    assert_string_equal(sources->entry_point, "Shade");
    assert_string_equal(sources->profile, "ps_5_0");
    assert_int_equal(sources->define_count, 2);
    assert_string_equal(sources->defines[0], "FOG=1");
    assert_string_equal(sources->defines[1], "TINT=float3(1, 0, 0)");
    assert_int_equal(sources->argument_count, COUNT_OF(arguments));
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        assert_string_equal(sources->arguments[i], arguments[i]);
    ush_sources_free(sources);
}

static void an_fxc_pdb_has_only_sources(void **state) {
    (void)state;
    const ush_shader *shader = open_pdb(load_fixture(FXC_PDB));
    const ush_reflection *reflection;
    ush_error error;
    assert_error(ush_reflect(NULL, shader, NULL, &reflection, &error), &error, USH_ERROR_FORMAT,
                 "only debug symbols");
    assert_int_equal(error.remedy, USH_REMEDY_READ_SOURCES);
    expect_fxc_sources(shader);
}

static void an_spdb_part_has_the_same(void **state) {
    (void)state;
    fixture pdb = load_fixture(FXC_PDB);
    uint32_t size = (uint32_t)pdb.size;
    const uint32_t head[] = {0x43425844, 0, 0, 0, 0, 1, size + 44, 1, 36, 0x42445053, size};
    uint8_t container[sizeof head + (size_t)16 * PDB_BLOCK_SIZE];
    for (size_t i = 0; i < sizeof head; i++)
        container[i] = (uint8_t)(head[i / 4] >> i % 4 * 8);
    memcpy(container + sizeof head, pdb.data, size);
    free_fixture(&pdb);
    expect_fxc_sources(shader_from(container, sizeof head + size));
}

static void a_broken_layout_is_named(void **state) {
    (void)state;
    static const struct {
        size_t at;
        uint8_t value;
        const char *words;
    } faults[] = {
        {33, 3, "block size is 768"},
        {47, 1, "directory cannot have"},
        {52, 200, "block 200 is past"},
        {PDB_BLOCK_SIZE, 1, "block 1 twice"},
        {PDB_DIRECTORY_AT, 200, "too short for 200 streams"},
        {PDB_DIRECTORY_AT + 10, 1, "ends before the blocks of stream 1"},
        {PDB_BLOCK_LISTS_AT, 0, "block 0 twice"},
        {PDB_BLOCK_LISTS_AT + 4, 3, "block 3 twice"},
        {PDB_BLOCK_LISTS_AT, 99, "block 99 is past"},
        {3 * PDB_BLOCK_SIZE + 31, 1, "named streams is damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        fixture file = load_fixture(FXC_PDB);
        ush_error error;
        file.data[faults[i].at] = faults[i].value;
        ush_shader *shader;
        const ush_sources *sources;
        ush_status status = ush_open(NULL, file.data, file.size, &shader, &error);
        if (!status)
            status = ush_read_sources(NULL, shader, NULL, &sources, &error);
        assert_error(status, &error, USH_ERROR_MALFORMED, faults[i].words);
        ush_close(shader);
        free_fixture(&file);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(a_full_pdb_is_its_shader),    EDITING_TEST(a_slim_pdb_says_what_it_lacks),
        EDITING_TEST(an_fxc_pdb_has_only_sources), EDITING_TEST(an_spdb_part_has_the_same),
        EDITING_TEST(a_broken_layout_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
