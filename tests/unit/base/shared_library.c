/* The other tests link the static library. This one takes shaders through the shared one. */
#include "support/files.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <unshade/unshade.h>

static void check_shader(const char *name, const char *listing_name) {
    fixture file = read_fixture(name), expected = read_fixture(listing_name);
    ush_shader *shader;
    ush_buffer listing = {0};
    const ush_reflection *reflection;
    assert_int_equal(ush_open(NULL, file.data, file.size, &shader, NULL), USH_OK);
    assert_int_equal(ush_verify(NULL, shader, NULL), USH_OK);
    assert_int_equal(ush_list(NULL, shader, NULL, ush_buffer_writer(&listing), NULL), USH_OK);
    assert_int_equal(listing.size, expected.size);
    assert_memory_equal(listing.data, expected.data, expected.size);
    assert_int_equal(ush_reflect(NULL, shader, NULL, &reflection, NULL), USH_OK);
    assert_int_equal(reflection->entry_point_count, 1);
    ush_reflection_free(reflection);
    ush_buffer_free(&listing);
    ush_close(shader);
    free_fixture(&expected);
    free_fixture(&file);
}

static void lists_and_reflects(void **state) {
    (void)state;
    check_shader("spirv/link_textured_vs.spv", "spirv/link_textured_vs.spv.txt");
    check_shader("dxil/cs_atomics.opt.dxil", "dxil/cs_atomics.opt.dxil.txt");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lists_and_reflects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
