#include "platform/windows.h"

#include "io/print.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

/* Writes share this lock. The console's handler takes it for good, so it waits for them and no more start. */
static SRWLOCK ending = SRWLOCK_INIT;
static UINT first_code_page;

static void restore_console(void) {
    if (first_code_page)
        SetConsoleOutputCP(first_code_page);
}

static BOOL WINAPI end_by_console_event(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&ending);
    remove_temporary_files();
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

uint64_t system_milliseconds(void) {
    return GetTickCount64();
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
    wchar_t *wide = native_path(path, "");
    bool is_link = has_attribute(wide, FILE_ATTRIBUTE_REPARSE_POINT);
    free(wide);
    return is_link;
}

int system_path_facts(const char *path, file_facts *facts) {
    wchar_t *wide = native_path(path, "");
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

int native_find_target(const char *path, char **target) {
    *target = copy_bytes(path, strlen(path) + 1);
    return 0;
}

unsigned long native_process_id(void) {
    return GetCurrentProcessId();
}

unsigned long native_next_serial(void) {
    static volatile LONG serial;
    return (unsigned long)InterlockedIncrement(&serial);
}

int native_create(const wchar_t *path, const wchar_t *old, int *file) {
    return old && has_attribute(old, FILE_ATTRIBUTE_READONLY)
               ? EACCES
               : open_wide(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, file);
}

int native_sync(int file) {
    return FlushFileBuffers(handle_of(file)) ? 0 : last_error();
}

int native_rename(const wchar_t *from, const wchar_t *to) {
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : last_error();
}

int native_back_up(const wchar_t *from, const wchar_t *to) {
    return native_rename(from, to);
}

void native_remove(const wchar_t *path) {
    DeleteFileW(path);
}

void native_hold_signals(void) {
    AcquireSRWLockShared(&ending);
}

void native_release_signals(void) {
    ReleaseSRWLockShared(&ending);
}
