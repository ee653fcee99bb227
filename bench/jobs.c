/* The table of jobs, and our side of each. */
#include "bench.h"

#include <unshade/container.h>
#include <unshade/edit.h>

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

size_t listing_size(const bench_job *job, const input *file) {
    return job->ours == our_list && our_list(file, NULL) ? output.size : 0;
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

bool copy_assembled(const void *binary, size_t size, const ush_writer *copy) {
    enum { SPIRV_HEADER_SIZE = 20 };
    static const char *const derived[] = {"SFI0", "ISG1", "OSG1", "PSG1", "PSV0", "RDAT"};
    ush_container container;
    ush_part part;
    if (ush_container_open(binary, size, &container, NULL))
        return size >= SPIRV_HEADER_SIZE &&
               copy->write(copy->user, (const char *)binary + SPIRV_HEADER_SIZE, size - SPIRV_HEADER_SIZE);
    for (size_t i = 0; i < COUNT_OF(derived); i++)
        if (ush_container_find(&container, derived[i], &part) &&
            !copy->write(copy->user, part.data, part.size))
            return false;
    return true;
}

static bool our_assemble(const input *file, const ush_writer *copy) {
    output.size = 0;
    return !ush_assemble(context, file->listing.data, file->listing.size, NULL, ush_buffer_writer(&output),
                         NULL) &&
           (!copy || copy_assembled(output.data, output.size, copy));
}

const bench_job jobs[] = {
    {"spirv-list", USH_FORMAT_SPIRV, our_list, &spirv_tools, spirv_tools_list, false},
    {"dxil-list", USH_FORMAT_DXIL, our_list, &dxc, dxc_list, false},
    {"dxbc-list", USH_FORMAT_DXBC, our_list, NULL, NULL, false},
    {"spirv-reflect", USH_FORMAT_SPIRV, our_reflect, &spirv_reflect, spirv_reflect_reflect, false},
    {"dxil-reflect", USH_FORMAT_DXIL, our_reflect, &dxc, dxc_reflect, false},
    {"spirv-assemble", USH_FORMAT_SPIRV, our_assemble, &spirv_tools, spirv_tools_assemble, true},
    {"dxil-assemble", USH_FORMAT_DXIL, our_assemble, &dxc, dxc_assemble, true},
};
const size_t job_count = COUNT_OF(jobs);
