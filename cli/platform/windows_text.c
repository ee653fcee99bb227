#include "platform/windows.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

int system_convert_utf16(uint8_t *utf16, size_t size, uint8_t *utf8, size_t *utf8_size) {
    if (*utf8_size > INT_MAX)
        return EFBIG;
    /* Windows converts only its own byte order. */
    if (utf16[0] == 0xfe)
        _swab((char *)utf16, (char *)utf16, (int)size);
    int units = (int)(size / 2 - 1);
    *utf8_size =
        (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const wchar_t *)(void *)utf16 + 1, units,
                                    (char *)utf8, (int)*utf8_size, NULL, NULL);
    return size % 2 || (units && !*utf8_size) ? EILSEQ : 0;
}
