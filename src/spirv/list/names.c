#include "spirv/list/names.h"

#include "spirv/assemble/characters.h"

_Static_assert(sizeof(span) <= LARGEST_ID_RECORD, "a name is an id's record");
_Static_assert(3 * LONGEST_BASE_NAME + 2 * NUMBER_ROOM < TEXT_RESERVE, "a suggestion fits one reserve");

/* A slot holds the `%` and seven digits. */
enum { NUMBER_SLOT = 8, MAX_RENDERED_NUMBERS = 1 << 22 };

/* Ten ids in a row differ only in their last digit, so each costs an addition. `count` is a multiple of ten.
 */
static void render_numbers(span *spans, char *slots, uint32_t count) {
    for (uint32_t first = 0; first < count; first += 10, spans += 10, slots += (size_t)10 * NUMBER_SLOT) {
        uint64_t digits = eight_digits(first);
        unsigned zeros = lowest_bit(digits | UINT64_C(1) << 56) / 8;
        uint64_t spelling = (digits | EIGHT_ZEROS) >> zeros * 8 << 8 | '%', one = UINT64_C(1)
                                                                                  << (8 - zeros) * 8;
        for (size_t i = 0; i < 10; i++, spelling += one) {
            store64(slots + i * NUMBER_SLOT, spelling);
            spans[i] = (span){slots + i * NUMBER_SLOT, 9 - zeros};
        }
    }
}

bool ushi_spirv_names_init(id_names *names, const stream *input, bool only_numbers) {
    arena *memory = &input->job->scratch;
    uint32_t count = (MIN(dense_id_count(&input->header), MAX_RENDERED_NUMBERS) / 10 + 1) * 10;
    span *spans = ARENA_ARRAY(memory, span, count);
    char *numbers = arena_alloc(memory, (uint64_t)count * NUMBER_SLOT + SPAN_CHUNK);
    if (!spans || !numbers)
        return false;
    render_numbers(spans, numbers, count);
    spans[0].length = 0;
    *names = (id_names){.spans = {.dense = (char *)spans, .dense_count = count, .memory = memory},
                        .numbers = numbers,
                        .input = input};
    size_t expected_size = MIN(input->header.size, 32 << 10);
    /* Growing the set costs more than clearing one that is too large. */
    uint32_t expected_count =
        (uint32_t)MIN(input->header.id_bound, expected_size / 96 + input->header.size / 48);
    return only_numbers || (ushi_text_open_pool(&names->pool, memory, expected_size) &&
                            ushi_string_set_reserve(&names->taken, memory, expected_count));
}

/* Whether the id has a name other than its number. */
static bool is_named(const id_names *names, uint32_t id) {
    const span *name = ID_FIND(&names->spans, span, id);
    return id < names->spans.dense_count ? name->data != names->numbers + (size_t)id * NUMBER_SLOT
                                         : name->length != 0;
}

/* ---- Making a suggestion unique. It lies in the pool, after its `%`, from `first` to `end`. ---- */

static bool is_all_digits(const char *first, const char *end) {
    while (first < end && is_digit(*first))
        first++;
    return first == end;
}

/* Plain numbers are not in the set, but a number can only be the name of the id that it spells, which has it
 * from its definition on if it has no other. */
static bool is_taken_number(const id_names *names, const ush_spirv_tracker *tracker, const char *first,
                            const char *end) {
    uint32_t id = 0;
    for (const char *digit = first; digit < end; digit++)
        id = id * 10 + (uint32_t)(*digit - '0');
    char number[NUMBER_ROOM];
    size_t length = (size_t)(end - first);
    return tracked(tracker, id)->role && !is_named(names, id) &&
           put_unsigned(number, id) == number + length && memcmp(number, first, length) == 0;
}

static char *make_unique(id_names *names, const char *first, char *end, bool is_taken) {
    string_set *taken = &names->taken;
    uint32_t count = taken->entries.count;
    uint32_t base = ushi_string_set_add(taken, names->pool.pool, first, (size_t)(end - first));
    if (base == USH_NONE || (base == count && !is_taken))
        return end;
    *end++ = '_';
    for (;;) {
        char *suffix_end = put_unsigned(end, taken->entries.items[base].value++);
        count = taken->entries.count;
        if (ushi_string_set_add(taken, names->pool.pool, first, (size_t)(suffix_end - first)) >= count)
            return suffix_end;
    }
}

