/* Converts SPIR-V types to the model's, each when it is first needed. */
#include "spirv/reflect/reflector.h"

/* The decorations of a member or variable that change its type: matrix layout and relaxed precision. */
typedef struct type_use {
    uint32_t flags, matrix_stride;
} type_use;

enum { USE_FLAGS = 1 << FLAG_ROW_MAJOR | 1 << FLAG_COLUMN_MAJOR | 1 << FLAG_RELAXED_PRECISION };

/* About the bytes of a type, its details and its entries in the tables. */
enum { STEPS_FOR_A_TYPE = 256 };

static const type_use default_use = {0, USH_NONE};

static const ush_type *build_type(reflector *state, uint32_t id, type_use use, instruction user,
                                  uint32_t depth);

/* Each new type gets its details at once, so a type that has none yet is new. */
static NO_INLINE const ush_type *with_details(reflector *state, const ush_type *type,
                                              const type_details *details) {
    if (type && type->index == state->type_details.count &&
        !VECTOR_PUSH(&state->job->scratch, &state->type_details, *details))
        return NULL;
    return state->job->status ? NULL : type;
}

static uint32_t multiply_locations(uint32_t locations, uint32_t count) {
    return (uint32_t)MIN((uint64_t)locations * count, USH_NONE);
}

/* An offset or stride, given as a literal or as the id of a constant. */
static uint32_t decorated_number(reflector *state, const decoration_set *given, valued_decoration literal,
                                 valued_decoration by_id) {
    return given->values[by_id] == USH_NONE ? given->values[literal]
                                            : evaluate_count(&state->constants, given->values[by_id]);
}

/* ---- Numbers ---- */

static ush_scalar_kind scalar_kind(instruction type) {
    if (type.opcode == OP_TYPE_BOOL)
        return USH_SCALAR_BOOL;
    if (type.opcode == OP_TYPE_INT)
        return word_at(type, 3) ? USH_SCALAR_INT : USH_SCALAR_UINT;
    if (type.opcode != OP_TYPE_FLOAT)
        return USH_SCALAR_NONE;
    switch (word_or(type, 3, USH_NONE)) {
    case USH_NONE: return USH_SCALAR_FLOAT;
    case FP_ENCODING_B_FLOAT16KHR: return USH_SCALAR_BFLOAT;
    case FP_ENCODING_FLOAT8E4M3EXT: return USH_SCALAR_FLOAT_E4M3;
    case FP_ENCODING_FLOAT8E5M2EXT: return USH_SCALAR_FLOAT_E5M2;
    default: return USH_SCALAR_OTHER_FLOAT;
    }
}

/* SPIR-V gives a boolean no size, so this is the size that drivers use. */
static uint32_t scalar_width(const reflector *state, instruction type) {
    return type.opcode != OP_TYPE_BOOL ? word_at(type, 2) : state->is_opencl ? 8 : 32;
}

static uint32_t minimum_width(uint32_t width, ush_scalar_kind kind, type_use use) {
    return width == 32 && kind != USH_SCALAR_BOOL && has_flag(use.flags, FLAG_RELAXED_PRECISION) ? 16 : 0;
}

static NO_INLINE type_details vector_details(const reflector *state, uint32_t width, uint32_t length) {
    enum { LOCATION_SIZE = 16, LARGEST_ALIGNMENT = 128 };
    uint64_t scalar_size = ((uint64_t)width + 7) / 8;
    uint64_t size = scalar_size * (state->is_opencl && length == 3 ? 4 : length);
    uint64_t alignment = MIN(state->is_opencl ? size : scalar_size, LARGEST_ALIGNMENT);
    uint64_t locations = (MAX(scalar_size, 4) * length + LOCATION_SIZE - 1) / LOCATION_SIZE;
    return (type_details){.natural_size = size,
                          .alignment = UINT32_C(1) << highest_bit(alignment | 1),
                          .locations = (uint32_t)MIN(locations, USH_NONE)};
}

