/* Costly forms of RDEF. shapes_container.c lists them. */
#include "container_builder.h"

/* Every part here starts with a short name and the type `float`. */
enum { NAME = 28, FLOAT = 36, BUFFERS_AT = 0, BINDINGS_AT = 8, STRUCT = 5, TEXTURE = 2, USED = 2 };

static ush_buffer begin_definitions(void) {
    ush_buffer part = {0};
    ROW(&part, 0, 0, 0, 0, PAIR(0x400, 0xffff), 0, NAME);
    add_name(&part, 4);
    ROW(&part, PAIR(0, 3), PAIR(1, 1), 0, 0);
    return part;
}

static void link_list(ush_buffer *part, size_t at, uint32_t count, uint32_t first) {
    patch_word(part, at, count);
    patch_word(part, at + 4, first);
}

/* Each of the constant buffers has the same variables, and a register of its own. */
static void add_buffers(ush_buffer *part, uint32_t count, uint32_t variable_count, uint32_t variables) {
    link_list(part, BUFFERS_AT, count, ROWS(part, count, NAME, variable_count, variables, 16, 0, 0));
    link_list(part, BINDINGS_AT, count, (uint32_t)part->size);
    for (uint32_t i = 0; i < count; i++)
        ROW(part, NAME, 0, 0, 0, 0, i, 1, 0);
}

static void end_with_variables(ush_buffer *out, ush_buffer *part, uint32_t count, uint32_t name,
                               uint32_t type) {
    add_buffers(part, 1, count, ROWS(part, count, name, 0, 4, USED, type, 0));
    wrap_part(out, "RDEF", part, 1, NULL);
}

static uint32_t add_structs(ush_buffer *part, uint32_t depth, uint32_t width) {
    uint32_t type = FLOAT;
    while (depth--) {
        uint32_t members = ROWS(part, width, NAME, type, 0);
        type = ROW(part, STRUCT, PAIR(1, 1), PAIR(0, width), members);
    }
    return type;
}

void nested_types(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    end_with_variables(out, &part, 1, NAME, add_structs(&part, count, 1));
}

void types_at_the_limit(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    end_with_variables(out, &part, count, NAME, add_structs(&part, 254, 1));
}

void cyclic_types(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    uint32_t type = ROW(&part, STRUCT, PAIR(1, 1), PAIR(0, count), (uint32_t)part.size + 16);
    ROWS(&part, count, NAME, type, 0);
    end_with_variables(out, &part, 1, NAME, type);
}

void tripling_types(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    end_with_variables(out, &part, 1, NAME, add_structs(&part, count, 3));
}

void variables_of_one_name(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    end_with_variables(out, &part, count, NAME, FLOAT);
}

void variables_of_one_long_name(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    end_with_variables(out, &part, count, add_name(&part, count), FLOAT);
}

void variables_of_one_default(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    uint32_t value = ROWS(&part, count, 1);
    add_buffers(&part, 1, count, ROWS(&part, count, NAME, 0, count * 4, USED, FLOAT, value));
    wrap_part(out, "RDEF", &part, 1, NULL);
}

void buffers_of_one_list(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    add_buffers(&part, count, count, ROWS(&part, count, NAME, 0, 4, USED, FLOAT, 0));
    wrap_part(out, "RDEF", &part, 1, NULL);
}

static void make_textures(ush_buffer *out, uint32_t count, uint32_t step, uint32_t length) {
    ush_buffer part = begin_definitions();
    link_list(&part, BINDINGS_AT, count, (uint32_t)part.size);
    for (uint32_t i = 0; i < count; i++)
        ROW(&part, NAME, TEXTURE, 5, 4, 0, i * step, length, 0);
    wrap_part(out, "RDEF", &part, 1, NULL);
}

void resources_of_one_name(ush_buffer *out, uint32_t count) {
    make_textures(out, count, 1, 1);
}

void resources_of_one_register(ush_buffer *out, uint32_t count) {
    make_textures(out, count, 0, 127);
}

void resource_arrays(ush_buffer *out, uint32_t count) {
    make_textures(out, count, 128, 128);
}

/* Each small part spends most of what a part may spend whatever its size. */
void many_definitions(ush_buffer *out, uint32_t count) {
    ush_buffer part = begin_definitions();
    uint32_t type = add_structs(&part, 1, 1);
    add_buffers(&part, 150, 150, ROWS(&part, 150, NAME, 0, 4, USED, type, 0));
    uint32_t size = (uint32_t)part.size;
    append_bytes(out, "DXBC", 4);
    ROW(out, 0, 0, 0, 0, 1, 32 + count * (size + 12), count);
    for (uint32_t i = 0; i < count; i++)
        append_word(out, 32 + count * 4 + i * (size + 8));
    for (uint32_t i = 0; i < count; i++) {
        append_bytes(out, "RDEF", 4);
        append_word(out, size);
        append_bytes(out, part.data, size);
    }
    ush_buffer_free(&part);
}
