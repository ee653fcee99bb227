/* The C side of python.py, which loads this and times both in one process. */
#include <unshade/unshade.h>

#define EXPORTED __attribute__((visibility("default")))

/* Each does what the Python side does to every shader, and gives a sum that the two must agree on. */
EXPORTED uint64_t list_all(const char *const *files, const size_t *sizes, size_t count);
EXPORTED uint64_t reflect_all(const char *const *files, const size_t *sizes, size_t count);

static ush_context *kept_context(void) {
    static ush_context *context;
    if (!context)
        ush_context_create(NULL, &context);
    return context;
}

uint64_t list_all(const char *const *files, const size_t *sizes, size_t count) {
    static ush_buffer listing;
    ush_context *context = kept_context();
    uint64_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        ush_shader *shader;
        listing.size = 0;
        listed += !ush_open(context, files[i], sizes[i], &shader, NULL) &&
                  !ush_list(context, shader, NULL, ush_buffer_writer(&listing), NULL);
        ush_close(shader);
    }
    return listed;
}

static uint64_t or_zero(uint32_t number) {
    return number == USH_NONE ? 0 : number;
}

uint64_t reflect_all(const char *const *files, const size_t *sizes, size_t count) {
    ush_context *context = kept_context();
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        ush_shader *shader;
        const ush_reflection *reflection = NULL;
        if (!ush_open(context, files[i], sizes[i], &shader, NULL))
            ush_reflect(context, shader, NULL, &reflection, NULL);
        for (uint32_t k = 0; reflection && k < reflection->resource_count; k++) {
            const ush_resource *resource = reflection->resources[k];
            sum += or_zero(resource->set) + or_zero(resource->binding) + (resource->name && *resource->name);
        }
        ush_reflection_free(reflection);
        ush_close(shader);
    }
    return sum;
}
