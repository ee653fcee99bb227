/* Finds the shaders of an fx_4_0, fx_4_1 or fx_5_0 effect (EffectBinaryFormat.h in Microsoft's Effects 11).
 *
 * A header of counts comes first. Then comes the data: names, types and shaders, found by their offsets. Then
 * come the tables, whose records vary in length, so that each must be stepped over to reach the next. */
#include "wrappers/archive/builder.h"

#define TAG_4_0 0xfeff1001U
#define TAG_4_1 0xfeff1011U
#define TAG_5_0 0xfeff2001U

enum {
    BUFFER_COUNT_AT = 4,
    OBJECT_COUNT_AT = 12,
    POOL_BUFFER_COUNT_AT = 16,
    POOL_OBJECT_COUNT_AT = 24,
    TECHNIQUE_COUNT_AT = 28,
    DATA_SIZE_AT = 32,
    HEADER_SIZE_4 = 76,
    GROUP_COUNT_AT = 76,
    INTERFACE_COUNT_AT = 84,
    HEADER_SIZE_5 = 96
};

enum { TYPE_CLASS_AT = 4, TYPE_LENGTH_AT = 8, TYPE_OBJECT_AT = 24, TYPE_SIZE = 28, TYPE_CLASS_OBJECT = 2 };
enum { OBJECT_SIZE = 16, NUMERIC_SIZE = 24, STATE_SIZE = 16, SHADER_5_SIZE = 36 };

typedef enum object_type {
    OBJECT_STRING = 1,
    OBJECT_BLEND_STATE,
    OBJECT_DEPTH_STENCIL_STATE,
    OBJECT_RASTERIZER_STATE,
    OBJECT_PIXEL_SHADER,
    OBJECT_VERTEX_SHADER,
    OBJECT_GEOMETRY_SHADER,
    OBJECT_STREAM_OUTPUT_SHADER,
    OBJECT_SAMPLER_STATE = 21,
    OBJECT_FIRST_SHADER_5 = 25,
    OBJECT_LAST_SHADER_5 = 30
} object_type;

/* Where a state's value comes from. Between these are the values that are computed at run time. */
enum { FROM_CONSTANT = 1, FROM_VARIABLE, FROM_ELEMENT, FROM_INLINE_SHADER = 7, FROM_INLINE_SHADER_5 };

typedef struct effect_reader {
    effect_builder built;
    field_reader tables;
    view data;
} effect_reader;

typedef struct variable_type {
    uint32_t object;       /* object_type; 0 if it is no object. */
    uint32_t array_length; /* 0 if it is no array. */
} variable_type;

bool ushi_effect_recognize(view bytes) {
    uint32_t tag = view_u32(bytes, 0);
    return tag == TAG_4_0 || tag == TAG_4_1 || tag == TAG_5_0;
}

static bool goes_on(const effect_reader *self) {
    return !self->tables.job->status;
}

static void refuse_offset(effect_reader *self, const char *what, uint32_t offset) {
    (void)MALFORMED(self->tables.job, self->tables.bytes.origin + self->tables.at - 4,
                    "the effect points to %s at 0x%x that is not inside its data", what, offset);
}

static span name_at(effect_reader *self, uint32_t offset) {
    span name = ushi_archive_name_at(self->data, offset);
    if (!name.data)
        refuse_offset(self, "a name", offset);
    return name;
}

static span take_name(effect_reader *self) {
    return name_at(self, ushi_effect_take(&self->tables));
}

static variable_type take_type(effect_reader *self) {
    uint32_t offset = ushi_effect_take(&self->tables);
    if (!view_holds(self->data, offset, TYPE_SIZE)) {
        refuse_offset(self, "a type", offset);
        return (variable_type){0};
    }
    view type = view_part(self->data, offset, TYPE_SIZE);
    return (variable_type){view_u32(type, TYPE_CLASS_AT) == TYPE_CLASS_OBJECT ? view_u32(type, TYPE_OBJECT_AT)
                                                                              : 0,
                           view_u32(type, TYPE_LENGTH_AT)};
}

