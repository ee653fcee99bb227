/* The scan job, which reads no shaders: it times the search through data that has none. */
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unshade/scan.h>

enum { DATA_SIZE = 64 << 20, ABSENT_BYTE = 0xff };

static uint8_t random_byte(uint64_t *state) {
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (uint8_t)((*state >> 33) % ABSENT_BYTE);
}

static uint8_t zero_byte(uint64_t *state) {
    ++*state;
    return 0;
}

static uint8_t text_byte(uint64_t *state) {
    static const char text[] = "#include <Direct3D.h> /* Binds each Buffer. */ Draw(count, 0x2307);\n";
    return (uint8_t)text[(*state)++ % (sizeof text - 1)];
}

static bool our_scan(const uint8_t *data) {
    ush_scanner scanner = {0};
    ush_find find;
    ush_scan_feed(&scanner, data, DATA_SIZE, false);
    return ush_scan_next(&scanner, &find);
}

static bool their_scan(const uint8_t *data) {
    return memchr(data, ABSENT_BYTE, DATA_SIZE) != NULL;
}

static double time_scan(bool (*side)(const uint8_t *data), const uint8_t *data) {
    double start = thread_seconds();
    if (side(data))
        die("scan", "found something in data that holds nothing");
    return thread_seconds() - start;
}

void measure_scan(long rounds) {
    static const struct {
        const char *name;
        uint8_t (*next)(uint64_t *state);
    } kinds[] = {{"random", random_byte}, {"zeros", zero_byte}, {"text", text_byte}};
    uint8_t *data = malloc(DATA_SIZE);
    if (!data)
        die("scan", "out of memory");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        uint64_t state = 0;
        for (size_t i = 0; i < DATA_SIZE; i++)
            data[i] = kinds[kind].next(&state);
        rounds_of ours = {0}, theirs = {0};
        for (long round = 0; round < rounds; round++) {
            ours.round[round] = time_scan(our_scan, data);
            theirs.round[round] = time_scan(their_scan, data);
        }
        double megabytes = DATA_SIZE / 1e6;
        printf("%-16s %-6s %6s %8.2f %13.1f %10s %10s %9s %10.1f", "scan", kinds[kind].name, "-", megabytes,
               megabytes / median(ours, rounds), "-", "-", "-", megabytes / median(theirs, rounds));
        print_ratio(&ours, &theirs, rounds, "memchr\n");
    }
    free(data);
}
