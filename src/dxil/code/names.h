/* Names what instructions reach. Reflection has followed each handle to its resources, and is asked again
 * here. Each call adds references to the builder's newest instruction. */
#ifndef USH_DXIL_CODE_NAMES_H
#define USH_DXIL_CODE_NAMES_H

#include "container/direct3d_names.h"
#include "dxil/code/code.h"
#include "dxil/reflect/state.h"

typedef struct dxil_namer {
    code_builder *code;
    const llvm_module *module;
    dxil_reflector *reflector;
    use_finder *finder;

    /* resources.c */
    direct3d_namer buffers;
    named_resource *targets; /* By source. It has no `resource` unless it is one. */
    uint8_t *extracted;      /* By value: the members that extractvalue takes from it. */

    /* names.c */
    const dxil_entry *entry; /* Whose signatures the current function has, or NULL. */
    key_map elements;        /* From a signature's component to its reference. */

    /* values.c */
    uint32_t *decimals; /* By value: its reference plus one, or USH_NONE if it needs none. */

    /* variables.c */
    string_set structs; /* The annotated program's. An entry's value is its type. */
    bool has_structs;
} dxil_namer;

void ushi_dxil_name_instruction(dxil_namer *namer, const ush_llvm_instruction *instruction,
                                operation_call call);

/* Call this between the reflector's work and the finishing of its reflection. */
bool ushi_dxil_prepare_resource_names(dxil_namer *namer);
void ushi_dxil_name_resources(dxil_namer *namer, const ush_llvm_instruction *instruction,
                              operation_call call);
void ushi_dxil_name_extract(dxil_namer *namer, const ush_llvm_instruction *extract);

void ushi_dxil_name_pointer(dxil_namer *namer, uint32_t pointer);

void ushi_dxil_name_enums(dxil_namer *namer, const ush_llvm_instruction *call, uint32_t opcode);
/* For a comparison or a switch, on a result that is an enum. */
void ushi_dxil_name_compared_enums(dxil_namer *namer, const ush_llvm_instruction *instruction);
void ushi_dxil_name_floats(dxil_namer *namer, const ush_llvm_instruction *instruction);

/* The number of the reference that was added last, or USH_NONE after a failure. */
static inline uint32_t newest_reference(const code_builder *code) {
    const ush_instruction *record = code->record;
    return code->job->status ? USH_NONE : record->references[record->reference_count - 1]->number;
}

#endif
