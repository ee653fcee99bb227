/* Root signatures from text and from structs, and whether they cover a shader. */
#include "support/support.h"

#include "base/bytes.h"

#include <unshade/container.h>
#include <unshade/edit.h>
#include <unshade/root_signature.h>

#define VERSION(number) "// Root signature version " number "\n"

static const char everything[] =
    VERSION("1.2") "RootFlags(ALLOW_STREAM_OUTPUT | LOCAL_ROOT_SIGNATURE),"
                   "RootConstants(b1, num32BitConstants = 4), UAV(u2, space = 3, flags = DATA_STATIC),"
                   "DescriptorTable(SRV(t0, numDescriptors = unbounded), CBV(b4, offset = 7)),"
                   "StaticSampler(s1, minLOD = -.5e1f, flags = UINT_BORDER_COLOR)";

static ush_status assemble(const char *text, ush_buffer *out, ush_error *error) {
    out->size = 0;
    return ush_assemble(NULL, text, strlen(text), NULL, ush_buffer_writer(out), error);
}

static const ush_root_signature *parse(const char *text) {
    ush_buffer binary = {0};
    ush_error error;
    const ush_root_signature *signature;
    assert_ok(assemble(text, &binary, &error), &error);
    assert_ok(ush_root_signature_read(NULL, binary.data, binary.size, &signature, &error), &error);
    ush_buffer_free(&binary);
    return signature;
}

static void assert_same(const ush_buffer *a, const ush_buffer *b) {
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->data, b->data, a->size);
}

static void our_text_gives_the_compilers_bytes(void **state) {
    (void)state;
    fixture file = load_fixture("dxil/rootsig_volatility_flags.opt.dxil");
    const ush_root_signature *signature;
    ush_buffer text = {0}, binary = {0};
    ush_container container;
    ush_part theirs, ours;
    ush_error error;
    assert_ok(ush_container_open(file.data, file.size, &container, &error), &error);
    assert_true(ush_container_find(&container, "RTS0", &theirs));
    assert_ok(ush_root_signature_read(NULL, file.data, file.size, &signature, &error), &error);
    assert_ok(ush_root_signature_print(NULL, signature, ush_buffer_writer(&text), &error), &error);
    assert_ok(assemble(text.data, &binary, &error), &error);
    assert_ok(ush_container_open(binary.data, binary.size, &container, &error), &error);
    assert_int_equal(ush_container_digest(&container, NULL), USH_DIGEST_VALID);
    assert_int_equal(container.part_count, 1);
    assert_true(ush_container_find(&container, "RTS0", &ours));
    assert_int_equal(ours.size, theirs.size);
    assert_memory_equal(ours.data, theirs.data, ours.size);
    ush_root_signature_free(signature);
    ush_buffer_free(&text);
    ush_buffer_free(&binary);
    free_fixture(&file);
}

static void values_reach_their_fields(void **state) {
    (void)state;
    const ush_root_signature *signature = parse(everything);
    assert_int_equal(signature->version, USH_ROOT_VERSION_1_2);
    assert_int_equal(signature->flags, 0xc0);
    assert_int_equal(signature->parameters[0]->constant_count, 4);
    assert_true(signature->parameters[1]->space == 3 && signature->parameters[1]->flags == 8);
    assert_int_equal(signature->parameters[2]->ranges[0]->count, USH_NONE);
    assert_int_equal(signature->parameters[2]->ranges[1]->offset, 7);
    assert_float_equal(signature->samplers[0]->min_lod, -5, 0);
    assert_true(signature->samplers[0]->flags == 1 && signature->samplers[0]->max_anisotropy == 16);

    ush_buffer from_text = {0}, from_structs = {0};
    ush_error error;
    assert_ok(assemble(everything, &from_text, &error), &error);
    assert_ok(ush_root_signature_write(NULL, signature, ush_buffer_writer(&from_structs), &error), &error);
    assert_same(&from_text, &from_structs);
    ush_root_signature older = *signature;
    older.version = USH_ROOT_VERSION_1_0;
    assert_error(ush_root_signature_write(NULL, &older, ush_buffer_writer(&from_structs), &error), &error,
                 USH_ERROR_MALFORMED, "UAV cannot have flags = 0x8 in version 1.0");
    ush_buffer_free(&from_text);
    ush_buffer_free(&from_structs);
    ush_root_signature_free(signature);
}

