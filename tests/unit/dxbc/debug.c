/* fxc's debug information. The fixtures are fxc's own builds, with its own listings. */
#include "writing.h"

#include <stdio.h>
#include <unshade/code.h>
#include <unshade/wrappers.h>

#define FOG_PDB "fxc/a933720bf6c6ce024208d131be3f16e8.pdb"
#define MAIN "C:\\Game\\fog.hlsl"

static const char *const debug_builds[] = {"fxc/fog.od.dxbc",     "fxc/fog.sdbg.dxbc",
                                           "fxc/members.od.dxbc", "fxc/members.opt.dxbc",
                                           "fxc/patch.opt.dxbc",  "fxc/values.sdbg.dxbc"};

static void keep_warning(void *user, const ush_error *warning) {
    ush_error *kept = user;
    assert_int_equal(kept->message[0], 0);
    *kept = *warning;
}

/* It may warn once. The caller frees the text. */
static ush_buffer list_with(const ush_shader *shader, uint32_t flags, ush_error *warning) {
    ush_context_options settings = {.size = sizeof settings, .warn = keep_warning, .warn_user = warning};
    ush_code_options options = {.size = sizeof options, .flags = flags};
    ush_context *context;
    ush_buffer text = {0};
    ush_error error;
    *warning = (ush_error){0};
    assert_int_equal(ush_context_create(&settings, &context), USH_OK);
    assert_ok(ush_list_code(context, shader, &options, ush_buffer_writer(&text), NULL, &error), &error);
    ush_context_free(context);
    return text;
}

static void listings_are_fxcs_and_assemble(void **state) {
    (void)state;
    for (size_t i = 0; i <= COUNT_OF(debug_builds); i++) {
        const char *name = i < COUNT_OF(debug_builds) ? debug_builds[i] : "fxc/fog.stripped.dxbc";
        const ush_shader *shader = shader_at(name);
        char listing_name[64];
        ush_error warning;
        snprintf(listing_name, sizeof listing_name, "%s.txt", name);
        ush_buffer text = list_with(shader, 0, &warning);
        assert_listing(&text, listing_name);
        assert_string_equal(warning.message, "");
        assert_true(same_bytes(assembled(listing_of(shader), shader), shader));
        ush_buffer_free(&text);
        text = list_with(shader, USH_CODE_SHOW_SOURCE | USH_CODE_SHOW_REFERENCES, &warning);
        assert_true(same_bytes(assembled(text.data, shader), shader));
        ush_buffer_free(&text);
    }
}

/* Such as "fade:3:12 < fogged:7:20", for an instruction whose own line is in `file`. */
static void expect_chain(const ush_shader *shader, const char *place, const char *file,
                         const char *expected) {
    const ush_code *code;
    const ush_instruction *found;
    ush_error error;
    char chain[200] = "";
    assert_ok(ush_read_code(NULL, shader, NULL, &code, &error), &error);
    assert_ok(ush_find_instruction(code, place, &found, &error), &error);
    assert_string_equal(found->source->file, file);
    for (const ush_source_position *at = found->source; at; at = at->inlined_at)
        snprintf(chain + strlen(chain), sizeof chain - strlen(chain), "%s%s:%u:%u", *chain ? " < " : "",
                 at->function, at->line, at->column);
    assert_string_equal(chain, expected);
    ush_code_free(code);
}

static void a_pdb_gives_the_calls_that_inlined_a_line(void **state) {
    (void)state;
    const ush_shader *shader = shader_at("fxc/fog.od.dxbc");
    expect_chain(shader, "8", "C:\\Game\\fog.hlsli", "fade:3:12 < fogged:7:20 < Shade:12:21");
    expect_chain(shader, "main:10", MAIN, "fogged:8:12 < Shade:12:21");
    expect_chain(shader, "Shade:13", MAIN, "Shade:14:5");
    /* The expression is on the statement's second line, so its column would mislead. */
    expect_chain(shader, "3", MAIN, "Shade:12:5");
}

