#include "sketch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void set_word(fixture file, size_t index, uint32_t value) {
    assert_true(index * 4 < file.size);
    for (size_t i = 0; i < 4; i++)
        file.data[index * 4 + i] = (uint8_t)(value >> i * 8);
}

void swap_byte_order(fixture file) {
    for (size_t i = 0; i < file.size / 4; i++) {
        const uint8_t *b = file.data + i * 4;
        set_word(file, i, (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3]);
    }
}

static uint32_t read_number(const char **at) {
    char *end;
    uint32_t value = (uint32_t)strtoll(*at, &end, 0);
    assert_ptr_not_equal(end, *at);
    *at = end;
    return value;
}

static uint32_t read_opcode(const char **at) {
    if (**at <= '9')
        return read_number(at);
    char name[80];
    size_t length = strcspn(*at, " ;");
    (void)snprintf(name, sizeof name, "Op%.*s", (int)length, *at);
    *at += length;
    assert_int_not_equal(ush_spirv_opcode_value(name), USH_NONE);
    return ush_spirv_opcode_value(name);
}

fixture sketch(const char *instructions) {
    size_t room = strlen(instructions) * 4 + 20, count = 5;
    fixture file = {calloc(room, 1), room};
    assert_non_null(file.data);
    set_word(file, 0, 0x07230203);
    set_word(file, VERSION_WORD, 0x10600);
    set_word(file, BOUND_WORD, 100);
    for (const char *at = instructions; *(at += strspn(at, " ")); at++) {
        size_t first = count++;
        uint32_t opcode = read_opcode(&at);
        while (*(at += strspn(at, " ")) != ';') {
            if (*at == '\'') {
                size_t length = strcspn(at + 1, "'");
                memcpy(file.data + count * 4, at + 1, length);
                count += length / 4 + 1;
                at += length + 2;
            } else {
                set_word(file, count++, read_number(&at));
            }
        }
        set_word(file, first, (uint32_t)(count - first) << 16 | opcode);
    }
    fixture exact = copy_fixture(file.data, count * 4);
    free(file.data);
    return exact;
}

static void keep_warning(void *user, const ush_error *warning) {
    outcome *result = user;
    result->warning = *warning;
    result->warning_count++;
}

outcome run(verb what, fixture file, uint32_t list_flags) {
    outcome result = {0};
    ush_context_options options = {.size = sizeof options, .warn = keep_warning, .warn_user = &result};
    ush_list_options list_options = {sizeof list_options, list_flags};
    ush_context *context;
    ush_shader *shader;
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    result.status = ush_open(context, file.data, file.size, &shader, &result.error);
    if (!result.status && what == LIST)
        result.status =
            ush_list(context, shader, &list_options, ush_buffer_writer(&result.listing), &result.error);
    else if (!result.status && what == REFLECT)
        result.status = ush_reflect(context, shader, NULL, &result.reflection, &result.error);
    else if (!result.status && what == DESCRIBE)
        result.status = ush_describe(context, shader, &result.info, &result.error);
    else if (!result.status)
        result.status = ush_verify(context, shader, &result.error);
    ush_close(shader);
    ush_context_free(context);
    return result;
}

void free_outcome(outcome *result) {
    ush_buffer_free(&result->listing);
    ush_reflection_free(result->reflection);
    ush_info_free(result->info);
}

const ush_reflection *reflect_sketch(const char *instructions) {
    fixture file = sketch(instructions);
    outcome result = run(REFLECT, file, 0);
    free_fixture(&file);
    assert_ok(result.status, &result.error);
    return result.reflection;
}

ush_status reflect_file(ush_context *context, void *user) {
    const fixture *file = user;
    const ush_reflection *result = NULL;
    ush_shader *shader = NULL;
    ush_status status = ush_open(context, file->data, file->size, &shader, NULL);
    status = status ? status : ush_reflect(context, shader, NULL, &result, NULL);
    ush_reflection_free(result);
    ush_close(shader);
    return status;
}
