/* Finds the shaders of an fx_2_0 effect, as D3DX 9 loads it.
 *
 * A tag and the data's size come first, then the data: names, types and values, found by their offsets. Then
 * come the variables and the techniques. Last come two lists of blocks, which hold the shaders: one of the
 * variables' objects by number, and one of the states' values, by technique, pass and state. */
#include "wrappers/archive/builder.h"

#define TAG_2_0 0xfeff0901U

enum { HEADER_SIZE_2 = 8, ANNOTATION_SIZE = 8, STATE_SIZE_2 = 16 };
enum { STATE_VERTEX_SHADER = 146, STATE_PIXEL_SHADER = 147 };
/* D3DXPARAMETER_TYPE and D3DXPARAMETER_CLASS. */
enum { PARAMETER_PIXEL_SHADER = 15, PARAMETER_VERTEX_SHADER = 16, PARAMETER_CLASS_OBJECT = 4 };
enum { PARAMETER_CLASS_AT = 4, PARAMETER_NAME_AT = 8, PARAMETER_LENGTH_AT = 16, PARAMETER_SIZE = 20 };
enum { BLOCK_IS_CODE, BLOCK_NAMES_VARIABLE };

/* An element of a variable that is a shader. */
typedef struct shader_object {
    span name;
    uint32_t element;
    view shader;
} shader_object;

typedef struct pass_entry {
    pass_builder built;
    view states;
} pass_entry;

/* The value of a state that sets a shader. */
typedef struct state_block {
    uint32_t use;
    view bytes;
} state_block;

typedef struct effect_2_reader {
    effect_builder built;
    field_reader tables;
    view data;
    arena *scratch;
    VECTOR(shader_object) objects;
    key_map object_indexes; /* By the object's number. */
    VECTOR(pass_entry) passes;
    u32_vector first_passes; /* Of each technique, and then the count of passes. */
    VECTOR(state_block) blocks;
    key_map block_indexes; /* By the state's offset. */
} effect_2_reader;

bool ushi_effect_2_recognize(view bytes) {
    return view_u32(bytes, 0) == TAG_2_0;
}

static bool reads_on(const effect_2_reader *self) {
    return !self->tables.job->status;
}

static span as_name(view block) {
    span name = ushi_archive_name_at(block, 0);
    return name.data ? name : (span){(const char *)block.data, block.size};
}

static span take_block_name(effect_2_reader *self) {
    return as_name(ushi_effect_block_at(&self->tables, self->data, ushi_effect_take(&self->tables)));
}

/* The offsets of its type and its value, flags, and annotations. An object's value is its number. */
static void read_variable(effect_2_reader *self) {
    field_reader *tables = &self->tables;
    size_t position = tables->bytes.origin + tables->at;
    uint32_t type_at = ushi_effect_take(tables), value_at = ushi_effect_take(tables);
    ushi_effect_skip(tables, 4);
    ushi_effect_skip(tables, (uint64_t)ushi_effect_take(tables) * ANNOTATION_SIZE);
    if (!view_holds(self->data, type_at, PARAMETER_SIZE)) {
        (void)MALFORMED(tables->job, position, "a variable's type is not inside the effect's data");
        return;
    }
    view type = view_part(self->data, type_at, PARAMETER_SIZE);
    uint32_t kind = view_u32(type, 0), length = view_u32(type, PARAMETER_LENGTH_AT);
    if ((kind != PARAMETER_PIXEL_SHADER && kind != PARAMETER_VERTEX_SHADER) ||
        view_u32(type, PARAMETER_CLASS_AT) != PARAMETER_CLASS_OBJECT)
        return;
    /* No two objects share a number, so that all of them fit in the data. */
    if (!view_holds(self->data, value_at, UINT64_C(4) * MAX(length, 1)) ||
        (uint64_t)self->objects.count + length > self->data.size / 4) {
        (void)MALFORMED(tables->job, position + 4, "a variable's value is not inside the effect's data");
        return;
    }
    span name = as_name(ushi_effect_block_at(tables, self->data, view_u32(type, PARAMETER_NAME_AT)));
    for (uint32_t i = 0; i < MAX(length, 1) && reads_on(self); i++) {
        ushi_key_map_set(&self->object_indexes, self->scratch, view_u32(self->data, value_at + (size_t)i * 4),
                         self->objects.count);
        (void)VECTOR_PUSH(self->scratch, &self->objects, ((shader_object){name, length ? i : USH_NONE, {0}}));
    }
}

/* A technique and a pass each start with a name, a count of annotations, a count of what they hold, and the
 * annotations. */
static uint32_t take_heading_2(effect_2_reader *self, span *name) {
    *name = take_block_name(self);
    uint32_t annotations = ushi_effect_take(&self->tables), count = ushi_effect_take(&self->tables);
    ushi_effect_skip(&self->tables, (uint64_t)annotations * ANNOTATION_SIZE);
    return count;
}

