/* Follows pointers and handles through the code. */
#include "spirv/code/places.h"

typedef const named_place *place_record;

static const named_place *place_of(const place_tracker *self, uint32_t id) {
    return *ID_FIND(&self->places, place_record, id);
}

static void set_place(place_tracker *self, instruction inst, const named_place *place) {
    named_place *kept = place->reference ? ARENA_ARRAY(&self->code->job->scratch, named_place, 1) : NULL;
    place_record *record = kept ? ID_CLAIM(&self->places, place_record, word_at(inst, 2)) : NULL;
    if (record)
        *record = memcpy(kept, place, sizeof *place);
}

static void add_place(const place_tracker *self, const named_place *place) {
    if (place->is_plain && place->form == PLACE_IS_POINTER)
        return;
    ushi_add_reference(self->code, place->reference);
    ushi_add_reference(self->code, place->sampler);
}

/* ---- Paths ---- */

/* A path that is being written to the builder's name. */
typedef struct place_path {
    named_place place;
    uint64_t offset, end; /* The end is that of the innermost member or element. */
    const char *dot;
} place_path;

/* A built-in member goes by that name if it has no other. */
static const char *member_name(place_tracker *self, instruction type, uint32_t member) {
    const module_index *index = self->index;
    arena *scratch = &self->code->job->scratch;
    uint32_t id = word_at(type, 1), count = type.count - 2, first = ushi_key_map_get(&self->member_names, id);
    if (first != USH_NONE)
        return self->names.items[first + member];
    first = self->names.count;
    if (!VECTOR_RESERVE(scratch, &self->names, count) ||
        !ushi_key_map_set(&self->member_names, scratch, id, first))
        return NULL;
    const char **names = memset(self->names.items + first, 0, count * sizeof *names);
    self->names.count += count;
    for (uint32_t at = annotation_of(index, id)->first_note; at; at = index->notes.items[at].next) {
        id_note note = index->notes.items[at];
        instruction inst = instruction_at(index, note.word_offset);
        if (note.member >= count)
            continue;
        if (inst.opcode == OP_MEMBER_NAME && *word_address(inst, 3))
            names[note.member] = (const char *)word_address(inst, 3);
        else if (inst.opcode == OP_MEMBER_DECORATE && word_at(inst, 3) == DECORATION_BUILT_IN &&
                 !names[note.member])
            names[note.member] = entry_name(find_value(GROUP_BUILT_IN, word_at(inst, 4)));
    }
    return names[member];
}

static void write_subscript(text *name, uint32_t number) {
    text_char(name, '[');
    if (number != USH_NONE)
        text_unsigned(name, number);
    text_char(name, ']');
}

static bool enter_member(place_tracker *self, place_path *path, instruction type, uint32_t number) {
    if (number >= type.count - 2)
        return false;
    text *name = &self->code->name;
    const char *given = member_name(self, type, number);
    path->place.type = word_at(type, 2 + number);
    /* HLSL's structured buffers are a nameless array in a struct of its own. */
    if (!given && type.count == 3 &&
        definition_of(self->index, path->place.type).opcode == OP_TYPE_RUNTIME_ARRAY)
        return true;
    text_string(name, path->dot);
    if (given)
        write_name_part(name, given);
    else
        ushi_text_format(name, "_m%u", number);
    return true;
}

/* An index that is not known counts as 0. */
static void move_offset(place_path *path, uint32_t number) {
    named_place *place = &path->place;
    const ush_type *layout = place->layout;
    uint32_t stride = place->component_stride;
    place->layout = NULL;
    place->component_stride = 0;
    if (place->descriptor_arrays) {
        place->descriptor_arrays--;
        place->layout = layout;
        return;
    }
    if (layout && layout->kind == USH_TYPE_STRUCT && number < layout->member_count) {
        path->offset += layout->members[number]->offset;
        place->layout = layout->members[number]->type;
        return;
    }
    if (layout && layout->kind == USH_TYPE_ARRAY) {
        stride = layout->array_stride;
        place->layout = layout->element;
    } else if (layout && layout->kind == USH_TYPE_MATRIX) {
        bool is_by_row = layout->major == USH_MAJOR_ROW;
        stride = is_by_row ? layout->width / 8 : layout->matrix_stride;
        place->component_stride = is_by_row ? layout->matrix_stride : layout->width / 8;
    } else if (layout) {
        stride = layout->width / 8;
    }
    path->offset = !stride || stride == USH_NONE
                       ? USH_NONE
                       : MIN(path->offset, USH_NONE) + (uint64_t)(number == USH_NONE ? 0 : number) * stride;
}

