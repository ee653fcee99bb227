/* The public module's types and constants. All are made before any is filled in, which is what resolves
 * forward pointers. */
#include "spirv/module/module.h"

/* The word of a type's instruction that holds each field, or 0 if it has no such field. */
typedef struct type_shape {
    uint16_t opcode;
    uint8_t kind;
    uint8_t element, length, length_id, first_member;
} type_shape;

static const type_shape type_shapes[] = {
    {OP_TYPE_POINTER, USH_SPIRV_TYPE_POINTER, 3, 0, 0, 0},
    {OP_TYPE_VOID, USH_SPIRV_TYPE_VOID, 0, 0, 0, 0},
    {OP_TYPE_BOOL, USH_SPIRV_TYPE_BOOL, 0, 0, 0, 0},
    {OP_TYPE_INT, USH_SPIRV_TYPE_INTEGER, 0, 0, 0, 0},
    {OP_TYPE_FLOAT, USH_SPIRV_TYPE_FLOAT, 0, 0, 0, 0},
    {OP_TYPE_VECTOR, USH_SPIRV_TYPE_VECTOR, 2, 3, 0, 0},
    {OP_TYPE_MATRIX, USH_SPIRV_TYPE_MATRIX, 2, 3, 0, 0},
    {OP_TYPE_ARRAY, USH_SPIRV_TYPE_ARRAY, 2, 0, 3, 0},
    {OP_TYPE_RUNTIME_ARRAY, USH_SPIRV_TYPE_RUNTIME_ARRAY, 2, 0, 0, 0},
    {OP_TYPE_STRUCT, USH_SPIRV_TYPE_STRUCT, 0, 0, 0, 2},
    {OP_TYPE_FUNCTION, USH_SPIRV_TYPE_FUNCTION, 2, 0, 0, 3},
    {OP_TYPE_IMAGE, USH_SPIRV_TYPE_IMAGE, 2, 0, 0, 0},
    {OP_TYPE_SAMPLER, USH_SPIRV_TYPE_SAMPLER, 0, 0, 0, 0},
    {OP_TYPE_SAMPLED_IMAGE, USH_SPIRV_TYPE_SAMPLED_IMAGE, 2, 0, 0, 0},
    {OP_TYPE_UNTYPED_POINTER_KHR, USH_SPIRV_TYPE_POINTER, 0, 0, 0, 0},
    {OP_TYPE_VECTOR_ID_EXT, USH_SPIRV_TYPE_VECTOR, 2, 0, 3, 0},
    {OP_TYPE_ACCELERATION_STRUCTURE_KHR, USH_SPIRV_TYPE_ACCELERATION_STRUCTURE, 0, 0, 0, 0},
    {OP_TYPE_RAY_QUERY_KHR, USH_SPIRV_TYPE_RAY_QUERY, 0, 0, 0, 0},
    {OP_TYPE_COOPERATIVE_MATRIX_KHR, USH_SPIRV_TYPE_COOPERATIVE_MATRIX, 2, 0, 0, 0},
    {OP_TYPE_COOPERATIVE_MATRIX_NV, USH_SPIRV_TYPE_COOPERATIVE_MATRIX, 2, 0, 0, 0},
    {OP_TYPE_TENSOR_ARM, USH_SPIRV_TYPE_TENSOR, 2, 0, 0, 0},
    {OP_TYPE_NODE_PAYLOAD_ARRAY_AMDX, USH_SPIRV_TYPE_OTHER, 2, 0, 0, 0},
};

static type_shape shape_of(uint32_t opcode) {
    for (size_t i = 0; i < COUNT_OF(type_shapes); i++)
        if (type_shapes[i].opcode == opcode)
            return type_shapes[i];
    return (type_shape){0};
}

