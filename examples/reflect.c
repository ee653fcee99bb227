/* Prints a shader's entry points and what it binds. The same code serves every format. */
#include "example.h"

#include <unshade/unshade.h>

static void print_reflection(const ush_reflection *reflection) {
    for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
        const ush_entry_point *entry = reflection->entry_points[i];
        print_name(entry->name);
        printf(": %s shader\n", ush_stage_name(entry->stage));
    }
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const ush_resource *resource = reflection->resources[i];
        print_name(resource->name);
        printf(": %s", ush_resource_kind_name(resource->kind));
        if (resource->set != USH_NONE)
            printf(", set %u", (unsigned)resource->set);
        if (resource->binding != USH_NONE)
            printf(", binding %u", (unsigned)resource->binding);
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    ush_buffer file = read_argument(argc, argv);
    ush_shader *shader;
    const ush_reflection *reflection;
    ush_error error;
    if (ush_open(NULL, file.data, file.size, &shader, &error) == USH_OK &&
        ush_reflect(NULL, shader, NULL, &reflection, &error) == USH_OK) {
        print_reflection(reflection);
        ush_reflection_free(reflection);
    }
    ush_close(shader);
    ush_buffer_free(&file);
    return report(argv[1], &error);
}
