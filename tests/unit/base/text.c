/* Streamed and pooled text, and the ready-made buffer. */
#include "support/support.h"

#include "base/text/text.h"

#include <limits.h>
#include <stdio.h>

typedef struct capture {
    job work;
    ush_error error;
    ush_buffer buffer;
    text out;
} capture;

static void begin_capture(capture *sink, ush_context *context, uint32_t flags) {
    sink->buffer = (ush_buffer){0};
    ushi_job_begin(&sink->work, context, &sink->error);
    assert_true(ushi_text_open(&sink->out, &sink->work, ush_buffer_writer(&sink->buffer), flags));
}

static void assert_captured(capture *sink, const char *expected) {
    ushi_text_flush(&sink->out);
    assert_ok(ushi_job_end(&sink->work), &sink->error);
    assert_string_equal(sink->buffer.data, expected);
    assert_int_equal(sink->buffer.size, strlen(expected));
    ush_buffer_free(&sink->buffer);
}

enum { LONGEST_PIECE = 70000 };
static char letters[LONGEST_PIECE + SPAN_CHUNK];

static int make_letters(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof letters; i++)
        letters[i] = (char)('a' + random_below(&seed, 26));
    return 0;
}

/* Mostly short, sometimes near the reserve, and now and then longer than the stream's buffer. */
static size_t random_length(uint64_t *seed) {
    size_t kind = random_below(seed, 100);
    return random_below(seed, kind == 0 ? LONGEST_PIECE : kind < 20 ? 2 * TEXT_RESERVE : 40);
}

static void a_buffer_grows_ends_in_nul_and_is_reused(void **state) {
    (void)state;
    ush_buffer buffer = {0};
    ush_writer writer = ush_buffer_writer(&buffer);
    assert_true(writer.write(writer.user, NULL, 0));
    assert_string_equal(buffer.data, "");
    for (size_t size = 1; size < 300; size++) {
        assert_true(writer.write(writer.user, letters + buffer.size, size));
        assert_int_equal(strlen(buffer.data), size * (size + 1) / 2);
    }
    assert_memory_equal(buffer.data, letters, buffer.size);

    const char *home = buffer.data;
    buffer.size = 0;
    assert_true(writer.write(writer.user, "again", 5));
    assert_ptr_equal(buffer.data, home);
    assert_false(writer.write(writer.user, letters, SIZE_MAX - 2));
    assert_string_equal(buffer.data, "again");
    ush_buffer_free(&buffer);
    assert_true(!buffer.data && !buffer.size && !buffer.capacity);
    ush_buffer_free(NULL);
}

static void a_stream_keeps_every_byte_in_order(void **state) {
    (void)state;
    capture sink;
    begin_capture(&sink, NULL, 0);
    ush_buffer expected = {0};
    ush_writer model = ush_buffer_writer(&expected);
    uint64_t seed = 2;
    for (int step = 0; step < 5000; step++) {
        size_t length = random_length(&seed);
        assert_true(model.write(model.user, letters, length));
        switch (random_below(&seed, 4)) {
        case 0: text_bytes(&sink.out, letters, length); break;
        case 1: sink.out.at = text_span(&sink.out, sink.out.at, (span){letters, length}); break;
        case 2:
            for (size_t i = 0; i < length; i++)
                text_char(&sink.out, letters[i]);
            break;
        default:
            ushi_text_spaces(&sink.out, length);
            memset(expected.data + expected.size - length, ' ', length);
        }
        assert_int_equal(text_position(&sink.out), expected.size);
    }
    assert_captured(&sink, expected.data);
    ush_buffer_free(&expected);
}

