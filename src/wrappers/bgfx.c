/* The files that bgfx's shaderc writes: a table of uniforms, one backend's shader, and a list of attributes.
 */
#include "d3d9/magic.h"
#include "spirv/magic.h"
#include "wrappers/wrappers.h"

/* The version that brought each change. */
enum {
    TABLE_COMES_FIRST = 2,
    ATTRIBUTES_ARE_LISTED = 3,
    TYPES_ARE_FEWER = 4,
    SIZES_HAVE_32_BITS = 5,
    HASHES_ARE_TWO = 6,
    TEXTURES_HAVE_SHAPES = 8,
    TEXTURES_HAVE_FORMATS = 10,
    LATEST_VERSION = 11
};

enum { MASK_SIZE = 15, SMALLEST_UNIFORM = 7 };

/* Every program that opens a shader links these tables, and rows of characters are smaller than pointers,
 * which need relocations. This gives NULL for an empty row, or past the last. */
#define ROW_NAME(rows, index) ((index) < COUNT_OF(rows) && *(rows)[index] ? (rows)[index] : NULL)

/* ---- The backend. The file does not name it, so it is told from the payload. ---- */

typedef enum bgfx_payload {
    BGFX_SPIRV,
    BGFX_CONTAINER,
    BGFX_DIRECT3D_9,
    BGFX_GLSL,
    BGFX_METAL,
    BGFX_METAL_LIBRARY,
    BGFX_WGSL,
    BGFX_OTHER_TEXT,
    BGFX_OTHER_DATA,
    BGFX_EMPTY
} bgfx_payload;

/* Empty for a format that unshade reads. */
static const char foreign_payloads[][32] = {
    [BGFX_GLSL] = "GLSL source",
    [BGFX_METAL] = "Metal source",
    [BGFX_METAL_LIBRARY] = "a Metal library",
    [BGFX_WGSL] = "WGSL source",
    [BGFX_OTHER_TEXT] = "text in an unknown language",
    [BGFX_OTHER_DATA] = "data of an unknown kind",
    [BGFX_EMPTY] = "an empty payload",
};

static bool contains(view payload, const char *words) {
    size_t length = strlen(words);
    for (size_t at = 0; view_holds(payload, at, length); at++)
        if (payload.data[at] == (uint8_t)words[0] && memcmp(payload.data + at, words, length) == 0)
            return true;
    return false;
}

static bool is_text(view payload) {
    for (size_t i = 0; i < payload.size; i++)
        if (payload.data[i] < '\t')
            return false;
    return true;
}

/* This looks only at a magic number, so it gives BGFX_OTHER_DATA for text. */
static COLD bgfx_payload binary_kind(view payload) {
    if (payload.size < 4)
        return BGFX_OTHER_DATA;
    if (is_spirv(payload))
        return BGFX_SPIRV;
    if (memcmp(payload.data, "DXBC", 4) == 0)
        return BGFX_CONTAINER;
    if (memcmp(payload.data, "MTLB", 4) == 0)
        return BGFX_METAL_LIBRARY;
    return is_d3d9(payload) ? BGFX_DIRECT3D_9 : BGFX_OTHER_DATA;
}

static COLD bgfx_payload payload_kind(view payload) {
    static const struct {
        char words[16];
        bgfx_payload kind;
    } signs[] = {{"metal_stdlib", BGFX_METAL},
                 {"namespace metal", BGFX_METAL},
                 {"@vertex", BGFX_WGSL},
                 {"@fragment", BGFX_WGSL},
                 {"@compute", BGFX_WGSL},
                 {"void main", BGFX_GLSL},
                 {"gl_", BGFX_GLSL}};
    if (!payload.size)
        return BGFX_EMPTY;
    bgfx_payload kind = binary_kind(payload);
    if (kind != BGFX_OTHER_DATA || !is_text(payload))
        return kind;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (contains(payload, signs[i].words))
            return signs[i].kind;
    return BGFX_OTHER_TEXT;
}