/* Each is a name, a type, and the offset of its value or of each of its strings. */
static void skip_annotations(effect_reader *self) {
    for (uint32_t left = ushi_effect_take(&self->tables); left && goes_on(self); left--) {
        ushi_effect_skip(&self->tables, 4);
        variable_type type = take_type(self);
        ushi_effect_skip(&self->tables,
                         UINT64_C(4) * (type.object == OBJECT_STRING ? MAX(type.array_length, 1) : 1));
    }
}

/* A buffer is a name, a size, flags, a count of variables and a register. What belongs to a pool is defined
 * in another effect, so it has no annotations or values here. */
static void skip_buffers(effect_reader *self, uint32_t count, bool is_in_pool) {
    for (; count && goes_on(self); count--) {
        ushi_effect_skip(&self->tables, 12);
        uint32_t variables = ushi_effect_take(&self->tables);
        ushi_effect_skip(&self->tables, 4 + (is_in_pool ? (uint64_t)variables * NUMERIC_SIZE : 0));
        if (is_in_pool)
            continue;
        for (skip_annotations(self);
             variables && ushi_effect_skip(&self->tables, NUMERIC_SIZE) && goes_on(self); variables--)
            skip_annotations(self);
    }
}

/* Of one element's record, which starts with the shader's offset; 0 if the type is no shader. */
static uint32_t shader_record_size(uint32_t object) {
    if (object >= OBJECT_FIRST_SHADER_5 && object <= OBJECT_LAST_SHADER_5)
        return SHADER_5_SIZE;
    if (object == OBJECT_STREAM_OUTPUT_SHADER)
        return 8;
    return object >= OBJECT_PIXEL_SHADER && object <= OBJECT_GEOMETRY_SHADER ? 4 : 0;
}

static void read_object(effect_reader *self) {
    field_reader *tables = &self->tables;
    span name = take_name(self);
    variable_type type = take_type(self);
    uint32_t count = MAX(type.array_length, 1), record_size = shader_record_size(type.object);
    bool has_states = type.object == OBJECT_SAMPLER_STATE ||
                      (type.object >= OBJECT_BLEND_STATE && type.object <= OBJECT_RASTERIZER_STATE);
    /* The semantic and the register. */
    ushi_effect_skip(tables, 8 + (type.object == OBJECT_STRING ? UINT64_C(4) * count : 0));
    for (uint32_t i = 0; has_states && i < count && goes_on(self); i++)
        ushi_effect_skip(tables, (uint64_t)ushi_effect_take(tables) * STATE_SIZE);
    for (uint32_t i = 0; record_size && i < count && goes_on(self); i++) {
        view shader = ushi_effect_block_at(tables, self->data, ushi_effect_take(tables));
        if (ushi_effect_skip(tables, record_size - 4))
            ushi_effect_add_variable(&self->built, name, type.array_length ? i : USH_NONE, shader);
    }
    skip_annotations(self);
}

static ush_stage stage_of_state(uint32_t state) {
    switch (state) {
    case 6: return USH_STAGE_VERTEX;
    case 7: return USH_STAGE_FRAGMENT;
    case 8: return USH_STAGE_GEOMETRY;
    case 56: return USH_STAGE_TESSELLATION_CONTROL;
    case 57: return USH_STAGE_TESSELLATION_EVALUATION;
    case 58: return USH_STAGE_COMPUTE;
    default: return USH_STAGE_UNKNOWN;
    }
}

