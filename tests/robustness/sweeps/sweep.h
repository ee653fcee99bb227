/* What the sweeps share: each runs on every fixture that its command line names. */
#ifndef TESTS_ROBUSTNESS_SWEEPS_SWEEP_H
#define TESTS_ROBUSTNESS_SWEEPS_SWEEP_H

#include "support/support.h"
#include "support/verbs.h"

typedef struct subject {
    const char *name;
    fixture file;
    bool is_text; /* To assemble; otherwise it is for the other verbs. */
} subject;

static inline bool applies(const verb *each, const subject *input) {
    return (each->input == TAKES_TEXT) == input->is_text;
}

/* Runs `sweep` as one test for each name, with a subject as its state. Gives main's result. */
int sweep_fixtures(CMUnitTestFunction sweep, int count, char **names);

/* Memory that ends where a page that cannot be read begins. */
typedef struct fenced {
    uint8_t *start, *fence;
} fenced;

fenced fence_open(size_t size);
/* Copies the bytes so that they end at the fence. */
const uint8_t *fence_place(fenced memory, const void *bytes, size_t size);
void fence_forbid_writes(fenced memory);
void fence_close(fenced memory);

#endif
