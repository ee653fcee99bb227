/* Prints a shader's listing, as spirv-dis or dxc -dumpbin would. */
#include "example.h"

#include <unshade/unshade.h>

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

int main(int argc, char **argv) {
    ush_buffer file = read_argument(argc, argv);
    ush_list_options options = {.size = sizeof options, .flags = USH_LIST_ESCAPE_CONTROLS};
    ush_shader *shader;
    ush_error error;
    if (ush_open(NULL, file.data, file.size, &shader, &error) == USH_OK)
        ush_list(NULL, shader, &options, (ush_writer){write_to_stream, stdout}, &error);
    ush_close(shader);
    ush_buffer_free(&file);
    return report(argv[1], &error);
}
