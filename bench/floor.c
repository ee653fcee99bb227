#include "bench.h"

#include <string.h>

/* So that the compiler keeps the loops. */
static volatile uint64_t sink;
static ush_buffer copied;

static uint32_t word_at(const input *file, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)file->data + offset, sizeof word);
    return word;
}

static void step_over_instructions(const input *file) {
    uint64_t count = 0;
    for (size_t at = 20, words = 1; words && at + 4 <= file->size; at += words * 4, count++)
        words = word_at(file, at) >> 16;
    sink = count;
}

static void sum_words(const input *file) {
    uint32_t sum = 0;
    for (size_t at = 0; at + 4 <= file->size; at += 4)
        sum += word_at(file, at);
    sink = sum;
}

static void step_over_lines(const ush_buffer *text) {
    uint64_t count = 0;
    for (const char *at = text->data, *end = at + text->size; (at = memchr(at, '\n', (size_t)(end - at)));
         at++)
        count++;
    sink = count;
}

static void copy(const void *bytes, size_t size) {
    copied.size = 0;
    if (!ush_buffer_writer(&copied).write(&copied, bytes, size))
        die("floor", "out of memory");
}

void run_floor(const bench_job *job, const input *file) {
    if (job->kind == ASSEMBLES) {
        step_over_lines(&file->listing);
        copy(file->data, file->size);
        return;
    }
    if (file->format == USH_FORMAT_SPIRV)
        step_over_instructions(file);
    else
        sum_words(file);
    if (job->kind == LISTS)
        copy(file->listing.data, file->listing.size);
}
