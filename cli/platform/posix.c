#include "io/print.h"
#include "platform/native.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#endif

enum { MAX_LINKS = 40 };

static atomic_int holding_threads, ending_signal;

void system_prepare(void) {
    /* A closed pipe and the file size limit become errors of the write. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    /* If a standard stream is closed, a file that we open must not get its number. Opened the wrong way
     * round, the stand-in fails as the closed stream would. */
    for (int file = STANDARD_INPUT; file <= STANDARD_ERROR; file++)
        if (fcntl(file, F_GETFD) < 0)
            (void)open("/dev/null", file == STANDARD_INPUT ? O_WRONLY : O_RDONLY);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows counts them again.
char **system_arguments(int *count, char **given) {
    (void)count;
    return given;
}

uint64_t system_milliseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

unsigned system_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

bool system_is_terminal(int file) {
    return isatty(file);
}

static int take_facts(int result, const struct stat *status, file_facts *facts) {
    *facts = (file_facts){0};
    if (result)
        return errno;
    file_kind other = S_ISDIR(status->st_mode) ? FILE_FOLDER : FILE_SPECIAL;
    *facts = (file_facts){S_ISREG(status->st_mode) ? FILE_REGULAR : other, (uint64_t)status->st_size,
                          (uint64_t)status->st_dev, (uint64_t)status->st_ino};
    return 0;
}

bool system_is_link(const char *path) {
    struct stat found;
    return lstat(path, &found) == 0 && S_ISLNK(found.st_mode);
}

int system_path_facts(const char *path, file_facts *facts) {
    struct stat status;
    return take_facts(stat(path, &status), &status, facts);
}

int system_file_facts(int file, file_facts *facts) {
    struct stat status;
    return take_facts(fstat(file, &status), &status, facts);
}

static void end_by_signal(int number) {
    ending_signal = number;
    if (holding_threads)
        return; /* The last of them comes back here. */
    // NOLINTNEXTLINE(bugprone-signal-handler): it calls only unlink.
    remove_temporary_files();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void catch_fatal_signals(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        struct sigaction action;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)signal(fatal[i], end_by_signal);
    }
}

void native_hold_signals(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_fatal_signals);
    holding_threads++;
    if (ending_signal)
        native_release_signals();
}

void native_release_signals(void) {
    holding_threads--;
    if (ending_signal)
        end_by_signal(ending_signal);
    while (ending_signal)
        pause();
}

/* Replaces the last component of `path`, or all of it if `name` is absolute. */
static int move_to(char path[PATH_MAX], const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    size_t kept = slash ? (size_t)(slash + 1 - path) : 0, size = strlen(name) + 1;
    if (size > PATH_MAX - kept)
        return ENAMETOOLONG;
    memcpy(path + kept, name, size);
    return 0;
}

static int descriptor_in(const char *path) {
    char folder[PATH_MAX] = "", *end;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    long number = strtol(name, &end, 10);
    file_facts parent, descriptors;
    bool is_descriptor = *name >= '0' && *name <= '9' && !*end && number <= INT_MAX &&
                         !move_to(folder, path) && !move_to(folder, ".") &&
                         !system_path_facts(folder, &parent) && !system_path_facts("/dev/fd", &descriptors) &&
                         is_same_file(&parent, &descriptors);
    return is_descriptor ? (int)number : -1;
}

/* A link stays a link: the file at its end is replaced. Unlike realpath, this allows that file to be new.
 * It stops at /dev/fd/N, which reads as a link but stands for an open file. */
static int follow_links(const char *path, char final_path[PATH_MAX]) {
    final_path[0] = 0;
    int problem = move_to(final_path, path);
    for (int links = 0; !problem && descriptor_in(final_path) < 0; links++) {
        char target[PATH_MAX];
        ssize_t length = readlink(final_path, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = 0;
        problem = links < MAX_LINKS ? move_to(final_path, target) : ELOOP;
    }
    return problem;
}

int system_named_descriptor(const char *path) {
    char final_path[PATH_MAX];
    return follow_links(path, final_path) ? -1 : descriptor_in(final_path);
}

int native_find_target(const char *path, char **target) {
    char final_path[PATH_MAX];
    int problem = follow_links(path, final_path);
    /* A link in /proc can lead to a file that no longer has the name that the link gives. */
    if (!problem && path_kind(final_path) == FILE_UNKNOWN && path_kind(path) != FILE_UNKNOWN)
        problem = ENOENT;
    *target = problem ? NULL : native_path(final_path, "");
    return problem;
}

char *native_path(const char *path, const char *suffix) {
    size_t size = strlen(path) + strlen(suffix) + 1;
    char *joined = resize(NULL, size, 1);
    stpcpy(stpcpy(joined, path), suffix);
    return joined;
}

unsigned long native_process_id(void) {
    return (unsigned long)getpid();
}

unsigned long native_next_serial(void) {
    static atomic_ulong serial;
    return serial++;
}

int native_create(const char *path, const char *old, int *file) {
    struct stat status = {0};
    /* Renaming would override a file's being read-only. */
    if (old && (access(old, W_OK) || stat(old, &status)))
        return errno;
    *file = open(path, O_WRONLY | O_CREAT | O_EXCL, old ? 0600 : 0666);
    if (*file < 0)
        return errno;
    /* Not every user and file system can keep the owner and mode. The set-id bits go only with the owner. */
    if (old)
        (void)fchmod(*file, status.st_mode & (fchown(*file, status.st_uid, status.st_gid) ? 0777 : 07777));
    return 0;
}

int native_sync(int file) {
    return fsync(file) && errno != EINVAL ? errno : 0;
}

int native_rename(const char *from, const char *to) {
    return rename(from, to) ? errno : 0;
}

/* A hard link keeps the old file in its place until the new one arrives, but not every file system has them.
 */
int native_back_up(const char *from, const char *to) {
    return link(from, to) ? native_rename(from, to) : 0;
}

void native_remove(const char *path) {
    unlink(path);
}
