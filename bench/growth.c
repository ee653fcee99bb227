/* Time and memory on costly inputs, at one and at ten times a size.
 *
 *     unshade-growth [--all] [--write FOLDER] [PREFIX]
 *
 * It shows each shape's slowest verb, or all of them. The status is 1 if a verb takes over 3 seconds or 1
 * GiB, or if its time grows far faster than the input. */
#include "robustness/costly/shapes.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define MAX_SECONDS 3.0
#define MAX_BYTES ((size_t)1 << 30)
/* The caches alone make a large input up to three times slower for each byte; quadratic work gives 100. */
#define MAX_RATIO 40.0
#define LEAST_TELLING_SECONDS 0.1

typedef struct row {
    const verb *chosen;
    cost small, large;
} row;

static double time_ratio(const row *each) {
    return each->large.seconds / (each->small.seconds > 1e-6 ? each->small.seconds : 1e-6);
}

static bool is_too_costly(const row *each) {
    return each->large.seconds > MAX_SECONDS || each->large.peak_bytes > MAX_BYTES ||
           (each->large.seconds > LEAST_TELLING_SECONDS && time_ratio(each) > MAX_RATIO &&
            each->large.error.status != USH_ERROR_LIMIT);
}

static void print_row(const shape *chosen, size_t size, const row *each) {
    printf("%-34s %7.2f  %-13s %8.1f %8.1f %6.1f %7.1f %7.1f  %s%.60s\n", chosen->name, (double)size / 1e6,
           each->chosen->name, each->small.seconds * 1e3, each->large.seconds * 1e3, time_ratio(each),
           (double)each->small.peak_bytes / (1 << 20), (double)each->large.peak_bytes / (1 << 20),
           is_too_costly(each) ? "TOO COSTLY " : "", each->large.error.message);
    (void)fflush(stdout);
}

static bool write_input(const char *folder, const char *name, const char *suffix, const ush_buffer *bytes) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s.%s", folder, name, suffix);
    FILE *stream = bytes->size ? fopen(path, "wb") : NULL;
    bool written = stream && fwrite(bytes->data, bytes->size, 1, stream) == 1;
    if ((stream && !fclose(stream) && written) || !bytes->size)
        return true;
    perror(path);
    return false;
}

static bool measure_shape(const shape *chosen, bool shows_all, const char *folder) {
    specimen small = make_specimen(chosen, chosen->count / 10), large = make_specimen(chosen, chosen->count);
    size_t size = large.binary.size ? large.binary.size : large.text.size;
    bool passes = !folder || (write_input(folder, chosen->name, "txt", &large.text) &&
                              write_input(folder, chosen->name, "bin", &large.binary));
    row slowest = {0};
    for (row each = {.chosen = all_verbs}; each.chosen->name; each.chosen++) {
        if (!measure_verb(&small, each.chosen, &each.small) ||
            !measure_verb(&large, each.chosen, &each.large))
            continue;
        if (shows_all || is_too_costly(&each))
            print_row(chosen, size, &each);
        else if (each.large.seconds >= slowest.large.seconds)
            slowest = each;
        passes &= !is_too_costly(&each);
    }
    if (slowest.chosen)
        print_row(chosen, size, &slowest);
    free_specimen(&small);
    free_specimen(&large);
    return passes;
}

int main(int count, char **arguments) {
    static const struct option options[] = {
        {"all", no_argument, NULL, 'a'}, {"write", required_argument, NULL, 'w'}, {0}};
    bool shows_all = false, passes = true;
    const char *folder = NULL;
    for (int code; (code = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        if (code == '?')
            return 2;
        shows_all |= code == 'a';
        folder = code == 'w' ? optarg : folder;
    }
#ifdef __GLIBC__
    /* Otherwise the small run reuses pages that a large one freed, and only the large run pays for new ones.
     */
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
    const char *prefix = optind < count ? arguments[optind] : "";
    printf("%-34s %7s  %-13s %8s %8s %6s %7s %7s  %s\n", "shape", "10x MB", "verb", "1x ms", "10x ms",
           "ratio", "1x MiB", "10x MiB", "refusal at 10x");
    const shape *chosen;
    for (size_t i = 0; (chosen = shape_at(i)); i++)
        if (strncmp(chosen->name, prefix, strlen(prefix)) == 0)
            passes &= measure_shape(chosen, shows_all, folder);
    return !passes;
}