/* ---- The file ---- */

typedef struct reader {
    job *work;
    arena *memory;
    view input;
    size_t at;
    uint32_t version;
    ush_bgfx *file;
} reader;

static view rest_of(const reader *self, size_t skipped) {
    size_t start = self->at + MIN(skipped, self->input.size - self->at);
    return view_part(self->input, start, self->input.size - start);
}

static bool expect_bytes(const reader *self, uint64_t size, const char *what) {
    return view_holds(self->input, self->at, size) ||
           MALFORMED(self->work, self->input.origin + self->at, "the bgfx file is cut short in its %s", what);
}

/* Reads a little-endian number, which expect_bytes must have checked. */
static uint32_t take(reader *self, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)self->input.data[self->at++] << 8 * i;
    return value;
}

static void set_type(ush_bgfx_uniform *uniform, uint32_t stored, uint32_t version) {
    static const char types[][8] = {"sampler", "storage", "vec4", "mat3", "mat4"};
    static const char early_types[][12] = {"int",  "float", "end",  "int_array", "float_array",
                                           "vec2", "vec3",  "vec4", "mat3",      "mat4"};
    enum { TYPE_BITS = 0x0f, FRAGMENT = 0x10, SAMPLER = 0x20, READ_ONLY = 0x40, COMPARISON = 0x80 };
    enum { FRAGMENT_IN_VERSION_0 = 0x80 };
    uniform->type_code = stored & TYPE_BITS;
    uniform->type = version >= TYPES_ARE_FEWER ? ROW_NAME(types, uniform->type_code)
                                               : ROW_NAME(early_types, uniform->type_code);
    /* The table's end marker came to mean a storage resource, except on a record that binds nothing. */
    if (version >= TYPES_ARE_FEWER && uniform->type_code == 1 && uniform->register_index == 0xffff)
        uniform->type = "end";
    if (version == 0) {
        uniform->is_fragment = stored & FRAGMENT_IN_VERSION_0;
        return;
    }
    uniform->is_fragment = stored & FRAGMENT;
    uniform->is_sampler = stored & SAMPLER;
    uniform->is_read_only = stored & READ_ONLY;
    uniform->is_comparison = stored & COMPARISON;
}

static bool read_uniform(reader *self, ush_bgfx_uniform *uniform) {
    static const char components[][sizeof "unfilterable_float"] = {"float", "int", "uint", "depth",
                                                                   "unfilterable_float"};
    static const char dimensions[][12] = {"", "1d", "2d", "2d_array", "cube", "cube_array", "3d"};
    size_t shape_size = self->version >= TEXTURES_HAVE_SHAPES ? 1 : 0;
    size_t format_size = self->version >= TEXTURES_HAVE_FORMATS ? 2 : 0;
    size_t length = view_u8(self->input, self->at);
    if (!expect_bytes(self, SMALLEST_UNIFORM + length + 2 * shape_size + format_size, "uniform table"))
        return false;
    uniform->name = ushi_arena_string(self->memory, (const char *)self->input.data + self->at + 1, length);
    self->at += 1 + length;
    uint32_t type = take(self, 1);
    uniform->array_length = take(self, 1);
    uniform->register_index = take(self, 2);
    uniform->register_count = take(self, 2);
    set_type(uniform, type, self->version);
    uint32_t component = take(self, shape_size);
    uint32_t dimension = take(self, shape_size);
    uniform->dimension = ROW_NAME(dimensions, dimension);
    uniform->component_type = uniform->dimension ? NAME_IN_ROWS(components, component) : NULL;
    uint32_t format = take(self, format_size);
    uniform->texture_format = uniform->dimension && format_size ? format : USH_NONE;
    return !self->work->status;
}

