/* Assembling DXIL, with and without the original container. */
#include "editing.h"

#define TEXTURE "%\"class.Texture2D<vector<float, 4> >\"* undef"

static const char *const fixtures[] = {
    "link_textured_ps.opt",   "link_textured_ps.stripped", "ps_buffer_layouts.debug",
    "ps_buffer_layouts.old",  "ps_buffer_layouts.opt",     "lib_subobjects.opt",
    "lib_ray_stages.opt",     "node_broadcasting.opt",     "rootsig_volatility_flags.opt",
    "hs_isoline_patch.lines", "debug_unicode_source.embed"};

static const char *with_new_block(const char *text) {
    return replaced(text, "  ret void", "  %sum = add i32 1, 2\n  br label %last\nlast:\n  ret void");
}

static const char *module_text(const ush_shader *shader) {
    return strstr(listing_of(shader), "target datalayout");
}

static void parts_come_in_the_order_of_dxc(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"link_textured_ps.opt", "SFI0 ISG1 OSG1 PSV0 STAT HASH DXIL"},
        {"ps_buffer_layouts.old", "SFI0 ISG1 OSG1 PSV0 STAT DXIL"},
        {"ps_buffer_layouts.debug", "SFI0 ISG1 OSG1 PSV0 ILDB STAT ILDN HASH DXIL"},
        {"lib_subobjects.opt", "SFI0 RDAT STAT HASH DXIL"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(part_names(assembled(listing_of(fixture_shader(cases[i][0])), NULL)),
                            cases[i][1]);
}

static void bitcode_keeps_its_bytes_and_gets_the_hash_that_dxc_gave_it(void **state) {
    (void)state;
    static const char *const names[] = {"link_textured_ps.opt", "link_textured_vs.opt", "cs_atomics.opt",
                                        "lib_ray_stages.opt", "ms_triangle_outputs.opt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ush_shader *original = fixture_shader(names[i]), *result = program_alone(original, "DXIL");
        assert_true(same_part(original, result, "DXIL"));
        assert_true(same_part(original, result, "HASH"));
    }
}

static void debug_info_goes_to_its_own_part_and_names_it(void **state) {
    (void)state;
    const ush_shader *result = assembled(listing_of(fixture_shader("ps_buffer_layouts.debug")), NULL);
    const char *listing = listing_of(result), *code = listing_of(program_alone(result, "DXIL"));
    assert_contains(listing, "!llvm.dbg.cu");
    assert_contains(listing, ".pdb\n; shader hash: ");
    assert_memory_equal(strstr(listing, "name: ") + 6, strstr(listing, "hash: ") + 6, 32);
    assert_lacks(code, "dbg");
    assert_lacks(code, "dx.source");
    assert_lacks(code, "Dwarf");
}

static void metadata_gives_the_root_signature_and_may_omit_the_validator(void **state) {
    (void)state;
    const char *text =
        replaced(listing_of(fixture_shader("link_textured_ps.opt")), "!dx.valver = !{!2}",
                 "!dx.rootSignature = !{!90}\n!90 = !{[24 x i8] c\"\\02\\00\\00\\00\\00\\00\\00\\00"
                 "\\18\\00\\00\\00\\00\\00\\00\\00\\18\\00\\00\\00\\00\\00\\00\\00\"}");
    const ush_shader *result = assembled(text, NULL);
    assert_int_equal(part_of(result, "RTS0").size, 24);
    assert_lacks(listing_of(result), "dx.rootSignature");
    assert_contains(listing_of(result), "!dx.valver");
}

static void plain_llvm_is_refused(void **state) {
    (void)state;
    static const char text[] = "define void @main() {\n  ret void\n}\n";
    ush_buffer output = {0};
    ush_error error;
    assert_error(ush_assemble(NULL, text, strlen(text), NULL, ush_buffer_writer(&output), &error), &error,
                 USH_ERROR_MALFORMED, "no !dx.version");
    assert_int_equal(output.size, 0);
}

