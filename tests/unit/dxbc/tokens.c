#include "tokens.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <unshade/container.h>

fixture wrap_tokens(uint32_t version, const uint32_t *words, size_t count) {
    uint32_t length = (uint32_t)count + 2, size = FIRST_INSTRUCTION_AT + (uint32_t)count * 4;
    const uint32_t header[] = {load32("DXBC"), 0,          0,       0,     0, 1, size, 1, 36,
                               load32("SHEX"), length * 4, version, length};
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    for (size_t i = 0; i < size / 4; i++)
        store32(bytes + i * 4, i < COUNT_OF(header) ? header[i] : words[i - COUNT_OF(header)]);
    ush_container box;
    uint8_t digest[16];
    assert_int_equal(ush_container_open(bytes, size, &box, NULL), USH_OK);
    ush_container_digest(&box, digest);
    memcpy(bytes + 4, digest, sizeof digest);
    fixture file = copy_fixture(bytes, size);
    free(bytes);
    return file;
}