static bool read_uniforms(reader *self, bool has_buffer_size) {
    if (!expect_bytes(self, has_buffer_size ? 4 : 2, "uniform table"))
        return false;
    uint32_t count = take(self, 2);
    if (has_buffer_size)
        self->file->constant_buffer_size = take(self, 2);
    if (!expect_bytes(self, (uint64_t)count * SMALLEST_UNIFORM, "uniform table"))
        return false;
    ush_bgfx_uniform *uniforms = ARENA_ZEROED(self->memory, ush_bgfx_uniform, count);
    const ush_bgfx_uniform **pointers = ARENA_ARRAY(self->memory, const ush_bgfx_uniform *, count);
    if (!uniforms || !pointers)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        pointers[i] = &uniforms[i];
        if (!read_uniform(self, &uniforms[i]))
            return false;
    }
    self->file->uniforms = pointers;
    self->file->uniform_count = count;
    return true;
}

/* From a byte for each attribute that bgfx had then, or else from a list of ids. */
static bool read_attributes(reader *self, bool is_mask) {
    static const uint8_t ids_in_mask[MASK_SIZE] = {1, 2, 3, 5, 6, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23};
    static const char names[][12] = {[1] = "position", "normal",     "tangent",        "bitangent",
                                     "color0",         "color1",     [14] = "indices", "weight",
                                     "texcoord0",      "texcoord1",  "texcoord2",      "texcoord3",
                                     "texcoord4",      "texcoord5",  "texcoord6",      "texcoord7",
                                     "color2",         "color3",     "texcoord8",      "texcoord9",
                                     "texcoord10",     "texcoord11", "texcoord12",     "texcoord13",
                                     "texcoord14",     "texcoord15"};
    uint32_t count = is_mask ? MASK_SIZE : take(self, 1);
    if (!expect_bytes(self, is_mask ? count : 2 * count, "attributes"))
        return false;
    ush_bgfx_attribute *attributes = ARENA_ARRAY(self->memory, ush_bgfx_attribute, count);
    const ush_bgfx_attribute **pointers = ARENA_ARRAY(self->memory, const ush_bgfx_attribute *, count);
    if (!attributes || !pointers)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (is_mask && !take(self, 1))
            continue;
        uint32_t id = is_mask ? ids_in_mask[i] : take(self, 2);
        attributes[i] = (ush_bgfx_attribute){ROW_NAME(names, id), id};
        pointers[self->file->attribute_count++] = &attributes[i];
    }
    self->file->attributes = pointers;
    return true;
}

/* A zero byte must follow the payload. */
static bool read_payload(reader *self, size_t size, view *payload) {
    if (!expect_bytes(self, (uint64_t)size + 1, "payload"))
        return false;
    *payload = view_part(self->input, self->at, size);
    self->file->payload_offset = self->at;
    self->file->payload_size = size;
    self->at += size;
    return !take(self, 1) ||
           MALFORMED(self->work, payload->origin + size, "the bgfx payload does not end where its size says");
}

static bool read_sized_payload(reader *self, size_t width, view *payload) {
    return expect_bytes(self, width, "payload") && read_payload(self, take(self, width), payload);
}

/* Only Metal compute shaders have a workgroup size here. In any other file, the bytes where their payload
 * size would be give a size far too large. */
static bool has_workgroup_size(const reader *self) {
    view text = rest_of(self, 10);
    uint32_t size = view_u32(rest_of(self, 6), 0);
    return self->file->stage == USH_STAGE_COMPUTE && binary_kind(rest_of(self, 4)) == BGFX_OTHER_DATA &&
           size && size < text.size && !text.data[size];
}

static bool read_body(reader *self, view *payload) {
    if (!read_uniforms(self, false))
        return false;
    bgfx_payload after_16_bit_size = binary_kind(rest_of(self, 2));
    if (self->version < SIZES_HAVE_32_BITS &&
        (after_16_bit_size == BGFX_CONTAINER || after_16_bit_size == BGFX_DIRECT3D_9))
        return read_sized_payload(self, 2, payload);
    if (has_workgroup_size(self))
        for (size_t i = 0; i < 3; i++)
            self->file->workgroup_size[i] = take(self, 2);
    return read_sized_payload(self, 4, payload);
}

