#include "system_windows.h"

#include "print.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>

/* Writes share this lock. The console's handler takes it for good, so it waits for them and no more start. */
static SRWLOCK ending = SRWLOCK_INIT;
static wchar_t *temporary_path, *final_path;
static volatile LONG has_temporary, serial;
static UINT first_code_page;

static void restore_console(void) {
    if (first_code_page)
        SetConsoleOutputCP(first_code_page);
}

static BOOL WINAPI end_by_console_event(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&ending);
    system_remove_temporary();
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

void system_remove_temporary(void) {
    if (InterlockedExchange(&has_temporary, false))
        DeleteFileW(temporary_path);
}

static wchar_t *path_beside(const char *path) {
    char suffix[48];
    (void)snprintf(suffix, sizeof suffix, ".unshade-%lu-%ld", GetCurrentProcessId(),
                   InterlockedIncrement(&serial));
    return wide_path(path, suffix);
}

int system_create_temporary(const char *path, int *file) {
    AcquireSRWLockShared(&ending);
    free(temporary_path);
    free(final_path);
    temporary_path = path_beside(path);
    final_path = wide_path(path, "");
    int problem = has_attribute(final_path, FILE_ATTRIBUTE_READONLY)
                      ? EACCES
                      : open_wide(temporary_path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, file);
    InterlockedExchange(&has_temporary, !problem);
    ReleaseSRWLockShared(&ending);
    return problem;
}

int system_commit_temporary(int file) {
    /* Without the flush, a power cut could lose the old bytes and the new. */
    bool replaces_a_file = GetFileAttributesW(final_path) != INVALID_FILE_ATTRIBUTES;
    int problem = !replaces_a_file || FlushFileBuffers(handle_of(file)) ? 0 : last_error();
    int closing = system_close(file);
    if (!problem)
        problem = closing;
    if (!problem && !MoveFileExW(temporary_path, final_path, MOVEFILE_REPLACE_EXISTING))
        problem = last_error();
    if (!problem)
        InterlockedExchange(&has_temporary, false);
    system_remove_temporary();
    return problem;
}

static int write_and_rename(const wchar_t *beside, const wchar_t *path, const void *bytes, size_t size) {
    int file, problem = open_wide(beside, GENERIC_WRITE, CREATE_NEW, &file);
    if (problem)
        return problem;
    problem = system_write(file, bytes, size);
    int closing = system_close(file);
    if (!problem)
        problem = closing;
    if (!problem && !MoveFileExW(beside, path, MOVEFILE_REPLACE_EXISTING))
        problem = last_error();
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
