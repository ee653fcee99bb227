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

static bool our_reflect(const input *file, const ush_writer *copy) {
    (void)copy;
    ush_shader *shader;
    const ush_reflection *reflection;
    bool reflected = !ush_open(context, file->data, file->size, &shader, NULL) &&
                     !ush_reflect(context, shader, NULL, &reflection, NULL);
    if (reflected)
        ush_reflection_free(reflection);
    ush_close(shader);
    return reflected;
}

const bench_job jobs[] = {
    {"spirv-list", USH_FORMAT_SPIRV, our_list, &spirv_tools, spirv_tools_list},
    {"dxil-list", USH_FORMAT_DXIL, our_list, &dxc, dxc_list},
    {"spirv-reflect", USH_FORMAT_SPIRV, our_reflect, &spirv_reflect, spirv_reflect_reflect},
    {"dxil-reflect", USH_FORMAT_DXIL, our_reflect, &dxc, dxc_reflect},
};
const size_t job_count = COUNT_OF(jobs);
