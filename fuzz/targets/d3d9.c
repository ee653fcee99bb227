/* Direct3D 9 binaries: every verb, and the round trips.
 * Seeds: d3d9/%.d3d9
 */
#include "d3d9_round_trips.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_d3d9(data, size);
    return 0;
}
