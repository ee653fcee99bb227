#include "platform/system.h"

#include <errno.h>
#include <iconv.h>

int system_convert_utf16(uint8_t *utf16, size_t size, uint8_t *utf8, size_t *utf8_size) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return errno == ENOMEM ? ENOMEM : ENOSYS;
    char *from = (char *)utf16, *to = (char *)utf8;
    int problem = iconv(converter, &from, &size, &to, utf8_size) == (size_t)-1 ? EILSEQ : 0;
    *utf8_size = (size_t)((uint8_t *)to - utf8);
    iconv_close(converter);
    return problem;
}