/* ---- Suggestions. Each writes at `at` and returns the end, or NULL to leave the id as its number. ---- */

/* All but letters and digits become underscores. On its own, this loop compiles to a few vector instructions.
 */
static NO_INLINE void sanitize_step(char *restrict at, const uint8_t *restrict bytes) {
    for (size_t i = 0; i < STRING_STEP; i++) {
        bool is_kept = ((uint8_t)((bytes[i] | 0x20) - 'a') < 26) | ((uint8_t)(bytes[i] - '0') < 10);
        at[i] = (char)(is_kept ? bytes[i] : '_');
    }
}

/* The string at word 2; NULL if it is too long for a name, or does not end. */
FORCE_INLINE char *put_sanitized(char *at, const stream *input, instruction inst) {
    const uint8_t *bytes = word_address(inst, 2);
    size_t size = MIN((size_t)(inst.count - 2) * 4, LONGEST_BASE_NAME + 1), length = 0;
    uint8_t padded[LONGEST_BASE_NAME + 1 + STRING_STEP];
    if (UNLIKELY(!is_readable(input, bytes, size + STRING_STEP)))
        bytes = memcpy(memset(padded, 0, sizeof padded), bytes, size);
    for (unsigned step = STRING_STEP; step == STRING_STEP && length < size; length += step) {
        sanitize_step(at + length, bytes + length);
        step = first_nul(bytes + length);
    }
    /* An empty string keeps the underscore that its NUL became. */
    return length < size ? at + length + !length : NULL;
}

static char *put_name_of(char *at, const id_names *names, uint32_t id) {
    span name = *ID_FIND(&names->spans, span, id);
    /* The name may lie just before `at`, so a copy in whole chunks could overlap it. */
    return name.length ? put_bytes(at, name.data + 1, name.length - 1) : put_unsigned(at, id);
}

static char *put_enum_name(char *at, uint32_t group, uint32_t value) {
    const grammar_entry *entry = find_value(group, value);
    return entry ? put_span(at, entry_span(entry)) : put_unsigned(PUT_LITERAL(at, "StorageClass"), value);
}

static const char *builtin_name(uint32_t builtin) {
    static const char *const first_names[] = {
        [BUILT_IN_POSITION] = "gl_Position",
        [BUILT_IN_POINT_SIZE] = "gl_PointSize",
        [BUILT_IN_CLIP_DISTANCE] = "gl_ClipDistance",
        [BUILT_IN_CULL_DISTANCE] = "gl_CullDistance",
        [BUILT_IN_VERTEX_ID] = "gl_VertexID",
        [BUILT_IN_INSTANCE_ID] = "gl_InstanceID",
        [BUILT_IN_PRIMITIVE_ID] = "gl_PrimitiveID",
        [BUILT_IN_INVOCATION_ID] = "gl_InvocationID",
        [BUILT_IN_LAYER] = "gl_Layer",
        [BUILT_IN_VIEWPORT_INDEX] = "gl_ViewportIndex",
        [BUILT_IN_TESS_LEVEL_OUTER] = "gl_TessLevelOuter",
        [BUILT_IN_TESS_LEVEL_INNER] = "gl_TessLevelInner",
        [BUILT_IN_TESS_COORD] = "gl_TessCoord",
        [BUILT_IN_PATCH_VERTICES] = "gl_PatchVertices",
        [BUILT_IN_FRAG_COORD] = "gl_FragCoord",
        [BUILT_IN_POINT_COORD] = "gl_PointCoord",
        [BUILT_IN_FRONT_FACING] = "gl_FrontFacing",
        [BUILT_IN_SAMPLE_ID] = "gl_SampleID",
        [BUILT_IN_SAMPLE_POSITION] = "gl_SamplePosition",
        [BUILT_IN_SAMPLE_MASK] = "gl_SampleMask",
        [BUILT_IN_FRAG_DEPTH] = "gl_FragDepth",
        [BUILT_IN_HELPER_INVOCATION] = "gl_HelperInvocation",
        [BUILT_IN_NUM_WORKGROUPS] = "gl_NumWorkGroups",
        [BUILT_IN_WORKGROUP_SIZE] = "gl_WorkGroupSize",
        [BUILT_IN_WORKGROUP_ID] = "gl_WorkGroupID",
        [BUILT_IN_LOCAL_INVOCATION_ID] = "gl_LocalInvocationID",
        [BUILT_IN_GLOBAL_INVOCATION_ID] = "gl_GlobalInvocationID",
        [BUILT_IN_LOCAL_INVOCATION_INDEX] = "gl_LocalInvocationIndex",
        [BUILT_IN_VERTEX_INDEX] = "gl_VertexIndex",
        [BUILT_IN_INSTANCE_INDEX] = "gl_InstanceIndex",
    };
    static const char *const subgroup_masks[] = {"SubgroupEqMaskKHR", "SubgroupGeMaskKHR",
                                                 "SubgroupGtMaskKHR", "SubgroupLeMaskKHR",
                                                 "SubgroupLtMaskKHR"};
    /* OpenCL's keep the specification's spelling. */
    if (builtin >= BUILT_IN_WORK_DIM && builtin <= BUILT_IN_SUBGROUP_LOCAL_INVOCATION_ID)
        return entry_name(find_value(GROUP_BUILT_IN, builtin));
    if (builtin == BUILT_IN_BASE_INSTANCE)
        return "gl_BaseInstance";
    return NAME_IN(first_names, builtin, NAME_IN(subgroup_masks, builtin - BUILT_IN_SUBGROUP_EQ_MASK, NULL));
}