static ush_status fill_a_pool(ush_context *context, void *user) {
    (void)user;
    enum { PIECES = 2000 };
    span pieces[PIECES];
    job work;
    text pool;
    ushi_job_begin(&work, context, NULL);
    if (!ushi_text_open_pool(&pool, &work.scratch, 0))
        return ushi_job_end(&work);
    uint64_t seed = 3, replay = seed;
    for (size_t i = 0; i < PIECES; i++) {
        text_char(&pool, '%');
        text_bytes(&pool, letters, random_length(&seed));
        pieces[i] = text_take(&pool);
    }
    for (size_t i = 0; i < PIECES && !work.status; i++) {
        assert_int_equal(pieces[i].length, 1 + random_length(&replay));
        assert_int_equal(pieces[i].data[0], '%');
        assert_memory_equal(pieces[i].data + 1, letters, pieces[i].length - 1);
    }
    return ushi_job_end(&work);
}

static void a_pool_keeps_its_pieces_or_reports_memory(void **state) {
    (void)state;
    sweep_allocation_failures(fill_a_pool, NULL);
}

static void formatting_agrees_with_printf(void **state) {
    (void)state;
#define FORMAT_AND_VALUES \
    "%s|%9s|%-9s|%*s|%-*s|%c|%d|%6d|%-6d|%06d|%u|%5u|%03u|%x|%08x|%020x|%4x|%llu|100%%", word, word, word, \
        width, word, width, word, 'c', number, number, number, number, bits, bits, bits, bits, bits, bits, \
        bits, large
    uint64_t seed = 4;
    for (int round = 0; round < 2000; round++) {
        unsigned long long large = random_bits(&seed);
        unsigned bits = (unsigned)large >> random_below(&seed, 32);
        int number = round ? (int)(bits / 2) * (round % 2 ? -1 : 1) : INT_MIN;
        int width = (int)random_below(&seed, 41) - 20;
        const char *word = &"a long enough word"[random_below(&seed, 19)];
        char expected[512];
        snprintf(expected, sizeof expected, FORMAT_AND_VALUES);
        capture sink;
        begin_capture(&sink, NULL, 0);
        ushi_text_format(&sink.out, FORMAT_AND_VALUES);
        assert_captured(&sink, expected);
    }
}

static void controls_are_escaped_only_for_a_terminal(void **state) {
    (void)state;
    // NOLINTNEXTLINE(misc-misleading-bidirectional): escaping them is what this tests.
    const char foreign[] = "\x1b[2J\x7f\t\r\n\rx\xc2\x9b\xc2\xa9\xe2\x80\xae\xe2\x80\x8f\xc2";
    capture sink;
    begin_capture(&sink, NULL, 0);
    ushi_text_format(&sink.out, "%s", foreign);
    assert_captured(&sink, foreign);
    begin_capture(&sink, NULL, USH_LIST_ESCAPE_CONTROLS);
    ushi_text_format(&sink.out, "%s", foreign);
    assert_captured(&sink, "\\x1b[2J\\x7f\t\r\n\\x0dx\\xc2\\x9b\xc2\xa9\\xe2\\x80\\xae\\xe2\\x80\\x8f\\xc2");
}

static void output_may_reach_its_limit_but_not_pass_it(void **state) {
    (void)state;
    enum { LIMIT = 100000 };
    ush_context *context;
    assert_int_equal(ush_context_create(&(ush_context_options){.max_output = LIMIT}, &context), USH_OK);
    capture sink;
    begin_capture(&sink, context, 0);
    ushi_text_spaces(&sink.out, LIMIT);
    assert_true(ushi_text_flush(&sink.out));
    text_char(&sink.out, ' ');
    assert_false(ushi_text_flush(&sink.out));
    assert_error(ushi_job_end(&sink.work), &sink.error, USH_ERROR_LIMIT, "output limit of 100000");
    assert_int_equal(sink.buffer.size, LIMIT);
    ush_buffer_free(&sink.buffer);
    ush_context_free(context);
}

static bool refuse(void *user, const void *bytes, size_t size) {
    (void)bytes;
    (void)size;
    ++*(int *)user;
    return false;
}

