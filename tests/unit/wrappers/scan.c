#include "support/support.h"

#include "base/bytes.h"

#include <stdlib.h>
#include <unshade/scan.h>

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4
#define OP(opcode, count) ((uint32_t)(count) << 16 | (opcode))
#define HEADER 0x07230203, 0x10000, 0, 20, 0
/* OpCapability, an import named "N" as %1, OpMemoryModel. */
#define OPENING HEADER, OP(17, 2), 1, OP(11, 3), 1, 'N', OP(14, 3), 0, 1
#define TYPES OP(19, 2), 2, OP(33, 3), 3, 2
#define BEGIN(id) OP(54, 5), 2, id, 0, 3, OP(248, 2), (id) + 1
#define END OP(253, 1), OP(56, 1)
#define DXBC 0x43425844

enum { MAX_FINDS = 64 };

typedef struct finds {
    size_t count;
    ush_find items[MAX_FINDS];
} finds;

static void add(ush_buffer *out, const void *bytes, size_t size) {
    assert_true(ush_buffer_writer(out).write(out, bytes, size));
}

static void add_words(ush_buffer *out, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint8_t bytes[4];
        store32(bytes, words[i]);
        add(out, bytes, 4);
    }
}

/* Feeds `step` new bytes at a time, in allocations of their exact size. */
static finds scan(const ush_buffer *input, size_t step) {
    finds found = {0};
    ush_scanner scanner = {0};
    for (size_t end = 0; end < input->size;) {
        end += MIN(step, input->size - end);
        fixture piece = copy_fixture(input->data + scanner.position, end - (size_t)scanner.position);
        ush_scan_feed(&scanner, piece.data, piece.size, end < input->size);
        for (ush_find find; ush_scan_next(&scanner, &find); found.items[found.count++] = find) {
            assert_true(found.count < MAX_FINDS);
            assert_memory_equal(find.data, input->data + find.offset, find.size);
        }
        free_fixture(&piece);
    }
    assert_int_equal(scanner.position, input->size);
    return found;
}

/* How many of the words the first find has. */
static size_t found_words(const uint32_t *words, size_t count) {
    ush_buffer input = {0};
    add_words(&input, words, count);
    size_t size = scan(&input, SIZE_MAX).items[0].size;
    assert_int_equal(scan(&input, 1).items[0].size, size);
    ush_buffer_free(&input);
    return size / 4;
}

static void a_module_ends_where_its_layout_does(void **state) {
    (void)state;
    assert_int_equal(found_words(WORDS(OPENING, TYPES)), 18);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, 0, 0)), 18);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, TYPES)), 18);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, OP(17, 2), 1, OP(20, 2), 9)), 18);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, OP(20, 2), 20)), 18);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, OP(20, 2), 9)), 27);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, BEGIN(4), END)), 27);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, OP(317, 1), OP(0, 1))), 27);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, OP(317, 1), BEGIN(6), END)), 37);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, OP(12, 5), 2, 9, 1, 1)), 32);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, OP(12, 5), 2, 9, 11, 1)), 27);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, OP(17, 2), 1, OP(8000, 1), BEGIN(4), END)), 30);
    assert_int_equal(found_words(WORDS(0x07230203, 99, 0, 9, 0, OP(5, 3), 0, 1, OP(42, 1), OP(8, 2), 1)), 9);
}

static void a_stray_or_cut_module_is_no_find(void **state) {
    (void)state;
    assert_int_equal(found_words(WORDS(HEADER)), 0);
    assert_int_equal(found_words(WORDS(HEADER, OP(17, 2), 1, TYPES)), 0);
    assert_int_equal(found_words(WORDS(OPENING, OP(15, 4), 5, 4, 'm', TYPES)), 0);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), END, BEGIN(6))), 0);
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), OP(57, 4), 2, 9, 6, END)), 0);
    /* The one find is the second module, which the cut instruction would cover. */
    assert_int_equal(found_words(WORDS(OPENING, TYPES, BEGIN(4), OP(80, 19), OPENING, TYPES, END)), 18);
}

static void a_container_needs_a_valid_directory(void **state) {
    (void)state;
    const uint32_t valid[] = {DXBC, 0, 0, 0, 0, 1, 48, 1, 36, 0x58454853, 4, 0};
    const uint32_t damage[][2] = {{5, 2},  {6, 49}, {6, 47}, {7, 5}, {7, 0},
                                  {8, 32}, {8, 41}, {9, 0},  {10, 5}};
    assert_int_equal(found_words(valid, COUNT_OF(valid)), COUNT_OF(valid));
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        uint32_t words[COUNT_OF(valid)];
        memcpy(words, valid, sizeof words);
        words[damage[i][0]] = damage[i][1];
        assert_int_equal(found_words(words, COUNT_OF(words)), 0);
    }
}