/* `number` is USH_NONE for a computed index. False if the type has no such part. */
static bool take_step(place_tracker *self, place_path *path, uint32_t number) {
    text *name = &self->code->name;
    instruction type = definition_of(self->index, path->place.type);
    if (type.opcode == OP_TYPE_STRUCT) {
        if (!enter_member(self, path, type, number))
            return false;
    } else if (type.opcode == OP_TYPE_VECTOR && number < 4) {
        ushi_text_format(name, ".%c", "xyzw"[number]);
        path->place.type = word_at(type, 2);
    } else if (type.count > 2 && type.opcode != OP_TYPE_INT && type.opcode != OP_TYPE_FLOAT) {
        write_subscript(name, number);
        path->place.type = word_at(type, 2);
    } else {
        return false;
    }
    path->dot = ".";
    bool is_in_buffer = !path->place.descriptor_arrays;
    move_offset(path, number);
    const ush_type *layout = path->place.layout;
    /* A runtime array counts as its first element. */
    if (layout && is_in_buffer)
        path->end = path->offset + (layout->size ? layout->size : layout->array_stride);
    return true;
}

static place_path begin_path(const place_tracker *self, const named_place *base) {
    text_string(&self->code->name, base->reference->name);
    uint64_t offset = base->reference->offset;
    return (place_path){*base, offset, offset + base->reference->size,
                        base->form == PLACE_IS_ADDRESS ? "->" : "."};
}

static const ush_reference *share_path(const place_tracker *self, const place_path *path) {
    ush_reference model = *path->place.reference;
    model.offset = (uint32_t)MIN(path->offset, USH_NONE);
    model.size = (uint32_t)(MIN(MAX(path->end, path->offset), USH_NONE) - model.offset);
    return ushi_share_reference(self->code, model);
}

static void end_path(place_tracker *self, place_path *path, instruction inst) {
    path->place.reference = share_path(self, path);
    path->place.is_plain = false;
    ushi_add_reference(self->code, path->place.reference);
    set_place(self, inst, &path->place);
}

/* What a loaded pointer leads to is in no buffer that the shader binds. */
static void leave_buffer(place_path *path, ush_reference *outside) {
    *outside = (ush_reference){.kind = USH_REFERENCE_VARIABLE, .index = USH_NONE};
    path->place.reference = outside;
    path->place.layout = NULL;
    path->offset = USH_NONE;
}

/* `base_word` holds the pointer. The first index of a pointer's chain steps over whole elements. */
static void follow_chain(place_tracker *self, instruction inst, uint32_t base_word, bool has_element) {
    const named_place *base = place_of(self, word_at(inst, base_word));
    if (!base || base->form == PLACE_IS_VALUE)
        return;
    place_path path = begin_path(self, base);
    ush_reference outside;
    uint32_t at = base_word + 1;
    if (base->form == PLACE_IS_ADDRESS)
        leave_buffer(&path, &outside);
    /* An untyped chain may view the memory as any type. */
    if (base_word == 4 && word_at(inst, 3) != base->type) {
        if (base->type || base->form == PLACE_IS_ADDRESS || base->reference->offset)
            path.place.layout = NULL;
        path.place.descriptor_arrays = 0;
        path.place.type = word_at(inst, 3);
    }
    if (has_element && at < inst.count && fixed_value(self->index, word_at(inst, at++))) {
        write_subscript(&self->code->name, fixed_value(self->index, word_at(inst, at - 1)));
        path.dot = ".";
        path.offset = USH_NONE;
    }
    while (at < inst.count && take_step(self, &path, fixed_value(self->index, word_at(inst, at))))
        at++;
    path.place.form = PLACE_IS_POINTER;
    end_path(self, &path, inst);
}

/* What a load or an extraction gives. */
static void take_value(const place_tracker *self, named_place *place, uint32_t type) {
    instruction declared = definition_of(self->index, type);
    bool is_address = declared.opcode == OP_TYPE_POINTER || declared.opcode == OP_TYPE_UNTYPED_POINTER_KHR;
    place->type = is_address ? word_or(declared, 3, 0) : type;
    place->form = is_address                         ? PLACE_IS_ADDRESS
                  : holds_handles(self->index, type) ? PLACE_IS_HANDLE
                                                     : PLACE_IS_VALUE;
}

static void extract(place_tracker *self, instruction inst) {
    const named_place *base = place_of(self, word_at(inst, 3));
    if (!base)
        return;
    place_path path = begin_path(self, base);
    for (uint32_t at = 4; at < inst.count && take_step(self, &path, word_at(inst, at));)
        at++;
    take_value(self, &path.place, word_at(inst, 1));
    end_path(self, &path, inst);
}