static void sdbg_gives_them_without_optimization(void **state) {
    (void)state;
    const ush_shader *shader = shader_at("fxc/fog.sdbg.dxbc");
    expect_chain(shader, "7", "fog.hlsli", "fade:3:5 < fogged:7:11 < Shade:12:12");
    /* An argument is not inside the call. */
    expect_chain(shader, "4", MAIN, "fogged:7:20 < Shade:12:12");
    expect_chain(shader, "Shade:2", MAIN, "Shade:13:34");
}

/* fxc's own listing counts the start of each phase as an instruction here, and so shifts the lines. */
static void a_hull_shaders_phases_keep_their_lines(void **state) {
    (void)state;
    const ush_shader *shader = shader_at("fxc/patch.sdbg.dxbc");
    expect_chain(shader, "hs_fork_phase.1:2", "C:\\Game\\patch.hlsl", "divide:9:22");
    assert_contains(listing_of(shader), "sqrt o1.x, r0.x  // divide<1");
}

static void sdbg_has_the_sources(void **state) {
    (void)state;
    const ush_sources *sources;
    ush_error error;
    fixture included = load_fixture("fxc/fog.hlsli");
    assert_ok(ush_read_sources(NULL, shader_at("fxc/fog.sdbg.dxbc"), NULL, &sources, &error), &error);
    assert_string_equal(sources->main_file, MAIN);
    assert_string_equal(sources->entry_point, "Shade");
    assert_string_equal(sources->profile, "ps_5_0");
    assert_string_equal(sources->arguments[1], "/Od");
    assert_int_equal(sources->file_count, 2);
    assert_string_equal(sources->files[1]->name, "fog.hlsli");
    assert_int_equal(sources->files[1]->size, included.size);
    assert_memory_equal(sources->files[1]->text, included.data, included.size);
    ush_sources_free(sources);
    free_fixture(&included);
}

/* ---- A PDB of its own ---- */

static ush_status join(const ush_shader *shader, ush_error *error) {
    fixture pdb = load_fixture(FOG_PDB);
    ush_status status = ush_join_debug_file(NULL, (ush_shader *)shader, pdb.data, pdb.size, error);
    free_fixture(&pdb);
    return status;
}

static void a_stripped_shader_finds_its_lines(void **state) {
    (void)state;
    const ush_shader *shader = shader_at("fxc/fog.stripped.dxbc");
    ush_error error;
    uint32_t size;
    assert_ok(ush_pdb_code_size(NULL, shader_at(FOG_PDB), &size, &error), &error);
    assert_int_equal(size, part_of(shader, "SHEX").size);
    assert_ok(ush_pdb_code_size(NULL, shader, &size, &error), &error);
    assert_int_equal(size, 0);
    ush_buffer text = list_with(shader, USH_CODE_SHOW_SOURCE, &error);
    assert_contains(error.message, "fxc /Zi");
    ush_buffer_free(&text);
    assert_ok(join(shader, &error), &error);
    expect_chain(shader, "2", "C:\\Game\\fog.hlsli", "fade:3:12 < fogged:7:20 < Shade:12:21");
    text = list_with(shader, USH_CODE_SHOW_SOURCE, &error);
    assert_contains(text.data, "#line 3\n// fog.hlsli:3: return exp2(-scaled);\nexp ");
    ush_buffer_free(&text);
}

static void expect_refusal(const ush_shader *shader, const char *words) {
    ush_error error;
    assert_error(join(shader, &error), &error, USH_ERROR_INCONSISTENT, words);
    assert_contains(error.message, "belongs to another shader");
}

/* A copy with one byte of a part changed. */
static const ush_shader *with_byte(const ush_shader *shader, const char *name, size_t at, uint8_t value) {
    const ush_shader *copy = shader_from(ush_shader_data(shader), ush_shader_size(shader));
    ((uint8_t *)part_of(copy, name).data)[at] = value;
    return copy;
}

