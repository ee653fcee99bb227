/* Listings with no original, and edits to the tables in a listing's comments. */
#include "writing.h"

#include <stdio.h>
#include <unshade/parts.h>

static ush_error error;

#define HEADING \
    "//\n// Name                 Index   Mask Register SysValue  Format   Used\n" \
    "// -------------------- ----- ------ -------- -------- ------- ------\n"
#define UV_ROW "// TEXCOORD                 8   xy          1     NONE   float   xy  \n"
#define NOTE "// Note: shader requires additional functionality:\n"

/* The row of TEXCOORD is on line 12. */
static const char vertex_text[] =
    "// Input signature:\n" HEADING
    "// POSITION                 0   xyzw        0     NONE   float   x zw\n//\n"
    "// Output signature:\n" HEADING
    "// SV_Position              0   xyzw        0      POS   float   xyzw\n" UV_ROW
    "//\nvs_4_0\ndcl_input v0.xzw\ndcl_output_siv o0.xyzw, position\ndcl_output o1.xy\n"
    "mov o0.xyzw, v0.xxzw\nmov o1.xy, v0.xzxx\nret \n";

static ush_status try_text(const char *text, const ush_shader *like) {
    ush_buffer output = {0};
    ush_assemble_options options = {.size = sizeof options, .like = like};
    ush_status status = ush_assemble(NULL, text, strlen(text), &options, ush_buffer_writer(&output), &error);
    ush_buffer_free(&output);
    return status;
}

static const char *listing_with(const ush_shader *shader, uint32_t flags) {
    ush_buffer text = {0};
    ush_list_options options = {.size = sizeof options, .flags = flags};
    assert_ok(ush_list(NULL, shader, &options, ush_buffer_writer(&text), &error), &error);
    const char *kept = replaced(text.data, "", "");
    ush_buffer_free(&text);
    return kept;
}

static const ush_shader *dxbc_fixture(const char *name) {
    char path[64];
    (void)snprintf(path, sizeof path, "dxbc/%s.dxbc", name);
    fixture file = read_fixture(path);
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    return shader;
}

static void expect_words(const ush_shader *shader, const char *name, const uint32_t *words, size_t count) {
    ush_part part = part_of(shader, name);
    assert_int_equal(part.size, count * 4);
    for (size_t i = 0; i < count; i++)
        if (word_of(part, i) != words[i])
            fail_msg("word %zu of %s is %#x", i, name, word_of(part, i));
}

