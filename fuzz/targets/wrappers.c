/* Wrappers come off cleanly, and a shader is the same shader when it is written as an array.
 * Seeds: wrapped/%.bgfx wrapped/%.array wrapped/%.hex wrapped/%.bin wrapped/%.pdb
 * Seeds: smolv/gs_%.smolv smolv/link_%.smolv embedded/%.pdb
 */
#include "fuzz.h"

#include <string.h>
#include <unshade/wrappers.h>

static void read_bgfx(trial *input, const ush_bgfx *file) {
    for (uint32_t i = 0; i < file->uniform_count; i++) {
        touch_string(input, file->uniforms[i]->name);
        touch_string(input, file->uniforms[i]->type);
        touch_string(input, file->uniforms[i]->dimension);
    }
    for (uint32_t i = 0; i < file->attribute_count; i++)
        touch_string(input, file->attributes[i]->name);
    REQUIRE(file->payload_offset + file->payload_size < input->size, NULL);
}

static void read_arrays(trial *input, const ush_wrapper *wrapper) {
    REQUIRE((wrapper->kind == USH_WRAPPER_ARRAY) == (wrapper->chosen_array < wrapper->array_count), NULL);
    for (uint32_t i = 0; i < wrapper->array_count; i++) {
        touch_string(input, wrapper->arrays[i]->name);
        REQUIRE(wrapper->arrays[i]->line >= (i ? wrapper->arrays[i - 1]->line : 1), NULL);
    }
}

static void read_wrappers(trial *input) {
    const ush_wrapper *wrapper, *innermost = NULL;
    for (uint32_t i = 0; (wrapper = ush_shader_wrapper(input->shader, i)); i++) {
        REQUIRE(ush_wrapper_kind_name(wrapper->kind) && !(innermost && innermost->foreign_payload), NULL);
        read_arrays(input, wrapper);
        if (wrapper->bgfx && !i)
            read_bgfx(input, wrapper->bgfx);
        innermost = wrapper;
    }
    bool is_foreign = innermost && innermost->foreign_payload;
    REQUIRE(is_foreign == (ush_shader_format(input->shader) == USH_FORMAT_UNKNOWN), NULL);
}

static void require_same_shader(const ush_shader *shader, const void *data, size_t size) {
    ush_shader *again;
    ush_error error;
    REQUIRE(ush_open(fuzz_context(), data, size, &again, &error) == USH_OK, &error);
    REQUIRE(ush_shader_format(again) == ush_shader_format(shader), NULL);
    REQUIRE(ush_shader_size(again) == ush_shader_size(shader), NULL);
    REQUIRE(memcmp(ush_shader_data(again), ush_shader_data(shader), ush_shader_size(shader)) == 0, NULL);
    ush_close(again);
}

static void require_same_as_array(const trial *input) {
    enum { MAX_BYTES = 512 };
    char text[MAX_BYTES * 5 + 2], *at = text;
    if (input->size > MAX_BYTES || ush_shader_wrapper(input->shader, 1))
        return;
    *at++ = '{';
    for (size_t i = 0; i < input->size; i++, at += 5) {
        static const char digits[] = "0123456789abcdef";
        memcpy(at, (char[]){'0', 'x', digits[input->data[i] >> 4], digits[input->data[i] & 15], ','}, 5);
    }
    *at++ = '}';
    require_same_shader(input->shader, text, (size_t)(at - text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const choices[] = {NULL, NULL, "2", "g_first"};
    ush_open_options options = {sizeof options, size % 4 ? USH_OPEN_FIRST_ARRAY : 0, choices[size % 4]};
    trial input = {.context = fuzz_context(), .data = data, .size = size};
    ush_status status = ush_open_with(input.context, data, size, &options, &input.shader, &input.error);
    if (fuzz_check_refusal(status, &input.error) == USH_ERROR_NOT_FOUND)
        status = ush_open(input.context, data, size, &input.shader, &input.error);
    if (fuzz_check_refusal(status, &input.error))
        return 0;
    read_wrappers(&input);
    const ush_wrapper *outermost = ush_shader_wrapper(input.shader, 0);
    if (outermost) {
        fuzz_check_refusal(run_verb(&input, find_verb("describe")), &input.error);
        fuzz_check_refusal(run_verb(&input, find_verb("sources")), &input.error);
        require_same_shader(input.shader, ush_shader_data(input.shader), ush_shader_size(input.shader));
    }
    if (!outermost || outermost->kind > USH_WRAPPER_HEX_TEXT)
        require_same_as_array(&input);
    end_trial(&input);
    return 0;
}