static void what_only_comments_hold_is_warned_of(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"link_textured_ps.opt", "names and layouts"},
                                           {"lib_subobjects.opt", "the subobjects"},
                                           {"ps_buffer_layouts.debug", "the debug name"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assembled(listing_of(fixture_shader(cases[i][0])), NULL);
        assert_contains(warnings(), cases[i][1]);
    }
    assert_lacks(warnings(), "layouts");
    assembled(listing_of(fixture_shader("link_textured_ps.stripped")), NULL);
    assert_string_equal(warnings(), "");
}

static void no_edit_gives_the_original(void **state) {
    for (size_t i = 0; i < COUNT_OF(fixtures); i++, forget_all(state)) {
        const ush_shader *original = fixture_shader(fixtures[i]);
        const char *text = replaced(listing_of(original), "  ret void", "; Done.\r\n\r\n\tret void");
        assert_true(same_bytes(assembled(text, original), original));
        assert_string_equal(warnings(), "");
    }
}

static void an_edit_keeps_what_the_listing_lacks(void **state) {
    static const char *const carried[] = {"RTS0", "VERS", "ILDN", "RDAT"};
    for (size_t i = 0; i < COUNT_OF(fixtures); i++, forget_all(state)) {
        const ush_shader *original = fixture_shader(fixtures[i]);
        const char *text = listing_of(original), *tables = strstr(text, "; Buffer Definitions:");
        const char *view_id = strstr(text, ";\n; ViewId state:");
        const char *tables_end = view_id ? view_id : strstr(text, "target datalayout");
        const ush_shader *result = assembled(with_new_block(text), original);
        assert_string_equal(warnings(), "");
        /* A debug program's used marks are out of date, so it gains a STAT with new ones. */
        if (!strstr(part_names(original), "ILDB ILDN"))
            assert_string_equal(part_names(result), part_names(original));
        assert_contains(listing_of(result), "%sum = add i32 1, 2");
        assert_memory_equal(strstr(listing_of(result), "; Buffer Definitions:"), tables,
                            (size_t)(tables_end - tables));
        for (size_t part = 0; part < COUNT_OF(carried); part++)
            assert_true(!strstr(part_names(original), carried[part]) ||
                        same_part(original, result, carried[part]));
        assert_true(!strstr(part_names(original), "HASH") || !same_part(original, result, "HASH"));
    }
}

static void reflection_follows_a_moved_register(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("link_textured_ps.opt");
    const char *text =
        replaced(listing_of(original), TEXTURE ", !\"\", i32 0, i32 1,", TEXTURE ", !\"\", i32 3, i32 7,");
    const ush_shader *result =
        assembled(replaced(text, "i8 0, i32 0, i32 1,", "i8 0, i32 0, i32 7,"), original);
    assert_contains(module_text(program_alone(result, "STAT")), "!\"albedo\", i32 3, i32 7,");
    assert_contains(module_text(result), "undef, !\"\", i32 3, i32 7,");
}

static void a_name_stays_with_its_resource_when_ids_change(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("link_textured_ps.opt");
    const char *text = replaced(listing_of(original), "!5 = !{!6}\n!6 = !{i32 0,",
                                "!5 = !{!90, !6}\n!90 = !{i32 0, " TEXTURE
                                ", !\"\", i32 0, i32 9, i32 1, i32 2, i32 0, !7}\n!6 = !{i32 1,");
    const ush_shader *grown =
        assembled(replaced(text, "i8 0, i32 0, i32 1,", "i8 0, i32 1, i32 1,"), original);
    const ush_reflection *reflection = reflection_of(grown);
    assert_int_equal(reflection->resource_count, 4);
    assert_null(reflection->resources[2]->name);
    assert_string_equal(reflection->resources[3]->name, "albedo");
    assert_string_equal(reflection_of(assembled(listing_of(original), grown))->resources[2]->name, "albedo");
}

