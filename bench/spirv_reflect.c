/* SPIRV-Reflect as a peer. Its module is a struct that the caller holds, and we never look inside. */
#include "bench.h"

enum { FLAG_NO_COPY = 1 };

/* Several times what any version has needed. */
typedef struct peer_module {
    uint64_t room[1024];
} peer_module;

typedef int create_call(uint32_t flags, size_t size, const void *code, peer_module *module);
typedef void destroy_call(peer_module *module);

static create_call *create;
static destroy_call *destroy;

static void load(void *library) {
    create = (create_call *)find_function(library, "spvReflectCreateShaderModule2");
    destroy = (destroy_call *)find_function(library, "spvReflectDestroyShaderModule");
}

const peer spirv_reflect = {.name = "SPIRV-Reflect", .load = load};

bool spirv_reflect_reflect(const input *file, const ush_writer *copy) {
    (void)copy;
    peer_module module;
    if (create(FLAG_NO_COPY, file->size, file->data, &module))
        return false;
    destroy(&module);
    return true;
}
