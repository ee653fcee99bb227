/* Names what a pointer points to: shared memory, a static variable, a payload or a node's record. */
#include "dxil/code/names.h"

enum { MOST_STEPS = 16 };

/* The getelementptrs that lead from a variable to a pointer, the last one first. */
typedef struct pointer_path {
    const ush_llvm_value *root; /* NULL if it was not reached. */
    uint32_t count;
    const ush_llvm_instruction *steps[MOST_STEPS];
} pointer_path;

/* After a cast, or a step to a neighbour of what is pointed to, the indexes no longer say what is reached. */
static void find_path(const llvm_module *module, uint32_t pointer, pointer_path *path) {
    path->root = NULL;
    path->count = 0;
    bool is_exact = true;
    for (unsigned depth = 0; depth < MOST_STEPS; depth++) {
        const ush_llvm_value *value = &module->values.items[pointer];
        const ush_llvm_instruction *step =
            value->kind == USH_LLVM_VALUE_EXPRESSION ? value->as.expression : definition_of(module, value);
        if (!step || (step->opcode != USH_LLVM_GETELEMENTPTR && step->opcode != USH_LLVM_BITCAST &&
                      step->opcode != USH_LLVM_ADDRSPACECAST)) {
            path->root = value;
            path->count = is_exact ? path->count : 0;
            return;
        }
        is_exact &= step->opcode == USH_LLVM_GETELEMENTPTR && step->operand_count >= 2 &&
                    step->operand_count < MOST_STEPS && constant_index(module, step->operands[1]) == 0;
        path->steps[path->count++] = step;
        pointer = step->operands[0];
    }
}

/* The code has lost its annotations, but the annotated program has a struct of the same name. */
static const tuple *annotation_of(dxil_namer *namer, const ush_llvm_type *type) {
    dxil_reflector *reflector = namer->reflector;
    const llvm_module *annotated = reflector->annotated->module;
    if (!namer->has_structs && ushi_dxil_prepare_types(reflector)) {
        for (uint32_t i = 0; i < annotated->types.count; i++) {
            ush_llvm_string name = annotated->types.items[i].name;
            uint32_t number =
                reflector->annotations.structs[i].count && name.length
                    ? ushi_string_set_add(&namer->structs, &reflector->job->scratch, name.data, name.length)
                    : USH_NONE;
            if (number != USH_NONE)
                namer->structs.entries.items[number].value = i;
        }
    }
    namer->has_structs = true;
    uint32_t number = type->name.length <= LONGEST_REFERENCE_NAME
                          ? ushi_string_set_find(&namer->structs, type->name.data, type->name.length)
                          : USH_NONE;
    uint32_t twin = number == USH_NONE ? VOID_TYPE : namer->structs.entries.items[number].value;
    return twin != VOID_TYPE && annotated->types.items[twin].member_count == type->member_count
               ? &reflector->annotations.structs[twin]
               : NULL;
}

static size_t length_before(const char *name, char end) {
    size_t length = 0;
    while (name[length] && name[length] != end && length < LONGEST_REFERENCE_NAME)
        length++;
    return length;
}

/* Where the spelling of a path has got to. */
typedef struct path_end {
    const ush_llvm_type *type; /* NULL where the source's spelling is no longer known. */
    uint32_t vector_size;      /* Of the member's vectors, which lowering may have made into arrays. */
} path_end;

static path_end append_member(dxil_namer *namer, const ush_llvm_type *type, uint32_t index) {
    const tuple *annotation = index < type->member_count ? annotation_of(namer, type) : NULL;
    if (!annotation || is_matrix_struct(type))
        return (path_end){0};
    dxil_field field = ushi_dxil_struct_field(*annotation, index);
    const ush_llvm_type *member = &namer->module->types.items[type->members[index]];
    /* Only a base class has no name and members of its own. */
    if (field.bit_fields.count || (!*field.name && member->kind != USH_LLVM_TYPE_STRUCT))
        return (path_end){0};
    if (*field.name)
        text_char(&namer->code->name, '.');
    text_bytes(&namer->code->name, field.name, length_before(field.name, 0));
    return (path_end){field.columns ? NULL : member, field.vector_size};
}

