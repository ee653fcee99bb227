#include "measure.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Below this size, a call's fixed costs weigh most. */
enum { LARGE_FILE = 16 << 10 };

typedef struct group {
    const input **files;
    size_t count, bytes, text_bytes, peak_memory;
    double our_seconds, their_seconds, floor_seconds;
} group;

typedef enum verdict { AGREED, PEER_REFUSED, PEER_CRASHED, WE_REFUSED, DIFFERED } verdict;

/* Some sound shaders crash a peer or send it round for ever, so each is first tried in a child process. */
static bool peer_survives(const bench_job *job, const input *file) {
    enum { PATIENCE_IN_SECONDS = 20 };
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_IN_SECONDS);
        job->theirs(file, NULL);
        _exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die(job->name, "cannot start a child process");
    return status == 0;
}

static verdict compare(const bench_job *job, const input *file, bool with_peer) {
    if (!with_peer)
        return job->ours(file, NULL) ? AGREED : WE_REFUSED;
    if (!peer_survives(job, file))
        return PEER_CRASHED;
    ush_buffer ours = {0}, theirs = {0};
    ush_writer to_ours = ush_buffer_writer(&ours), to_theirs = ush_buffer_writer(&theirs);
    verdict result = AGREED;
    if (!job->theirs(file, &to_theirs))
        result = PEER_REFUSED;
    else if (!job->ours(file, &to_ours))
        result = WE_REFUSED;
    else if (ours.size != theirs.size || (ours.size && memcmp(ours.data, theirs.data, ours.size) != 0))
        result = DIFFERED;
    ush_buffer_free(&ours);
    ush_buffer_free(&theirs);
    return result;
}

/* Only the files on which both sides agree are timed. */
static bool choose_files(const bench_job *job, const input_list *inputs, bool with_peer, group sizes[2]) {
    static const char *const reasons[] = {
        [PEER_REFUSED] = "the peer refuses it",
        [PEER_CRASHED] = "the peer crashes or hangs on it",
        [WE_REFUSED] = "unshade refuses it",
        [DIFFERED] = "the results differ",
    };
    bool sound = true;
    for (const input *file = inputs->items; file < inputs->items + inputs->count; file++) {
        if (!takes_file(job, file))
            continue;
        verdict result = compare(job, file, with_peer);
        if (result == AGREED) {
            group *home = &sizes[file->size >= LARGE_FILE];
            home->files[home->count++] = file;
            home->bytes += file->size;
            home->text_bytes += job->kind == LISTS ? file->listing.size : 0;
            size_t memory = peak_memory(job, file);
            home->peak_memory = memory > home->peak_memory ? memory : home->peak_memory;
        } else {
            fprintf(stderr, "%s: left out %s: %s\n", job->name, file->path, reasons[result]);
            sound = sound && (result == PEER_REFUSED || result == PEER_CRASHED);
        }
    }
    return sound;
}

/* The thread's processor time, which other work on the machine disturbs less than the wall clock's. */
double thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* The floor's pass if `side` is NULL. */
static double time_pass(const bench_job *job, task *side, const group *set) {
    double start = thread_seconds();
    for (size_t i = 0; i < set->count; i++) {
        if (!side)
            run_floor(job, set->files[i]);
        else if (!side(set->files[i], NULL))
            die(set->files[i]->path, "failed in a timed pass");
    }
    return thread_seconds() - start;
}

static void keep_best(double *best, double seconds) {
    if (seconds < *best)
        *best = seconds;
}

void print_heading(void) {
    printf("%-16s %-6s %6s %8s %13s %10s %10s %9s %10s %8s  %s\n", "job", "size", "files", "MB",
           "unshade MB/s", "text MB/s", "floor MB/s", "peak MiB", "peer MB/s", "ratio", "peer");
}

static void print_row(const bench_job *job, const char *size, const group *set, bool with_peer) {
    if (!set->count)
        return;
    double megabytes = (double)set->bytes / 1e6;
    printf("%-16s %-6s %6zu %8.2f %13.1f", job->name, size, set->count, megabytes,
           megabytes / set->our_seconds);
    if (set->text_bytes)
        printf(" %10.1f", (double)set->text_bytes / 1e6 / set->our_seconds);
    else
        printf(" %10s", "-");
    printf(" %10.0f %9.2f", megabytes / set->floor_seconds, (double)set->peak_memory / (1 << 20));
    if (with_peer)
        printf(" %10.1f %7.2fx  %s", megabytes / set->their_seconds, set->their_seconds / set->our_seconds,
               job->peer->name);
    putchar('\n');
}

/* The kernel splits user from system time by sampling, so a run must be long. The library runs for as long,
 * turn about: a short pass of its own could fall in a quiet moment, which no long run can. */
static void print_program_row(const bench_job *job, const group *all, const char *program, long rounds) {
    size_t repeats = (size_t)(0.5 / all->our_seconds) + 1;
    double program_seconds = 0, library_seconds = 0;
    for (long round = 0; round < rounds; round++) {
        program_seconds += time_program(program, all->files, all->count, repeats);
        for (size_t i = 0; i < repeats; i++)
            library_seconds += time_pass(job, job->ours, all);
    }
    printf("%-16s dis takes %.2f times the library's time, in user time\n", job->name,
           program_seconds / library_seconds);
}

/* The result takes the small group's list, which has room for both. */
static group join_groups(const group *small, const group *large) {
    memmove((void *)(small->files + small->count), (const void *)large->files,
            large->count * sizeof(input *));
    return (group){small->files,
                   small->count + large->count,
                   small->bytes + large->bytes,
                   small->text_bytes + large->text_bytes,
                   small->peak_memory > large->peak_memory ? small->peak_memory : large->peak_memory,
                   small->our_seconds + large->our_seconds,
                   small->their_seconds + large->their_seconds,
                   small->floor_seconds + large->floor_seconds};
}

bool measure(const bench_job *job, const input_list *inputs, bool with_peer, long rounds,
             const char *program) {
    const input **files = calloc(2 * inputs->count, sizeof(input *));
    if (!files)
        die(job->name, "out of memory");
    group sizes[2] = {{files, .our_seconds = DBL_MAX, DBL_MAX, DBL_MAX},
                      {files + inputs->count, .our_seconds = DBL_MAX, DBL_MAX, DBL_MAX}};
    bool sound = choose_files(job, inputs, with_peer, sizes);

    /* The sides take turns, so that a slow spell of the machine falls on both. */
    for (long round = 0; round < rounds; round++) {
        for (group *set = sizes; set < sizes + COUNT_OF(sizes); set++) {
            keep_best(&set->our_seconds, time_pass(job, job->ours, set));
            keep_best(&set->floor_seconds, time_pass(job, NULL, set));
            if (with_peer)
                keep_best(&set->their_seconds, time_pass(job, job->theirs, set));
        }
    }

    group all = join_groups(&sizes[0], &sizes[1]);
    print_row(job, "all", &all, with_peer);
    print_row(job, "small", &sizes[0], with_peer);
    print_row(job, "large", &sizes[1], with_peer);
    if (program && job->kind == LISTS && all.count)
        print_program_row(job, &all, program, rounds);
    fflush(stdout);
    free(files);
    return sound;
}
