/* OpenSSL's MD5 as a peer. The container's digest pads differently, so the results are not compared. */
#include "bench.h"

typedef int start_call(void *state);
typedef int update_call(void *state, const void *bytes, size_t size);
typedef int finish_call(unsigned char *digest, void *state);

static start_call *start;
static update_call *update;
static finish_call *finish;

/* These calls are older than EVP, and faster on small inputs, since they look nothing up. */
static void load(void *library) {
    start = (start_call *)find_function(library, "MD5_Init");
    update = (update_call *)find_function(library, "MD5_Update");
    finish = (finish_call *)find_function(library, "MD5_Final");
}

const peer openssl = {.name = "OpenSSL", .load = load};

bool openssl_md5(const input *file, const ush_writer *copy) {
    (void)copy;
    uint64_t state[32];
    unsigned char digest[16];
    return start(state) && update(state, file->data, file->size) && finish(digest, state);
}
