#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

/* Static, so that the console's handler can reach them. */
static char temporary_path[LONGEST_PATH], final_path[LONGEST_PATH];
static atomic_bool has_temporary, is_ending;
static atomic_int whole_writes;

static int last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_DISK_FULL: return ENOSPC;
    default: return EIO;
    }
}

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file);
}

static BOOL WINAPI end_by_console_event(DWORD event) {
    (void)event;
    is_ending = true;
    while (whole_writes)
        Sleep(1);
    system_remove_temporary();
    return FALSE;
}

void system_prepare(void) {
    for (int file = STANDARD_INPUT; file <= STANDARD_ERROR; file++)
        _setmode(file, _O_BINARY);
    DWORD mode;
    if (GetConsoleMode(handle_of(STANDARD_OUTPUT), &mode))
        SetConsoleMode(handle_of(STANDARD_OUTPUT), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleCtrlHandler(end_by_console_event, TRUE);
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

/* Junctions count too. */
bool system_is_link(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

int system_path_facts(const char *path, file_facts *facts) {
    HANDLE handle = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    int problem = handle_facts(handle, facts);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    return problem;
}

int system_file_facts(int file, file_facts *facts) {
    return handle_facts(handle_of(file), facts);
}

void system_remove_temporary(void) {
    if (has_temporary)
        DeleteFileA(temporary_path);
    has_temporary = false;
}

int system_create_temporary(const char *path, int *file) {
    int length =
        snprintf(temporary_path, sizeof temporary_path, "%s.unshade-%lu", path, GetCurrentProcessId());
    if (length >= LONGEST_PATH)
        return ENAMETOOLONG;
    memcpy(final_path, path, strlen(path) + 1);
    /* Shared, so that it can be removed while it is open. */
    HANDLE handle =
        CreateFileA(temporary_path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                    CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    has_temporary = true;
    *file = _open_osfhandle((intptr_t)handle, _O_WRONLY);
    if (*file >= 0)
        return 0;
    CloseHandle(handle);
    system_remove_temporary();
    return EMFILE;
}

int system_commit_temporary(int file) {
    int problem = system_close(file);
    if (!problem &&
        !MoveFileExA(temporary_path, final_path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        problem = last_error();
    if (!problem)
        has_temporary = false;
    system_remove_temporary();
    return problem;
}

static int write_and_rename(const char *path, const void *bytes, size_t size) {
    char beside[LONGEST_PATH];
    if (snprintf(beside, sizeof beside, "%s.unshade-%lu", path, GetCurrentProcessId()) >= LONGEST_PATH)
        return ENAMETOOLONG;
    int file = _open(beside, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (file < 0)
        return errno;
    int problem = system_write(file, bytes, size), closing = system_close(file);
    if (!problem)
        problem = closing;
    if (!problem && !MoveFileExA(beside, path, MOVEFILE_REPLACE_EXISTING))
        problem = last_error();
    if (problem)
        DeleteFileA(beside);
    return problem;
}

int system_write_whole(const char *path, const void *bytes, size_t size) {
    whole_writes++;
    int problem = is_ending ? EINTR : write_and_rename(path, bytes, size);
    whole_writes--;
    if (is_ending)
        Sleep(INFINITE);
    return problem;
}
