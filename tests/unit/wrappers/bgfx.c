#include "damage.h"

#include "base/bytes.h"

/* A file to write, with one uniform, and the attributes position and texcoord1. */
typedef struct recipe {
    char stage;
    uint8_t version;
    bool is_direct3d, has_attributes, has_workgroup;
} recipe;

typedef struct built {
    uint8_t bytes[16384];
    size_t size, payload_offset;
} built;

static void put(built *out, const void *bytes, size_t size) {
    assert_true(size <= sizeof out->bytes - out->size);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

#define PUT(out, literal) put(out, literal, sizeof(literal) - 1)

static void put_mask(built *out) {
    PUT(out, "\xff\0\0\0\0\0\0\0\xff\0\0\0\0\0\0");
}

static void put_uniforms(built *out, recipe asked) {
    bool is_early = asked.version < 2 && asked.has_attributes;
    if (is_early)
        put_mask(out);
    PUT(out, "\1\0");
    if (is_early)
        PUT(out, "\x40\1");
    PUT(out, "\3u_m");
    put(out, asked.version == 0 ? "\x89" : asked.version < 4 ? "\x19" : "\x14", 1);
    PUT(out, "\2\x10\1\x08\0");
    if (asked.version >= 8)
        PUT(out, "\1\3");
    if (asked.version >= 10)
        PUT(out, "\x2a\0");
}

static fixture build(built *out, recipe asked, const void *payload, size_t size) {
    uint8_t stored = (uint8_t)(asked.version - (asked.stage == 'C' && asked.version < 6 ? 2 : 0));
    uint8_t magic[] = {(uint8_t)asked.stage, 'S', 'H', stored}, stored_size[4];
    out->size = 0;
    put(out, magic, sizeof magic);
    put(out, "\7\0\0\0\x09\0\0", asked.version >= 6 ? 8 : 4);
    put_uniforms(out, asked);
    if (asked.has_workgroup)
        PUT(out, "\x40\0\1\0\2\0");
    store32(stored_size, (uint32_t)size);
    put(out, stored_size, asked.is_direct3d && asked.version < 5 ? 2 : 4);
    out->payload_offset = out->size;
    put(out, payload, size);
    PUT(out, "\0");
    if (asked.has_attributes && asked.version >= 2) {
        if (asked.version == 2)
            put_mask(out);
        else
            PUT(out, "\2\1\0\x11\0");
        PUT(out, "\x40\1");
    }
    return (fixture){out->bytes, out->size};
}

static ush_shader *open_bgfx(fixture file, const ush_wrapper **wrapper) {
    ush_shader *shader;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    *wrapper = ush_shader_wrapper(shader, 0);
    assert_int_equal((*wrapper)->kind, USH_WRAPPER_BGFX);
    assert_int_equal((*wrapper)->version, file.data[3]);
    return shader;
}

static void expect_uniform(const ush_bgfx_uniform *uniform, uint32_t version) {
    assert_string_equal(uniform->name, "u_m");
    assert_string_equal(uniform->type, "mat4");
    assert_true(uniform->is_fragment && !uniform->is_sampler && !uniform->is_comparison);
    assert_int_equal(uniform->array_length, 2);
    assert_int_equal(uniform->register_index, 0x110);
    assert_int_equal(uniform->register_count, 8);
    assert_string_equal(uniform->dimension ? uniform->dimension : "", version >= 8 ? "2d_array" : "");
    assert_string_equal(uniform->component_type ? uniform->component_type : "", version >= 8 ? "int" : "");
    assert_int_equal(uniform->texture_format, version >= 10 ? 42 : USH_NONE);
}

static void expect_tables(const ush_bgfx *file, recipe asked) {
    bool is_fragment = asked.stage == 'F';
    assert_int_equal(file->stage, is_fragment          ? USH_STAGE_FRAGMENT
                                  : asked.stage == 'V' ? USH_STAGE_VERTEX
                                                       : USH_STAGE_COMPUTE);
    assert_int_equal(file->input_hash, asked.version >= 6 || is_fragment ? 7 : 0);
    assert_int_equal(file->output_hash, asked.version >= 6 ? 9 : is_fragment ? 0 : 7);
    assert_int_equal(file->uniform_count, 1);
    expect_uniform(file->uniforms[0], asked.version);
    assert_int_equal(file->workgroup_size[0], asked.has_workgroup ? 64 : USH_NONE);
    assert_int_equal(file->workgroup_size[2], asked.has_workgroup ? 2 : USH_NONE);
    assert_int_equal(file->constant_buffer_size, asked.has_attributes ? 0x140 : USH_NONE);
    assert_int_equal(file->attribute_count, asked.has_attributes ? 2 : 0);
    if (asked.has_attributes) {
        assert_string_equal(file->attributes[0]->name, "position");
        assert_string_equal(file->attributes[1]->name, "texcoord1");
    }
}

static void expect_read(recipe asked, const void *payload, size_t size, const char *foreign) {
    static built out;
    const ush_wrapper *wrapper;
    fixture file = build(&out, asked, payload, size);
    ush_shader *shader = open_bgfx(file, &wrapper);
    expect_tables(wrapper->bgfx, asked);
    assert_int_equal(wrapper->bgfx->payload_offset, out.payload_offset);
    assert_int_equal(wrapper->bgfx->payload_size, size);
    if (foreign) {
        assert_string_equal(wrapper->foreign_payload, foreign);
    } else {
        assert_ptr_equal(ush_shader_data(shader), file.data + out.payload_offset);
        assert_int_equal(ush_shader_size(shader), size);
    }
    ush_close(shader);
    withstand_damage(file, out.payload_offset + size + 1);
}

static void every_version_and_stage_gives_its_shader(void **state) {
    (void)state;
    fixture container = load_fixture("dxil/link_textured_ps.stripped.dxil");
    fixture module = load_fixture("spirv/link_textured_ps.spv");
    for (uint8_t version = 0; version <= 11; version++) {
        for (const char *stage = version < 2 ? "VF" : "VFC"; *stage; stage++) {
            expect_read((recipe){*stage, version, true, true, false}, container.data, container.size, NULL);
            if (version >= 4)
                expect_read((recipe){*stage, version, false, version > 5, false}, module.data, module.size,
                            NULL);
        }
    }
    free_fixture(&container);
    free_fixture(&module);
}

static void other_backends_are_named(void **state) {
    (void)state;
    static const char tokens[] = "\0\3\xfe\xff\xff\xff\0\0";
    static const struct {
        recipe asked;
        const char *text, *name;
    } cases[] = {
        {{'V', 2, false, false, false}, "void main() {}", "GLSL source"},
        {{'C', 11, false, false, false}, "void main() {}", "GLSL source"},
        {{'V', 6, false, false, false}, "#include <metal_stdlib>\nvoid main0(int gl_x);", "Metal source"},
        {{'V', 6, false, true, false}, "using namespace metal;", "Metal source"},
        {{'C', 11, false, true, true}, "using namespace metal;", "Metal source"},
        {{'C', 11, false, true, true}, "MTLB\1", "a Metal library"},
        {{'F', 11, false, true, false}, "@fragment fn main() { gl_x = 1; }", "WGSL source"},
        {{'F', 11, false, false, false}, "hello", "text in an unknown language"},
        {{'F', 11, false, false, false}, "\1\2\3\4", "data of an unknown kind"},
        {{'F', 11, false, false, false}, "", "an empty payload"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_read(cases[i].asked, cases[i].text, strlen(cases[i].text), cases[i].name);
    for (uint8_t version = 0; version <= 11; version++)
        expect_read((recipe){'V', version, true, false, false}, tokens, 8, NULL);
}

static void early_glsl_has_no_table_and_no_size(void **state) {
    (void)state;
    uint8_t bytes[] = "VSH\1hashvoid main() {}";
    const ush_wrapper *wrapper;
    ush_shader *shader = open_bgfx((fixture){bytes, sizeof bytes}, &wrapper);
    assert_string_equal(wrapper->foreign_payload, "GLSL source");
    assert_int_equal(wrapper->bgfx->payload_size, 14);
    assert_int_equal(wrapper->bgfx->uniform_count, 0);
    ush_close(shader);
    withstand_damage((fixture){bytes, sizeof bytes}, 0);
}

static void storage_is_told_from_a_record_that_binds_nothing(void **state) {
    (void)state;
    uint8_t bytes[] = "CSH\6hashhash\2\0\1a\x41\0\2\0\7\0\1b\1\0\xff\xff\1\0\0\0\0\0";
    const ush_wrapper *wrapper;
    ush_shader *shader = open_bgfx((fixture){bytes, sizeof bytes}, &wrapper);
    assert_string_equal(wrapper->bgfx->uniforms[0]->type, "storage");
    assert_true(wrapper->bgfx->uniforms[0]->is_read_only);
    assert_string_equal(wrapper->bgfx->uniforms[1]->type, "end");
    ush_close(shader);
}

static void faults_are_named_and_placed(void **state) {
    (void)state;
    static built out;
    fixture file = build(&out, (recipe){'V', 11, false, false, false}, "void main() {}", 14);
    assert_refused((fixture){file.data, file.size - 2}, USH_ERROR_MALFORMED, out.payload_offset,
                   "in its payload");
    file.data[file.size - 1] = 1;
    assert_refused(file, USH_ERROR_MALFORMED, file.size - 1, "does not end");
    file.data[13] = 0xff;
    assert_refused(file, USH_ERROR_MALFORMED, 14, "uniform table");
    file.data[3] = 12;
    assert_refused(file, USH_ERROR_UNSUPPORTED, 3, "version 12");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_and_stage_gives_its_shader),
        cmocka_unit_test(other_backends_are_named),
        cmocka_unit_test(early_glsl_has_no_table_and_no_size),
        cmocka_unit_test(storage_is_told_from_a_record_that_binds_nothing),
        cmocka_unit_test(faults_are_named_and_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
