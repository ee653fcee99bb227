#include "dxil/read/programs.h"

#include "llvm/bitstream/codes.h"

static const char *const program_parts[] = {
    [USH_DXIL_CODE] = "DXIL", [USH_DXIL_REFLECTION] = "STAT", [USH_DXIL_DEBUG] = "ILDB"};

view ushi_dxil_find_program(const container *box, ush_dxil_program which) {
    view part = ushi_container_find(box, program_parts[which]);
    return which != USH_DXIL_REFLECTION || ushi_is_program(part) ? part : (view){0};
}

view ushi_dxil_find_code(const container *box, ush_dxil_program preferred) {
    view part = ushi_dxil_find_program(box, preferred);
    return part.data
               ? part
               : ushi_dxil_find_program(box, preferred == USH_DXIL_CODE ? USH_DXIL_DEBUG : USH_DXIL_CODE);
}

view ushi_dxil_find_declarations(const container *box) {
    view part = ushi_dxil_find_code(box, USH_DXIL_CODE);
    return part.data ? part : ushi_dxil_find_program(box, USH_DXIL_REFLECTION);
}

/* A library of subobjects alone has no functions, and so lacks nothing. DXC puts dx.counters only in a
 * reflection program. */
bool ushi_dxil_lacks_code(const dxil_metadata *metadata) {
    const llvm_module *module = metadata->module;
    for (uint32_t i = 0; i < module->globals.count; i++) {
        const ush_llvm_global *global = &module->globals.items[i];
        if (!global->is_declaration && module->values.items[global->value].kind == USH_LLVM_VALUE_FUNCTION)
            return false;
    }
    return metadata->kind != SHADER_LIBRARY || metadata->entries.count > 1 ||
           named_tuple(module, "dx.counters").count;
}

/* Inside a program part, a missing magic number means damage, not another file format. */
bool ushi_dxil_open_program(job *work, view part, program_part *header) {
    if (!ushi_program_open(work, part, header))
        return false;
    view bitcode = header->bitcode;
    return (bitcode.size >= 4 && memcmp(bitcode.data, BITCODE_MAGIC, 4) == 0) ||
           MALFORMED(work, bitcode.origin, "the program's bitcode lacks its magic number");
}

bool ushi_dxil_read_program(job *work, view part, uint32_t flags, program_part *header, llvm_module *module) {
    return ushi_dxil_open_program(work, part, header) &&
           ushi_llvm_read(module, &work->scratch, header->bitcode, flags);
}

bool ushi_dxil_load_program(job *work, view part, uint32_t flags, dxil_program *program) {
    program_part header;
    program->part = part;
    return ushi_dxil_read_program(work, part, flags, &header, &program->module) &&
           ushi_dxil_read_metadata(work, &program->module, &program->metadata);
}

static const llvm_module *read_chosen_program(job *work, const container *box, ush_dxil_program which) {
    if ((size_t)which >= COUNT_OF(program_parts)) {
        ushi_fail(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "there is no program of kind %d", (int)which);
        return NULL;
    }
    view part = ushi_dxil_find_program(box, which);
    program_part header;
    if (!part.data)
        ushi_fail(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "the container has no %s program",
                  program_parts[which]);
    return part.data && ushi_dxil_open_program(work, part, &header)
               ? ushi_llvm_read_result(work, header.bitcode)
               : NULL;
}

ush_status ush_dxil_read(ush_context *context, const ush_container *box, ush_dxil_program program,
                         const ush_llvm_module **module, ush_error *error) {
    job work;
    container opened = container_from_public(box);
    ushi_job_begin(&work, context, error);
    note_input_size(&work, opened.bytes.size);
    *module = read_chosen_program(&work, &opened, program);
    return ushi_job_end(&work);
}
