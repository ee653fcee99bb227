/* Shaders written out as numbers. */
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <unshade/wrappers.h>

static const char *const shaders[] = {"spirv/link_textured_ps.spv", "dxil/link_textured_ps.stripped.dxil"};

typedef struct spelling {
    const char *before, *each, *after; /* `each` formats one value. */
    int width;                         /* In bytes; negative if the values are signed. */
    const char *name;
} spelling;

static void put(ush_buffer *text, const char *words) {
    assert_true(ush_buffer_writer(text).write(text, words, strlen(words)));
}

static void spell(ush_buffer *text, const spelling *form, fixture file) {
    size_t width = (size_t)(form->width < 0 ? -form->width : form->width);
    put(text, form->before);
    for (size_t at = 0; at < file.size; at += width) {
        long long value = 0;
        char number[64];
        for (size_t i = 0; i < width; i++)
            value |= (long long)file.data[at + i] << i * 8;
        if (form->width < 0 && value >> (width * 8 - 1))
            value -= 1LL << width * 8;
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        (void)snprintf(number, sizeof number, form->each, value);
        put(text, number);
    }
    put(text, form->after);
}

static const spelling forms[] = {
    {"unsigned char a_spv[] = {\n", " 0x%02llx,", "};\nunsigned a_len = 7;\n", 1, "a_spv"},
    {"#if 0\n; it's { 1 \"\n#if X\n#endif\n{3,2,35,7}\n#endif\r\nconst BYTE g_lib.no::entry[] =\r\n{",
     "%4lld,\r\n", "}", 1, "g_lib.no::entry"},
    {"\xef\xbb\xbfnamespace n { int other[2] = {1, 2};\nconst char *s = \"/*\";\nstd::array<uint32_t, N> "
     "words{{",
     "0X%08llXUL /* , */,", "}};}", 4, "words"},
    {"pub const CODE: [u32; 9] = [", "%lldu32, // more\n", "];", 4, "CODE"},
    {"byte[] java = new byte[] {", "%lld, ", "};", -1, "java"},
    {"#define MACRO { \\\n", "%lld, \\\n", "}", -4, "MACRO"},
    {"{", "0%llo,", "}", 1, NULL},
    {"// 7.1\n\t", "0x%08llx,\n", "", 4, NULL},
    {"", "%02llx", "\n", 1, NULL},
    {"\n\n", "%02llX\xc2\xa0", "};", 1, NULL},
    {"", "%08llx ", "", 4, NULL},
};
enum { FORM_COUNT = sizeof forms / sizeof *forms };

static void every_spelling_gives_the_same_bytes(void **state) {
    (void)state;
    for (size_t i = 0; i < (size_t)FORM_COUNT * 2; i++) {
        fixture file = load_fixture(shaders[i % 2]);
        ush_buffer text = {0};
        ush_shader *shader;
        ush_error error;
        spell(&text, &forms[i / 2], file);
        assert_ok(ush_open(NULL, text.data, text.size, &shader, &error), &error);
        const ush_wrapper *wrapper = ush_shader_wrapper(shader, 0);
        assert_int_equal(wrapper->kind, i / 2 < 7 ? USH_WRAPPER_ARRAY : USH_WRAPPER_HEX_TEXT);
        if (forms[i / 2].name)
            assert_string_equal(wrapper->arrays[0]->name, forms[i / 2].name);
        assert_null(ush_shader_wrapper(shader, 1));
        assert_int_equal(ush_shader_size(shader), file.size);
        assert_memory_equal(ush_shader_data(shader), file.data, file.size);
        ush_close(shader);
        ush_buffer_free(&text);
        free_fixture(&file);
    }
}

static ush_buffer two_arrays(void) {
    ush_buffer text = {0};
    for (size_t i = 0; i < 2; i++) {
        fixture file = load_fixture(shaders[i]);
        spell(&text, &(spelling){i ? "\nchar second[] = {" : "char first[] = {", "%lld,", "};", 1, NULL},
              file);
        free_fixture(&file);
    }
    return text;
}