static void spellings_agree(void **state) {
    (void)state;
    static const char *const texts[] = {
        "cbv ( SPACE = +01, B0 ) ,\n\tsrv(t1, flags = 0, visibility = shader_visibility_all), // end",
        "\"CBV(b0, spa\" /* joined */ \"ce = 1),\"\n\"SRV(t1)\"",
        "#ifndef H\r\n#define H\r\n# define RS \"CBV(b0, space = 1),\\\r\n\" \\ \r\n\"SRV(t1)\"\r\n#endif",
        VERSION("1.1") "RootFlags(0), CBV(b0, space = 1), SRV(t1)",
    };
    ush_buffer plain = {0}, other = {0};
    ush_error error;
    assert_ok(assemble("CBV(b0, space = 1), SRV(t1)", &plain, &error), &error);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_ok(assemble(texts[i], &other, &error), &error);
        assert_same(&plain, &other);
    }
    ush_buffer_free(&plain);
    ush_buffer_free(&other);
}

static void mistakes_have_their_places(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t column;
        const char *words;
    } cases[] = {
        {"CBV(b0", 7, "the text ends"},
        {"\"CBV(\" \"t0)\"", 9, "such as b0, not 't0'"},
        {"\"CBV(b0)", 1, "no closing quote"},
        {"CBV(b0) /*", 9, "never ends"},
        {"#define A \"\"\n#define B \"\"", 11, "a second macro"},
        {"CBV(b0) SRV(t0)", 9, "expected ','"},
        {"CBV(b4294967296)", 5, "a register"},
        {"CBV(b0, b1)", 9, "given twice"},
        {"CBV(b0, offset = 1)", 9, "a register, space, flags or visibility"},
        {"CBV(b0, visibility = PIXEL)", 22, "SHADER_VISIBILITY_ALL"},
        {"RootConstants(b0)", 17, "needs num32BitConstants"},
        {"RootFlags(0), RootFlags(0)", 15, "given twice"},
        {"RootFlags(1)", 11, "a flag such as"},
        {VERSION("1.0") "CBV(b0, flags = 0)", 9, "version 1.1"},
        {VERSION("1.3") "CBV(b0)", 27, "1.0, 1.1 or 1.2"},
        {"StaticSampler(s0, flags = 0)", 19, "version 1.2"},
        {"StaticSampler(s0, maxLOD = 1e39)", 28, "too large"},
        {"StaticSampler(s0, mipLODBias = 16)", 1, "15.99"},
        {"StaticSampler(s0, maxAnisotropy = 17)", 1, "at most 16"},
        {"StaticSampler(s0, filter = FILTER_COMPARISON_ANISOTROPIC, comparisonFunc = COMPARISON_NONE)", 1,
         "NONE"},
        {"CBV(b0, space = 4294967280)", 1, "reserved"},
        {"CBV(b0, flags = DATA_STATIC | DATA_VOLATILE)", 1, "only one DATA_"},
        {"CBV(b0), CBV(b0, visibility = SHADER_VISIBILITY_MESH)", 10, "b0 in space 0 is bound twice"},
        {"SRV(t9), DescriptorTable(SRV(t1, numDescriptors = unbounded))", 26, "t9 in space 0"},
        {"DescriptorTable()", 17, "SRV, UAV, CBV, Sampler or visibility"},
        {"DescriptorTable(SRV(t0), Sampler(s0))", 26, "cannot mix"},
        {"DescriptorTable(SRV(t0, numDescriptors = 0))", 17, "cannot be 0"},
        {"DescriptorTable(SRV(t0, numDescriptors = unbounded), CBV(b0))", 54, "needs an offset"},
        {"DescriptorTable(SRV(t4294967295, numDescriptors = 2))", 17, "last register"},
        {"DescriptorTable(SRV(t0, numDescriptors = 3, offset = 4294967294))", 17, "last offset"},
        {"DescriptorTable(Sampler(s0, flags = DATA_STATIC))", 17, "no DATA_"},
        {"DescriptorTable(SRV(t0, flags = DATA_STATIC | DESCRIPTORS_VOLATILE))", 17, "cannot go with"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ush_buffer out = {0};
        ush_error error;
        if (!assemble(cases[i].text, &out, &error) || out.size || error.column != cases[i].column ||
            !strstr(error.message, cases[i].words))
            fail_msg("%s: column %u: %s", cases[i].text, error.column, error.message);
    }
}

