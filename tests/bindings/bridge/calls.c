/* The bridge under the sanitizers: every verb with every option, and wrong use of its protocol. What the
 * verbs give is tested through the bindings. */
#include "support/support.h"

#include "call.h"

#include <string.h>

static uint32_t verb_named(const char *name) {
    uint32_t index = 0;
    while (strcmp(verb_at(index)->name, name) != 0)
        index++;
    return index;
}

static void put_bytes_of(bridge_call *call, uint32_t option, const void *bytes, size_t size) {
    void *room = bridge_put(call, option, size);
    if (room)
        memcpy(room, bytes, size);
}

static bridge_handle *open_fixture(bridge_call *call, const char *name) {
    fixture file = load_fixture(name);
    bridge_begin(call, verb_named("open"));
    put_bytes_of(call, OPTION_FILE_DATA, file.data, file.size);
    free_fixture(&file);
    assert_int_equal(bridge_run(call), USH_OK);
    return bridge_take_handle(call);
}

static void expect_refusal(bridge_call *call, const char *words) {
    assert_int_equal(bridge_run(call), USH_ERROR_ARGUMENT);
    assert_non_null(strstr(bridge_result(call, BRIDGE_MESSAGES), words));
}

static void a_wrong_call_is_refused(void **state) {
    (void)state;
    bridge_call *call = bridge_create(NULL);
    bridge_handle *shader = open_fixture(call, "spirv/particles.spv");
    bridge_begin(call, 1000);
    assert_null(bridge_put(call, OPTION_DATA, 1));
    expect_refusal(call, "no such verb");
    bridge_begin(call, verb_named("list"));
    expect_refusal(call, "list needs shader");
    bridge_begin(call, verb_named("list"));
    assert_null(bridge_put(call, OPTION_COUNT, 0));
    expect_refusal(call, "list has no such option");
    bridge_begin(call, verb_named("list"));
    bridge_put_handle(call, OPTION_SHADER, shader);
    bridge_put_handle(call, OPTION_SHADER, shader);
    expect_refusal(call, "shader is given twice");
    bridge_begin(call, verb_named("open"));
    bridge_put_handle(call, OPTION_ARCHIVE, shader);
    expect_refusal(call, "wrong kind");
    assert_null(bridge_reply(call, 1));
    bridge_close(shader);
    bridge_destroy(call);
}

/* It gives each request its own bytes back, in two pieces. */
static bridge_answer echo(bridge_call *call, bridge_request request, const void *data, size_t size,
                          size_t *used) {
    (void)request;
    for (size_t start = 0, end = size / 2; start < size; start = end, end = size) {
        void *room = bridge_reply(call, end - start);
        if (room)
            memcpy(room, (const char *)data + start, end - start);
    }
    *used = size;
    return BRIDGE_DONE;
}

static void put_sample(bridge_call *call, uint32_t option, bridge_handle *shader) {
    option_kind kind = option_rows[option].kind;
    const char *text = kind == KIND_NUMBER ? "3000" : option == OPTION_PART ? "STAT" : "0=1";
    if (kind >= KIND_SHADER)
        bridge_put_handle(call, option, shader);
    else if (kind == KIND_BYTES)
        put_bytes_of(call, option, shader->bytes, shader->size);
    else
        put_bytes_of(call, option, text, strlen(text));
}

static bool run_with(bridge_call *call, uint32_t verb, uint32_t option, bridge_handle *shader) {
    bridge_begin(call, verb);
    for (const uint8_t *each = verb_at(verb)->options; *each; each++)
        if (option_rows[*each].is_required || *each == OPTION_FILE_DATA)
            put_sample(call, *each, shader);
    if (option_rows[option].repeats || !is_given(call, (option_id)option))
        put_sample(call, option, shader);
    if (!bridge_run(call))
        return true;
    assert_int_not_equal(bridge_result_size(call, BRIDGE_MESSAGES), 0);
    assert_int_equal(bridge_result_size(call, BRIDGE_OUTPUT), 0);
    assert_null(bridge_result(call, BRIDGE_FIRST_ATTACHMENT));
    assert_null(bridge_take_handle(call));
    return false;
}

static void a_failure_gives_a_message_and_nothing_else(void **state) {
    (void)state;
    static const char *const files[] = {"spirv/particles.spv", "embedded/debug.dxil", "embedded/slim.pdb"};
    bridge_call *call = bridge_create(echo);
    size_t outcomes[2] = {0};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        bridge_handle *shader = open_fixture(call, files[i]);
        for (uint32_t verb = 0; verb_at(verb); verb++)
            for (uint32_t option = 0; option < OPTION_COUNT; option++)
                if (takes_option(verb_at(verb), option))
                    outcomes[run_with(call, verb, option, shader)]++;
        bridge_close(shader);
    }
    assert_true(outcomes[false] > 100 && outcomes[true] > 100);
    bridge_destroy(call);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_wrong_call_is_refused),
                                       cmocka_unit_test(a_failure_gives_a_message_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