/* Which state, which of its slots, where the value comes from, and the offset of what says more. */
static void read_state(effect_reader *self, pass_builder *pass) {
    ush_stage stage = stage_of_state(ushi_effect_take(&self->tables));
    ushi_effect_skip(&self->tables, 4);
    uint32_t source = ushi_effect_take(&self->tables), offset = ushi_effect_take(&self->tables);
    bool is_inline = source == FROM_INLINE_SHADER || source == FROM_INLINE_SHADER_5;
    if (!is_inline && (stage == USH_STAGE_UNKNOWN || source == FROM_CONSTANT))
        return;
    if (source == FROM_VARIABLE)
        ushi_pass_add_variable(&self->built, pass, name_at(self, offset), USH_NONE);
    else if (!is_inline && source != FROM_ELEMENT)
        pass->is_incomplete = true;
    else if (!view_holds(self->data, offset, 8))
        refuse_offset(self, "a state's value", offset);
    else if (is_inline)
        ushi_pass_add_shader(&self->built, pass, stage,
                             ushi_effect_block_at(&self->tables, self->data, view_u32(self->data, offset)));
    else
        ushi_pass_add_variable(&self->built, pass, name_at(self, view_u32(self->data, offset)),
                               view_u32(self->data, (size_t)offset + 4));
}

/* A group, a technique and a pass each start with a name, a count of what they hold, and annotations. */
static uint32_t take_heading(effect_reader *self, span *name) {
    *name = take_name(self);
    uint32_t count = ushi_effect_take(&self->tables);
    skip_annotations(self);
    return count;
}

static void read_techniques(effect_reader *self, const char *group, uint32_t count) {
    archive_builder *archive = self->built.archive;
    span name;
    for (uint32_t i = 0; i < count && goes_on(self); i++) {
        uint32_t pass_count = take_heading(self, &name);
        const char *technique = ushi_archive_join_or_number(archive, group, name, "technique", i);
        for (uint32_t k = 0; k < pass_count && goes_on(self); k++) {
            uint32_t states = take_heading(self, &name);
            pass_builder pass = {.name = ushi_archive_join_or_number(archive, technique, name, "pass", k)};
            for (; states && goes_on(self); states--)
                read_state(self, &pass);
            ushi_pass_finish(&self->built, &pass);
        }
    }
}

/* The techniques that are outside any group are in one with no name. */
static void read_groups(effect_reader *self, view header) {
    for (uint32_t left = view_u32(header, INTERFACE_COUNT_AT); left && goes_on(self); left--)
        if (ushi_effect_skip(&self->tables, OBJECT_SIZE))
            skip_annotations(self);
    for (uint32_t left = view_u32(header, GROUP_COUNT_AT); left && goes_on(self); left--) {
        span name;
        uint32_t count = take_heading(self, &name);
        read_techniques(self, ushi_archive_join(self->built.archive, self->built.around.name, name), count);
    }
}

void ushi_effect_read(archive_builder *archive, surroundings around, view bytes) {
    if (!ushi_effect_recognize(bytes)) {
        (void)UNSUPPORTED(archive->job, bytes.origin, "the effect's version, 0x%08x, is unknown",
                          view_u32(bytes, 0));
        return;
    }
    bool is_model_5 = view_u32(bytes, 0) == TAG_5_0;
    size_t header_size = is_model_5 ? HEADER_SIZE_5 : HEADER_SIZE_4;
    uint32_t data_size = view_u32(bytes, DATA_SIZE_AT);
    effect_reader self = {
        ushi_effect_begin(archive, around, is_model_5 ? 5 : 4), {archive->job, bytes, 0}, {0}};
    if (!ushi_effect_skip(&self.tables, header_size) || !ushi_effect_skip(&self.tables, data_size))
        return;
    self.data = view_part(bytes, header_size, data_size);
    skip_buffers(&self, view_u32(bytes, BUFFER_COUNT_AT), false);
    for (uint32_t left = view_u32(bytes, OBJECT_COUNT_AT); left && goes_on(&self); left--)
        read_object(&self);
    skip_buffers(&self, view_u32(bytes, POOL_BUFFER_COUNT_AT), true);
    ushi_effect_skip(&self.tables, (uint64_t)view_u32(bytes, POOL_OBJECT_COUNT_AT) * OBJECT_SIZE);
    if (is_model_5)
        read_groups(&self, bytes);
    else
        read_techniques(&self, around.name, view_u32(bytes, TECHNIQUE_COUNT_AT));
}