static void damaged_text_is_refused_or_valid(void **state) {
    (void)state;
    static const char marks[] = "(),=|\"\\/*#0-9. \nbe";
    uint64_t seed = 4;
    for (int round = 0; round < 3000; round++) {
        fixture text = copy_fixture(everything, round % 2 ? sizeof everything - 1
                                                          : 1 + random_below(&seed, sizeof everything - 1));
        text.data[random_below(&seed, text.size)] = (uint8_t)marks[random_below(&seed, sizeof marks - 1)];
        ush_buffer out = {0};
        ush_error error;
        const ush_root_signature *signature = NULL;
        if (ush_assemble(NULL, text.data, text.size, NULL, ush_buffer_writer(&out), &error))
            assert_true(!out.size &&
                        (error.status == USH_ERROR_FORMAT || (error.line && error.offset <= text.size)));
        else
            assert_ok(ush_root_signature_read(NULL, out.data, out.size, &signature, &error), &error);
        ush_root_signature_free(signature);
        ush_buffer_free(&out);
        free_fixture(&text);
    }
}

#define AT_2(letter, what, how_many, with) \
    { \
        .name = "it", .register_class = (letter), .binding = 2, .kind = USH_RESOURCE_##what, \
        .count = (how_many), .flags = (with) \
    }

static void coverage_names_the_gap(void **state) {
    (void)state;
    static const struct {
        const char *text;
        ush_resource resource;
        uint32_t entry_flags;
        const char *gap;
    } cases[] = {
        {"RootConstants(b2, num32BitConstants = 1)", AT_2('b', UNIFORM_BUFFER, 1, 0), 0, NULL},
        {"CBV(b2, visibility = SHADER_VISIBILITY_PIXEL)", AT_2('b', UNIFORM_BUFFER, 1, 0), 0, NULL},
        {"CBV(b2, visibility = SHADER_VISIBILITY_MESH)", AT_2('b', UNIFORM_BUFFER, 1, 0), 0,
         "it (b2, space 0)"},
        {"CBV(b2, space = 1), SRV(t2), CBV(b1), CBV(b3)", AT_2('b', UNIFORM_BUFFER, 1, 0), 0, "nothing"},
        {"CBV(b2), RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS)", AT_2('b', UNIFORM_BUFFER, 1, 0), 0, "DENY"},
        {"StaticSampler(s2), RootFlags(DENY_MESH_SHADER_ROOT_ACCESS)", AT_2('s', SAMPLER, 1, 0), 0, NULL},
        {"DescriptorTable(SRV(t1, numDescriptors = 4))", AT_2('t', SAMPLED_IMAGE, 3, 0), 0, NULL},
        {"DescriptorTable(SRV(t1, numDescriptors = 4))", AT_2('t', SAMPLED_IMAGE, 4, 0), 0, "longer"},
        {"DescriptorTable(SRV(t2))", AT_2('t', SAMPLED_IMAGE, 0, 0), 0, NULL},
        {"SRV(t2)", AT_2('t', ACCELERATION_STRUCTURE, 1, 0), 0, NULL},
        {"SRV(t2)", AT_2('t', SAMPLED_IMAGE, 1, 0), 0, "root descriptor"},
        {"UAV(u2)", AT_2('u', STORAGE_BUFFER, 1, USH_RESOURCE_HAS_COUNTER), 0, "root descriptor"},
        {"UAV(u2)", AT_2('u', STORAGE_BUFFER, 1, 0), USH_ENTRY_USES_RESOURCE_HEAP, "CBV_SRV_UAV_HEAP"},
        {"UAV(u2), RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)", AT_2('u', STORAGE_BUFFER, 1, 0),
         USH_ENTRY_USES_RESOURCE_HEAP | USH_ENTRY_USES_SAMPLER_HEAP, "SAMPLER_HEAP"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ush_resource *resource = &cases[i].resource;
        const ush_entry_point *entry =
            &(ush_entry_point){.stage = USH_STAGE_FRAGMENT, .flags = cases[i].entry_flags};
        ush_reflection reflection = {.format = USH_FORMAT_DXIL,
                                     .entry_point_count = 1,
                                     .entry_points = &entry,
                                     .resource_count = 1,
                                     .resources = &resource};
        const ush_root_signature *signature = parse(cases[i].text);
        ush_error error;
        ush_status status = ush_root_signature_covers(NULL, signature, &reflection, &error);
        if (cases[i].gap)
            assert_error(status, &error, USH_ERROR_NOT_FOUND, cases[i].gap);
        else
            assert_ok(status, &error);
        ush_root_signature_free(signature);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_text_gives_the_compilers_bytes),
        cmocka_unit_test(values_reach_their_fields),
        cmocka_unit_test(spellings_agree),
        cmocka_unit_test(mistakes_have_their_places),
        cmocka_unit_test(damaged_text_is_refused_or_valid),
        cmocka_unit_test(coverage_names_the_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
