/* Prints each SPIR-V instruction's byte offset and name, with a cursor that allocates nothing. */
#include "example.h"

#include <unshade/spirv.h>

int main(int argc, char **argv) {
    ush_buffer file = read_argument(argc, argv);
    ush_spirv_walker walker;
    ush_spirv_instruction instruction;
    ush_spirv_walk_begin(&walker, file.data, file.size, NULL);
    while (ush_spirv_next(&walker, &instruction)) {
        const char *name = ush_spirv_instruction_name(&instruction);
        printf("0x%04zx %s\n", instruction.offset, name ? name : "(newer than the grammar)");
    }

    /* One check at the end covers the header and every instruction. */
    ush_error error;
    ush_spirv_walk_end(&walker, &error);
    ush_buffer_free(&file);
    return report(argv[1], &error);
}
