/* Checks that tests/fixtures/d3d9 is current. Given that folder's parent, it writes the files instead. */
#include "shaders.h"

#include <stdio.h>

static const char *folder;

static void the_fixtures_are_current(void **state) {
    (void)state;
    static const char *const names[] = {"skin_vs", "lit_ps", "bump_ps_1_3", "phases_ps_1_4"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        program wanted = drafted(names[i]);
        char path[1024];
        assert_ok(ush_verify(noting_context(false), opened(&wanted), &last_error), &last_error);
        assert_string_equal(last_warnings, "");
        (void)snprintf(path, sizeof path, "%s%sd3d9/%s.d3d9", folder ? folder : "", folder ? "/" : "",
                       names[i]);
        if (folder) {
            FILE *file = fopen(path, "wb");
            assert_true(file && fwrite(wanted.bytes, wanted.size, 1, file) && !fclose(file));
            continue;
        }
        fixture stored = load_fixture(path);
        assert_int_equal(stored.size, wanted.size);
        assert_memory_equal(stored.data, wanted.bytes, wanted.size);
        free_fixture(&stored);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_fixtures_are_current)};
    folder = count > 1 ? arguments[1] : NULL;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
