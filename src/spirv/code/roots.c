/* The places that paths start from, and what to call each. */
#include "spirv/code/places.h"

/* What the reflection knows of a variable. `reference` is a model that has no name yet. */
static void add_root(place_tracker *self, uint32_t id, ush_reference_kind kind, uint32_t index,
                     const ush_block *block) {
    arena *scratch = &self->code->job->scratch;
    ush_reference *model = ARENA_ARRAY(scratch, ush_reference, 1);
    if (!model)
        return;
    const ush_type *layout = block ? block->type : NULL;
    *model = (ush_reference){.kind = kind, .index = index, .offset = layout ? 0 : USH_NONE};
    if (ushi_key_map_set(&self->roots, scratch, id, self->known_roots.count))
        (void)VECTOR_PUSH(scratch, &self->known_roots, ((named_place){.reference = model, .layout = layout}));
}

/* A reflection does not say which instruction made each access, but the reflector does. */
static void add_heap_roots(place_tracker *self, const reflector *state) {
    const ush_reflection *known = self->code->reflection;
    for (uint32_t i = 0; i < state->heap_sites.count; i++) {
        heap_site site = state->heap_sites.items[i];
        uint32_t number = site.global - state->global_count;
        if (number < known->heap_access_count)
            add_root(self,
                     word_at(instruction_at(self->index, self->index->resource_code.items[site.position]), 2),
                     USH_REFERENCE_HEAP_ACCESS, number, known->heap_accesses[number]->resource->block);
    }
}

bool ushi_spirv_begin_places(place_tracker *self, const module_index *index, code_builder *code,
                             const reflector *reflected) {
    const ush_reflection *known = code->reflection;
    *self = (place_tracker){.index = index, .code = code};
    for (uint32_t i = 0; i < known->resource_count; i++)
        add_root(self, known->resources[i]->id, USH_REFERENCE_RESOURCE, i, known->resources[i]->block);
    for (uint32_t i = 0; i < known->push_constants_count; i++)
        add_root(self, known->push_constants[i]->id, USH_REFERENCE_PUSH_CONSTANTS, i,
                 known->push_constants[i]->block);
    for (uint32_t i = 0; i < known->shader_record_count; i++)
        add_root(self, known->shader_records[i]->id, USH_REFERENCE_SHADER_RECORD, i,
                 known->shader_records[i]->block);
    add_heap_roots(self, reflected);
    return ushi_spirv_ids_init(&self->places, &code->job->scratch, &index->input.header,
                               sizeof(named_place *)) &&
           !code->job->status;
}

/* ---- Names ---- */

static const char *given_name(const module_index *index, uint32_t id) {
    const char *name = name_of_id(index, id);
    return name && *name ? name : NULL;
}

/* DXC puts these before a semantic, and before a block's name. */
static const char *without_prefix(const char *name) {
    static const char *const prefixes[] = {"in.var.", "out.var.", "type."};
    for (size_t i = 0; name && i < COUNT_OF(prefixes); i++)
        if (starts_with(name, prefixes[i]) && name[strlen(prefixes[i])])
            return name + strlen(prefixes[i]);
    return name;
}

static void write_heap_access(text *name, const ush_heap_access *access) {
    text_string(name,
                access->heap == USH_HEAP_SAMPLER ? "SamplerDescriptorHeap[" : "ResourceDescriptorHeap[");
    if (access->index_member)
        write_name_part(name, access->index_member);
    else if (access->index_constant != USH_NONE)
        text_unsigned(name, access->index_constant);
    text_char(name, ']');
}

/* Without names, a variable goes by where it is bound. */
static bool write_binding(const module_index *index, text *name, uint32_t id, ush_reference_kind kind) {
    const uint32_t *values = annotation_of(index, id)->own.values;
    const char *builtin = values[DECO_BUILTIN] == USH_NONE
                              ? NULL
                              : entry_name(find_value(GROUP_BUILT_IN, values[DECO_BUILTIN]));
    bool is_interface = kind == USH_REFERENCE_INPUT || kind == USH_REFERENCE_OUTPUT;
    if (builtin)
        text_string(name, builtin);
    else if (values[DECO_BINDING] != USH_NONE && values[DECO_SET] != USH_NONE)
        ushi_text_format(name, "set%u.binding%u", values[DECO_SET], values[DECO_BINDING]);
    else if (values[DECO_BINDING] != USH_NONE)
        ushi_text_format(name, "binding%u", values[DECO_BINDING]);
    else if (is_interface && values[DECO_LOCATION] != USH_NONE)
        ushi_text_format(name, "%s%u", ush_reference_kind_name(kind), values[DECO_LOCATION]);
    else if (kind != USH_REFERENCE_VARIABLE)
        text_string(name, ush_reference_kind_name(kind));
    return builtin || kind != USH_REFERENCE_VARIABLE;
}

