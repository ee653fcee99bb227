/* Shader Model 4 and 5, and each part that is not bitcode: every verb, the exact round trip, and edits.
 *
 * Seeds: dxbc/%.dxbc embedded/%.pdb pdb/%.pdb dxil/lib_%.opt.dxil dxil/node_%.dxil dxil/rootsig_%.dxil
 *
 * Seeds: fxc/%.dxbc fxc/%.pdb dxil/gs_%.dxil dxil/hs_%.dxil dxil/ds_%.dxil dxil/ms_%.dxil dxil/vs_view_%.dxil
 */
#include "fuzz.h"

#include <string.h>
#include <unshade/container.h>
#include <unshade/dxbc.h>
#include <unshade/edit.h>

static ush_error error;

static ush_container container_of(const ush_buffer *bytes) {
    ush_container box;
    REQUIRE(ush_container_open(bytes->data, bytes->size, &box, &error) == USH_OK, &error);
    return box;
}

static bool succeeds(const char *verb_name, const ush_buffer *bytes) {
    static ush_buffer ignored;
    return fuzz_verb(verb_name, bytes->data, bytes->size, NULL, &ignored, &error) == USH_OK;
}

static void require_same_parts(const ush_buffer *first, const ush_buffer *second) {
    ush_container a = container_of(first), b = container_of(second);
    ush_part left, right;
    REQUIRE(a.part_count == b.part_count, NULL);
    for (uint32_t i = 0; ush_container_part(&a, i, &left) && ush_container_part(&b, i, &right); i++)
        REQUIRE(memcmp(left.name, right.name, 4) == 0 && left.size == right.size &&
                    memcmp(left.data, right.data, left.size) == 0,
                NULL);
}

/* A profile spells only the stages and models that exist, and not the version token's unused byte. */
static bool has_profile(const ush_dxbc_walker *program) {
    return program->kind <= 5 && (program->model_major | 1) == 5 && program->model_minor <= 1 &&
           !program->state.data[1];
}

static void check_round_trip(const ush_shader *shader, const ush_buffer *bytes) {
    static ush_buffer text, again;
    ush_list_options options = {sizeof options, USH_LIST_EXACT};
    text.size = 0;
    if (!ush_list(fuzz_context(), shader, &options, ush_buffer_writer(&text), &error) &&
        !fuzz_verb("assemble", text.data, text.size, shader, &again, &error))
        require_same_parts(bytes, &again);
    /* Bytes outside the parts would be lost, so that refusal is right. */
    REQUIRE(!error.status || error.status == USH_ERROR_LIMIT || error.status == USH_ERROR_LOSSY, &error);
}

static void check_moved(const ush_reflection *before, const ush_buffer *moved) {
    trial after = {.context = fuzz_context(), .data = (const uint8_t *)moved->data, .size = moved->size};
    REQUIRE(run_verb(&after, find_verb("verify")) == USH_OK, &after.error);
    REQUIRE(run_verb(&after, find_verb("reflect")) == USH_OK, &after.error);
    REQUIRE(after.reflection->resource_count == before->resource_count, NULL);
    for (uint32_t i = 0; i < before->resource_count; i++) {
        const ush_resource *old = before->resources[i], *now = after.reflection->resources[i];
        REQUIRE(now->binding == old->binding + 1 || old->binding == USH_NONE, NULL);
        REQUIRE(now->set == old->set && now->count == old->count && now->kind == old->kind, NULL);
    }
    end_trial(&after);
}

static void check_program(const ush_dxbc_walker *program, const ush_buffer *bytes) {
    static ush_buffer edited;
    trial input = {.context = fuzz_context(), .data = (const uint8_t *)bytes->data, .size = bytes->size};
    /* `verify` does not ask whether a program is valid, and so not whether a declaration makes sense. */
    REQUIRE(run_verb(&input, find_verb("reflect")) != USH_ERROR_MALFORMED ||
                strstr(input.error.message, "does not name a resource"),
            &input.error);
    if (has_profile(program))
        check_round_trip(input.shader, bytes);
    if (!fuzz_verb("rebind", bytes->data, bytes->size, NULL, &edited, &error))
        check_moved(input.reflection, &edited);
    ush_status status = fuzz_verb("strip", bytes->data, bytes->size, NULL, &edited, &error);
    REQUIRE(status == USH_ERROR_LOSSY || (!status && succeeds("verify", &edited)), &error);
    end_trial(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ush_buffer with_digest;
    ush_dxbc_walker program;
    ush_part part;
    fuzz_every_verb(data, size);
    if (fuzz_verb("sign", data, size, NULL, &with_digest, NULL) || !succeeds("verify", &with_digest))
        return 0;
    ush_container box = container_of(&with_digest);
    if (!ush_container_find(&box, "DXIL", &part) && !ush_container_find(&box, "ILDB", &part) &&
        !ush_dxbc_walk_begin(&program, &box, NULL))
        check_program(&program, &with_digest);
    return 0;
}

/* ---- Mutating one part, so that it can grow and shrink ---- */

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if __has_feature(coverage_sanitizer)
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static bool holds_bitcode(const ush_part *part) {
    return part->size >= 12 && memcmp(part->data + 8, "DXIL", 4) == 0;
}

static ush_status mutate_part(const ush_shader *shader, const ush_part *part, ush_writer writer) {
    static uint8_t bytes[1 << 15];
    size_t size = part->size < sizeof bytes ? part->size : sizeof bytes;
    memcpy(bytes, part->data, size);
    size = LLVMFuzzerMutate(bytes, size, sizeof bytes);
    if (strncmp(part->name, "SH", 2) == 0) {
        size -= size % 4;
        for (unsigned i = 0; i < 4; i++)
            bytes[4 + i] = (uint8_t)(size / 4 >> 8 * i);
    }
    return ush_set_part(fuzz_context(), shader, part->name, bytes, size, writer, NULL);
}

/* Bitcode has targets of its own, so it goes first. */
static bool edit_parts(const ush_shader *shader, unsigned seed, ush_writer writer) {
    ush_container box;
    ush_part part;
    if (ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &box, NULL) || !box.part_count)
        return false;
    for (uint32_t i = 0; ush_container_part(&box, i, &part); i++)
        if (holds_bitcode(&part))
            return !ush_remove_part(fuzz_context(), shader, part.name, writer, NULL);
    ush_container_part(&box, seed / 32 % box.part_count, &part);
    if (seed % 32 == 0)
        return !ush_remove_part(fuzz_context(), shader, part.name, writer, NULL);
    return seed % 32 > 8 && !mutate_part(shader, &part, writer);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static ush_buffer edited;
    ush_shader *shader;
    edited.size = 0;
    bool is_edited = !ush_open(fuzz_context(), data, size, &shader, NULL) &&
                     edit_parts(shader, seed, ush_buffer_writer(&edited)) && edited.size <= most;
    ush_close(shader);
    if (!is_edited)
        return LLVMFuzzerMutate(data, size, most);
    memcpy(data, edited.data, edited.size);
    return edited.size;
}
#endif