/* A shuffle of one vector is a swizzle. */
static void swizzle(place_tracker *self, instruction inst) {
    const named_place *base = place_of(self, word_at(inst, 3));
    instruction type = definition_of(self->index, base ? base->type : 0);
    if (!base || type.opcode != OP_TYPE_VECTOR || inst.count <= 5 || inst.count > 9)
        return;
    char letters[6] = ".";
    uint32_t lowest = 4;
    for (uint32_t at = 5; at < inst.count; at++) {
        uint32_t component = word_at(inst, at);
        if (component >= MIN(word_at(type, 3), 4))
            return;
        letters[at - 4] = "xyzw"[component];
        lowest = MIN(lowest, component);
    }
    place_path path = begin_path(self, base);
    text_string(&self->code->name, letters);
    move_offset(&path, lowest);
    ushi_add_reference(self->code, share_path(self, &path));
}

/* ---- Instructions ---- */

static void add_operands(const place_tracker *self, instruction inst, const grammar_entry *entry) {
    /* Only the first two operands of an extended instruction are sure to be ids. */
    bool is_extended = is_extended_instruction(inst);
    uint32_t end = MIN(inst.count, is_extended ? 7 : entry->ids_end);
    for (uint32_t at = is_extended ? 5 : entry->result_word + 1U; at < end; at++) {
        const named_place *place = place_of(self, word_at(inst, at));
        if (place && place->form != PLACE_IS_VALUE)
            add_place(self, place);
    }
}

/* The result is the first operand in another form. */
static void hand_on(place_tracker *self, instruction inst) {
    const named_place *source = place_of(self, word_at(inst, 3));
    if (!source || (source->is_plain && inst.opcode == OP_LOAD &&
                    !(indexed(self->index, word_at(inst, 1))->mark & MARK_IS_COMPOUND)))
        return;
    named_place place = *source;
    if (inst.opcode == OP_LOAD && source->form == PLACE_IS_ADDRESS)
        return;
    if (inst.opcode == OP_LOAD)
        take_value(self, &place, word_at(inst, 1));
    else if (inst.opcode == OP_IMAGE)
        place.sampler = NULL;
    const named_place *sampler = inst.opcode == OP_SAMPLED_IMAGE ? place_of(self, word_at(inst, 4)) : NULL;
    if (sampler) {
        ush_reference model = *sampler->reference;
        model.is_sampler_of_previous = true;
        text_string(&self->code->name, model.name);
        place.sampler = ushi_share_reference(self->code, model);
        add_place(self, &place);
    }
    set_place(self, inst, &place);
}

static bool start_place(place_tracker *self, instruction inst) {
    named_place root = ushi_spirv_root_place(self, inst);
    set_place(self, inst, &root);
    return root.reference && !root.is_plain;
}

void ushi_spirv_declare_place(place_tracker *self, instruction inst) {
    code_builder *code = self->code;
    bool declares = inst.opcode == OP_VARIABLE || inst.opcode == OP_UNTYPED_VARIABLE_KHR ||
                    inst.opcode == OP_FUNCTION_PARAMETER;
    if (declares && start_place(self, inst) && code->wants_lines && !code->job->status &&
        ushi_add_declaration(code, (uint32_t)stream_offset(&self->index->input, inst)))
        add_place(self, place_of(self, word_at(inst, 2)));
}

void ushi_spirv_name_places(place_tracker *self, instruction inst, const grammar_entry *entry) {
    if (UNLIKELY(self->code->reflection->heap_access_count) && entry->result_word == 2 &&
        ushi_key_map_get(&self->roots, word_at(inst, 2)) != USH_NONE) {
        if (start_place(self, inst) && !self->code->job->status)
            add_place(self, place_of(self, word_at(inst, 2)));
        return;
    }
    switch (inst.opcode) {
    case OP_VARIABLE:
    case OP_UNTYPED_VARIABLE_KHR: start_place(self, inst); return;
    case OP_ACCESS_CHAIN:
    case OP_IN_BOUNDS_ACCESS_CHAIN: follow_chain(self, inst, 3, false); return;
    case OP_PTR_ACCESS_CHAIN:
    case OP_IN_BOUNDS_PTR_ACCESS_CHAIN: follow_chain(self, inst, 3, true); return;
    case OP_UNTYPED_ACCESS_CHAIN_KHR:
    case OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN_KHR: follow_chain(self, inst, 4, false); return;
    case OP_UNTYPED_PTR_ACCESS_CHAIN_KHR:
    case OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN_KHR: follow_chain(self, inst, 4, true); return;
    case OP_COMPOSITE_EXTRACT: extract(self, inst); return;
    case OP_VECTOR_SHUFFLE: swizzle(self, inst); return;
    case OP_LOAD:
    case OP_COPY_OBJECT:
    case OP_IMAGE:
    case OP_SAMPLED_IMAGE:
    case OP_IMAGE_TEXEL_POINTER: hand_on(self, inst); break;
    default: break;
    }
    if (entry->flags & HANDLES_RESOURCES &&
        !(inst.opcode == OP_SAMPLED_IMAGE && self->code->record->reference_count))
        add_operands(self, inst, entry);
}
