/* Stands in for libFuzzer in an ordinary build, so that every seed and past finding is a test. */
#include "fuzz.h"
#include "support/files.h"

#include <stdlib.h>

int main(int count, char **paths) {
    REQUIRE(count > 1, NULL);
    for (int i = 1; i < count; i++) {
        fixture file = read_whole_file(paths[i]);
        REQUIRE(file.data, NULL);
        LLVMFuzzerTestOneInput(file.data, file.size);
        free_fixture(&file);
    }
    return EXIT_SUCCESS;
}
