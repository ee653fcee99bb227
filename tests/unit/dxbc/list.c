/* The listing of a program's instructions. */
#include "tokens.h"

#include "dxbc/list/printer.h"

#include <stdio.h>
#include <stdlib.h>
#include <unshade/unshade.h>

typedef struct example {
    uint32_t version;
    const uint32_t *words;
    size_t count;
    const char *text, *exact; /* `exact` is NULL where it is the same. */
} example;

enum { TO_X = 0x00100012, TO_XY = 0x00100032, FROM_X = 0x0010000a, LITERAL = 0x4001, LITERALS = 0x4002 };

static const example examples[] = {
    {PS_5_0, WORDS(0x0101086a), "dcl_globalFlags refactoringAllowed | enableMinimumPrecision", NULL},
    {PS_5_0, WORDS(0x04000859, 0x00208e46, 2, 7), "dcl_constantbuffer CB2[7], dynamicIndexed", NULL},
    {PS_5_1, WORDS(0x07000059, 0x00308e46, 1, 2, 0xffffffff, 7, 3),
     "dcl_constantbuffer CB1[2:*][7], immediateIndexed, space=3", NULL},
    {PS_5_0, WORDS(0x04042058, 0x00107000, 1, 0x5555),
     "dcl_resource_texture2dms(4) (float,float,float,float) t1", NULL},
    {PS_5_1, WORDS(0x0781009e, 0x0031ee46, 0, 4, 5, 32, 1), "dcl_uav_structured_glc_opc U0[4:5], 32, space=1",
     NULL},
    {PS_5_0, WORDS(0x04002064, 0x00101032, 0, 1), "dcl_input_ps_siv linear noperspective v0.xy, position",
     NULL},
    {PS_5_0, WORDS(0x04000069, 1, 8, 4, 0x050000a0, 0x0011f000, 0, 4, 64),
     "dcl_indexableTemp x1[8], 4\ndcl_tgsm_structured g0, 4, 64", NULL},
    {HS_5_0, WORDS(0x01000071, 0x01002093, 0x01001895, 0x02000098, 0x42800000, 0x0400005f, 0x00219012, 4, 0),
     "hs_decls \ndcl_input_control_point_count 4\ndcl_tessellator_domain domain_quad\n"
     "dcl_hs_max_tessfactor l(64.000000)\ndcl_input vicp[4][0].x",
     NULL},
    {PS_5_0, WORDS(0x05000091, 1, 2, 3, 4, 0x05000892, 0, 2, 0x00030001, 1, 0x05000078, 1, 0x00213000, 0, 2),
     "dcl_function_table ft1 = {fb3, fb4}\ndcl_interface_dynamicindexed fp0[3][2] = {ft1}\nfcall fp0[2][1]",
     NULL},
    {PS_5_0, WORDS(0x80000091, 5, 1, 1, 3), "dcl_function_table ft1 = {fb3}",
     "raw 0x80000091, 0x00000005, 0x00000001, 0x00000001, 0x00000003 // dcl_function_table ft1 = {fb3}"},
    {PS_5_0, WORDS(0x1835, 10, 0x3f800000, 0, 10001, 0xffffffff, 0x80000000, 10000, 2, 3),
     "dcl_immediateConstantBuffer { { 1.000000, 0, 0x00002711, -1},\n"
     "                              { -0.000000, 10000, 2, 3} }",
     NULL},
    {PS_5_0,
     WORDS(0x01000030, 0x0300001f, FROM_X, 0, 0x010058be, 0x01000012, 0x03040003, FROM_X, 1, 0x01000015,
           0x01000016),
     "loop \n  if_z r0.x\n    sync_uglobal_g_t\n  else \n    breakc_nz r1.x\n  endif \nendloop ", NULL},
    {PS_5_0, WORDS(0x08182036, TO_XY, 0, LITERALS, 0x3c8efa35, 1, 0x7fffffff, 0x2edbe6ff),
     "mov_sat [precise(xy)] r0.xy, l(0.017453,1,0x7fffffff,0.000000)",
     "mov_sat [precise(xy)] r0.xy, l(0.017453292,1,0x7fffffff,1e-10)"},
    {PS_5_0,
     WORDS(0x0e00007f, TO_X, 0, LITERALS, 0x3f000000, 0x3e99999a, 0, 0, LITERAL, 1, 0x00107e46, 0, 0x0010600a,
           0),
     "gather4_po r0.x, l(0x3f000000, 0x3e99999a, 0, 0), l(1), t0.xyzw, s0.x", NULL},
    {PS_5_0,
     WORDS(0x0d000080, TO_X, 0, LITERAL, 0x3f000000, LITERAL, 1, 0x00107e46, 0, 0x0010600a, 0, LITERAL,
           0x3f800000),
     "gather4_po_c r0.x, l(0x3f000000), l(1), t0.xyzw, s0.x, l(0x3f800000)", NULL},
    {PS_5_0, WORDS(0x05000044, TO_X, 0, LITERAL, 0xff800000), "rsq r0.x, l(-inf)", "rsq r0.x, l(0xff800000)"},
    {PS_5_0, WORDS(0x080000c7, TO_XY, 0, 0x5002, 0, 0x3ff80000, 0x55555555, 0x3fd55555),
     "dmov r0.xy, d(1.500000l, 0.333333l)", "dmov r0.xy, d(1.500000l, 0.3333333333333333l)"},
    {PS_5_0, WORDS(0x09000000, 0x80100012, 0x4001, 0, 0x8010000a, 0x40c1, 1, LITERAL, 0),
     "add r0.x {min16f}, -|r1.x {min16f}|, l(0.000000) {def32 as min16f}", NULL},
    {PS_5_1,
     WORDS(0x8c00103d, 0x800000c2, 0x00155543, TO_XY, 0, LITERAL, 0, 0x84207e46, 0x00020001, 1, FROM_X, 2),
     "resinfo_indexable(texture2d)(float,float,float,float)_uint r0.xy, l(0), T1[r2.x + 0].xyzw { nonuniform "
     "}",
     NULL},
    {PS_5_0, WORDS(0x020007f0, 7, 0x0200004c, 0x000ff000),
     "raw 0x020007f0, 0x00000007\nraw 0x0200004c, 0x000ff000", NULL},
    {PS_5_0, WORDS(0x0200003e, 0), "ret ", "raw 0x0200003e, 0x00000000 // ret "},
    {PS_5_0, WORDS(0x0300004c, TO_X, 0), "switch r0.x",
     "raw 0x0300004c, 0x00100012, 0x00000000 // switch r0.x"},
    {PS_5_0, WORDS(0x35, 3, 9, 0x0100003a), "nop ", "raw 0x00000035, 0x00000003, 0x00000009\nnop "},
    {PS_5_0, WORDS(0x2035, 10, 0x200103, 1, 3, 1, 2, FROM_X, 0, 0x000a6425), "errorf \"%d\\n\", r0.x",
     "raw 0x00002035, 0x0000000a, 0x00200103, 0x00000001, 0x00000003, 0x00000001, 0x00000002, 0x0010000a, "
     "0x00000000, 0x000a6425 // errorf \"%d\\n\", r0.x"},
};

