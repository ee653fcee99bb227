#include "support/support.h"

const ush_reflection *reflect_bytes(const void *data, size_t size) {
    ush_shader *shader;
    const ush_reflection *reflection;
    ush_error error;
    assert_ok(ush_open(NULL, data, size, &shader, &error), &error);
    assert_ok(ush_reflect(NULL, shader, NULL, &reflection, &error), &error);
    ush_close(shader);
    return reflection;
}

const ush_reflection *reflect_fixture(const char *name) {
    fixture file = load_fixture(name);
    const ush_reflection *reflection = reflect_bytes(file.data, file.size);
    free_fixture(&file);
    return reflection;
}
