/* Costly inputs stay in step with their size. Time is for bench/growth.c; this holds what can be counted. */
#include "support/support.h"

#include "base/arena.h"
#include "shapes.h"

#include <string.h>

/* Tables double as they grow, so ten times the input may take up to twice ten times the memory. */
enum { MAX_GROWTH = 20, FIXED_COST = 4 << 20 };

static bool is_in_step(size_t small, size_t large) {
    return large <= (uint64_t)small * MAX_GROWTH + FIXED_COST;
}

static void check_verb(const shape *chosen, const specimen *sizes, const verb *each) {
    cost small, large = {0};
    bool is_named = strcmp(each->name, chosen->verb) == 0;
    bool has_small = measure_verb(&sizes[0], each, &small);
    /* Under AddressSanitizer the small size runs the same code, and the large one takes minutes. */
    bool has_large = (is_named || !ARENA_GAP) && measure_verb(&sizes[1], each, &large);
    if (is_named && !chosen->refusal && (!has_small || small.error.status))
        fail_msg("%s refuses it: %s", each->name, has_small ? small.error.message : "it does not assemble");
    if (is_named && chosen->refusal && !strstr(large.error.message, chosen->refusal))
        fail_msg("%s says '%s', not '%s'", each->name, large.error.message, chosen->refusal);
    if (!has_small || !has_large)
        return;
    assert_int_not_equal(large.error.status, USH_ERROR_MEMORY);
    if (large.error.status == USH_ERROR_LIMIT)
        assert_non_null(strstr(large.error.message, "limit"));
    else if (!is_in_step(small.peak_bytes, large.peak_bytes))
        fail_msg("%s takes %.0f bytes, then %.0f", each->name, (double)small.peak_bytes,
                 (double)large.peak_bytes);
}

static void stays_in_step(void **state) {
    const shape *chosen = *state;
    assert_non_null(find_verb(chosen->verb));
    specimen sizes[] = {make_specimen(chosen, chosen->count / 10), make_specimen(chosen, chosen->count)};
    for (const verb *each = all_verbs; each->name; each++)
        check_verb(chosen, sizes, each);
    free_specimen(&sizes[0]);
    free_specimen(&sizes[1]);
}

/* An argument chooses the shapes whose names start with it. */
int main(int count, char **arguments) {
    int failed = 0, ran = 0;
    const shape *chosen;
    for (size_t i = 0; (chosen = shape_at(i)); i++) {
        if (count > 1 && strncmp(chosen->name, arguments[1], strlen(arguments[1])) != 0)
            continue;
        const struct CMUnitTest test[] = {{chosen->name, stays_in_step, .initial_state = (void *)chosen}};
        failed += cmocka_run_group_tests(test, NULL, NULL);
        ran++;
    }
    return failed || !ran;
}