static char *suggest_integer_type(char *at, uint32_t width, bool is_signed) {
    static const char *const roots[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
    const char *root = width % 8 ? NULL : NAME_IN(roots, width / 8, NULL);
    if (!is_signed || !root)
        *at++ = is_signed ? 'i' : 'u';
    return root ? put_string(at, root) : put_unsigned(at, width);
}

static char *suggest_float_type(char *at, instruction inst) {
    static const char *const encoded[] = {
        [USH_SPIRV_NUMBER_FLOAT16] = "half",        [USH_SPIRV_NUMBER_FLOAT32] = "float",
        [USH_SPIRV_NUMBER_FLOAT64] = "double",      [USH_SPIRV_NUMBER_BFLOAT16] = "bfloat16",
        [USH_SPIRV_NUMBER_FLOAT8_E4M3] = "fp8e4m3", [USH_SPIRV_NUMBER_FLOAT8_E5M2] = "fp8e5m2",
        [USH_SPIRV_NUMBER_FLOAT6_E2M3] = "fp6e2m3", [USH_SPIRV_NUMBER_FLOAT6_E3M2] = "fp6e3m2",
        [USH_SPIRV_NUMBER_FLOAT4_E2M1] = "fp4e2m1", [USH_SPIRV_NUMBER_FLOAT8_E8M0] = "fp8e8m0",
        [USH_SPIRV_NUMBER_MXINT8] = "mxint8"};
    const char *name = NAME_IN(encoded, ushi_spirv_number_type(inst).format, NULL);
    return name ? put_string(at, name) : put_unsigned(PUT_LITERAL(at, "fp"), word_at(inst, 2));
}

static char *suggest_constant(char *at, const id_names *names, number_type type, instruction inst) {
    if (!type.format || inst.count < 3 + number_words(type))
        return NULL;
    at = PUT_LITERAL(put_name_of(at, names, word_at(inst, 1)), "_");
    char *end = ushi_spirv_put_number(at, type, literal_at(inst, 3, type));
    for (; at < end; at++)
        *at = (char)(*at == '-' ? 'n' : *at == '.' || *at == '+' ? '_' : *at);
    return end;
}

static char *suggest_pointer(char *at, const id_names *names, instruction inst) {
    at = put_enum_name(PUT_LITERAL(at, "_ptr_"), GROUP_STORAGE_CLASS, word_at(inst, 2));
    return inst.opcode == OP_TYPE_POINTER ? put_name_of(PUT_LITERAL(at, "_"), names, word_at(inst, 3)) : at;
}

static char *suggest(char *at, const id_names *names, const ush_spirv_tracker *tracker, instruction inst) {
    switch (inst.opcode) {
    case OP_DECORATE: return put_string(at, builtin_name(word_at(inst, 3)));
    case OP_TYPE_VOID: return PUT_LITERAL(at, "void");
    case OP_TYPE_BOOL: return PUT_LITERAL(at, "bool");
    case OP_TYPE_INT: return suggest_integer_type(at, word_at(inst, 2), word_at(inst, 3) != 0);
    case OP_TYPE_FLOAT: return suggest_float_type(at, inst);
    case OP_TYPE_VECTOR:
    case OP_TYPE_MATRIX:
        at = inst.opcode == OP_TYPE_VECTOR ? PUT_LITERAL(at, "v") : PUT_LITERAL(at, "mat");
        return put_name_of(put_unsigned(at, word_at(inst, 3)), names, word_at(inst, 2));
    case OP_TYPE_ARRAY:
        at = put_name_of(PUT_LITERAL(at, "_arr_"), names, word_at(inst, 2));
        return put_name_of(PUT_LITERAL(at, "_"), names, word_at(inst, 3));
    case OP_TYPE_RUNTIME_ARRAY: return put_name_of(PUT_LITERAL(at, "_runtimearr_"), names, word_at(inst, 2));
    case OP_TYPE_NODE_PAYLOAD_ARRAY_AMDX:
        return put_name_of(PUT_LITERAL(at, "_payloadarr_"), names, word_at(inst, 2));
    case OP_TYPE_POINTER:
    case OP_TYPE_UNTYPED_POINTER_KHR: return suggest_pointer(at, names, inst);
    case OP_TYPE_PIPE:
        return put_enum_name(PUT_LITERAL(at, "Pipe"), GROUP_ACCESS_QUALIFIER, word_at(inst, 2));
    case OP_TYPE_EVENT:
    case OP_TYPE_DEVICE_EVENT:
    case OP_TYPE_RESERVE_ID:
    case OP_TYPE_QUEUE:
    case OP_TYPE_PIPE_STORAGE:
    case OP_TYPE_NAMED_BARRIER: return put_string(at, ush_spirv_opcode_name(inst.opcode) + strlen("OpType"));
    case OP_TYPE_OPAQUE: return put_sanitized(PUT_LITERAL(at, "Opaque_"), names->input, inst);
    case OP_TYPE_STRUCT: return put_unsigned(PUT_LITERAL(at, "_struct_"), word_at(inst, 1));
    case OP_CONSTANT_TRUE: return PUT_LITERAL(at, "true");
    case OP_CONSTANT_FALSE: return PUT_LITERAL(at, "false");
    case OP_CONSTANT: return suggest_constant(at, names, tracked(tracker, word_at(inst, 1))->number, inst);
    default: return NULL;
    }
}

/* The id that the instruction suggests a name for, or 0. */
static uint32_t id_to_name(const id_names *names, const ush_spirv_tracker *tracker, instruction inst,
                           const grammar_entry *entry) {
    if (entry->result_word) {
        bool is_declaration =
            entry->opcode_class == USH_SPIRV_CLASS_TYPE || entry->opcode_class == USH_SPIRV_CLASS_CONSTANT;
        return is_declaration || names->any_all_digits ? word_at(inst, entry->result_word) : 0;
    }
    bool suggests =
        inst.opcode == OP_NAME || (inst.opcode == OP_DECORATE && word_at(inst, 2) == DECORATION_BUILT_IN &&
                                   builtin_name(word_or(inst, 3, USH_NONE)));
    /* An id's name is settled at its definition. */
    return suggests && !tracked(tracker, word_at(inst, 1))->role ? word_at(inst, 1) : 0;
}

void ushi_spirv_name_ids(id_names *names, const ush_spirv_tracker *tracker, instruction inst,
                         const grammar_entry *entry) {
    uint32_t id = id_to_name(names, tracker, inst, entry);
    if (!id || is_named(names, id))
        return;

    char *first = PUT_LITERAL(text_reserve(&names->pool), "%");
    char *end = inst.opcode == OP_NAME ? put_sanitized(first, names->input, inst)
                                       : suggest(first, names, tracker, inst);
    bool is_taken = false;
    if (!end || end - first > LONGEST_BASE_NAME) {
        if (!names->any_all_digits)
            return;
        end = put_unsigned(first, id);
    } else if (UNLIKELY(is_all_digits(first, end))) {
        names->any_all_digits = true;
        is_taken = is_taken_number(names, tracker, first, end);
    }
    names->pool.at = make_unique(names, first, end, is_taken);
    span name = text_take(&names->pool), *record = ID_CLAIM(&names->spans, span, id);
    if (record)
        *record = name;
}