#define EXPECT_WORDS(shader, name, ...) \
    expect_words(shader, name, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

/* The words are worked out from the parts' layout, not by any program. */
static void the_tables_make_the_parts_that_fxc_makes(void **state) {
    (void)state;
    const ush_shader *shader = assembled(vertex_text, NULL);
    assert_string_equal(warnings(), "");
    assert_string_equal(part_names(shader), "ISGN OSGN SHDR");
    EXPECT_WORDS(shader, "ISGN", 1, 8, 32, 0, 0, 3, 0, 0x0d0f, 0x49534f50, 0x4e4f4954, 0xababab00);

    shader = assembled("// Output signature:\n// A 0 x 0 TARGET min16u x\n// A 1 N/A oDepth DEPTH float YES\n"
                       "ps_5_0\ndcl_output o0.x\n",
                       NULL);
    assert_string_equal(part_names(shader), "ISG1 OSG1 SHEX");
    EXPECT_WORDS(shader, "OSG1", 2, 8, 0, 72, 0, 0, 1, 0, 0x0e01, 5, 0, 72, 1, 0, 3, UINT32_MAX, 0x0e01, 0,
                 0xabab0041);

    shader = assembled("// Output signature:\n// m2:B 7 zw 3 CLIPDST int w\ngs_5_0\n", NULL);
    EXPECT_WORDS(shader, "OSG5", 1, 8, 2, 36, 7, 2, 2, 3, 0x070c, 0xabab0042);

    shader = assembled("// Patch Constant signature:\n// C 0 x 0 TRIEDGE float x\nds_5_0\n", NULL);
    assert_string_equal(part_names(shader), "ISGN PCSG OSGN SHEX");
    assert_int_equal(word_of(part_of(shader, "PCSG"), 7), 0x0101);
    shader = assembled("// Patch Constant signature:\n// C 0 x 0 TRIEDGE float x\nhs_5_0\n", NULL);
    assert_string_equal(part_names(shader), "ISGN OSGN PCSG SHEX");
    assert_int_equal(word_of(part_of(shader, "PCSG"), 7), 0x0e01);
    assert_string_equal(part_names(assembled("cs_4_0\nret", NULL)), "ISGN OSGN SHEX");
}

static void a_table_may_be_typed_in_any_layout(void **state) {
    static const char *const rows[] = {
        "//TEXCOORD 8 xy 1 NONE float xy\n",
        "\t//\tTEXCOORD\t8\tXY\t1\tnone\tFLOAT\tXY\r\n",
        "\n//\n// Added for the halo fix, 2 components:\n" UV_ROW,
        "// TEXCOORD 8 xy 1 NONE float xy // mine\n",
        "// TEXCOORD                 8   xy          1     NONE   float   xy    <- mine\n",
        "//// TEXCOORD 3 xy 1 NONE float xy\n// // TEXCOORD 4 xy 1 NONE float xy\n" UV_ROW,
        UV_ROW "//\n// Output signature: as above, but none of it is float\n",
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++, forget_all(state)) {
        const ush_shader *plain = assembled(vertex_text, NULL);
        assert_true(same_bytes(assembled(replaced(vertex_text, UV_ROW, rows[i]), NULL), plain));
        assert_true(same_bytes(assembled(replaced(vertex_text, UV_ROW, rows[i]), plain), plain));
        assert_string_equal(warnings(), "");
    }
}

static void a_wrong_row_is_refused_at_its_place(void **state) {
    static const struct {
        const char *row, *words;
        ush_status status;
        uint32_t column;
    } cases[] = {
        {"// TEXCOORD8 xy 1 NONE float xy\n", "a number", USH_ERROR_MALFORMED, 14},
        {"// TEXCOORD 8 xy o1 NONE float xy\n", "a number", USH_ERROR_MALFORMED, 18},
        {"// TEXCOORD 8 xy 32 NONE float xy\n", "up to 31", USH_ERROR_MALFORMED, 18},
        {"// TEXCOORD 8 N/A 1 NONE float xy\n", "such as oDepth", USH_ERROR_MALFORMED, 19},
        {"// TEXCOORD 8 xy 1 NOEN float xy\n", "a system value", USH_ERROR_MALFORMED, 20},
        {"// TEXCOORD 8 xy 1\n", "a system value", USH_ERROR_MALFORMED, 19},
        {"// TEXCOORD 8 xy 1 NONE half xy\n", "a format", USH_ERROR_MALFORMED, 25},
        {"// TEXCOORD 8 xy 1 NONE float uv\n", "that are used", USH_ERROR_MALFORMED, 31},
        {"// m4:TEXCOORD 8 xy 1 NONE float xy\n", "up to 3", USH_ERROR_MALFORMED, 5},
        {"// Name Index Mask Register SysValue Format Used\n", "needs a title", USH_ERROR_MALFORMED, 4},
        {"// sv_position 0 xy 1 NONE float xy\n", "another row for", USH_ERROR_INCONSISTENT, 4},
        {"// TEXCOORD 8 xy 0 NONE float xy\n", "register 0 with SV_Position0", USH_ERROR_INCONSISTENT, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases) * 2; i++, forget_all(state)) {
        const ush_shader *like = i % 2 ? assembled(vertex_text, NULL) : NULL;
        assert_error(try_text(replaced(vertex_text, UV_ROW, cases[i / 2].row), like), &error,
                     cases[i / 2].status, cases[i / 2].words);
        assert_int_equal(error.line, 12);
        assert_int_equal(error.column, cases[i / 2].column);
    }
}

static void the_code_is_held_against_the_edited_tables(void **state) {
    for (int has_original = 0; has_original < 2; has_original++, forget_all(state)) {
        const ush_shader *like = has_original ? assembled(vertex_text, NULL) : NULL;
        assert_error(try_text(replaced(vertex_text, " POS ", " NONE "), like), &error, USH_ERROR_INCONSISTENT,
                     "declares register 0 as");
        assert_int_equal(error.line, 16);
        assembled(replaced(vertex_text, UV_ROW, ""), like);
        assert_contains(warnings(), "the output signature lacks this register");
        assembled(replaced(vertex_text, "ret", "// Input signature:\nret"), like);
        assert_contains(warnings(), "comes after the profile");
    }
    assert_error(try_text("ps_5_0\ndcl_output o0.x", NULL), &error, USH_ERROR_ARGUMENT,
                 "needs the output signature");
    assert_int_equal(error.line, 2);
    assert_int_equal(error.remedy, USH_REMEDY_GIVE_ORIGINAL);
    assert_error(try_text("ps_5_0\nloop", NULL), &error, USH_ERROR_INCONSISTENT, "no endloop");
}

static void an_added_row_leaves_the_rest_as_it_was(void **state) {
    (void)state;
    /* fxc stores no system value for a render target, and the listing reads the same with one. */
    draft outputs = {0};
    ADD(&outputs, 1, 8, 32, 0, 64, 3, 0, 0xfc03);
    add_string(&outputs, "SV_Target");
    const ush_shader *original = with_part(described_shader(0x50), "OSGN", &outputs);
    const char *text = listing_with(original, 0);
    assert_true(same_bytes(assembled(text, original), original));
    assert_true(same_bytes(assembled(strstr(text, "ps_5_0"), original), original));
    assert_true(same_bytes(
        assembled(replaced(program_text(original), "", "// Output signature: same\n"), original), original));

    const ush_shader *edited =
        assembled(replaced(text, "//\nps_5_0", "// SV_Depth 0 N/A oDepth DEPTH float YES\nps_5_0"), original);
    assert_string_equal(warnings(), "");
    assert_string_equal(part_names(edited), part_names(original));
    assert_true(same_part(edited, original, "ISGN") && same_part(edited, original, "SHEX"));
    EXPECT_WORDS(edited, "OSGN", 2, 8, 56, 0, 64, 3, 0, 0xfc03, 66, 0, 0, 3, UINT32_MAX, 0x0e01, 0x545f5653,
                 0x65677261, 0x56530074, 0x7065445f, 0xab006874);

    edited = assembled(replaced(text, "TARGET   float", "TARGET  min16f"), original);
    assert_int_equal(word_of(part_of(edited, "OSG1"), 9), 1);
    EXPECT_WORDS(edited, "ISG1", 1, 8, 0, 40, 0, 0, 3, 0, 3, 0, 0xab005655);
}

static uint32_t features_of(const ush_shader *shader) {
    return word_of(part_of(shader, "SFI0"), 0);
}

static void the_note_and_the_flags_give_the_features(void **state) {
    (void)state;
    static const char text[] =
        NOTE "//       Early depth-stencil\n//       Tiled resources\n//\n// Mine\n"
             "ps_5_0\ndcl_globalFlags forceEarlyDepthStencil | enable11_1ShaderExtensions\n";
    assert_int_equal(features_of(assembled(text, NULL)), 0x140);
    assert_string_equal(part_names(assembled("ps_4_0\ndcl_globalFlags enableRawAndStructuredBuffers", NULL)),
                        "ISGN OSGN SHEX SFI0");
    assert_error(try_text(replaced(text, "Tiled", "Tilde"), NULL), &error, USH_ERROR_LOSSY,
                 "expected a feature");
    assert_int_equal(error.line, 3);

    /* The listing shows nothing of bit 20. */
    draft features = {0};
    ADD(&features, 0x100140, 0);
    const ush_shader *original = with_part(assembled(text, NULL), "SFI0", &features);
    const char *listing = listing_with(original, 0);
    assert_int_equal(features_of(assembled(replaced(listing, "Tiled resources", "64 UAV slots"), original)),
                     0x100048);
    assert_int_equal(features_of(assembled(
                         replaced(listing, "Flags ", "Flags enableDoublePrecisionFloatOps | "), original)),
                     0x100141);
    assert_string_equal(warnings(), "");
    assert_true(same_bytes(
        assembled(replaced(listing, "//       Shader extensions for 11.1\n", ""), original), original));
    assert_contains(warnings(), "dcl_globalFlags decides on 'Shader extensions for 11.1'");
    assert_true(same_bytes(assembled(strstr(listing, "// Input"), original), original));
    assert_contains(warnings(), "lack the note");
}

static void a_change_that_cannot_count_is_warned_of(void **state) {
    static const struct {
        const char *fixture, *old, *replacement, *words;
    } cases[] = {
        {"ps_classes", "Offset:    0", "Offset:    4", "buffer definitions are not assembled"},
        {"ps_classes", "// Resource Bindings", "// cbuffer Mine\n// Resource Bindings", "buffer definitions"},
        {"ps_classes", "// shadow", "// shade", "resource bindings are not assembled"},
        {"ps_classes", "Interface slots, ", "Interface slots, 1", "IFCE lacks this change"},
        {"ps_classes", "\nps_5_0", "\n// Pixel Shader runs at sample frequency\nps_5_0",
         "STAT lacks this change"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++, forget_all(state)) {
        const ush_shader *original = dxbc_fixture(cases[i].fixture);
        const char *text = listing_with(original, 0);
        assert_true(same_bytes(assembled(replaced(text, "", "// My fix\n"), original), original));
        assert_true(same_bytes(assembled(listing_with(original, USH_LIST_EXACT), original), original));
        assert_string_equal(warnings(), "");
        assert_true(
            same_bytes(assembled(replaced(text, cases[i].old, cases[i].replacement), original), original));
        assert_contains(warnings(), cases[i].words);
    }
    assembled("vs_2_0\nmov oPos, v0\nvs_4_0\nret", NULL);
    assert_contains(warnings(), "lacks the comments that map its registers");
    assembled("ps_5_0\ndcl_interface fp0[1][1] = {}", NULL);
    assert_contains(warnings(), "no IFCE");
}

static void level9_programs_and_their_mappings_count(void **state) {
    const ush_shader *original = dxbc_fixture("ps_level9");
    const char *text = listing_with(original, 0);
    const ush_shader *edited =
        assembled(replaced(text, "mov_sat oC0, -r1_abs", "nop\nmov_sat oC0, -r1"), original);
    assert_string_equal(warnings(), "t0 has no dcl, which Microsoft's validator requires\n");
    assert_contains(listing_with(edited, 0), "    nop\n\n#line 20\n    mov_sat oC0, -r1\n");
    const char *moved =
        replaced(replaced(text, "// s1             s4 ", "// s1             s3 "), "BOOL, INT", "UINT, INT");
    edited = assembled(moved, original);
    assert_contains(listing_with(edited, 0), "// s1             s3 ");
    assert_contains(listing_with(edited, 0), "( FLT,UINT, INT,UINT)");
    assert_contains(listing_with(edited, 0), "// s::v<4,5>");
    assert_error(try_text(replaced(text, "ps_2_0", "ps_3_0"), original), &error, USH_ERROR_INCONSISTENT,
                 "register t0");
    edited = assembled("// Target Reg Buffer\n// i2 cb1 3 0\n// c0 Vertex Shader position offset\n// XNA "
                       "shader bytecode:\nvs_2_0\nmov oPos, c0\nvs_4_0\nret",
                       NULL);
    assert_contains(listing_with(edited, 0), "// i2         cb1              3         0\n");
    assert_contains(listing_with(edited, 0),
                    "position offset\n//\n//\n// XNA shader bytecode:\n//\n    vs_2_0\n    mov oPos, c0\n");
    forget_all(state);
}

typedef struct edit {
    const char *text;
    const ush_shader *like;
} edit;

static ush_status assemble_edit(ush_context *context, void *user) {
    const edit *self = user;
    ush_buffer output = {0};
    ush_assemble_options options = {.size = sizeof options, .like = self->like};
    ush_status status =
        ush_assemble(context, self->text, strlen(self->text), &options, ush_buffer_writer(&output), &error);
    ush_buffer_free(&output);
    return status;
}

static void allocation_failures_are_clean(void **state) {
    (void)state;
    const char *text =
        replaced(replaced(vertex_text, "float   xy  ", "min16f xy"), "", NOTE "// 64 UAV slots\n");
    sweep_allocation_failures(assemble_edit, &(edit){text, NULL});
    sweep_allocation_failures(assemble_edit, &(edit){text, assembled(vertex_text, NULL)});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(the_tables_make_the_parts_that_fxc_makes),
        EDITING_TEST(a_table_may_be_typed_in_any_layout),
        EDITING_TEST(a_wrong_row_is_refused_at_its_place),
        EDITING_TEST(the_code_is_held_against_the_edited_tables),
        EDITING_TEST(an_added_row_leaves_the_rest_as_it_was),
        EDITING_TEST(the_note_and_the_flags_give_the_features),
        EDITING_TEST(a_change_that_cannot_count_is_warned_of),
        EDITING_TEST(level9_programs_and_their_mappings_count),
        EDITING_TEST(allocation_failures_are_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
