/* What the Shader Model 4 and 5 assembler writes, even by force, verifies, and both of its listings assemble
 * to the same program. */
#include "by_force.h"
#include "fuzz.h"
#include "support/files.h"

#include <string.h>
#include <unshade/container.h>
#include <unshade/edit.h>

static const char *const original_names[] = {
    "dxbc/ps_classes.dxbc", "dxbc/ps_ranges.dxbc", "dxbc/vs_level9.dxbc", "dxbc/gs_streams.dxbc",
    "dxbc/hs_phases.dxbc",  "dxbc/ds_patch.dxbc",  "dxbc/cs_flow.dxbc"};
enum { ORIGINAL_COUNT = sizeof original_names / sizeof *original_names };

static const ush_shader *original(size_t index) {
    static fixture files[ORIGINAL_COUNT];
    static ush_shader *shaders[ORIGINAL_COUNT];
    if (!shaders[index]) {
        files[index] = read_fixture(original_names[index]);
        REQUIRE(ush_open(NULL, files[index].data, files[index].size, &shaders[index], NULL) == USH_OK, NULL);
    }
    return shaders[index];
}

static ush_part program_of(const ush_buffer *binary) {
    ush_container box;
    ush_part part;
    REQUIRE(ush_container_open(binary->data, binary->size, &box, NULL) == USH_OK, NULL);
    REQUIRE(ush_container_find(&box, "SHEX", &part) || ush_container_find(&box, "SHDR", &part), NULL);
    return part;
}

static bool same_program(const ush_buffer *first, const ush_buffer *second) {
    ush_part a = program_of(first), b = program_of(second);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void check_listing(const ush_buffer *binary, const ush_shader *shader, uint32_t flags) {
    static ush_buffer text, again;
    ush_list_options options = {sizeof options, flags};
    ush_error error;
    text.size = 0;
    REQUIRE(!ush_list(fuzz_context(), shader, &options, ush_buffer_writer(&text), &error), &error);
    ush_status status = fuzz_verb("assemble", text.data, text.size, shader, &again, &error);
    /* Words that no compiler writes may have a plain text that is taken for a slip of the pen. */
    REQUIRE(!status || status == USH_ERROR_LIMIT || (status == USH_ERROR_MALFORMED && !flags), &error);
    REQUIRE(status || same_program(binary, &again), NULL);
}

static void check_result(const ush_buffer *binary) {
    ush_shader *shader;
    ush_error error;
    REQUIRE(!ush_open(fuzz_context(), binary->data, binary->size, &shader, &error), &error);
    /* A text may give a register another system value than the original's signature does. */
    REQUIRE(!ush_verify(fuzz_context(), shader, &error) || error.status == USH_ERROR_INCONSISTENT, &error);
    check_listing(binary, shader, USH_LIST_EXACT);
    check_listing(binary, shader, 0);
    ush_close(shader);
    fuzz_every_verb(binary->data, binary->size);
}

static bool is_dxbc(const ush_buffer *binary) {
    ush_container box;
    ush_part part;
    return !ush_container_open(binary->data, binary->size, &box, NULL) &&
           (ush_container_find(&box, "SHEX", &part) || ush_container_find(&box, "SHDR", &part));
}

static ush_status try_text(const uint8_t *data, size_t size, const ush_shader *like) {
    static ush_buffer binary;
    ush_error error;
    ush_status status = fuzz_verb("assemble", data, size, like, &binary, NULL);
    if (status == USH_ERROR_INCONSISTENT)
        status = assemble_by_force(data, size, like, &binary, &error);
    /* With no original, the text may be in another language, which has a target of its own. */
    if (!status && (like || is_dxbc(&binary)))
        check_result(&binary);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_text(data, size, NULL);
    /* The size chooses between the pixel shaders; a listing of another stage is a fault of format. */
    for (size_t i = size % 2; i < ORIGINAL_COUNT; i++)
        if (try_text(data, size, original(i)) != USH_ERROR_FORMAT)
            break;
    return 0;
}
