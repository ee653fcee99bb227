/* What was not edited keeps its bits, though a plain listing does not show them. */
#include "writing.h"

#include <stdio.h>

#define HEAD "ps_5_0\ndcl_temps 9\n"

static const ush_shader *program_of(const char *lines) {
    return assembled_by_force(replaced(HEAD "@\n", "@", lines), blank_shader(0x50));
}

static const char *plain_text(const ush_shader *shader) {
    return strstr(listing_of(shader), "ps_5_0");
}

static void expect_program(const ush_shader *shader, const char *lines) {
    assert_string_equal(program_text(shader), program_text(program_of(lines)));
}

#define TINY(name, digit) "max " name ".x, r0.x, l(" digit "e-07)\n"
#define ZERO(name) "max " name ".x, r0.x, l(0.000000)\n"
#define THREE_TINY TINY("r0", "1") "nop\n" TINY("r0", "2") "ret\n" TINY("r0", "3")
#define COMMENT "raw 0x35, 3, 7\n"
#define ROW(number) "{" number ", 0, 0, 0}"
#define ROWS(rows) "dcl_immediateConstantBuffer {" rows "}"

static void an_edit_changes_only_what_it_says(void **state) {
    static const struct {
        const char *original, *edited, *expected;
    } cases[] = {
        /* Lines that read the same. */
        {THREE_TINY, "nop\n" ZERO("r0") "ret\n" ZERO("r0"), "nop\n" TINY("r0", "2") "ret\n" TINY("r0", "3")},
        {THREE_TINY, ZERO("r0") "nop\n" ZERO("r1") "ret\n" ZERO("r0"),
         TINY("r0", "1") "nop\n" TINY("r1", "2") "ret\n" TINY("r0", "3")},
        {TINY("r1", "1") TINY("r2", "2"), ZERO("r2") ZERO("r1") ZERO("r2"),
         TINY("r2", "2") TINY("r1", "1") TINY("r2", "2")},
        {TINY("r0", "1"), "nop\n MAX  R0.X,r0.x , L( 0.000000 ) // So.", "nop\n" TINY("r0", "1")},
        {TINY("r0", "1") TINY("r0", "2") TINY("r0", "3") TINY("r0", "4"), "nop\nnop\n" ZERO("r0") "ret",
         "nop\nnop\n" TINY("r0", "3") "ret"},
        /* Edited lines. */
        {"mul r0.y, r0.y, l(1.4426941)", "add r0.x, r1.y, l(0.000000)\ndiv r7.y, r0.y, l(1.442694)",
         "add r0.x, r1.y, l(0.0)\ndiv r7.y, r0.y, l(1.4426941)"},
        {TINY("r0", "1"), "nop\nmin r1.y, l(0.000000), r0.x\nnop", "nop\nmin r1.y, l(1e-07), r0.x\nnop"},
        {"add r0.x, r0.x, l(1e-07, 0.33333334, 2.0, -3e-07)",
         "add r0.x, r0.x, l(0.000000, 5.000000, 0.000000, -0.000000)",
         "add r0.x, r0.x, l(1e-07, 5.0, 0.0, -3e-07)"},
        {"add r0.x, l(1e-07, 1.0, 0, 0), l(2e-07, 2.0, 0, 0)",
         "add r0.x, l(0.000000, 2.0, 0, 0), l(0.000000, 1.0, 0, 0)",
         "add r0.x, l(2e-07, 2.0, 0, 0), l(1e-07, 1.0, 0, 0)"},
        {"add r0.x, r0.x, l(0x7fc12345)", "add r1.x, r0.x, l(nan)", "add r1.x, r0.x, l(0x7fc12345)"},
        {"dmov r0.xy, d(0.1234567891l, 1e-20l)", "dmov r0.xy, d(0.123457l, 1.000000l)",
         "dmov r0.xy, d(0.1234567891l, 1.0l)"},
        {"dcl_hs_max_tessfactor l(3.3333333)", "dcl_hs_max_tessfactor l(3.333333)\nnop",
         "dcl_hs_max_tessfactor l(3.3333333)\nnop"},
        {"printf \"a\", l(1e-07)", "printf \"ab\", l(0.000000)", "printf \"ab\", l(1e-07)"},
        {ROWS(ROW("1e-07") "," ROW("1.0") "," ROW("2e-07")),
         ROWS(ROW("1.0") "," ROW("0.000000") "," ROW("4.0")),
         ROWS(ROW("1.0") "," ROW("2e-07") "," ROW("4.0"))},
        /* New lines. */
        {TINY("r0", "1"), ZERO("r0") ZERO("r1"), TINY("r0", "1") ZERO("r1")},
        {"mov r0.x, l(0.33333334)", "mov r0.x, l(0.333333)\nmov r1.x, l(0.333333)",
         "mov r0.x, l(0.33333334)\nmov r1.x, l(0.33333334)"},
        /* Another spelling is meant as it is, and so is all of an exact listing. */
        {TINY("r0", "1"), "max r0.x, r0.x, l(0.0)", ZERO("r0")},
        {TINY("r0", "1"), "max r0.x, r0.x, l(0)", ZERO("r0")},
        {"mov r0.x, l(0.33333334)", "mov r0.x, l(0.3333330)", "mov r0.x, l(0.333333)"},
        {TINY("r0", "1") TINY("r1", "2"), ZERO("r0") TINY("r1", "2"), ZERO("r0") TINY("r1", "2")},
        {COMMENT TINY("r0", "1"), TINY("r0", "1"), TINY("r0", "1")},
        /* Tokens with no text: a spare word, an index of zero, a control bit, and custom data. */
        {"raw 0x0600006e, 0xd000, 0xe000, 0x10000a, 0, 5", "samplepos null, rasterizer, r1.x",
         "raw 0x0600006e, 0xd000, 0xe000, 0x10000a, 1, 5"},
        {"raw 0x07000836, 0x100012, 0, 0xd0100a, 0, 0x10000a, 0", "mov r1.x, v[r0.x + 0].x",
         "raw 0x07000836, 0x100012, 1, 0xd0100a, 0, 0x10000a, 0"},
        {"nop\n" COMMENT "ret", "abort\nnop\nprintf \"\"\nret", "abort\nnop\n" COMMENT "printf \"\"\nret"},
        {ROWS(ROW("1")) "\n" COMMENT, ROWS(ROW("1") "," ROW("2")), ROWS(ROW("1") "," ROW("2")) "\n" COMMENT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        const ush_shader *original = program_of(cases[i].original);
        assert_true(same_bytes(assembled(plain_text(original), original), original));
        assert_string_equal(warnings(), "");
        expect_program(assembled(replaced(HEAD "@", "@", cases[i].edited), original), cases[i].expected);
    }
}

static void a_listing_of_both_kinds_gets_a_warning(void **state) {
    (void)state;
    const ush_shader *original = program_of(TINY("r0", "1") TINY("r1", "2") TINY("r2", "3"));
    assert_true(same_bytes(assembled(HEAD TINY("r0", "1") ZERO("r1") ZERO("r2"), original), original));
    assert_contains(warnings(), "mostly rounded, so the original's 2.00000002e-07 is kept");
    assembled(HEAD TINY("r0", "1") TINY("r1", "2") ZERO("r2"), original);
    assert_contains(warnings(), "mostly exact");
}

/* ---- The same edit of both listings gives the same program ---- */

enum { MAX_LINES = 512, LINE_SIZE = 320 };

typedef struct listing {
    char lines[MAX_LINES][LINE_SIZE];
    size_t count;
} listing;

static void split_lines(const ush_shader *shader, uint32_t flags, listing *split) {
    ush_buffer text = {0};
    ush_list_options options = {.size = sizeof options, .flags = flags};
    assert_int_equal(ush_list(NULL, shader, &options, ush_buffer_writer(&text), NULL), USH_OK);
    split->count = 0;
    for (const char *at = text.data; *at; at = strchr(at, '\n') + 1) {
        int length = (int)strcspn(at, "\n");
        assert_true(length < LINE_SIZE - 32 && split->count < MAX_LINES - 32);
        if (length && *at != '/')
            (void)snprintf(split->lines[split->count++], LINE_SIZE, "%.*s", length, at);
    }
    ush_buffer_free(&text);
}

static void insert_line(listing *self, size_t at, const char *line) {
    char copy[LINE_SIZE];
    (void)snprintf(copy, sizeof copy, "%s", line);
    memmove(self->lines + at + 1, self->lines + at, (self->count++ - at) * LINE_SIZE);
    memcpy(self->lines[at], copy, LINE_SIZE);
}

static void delete_line(listing *self, size_t at) {
    memmove(self->lines + at, self->lines + at + 1, (--self->count - at) * LINE_SIZE);
}

/* Replaces from just after `mark` up to the next of `ends`. */
static void replace_after(char *line, const char *mark, const char *ends, const char *replacement) {
    char *at = strstr(line, mark), rest[LINE_SIZE];
    if (!at)
        return;
    at += strlen(mark);
    (void)snprintf(rest, sizeof rest, "%s%s", replacement, at + strcspn(at, ends));
    (void)snprintf(at, LINE_SIZE - (size_t)(at - line), "%s", rest);
}

/* The last `length` lines are those that may be edited. */
static void edit_at_random(listing *self, size_t length, uint64_t seed) {
    size_t first = self->count - length, count = 1 + random_below(&seed, 3);
    for (size_t left = count; left; left--) {
        size_t at = first + random_below(&seed, self->count - first - 4);
        size_t to = first + random_below(&seed, self->count - first - 4);
        /* The last two come alone. After a deletion or an edit, no text tells what their zeros are. */
        switch (random_below(&seed, count == 1 ? 7 : 5)) {
        case 0: insert_line(self, at, "div r0.w, r0.w, l(0.500000)"); break;
        case 1: delete_line(self, at); break;
        case 2: replace_after(self->lines[at], " r", ".", "77"); break;
        case 3: replace_after(self->lines[at], "l(", ",)", "0.250000"); break;
        case 5: insert_line(self, to, self->lines[at]); break;
        case 6: insert_line(self, at, "div r0.w, r0.w, l(0.000000)"); break;
        default:
            for (size_t i = 0; to > at && i < 3; i++) {
                insert_line(self, to + 3, self->lines[at]);
                delete_line(self, at);
            }
        }
    }
}

static const char *joined(const listing *self) {
    ush_buffer text = {0};
    for (size_t i = 0; i < self->count; i++) {
        append(&text, self->lines[i], strlen(self->lines[i]));
        append(&text, "\n", 1);
    }
    const char *kept = replaced(text.data, "", "");
    ush_buffer_free(&text);
    return kept;
}

static void edits_of_both_listings_agree(void **state) {
    static const char *const names[] = {"cs_flow",    "ds_patch",  "gs_streams",   "hs_phases",
                                        "ps_classes", "ps_ranges", "ps_every_form"};
    static listing plain, exact;
    enum { ADDED_LINES = 24 };
    for (uint64_t round = 0; round < 700; round++, forget_all(state)) {
        char line[LINE_SIZE];
        uint64_t seed = round;
        (void)snprintf(line, sizeof line, "dxbc/%s.dxbc", names[round % COUNT_OF(names)]);
        fixture file = load_fixture(line);
        const ush_shader *original = shader_from(file.data, file.size);
        free_fixture(&file);
        /* The fixtures have few floats, so each gets more, of which many read as zero. */
        split_lines(original, USH_LIST_EXACT, &exact);
        for (unsigned i = 0; i < ADDED_LINES; i++) {
            (void)snprintf(line, sizeof line, "%s r%u.x, r0.x, l(%ue-8, %u.%09u, %ue-9, 1.0)",
                           i % 3 ? "add" : "mul", i, 1 + i, i % 4, (unsigned)random_below(&seed, 999999999),
                           (unsigned)random_below(&seed, 99));
            insert_line(&exact, exact.count, line);
        }
        original = assembled_by_force(joined(&exact), original);
        split_lines(original, 0, &plain);
        split_lines(original, USH_LIST_EXACT, &exact);
        assert_true(same_bytes(assembled(joined(&plain), original), original));
        edit_at_random(&plain, ADDED_LINES, seed);
        edit_at_random(&exact, ADDED_LINES, seed);
        const ush_shader *from_plain = assembled_by_force(joined(&plain), original);
        const ush_shader *from_exact = assembled_by_force(joined(&exact), original);
        if (!same_bytes(from_plain, from_exact))
            fail_msg("round %u differs", (unsigned)round);
    }
}

static ush_status edit_plain_listing(ush_context *context, void *original) {
    static const char text[] = HEAD "nop\n" ZERO("r1") ZERO("r0") "ret\n";
    ush_buffer binary = {0};
    ush_assemble_options options = {.size = sizeof options, .like = *(const ush_shader **)original};
    ush_status status =
        ush_assemble(context, text, sizeof text - 1, &options, ush_buffer_writer(&binary), NULL);
    ush_buffer_free(&binary);
    return status;
}

static void allocation_failures_are_clean(void **state) {
    (void)state;
    const ush_shader *original = program_of(COMMENT THREE_TINY);
    sweep_allocation_failures(edit_plain_listing, (void *)&original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(an_edit_changes_only_what_it_says),
        EDITING_TEST(a_listing_of_both_kinds_gets_a_warning),
        EDITING_TEST(edits_of_both_listings_agree),
        EDITING_TEST(allocation_failures_are_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
