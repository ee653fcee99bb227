#include "measure.h"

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
    rounds_of our_seconds, their_seconds, floor_seconds;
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
    else if (job->peer->is_alternative)
        result = AGREED;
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

void print_heading(void) {
    printf("%-16s %-6s %6s %8s %13s %10s %10s %9s %10s %8s %7s %7s  %s\n", "job", "size", "files", "MB",
           "unshade MB/s", "text MB/s", "floor MB/s", "peak MiB", "peer MB/s", "ratio", "least", "most",
           "peer");
}

static void print_row(const bench_job *job, const char *size, const group *set, bool with_peer, long rounds) {
    if (!set->count)
        return;
    double megabytes = (double)set->bytes / 1e6, seconds = median(set->our_seconds, rounds);
    printf("%-16s %-6s %6zu %8.2f %13.1f", job->name, size, set->count, megabytes, megabytes / seconds);
    if (set->text_bytes)
        printf(" %10.1f", (double)set->text_bytes / 1e6 / seconds);
    else
        printf(" %10s", "-");
    printf(" %10.0f %9.2f", megabytes / median(set->floor_seconds, rounds),
           (double)set->peak_memory / (1 << 20));
    if (with_peer) {
        printf(" %10.1f", megabytes / median(set->their_seconds, rounds));
        print_ratio(&set->our_seconds, &set->their_seconds, rounds, job->peer->name);
    }
    putchar('\n');
}

/* The kernel splits user from system time by sampling, so a run must be long. The library runs for as long,
 * turn about: a short pass of its own could fall in a quiet moment, which no long run can. */
static void print_program_row(const bench_job *job, const group *all, const char *program, long rounds) {
    size_t repeats = (size_t)(0.5 / median(all->our_seconds, rounds)) + 1;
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
    group all = *small;
    all.count += large->count;
    all.bytes += large->bytes;
    all.text_bytes += large->text_bytes;
    all.peak_memory = small->peak_memory > large->peak_memory ? small->peak_memory : large->peak_memory;
    for (size_t i = 0; i < MOST_ROUNDS; i++) {
        all.our_seconds.round[i] += large->our_seconds.round[i];
        all.their_seconds.round[i] += large->their_seconds.round[i];
        all.floor_seconds.round[i] += large->floor_seconds.round[i];
    }
    return all;
}

bool measure(const bench_job *job, const input_list *inputs, bool with_peer, long rounds,
             const char *program) {
    const input **files = calloc(2 * inputs->count, sizeof(input *));
    if (!files)
        die(job->name, "out of memory");
    group sizes[2] = {{.files = files}, {.files = files + inputs->count}};
    bool sound = choose_files(job, inputs, with_peer, sizes);

    /* The sides take turns, so that a slow spell of the machine falls on both. */
    for (long round = 0; round < rounds; round++) {
        for (group *set = sizes; set < sizes + COUNT_OF(sizes); set++) {
            set->our_seconds.round[round] = time_pass(job, job->ours, set);
            set->floor_seconds.round[round] = time_pass(job, NULL, set);
            if (with_peer)
                set->their_seconds.round[round] = time_pass(job, job->theirs, set);
        }
    }

    group all = join_groups(&sizes[0], &sizes[1]);
    print_row(job, "all", &all, with_peer, rounds);
    print_row(job, "small", &sizes[0], with_peer, rounds);
    print_row(job, "large", &sizes[1], with_peer, rounds);
    if (program && job->kind == LISTS && all.count && !(with_peer && job->peer->is_alternative))
        print_program_row(job, &all, program, rounds);
    fflush(stdout);
    free(files);
    return sound;
}
