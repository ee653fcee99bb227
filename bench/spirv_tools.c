/* SPIRV-Tools as a peer. The little of its C interface that we call is declared here. */
#include "bench.h"

enum { ENVIRONMENT_UNIVERSAL_1_6 = 24, OPTION_INDENT = 1 << 3, OPTION_FRIENDLY_NAMES = 1 << 6 };

typedef struct peer_text {
    const char *data;
    size_t length;
} peer_text;

typedef struct peer_binary {
    const uint32_t *words;
    size_t word_count;
} peer_binary;

typedef void *context_create_call(int environment);
typedef int binary_to_text_call(void *context, const uint32_t *words, size_t word_count, uint32_t options,
                                peer_text **text, void **diagnostic);
typedef void text_destroy_call(peer_text *text);
typedef int text_to_binary_call(void *context, const char *text, size_t length, peer_binary **binary,
                                void **diagnostic);
typedef void binary_destroy_call(peer_binary *binary);

static void *context;
static text_to_binary_call *text_to_binary;
static binary_destroy_call *binary_destroy;
static binary_to_text_call *binary_to_text;
static text_destroy_call *text_destroy;

static void load(void *library) {
    binary_to_text = (binary_to_text_call *)find_function(library, "spvBinaryToText");
    text_destroy = (text_destroy_call *)find_function(library, "spvTextDestroy");
    text_to_binary = (text_to_binary_call *)find_function(library, "spvTextToBinary");
    binary_destroy = (binary_destroy_call *)find_function(library, "spvBinaryDestroy");
    context = ((context_create_call *)find_function(library, "spvContextCreate"))(ENVIRONMENT_UNIVERSAL_1_6);
    if (!context)
        die(spirv_tools.name, "it does not know SPIR-V 1.6");
}

const peer spirv_tools = {.name = "SPIRV-Tools", .load = load};

bool spirv_tools_list(const input *file, const ush_writer *copy) {
    peer_text *text = NULL;
    if (binary_to_text(context, file->data, file->size / 4, OPTION_INDENT | OPTION_FRIENDLY_NAMES, &text,
                       NULL))
        return false;
    bool copied = !copy || copy->write(copy->user, text->data, text->length);
    text_destroy(text);
    return copied;
}

bool spirv_tools_assemble(const input *file, const ush_writer *copy) {
    peer_binary *binary = NULL;
    if (text_to_binary(context, file->listing.data, file->listing.size, &binary, NULL))
        return false;
    bool copied = !copy || copy_assembled(binary->words, binary->word_count * 4, copy);
    binary_destroy(binary);
    return copied;
}