static void used_members_follow_the_code(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("link_textured_ps.opt");
    const ush_shader *result =
        assembled(replaced(listing_of(original), "%3, i32 4)", "%3, i32 0)"), original);
    const bool *before = reflection_of(original)->resources[0]->block->members_used;
    const bool *after = reflection_of(result)->resources[0]->block->members_used;
    assert_true(!before[0] && before[1]);
    assert_true(after[0] && !after[1]);
    assert_contains(module_text(program_alone(result, "STAT")), "i32 0, i32 7, i32 9, i32 9, i1 true}");
}

static void a_changed_struct_loses_its_old_layout(void **state) {
    (void)state;
    const ush_shader *original = fixture_shader("link_textured_ps.opt");
    const ush_shader *result =
        assembled(replaced(listing_of(original), "<3 x float> }", "<3 x float>, float }"), original);
    assert_contains(warnings(), "\"hostlayout.Frame\" has changed");
    assert_string_equal(reflection_of(result)->resources[0]->name, "Frame");
    assert_null(reflection_of(result)->resources[0]->block->type);
}

static void an_original_whose_parts_overlap_is_refused(void **state) {
    (void)state;
    enum { FIRST_OFFSET_AT = 32, LARGE = 1 << 16 };
    static const char padding[LARGE];
    const ush_shader *original = fixture_shader("link_textured_ps.opt");
    ush_buffer binary = {0}, output = {0};
    ush_container box;
    ush_error error;
    assert_ok(ush_set_part(NULL, original, "PRIV", padding, LARGE, ush_buffer_writer(&binary), &error),
              &error);
    assert_ok(ush_container_open(binary.data, binary.size, &box, &error), &error);
    /* The first entry of the directory now leads to the private data too. */
    memcpy(binary.data + FIRST_OFFSET_AT, binary.data + FIRST_OFFSET_AT + (size_t)(box.part_count - 1) * 4,
           4);

    const char *text = with_new_block(listing_of(original));
    ush_assemble_options options = {.size = sizeof options, .like = shader_from(binary.data, binary.size)};
    assert_error(
        ush_assemble(forcing_context(), text, strlen(text), &options, ush_buffer_writer(&output), &error),
        &error, USH_ERROR_MALFORMED, "the parts overlap");
    ush_buffer_free(&binary);
}

static ush_status assemble_an_edit(ush_context *context, void *original) {
    const char *text = with_new_block(listing_of(original));
    ush_assemble_options options = {.size = sizeof options, .like = original};
    ush_buffer output = {0};
    ush_status status = ush_assemble(context, text, strlen(text), &options, ush_buffer_writer(&output), NULL);
    ush_buffer_free(&output);
    return status;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    sweep_allocation_failures(assemble_an_edit, (void *)fixture_shader("ps_buffer_layouts.debug"));
    sweep_allocation_failures(assemble_an_edit, (void *)fixture_shader("lib_subobjects.opt"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITING_TEST(parts_come_in_the_order_of_dxc),
        EDITING_TEST(bitcode_keeps_its_bytes_and_gets_the_hash_that_dxc_gave_it),
        EDITING_TEST(debug_info_goes_to_its_own_part_and_names_it),
        EDITING_TEST(metadata_gives_the_root_signature_and_may_omit_the_validator),
        EDITING_TEST(plain_llvm_is_refused),
        EDITING_TEST(what_only_comments_hold_is_warned_of),
        EDITING_TEST(no_edit_gives_the_original),
        EDITING_TEST(an_edit_keeps_what_the_listing_lacks),
        EDITING_TEST(reflection_follows_a_moved_register),
        EDITING_TEST(a_name_stays_with_its_resource_when_ids_change),
        EDITING_TEST(used_members_follow_the_code),
        EDITING_TEST(a_changed_struct_loses_its_old_layout),
        EDITING_TEST(an_original_whose_parts_overlap_is_refused),
        EDITING_TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