/* With no buffer, it verifies. */
static ush_status read_shader(ush_context *context, const fixture *file, uint32_t flags, ush_buffer *listing,
                              ush_error *error) {
    ush_shader *shader;
    ush_list_options options = {sizeof options, flags};
    ush_status status = ush_open(context, file->data, file->size, &shader, error);
    if (!status)
        status = listing ? ush_list(context, shader, &options, ush_buffer_writer(listing), error)
                         : ush_verify(context, shader, error);
    ush_close(shader);
    return status;
}

static void expect_text(const example *given, uint32_t flags, const char *expected) {
    fixture file = wrap_tokens(given->version, given->words, given->count);
    ush_buffer listing = {0};
    ush_error error;
    assert_ok(read_shader(NULL, &file, flags, &listing, &error), &error);
    if (!listing.data)
        abort();
    char *first = strchr(strstr(listing.data, "s_5_"), '\n') + 1, *trailer = strstr(first, "\n//");
    *(trailer ? trailer : listing.data + listing.size - 1) = '\0';
    assert_string_equal(first, expected);
    ush_buffer_free(&listing);
    free_fixture(&file);
}

static void examples_are_listed(void **state) {
    (void)state;
    for (const example *given = examples; given < examples + COUNT_OF(examples); given++) {
        expect_text(given, 0, given->text);
        expect_text(given, USH_LIST_EXACT, given->exact ? given->exact : given->text);
    }
}

static void expect_as_libc(uint64_t bits) {
    char ours[400], theirs[400];
    *ushi_dxbc_put_fixed(ours, bits) = '\0';
    snprintf(theirs, sizeof theirs, "%f", double_from_bits(bits));
    assert_string_equal(ours, theirs);
}

