#include "support/support.h"

#include <stdlib.h>

fixture load_fixture(const char *name) {
    fixture file = read_fixture(name);
    if (!file.data) {
        fail_msg("cannot read the fixture %s", name);
        abort(); /* cmocka has jumped away, but does not declare that it will. */
    }
    return file;
}

ush_context *forcing_context(void) {
    static ush_context *context;
    ush_context_options options = {.size = sizeof options, .flags = USH_CONTEXT_FORCE_EDITS};
    assert_true(context || ush_context_create(&options, &context) == USH_OK);
    return context;
}
