#include "platform/system.h"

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
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#endif

enum { MAX_LINKS = 40 };
#define BACKUP_SUFFIX ".old"

typedef struct temporary {
    struct temporary *older, *newer;
    char *final_path;
    char *backup_path; /* Where the old file waits during a commit; empty if it does not. */
    bool replaces_a_file;
    char path[];
} temporary;

/* Static, so that a signal handler can reach them. The list changes only while signals are blocked. */
static temporary *oldest;
static _Atomic(temporary *) newest;
static atomic_int whole_writes, ending_signal;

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

static void unlink_temporaries(void) {
    for (const temporary *each = newest; each; each = each->older)
        unlink(each->path);
}

static void end_by_signal(int number) {
    ending_signal = number;
    if (whole_writes)
        return; /* The last of them comes back here. */
    unlink_temporaries();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void catch_fatal_signals(sigset_t *caught) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
    sigemptyset(caught);
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        struct sigaction action;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)signal(fatal[i], end_by_signal);
        sigaddset(caught, fatal[i]);
    }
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

static sigset_t block_fatal_signals(void) {
    sigset_t fatal, before;
    catch_fatal_signals(&fatal);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    return before;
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

static int create_and_remember(const char *final_path, bool replaces_a_file, int *file) {
    char path[PATH_MAX] = "";
    if (move_to(path, final_path) || move_to(path, ".unshade-XXXXXX"))
        return ENAMETOOLONG;
    size_t size = strlen(path) + sizeof BACKUP_SUFFIX, final_size = strlen(final_path) + 1;
    temporary *added = calloc(1, sizeof *added + 2 * size + final_size);
    if (!added)
        return ENOMEM;
    memcpy(added->path, path, strlen(path) + 1);
    added->backup_path = added->path + size;
    added->final_path = memcpy(added->backup_path + size, final_path, final_size);
    added->replaces_a_file = replaces_a_file;
    added->older = newest;
    sigset_t before = block_fatal_signals();
    *file = mkstemp(added->path);
    int problem = *file < 0 ? errno : 0;
    if (*file < 0) {
        free(added);
    } else {
        *(added->older ? &added->older->newer : &oldest) = added;
        newest = added;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return problem;
}

int system_create_temporary(const char *path, int *file) {
    char final_path[PATH_MAX];
    int problem = follow_links(path, final_path);
    if (problem)
        return problem;
    struct stat old;
    bool replaces_a_file = stat(final_path, &old) == 0;
    /* A link in /proc can lead to a file that no longer has the name that the link gives. */
    if (!replaces_a_file && stat(path, &old) == 0)
        return ENOENT;
    /* Renaming would override a file's being read-only. */
    if (replaces_a_file && access(final_path, W_OK))
        return errno;
    problem = create_and_remember(final_path, replaces_a_file, file);
    if (problem)
        return problem;
    mode_t mask = umask(0);
    umask(mask);
    /* Not every user and file system can keep the owner and mode. The set-id bits go only with the owner. */
    bool keeps_owner = replaces_a_file && fchown(*file, old.st_uid, old.st_gid) == 0;
    (void)fchmod(*file, replaces_a_file ? old.st_mode & (keeps_owner ? 07777 : 0777) : 0666 & ~mask);
    return 0;
}

int system_finish_temporary(int file) {
    /* Without the sync, a power cut could lose the old bytes and the new. */
    int problem = newest->replaces_a_file && fsync(file) && errno != EINVAL ? errno : 0;
    return close(file) && !problem ? errno : problem;
}

/* The last file needs no backup, since nothing can fail after it. A hard link keeps the old file in its place
 * until the new one arrives, but not every file system has them. */
static int put_in_place(temporary *file) {
    if (file->newer && file->replaces_a_file) {
        size_t length = strlen(file->path);
        memcpy(file->backup_path, file->path, length);
        memcpy(file->backup_path + length, BACKUP_SUFFIX, sizeof BACKUP_SUFFIX);
        if (link(file->final_path, file->backup_path) && rename(file->final_path, file->backup_path)) {
            *file->backup_path = 0;
            return errno;
        }
    }
    return rename(file->path, file->final_path) ? errno : 0;
}

static void forget_temporaries(void) {
    while (newest) {
        temporary *last = newest;
        newest = last->older;
        free(last);
    }
    oldest = NULL;
}

int system_commit_temporaries(size_t *failed) {
    sigset_t before = block_fatal_signals();
    int problem = 0;
    *failed = 0;
    for (temporary *each = oldest; each && !(problem = put_in_place(each)); each = each->newer)
        ++*failed;
    /* A backup that cannot be put back stays, since it is the only copy. */
    for (const temporary *each = newest; each; each = each->older)
        if (*each->backup_path && (!problem || rename(each->backup_path, each->final_path) == 0))
            unlink(each->backup_path);
    if (problem)
        unlink_temporaries();
    forget_temporaries();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return problem;
}

void system_remove_temporaries(void) {
    if (!newest)
        return;
    sigset_t before = block_fatal_signals();
    unlink_temporaries();
    forget_temporaries();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static int write_and_rename(const char *path, const void *bytes, size_t size) {
    static atomic_uint serial;
    char name[48], beside[PATH_MAX] = "";
    (void)snprintf(name, sizeof name, ".unshade-%ld-%u", (long)getpid(), serial++);
    if (move_to(beside, path) || move_to(beside, name))
        return ENAMETOOLONG;
    int file = open(beside, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file < 0)
        return errno;
    int problem = system_write(file, bytes, size);
    if (close(file) && !problem)
        problem = errno;
    if (!problem && rename(beside, path))
        problem = errno;
    if (problem)
        unlink(beside);
    return problem;
}

static void start_catching(void) {
    sigset_t fatal;
    catch_fatal_signals(&fatal);
}

int system_write_whole(const char *path, const void *bytes, size_t size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_catching);
    whole_writes++;
    int problem = ending_signal ? EINTR : write_and_rename(path, bytes, size);
    whole_writes--;
    if (ending_signal)
        end_by_signal(ending_signal);
    while (ending_signal)
        pause();
    return problem;
}
