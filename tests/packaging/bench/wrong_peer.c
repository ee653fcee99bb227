/* Stands in for SPIRV-Tools, and gives every module the same wrong listing or words. As SPIRV-Reflect, it
 * dies. */
#include <signal.h>
#include <stddef.h>
#include <stdint.h>

typedef struct peer_text {
    const char *data;
    size_t length;
} peer_text;

void *spvContextCreate(int environment);
int spvBinaryToText(void *context, const uint32_t *words, size_t count, uint32_t options, peer_text **text,
                    void **diagnostic);
void spvTextDestroy(peer_text *text);
int spvTextToBinary(void *context, const char *text, size_t length, peer_text **binary, void **diagnostic);
void spvBinaryDestroy(peer_text *binary);
int spvReflectCreateShaderModule2(uint32_t flags, size_t size, const void *code, void *module);
void spvReflectDestroyShaderModule(void *module);

static peer_text wrong = {"OpNop\n", 6};

void *spvContextCreate(int environment) {
    (void)environment;
    return &wrong;
}

int spvBinaryToText(void *context, const uint32_t *words, size_t count, uint32_t options, peer_text **text,
                    void **diagnostic) {
    (void)words, (void)count, (void)options, (void)diagnostic;
    *text = context;
    return 0;
}

void spvTextDestroy(peer_text *text) {
    (void)text;
}

int spvTextToBinary(void *context, const char *text, size_t length, peer_text **binary, void **diagnostic) {
    static const uint32_t zeros[6];
    static peer_text words = {(const char *)zeros, 6};
    (void)context, (void)text, (void)length, (void)diagnostic;
    *binary = &words;
    return 0;
}

void spvBinaryDestroy(peer_text *binary) {
    (void)binary;
}

int spvReflectCreateShaderModule2(uint32_t flags, size_t size, const void *code, void *module) {
    (void)flags, (void)size, (void)code, (void)module;
    return raise(SIGTERM);
}

void spvReflectDestroyShaderModule(void *module) {
    (void)module;
}