static COLD NO_INLINE const ush_type *build_opaque(reflector *state, instruction inst) {
    if (!spend(state, (uint64_t)inst.count * 4))
        return NULL;
    const char *name = inst.opcode == OP_TYPE_OPAQUE ? string_at(inst, 2) : NULL;
    const char *opcode = ushi_spirv_name_in(NULL, &ushi_spirv_declaration_names, inst.opcode);
    if (!name && opcode && starts_with(opcode, "OpType"))
        name = opcode + strlen("OpType");
    return with_details(state, ushi_add_type(state->builder, USH_TYPE_OPAQUE, name),
                        &(type_details){.alignment = 1});
}

static const ush_type *build_vector(reflector *state, instruction component, uint32_t length, type_use use) {
    ush_scalar_kind kind = scalar_kind(component);
    if (!kind)
        return build_opaque(state, component);
    uint32_t width = scalar_width(state, component);
    type_details details = vector_details(state, width, length);
    ush_type model = {.kind = length > 1 ? USH_TYPE_VECTOR : USH_TYPE_SCALAR,
                      .size = details.natural_size,
                      .scalar = kind,
                      .width = width,
                      .minimum_width = minimum_width(width, kind, use),
                      .rows = 1,
                      .columns = length,
                      .matrix_stride = USH_NONE,
                      .array_stride = USH_NONE};
    return with_details(state, ushi_share_type(state->builder, &model), &details);
}

static const ush_type *build_declared_vector(reflector *state, instruction inst, type_use use) {
    uint32_t component = word_at(inst, 2), length = word_at(inst, 3);
    bool is_by_id = inst.opcode == OP_TYPE_VECTOR_ID_EXT;
    if (!ushi_spirv_require_definition(state, inst, component) ||
        (is_by_id && !ushi_spirv_require_definition(state, inst, length)))
        return NULL;
    return build_vector(state, definition_of(&state->index, component),
                        is_by_id ? evaluate_count(&state->constants, length) : length, use);
}

static const ush_type *build_matrix(reflector *state, instruction inst, type_use use) {
    instruction column = definition_of(&state->index, word_at(inst, 2));
    instruction component = definition_of(&state->index, word_or(column, 2, 0));
    if (column.opcode != OP_TYPE_VECTOR || !scalar_kind(component)) {
        bad_instruction(&state->index.input, inst, "has columns that are not vectors of numbers");
        return NULL;
    }
    ush_type model = {.kind = USH_TYPE_MATRIX,
                      .scalar = scalar_kind(component),
                      .width = scalar_width(state, component),
                      .rows = word_at(column, 3),
                      .columns = word_at(inst, 3),
                      .major = has_flag(use.flags, FLAG_ROW_MAJOR)      ? USH_MAJOR_ROW
                               : has_flag(use.flags, FLAG_COLUMN_MAJOR) ? USH_MAJOR_COLUMN
                                                                        : USH_MAJOR_NONE,
                      .matrix_stride = use.matrix_stride,
                      .array_stride = USH_NONE};
    model.minimum_width = minimum_width(model.width, model.scalar, use);
    if (use.matrix_stride != USH_NONE)
        model.size =
            (uint64_t)use.matrix_stride * (model.major == USH_MAJOR_ROW ? model.rows : model.columns);
    type_details details = vector_details(state, model.width, model.rows);
    details.natural_size = saturating_multiply(details.natural_size, model.columns);
    details.locations = multiply_locations(details.locations, model.columns);
    return with_details(state, ushi_share_type(state->builder, &model), &details);
}

/* ---- Aggregates ---- */

NO_INLINE static const ush_type *build_array(reflector *state, instruction inst, const ush_type *element) {
    if (!element)
        return NULL;
    type_details details = *details_of_type(state, element);
    const decoration_set *given = &annotation_of(&state->index, word_at(inst, 1))->own;
    ush_type model = {.kind = USH_TYPE_ARRAY,
                      .element = element,
                      .matrix_stride = USH_NONE,
                      .array_stride =
                          decorated_number(state, given, DECO_ARRAY_STRIDE, DECO_ARRAY_STRIDE_ID)};
    if (model.array_stride == USH_NONE && state->is_opencl)
        model.array_stride = (uint32_t)MIN(details.natural_size, USH_NONE);
    uint64_t length = 0;
    if (inst.opcode == OP_TYPE_ARRAY) {
        scalar stated = ushi_spirv_evaluate(&state->constants, word_at(inst, 3), 0);
        if (!stated.width && !ushi_spirv_require_definition(state, inst, word_at(inst, 3)))
            return NULL;
        length = stated.bits;
        model.length = stated.width ? (uint32_t)MIN(length, USH_NONE) : USH_NONE;
        model.is_specialized = stated.is_specialized;
    }
    if (model.array_stride != USH_NONE)
        model.size = saturating_multiply(model.array_stride, length);
    details = (type_details){.natural_size = saturating_multiply(details.natural_size, length),
                             .alignment = details.alignment,
                             .locations = multiply_locations(details.locations, model.length),
                             .depth = details.depth + 1};
    return with_details(state, ushi_share_type(state->builder, &model), &details);
}

