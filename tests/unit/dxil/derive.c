/* The parts that an assembler derives from a module, against those that DXC writes. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unshade/dxil.h>
#include <unshade/edit.h>
#include <unshade/parts.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const char *const derived_names[] = {"SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RDAT"};

static const char subobjects[] = "!dx.subobjects = !{!9001, !9002, !9003, !9004, !9005, !9006, !9007}\n"
                                 "!9001 = !{!\"config\", i32 0, i32 4}\n"
                                 "!9002 = !{!\"global\", i32 1, !{[4 x i8] c\"root\"}, !\"\"}\n"
                                 "!9003 = !{!\"local\", i32 2, !{[4 x i8] c\"root\"}, !\"\"}\n"
                                 "!9004 = !{!\"link\", i32 8, !\"local\", !{!\"group\", !\"other\"}}\n"
                                 "!9005 = !{!\"sizes\", i32 9, i32 128, i32 32}\n"
                                 "!9006 = !{!\"group\", i32 11, i32 1, !\"intersect\", !\"\", !\"closest\"}\n"
                                 "!9007 = !{!\"pipeline\", i32 12, i32 3, i32 256}\n";

static fixture load_shader(const char *name) {
    char path[128];
    (void)snprintf(path, sizeof path, "dxil/%s.dxil", name);
    return load_fixture(path);
}

static ush_buffer listing_of(const char *name) {
    fixture file = load_shader(name);
    ush_shader *shader;
    ush_buffer text = {0};
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(&text), &error), &error);
    ush_close(shader);
    free_fixture(&file);
    return text;
}

/* Replaces the first `old` in the text. */
static void edit(ush_buffer *text, const char *old, const char *replacement) {
    const char *at = strstr(text->data, old);
    assert_non_null(at);
    size_t size = text->size + strlen(replacement) + 1;
    char *edited = malloc(size);
    assert_non_null(edited);
    (void)snprintf(edited, size, "%.*s%s%s", (int)(at - text->data), text->data, replacement,
                   at + strlen(old));
    ush_buffer_free(text);
    *text = (ush_buffer){0};
    ush_writer writer = ush_buffer_writer(text);
    assert_true(writer.write(writer.user, edited, strlen(edited)));
    free(edited);
}

/* An absent part has no bytes. */
static ush_part part_of(const void *data, size_t size, const char *name) {
    ush_container container;
    ush_part part;
    ush_error error;
    assert_ok(ush_container_open(data, size, &container, &error), &error);
    return ush_container_find(&container, name, &part) ? part : (ush_part){0};
}

static ush_buffer assemble(const void *source, size_t size) {
    ush_buffer binary = {0};
    ush_error error;
    assert_ok(ush_assemble(NULL, source, size, NULL, ush_buffer_writer(&binary), &error), &error);
    return binary;
}

static void expect_stored_parts(const char *name, fixture file, const void *source, size_t size) {
    ush_buffer binary = assemble(source, size);
    for (size_t i = 0; i < COUNT(derived_names); i++) {
        ush_part stored = part_of(file.data, file.size, derived_names[i]);
        ush_part derived = part_of(binary.data, binary.size, derived_names[i]);
        if (derived.size != stored.size ||
            (stored.size && memcmp(derived.data, stored.data, stored.size) != 0))
            fail_msg("%s: %s is not the stored one", name, derived_names[i]);
    }
    ush_buffer_free(&binary);
}

/* lib_subobjects is not among them, because a compiled module no longer has its subobjects. */
static void derived_parts_are_the_stored_ones(void **state) {
    enum { PROGRAM_HEADER_SIZE = 24 };
    static const char *const names[] = {"as_compact_payload.opt",     "cs_atomics.opt",
                                        "cs_float_constants.opt",     "debug_spliced_body.opt",
                                        "debug_unicode_source.embed", "ds_rectangular_domains.isoline",
                                        "gs_line_topologies.line",    "hs_isoline_patch.lines",
                                        "lib_device_needs.opt",       "lib_handle_flow.od",
                                        "lib_handle_flow.offline",    "lib_ray_stages.opt",
                                        "link_textured_ps.opt",       "link_textured_ps.stripped",
                                        "link_textured_vs.opt",       "ms_triangle_outputs.opt",
                                        "node_broadcasting.opt",      "ps_buffer_layouts.debug",
                                        "ps_buffer_layouts.old",      "ps_buffer_layouts.opt",
                                        "ps_buffer_layouts.stripped", "ps_tied_rows.opt",
                                        "rare_constructs.opt",        "rootsig_volatility_flags.opt",
                                        "vs_view_instancing.opt"};
    (void)state;
    for (size_t i = 0; i < COUNT(names); i++) {
        fixture file = load_shader(names[i]);
        ush_buffer text = listing_of(names[i]);
        ush_part program = part_of(file.data, file.size, "DXIL");
        expect_stored_parts(names[i], file, text.data, text.size);
        expect_stored_parts(names[i], file, program.data + PROGRAM_HEADER_SIZE,
                            program.size - PROGRAM_HEADER_SIZE);
        ush_buffer_free(&text);
        free_fixture(&file);
    }
}

