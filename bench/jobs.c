/* The table of jobs, and our side of each. */
#include "bench.h"

#include <stdlib.h>
#include <unshade/container.h>
#include <unshade/edit.h>
#include <unshade/present.h>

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

static bool reflect_with(const input *file, const ush_reflect_options *options) {
    ush_shader *shader;
    const ush_reflection *reflection;
    bool reflected = !ush_open(context, file->data, file->size, &shader, NULL) &&
                     !ush_reflect(context, shader, options, &reflection, NULL);
    if (reflected)
        ush_reflection_free(reflection);
    ush_close(shader);
    return reflected;
}

static bool our_reflect(const input *file, const ush_writer *copy) {
    (void)copy;
    return reflect_with(file, NULL);
}

static bool our_reflect_without_uses(const input *file, const ush_writer *copy) {
    (void)copy;
    return reflect_with(
        file, &(ush_reflect_options){.size = sizeof(ush_reflect_options), .flags = USH_REFLECT_SKIP_USES});
}

/* What a binding's reflection must do, short of making its own objects. */
static bool our_json(const input *file, const ush_writer *copy) {
    (void)copy;
    ush_shader *shader;
    const ush_reflection *reflection = NULL;
    ush_present_options options = {.size = sizeof options, .flags = USH_PRESENT_JSON};
    output.size = 0;
    bool written = !ush_open(context, file->data, file->size, &shader, NULL) &&
                   !ush_reflect(context, shader, NULL, &reflection, NULL) &&
                   !ush_present_reflection(context, reflection, &options, ush_buffer_writer(&output), NULL);
    ush_reflection_free(reflection);
    ush_close(shader);
    return written;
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

/* An unsigned container costs the same work, so it is timed too. */
static bool verify_with(const input *file, uint32_t flags) {
    ush_shader *shader;
    ush_status status = ush_open(context, file->data, file->size, &shader, NULL);
    if (!status)
        status = ush_verify_with(context, shader, &(ush_verify_options){.flags = flags}, NULL, NULL);
    ush_close(shader);
    return status == USH_OK || status == USH_ERROR_DIGEST;
}

static bool our_verify_quickly(const input *file, const ush_writer *copy) {
    (void)copy;
    return verify_with(file, USH_VERIFY_QUICK);
}

static bool our_verify(const input *file, const ush_writer *copy) {
    (void)copy;
    return verify_with(file, 0);
}

const bench_job jobs[] = {
    {"spirv-list", LISTS, USH_FORMAT_SPIRV, our_list, &spirv_tools, spirv_tools_list},
    {"dxil-list", LISTS, USH_FORMAT_DXIL, our_list, &dxc, dxc_list},
    {"dxbc-list", LISTS, USH_FORMAT_DXBC, our_list, NULL, NULL},
    {"spirv-reflect", REFLECTS, USH_FORMAT_SPIRV, our_reflect, &spirv_reflect, spirv_reflect_reflect},
    {"dxil-reflect", REFLECTS, USH_FORMAT_DXIL, our_reflect, &dxc, dxc_reflect},
    {"dxil-skip-uses", REFLECTS, USH_FORMAT_DXIL, our_reflect_without_uses, &dxc, dxc_reflect},
    {"spirv-json", REFLECTS, USH_FORMAT_SPIRV, our_json, NULL, NULL},
    {"dxil-json", REFLECTS, USH_FORMAT_DXIL, our_json, NULL, NULL},
    {"dxbc-json", REFLECTS, USH_FORMAT_DXBC, our_json, NULL, NULL},
    {"spirv-assemble", ASSEMBLES, USH_FORMAT_SPIRV, our_assemble, &spirv_tools, spirv_tools_assemble},
    {"dxil-assemble", ASSEMBLES, USH_FORMAT_DXIL, our_assemble, &dxc, dxc_assemble},
    {"verify-quick", VERIFIES, USH_FORMAT_UNKNOWN, our_verify_quickly, &openssl, openssl_md5},
    {"verify", VERIFIES, USH_FORMAT_UNKNOWN, our_verify, &openssl, openssl_md5},
    {"rspirv-list", LISTS, USH_FORMAT_SPIRV, our_list, &rspirv, rspirv_list},
    {"rspirv-load", REFLECTS, USH_FORMAT_SPIRV, our_reflect, &rspirv, rspirv_load},
    {"dxil-reader", REFLECTS, USH_FORMAT_DXIL, our_reflect_without_uses, &dxil_reader, dxil_reader_reflect},
};
const size_t job_count = COUNT_OF(jobs);

typedef struct tally {
    size_t live, peak;
} tally;

static void *allocate(void *user, size_t size) {
    tally *bytes = user;
    bytes->live += size;
    bytes->peak = bytes->live > bytes->peak ? bytes->live : bytes->peak;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    ((tally *)user)->live -= size;
    free(memory);
}

size_t peak_memory(const bench_job *job, const input *file) {
    tally bytes = {0};
    ush_context *kept = context;
    ush_context_options options = {.size = sizeof options, .allocator = {allocate, release, &bytes}};
    if (ush_context_create(&options, &context) || !job->ours(file, NULL))
        die(file->path, "failed while its memory was counted");
    ush_context_free(context);
    context = kept;
    return bytes.peak;
}
