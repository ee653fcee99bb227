#include "fxc_parts.h"

#include <string.h>

#define NONE UINT32_MAX

void set_word(draft *self, size_t at, uint32_t word) {
    assert_true(at + 4 <= sizeof self->bytes);
    for (size_t i = 0; i < 4; i++)
        self->bytes[at + i] = (uint8_t)(word >> i * 8);
}

uint32_t add_words(draft *self, const uint32_t *words, size_t size) {
    uint32_t start = self->size;
    for (size_t i = 0; i < size / 4; i++, self->size += 4)
        set_word(self, self->size, words[i]);
    return start;
}

static uint32_t add_bytes(draft *self, const void *bytes, size_t size) {
    uint32_t start = self->size;
    assert_true(start + size <= sizeof self->bytes);
    memcpy(self->bytes + start, bytes, size);
    self->size += ((uint32_t)size + 3) & ~3U;
    return start;
}

uint32_t add_string(draft *self, const char *string) {
    return add_bytes(self, string, strlen(string) + 1);
}

static bool is_model_5(const draft *self) {
    return self->bytes[17] >= 5;
}

static void begin_definitions(draft *self, uint32_t model) {
    memset(self, 0, sizeof *self);
    ADD(self, 0, 0, 0, 0, PAIR(model, 0xffff), 0x100, 0);
    if (is_model_5(self))
        ADD(self, 0x31314452, 60, 24, model == 0x501 ? 40 : 32, 40, 36, 12, 3);
    set_word(self, 24, add_string(self, "a test"));
}

/* `kind` is the class and the scalar, `shape` the rows and columns, `counts` the elements and members. */
static uint32_t add_type(draft *self, const char *name, uint32_t kind, uint32_t shape, uint32_t counts,
                         uint32_t members) {
    uint32_t name_at = add_string(self, name), at = ADD(self, kind, shape, counts, members);
    if (is_model_5(self))
        ADD(self, 0, 0, 0, 0, name_at);
    return at;
}

static uint32_t add_variable(draft *self, uint32_t name, uint32_t offset, uint32_t size, uint32_t flags,
                             uint32_t type, uint32_t value) {
    uint32_t at = ADD(self, name, offset, size, flags, type, value);
    if (is_model_5(self))
        ADD(self, NONE, 0, NONE, 0);
    return at;
}

static void add_bindings(draft *self, uint32_t model, uint32_t globals) {
    uint32_t shadow = add_string(self, "shadow"), scene = add_string(self, "scene"),
             queue = add_string(self, "queue");
    const uint32_t rows[4][10] = {{shadow, 3, 0, 0, 0, 2, 1, 2, 0, 0},
                                  {scene, 2, 5, 7, 4, 10, model == 0x501 ? 0 : 3, 8, 12, 1},
                                  {queue, 10, 6, 1, 16, 1, 1, 0, 0, 0},
                                  {globals, 0, 0, 0, 0, 0, 1, 0, 1, 0}};
    set_word(self, 8, 4);
    set_word(self, 12, self->size);
    for (size_t i = 0; i < 4; i++)
        add_words(self, rows[i], model == 0x501 ? 40 : 32);
}

void draft_definitions(draft *self, uint32_t model) {
    begin_definitions(self, model);
    uint32_t globals = add_string(self, "$Globals"), tint = add_string(self, "tint"),
             sun = add_string(self, "sun");
    uint32_t turn = add_string(self, "turn"), pointers = add_string(self, "$ThisPointer");
    uint32_t vector = add_type(self, "float3", PAIR(1, 3), PAIR(1, 3), 0, 0);
    uint32_t matrix = add_type(self, "int2x4", PAIR(2, 2), PAIR(2, 4), PAIR(2, 0), 0);
    uint32_t pointer = add_type(self, "Shade", PAIR(7, 37), PAIR(1, 4), 0, 0);
    uint32_t members = ADD(self, tint, vector, 0, turn, matrix, 16), interfaces = ADD(self, pointer);
    uint32_t light = add_type(self, "Light", PAIR(5, 0), PAIR(1, 19), PAIR(0, 2), members);
    uint32_t value = ADD(self, 0x3f800000, 0, 0xbf000000);
    uint32_t variables = add_variable(self, tint, 0, 12, 0, vector, value);
    uint32_t instance = add_variable(self, sun, 16, 80, 2, light, 0);
    uint32_t slot = add_variable(self, turn, NONE, 0, 4, pointer, 0);
    if (is_model_5(self)) {
        const uint32_t patches[][2] = {{light + 24, 1},    {light + 28, interfaces}, {instance + 24, 4},
                                       {instance + 28, 2}, {instance + 32, 1},       {instance + 36, 1}};
        for (size_t i = 0; i < sizeof patches / sizeof patches[0]; i++)
            set_word(self, patches[i][0], patches[i][1]);
    }
    set_word(self, 0, is_model_5(self) ? 2 : 1);
    set_word(self, 4, ADD(self, globals, 2, variables, 96, 0, 0, pointers, 1, slot, 16, 0, 2));
    add_bindings(self, model, globals);
}

uint32_t draft_nested_definitions(draft *self, uint32_t depth, uint32_t width) {
    begin_definitions(self, 0x400);
    uint32_t name = add_string(self, "a"), type = ADD(self, PAIR(0, 3), PAIR(1, 1), 0, 0),
             link = self->size + 4;
    for (uint32_t level = 0; level < depth; level++) {
        uint32_t members = self->size;
        for (uint32_t i = 0; i < width; i++)
            ADD(self, name, type, 0);
        type = ADD(self, PAIR(5, 0), PAIR(1, 1), PAIR(0, width), members);
    }
    uint32_t variable = add_variable(self, name, 0, 4, 2, type, 0);
    set_word(self, 0, 1);
    set_word(self, 4, ADD(self, name, 1, variable, 16, 0, 0));
    return link;
}

void draft_class_linkage(draft *self) {
    memset(self, 0, sizeof *self);
    ADD(self, 1, 2, 2, 3, 0, 0, 0);
    uint32_t light = add_string(self, "Light"), fog = add_string(self, "Fog"), sun = add_string(self, "sun");
    uint32_t types = ADD(self, PAIR(1, 0)), tables = ADD(self, 7, 8);
    set_word(self, 16, ADD(self, sun, PAIR(0, 2), PAIR(0, 1), PAIR(4, 0xffff)));
    set_word(self, 20, ADD(self, light, PAIR(0, 5), PAIR(2, 1), fog, 0, 0));
    set_word(self, 24, ADD(self, 2, 2, types, tables, 1, 1, types, tables));
}

fixture draft_container(const named_draft *parts) {
    draft whole = {.bytes = "DXBC", .size = 32};
    uint32_t count = 0;
    while (parts[count].name)
        count++;
    whole.size += count * 4;
    for (size_t i = 0; i < count; i++) {
        set_word(&whole, 32 + i * 4, add_bytes(&whole, parts[i].name, 4));
        ADD(&whole, parts[i].part->size);
        add_bytes(&whole, parts[i].part->bytes, parts[i].part->size);
    }
    set_word(&whole, 20, 1);
    set_word(&whole, 24, whole.size);
    set_word(&whole, 28, count);
    return copy_fixture(whole.bytes, whole.size);
}
