/* Files with a great many members, or with members that share their bytes and names. */
#include "container_builder.h"

#define PIXEL_SHADER 0xffff0200, 0x2000001, 0x800f0800, 0xa0e40000, 0xffff

/* Its data is a type of `length` shaders at 0, a shader of `size` bytes at 28, and then a long name. Gives
 * the name's offset. */
static uint32_t start_effect_4(ush_buffer *out, uint32_t length, uint32_t size, uint32_t techniques) {
    enum { HEADER_SIZE = 76, DATA_SIZE_AT = 32 };
    ROW(out, 0xfeff1001, 0, 0, 1, 0, 0, 0, techniques, 0);
    ROWS(out, 10, 0);
    ROW(out, 0, 2, length, 0, 0, 0, 5, size, PIXEL_SHADER);
    ROWS(out, size / 4, 0);
    uint32_t name = add_name(out, length) - HEADER_SIZE;
    patch_word(out, DATA_SIZE_AT, (uint32_t)out->size - HEADER_SIZE);
    ROW(out, name, 0, 0, 0);
    ROWS(out, length, 28);
    ROW(out, 0);
    return name;
}

static void shaders_of_one_name(ush_buffer *out, uint32_t count) {
    start_effect_4(out, count, 20, 0);
}

static void members_of_one_shader(ush_buffer *out, uint32_t count) {
    start_effect_4(out, count, count * 4, 0);
}

static void passes_of_one_name(ush_buffer *out, uint32_t count) {
    uint32_t name = start_effect_4(out, count, 20, 1);
    ROW(out, name, count, 0);
    ROWS(out, count, name, 1, 0, 7, 0, 2, name);
}

/* Each variable is an array that covers all of the data. */
static void variables_of_one_array(ush_buffer *out, uint32_t count) {
    ROW(out, 0xfeff0901, 24 + count * 4, 0, 15, 4, 0, 0, count);
    ROWS(out, count, 0);
    ROW(out, count, 0, 0, 0);
    ROWS(out, count, 4, 24, 0, 0);
}

static void many_states(ush_buffer *out, uint32_t count) {
    ROW(out, 0xfeff0901, 4, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, count);
    ROWS(out, count, 147, 0, 0, 0);
    ROW(out, 0, count);
    for (uint32_t i = count; i--;)
        ROW(out, 0, 0, 0, i, 0, 20, PIXEL_SHADER);
}

static void functions_of_one_name(ush_buffer *out, uint32_t count) {
    uint32_t first = 36 + count * 4;
    ROW(out, 0x43425844, 0, 0, 0, 0, 1, 0, count + 1, first + 8);
    ROWS(out, count, first);
    ROW(out, 0x4642494c, 0, 0x4842494c, 0, 1, 0, 0, count, 20);
    ROWS(out, count, 0, 20 + count * 8);
    add_name(out, count);
    patch_word(out, first + 12, (uint32_t)out->size - first - 16);
    patch_word(out, 24, (uint32_t)out->size);
}

static void parameters_of_one_name(ush_buffer *out, uint32_t count) {
    ush_buffer part = {0};
    ROW(&part, count, 8);
    ROWS(&part, count, 8 + count * 48, 0, 3, 1, 1, 4, 0, 1, 0, 0, 0, 0);
    add_name(&part, count);
    wrap_part(out, "LFS0", &part, 1, NULL);
}

/* Each starts a walk that would run to the end of the file. */
static void nested_version_tokens(ush_buffer *out, uint32_t count) {
    ROW(out, 0);
    ROWS(out, count, 0xffff0200, 0x1fffe);
}

static void nested_smolv(ush_buffer *out, uint32_t count) {
    ROW(out, 0);
    ROWS(out, count, 0x534d4f4c, 0x01010000, 0, 1, 0, 0x7ffffff0, 0x7f05f5, 0);
}

/* Each would unpack all that follows it, and then turn out to be cut short. */
static void false_streams(ush_buffer *out, uint32_t count) {
    ROW(out, 0, PIXEL_SHADER);
    ROWS(out, count, 0xfd2fb528, UINT32_MAX);
}

static void many_finds(ush_buffer *out, uint32_t count) {
    ROWS(out, count, 0, PIXEL_SHADER);
}

const shape archive_shapes[] = {
    {"archive-shaders-of-one-name", shaders_of_one_name, 20000, .verb = "members"},
    {"archive-members-of-one-shader", members_of_one_shader, 100000, .verb = "members",
     .refusal = "share their bytes"},
    {"archive-passes-of-one-name", passes_of_one_name, 20000, .verb = "members"},
    {"archive-variables-of-one-array", variables_of_one_array, 100000, .verb = "members",
     .refusal = "a variable's value"},
    {"archive-many-states", many_states, 50000, .verb = "members"},
    {"archive-functions-of-one-name", functions_of_one_name, 100000, .verb = "members",
     .refusal = "share their bytes"},
    {"archive-parameters-of-one-name", parameters_of_one_name, 100000, .verb = "list",
     .refusal = "share their names"},
    {"archive-nested-version-tokens", nested_version_tokens, 200000, .verb = "scan"},
    {"archive-nested-smolv", nested_smolv, 200000, .verb = "scan"},
    {"archive-false-streams", false_streams, 200000, .verb = "members"},
    {"archive-many-finds", many_finds, 50000, .verb = "members"},
    {0},
};
