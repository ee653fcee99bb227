/* The smallest useful program, for scripts/sizes. It exits with 0 if the shader has resources. */
#include <stdio.h>
#include <unshade/unshade.h>

int main(int count, char **arguments) {
    static char bytes[1 << 16];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file)
        return 2;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    ush_shader *shader = NULL;
    const ush_reflection *reflection = NULL;
    bool has_resources = !ush_open(NULL, bytes, size, &shader, NULL) &&
                         !ush_reflect(NULL, shader, NULL, &reflection, NULL) && reflection->resource_count;
    ush_reflection_free(reflection);
    ush_close(shader);
    return !has_resources;
}
