/* Tells the archives that have a table of their members: effects and libraries. */
#include "container/describe.h"
#include "container/parts/library.h"
#include "wrappers/archive/builder.h"

static void read_library(archive_builder *self, surroundings around, const container *box) {
    fxc_library library;
    if (!ushi_library_read(self->job, box, &library))
        return;
    around = ushi_archive_wrap(self, around, (ush_wrapper){.kind = USH_WRAPPER_LIBRARY, .version = USH_NONE});
    for (uint32_t i = 0; i < library.function_count && !self->job->status; i++) {
        const library_function *function = &library.functions[i];
        span name = {function->name, strlen(function->name)};
        ushi_archive_add(self, &around, ushi_archive_join_or_number(self, around.name, name, "function", i),
                         function->bytes);
    }
}

/* A container that cannot be opened is left for ush_open_member to refuse, so that it spoils no other. */
static bool open_quietly(view bytes, container *box) {
    job quiet;
    ushi_job_begin(&quiet, NULL, NULL);
    ushi_container_open(&quiet, bytes, box);
    return !ushi_job_end(&quiet);
}

ush_archive_kind ushi_archive_read_known(archive_builder *self, surroundings around, view bytes) {
    container box;
    if (ushi_effect_2_recognize(bytes)) {
        ushi_effect_2_read(self, around, bytes);
        return USH_ARCHIVE_EFFECT;
    }
    if (!ushi_effect_recognize(bytes)) {
        if (!ushi_container_recognize(bytes) || !open_quietly(bytes, &box) || !ushi_container_contents(&box))
            return USH_ARCHIVE_NONE;
        if (ushi_container_is_library(&box)) {
            read_library(self, around, &box);
            return USH_ARCHIVE_LIBRARY;
        }
        bytes = ushi_container_find(&box, "FX10");
        if (!bytes.data)
            return USH_ARCHIVE_NONE;
    }
    ushi_effect_read(self, around, bytes);
    return USH_ARCHIVE_EFFECT;
}