static void floats_round_as_libc_does(void **state) {
    (void)state;
    skip_unless_libc_rounds_exactly();
    uint64_t seed = 1;
    for (uint64_t exponent = 0; exponent < 0x7ff; exponent++) {
        expect_as_libc(exponent << 52);
        expect_as_libc(exponent << 52 | low_bits(UINT64_MAX, 52));
        for (int i = exponent > 990 && exponent < 1090 ? 500 : 2; i; i--)
            expect_as_libc(exponent << 52 | (random_bits(&seed) & UINT64_C(0x800fffffffffffff)));
    }
    /* The odd ones are ties. */
    for (int i = 0; i < 1000; i++)
        expect_as_libc(double_bits(i / 128.0));
}

/* Whatever the words, a program verifies if and only if it lists, in both ways. */
static bool is_sound(uint32_t version, const uint32_t *words, size_t count) {
    fixture file = wrap_tokens(version, words, count);
    ush_buffer listing = {0};
    ush_error error;
    ush_status status = read_shader(NULL, &file, 0, NULL, &error);
    assert_true(status == USH_OK || (status == USH_ERROR_MALFORMED && error.offset < file.size));
    assert_int_equal(read_shader(NULL, &file, 0, &listing, NULL), status);
    assert_int_equal(read_shader(NULL, &file, USH_LIST_EXACT, &listing, NULL), status);
    ush_buffer_free(&listing);
    free_fixture(&file);
    return status == USH_OK;
}

static void damage_is_listed_or_refused(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (const example *given = examples; given < examples + COUNT_OF(examples); given++) {
        size_t refused = 0;
        for (size_t count = 0; count < given->count; count++)
            refused += !is_sound(given->version, given->words, count);
        for (int round = 0; round < 400; round++) {
            uint32_t words[16] = {0};
            memcpy(words, given->words, given->count * 4);
            if (round % 4 == 0)
                words[0] = (words[0] & ~0xffU) | (uint32_t)random_below(&seed, 256);
            for (int flips = 1 + round % 3; flips && given->count; flips--)
                words[random_below(&seed, given->count)] ^= 1U << random_below(&seed, 32);
            refused += !is_sound(given->version, words, given->count);
        }
        assert_in_range(refused, 1, 399);
    }
}

static void deep_nesting_keeps_lines_short(void **state) {
    (void)state;
    enum { LOOPS = 2000 };
    static uint32_t words[LOOPS];
    for (size_t i = 0; i < LOOPS; i++)
        words[i] = 0x01000030;
    fixture file = wrap_tokens(PS_5_0, words, LOOPS);
    ush_buffer listing = {0};
    assert_int_equal(read_shader(NULL, &file, 0, &listing, NULL), USH_OK);
    assert_in_range(listing.size, LOOPS * 128, LOOPS * 140);
    ush_buffer_free(&listing);
    free_fixture(&file);
}

static void an_effect_says_what_to_do(void **state) {
    (void)state;
    fixture file = wrap_tokens(PS_5_0, WORDS(0));
    ush_buffer listing = {0};
    ush_error error;
    memcpy(file.data + FIRST_INSTRUCTION_AT - 16, "FX10", 4);
    assert_error(read_shader(NULL, &file, 0, &listing, &error), &error, USH_ERROR_UNSUPPORTED, "effect");
    assert_int_equal(error.remedy, USH_REMEDY_SCAN);
    free_fixture(&file);
}

static void a_function_from_a_library_is_listed(void **state) {
    (void)state;
    fixture file = wrap_tokens(0xfff00040, WORDS(0x0100003e));
    ush_buffer listing = {0};
    assert_int_equal(read_shader(NULL, &file, 0, &listing, NULL), USH_OK);
    assert_true(listing.data && strstr(listing.data, "\nlib_4_0\nret \n"));
    ush_buffer_free(&listing);
    free_fixture(&file);
}

static ush_status list_and_verify(ush_context *context, void *file) {
    ush_buffer listing = {0};
    ush_status status = read_shader(context, file, USH_LIST_EXACT, &listing, NULL);
    ush_buffer_free(&listing);
    return status ? status : read_shader(context, file, 0, NULL, NULL);
}

static void allocations_may_fail(void **state) {
    (void)state;
    fixture file = wrap_tokens(examples[0].version, examples[0].words, examples[0].count);
    sweep_allocation_failures(list_and_verify, &file);
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_are_listed),         cmocka_unit_test(floats_round_as_libc_does),
        cmocka_unit_test(damage_is_listed_or_refused), cmocka_unit_test(deep_nesting_keeps_lines_short),
        cmocka_unit_test(an_effect_says_what_to_do),   cmocka_unit_test(a_function_from_a_library_is_listed),
        cmocka_unit_test(allocations_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
