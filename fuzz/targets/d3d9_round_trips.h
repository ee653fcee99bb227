/* Whatever lists as Direct3D 9 comes back from its listing: from the plain one with its original, and from
 * the exact one alone. */
#ifndef FUZZ_D3D9_ROUND_TRIPS_H
#define FUZZ_D3D9_ROUND_TRIPS_H

#include "by_force.h"
#include "fuzz.h"

#include <string.h>
#include <unshade/edit.h>

static void check_round_trip(const ush_shader *shader, bool is_exact) {
    static ush_buffer text, again;
    ush_list_options options = {sizeof options, is_exact ? USH_LIST_EXACT : 0};
    ush_error error;
    text.size = 0;
    if (ush_list(fuzz_context(), shader, &options, ush_buffer_writer(&text), &error))
        return;
    ush_status status = assemble_by_force(text.data, text.size, is_exact ? NULL : shader, &again, &error);
    REQUIRE(!status || status == USH_ERROR_LIMIT, &error);
    /* Only the original has the bytes after the end token. */
    REQUIRE(status ||
                ((is_exact ? again.size <= ush_shader_size(shader) : again.size == ush_shader_size(shader)) &&
                 memcmp(again.data, ush_shader_data(shader), again.size) == 0),
            NULL);
}

static void check_d3d9(const void *data, size_t size) {
    ush_shader *shader;
    if (ush_open(fuzz_context(), data, size, &shader, NULL))
        return;
    if (ush_shader_format(shader) == USH_FORMAT_D3D9) {
        check_round_trip(shader, false);
        check_round_trip(shader, true);
        fuzz_every_verb(data, size);
    }
    ush_close(shader);
}

#endif
