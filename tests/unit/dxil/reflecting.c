#include "reflecting.h"

#include <stdio.h>

fixture load_dxil(const char *stem) {
    char name[100];
    (void)snprintf(name, sizeof name, "dxil/%s.dxil", stem);
    return load_fixture(name);
}

ush_status try_reflect(ush_context *context, fixture file, const ush_reflection **reflection,
                       ush_error *error) {
    ush_shader *shader;
    *reflection = NULL;
    ush_status status = ush_open(context, file.data, file.size, &shader, error);
    if (!status)
        status = ush_reflect(context, shader, NULL, reflection, error);
    ush_close(shader);
    return status;
}

const ush_reflection *reflect(const char *stem) {
    fixture file = load_dxil(stem);
    const ush_reflection *reflection;
    ush_error error;
    assert_ok(try_reflect(NULL, file, &reflection, &error), &error);
    free_fixture(&file);
    return reflection;
}
