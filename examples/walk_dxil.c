/* Prints each function of a DXIL program, and the DXIL operations that it calls. */
#include "example.h"

#include <unshade/dxil.h>

static void print_function(const ush_llvm_module *module, const ush_llvm_global *function) {
    print_name(ush_llvm_value_at(module, function->value)->name.data);
    printf(": %u instructions\n", (unsigned)function->instruction_count);
    for (uint32_t i = 0; i < function->instruction_count; i++) {
        uint32_t opcode =
            ush_dxil_opcode(module, ush_llvm_instruction_at(module, function->first_instruction + i));
        if (opcode == USH_NONE)
            continue;
        const ush_dxil_operation *operation = ush_dxil_find_operation(opcode);
        printf("  %s\n", operation ? operation->name : "(newer than the table)");
    }
}

int main(int argc, char **argv) {
    ush_buffer file = read_argument(argc, argv);
    ush_container container;
    const ush_llvm_module *module;
    ush_error error;
    if (ush_container_open(file.data, file.size, &container, &error) == USH_OK &&
        ush_dxil_read(NULL, &container, USH_DXIL_CODE, &module, &error) == USH_OK) {
        const ush_llvm_global *global;
        for (uint32_t i = 0; (global = ush_llvm_global_at(module, i)) != NULL; i++)
            if (global->block_count)
                print_function(module, global);
        ush_llvm_free(module);
    }
    ush_buffer_free(&file);
    return report(argv[1], &error);
}