static bool starts_with_mask(view body) {
    for (size_t i = 0; i < MASK_SIZE; i++)
        if (view_u8(body, i) != 0 && view_u8(body, i) != 0xff)
            return false;
    return true;
}

/* In versions 0 and 1, Direct3D 11 starts with its mask, Direct3D 9 with a small count, and GLSL with text.
 */
static bool read_early_body(reader *self, view *payload) {
    view body = rest_of(self, 0);
    bool has_mask = starts_with_mask(body);
    if (has_mask && !read_attributes(self, true))
        return false;
    if (has_mask || view_u8(body, 1) == 0)
        return read_uniforms(self, has_mask) && read_sized_payload(self, 2, payload);
    const char *text = view_string(body, 0);
    return read_payload(self, text ? strlen(text) : body.size, payload);
}

/* The trailer lists the attributes. Some backends never write it, and shaderc's raw mode always leaves it
 * out. */
static bool read_trailer(reader *self, bgfx_payload kind) {
    bool may_have_one = kind == BGFX_SPIRV || kind == BGFX_CONTAINER || kind == BGFX_METAL ||
                        kind == BGFX_METAL_LIBRARY || kind == BGFX_WGSL;
    if (!may_have_one || self->version < TABLE_COMES_FIRST || self->at == self->input.size)
        return true;
    if (!read_attributes(self, self->version < ATTRIBUTES_ARE_LISTED) || !expect_bytes(self, 2, "attributes"))
        return false;
    self->file->constant_buffer_size = take(self, 2);
    return true;
}

static ush_stage stage_of(uint8_t letter) {
    if (letter == 'C')
        return USH_STAGE_COMPUTE;
    if (letter == 'F')
        return USH_STAGE_FRAGMENT;
    return letter == 'V' ? USH_STAGE_VERTEX : USH_STAGE_UNKNOWN;
}

static bool read_header(reader *self) {
    ush_bgfx *file = self->file;
    *file = (ush_bgfx){.stage = stage_of(self->input.data[0]),
                       .constant_buffer_size = USH_NONE,
                       .workgroup_size = {USH_NONE, USH_NONE, USH_NONE}};
    if (self->version > LATEST_VERSION)
        return UNSUPPORTED(self->work, self->input.origin + 3, "bgfx version %u is unknown: the latest is %d",
                           self->version, LATEST_VERSION);
    /* Compute shaders came at version 2, and at first counted from 0. */
    if (file->stage == USH_STAGE_COMPUTE && self->version <= 3)
        self->version += 2;
    bool has_both = self->version >= HASHES_ARE_TWO;
    if (!expect_bytes(self, has_both ? 8 : 4, "header"))
        return false;
    if (has_both || file->stage == USH_STAGE_FRAGMENT)
        file->input_hash = take(self, 4);
    if (has_both || file->stage != USH_STAGE_FRAGMENT)
        file->output_hash = take(self, 4);
    return true;
}

bool ushi_bgfx_recognize(view input) {
    return input.size >= 4 && stage_of(input.data[0]) != USH_STAGE_UNKNOWN &&
           memcmp(input.data + 1, "SH", 2) == 0 && input.data[3] < ' ';
}

bool ushi_bgfx_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside) {
    reader self = {.work = work,
                   .memory = memory,
                   .input = input,
                   .at = 4,
                   .version = input.data[3],
                   .file = ARENA_ARRAY(memory, ush_bgfx, 1)};
    wrapper->version = self.version;
    if (!self.file || !read_header(&self))
        return false;
    if (!(self.version < TABLE_COMES_FIRST ? read_early_body(&self, inside) : read_body(&self, inside)))
        return false;
    bgfx_payload kind = payload_kind(*inside);
    wrapper->bgfx = self.file;
    wrapper->foreign_payload = NAME_IN_ROWS(foreign_payloads, kind);
    return read_trailer(&self, kind);
}