/* 32-bit FNV-1a over the derived parts, in the order of their names above. */
static uint32_t derived_hash(ush_buffer text) {
    ush_buffer binary = assemble(text.data, text.size);
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < COUNT(derived_names); i++) {
        ush_part part = part_of(binary.data, binary.size, derived_names[i]);
        for (size_t at = 0; at < part.size; at++)
            hash = (hash ^ part.data[at]) * 16777619U;
    }
    ush_buffer_free(&binary);
    return hash;
}

static ush_buffer listing_for_validator(const char *name, const int version[2], const char *more) {
    char lines[1024];
    (void)snprintf(lines, sizeof lines, "\n%s!9000 = !{i32 %d, i32 %d}\n!dx.valver = !{!9000} ;", more,
                   version[0], version[1]);
    ush_buffer text = listing_of(name);
    edit(&text, "\n!dx.valver", lines);
    return text;
}

/* The hashes are of what `dxa` of DXC v1.9.2607 makes of the same text. Validator 1.0 has no libraries. */
static void each_validator_gets_its_revision(void **state) {
    static const int versions[][2] = {{1, 0}, {1, 4}, {1, 5}, {1, 6}, {1, 7}, {1, 8}, {0, 0}};
    static const struct {
        const char *name, *more;
        uint32_t hashes[COUNT(versions)];
    } cases[] = {
        {"ps_tied_rows.opt",
         "",
         {0x90b02593, 0x419f7a6e, 0x86c42ab6, 0xabe18562, 0xcab88e31, 0x7137df8b, 0xca96d687}},
        {"hs_isoline_patch.lines",
         "",
         {0xe8837827, 0x1c1f140d, 0xc012efc8, 0x42857a7c, 0x99bce8d8, 0x33cd44dc, 0xfdb6cde8}},
        {"gs_line_topologies.line",
         "",
         {0xb3027fc8, 0x35ec1609, 0xa52716b1, 0x06a2ae35, 0xbf9b37d5, 0x84f52af7, 0x60be9da3}},
        {"ms_triangle_outputs.opt",
         "",
         {0x12d47409, 0x602f5515, 0x405964f9, 0x3bb7157d, 0x12009e35, 0x352f30d1, 0x231d6c35}},
        {"cs_atomics.opt",
         "",
         {0xd8914752, 0xd92b97a7, 0xd92b97a7, 0xeb43ffbd, 0xeb43ffbd, 0x2d81e70b, 0x8fa0d1a3}},
        {"lib_device_needs.opt",
         "",
         {0, 0x5a29f7f7, 0x40f8640f, 0x9a500847, 0x40f8640f, 0x8055f742, 0xf035dbb5}},
        {"node_broadcasting.opt",
         "",
         {0, 0x273e9af6, 0x273e9af6, 0x273e9af6, 0x273e9af6, 0x2b7ce677, 0x2b7ce677}},
        {"lib_ray_stages.opt",
         subobjects,
         {0, 0x37cee78b, 0x45f9564b, 0x45f9564b, 0x45f9564b, 0x223d6914, 0x223d6914}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t v = cases[i].hashes[0] ? 0 : 1; v < COUNT(versions); v++) {
            ush_buffer text = listing_for_validator(cases[i].name, versions[v], cases[i].more);
            if (derived_hash(text) != cases[i].hashes[v])
                fail_msg("%s differs for validator %d.%d", cases[i].name, versions[v][0], versions[v][1]);
            ush_buffer_free(&text);
        }
    }
}

static void no_version_means_the_latest(void **state) {
    ush_buffer text = listing_of("ps_tied_rows.opt");
    uint32_t latest = derived_hash(text);
    (void)state;
    edit(&text, "\n!dx.valver", "\n;");
    assert_int_equal(derived_hash(text), latest);
    ush_buffer_free(&text);
}

