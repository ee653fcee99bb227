/* The DXIL assembler, with and without an original, and every verb on what it makes.
 * Seeds: dxil/%.dxil.txt source/%.ll
 */
#include "dxil_checks.h"

#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Mutating ---- */

typedef struct extent {
    size_t start, end;
} extent;

static bool is_in_word(uint8_t c) {
    return c > ' ' && !strchr(",(){}[]<>=:", c);
}

static bool is_in_line(uint8_t c) {
    return c != '\n';
}

static extent widen(const uint8_t *text, size_t size, size_t at, bool (*belongs)(uint8_t)) {
    extent found = {at, at};
    while (found.start && belongs(text[found.start - 1]))
        found.start--;
    while (found.end < size && belongs(text[found.end]))
        found.end++;
    return found;
}

/* Tries for a word outside the comments that starts with `first`, or with anything if that is 0. */
static extent choose_word(uint64_t *dice, const uint8_t *text, size_t size, uint8_t first) {
    extent word = {0};
    for (int tries = 0; tries < 100; tries++) {
        size_t at = roll(dice, size);
        word = widen(text, size, at, is_in_word);
        if (word.start < word.end && (!first || text[word.start] == first) &&
            text[widen(text, size, at, is_in_line).start] != ';')
            break;
    }
    return word;
}

static size_t replace(uint8_t *text, size_t size, size_t room, extent old, const void *bytes, size_t length) {
    uint8_t copy[1024];
    size_t new_size = size - (old.end - old.start) + length;
    if (length > sizeof copy || new_size > room)
        return size;
    memcpy(copy, bytes, length);
    memmove(text + old.start + length, text + old.end, size - old.end);
    memcpy(text + old.start, copy, length);
    return new_size;
}

static size_t change_number(uint64_t *dice, uint8_t *text, size_t size, size_t room) {
    extent word = choose_word(dice, text, size, (uint8_t) "0001112345!"[roll(dice, 11)]);
    char digits[32] = {0};
    word.start += word.start < word.end && text[word.start] == '!';
    memcpy(digits, text + word.start, word.end - word.start < 20 ? word.end - word.start : 20);
    long long number = (long long)nearby_number(dice, strtoull(digits, NULL, 10));
    return replace(text, size, room, word, digits, (size_t)snprintf(digits, sizeof digits, "%lld", number));
}

size_t LLVMFuzzerCustomMutator(uint8_t *text, size_t size, size_t room, unsigned seed) {
    static const char *const operands[] = {"null",       "undef",           "!{}", "!\"\"", "zeroinitializer",
                                           "i32 0, i32", "\"\\22\\0A\\00\""};
    uint64_t dice = seed;
    size_t choice = roll(&dice, 12);
    if (!size || choice < 2)
        return LLVMFuzzerMutate(text, size, room);
    if (choice < 6)
        return change_number(&dice, text, size, room);
    extent old = choose_word(&dice, text, size, 0);
    extent other = choose_word(&dice, text, size, choice < 9 && old.start < size ? text[old.start] : 0);
    if (choice == 9) {
        const char *operand = operands[roll(&dice, sizeof operands / sizeof *operands)];
        return replace(text, size, room, old, operand, strlen(operand));
    }
    if (choice == 10) {
        old = widen(text, size, old.start, is_in_line);
        other = roll(&dice, 2) ? widen(text, size, other.start, is_in_line) : (extent){0};
    }
    return replace(text, size, room, old, text + other.start, other.end - other.start);
}

/* ---- Checking ---- */

static bool holds(const uint8_t *text, size_t size, const char *words) {
    size_t length = strlen(words);
    for (const uint8_t *at = text; (at = memchr(at, words[0], size - (size_t)(at - text))); at++)
        if (size - (size_t)(at - text) >= length && memcmp(at, words, length) == 0)
            return true;
    return false;
}

/* One of the same kind as the text, so that there is something to carry over. */
static const ush_shader *original_for(const uint8_t *text, size_t size) {
    static const struct {
        const char *sign, *name;
    } choices[] = {{"DICompileUnit", "dxil/debug_spliced_body.opt.dxil"},
                   {"RayPayload", "dxil/lib_ray_stages.opt.dxil"},
                   {"!\"lib\"", "dxil/lib_subobjects.opt.dxil"},
                   {"!\"vs\"", "dxil/link_textured_vs.opt.dxil"},
                   {NULL, "dxil/link_textured_ps.opt.dxil"}};
    static fixture files[sizeof choices / sizeof *choices];
    static ush_shader *originals[sizeof choices / sizeof *choices];
    size_t i = 0;
    while (choices[i].sign && !holds(text, size, choices[i].sign))
        i++;
    if (!originals[i]) {
        files[i] = read_fixture(choices[i].name);
        REQUIRE(ush_open(NULL, files[i].data, files[i].size, &originals[i], NULL) == USH_OK, NULL);
    }
    return originals[i];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ush_buffer binary = {0};
    if (size && holds(data, size, "!dx.entryPoints") &&
        !fuzz_verb("assemble", data, size, NULL, &binary, NULL)) {
        fuzz_every_verb(binary.data, binary.size);
        if (memcmp(binary.data, "DXBC", 4) == 0)
            check_assembled(&binary);
        if (!fuzz_verb("assemble", data, size, original_for(data, size), &binary, NULL))
            fuzz_every_verb(binary.data, binary.size);
    }
    ush_buffer_free(&binary);
    return 0;
}
