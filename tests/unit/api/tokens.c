/* The tokens of a listing, against the listing itself. */
#include "support/support.h"

#include <ctype.h>
#include <string.h>
#include <unshade/code.h>

static const char *const samples[] = {"spirv/particles.spv",
                                      "spirv/switch_on_64_bit_value.spv",
                                      "embedded/vulkan.spv",
                                      "embedded/debug.dxil",
                                      "dxil/rare_constructs.opt.dxil",
                                      "dxil/lib_handle_flow.od.dxil",
                                      "dxbc/cs_flow.dxbc",
                                      "dxbc/hs_phases.dxbc",
                                      "dxbc/ps_classes.dxbc",
                                      "dxbc/ps_every_form.dxbc",
                                      "dxbc/ps_level9.dxbc",
                                      "dxbc/ps_ranges.dxbc",
                                      "fxc/fog.od.dxbc"};

enum { EXTRAS = USH_LIST_COMMENT | USH_LIST_OFFSETS | USH_LIST_NESTED_INDENT | USH_LIST_DECIMAL_FLOATS };

typedef struct listed {
    ush_buffer text;
    const ush_code *code;
} listed;

static listed list_fixture(const char *name, uint32_t flags, uint32_t list_flags) {
    fixture file = load_fixture(name);
    ush_shader *shader;
    ush_error error;
    listed result = {0};
    ush_code_options options = {.size = sizeof options, .flags = flags, .list_flags = list_flags};
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_list_code(NULL, shader, &options, ush_buffer_writer(&result.text), &result.code, &error),
              &error);
    ush_close(shader);
    free_fixture(&file);
    return result;
}

static void free_listed(listed *result) {
    ush_buffer_free(&result->text);
    ush_code_free(result->code);
}

static void tokens_change_neither_the_text_nor_its_places(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * (sizeof samples / sizeof *samples); i++) {
        uint32_t flags = i % 2 ? USH_CODE_SHOW_REFERENCES | USH_CODE_SHOW_SOURCE : 0;
        uint32_t list_flags = i % 2 ? EXTRAS : 0;
        listed plain = list_fixture(samples[i / 2], flags, list_flags | USH_LIST_ESCAPE_CONTROLS);
        listed marked = list_fixture(samples[i / 2], flags | USH_CODE_TOKENS, list_flags | USH_LIST_COLOR);
        assert_string_equal(marked.text.data, plain.text.data);
        assert_int_equal(plain.code->token_count, 0);
        for (uint32_t j = 0; j < plain.code->instruction_count; j++) {
            const ush_instruction *wanted = plain.code->instructions[j],
                                  *found = marked.code->instructions[j];
            assert_int_equal(found->listing_offset, wanted->listing_offset);
            assert_int_equal(found->listing_size, wanted->listing_size);
        }
        uint32_t end = 0;
        for (uint32_t j = 0; j < marked.code->token_count; j++) {
            assert_in_range(marked.code->tokens[j].offset, end, marked.text.size);
            end = marked.code->tokens[j].offset + marked.code->tokens[j].size;
        }
        assert_in_range(end, 1, marked.text.size);
        free_listed(&plain);
        free_listed(&marked);
    }
}

static const ush_token *only_definition(const ush_code *code, uint32_t identity) {
    const ush_token *found = NULL;
    for (const ush_token *token = code->tokens; token < code->tokens + code->token_count; token++) {
        if (token->kind == USH_TOKEN_DEFINITION && token->identity == identity) {
            assert_null(found);
            found = token;
        }
    }
    return found;
}

/* An LLVM label has no sigil, and fxc declares cb0 as CB0. */
static void assert_same_name(const char *text, const ush_token *use, const ush_token *definition) {
    assert_in_range(use->size - definition->size, 0, 1);
    for (uint32_t i = 1; i <= definition->size; i++)
        assert_int_equal(tolower(text[use->offset + use->size - i]),
                         tolower(text[definition->offset + definition->size - i]));
}

static void a_use_is_spelt_as_its_one_definition(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        listed result = list_fixture(samples[i], USH_CODE_TOKENS, 0);
        const ush_code *code = result.code;
        uint32_t matched = 0;
        for (const ush_token *use = code->tokens; use < code->tokens + code->token_count; use++) {
            if (use->kind != USH_TOKEN_USE)
                continue;
            const ush_token *definition = only_definition(code, use->identity);
            assert_true(definition || code->format == USH_FORMAT_DXBC);
            /* A register with a computed number, such as o[r0.x + 1], leads to the first that it may be. */
            if (definition && definition->size && result.text.data[use->offset + use->size] != '[')
                assert_same_name(result.text.data, use, definition);
            matched += use->identity != USH_NONE;
        }
        assert_true(matched);
        free_listed(&result);
    }
}

static ush_status list_with_tokens(ush_context *context, void *user) {
    ush_buffer text = {0};
    const ush_code *code;
    ush_code_options options = {.size = sizeof options, .flags = USH_CODE_TOKENS | USH_CODE_SHOW_REFERENCES};
    ush_status status = ush_list_code(context, user, &options, ush_buffer_writer(&text), &code, NULL);
    assert_true(status ? !code : code->token_count > 0);
    ush_code_free(code);
    ush_buffer_free(&text);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        sweep_fixture_failures(list_with_tokens, samples[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tokens_change_neither_the_text_nor_its_places),
                                       cmocka_unit_test(a_use_is_spelt_as_its_one_definition),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