NO_INLINE static void read_member_notes(reflector *state, uint32_t id, uint32_t count, ush_member *members,
                                        decoration_set *given) {
    const module_index *index = &state->index;
    for (uint32_t i = 0; i < count; i++)
        clear_decorations(&given[i]);
    for (uint32_t at = annotation_of(index, id)->first_note; at; at = index->notes.items[at].next) {
        id_note note = index->notes.items[at];
        instruction inst = instruction_at(index, note.word_offset);
        if (note.member >= count)
            continue;
        if (note.group)
            merge_decorations(&given[note.member], &annotation_of(index, note.group)->own);
        else if (inst.opcode != OP_MEMBER_NAME)
            add_decoration(&given[note.member], inst, note.word_offset, 3);
        else if (!members[note.member].name)
            members[note.member].name =
                ushi_keep_name(state->builder->memory, (const char *)word_address(inst, 3));
    }
}

/* Lays out the members, once each has its type. */
NO_INLINE static const ush_type *finish_struct(reflector *state, uint32_t id, uint32_t count,
                                               ush_member *members, const decoration_set *given) {
    const ush_member **list = ARENA_ARRAY(state->builder->memory, const ush_member *, count);
    ush_type *type = ushi_add_type(state->builder, USH_TYPE_STRUCT, name_of_id(&state->index, id));
    if (!list || !type)
        return NULL;
    bool is_packed = has_flag(annotation_of(&state->index, id)->own.flags, FLAG_PACKED);
    type_details details = {.alignment = 1, .flags_of_all = count ? UINT32_MAX : 0, .members = given};
    for (uint32_t i = 0; i < count; i++) {
        const type_details *part = details_of_type(state, members[i].type);
        uint32_t alignment = is_packed ? 1 : part->alignment;
        uint64_t natural_offset = saturating_align(details.natural_size, alignment);
        uint32_t offset = decorated_number(state, &given[i], DECO_OFFSET, DECO_OFFSET_ID);
        if (offset == USH_NONE && state->is_opencl)
            offset = (uint32_t)MIN(natural_offset, USH_NONE);
        if (offset != USH_NONE)
            type->size = MAX(type->size, saturating_add(offset, members[i].type->size));
        members[i].offset = offset;
        list[i] = &members[i];
        details.natural_size = saturating_add(natural_offset, part->natural_size);
        details.alignment = MAX(details.alignment, alignment);
        details.locations = (uint32_t)MIN((uint64_t)details.locations + part->locations, USH_NONE);
        details.depth = MAX(details.depth, part->depth + 1);
        details.flags_of_all &= given[i].flags;
        details.flags_of_any |= given[i].flags;
    }
    details.natural_size = saturating_align(details.natural_size, details.alignment);
    /* The host passes a kernel sizeof bytes. */
    type->size = state->is_opencl ? MAX(type->size, details.natural_size) : type->size;
    type->member_count = count;
    type->members = list;
    return with_details(state, type, &details);
}

static const ush_type *build_struct(reflector *state, instruction inst, uint32_t depth) {
    uint32_t id = word_at(inst, 1), count = inst.count - 2;
    ush_member *members = ARENA_ZEROED(state->builder->memory, ush_member, count);
    decoration_set *given = ARENA_ARRAY(&state->job->scratch, decoration_set, count);
    if (!members || !given)
        return NULL;
    read_member_notes(state, id, count, members, given);
    for (uint32_t i = 0; i < count; i++) {
        type_use use = {given[i].flags & USE_FLAGS, given[i].values[DECO_MATRIX_STRIDE]};
        members[i].type = build_type(state, word_at(inst, 2 + i), use, inst, depth + 1);
        if (!members[i].type)
            return NULL;
    }
    return finish_struct(state, id, count, members, given);
}

