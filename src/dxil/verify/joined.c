/* Checks that a reflection program from another file describes this code. A reflection file has no hash, so
 * all that it states is held against the shader. */
#include "dxil/dxil.h"
#include "dxil/verify/claims.h"

/* Both programs list the resources in the order of their ids. */
static bool check_resource_contents(job *work, const dxil_metadata *code, const dxil_metadata *described) {
    for (uint32_t i = 0; i < MIN(code->resources.count, described->resources.count); i++) {
        const dxil_resource *ours = &code->resources.items[i], *theirs = &described->resources.items[i];
        if (ours->size != theirs->size || ours->component_type != theirs->component_type ||
            ours->is_comparison != theirs->is_comparison || ours->has_counter != theirs->has_counter)
            return INCONSISTENT(work, USH_NO_OFFSET,
                                "its resource at %c%d in space %u has another size or type",
                                "tubs"[ours->register_class], (int)ours -> first_register, ours -> space);
    }
    return true;
}

/* A reflection program keeps the declarations of the operations that the code calls. */
static bool check_operations(job *work, const llvm_module *code, const llvm_module *described) {
    string_set declared = {0};
    for (uint32_t i = 0; i < described->globals.count && !work->status; i++) {
        const ush_llvm_value *global = &described->values.items[described->globals.items[i].value];
        ushi_string_set_add(&declared, &work->scratch, global->name.data, global->name.length);
    }
    for (uint32_t i = 0; i < code->globals.count && !work->status; i++) {
        const ush_llvm_value *global = &code->values.items[code->globals.items[i].value];
        if (starts_with(global->name.data, "dx.op.") &&
            ushi_string_set_find(&declared, global->name.data, global->name.length) == USH_NONE)
            return INCONSISTENT(work, USH_NO_OFFSET, "the shader calls %.64s, which it lacks",
                                global->name.data);
    }
    return !work->status;
}

static bool check_flags(job *work, const dxil_metadata *code, const dxil_metadata *described) {
    return code->flags == described->flags ||
           INCONSISTENT(work, USH_NO_OFFSET, "its shader flags are 0x%llx, and the shader's are 0x%llx",
                        (unsigned long long)described->flags, (unsigned long long)code->flags);
}

/* dx.counters holds pairs of a name and a number, which the compiler counted in the final code. */
static bool check_instruction_count(job *work, const llvm_module *code, const llvm_module *described) {
    tuple named = named_tuple(described, "dx.counters"),
          counters = named.count ? tuple_child(named, 0) : named;
    for (uint32_t at = 0; at + 1 < counters.count; at += 2)
        if (strcmp(tuple_string(counters, at), "insts") == 0 &&
            tuple_u32(counters, at + 1) != code->instructions.count)
            return INCONSISTENT(work, USH_NO_OFFSET, "it counts %u instructions, and the shader has %u",
                                tuple_u32(counters, at + 1), code->instructions.count);
    return !work->status;
}

bool ushi_dxil_check_joined(job *work, view bytes, bool is_same_code) {
    const uint32_t declarations = SKIP_BODIES | SKIP_DETAIL;
    container box;
    dxil_program code, described;
    if (!ushi_container_open(work, bytes, &box))
        return false;
    /* A debug program has more instructions than the compiler counted. */
    bool counts = !is_same_code && ushi_dxil_find_program(&box, USH_DXIL_CODE).data;
    return ushi_dxil_load_program(work, ushi_dxil_find_code(&box, USH_DXIL_CODE),
                                  counts ? SKIP_DETAIL : declarations, &code) &&
           ushi_dxil_load_program(work, ushi_container_find(&box, "STAT"), declarations, &described) &&
           ushi_dxil_check_other_program(work, &code, &described) &&
           check_resource_contents(work, &code.metadata, &described.metadata) &&
           (is_same_code || (check_flags(work, &code.metadata, &described.metadata) &&
                             check_operations(work, &code.module, &described.module))) &&
           (!counts || check_instruction_count(work, &code.module, &described.module));
}
