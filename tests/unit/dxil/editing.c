#include "editing.h"

#include <stdio.h>

enum { MAX_KEPT = 512, PROGRAM_HEADER_SIZE = 24 };

static struct {
    ush_buffer bytes;
    ush_shader *shader;
    const ush_reflection *reflection;
} kept[MAX_KEPT];
static size_t kept_count;
static ush_buffer *warning_lines;
static ush_context *context;
static ush_error error;

int forget_all(void **state) {
    (void)state;
    for (size_t i = 0; i < kept_count; i++) {
        ush_reflection_free(kept[i].reflection);
        ush_close(kept[i].shader);
        ush_buffer_free(&kept[i].bytes);
    }
    memset(kept, 0, sizeof kept);
    kept_count = 0;
    ush_context_free(context);
    context = NULL;
    return 0;
}

static ush_buffer *new_buffer(void) {
    assert_true(kept_count < MAX_KEPT);
    return &kept[kept_count++].bytes;
}

static void append(ush_buffer *buffer, const void *bytes, size_t size) {
    assert_true(ush_buffer_writer(buffer).write(buffer, bytes, size));
}

const ush_shader *shader_from(const void *data, size_t size) {
    ush_buffer *copy = new_buffer();
    append(copy, data, size);
    assert_ok(ush_open(NULL, copy->data, size, &kept[kept_count - 1].shader, &error), &error);
    return kept[kept_count - 1].shader;
}

const ush_shader *fixture_shader(const char *name) {
    char path[128];
    assert_true(snprintf(path, sizeof path, "dxil/%s.dxil", name) > 0);
    fixture file = load_fixture(path);
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    return shader;
}

const char *listing_of(const ush_shader *shader) {
    ush_buffer *text = new_buffer();
    assert_ok(ush_list(NULL, shader, NULL, ush_buffer_writer(text), &error), &error);
    return text->data;
}

const ush_reflection *reflection_of(const ush_shader *shader) {
    new_buffer();
    assert_ok(ush_reflect(NULL, shader, NULL, &kept[kept_count - 1].reflection, &error), &error);
    return kept[kept_count - 1].reflection;
}

const char *replaced(const char *text, const char *old, const char *replacement) {
    const char *at = strstr(text, old);
    assert_non_null(at);
    ush_buffer *result = new_buffer();
    append(result, text, (size_t)(at - text));
    append(result, replacement, strlen(replacement));
    append(result, at + strlen(old), strlen(at + strlen(old)));
    return result->data;
}

static void note_warning(void *user, const ush_error *warning) {
    (void)user;
    append(warning_lines, warning->message, strlen(warning->message));
    append(warning_lines, "\n", 1);
}

const char *warnings(void) {
    return warning_lines->size ? warning_lines->data : "";
}

static ush_buffer *begin_call(void) {
    ush_context_options options = {.size = sizeof options, .warn = note_warning};
    assert_true(context || ush_context_create(&options, &context) == USH_OK);
    warning_lines = new_buffer();
    return new_buffer();
}

static const ush_shader *end_call(ush_status status, const ush_buffer *output) {
    assert_ok(status, &error);
    const ush_shader *shader = shader_from(output->data, output->size);
    assert_ok(ush_verify(NULL, shader, &error), &error);
    return shader;
}

static const ush_shader *assembled_bytes(const void *source, size_t size, const ush_shader *like) {
    ush_assemble_options options = {.size = sizeof options, .like = like};
    ush_buffer *output = begin_call();
    return end_call(ush_assemble(context, source, size, &options, ush_buffer_writer(output), &error), output);
}

const ush_shader *assembled(const char *text, const ush_shader *like) {
    return assembled_bytes(text, strlen(text), like);
}

const ush_shader *stripped(const ush_shader *shader, uint32_t flags) {
    ush_strip_options options = {sizeof options, flags};
    ush_buffer *output = begin_call();
    return end_call(ush_strip(context, shader, &options, ush_buffer_writer(output), &error), output);
}

const ush_shader *rebound(const ush_shader *shader, ush_move move) {
    ush_rebind_options options = {sizeof options, &move, 1, sizeof move};
    ush_buffer *output = begin_call();
    return end_call(ush_rebind(context, shader, &options, ush_buffer_writer(output), &error), output);
}

static ush_container container_of(const ush_shader *shader) {
    ush_container box;
    assert_ok(ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &box, &error), &error);
    return box;
}

ush_part part_of(const ush_shader *shader, const char *name) {
    ush_container box = container_of(shader);
    ush_part part;
    assert_true(ush_container_find(&box, name, &part));
    return part;
}

const char *part_names(const ush_shader *shader) {
    ush_container box = container_of(shader);
    ush_buffer *names = new_buffer();
    ush_part part;
    for (uint32_t i = 0; ush_container_part(&box, i, &part); i++) {
        append(names, " ", 1);
        append(names, part.name, 4);
    }
    return names->data + 1;
}

bool same_part(const ush_shader *first, const ush_shader *second, const char *name) {
    ush_part a = part_of(first, name), b = part_of(second, name);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

bool same_bytes(const ush_shader *first, const ush_shader *second) {
    return ush_shader_size(first) == ush_shader_size(second) &&
           memcmp(ush_shader_data(first), ush_shader_data(second), ush_shader_size(first)) == 0;
}

const ush_shader *program_alone(const ush_shader *shader, const char *name) {
    ush_part part = part_of(shader, name);
    return assembled_bytes((const char *)part.data + PROGRAM_HEADER_SIZE, part.size - PROGRAM_HEADER_SIZE,
                           NULL);
}

const ush_shader *shader_at(const char *name) {
    fixture file = load_fixture(name);
    const ush_shader *shader = shader_from(file.data, file.size);
    free_fixture(&file);
    return shader;
}
