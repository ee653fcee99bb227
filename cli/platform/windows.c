#include "platform/windows.h"

#include "io/print.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct temporary {
    struct temporary *older, *newer;
    wchar_t *path, *final_path, *backup_path;
    bool has_backup;
} temporary;

static temporary *oldest, *newest;

/* Writes share this lock. The console's handler takes it for good, so it waits for them and no more start. */
static SRWLOCK ending = SRWLOCK_INIT;
static volatile LONG serial;
static UINT first_code_page;

static void restore_console(void) {
    if (first_code_page)
        SetConsoleOutputCP(first_code_page);
}

static void delete_temporaries(void) {
    for (const temporary *each = newest; each; each = each->older)
        DeleteFileW(each->path);
}

static BOOL WINAPI end_by_console_event(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&ending);
    delete_temporaries();
    restore_console();
    return FALSE;
}

void system_prepare(void) {
    for (int file = STANDARD_INPUT; file <= STANDARD_ERROR; file++)
        (void)_setmode(file, _O_BINARY);
    DWORD mode;
    if (GetConsoleMode(handle_of(STANDARD_OUTPUT), &mode))
        SetConsoleMode(handle_of(STANDARD_OUTPUT), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    if (system_is_terminal(STANDARD_OUTPUT) || system_is_terminal(STANDARD_ERROR)) {
        first_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        (void)atexit(restore_console);
    }
    SetConsoleCtrlHandler(end_by_console_event, TRUE);
}

/* What main gets has lost every character that the system's code page lacks. */
char **system_arguments(int *count, char **given) {
    (void)given;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide)
        run_out_of_memory();
    char **arguments = resize(NULL, (size_t)*count + 1, sizeof *arguments);
    for (int i = 0; i < *count; i++)
        arguments[i] = narrow(wide[i]);
    arguments[*count] = NULL;
    LocalFree(wide);
    return arguments;
}

unsigned system_core_count(void) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

/* Not _isatty, which is also true of NUL. */
bool system_is_terminal(int file) {
    DWORD mode;
    return GetConsoleMode(handle_of(file), &mode);
}

static int handle_facts(HANDLE handle, file_facts *facts) {
    BY_HANDLE_FILE_INFORMATION found;
    *facts = (file_facts){0};
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    facts->kind = FILE_SPECIAL;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &found))
        *facts =
            (file_facts){found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
                         (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow, found.dwVolumeSerialNumber,
                         (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    return 0;
}

static bool has_attribute(const wchar_t *path, DWORD attribute) {
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & attribute;
}

/* Junctions count too. */
bool system_is_link(const char *path) {
    wchar_t *wide = wide_path(path, "");
    bool is_link = has_attribute(wide, FILE_ATTRIBUTE_REPARSE_POINT);
    free(wide);
    return is_link;
}

int system_path_facts(const char *path, file_facts *facts) {
    wchar_t *wide = wide_path(path, "");
    HANDLE handle = CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    int problem = handle_facts(handle, facts);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    free(wide);
    return problem;
}

int system_file_facts(int file, file_facts *facts) {
    return handle_facts(handle_of(file), facts);
}

int system_named_descriptor(const char *path) {
    (void)path;
    return -1;
}

static wchar_t *path_beside(const char *path) {
    char suffix[48];
    (void)snprintf(suffix, sizeof suffix, ".unshade-%lu-%ld", GetCurrentProcessId(),
                   InterlockedIncrement(&serial));
    return wide_path(path, suffix);
}

static void free_temporary(temporary *file) {
    free(file->path);
    free(file->final_path);
    free(file->backup_path);
    free(file);
}

int system_create_temporary(const char *path, int *file) {
    temporary *added = resize(NULL, 1, sizeof *added);
    *added = (temporary){newest, NULL, path_beside(path), wide_path(path, ""), path_beside(path), false};
    AcquireSRWLockShared(&ending);
    int problem = has_attribute(added->final_path, FILE_ATTRIBUTE_READONLY)
                      ? EACCES
                      : open_wide(added->path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, file);
    if (problem) {
        free_temporary(added);
    } else {
        *(newest ? &newest->newer : &oldest) = added;
        newest = added;
    }
    ReleaseSRWLockShared(&ending);
    return problem;
}

static bool replaces_a_file(const temporary *file) {
    return GetFileAttributesW(file->final_path) != INVALID_FILE_ATTRIBUTES;
}

int system_finish_temporary(int file) {
    /* Without the flush, a power cut could lose the old bytes and the new. */
    int problem = !replaces_a_file(newest) || FlushFileBuffers(handle_of(file)) ? 0 : last_error();
    int closing = system_close(file);
    return problem ? problem : closing;
}

static int move_file(const wchar_t *from, const wchar_t *to) {
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : last_error();
}

/* The last file needs no backup, since nothing can fail after it. */
static int put_in_place(temporary *file) {
    bool needs_backup = file->newer && replaces_a_file(file);
    int problem = needs_backup ? move_file(file->final_path, file->backup_path) : 0;
    file->has_backup = needs_backup && !problem;
    return problem ? problem : move_file(file->path, file->final_path);
}

static void forget_temporaries(void) {
    while (newest) {
        temporary *last = newest;
        newest = last->older;
        free_temporary(last);
    }
    oldest = NULL;
}

int system_commit_temporaries(size_t *failed) {
    AcquireSRWLockShared(&ending);
    int problem = 0;
    *failed = 0;
    for (temporary *each = oldest; each && !(problem = put_in_place(each)); each = each->newer)
        ++*failed;
    /* A backup that cannot be put back stays, since it is the only copy. */
    for (const temporary *each = newest; each; each = each->older) {
        if (each->has_backup && problem)
            move_file(each->backup_path, each->final_path);
        else if (each->has_backup)
            DeleteFileW(each->backup_path);
    }
    if (problem)
        delete_temporaries();
    forget_temporaries();
    ReleaseSRWLockShared(&ending);
    return problem;
}

void system_remove_temporaries(void) {
    AcquireSRWLockShared(&ending);
    delete_temporaries();
    forget_temporaries();
    ReleaseSRWLockShared(&ending);
}

static int write_and_rename(const wchar_t *beside, const wchar_t *path, const void *bytes, size_t size) {
    int file, problem = open_wide(beside, GENERIC_WRITE, CREATE_NEW, &file);
    if (problem)
        return problem;
    problem = system_write(file, bytes, size);
    int closing = system_close(file);
    if (!problem)
        problem = closing;
    if (!problem)
        problem = move_file(beside, path);
    if (problem)
        DeleteFileW(beside);
    return problem;
}

int system_write_whole(const char *path, const void *bytes, size_t size) {
    wchar_t *beside = path_beside(path), *wide = wide_path(path, "");
    AcquireSRWLockShared(&ending);
    int problem = write_and_rename(beside, wide, bytes, size);
    ReleaseSRWLockShared(&ending);
    free(beside);
    free(wide);
    return problem;
}
