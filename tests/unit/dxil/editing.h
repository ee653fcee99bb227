/* Helpers for the tests of assembling, stripping and rebinding. Whatever they return lasts until
 * `forget_all`, which is each test's teardown. */
#ifndef TESTS_UNIT_DXIL_EDITING_H
#define TESTS_UNIT_DXIL_EDITING_H

#include "support/support.h"

#include <string.h>
#include <unshade/dxil.h>
#include <unshade/edit.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define EDITING_TEST(test) cmocka_unit_test_teardown(test, forget_all)

int forget_all(void **state);

/* Copies the bytes. */
const ush_shader *shader_from(const void *data, size_t size);
/* `name` is under the DXIL fixtures, without its extension. */
const ush_shader *fixture_shader(const char *name);
/* `name` is any fixture's path. */
const ush_shader *shader_at(const char *name);

const char *listing_of(const ush_shader *shader);
const ush_reflection *reflection_of(const ush_shader *shader);
/* The text with the first `old`, which must be there, replaced. */
const char *replaced(const char *text, const char *old, const char *replacement);

/* Each of these must succeed, and give a container that verifies. */
const ush_shader *assembled(const char *text, const ush_shader *like);
const ush_shader *stripped(const ush_shader *shader, uint32_t flags);
const ush_shader *rebound(const ush_shader *shader, ush_move move);
/* The warnings of the last of those calls, one on each line. */
const char *warnings(void);

ush_part part_of(const ush_shader *shader, const char *name);
/* Such as "SFI0 DXIL". */
const char *part_names(const ush_shader *shader);
bool same_part(const ush_shader *first, const ush_shader *second, const char *name);
bool same_bytes(const ush_shader *first, const ush_shader *second);
/* The bitcode of DXIL, STAT or ILDB, assembled by itself, so that it alone is listed and reflected. */
const ush_shader *program_alone(const ush_shader *shader, const char *name);

#define assert_contains(text, words) assert_non_null(strstr(text, words))
#define assert_lacks(text, words) assert_null(strstr(text, words))

#endif
