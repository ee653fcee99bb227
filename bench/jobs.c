/* The table of jobs, and our side of each. */
#include "bench.h"

/* Kept from file to file, as a program that reads many shaders would keep them. */
static ush_context *context;
static ush_buffer output;

void start_our_side(void) {
    if (ush_context_create(NULL, &context))
        die("context", "out of memory");
}

static bool our_list(const input *file, const ush_writer *copy) {
    ush_shader *shader;
    output.size = 0;
    bool listed = !ush_open(context, file->data, file->size, &shader, NULL) &&
                  !ush_list(context, shader, NULL, ush_buffer_writer(&output), NULL);
    ush_close(shader);
    return listed && (!copy || copy->write(copy->user, output.data, output.size));
}

const bench_job jobs[] = {
    {"spirv-list", USH_FORMAT_SPIRV, our_list, &spirv_tools, spirv_tools_list},
    {"dxil-list", USH_FORMAT_DXIL, our_list, &dxc, dxc_list},
};
const size_t job_count = COUNT_OF(jobs);