static bool continues(uint32_t opcode, uint32_t next_opcode) {
    return opcode == OP_TYPE_STRUCT ? next_opcode == OP_TYPE_STRUCT_CONTINUED_INTEL
                                    : next_opcode == OP_CONSTANT_COMPOSITE_CONTINUED_INTEL ||
                                          next_opcode == OP_SPEC_CONSTANT_COMPOSITE_CONTINUED_INTEL;
}

/* The ids from word `first` on, with those that did not fit one instruction and follow it. */
static bool gather_ids(const ush_spirv_module *module, instruction inst, uint32_t first, u32_vector *ids) {
    const stream *input = &module->index.input;
    uint32_t opcode = inst.opcode;
    ids->count = 0;
    do {
        if (!VECTOR_RESERVE(&input->job->scratch, ids, inst.count))
            return false;
        for (; first < inst.count; first++)
            ids->items[ids->count++] = word_at(inst, first);
        first = 1;
    } while (next_instruction(input, &inst) && continues(opcode, inst.opcode));
    return true;
}

static void annotate_members(const module_index *index, const ush_spirv_type *type,
                             ush_spirv_member *members) {
    for (uint32_t at = annotation_of(index, type->id)->first_note; at; at = index->notes.items[at].next) {
        id_note note = index->notes.items[at];
        instruction inst = instruction_at(index, note.word_offset);
        if (note.member >= type->member_count)
            continue;
        ush_spirv_member *member = &members[note.member];
        if (inst.opcode == OP_MEMBER_NAME)
            member->name = member->name ? member->name : string_at(inst, 3);
        else if (member->offset == USH_NONE && note.group)
            member->offset = decoration_value(index, note.group, DECO_OFFSET);
        else if (member->offset == USH_NONE && word_at(inst, 3) == DECORATION_OFFSET)
            member->offset = word_at(inst, 4);
    }
}

static void fill_members(const ush_spirv_module *module, ush_spirv_type *type, instruction inst,
                         const u32_vector *ids) {
    ush_spirv_member *members = ARENA_ARRAY(module->index.memory, ush_spirv_member, ids->count);
    const ush_spirv_member **list = ARENA_ARRAY(module->index.memory, const ush_spirv_member *, ids->count);
    if (!members || !list)
        return;
    for (uint32_t i = 0; i < ids->count; i++) {
        members[i] =
            (ush_spirv_member){.type = require_type(module, inst, ids->items[i]), .offset = USH_NONE};
        list[i] = &members[i];
    }
    type->member_count = ids->count;
    type->members = list;
    annotate_members(&module->index, type, members);
}

static const ush_spirv_image *read_image(arena *memory, instruction inst) {
    ush_spirv_image *image = ARENA_ARRAY(memory, ush_spirv_image, 1);
    if (image)
        *image =
            (ush_spirv_image){word_at(inst, 3), word_at(inst, 4), word_at(inst, 5),          word_at(inst, 6),
                              word_at(inst, 7), word_at(inst, 8), word_or(inst, 9, USH_NONE)};
    return image;
}

static void fill_type(const ush_spirv_module *module, evaluator *constants, ush_spirv_type *type,
                      u32_vector *ids) {
    instruction inst = definition_of(&module->index, type->id);
    type_shape shape = shape_of(inst.opcode);
    type->kind = (ush_spirv_type_kind)shape.kind;
    type->opcode = inst.opcode;
    type->name = name_of_id(&module->index, type->id);
    type->format = (ush_spirv_number_format)ushi_spirv_number_type(inst).format;
    type->storage_class = type->kind == USH_SPIRV_TYPE_POINTER ? word_at(inst, 2) : USH_NONE;
    if (type->kind == USH_SPIRV_TYPE_INTEGER || type->kind == USH_SPIRV_TYPE_FLOAT)
        type->width = word_at(inst, 2);
    if (type->kind == USH_SPIRV_TYPE_IMAGE)
        type->image = read_image(module->index.memory, inst);
    if (shape.element)
        type->element = require_type(module, inst, word_at(inst, shape.element));
    if (shape.length)
        type->length = word_at(inst, shape.length);
    if (shape.length_id) {
        type->length_id = word_at(inst, shape.length_id);
        type->length = ushi_spirv_evaluate(constants, type->length_id, 0).bits;
    }
    if (shape.first_member && gather_ids(module, inst, shape.first_member, ids))
        fill_members(module, type, inst, ids);
}