static void surplus_semantic_indexes_share_one_register(void **state) {
    ush_buffer text = listing_of("ps_tied_rows.opt"), binary = {0};
    ush_container box;
    ush_part part;
    const ush_part_contents *contents;
    ush_error error;
    (void)state;
    edit(&text, "!23, i8 2, i32 3, i8 2, i32", "!{i32 7, i32 6, i32 5}, i8 2, i32 1, i8 2, i32");
    assert_ok(ush_assemble(NULL, text.data, text.size, NULL, ush_buffer_writer(&binary), &error), &error);
    assert_ok(ush_container_open(binary.data, binary.size, &box, &error), &error);
    assert_true(ush_container_find(&box, "ISG1", &part));
    assert_ok(ush_part_read(NULL, &box, &part, &contents, &error), &error);
    uint32_t count = 0, first_register = 0;
    for (uint32_t i = 0; i < contents->signature->row_count; i++) {
        const ush_signature_row *row = contents->signature->rows[i];
        if (strcmp(row->semantic, "TEXCOORD") != 0 || count == 3)
            continue;
        first_register = count++ ? first_register : row->register_index;
        assert_int_equal(row->register_index, first_register);
    }
    assert_int_equal(count, 3);
    ush_part_contents_free(contents);
    /* PSV0's table of indexes keeps all three too, as DXC's does. */
    assert_true(ush_container_find(&box, "PSV0", &part));
    bool has_all = false;
    for (size_t at = 0; at + 12 <= part.size; at += 4)
        has_all |= memcmp((const char *)part.data + at, "\7\0\0\0\6\0\0\0\5\0\0\0", 12) == 0;
    assert_true(has_all);
    ush_buffer_free(&binary);
    ush_buffer_free(&text);
}

static void nonsense_is_refused_by_name(void **state) {
    static const char *const cases[][4] = {
        {"ps_tied_rows.opt", "!\"SV_Depth\", i8 9, i8 17", "!\"SV_Depth\", i8 9, i8 1",
         "dx.entryPoints, the element SV_Depth is of a kind"},
        {"ps_tied_rows.opt", "i32 3, i8 2, i32", "i32 4, i8 2, i32",
         "TEXCOORD does not have one semantic index"},
        {"ps_tied_rows.opt", "i32 3, i8 2, i32", "i32 3, i8 5, i32",
         "TEXCOORD has rows, columns or a stream"},
        {"ps_tied_rows.opt", "\n!dx.viewIdState",
         "\n!dx.viewIdState = !{!9000}\n!9000 = !{[2 x i32] [i32 8, i32 4]} ;", "dx.viewIdState is shorter"},
        {"lib_ray_stages.opt", "\n!dx.valver",
         "\n!dx.subobjects = !{!9000}\n!9000 = !{!\"a\", i32 5}\n!dx.valver",
         "dx.subobjects, a node's operand 1 is not a kind of subobject"},
        {"ps_tied_rows.opt", "\n!dx.valver",
         "\n!dx.rootSignature = !{!9000}\n!9000 = !{[4 x i32] [i32 2, i32 0, i32 0, i32 1024]}\n!dx.valver",
         "dx.rootSignature, a node's operand 0 is not an array of bytes"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        ush_buffer text = listing_of(cases[i][0]), binary = {0};
        ush_error error;
        edit(&text, cases[i][1], cases[i][2]);
        assert_error(ush_assemble(NULL, text.data, text.size, NULL, ush_buffer_writer(&binary), &error),
                     &error, USH_ERROR_MALFORMED, cases[i][3]);
        ush_buffer_free(&text);
    }
}

static ush_status assemble_in(ush_context *context, void *user) {
    const ush_buffer *text = user;
    ush_buffer binary = {0};
    ush_status status = ush_assemble(context, text->data, text->size, NULL, ush_buffer_writer(&binary), NULL);
    ush_buffer_free(&binary);
    return status;
}

static void any_allocation_can_fail(void **state) {
    static const char *const names[] = {"hs_isoline_patch.lines", "lib_device_needs.opt",
                                        "node_broadcasting.opt"};
    static const int no_validator[2] = {0, 0};
    (void)state;
    for (size_t i = 0; i < COUNT(names); i++) {
        ush_buffer text = listing_for_validator(names[i], no_validator, "");
        sweep_allocation_failures(assemble_in, &text);
        ush_buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(derived_parts_are_the_stored_ones),
        cmocka_unit_test(each_validator_gets_its_revision),
        cmocka_unit_test(no_version_means_the_latest),
        cmocka_unit_test(surplus_semantic_indexes_share_one_register),
        cmocka_unit_test(nonsense_is_refused_by_name),
        cmocka_unit_test(any_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
