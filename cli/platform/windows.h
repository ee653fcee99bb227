/* What the files of the Windows layer share. */
#ifndef CLI_PLATFORM_WINDOWS_H
#define CLI_PLATFORM_WINDOWS_H

#include "platform/native.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* As on POSIX, a file that is open can be read, replaced or removed. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* GetLastError, as one of errno's values. */
int last_error(void);
HANDLE handle_of(int file);
/* UTF-8. Free it. */
char *narrow(const wchar_t *text);
/* Takes CreateFileW's access and disposition. */
int open_wide(const wchar_t *path, DWORD access, DWORD disposition, int *file);

#endif
