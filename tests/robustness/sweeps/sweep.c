#include "sweep.h"

#include <string.h>

static bool is_text(const char *name) {
    const char *suffix = strrchr(name, '.');
    return strcmp(suffix, ".txt") == 0 || strcmp(suffix, ".spvasm") == 0 || strcmp(suffix, ".ll") == 0 ||
           strcmp(suffix, ".asm") == 0;
}

int sweep_fixtures(CMUnitTestFunction sweep, int count, char **names) {
    int failures = count < 2;
    for (int i = 1; i < count; i++) {
        subject input = {names[i], load_fixture(names[i]), is_text(names[i])};
        const struct CMUnitTest test[] = {{names[i], sweep, .initial_state = &input}};
        failures += cmocka_run_group_tests(test, NULL, NULL);
        free_fixture(&input.file);
    }
    return failures != 0;
}