static void read_technique(effect_2_reader *self, uint32_t number) {
    archive_builder *archive = self->built.archive;
    span name;
    uint32_t count = take_heading_2(self, &name);
    const char *technique =
        ushi_archive_join_or_number(archive, self->built.around.name, name, "technique", number);
    for (uint32_t i = 0; i < count && reads_on(self); i++) {
        uint64_t size = (uint64_t)take_heading_2(self, &name) * STATE_SIZE_2;
        size_t start = self->tables.at;
        if (!ushi_effect_skip(&self->tables, size))
            return;
        pass_entry pass = {{.name = ushi_archive_join_or_number(archive, technique, name, "pass", i)},
                           view_part(self->tables.bytes, start, (size_t)size)};
        (void)VECTOR_PUSH(self->scratch, &self->passes, pass);
    }
    (void)VECTOR_PUSH(self->scratch, &self->first_passes, self->passes.count);
}

/* A size, and that many bytes with padding to a multiple of four. */
static view take_block(field_reader *tables) {
    uint32_t size = ushi_effect_take(tables);
    size_t start = tables->at;
    return ushi_effect_skip(tables, round_up(size, 4)) ? view_part(tables->bytes, start, size) : (view){0};
}

static void read_object_block(effect_2_reader *self) {
    uint32_t index = ushi_key_map_get(&self->object_indexes, ushi_effect_take(&self->tables));
    view block = take_block(&self->tables);
    if (index != USH_NONE)
        self->objects.items[index].shader = block;
}

/* A technique, a pass, an element, a state, what the block is, and the block. With no technique, the state is
 * a sampler's. */
static void read_state_block(effect_2_reader *self) {
    field_reader *tables = &self->tables;
    size_t position = tables->bytes.origin + tables->at;
    uint32_t technique = ushi_effect_take(tables), pass = ushi_effect_take(tables);
    ushi_effect_skip(tables, 4);
    uint32_t state = ushi_effect_take(tables), use = ushi_effect_take(tables);
    state_block block = {use, take_block(tables)};
    if (technique == USH_NONE || !reads_on(self))
        return;
    const uint32_t *firsts = self->first_passes.items;
    bool has_pass =
        technique < self->first_passes.count - 1 && pass < firsts[technique + 1] - firsts[technique];
    view states = has_pass ? self->passes.items[firsts[technique] + pass].states : (view){0};
    if (state >= states.size / STATE_SIZE_2)
        (void)MALFORMED(tables->job, position, "a value belongs to a state that the effect does not have");
    else if (VECTOR_PUSH(self->scratch, &self->blocks, block))
        ushi_key_map_set(&self->block_indexes, self->scratch, states.origin + (size_t)state * STATE_SIZE_2,
                         self->blocks.count - 1);
}

static void fill_pass(effect_2_reader *self, pass_entry *pass) {
    for (size_t at = 0; at < pass->states.size; at += STATE_SIZE_2) {
        uint32_t state = view_u32(pass->states, at);
        uint32_t index = ushi_key_map_get(&self->block_indexes, pass->states.origin + at);
        if (index == USH_NONE || (state != STATE_VERTEX_SHADER && state != STATE_PIXEL_SHADER))
            continue;
        state_block block = self->blocks.items[index];
        ush_stage stage = state == STATE_VERTEX_SHADER ? USH_STAGE_VERTEX : USH_STAGE_FRAGMENT;
        if (block.use == BLOCK_IS_CODE)
            ushi_pass_add_shader(&self->built, &pass->built, stage, block.bytes);
        else if (block.use == BLOCK_NAMES_VARIABLE)
            ushi_pass_add_variable(&self->built, &pass->built, as_name(block.bytes), USH_NONE);
        else
            pass->built.is_incomplete = true;
    }
    ushi_pass_finish(&self->built, &pass->built);
}

void ushi_effect_2_read(archive_builder *archive, surroundings around, view bytes) {
    effect_2_reader self = {.built = ushi_effect_begin(archive, around, 2),
                            .tables = {archive->job, bytes, 4},
                            .scratch = &archive->job->scratch};
    field_reader *tables = &self.tables;
    if (!ushi_effect_skip(tables, ushi_effect_take(tables)) ||
        !VECTOR_PUSH(self.scratch, &self.first_passes, 0) || !reads_on(&self))
        return;
    self.data = view_part(bytes, HEADER_SIZE_2, tables->at - HEADER_SIZE_2);
    uint32_t variables = ushi_effect_take(tables), techniques = ushi_effect_take(tables);
    ushi_effect_skip(tables, 8);
    for (; variables && reads_on(&self); variables--)
        read_variable(&self);
    for (uint32_t i = 0; i < techniques && reads_on(&self); i++)
        read_technique(&self, i);
    uint32_t object_blocks = ushi_effect_take(tables), state_blocks = ushi_effect_take(tables);
    for (; object_blocks && reads_on(&self); object_blocks--)
        read_object_block(&self);
    for (; state_blocks && reads_on(&self); state_blocks--)
        read_state_block(&self);
    for (uint32_t i = 0; i < self.objects.count && reads_on(&self); i++) {
        const shader_object *object = &self.objects.items[i];
        ushi_effect_add_variable(&self.built, object->name, object->element, object->shader);
    }
    for (uint32_t i = 0; i < self.passes.count && reads_on(&self); i++)
        fill_pass(&self, &self.passes.items[i]);
}
