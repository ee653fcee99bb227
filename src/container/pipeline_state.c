#include "container/pipeline_state.h"

static const uint8_t runtime_sizes[] = {24, 36, 48, 52, 56};

/* Each take moves `rest` on, and is false if the part ends too soon. */
static bool take_bytes(view *rest, uint64_t size, view *taken) {
    if (size > rest->size)
        return false;
    *taken = view_part(*rest, 0, (size_t)size);
    *rest = view_part(*rest, (size_t)size, rest->size - (size_t)size);
    return true;
}

static bool take_word(view *rest, uint32_t *word) {
    view bytes;
    *word = view_u32(*rest, 0);
    return take_bytes(rest, 4, &bytes);
}

bool ushi_pipeline_state_open(job *work, view part, pipeline_state *state) {
    *state = (pipeline_state){0};
    view rest = part, resources, strings;
    uint32_t size, count;
    if (!take_word(&rest, &size) || size < runtime_sizes[0] || !take_bytes(&rest, size, &state->runtime))
        return MALFORMED(work, part.origin, "PSV0's runtime record of %u bytes does not fit", size);
    while (state->revision + 1 < COUNT_OF(runtime_sizes) && size >= runtime_sizes[state->revision + 1])
        state->revision++;
    if (!take_word(&rest, &count) ||
        (count && (!take_word(&rest, &size) || !take_bytes(&rest, (uint64_t)count * size, &resources))))
        return MALFORMED(work, rest.origin, "PSV0's resources run past the part's end");
    if (state->revision < 1)
        return true;
    if (!take_word(&rest, &size) || !take_bytes(&rest, size, &strings))
        return MALFORMED(work, rest.origin, "PSV0's strings run past the part's end");
    if (state->revision >= 3 &&
        !(state->entry_name = view_string(strings, view_u32(state->runtime, PSV_ENTRY_NAME_AT))))
        return MALFORMED(work, state->runtime.origin + PSV_ENTRY_NAME_AT,
                         "PSV0's entry name is not among its strings");
    return true;
}