static bool has_constituents(uint32_t opcode) {
    return opcode == OP_CONSTANT_COMPOSITE || opcode == OP_SPEC_CONSTANT_COMPOSITE ||
           opcode == OP_CONSTANT_COMPOSITE_REPLICATE_EXT ||
           opcode == OP_SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT;
}

static void fill_constant(const ush_spirv_module *module, evaluator *constants, ush_spirv_constant *constant,
                          u32_vector *ids) {
    const module_index *index = &module->index;
    instruction inst = definition_of(index, constant->id);
    constant->opcode = inst.opcode;
    constant->name = name_of_id(index, constant->id);
    constant->type = require_type(module, inst, word_at(inst, 1));
    constant->is_specialization = starts_with(ush_spirv_opcode_name(inst.opcode), "OpSpec");
    constant->specialization_id = decoration_value(index, constant->id, DECO_SPEC_ID);

    number_type number = ushi_spirv_scalar_type(index, word_at(inst, 1));
    if (number.format && definition_of(index, word_at(inst, 1)).opcode != OP_TYPE_VECTOR) {
        scalar value = ushi_spirv_evaluate(constants, constant->id, 0);
        if (value.width)
            constant->value = ushi_spirv_number(number, value.bits);
    }
    if (!has_constituents(inst.opcode) || !gather_ids(module, inst, 3, ids))
        return;
    const ush_spirv_constant **list = ARENA_ARRAY(index->memory, const ush_spirv_constant *, ids->count);
    for (uint32_t i = 0; list && i < ids->count; i++)
        list[constant->constituent_count++] = ush_spirv_find_constant(module, ids->items[i]);
    constant->constituents = list;
}

bool ushi_spirv_build_declarations(ush_spirv_module *module, evaluator *values) {
    const stream *input = &module->index.input;
    arena *memory = module->index.memory;
    VECTOR(const ush_spirv_type *) types = {0};
    VECTOR(const ush_spirv_constant *) constants = {0};
    for (instruction inst = before_first(input); !input->job->status && next_instruction(input, &inst);) {
        const grammar_entry *entry = find_opcode(inst.opcode);
        uint32_t id = entry && entry->result_word ? word_at(inst, entry->result_word) : 0;
        if (id && entry->opcode_class == USH_SPIRV_CLASS_TYPE) {
            ush_spirv_type *type = ushi_spirv_add_object(module, id, OBJECT_TYPE, sizeof *type);
            if (type && VECTOR_PUSH(memory, &types, type))
                type->id = id;
        } else if (id && entry->opcode_class == USH_SPIRV_CLASS_CONSTANT && entry->result_word == 2) {
            ush_spirv_constant *constant =
                ushi_spirv_add_object(module, id, OBJECT_CONSTANT, sizeof *constant);
            if (constant && VECTOR_PUSH(memory, &constants, constant))
                constant->id = id;
        }
    }
    module->contents = (ush_spirv_contents){.type_count = types.count,
                                            .constant_count = constants.count,
                                            .types = types.items,
                                            .constants = constants.items};

    /* Constants go first and in order, so that a long chain of expressions never nests. */
    u32_vector ids = {0};
    for (uint32_t i = 0; i < constants.count && !input->job->status; i++)
        fill_constant(module, values, find_object(module, constants.items[i]->id, OBJECT_CONSTANT), &ids);
    for (uint32_t i = 0; i < types.count && !input->job->status; i++)
        fill_type(module, values, find_object(module, types.items[i]->id, OBJECT_TYPE), &ids);
    return !input->job->status;
}
