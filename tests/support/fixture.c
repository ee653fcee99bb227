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
