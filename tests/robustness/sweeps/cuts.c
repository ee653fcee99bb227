/* Each fixture is cut at every length, and ends at a guard page. Most lengths also leave it unaligned. */
#include "sweep.h"

#include <string.h>
#include <unshade/spirv.h>
#include <unshade/wrappers.h>

/* SPIR-V has no length, so the start of a module can be a whole one: it must end between two instructions,
 * outside any function. */
static bool could_be_whole_spirv(const ush_shader *shader) {
    ush_spirv_walker walker;
    bool is_in_function = false;
    if (ush_shader_wrapper(shader, 0) ||
        ush_spirv_walk_begin(&walker, ush_shader_data(shader), ush_shader_size(shader), NULL))
        return false;
    uint32_t opens = ush_spirv_opcode_value("OpFunction"), closes = ush_spirv_opcode_value("OpFunctionEnd");
    for (ush_spirv_instruction each; ush_spirv_next(&walker, &each);)
        is_in_function = each.opcode == opens || (is_in_function && each.opcode != closes);
    return !is_in_function && !ush_spirv_walk_end(&walker, NULL);
}

/* A wrapper may end in padding or in text that says nothing. */
static bool has_same_shader(const ush_shader *cut, const ush_shader *whole) {
    return ush_shader_wrapper(cut, 0) && ush_shader_size(cut) == ush_shader_size(whole) &&
           memcmp(ush_shader_data(cut), ush_shader_data(whole), ush_shader_size(cut)) == 0;
}

static void run_verbs(const subject *input, trial *cut) {
    for (const verb *each = all_verbs; each->name && !cut->opening.status; each++) {
        if (applies(each, input) && run_verb(cut, each)) {
            assert_true(cut->error.message[0]);
            assert_int_not_equal(cut->error.status, USH_ERROR_MEMORY);
        }
    }
}

static void survives_every_cut(void **state) {
    const subject *input = *state;
    allocation_log log = {0};
    ush_context_options options = {.size = sizeof options, .allocator = logging_allocator(&log)};
    ush_context *context;
    ush_shader *whole = NULL;
    ush_error error;
    assert_int_equal(ush_context_create(&options, &context), USH_OK);
    /* Most archives open only as archives. */
    if (!input->is_text && !strstr(input->name, "archives/"))
        assert_ok(ush_open(context, input->file.data, input->file.size, &whole, &error), &error);
    fenced memory = fence_open(input->file.size);
    for (size_t size = 0; size <= input->file.size; size++) {
        trial cut = {context, fence_place(memory, input->file.data, size), size,
                     .writer = discarding_writer()};
        if (size == input->file.size)
            fence_forbid_writes(memory);
        run_verbs(input, &cut);
        if (whole && size < input->file.size && !run_verb(&cut, find_verb("verify")) &&
            !could_be_whole_spirv(cut.shader) && !has_same_shader(cut.shader, whole))
            fail_msg("its first %u bytes pass for a shader", (unsigned)size);
        end_trial(&cut);
    }
    fence_close(memory);
    ush_close(whole);
    ush_context_free(context);
    assert_int_equal(log.live_blocks, 0);
}

int main(int count, char **names) {
    return sweep_fixtures(survives_every_cut, count, names);
}
