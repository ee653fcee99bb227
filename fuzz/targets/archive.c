/* A file's members lie inside it, each name chooses its own member, and a bare shader has no others.
 * Seeds: archives/% wrapped/%.array smolv/gs_%.smolv
 */
#include "fuzz.h"

#include <stdlib.h>

static void check_members(const ush_archive *archive, const uint8_t *data, size_t size) {
    enum { MOST_LOOKED_UP = 64 };
    uint32_t *indexes = calloc((size_t)archive->member_count + 1, sizeof *indexes), count;
    ush_error error;
    REQUIRE(indexes, NULL);
    for (uint32_t i = 0; i < archive->member_count; i++) {
        const ush_archive_member *member = archive->members[i];
        REQUIRE(!member->name == !archive->kind, NULL);
        if (member->offset != USH_NO_OFFSET)
            REQUIRE(member->offset + member->size <= size && member->data == data + member->offset, NULL);
        if (member->name && i < MOST_LOOKED_UP) {
            REQUIRE(!ush_find_members(archive, member->name, indexes, &count, &error), &error);
            REQUIRE(count == 1 && indexes[0] == i, NULL);
        }
    }
    free(indexes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ush_archive_options options = {sizeof options, unpack_stand_in, NULL};
    const ush_archive *archive;
    trial input = {.context = fuzz_context(), .data = data, .size = size, .writer = discarding_writer()};
    ush_status status = ush_open_archive(input.context, data, size, &options, &archive, &input.error);
    if (fuzz_check_refusal(status, &input.error))
        return 0;
    REQUIRE(!ush_is_bare_shader(data, size) || !archive->kind, NULL);
    REQUIRE(archive->kind || archive->member_count == 1, NULL);
    check_members(archive, data, size);
    fuzz_check_refusal(run_verb(&input, find_verb("members")), &input.error);
    if (archive->kind == USH_ARCHIVE_LIBRARY)
        fuzz_check_refusal(run_verb(&input, find_verb("list-extras")), &input.error);
    ush_archive_free(archive);
    end_trial(&input);
    return 0;
}