static void another_shaders_pdb_is_refused(void **state) {
    (void)state;
    enum { VERSION_AT = 0, SECOND_MASK_AT = 52 };
    const ush_shader *shader = shader_at("fxc/fog.stripped.dxbc");
    expect_refusal(shader_at("fxc/fog.od.dxbc"), "bytes, and this one has");
    expect_refusal(shader_at("sidecar/a.dxil"), "PDB from fxc");
    expect_refusal(with_byte(shader, "SHEX", VERSION_AT, 0x41), "a ps_5_0, and this is a ps_4_1");
    expect_refusal(with_byte(shader, "ISGN", SECOND_MASK_AT, 3), "input in v1.y");
    /* These two edits keep the program's size. */
    const char *text = replaced(listing_of(shader), "exp r0.x, -r0.x", "exp r0.x, r0.x");
    expect_refusal(assembled(replaced(text, "\nret", "\nnop\nret"), shader), "where no instruction starts");
    text = replaced(listing_of(shader), "exp r0.x, -r0.x", "exp r0.x, r0.x\nnop");
    expect_refusal(assembled(text, shader), "lines for 5 instructions, and the program has 6");
}

/* ---- Debug parts that cannot be used ---- */

static void an_edited_program_loses_its_old_lines(void **state) {
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        const ush_shader *shader = shader_at(debug_builds[i]);
        shader = assembled(replaced(listing_of(shader), "\nnop", "\nnop\nnop"), shader);
        const ush_code *code;
        ush_error error;
        ush_buffer text = list_with(shader, 0, &error);
        assert_contains(error.message, "leaves out the debug info");
        assert_string_equal(text.data, listing_of(stripped(shader, USH_STRIP_DEBUG)));
        assert_error(ush_read_code(NULL, shader, NULL, &code, &error), &error, USH_ERROR_INCONSISTENT,
                     "it describes");
        ush_buffer_free(&text);
    }
}

/* Whatever the damage, the listing holds the same program, and is the plain one if it warns. */
static void damage_never_costs_the_listing(void **state) {
    uint64_t seed = 18;
    unsigned warned = 0, changed = 0;
    for (unsigned round = 0; round < 3000; round++) {
        const char *name = debug_builds[round % COUNT_OF(debug_builds)];
        const ush_shader *shader = shader_at(name), *bare = stripped(shader, USH_STRIP_DEBUG);
        const char *whole = listing_of(shader);
        ush_part part = part_of(shader, strstr(name, "sdbg") ? "SDBG" : "SPDB");
        for (unsigned i = 0; i < 12; i++) {
            size_t at = random_below(&seed, part.size);
            /* Most of a PDB is padding. */
            while (!part.data[at] && random_below(&seed, 16))
                at = random_below(&seed, part.size);
            ((uint8_t *)part.data)[at] = i % 4 ? (uint8_t)random_bits(&seed) : '\n';
        }
        ush_error warning;
        ush_buffer text = list_with(shader, 0, &warning);
        warned += warning.message[0] != 0;
        changed += !warning.message[0] && strcmp(text.data, whole) != 0;
        if (warning.message[0])
            assert_string_equal(text.data, listing_of(bare));
        else
            assert_true(same_bytes(assembled(text.data, bare), bare));
        ush_buffer_free(&text);
        forget_all(state);
    }
    assert_true(warned > 300 && changed > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(listings_are_fxcs_and_assemble),
        EDITING_TEST(a_pdb_gives_the_calls_that_inlined_a_line),
        EDITING_TEST(sdbg_gives_them_without_optimization),
        EDITING_TEST(a_hull_shaders_phases_keep_their_lines),
        EDITING_TEST(sdbg_has_the_sources),
        EDITING_TEST(a_stripped_shader_finds_its_lines),
        EDITING_TEST(another_shaders_pdb_is_refused),
        EDITING_TEST(an_edited_program_loses_its_old_lines),
        EDITING_TEST(damage_never_costs_the_listing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