/* The target waits in a queue, so that neither a cycle nor a long chain of pointers recurses. */
COLD NO_INLINE static const ush_type *build_pointer(reflector *state, instruction inst) {
    ush_type *type = ushi_add_type(state->builder, USH_TYPE_POINTER, NULL);
    if (!type ||
        (inst.opcode == OP_TYPE_POINTER &&
         !VECTOR_PUSH(&state->job->scratch, &state->pending_pointers, ((pending_pointer){type, inst}))))
        return NULL;
    type->size = state->pointer_size;
    type->array_stride = decoration_value(&state->index, word_at(inst, 1), DECO_ARRAY_STRIDE);
    return with_details(
        state, type,
        &(type_details){.natural_size = type->size, .alignment = state->pointer_size, .locations = 1});
}

NO_INLINE static const ush_type *build_leaf(reflector *state, instruction inst, type_use use) {
    switch (inst.opcode) {
    case OP_TYPE_VECTOR:
    case OP_TYPE_VECTOR_ID_EXT: return build_declared_vector(state, inst, use);
    case OP_TYPE_MATRIX: return build_matrix(state, inst, use);
    case OP_TYPE_POINTER:
    case OP_TYPE_UNTYPED_POINTER_KHR: return build_pointer(state, inst);
    default: return build_vector(state, inst, 1, use);
    }
}

static bool depends_on_use(uint32_t opcode) {
    return (opcode >= OP_TYPE_INT && opcode <= OP_TYPE_MATRIX) || opcode == OP_TYPE_ARRAY ||
           opcode == OP_TYPE_RUNTIME_ARRAY;
}

static const ush_type *build_type(reflector *state, uint32_t id, type_use use, instruction user,
                                  uint32_t depth) {
    const module_index *index = &state->index;
    instruction inst = definition_of(index, id);
    bool is_default_use = (!use.flags && use.matrix_stride == USH_NONE) || !depends_on_use(inst.opcode);
    uint32_t mark = indexed(index, id)->mark;
    if (is_default_use && mark & MARK_IS_TYPE)
        return state->builder->types.items[mark & (MARK_IS_TYPE - 1)];
    if (!inst.count && !ushi_spirv_require_definition(state, user, id))
        return NULL;
    if (inst.count && find_traits(inst.opcode)->result_word != 1) {
        bad_instruction(&index->input, user, "takes as a type an id that is not one");
        return NULL;
    }
    uint64_t offset = file_offset(&index->input, inst.count ? inst : user);
    /* A type is built again for each use that changes its layout or precision. */
    if (!within_nesting_limit(state->job, depth, offset, "types") ||
        (!is_default_use && !spend(state, STEPS_FOR_A_TYPE)))
        return NULL;

    const ush_type *type;
    if (inst.opcode == OP_TYPE_STRUCT)
        type = build_struct(state, inst, depth);
    else if (inst.opcode == OP_TYPE_ARRAY || inst.opcode == OP_TYPE_RUNTIME_ARRAY)
        type = build_array(state, inst, build_type(state, word_at(inst, 2), use, inst, depth + 1));
    else
        type = build_leaf(state, inst, use);
    if (!type || !within_nesting_limit(state->job, details_of_type(state, type)->depth, offset, "types"))
        return NULL;
    return !is_default_use || set_mark(state, id, MARK_IS_TYPE | type->index) ? type : NULL;
}

const ush_type *ushi_spirv_reflect_type(reflector *state, uint32_t id, uint32_t flags, instruction user) {
    const ush_type *type = build_type(state, id, (type_use){flags & USE_FLAGS, USH_NONE}, user, 0);
    while (type && state->pending_pointers.count) {
        pending_pointer pointer = state->pending_pointers.items[--state->pending_pointers.count];
        pointer.type->element =
            build_type(state, word_at(pointer.definition, 3), default_use, pointer.definition, 0);
        type = pointer.type->element ? type : NULL;
    }
    return type;
}
