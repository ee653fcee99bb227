#include "dxbc/list/columns.h"

/* A line break would end the comment, and an assembler would take the rest of the name for code. */
char *ushi_dxbc_put_escaped_name(text *out, char *at, const char *name, size_t *column) {
    *column += strlen(name);
    out->at = at;
    while (*name) {
        size_t length = strcspn(name, "\r\n");
        ushi_text_foreign(out, name, length);
        name += length;
        if (*name)
            text_string(out, *name++ == '\n' ? "\\x0a" : "\\x0d");
    }
    return text_reserve(out);
}
