/* A root signature's text and its binary, bare or in a container: each gives the other, and then itself
 * again. */
#include "fuzz.h"

#include <string.h>
#include <unshade/container.h>
#include <unshade/root_signature.h>

static ush_error error;

/* `written` is what the signature comes to as a container. */
static void check_round_trip(const ush_buffer *text, const ush_buffer *written) {
    static ush_buffer again;
    /* Infinities and the highest root flag are valid, but HLSL has no words for them. */
    if (strstr(text->data, "HLSL has no spelling"))
        return;
    REQUIRE(!fuzz_verb("assemble", text->data, text->size, NULL, &again, &error), &error);
    REQUIRE(same_bytes(written, &again), NULL);
}

/* Gives the container that is written for it, or NULL if it is refused. */
static const ush_buffer *check_binary(const void *data, size_t size) {
    static ush_buffer text, written;
    const ush_root_signature *signature;
    if (fuzz_check_refusal(ush_root_signature_read(fuzz_context(), data, size, &signature, &error), &error))
        return NULL;
    text.size = written.size = 0;
    ush_status status = ush_root_signature_print(fuzz_context(), signature, ush_buffer_writer(&text), &error);
    REQUIRE(!status || status == USH_ERROR_LIMIT, &error);
    if (!status)
        status = fuzz_check_refusal(
            ush_root_signature_write(fuzz_context(), signature, ush_buffer_writer(&written), &error), &error);
    ush_root_signature_free(signature);
    if (status)
        return NULL;
    check_round_trip(&text, &written);
    return &written;
}

static bool has_program(const ush_buffer *binary) {
    ush_container box;
    ush_part part;
    REQUIRE(!ush_container_open(binary->data, binary->size, &box, &error), &error);
    return ush_container_find(&box, "SHDR", &part) || ush_container_find(&box, "SHEX", &part);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ush_buffer binary;
    ush_shader *shader;
    check_binary(data, size);
    if (fuzz_verb("assemble", data, size, NULL, &binary, NULL))
        return 0;
    REQUIRE(!ush_open(fuzz_context(), binary.data, binary.size, &shader, &error), &error);
    /* The other assemblers have targets of their own. */
    if (ush_shader_format(shader) == USH_FORMAT_DXBC && !has_program(&binary)) {
        const ush_buffer *written = check_binary(binary.data, binary.size);
        REQUIRE(written && same_bytes(written, &binary), &error);
        REQUIRE(!ush_verify(fuzz_context(), shader, &error), &error);
    }
    ush_close(shader);
    return 0;
}
