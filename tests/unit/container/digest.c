/* The container's digest: computing it, checking it and signing. */
#include "support/support.h"

#include "base/bytes.h"

#include <stdio.h>
#include <unshade/container.h>
#include <unshade/unshade.h>

#define SIGNED_SHADER "dxil/cs_atomics.opt.dxil"

static ush_container open_container(fixture file) {
    ush_container box;
    ush_error error;
    assert_ok(ush_container_open(file.data, file.size, &box, &error), &error);
    return box;
}

/* The values are DXC's, and the sizes lie on both sides of each change in the final block. */
static void every_shape_of_final_block_is_right(void **state) {
    (void)state;
    static const struct {
        uint32_t size;
        const char *digest;
    } cases[] = {
        {32, "fe86074c402fc2e90e0f4fa3bf065bc0"},   {74, "e0b16048fa6c8384082d44ab7f27bcd4"},
        {75, "3bfc1143fd7cf7abdb5bb5493cd7402a"},   {76, "3a21e1914d50ab8f4c8957b3e2cfc1a4"},
        {77, "00319769fd7ed9c899dc708071e76473"},   {83, "04d096ff749e04c5d4c54d851fc14a79"},
        {84, "f46143545f7a5a761a4918e7a082cbd2"},   {85, "3cd1a70189d3be8c7ac559895d017217"},
        {1000, "3b84ae9a91c7eeaae42c030083408bc7"},
    };
    uint8_t bytes[1000], digest[16];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * 7);
    store32(bytes, load32("DXBC"));
    store32(bytes + 20, 1);
    store32(bytes + 28, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        store32(bytes + 24, cases[i].size);
        fixture file = copy_fixture(bytes, cases[i].size);
        ush_container box = open_container(file);
        assert_int_equal(ush_container_digest(&box, digest), USH_DIGEST_WRONG);
        char hex[33];
        for (size_t k = 0; k < sizeof digest; k++)
            (void)snprintf(hex + 2 * k, 3, "%02x", digest[k]);
        assert_string_equal(hex, cases[i].digest);
        free_fixture(&file);
    }
}

static void a_quick_check_sees_the_digest_but_not_the_program(void **state) {
    (void)state;
    fixture file = load_fixture(SIGNED_SHADER);
    ush_container box = open_container(file);
    ush_part program;
    const ush_verify_options quick = {sizeof quick, USH_VERIFY_QUICK};
    ush_shader *shader;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_verify_with(NULL, shader, &quick, NULL, &error), &error);
    assert_true(ush_container_find(&box, "DXIL", &program));
    /* The program starts with its own header, and then the bitcode's magic number. */
    file.data[program.offset + 24] ^= 1;
    assert_error(ush_verify_with(NULL, shader, &quick, NULL, &error), &error, USH_ERROR_DIGEST, "changed");
    ush_container_digest(&box, file.data + 4);
    assert_ok(ush_verify_with(NULL, shader, &quick, NULL, &error), &error);
    assert_error(ush_verify(NULL, shader, &error), &error, USH_ERROR_MALFORMED, "magic number");
    ush_close(shader);
    free_fixture(&file);
}

static void each_state_is_told_apart_and_mended_by_signing(void **state) {
    (void)state;
    static const struct {
        uint8_t fill;
        ush_digest_state state;
        const char *words;
    } cases[] = {{0, USH_DIGEST_UNSIGNED, "unsigned"},
                 {1, USH_DIGEST_BYPASS, "bypass"},
                 {2, USH_DIGEST_BYPASS, "bypass"},
                 {3, USH_DIGEST_WRONG, "wrong"}};
    fixture original = load_fixture(SIGNED_SHADER);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = copy_fixture(original.data, original.size);
        memset(file.data + 4, cases[i].fill, 16);
        ush_container box = open_container(file);
        assert_int_equal(ush_container_digest(&box, NULL), cases[i].state);

        ush_shader *shader;
        ush_error error;
        assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
        assert_error(ush_verify(NULL, shader, &error), &error, USH_ERROR_DIGEST, cases[i].words);
        assert_int_equal(error.offset, 4);
        ush_close(shader);

        ush_buffer mended = {0};
        assert_ok(ush_container_sign(&box, ush_buffer_writer(&mended), &error), &error);
        assert_int_equal(mended.size, original.size);
        assert_memory_equal(mended.data, original.data, original.size);
        ush_buffer_free(&mended);
        free_fixture(&file);
    }
    free_fixture(&original);
}

/* The digest is from DXC's ComputeHashDebug. */
static void the_debug_layer_s_form_is_valid(void **state) {
    (void)state;
    fixture file = load_fixture("dxil/cs_atomics.opt.dxil");
    memcpy(file.data + 4, "\x35\xc0\xc8\x44\x04\x44\xd2\x8b\x65\x4c\xfb\x0d\xa7\xd7\x80\x84", 16);
    ush_container box = open_container(file);
    assert_string_equal(ush_digest_state_name(ush_container_digest(&box, NULL)), "debug");
    ush_shader *shader;
    ush_error error;
    assert_ok(ush_open(NULL, file.data, file.size, &shader, &error), &error);
    assert_ok(ush_verify(NULL, shader, &error), &error);
    ush_close(shader);
    file.data[file.size - 1] ^= 1;
    assert_int_equal(ush_container_digest(&box, NULL), USH_DIGEST_WRONG);
    free_fixture(&file);
}

static void a_change_to_any_byte_shows(void **state) {
    (void)state;
    fixture file = load_fixture(SIGNED_SHADER);
    ush_container box = open_container(file);
    assert_int_equal(ush_container_digest(&box, NULL), USH_DIGEST_VALID);
    for (size_t at = 4; at < file.size; at++) {
        file.data[at] ^= 0x10;
        assert_int_equal(ush_container_digest(&box, NULL), USH_DIGEST_WRONG);
        file.data[at] ^= 0x10;
    }
    free_fixture(&file);
}

static bool refuse_to_write(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return false;
}

static void signing_reports_a_bad_call(void **state) {
    (void)state;
    fixture file = load_fixture(SIGNED_SHADER);
    ush_container box = open_container(file), unopened = {0};
    ush_writer failing = {refuse_to_write, NULL};
    ush_error error;
    assert_error(ush_container_sign(&box, failing, &error), &error, USH_ERROR_STOPPED, "written");
    assert_error(ush_container_sign(&box, (ush_writer){0}, &error), &error, USH_ERROR_ARGUMENT, "writer");
    assert_error(ush_container_sign(&unopened, failing, &error), &error, USH_ERROR_ARGUMENT, "not open");
    free_fixture(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_of_final_block_is_right),
        cmocka_unit_test(a_quick_check_sees_the_digest_but_not_the_program),
        cmocka_unit_test(each_state_is_told_apart_and_mended_by_signing),
        cmocka_unit_test(the_debug_layer_s_form_is_valid),
        cmocka_unit_test(a_change_to_any_byte_shows),
        cmocka_unit_test(signing_reports_a_bad_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