static void nested_containers_are_found_to_the_deepest_level(void **state) {
    (void)state;
    ush_buffer input = {0};
    for (uint32_t left = 20; left; left--)
        add_words(&input, WORDS(DXBC, 0, 0, 0, 0, 1, left * 44, 1, 36, 0x30315846, (left - 1) * 44));
    finds found = scan(&input, 7);
    assert_int_equal(found.count, USH_SCAN_MAX_DEPTH);
    for (size_t i = 0; i < found.count; i++) {
        assert_int_equal(found.items[i].depth, i);
        assert_int_equal(found.items[i].size, (20 - i) * 44);
        assert_int_equal(found.items[i].format, USH_FORMAT_DXBC);
    }
    ush_buffer_free(&input);
}

static void add_random_shader(ush_buffer *input, uint64_t *seed, ush_find *expected) {
    static const char *const names[] = {"spirv/link_textured_vs.spv", "spirv/cs_atomics.spv",
                                        "dxil/cs_atomics.opt.dxil"};
    size_t choice = random_below(seed, COUNT_OF(names));
    fixture file = load_fixture(names[choice]);
    *expected = (ush_find){input->size, NULL, file.size, choice < 2 ? USH_FORMAT_SPIRV : USH_FORMAT_DXIL, 0};
    if (choice < 2 && random_below(seed, 2))
        for (size_t at = 0; at < file.size; at += 4)
            store32(file.data + at, swap32(load32(file.data + at)));
    add(input, file.data, file.size);
    free_fixture(&file);
}

static void shaders_are_found_at_any_alignment_however_the_input_is_cut(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        ush_buffer input = {0};
        ush_find expected[5];
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            add_random_shader(&input, &seed, &expected[i]);
            size_t filler = random_below(&seed, 3);
            for (size_t left = filler ? random_below(&seed, 2000) : 0; left; left--)
                add(&input, &(uint8_t){filler == 1 ? 0 : (uint8_t)random_bits(&seed)}, 1);
        }
        finds found = scan(&input, round % 2 ? SIZE_MAX : 1 + random_below(&seed, 3000));
        assert_int_equal(found.count, COUNT_OF(expected));
        for (size_t i = 0; i < found.count; i++) {
            assert_int_equal(found.items[i].offset, expected[i].offset);
            assert_int_equal(found.items[i].size, expected[i].size);
            assert_int_equal(found.items[i].format, expected[i].format);
        }
        for (size_t i = 0; i < 100; i++)
            input.data[random_below(&seed, input.size)] = (char)random_below(&seed, 64);
        finds whole = scan(&input, SIZE_MAX), cut = scan(&input, 500);
        assert_int_equal(whole.count, cut.count);
        for (size_t i = 0; i < whole.count; i++)
            assert_int_equal(whole.items[i].size, cut.items[i].size);
        ush_buffer_free(&input);
    }
}

/* A scan that read on from each of these would not end within the tests' time limit. */
static void overlapping_near_finds_are_passed_over(void **state) {
    (void)state;
    enum { REPEATS = 300000 };
    ush_buffer input = {0};
    for (size_t i = 0; i < REPEATS; i++)
        add_words(&input, WORDS(HEADER, OP(8000, 6)));
    for (size_t i = 0; i < REPEATS; i++)
        add_words(&input, WORDS(DXBC, 0, 0, 0, 0, 1, UINT32_MAX, 1 << 24));
    for (size_t i = 0; i < REPEATS; i++)
        add_words(&input, WORDS(DXBC, 0x07230203, 0x03022307));
    assert_int_equal(scan(&input, SIZE_MAX).count, 0);
    ush_buffer_free(&input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_ends_where_its_layout_does),
        cmocka_unit_test(a_stray_or_cut_module_is_no_find),
        cmocka_unit_test(a_container_needs_a_valid_directory),
        cmocka_unit_test(nested_containers_are_found_to_the_deepest_level),
        cmocka_unit_test(shaders_are_found_at_any_alignment_however_the_input_is_cut),
        cmocka_unit_test(overlapping_near_finds_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