static void a_writer_that_refuses_is_not_called_again(void **state) {
    (void)state;
    job work;
    ush_error error;
    text out;
    int calls = 0;
    ushi_job_begin(&work, NULL, &error);
    assert_true(ushi_text_open(&out, &work, (ush_writer){refuse, &calls}, 0));
    for (uint64_t i = 0; i < 100000; i++)
        text_unsigned(&out, i);
    assert_false(ushi_text_flush(&out));
    assert_error(ushi_job_end(&work), &error, USH_ERROR_STOPPED, "could not be written");
    assert_int_equal(calls, 1);

    ushi_job_begin(&work, NULL, &error);
    assert_false(ushi_text_open(&out, &work, (ush_writer){0}, 0));
    assert_error(ushi_job_end(&work), &error, USH_ERROR_ARGUMENT, "no callback");
}

static void columns_match_printf(void **state) {
    (void)state;
    static const uint32_t numbers[] = {0, 7, 10, 99999, 100000, 99999999, 100000000, 100000007, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        for (int width = 1; width <= 8; width++) {
            char expected[256], name[100];
            (void)snprintf(name, sizeof name, "%.*s", (int)i * 11, letters);
            (void)snprintf(expected, sizeof expected, "%*u%*s%-*s", width, (unsigned)numbers[i], width,
                           "word", width * 8, name);
            capture sink;
            begin_capture(&sink, NULL, 0);
            char *at = put_number_column(text_reserve(&sink.out), numbers[i], (unsigned)width);
            at = ushi_put_word_column(at, "word", (size_t)width);
            sink.out.at = ushi_put_name_column(&sink.out, at, name, (size_t)width * 8);
            assert_captured(&sink, expected);
        }
    }
}

/* The buffer has room for the start of the text and not for its end, and a failure leaves it as it was. */
static void a_used_buffer_is_written_in_place(void **state) {
    (void)state;
    capture sink;
    begin_capture(&sink, NULL, 0);
    ush_writer writer = ush_buffer_writer(&sink.buffer);
    assert_true(writer.write(writer.user, letters, LONGEST_PIECE * 2 / 3));
    sink.buffer.size = 5;
    ushi_text_write_in_place(&sink.out);
    assert_ptr_equal(sink.out.at, sink.buffer.data + 5);
    text_bytes(&sink.out, letters + 100, LONGEST_PIECE - 100);
    assert_true(ushi_text_flush(&sink.out));
    assert_int_equal(sink.buffer.size, 5 + LONGEST_PIECE - 100);
    assert_memory_equal(sink.buffer.data, letters, 5);
    assert_memory_equal(sink.buffer.data + 5, letters + 100, LONGEST_PIECE - 100);

    sink.buffer.size = 5;
    ushi_text_write_in_place(&sink.out);
    TEXT_LITERAL(&sink.out, "lost");
    (void)MALFORMED(&sink.work, 0, "on purpose");
    assert_false(ushi_text_flush(&sink.out));
    assert_int_equal(sink.buffer.size, 5);
    assert_int_equal(strlen(sink.buffer.data), 5);
    assert_int_equal(ushi_job_end(&sink.work), USH_ERROR_MALFORMED);
    ush_buffer_free(&sink.buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_match_printf),
        cmocka_unit_test(a_used_buffer_is_written_in_place),
        cmocka_unit_test(a_buffer_grows_ends_in_nul_and_is_reused),
        cmocka_unit_test(a_stream_keeps_every_byte_in_order),
        cmocka_unit_test(a_pool_keeps_its_pieces_or_reports_memory),
        cmocka_unit_test(formatting_agrees_with_printf),
        cmocka_unit_test(controls_are_escaped_only_for_a_terminal),
        cmocka_unit_test(output_may_reach_its_limit_but_not_pass_it),
        cmocka_unit_test(a_writer_that_refuses_is_not_called_again),
    };
    return cmocka_run_group_tests(tests, make_letters, NULL);
}
