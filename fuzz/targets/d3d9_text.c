/* Direct3D 9 listings, alone and as an edit of a shader with comments. What assembles, even by force, lists.
 * Seeds: d3d9/%.asm
 */
#include "d3d9_round_trips.h"
#include "support/files.h"

static const ush_shader *original(size_t index) {
    static const char *const names[] = {"d3d9/skin_vs.d3d9", "d3d9/lit_ps.d3d9"};
    static fixture files[2];
    static ush_shader *shaders[2];
    if (!shaders[index]) {
        files[index] = read_fixture(names[index]);
        REQUIRE(ush_open(NULL, files[index].data, files[index].size, &shaders[index], NULL) == USH_OK, NULL);
    }
    return shaders[index];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ush_buffer binary;
    ush_error error;
    for (size_t i = 0; i <= 2; i++)
        if (!assemble_by_force(data, size, i < 2 ? original(i) : NULL, &binary, &error))
            check_d3d9(binary.data, binary.size);
    return 0;
}