static void one_of_several_arrays_must_be_chosen(void **state) {
    static const ush_open_options choices[] = {
        {.array = "first"}, {.array = "second"}, {.flags = USH_OPEN_FIRST_ARRAY}, {.array = "2"}};
    ush_buffer text = two_arrays();
    ush_shader *shader;
    ush_error error;
    (void)state;
    assert_error(ush_open(NULL, text.data, text.size, &shader, &error), &error, USH_ERROR_ARGUMENT,
                 "of 2: first, second");
    assert_error(
        ush_open_with(NULL, text.data, text.size, &(ush_open_options){.array = "3"}, &shader, &error), &error,
        USH_ERROR_NOT_FOUND, "no such array");
    for (size_t i = 0; i < 4; i++) {
        assert_ok(ush_open_with(NULL, text.data, text.size, &choices[i], &shader, &error), &error);
        assert_int_equal(ush_shader_format(shader), i % 2 ? USH_FORMAT_DXIL : USH_FORMAT_SPIRV);
        assert_int_equal(ush_shader_wrapper(shader, 0)->arrays[1]->line, 2);
        ush_close(shader);
    }
    ush_buffer_free(&text);
}

static void a_wrong_number_has_its_line_and_column(void **state) {
    static const struct {
        const char *text, *words;
        uint32_t line, column;
    } cases[] = {
        {"a[] = {3, 2, 35, 7,\n 256}", "fits a byte", 2, 2},
        {"a[] = {3, 2, 35, 7, 1.5}", "fits a byte", 1, 21},
        {"a[] = {3, 2, 35, 7,, 1}", "fits a byte", 1, 20},
        {"{0x07230203, 0x100000000}", "fits 32 bits", 1, 14},
        {"{0x07230203,\n#if X\n1}", "fits 32 bits", 2, 1},
        {"{0x07230203, 1", "ends before the array's '}'", 1, 15},
        {"0302230700 0 1", "two hex digits", 1, 12},
        {"07230203 0001030", "eight hex digits", 1, 10},
    };
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ush_shader *shader;
        ush_error error;
        assert_error(ush_open(NULL, cases[i].text, strlen(cases[i].text), &shader, &error), &error,
                     USH_ERROR_MALFORMED, cases[i].words);
        assert_int_equal(error.line, cases[i].line);
        assert_int_equal(error.column, cases[i].column);
    }
}

static void damaged_text_opens_or_says_why(void **state) {
    static const char marks[] = "{}[]<>#\"'/*\\\n,;=:-x0";
    fixture file = load_fixture(shaders[0]);
    uint64_t seed = 6;
    (void)state;
    file.size = 40;
    for (size_t round = 0; round < 20000; round++) {
        ush_buffer text = {0};
        spell(&text, &forms[round % FORM_COUNT], file);
        fixture damaged = copy_fixture(text.data, round % 3 ? text.size : 1 + random_below(&seed, text.size));
        for (int i = 0; i < 3; i++)
            damaged.data[random_below(&seed, damaged.size)] =
                (uint8_t)marks[random_below(&seed, sizeof marks - 1)];
        ush_shader *shader;
        ush_error error = {0};
        bool is_open = !ush_open(NULL, damaged.data, damaged.size, &shader, &error);
        assert_true(is_open ? ush_shader_format(shader) == USH_FORMAT_SPIRV : error.message[0] != 0);
        ush_close(shader);
        free_fixture(&damaged);
        ush_buffer_free(&text);
    }
    free_fixture(&file);
}

static ush_status open_second(ush_context *context, void *user) {
    const ush_buffer *text = user;
    ush_shader *shader;
    ush_status status =
        ush_open_with(context, text->data, text->size, &(ush_open_options){.array = "2"}, &shader, NULL);
    ush_close(shader);
    return status;
}

static void every_allocation_may_fail(void **state) {
    ush_buffer text = two_arrays();
    (void)state;
    sweep_allocation_failures(open_second, &text);
    ush_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_bytes),
        cmocka_unit_test(one_of_several_arrays_must_be_chosen),
        cmocka_unit_test(a_wrong_number_has_its_line_and_column),
        cmocka_unit_test(damaged_text_opens_or_says_why),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