static path_end append_index(dxil_namer *namer, path_end at, uint32_t index) {
    const ush_llvm_type *type = at.type, *types = namer->module->types.items;
    if (type->kind != USH_LLVM_TYPE_VECTOR && type->kind != USH_LLVM_TYPE_ARRAY)
        return append_member(namer, type, index);
    text *name = &namer->code->name;
    bool is_lowered = at.vector_size && types[type->element].kind <= USH_LLVM_TYPE_INTEGER;
    if (is_lowered && type->count != at.vector_size)
        return (path_end){0};
    bool has_letters = (is_lowered || type->kind == USH_LLVM_TYPE_VECTOR) && type->count <= 4 && index < 4;
    name->at = has_letters ? put_component_letters(text_reserve(name), 1U << index)
                           : put_subscript(text_reserve(name), index);
    return (path_end){&types[type->element], at.vector_size};
}

/* The compiler splits and flattens a global, and then adds suffixes such as ".0.v.1dim" to its symbol. */
static span without_suffixes(span name) {
    static const char *const suffixes[] = {".v", ".i", ".hca"};
    for (size_t at = name.length; at-- > 1;) {
        if (name.data[at] != '.')
            continue;
        size_t length = name.length - at;
        bool is_suffix = length > 1 && is_digit(name.data[at + 1]);
        for (size_t i = 0; i < COUNT_OF(suffixes); i++)
            is_suffix |= length == strlen(suffixes[i]) && memcmp(name.data + at, suffixes[i], length) == 0;
        if (!is_suffix)
            break;
        name.length = at;
    }
    return name;
}

/* False if the variable has nothing to be called by. A suffix means that its indexes are not the source's. */
static bool append_root(dxil_namer *namer, pointer_path *path) {
    const llvm_module *module = namer->module;
    const ush_llvm_value *root = path->root;
    if (root->kind == USH_LLVM_VALUE_VARIABLE) {
        span name = name_in_symbol(root->name);
        if (!name.length || starts_with(root->name.data, "dx."))
            return false;
        if (root->name.length > LONGEST_REFERENCE_NAME || memchr(root->name.data, '.', root->name.length))
            path->count = 0;
        name = without_suffixes((span){name.data, MIN(name.length, LONGEST_REFERENCE_NAME)});
        text_bytes(&namer->code->name, name.data, name.length);
        return true;
    }
    /* A parameter or a record has no name of its own in the code, so its struct's name stands for it. */
    const ush_llvm_type *pointer = &module->types.items[root->type];
    const ush_llvm_type *type =
        pointer->kind == USH_LLVM_TYPE_POINTER ? &module->types.items[pointer->element] : pointer;
    if (type->kind != USH_LLVM_TYPE_STRUCT || !type->name.length ||
        starts_with(type->name.data, "dx.types.") || is_matrix_struct(type))
        return false;
    const char *name = ushi_dxil_source_name(type);
    size_t length = length_before(name, '.');
    text_bytes(&namer->code->name, name, length);
    return length;
}

void ushi_dxil_name_pointer(dxil_namer *namer, uint32_t pointer) {
    const llvm_module *module = namer->module;
    pointer_path path;
    find_path(module, pointer, &path);
    if (!path.root || !append_root(namer, &path))
        return;
    path_end at = {&module->types.items[module->types.items[path.root->type].element], 0};
    for (uint32_t left = MOST_STEPS; at.type && left && path.count;) {
        const ush_llvm_instruction *step = path.steps[--path.count];
        for (uint32_t i = 2; at.type && left && i < step->operand_count; i++, left--)
            at = append_index(namer, at, constant_index(module, step->operands[i]));
    }
    add_named(namer->code, USH_REFERENCE_VARIABLE);
}