/* `element` is the type inside any arrays. */
static bool write_variable(const module_index *index, text *name, uint32_t id, uint32_t element,
                           ush_reference_kind kind) {
    const decoration_set *decorations = &annotation_of(index, id)->own;
    bool has_semantic = (kind == USH_REFERENCE_INPUT || kind == USH_REFERENCE_OUTPUT) &&
                        decorations->values[DECO_SEMANTIC] != USH_NONE;
    const char *given = has_semantic ? decoration_string(index, decorations, DECO_SEMANTIC) : "";
    if (!*given)
        given = given_name(index, id);
    /* In GLSL, a block needs no instance name. */
    if (!given && kind != USH_REFERENCE_VARIABLE && definition_of(index, element).opcode == OP_TYPE_STRUCT)
        given = given_name(index, element);
    if (given)
        write_name_part(name, without_prefix(given));
    return given || write_binding(index, name, id, kind);
}

/* ---- Places ---- */

static uint32_t strip_arrays(const module_index *index, uint32_t type, uint32_t *count) {
    enum { MOST_DIMENSIONS = 32 };
    for (*count = 0; *count < MOST_DIMENSIONS; ++*count) {
        instruction inst = definition_of(index, type);
        if (inst.opcode != OP_TYPE_ARRAY && inst.opcode != OP_TYPE_RUNTIME_ARRAY)
            break;
        type = word_at(inst, 2);
    }
    return type;
}

named_place ushi_spirv_root_place(place_tracker *self, instruction inst) {
    const module_index *index = self->index;
    code_builder *code = self->code;
    uint32_t id = word_at(inst, 2), known = ushi_key_map_get(&self->roots, id), arrays;
    instruction type = definition_of(index, word_at(inst, 1));
    bool is_pointer = type.opcode == OP_TYPE_POINTER || type.opcode == OP_TYPE_UNTYPED_POINTER_KHR;
    bool is_variable = inst.opcode == OP_VARIABLE || inst.opcode == OP_UNTYPED_VARIABLE_KHR;
    uint32_t storage = is_pointer ? word_at(type, 2) : STORAGE_CLASS_FUNCTION;
    named_place place = {.form = is_pointer ? PLACE_IS_POINTER : PLACE_IS_HANDLE};
    place.type = inst.opcode == OP_UNTYPED_VARIABLE_KHR ? word_or(inst, 4, 0)
                 : is_pointer                           ? word_or(type, 3, 0)
                                                        : word_at(inst, 1);
    uint32_t element = strip_arrays(index, place.type, &arrays);
    ush_reference model = {.kind = !is_variable                      ? USH_REFERENCE_VARIABLE
                                   : storage == STORAGE_CLASS_INPUT  ? USH_REFERENCE_INPUT
                                   : storage == STORAGE_CLASS_OUTPUT ? USH_REFERENCE_OUTPUT
                                                                     : USH_REFERENCE_VARIABLE,
                           .index = USH_NONE,
                           .offset = USH_NONE};
    if (known != USH_NONE) {
        model = *self->known_roots.items[known].reference;
        place.layout = self->known_roots.items[known].layout;
        place.descriptor_arrays = arrays;
    }
    place.is_plain = model.kind == USH_REFERENCE_VARIABLE &&
                     (!is_variable || storage == STORAGE_CLASS_FUNCTION || storage == STORAGE_CLASS_PRIVATE);
    if (model.kind == USH_REFERENCE_HEAP_ACCESS)
        write_heap_access(&code->name, code->reflection->heap_accesses[model.index]);
    else if (!(is_variable ||
               (inst.opcode == OP_FUNCTION_PARAMETER && (is_pointer || holds_handles(index, place.type)))) ||
             !write_variable(index, &code->name, id, element, model.kind))
        return place;
    place.reference = ushi_share_reference(code, model);
    return place;
}
