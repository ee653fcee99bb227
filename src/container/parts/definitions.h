/* RDEF: the bindings, buffers and types that fxc describes. */
#ifndef USH_CONTAINER_PARTS_DEFINITIONS_H
#define USH_CONTAINER_PARTS_DEFINITIONS_H

#include "container/parts/record.h"

/* Offsets in a binding's record. The last two are there only if its `space` is not USH_NONE. */
enum { BINDING_REGISTER_AT = 20, BINDING_COUNT_AT = 24, BINDING_SPACE_AT = 32, BINDING_ID_AT = 36 };

/* Offsets in a variable's record. They exist if its first texture or sampler is not USH_NONE. */
enum { VARIABLE_TEXTURE_AT = 24, VARIABLE_SAMPLER_AT = 32 };

enum { INPUT_IS_COMPARISON = 2, INPUT_COMPONENTS_SHIFT = 2, VARIABLE_IS_USED = 2 };

/* Strings and default values are copied into `memory`. The types can be walked as trees: see linked.h. */
bool ushi_definitions_read(job *work, arena *memory, view part, ush_definitions *definitions);

/* A shader_kind; USH_NONE if the part names none that is known. */
uint32_t ushi_definitions_shader_kind(view part);

/* Where a record starts within a part that was read without error. */
size_t ushi_definitions_binding_at(view part, uint32_t index);
size_t ushi_definitions_variable_at(view part, uint32_t buffer, uint32_t index);

/* 'b', 't', 's' or 'u'. */
static inline char input_register_letter(uint32_t type) {
    return (char)(type <= USH_INPUT_BYTE_ADDRESS ? "bttsutut"[type] : 'u');
}

#endif
