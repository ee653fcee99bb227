/* Lists a stage's inputs and outputs in the form that Vulkan matches them in. */
#include "pipeline/check/vulkan.h"

#include <stdlib.h>

/* Without -fspv-reflect, DXC still names a variable after its semantic, as in "in.var.TEXCOORD1". */
static const ush_variable *with_semantic(arena *memory, const ush_variable *variable) {
    enum { MAX_DIGITS = 9 };
    const char *name = variable->name;
    if (variable->semantic || variable->builtin || !name ||
        !(starts_with(name, "in.var.") || starts_with(name, "out.var.")))
        return variable;
    const char *semantic = strstr(name, "var.") + strlen("var.");
    size_t whole = strlen(semantic), length = whole;
    while (length && whole - length < MAX_DIGITS && is_digit(semantic[length - 1]))
        length--;
    ush_variable *copy = length ? ARENA_ARRAY(memory, ush_variable, 1) : NULL;
    if (!copy)
        return variable;
    *copy = *variable;
    copy->semantic = ushi_arena_string(memory, semantic, length);
    copy->semantic_index = (uint32_t)strtoul(semantic + length, NULL, 10);
    return copy;
}

typedef struct varying_lister {
    arena *memory;
    varyings *list;
    bool is_output;
    uint32_t needed_flags; /* A varying that lacks them is left out. */
} varying_lister;

/* The code need not touch an output with an initializer, or what is passed through. But a compiler declares
 * built-ins that nothing gives a value, so of those only the position is sure to be passed on. */
static bool is_used_without_code(const varying_lister *lister, const varying *tested) {
    const char *builtin = tested->variable->builtin;
    if (lister->is_output)
        return tested->flags & (USH_VARIABLE_INITIALIZED | USH_VARIABLE_PASSTHROUGH);
    return tested->flags & USH_VARIABLE_PASSTHROUGH && (!builtin || strcmp(builtin, "Position") == 0);
}

static bool add_varying(const varying_lister *lister, varying added) {
    if (lister->needed_flags & ~added.flags ||
        (!added.variable->builtin && added.variable->location == USH_NONE))
        return true;
    if (is_used_without_code(lister, &added))
        added.flags &= ~(uint32_t)USH_VARIABLE_UNUSED;
    added.is_second_source =
        added.variable->blend_index == 1 || (added.block && added.block->blend_index == 1);
    added.variable = with_semantic(lister->memory, added.variable);
    return VECTOR_PUSH(lister->memory, lister->list, added);
}

static const ush_type *element_if(bool has_array, const ush_type *type) {
    return has_array && type->kind == USH_TYPE_ARRAY ? type->element : type;
}

/* The arrays over vertices and over views are left out. A struct's members are matched one by one, but an
 * array of structs as a whole. */
static bool add_interface_variable(const varying_lister *lister, const ush_variable *variable) {
    const ush_type *of_vertex = element_if(variable->flags & USH_VARIABLE_ARRAYED, variable->type);
    const ush_type *type = element_if(variable->flags & USH_VARIABLE_PER_VIEW, of_vertex);
    if (!variable->members.count || (type->kind != USH_TYPE_STRUCT && !variable->builtin))
        return add_varying(lister, (varying){.variable = variable, .type = type, .flags = variable->flags});
    for (uint32_t i = 0; i < variable->members.count; i++) {
        const ush_variable *member = variable->members.variables[i];
        bool has_views = member->flags & USH_VARIABLE_PER_VIEW && type == of_vertex;
        if (!add_varying(lister, (varying){.variable = member,
                                           .block = variable,
                                           .type = element_if(has_views, member->type),
                                           .flags = member->flags | variable->flags}))
            return false;
    }
    return true;
}

/* Before SPIR-V 1.4, an entry point may list a variable twice. */
static bool add_interface(const varying_lister *lister, ush_interface side) {
    key_map listed = {0};
    for (uint32_t i = 0; i < side.count; i++) {
        const ush_variable *variable = side.variables[i];
        if (ushi_key_map_get(&listed, variable->id) == USH_NONE &&
            !(ushi_key_map_set(&listed, lister->memory, variable->id, i) &&
              add_interface_variable(lister, variable)))
            return false;
    }
    return true;
}

bool ushi_list_vulkan_inputs(const checker *check, const ush_entry_point *entry, varyings *list) {
    return add_interface(&(varying_lister){check->scratch, list, false, 0}, entry->inputs);
}

bool ushi_list_vulkan_outputs(const checker *check, const ush_entry_point *entry, varyings *list) {
    return add_interface(&(varying_lister){check->scratch, list, true, 0}, entry->outputs) &&
           (entry->stage != USH_STAGE_GEOMETRY ||
            add_interface(&(varying_lister){check->scratch, list, true, USH_VARIABLE_PASSTHROUGH},
                          entry->inputs));
}

bool ushi_passes_through(const ush_entry_point *entry) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < entry->inputs.count; i++) {
        const ush_variable *input = entry->inputs.variables[i];
        flags |= input->flags;
        for (uint32_t j = 0; j < input->members.count; j++)
            flags |= input->members.variables[j]->flags;
    }
    return flags & USH_VARIABLE_PASSTHROUGH;
}
