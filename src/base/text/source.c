#include "base/text/source.h"

/* A string that was dumped from memory ends in a NUL, and an editor may have added a line break to that. */
static bool is_only_padding(const uint8_t *at, const uint8_t *end) {
    while (at < end && (!*at || *at == '\n' || *at == '\r' || *at == ' ' || *at == '\t'))
        at++;
    return at == end;
}

bool ushi_source_open(job *work, view input, source_text *source) {
    if (!input.size)
        input.data = (const uint8_t *)"";
    if (view_u16(input, 0) == 0xfeff || view_u16(input, 0) == 0xfffe)
        return FAIL(work, USH_ERROR_FORMAT, 0, "the text is UTF-16; save it as UTF-8");
    const uint8_t *zero = memchr(input.data, 0, input.size);
    if (zero && (zero == input.data || !is_only_padding(zero, input.data + input.size)))
        return FAIL(work, USH_ERROR_FORMAT, (size_t)(zero - input.data),
                    "the input is not text: it has a zero byte");
    input.size = zero ? (size_t)(zero - input.data) : input.size;
    /* A comment would otherwise run to the end, and hide the rest in silence. */
    if (input.size && !memchr(input.data, '\n', input.size) && memchr(input.data, '\r', input.size - 1))
        return FAIL(work, USH_ERROR_FORMAT, USH_NO_OFFSET,
                    "the lines end in CR alone; save the text with LF or CRLF");
    char *copy = arena_alloc(&work->scratch, (uint64_t)input.size + SOURCE_PADDING);
    if (!copy)
        return false;
    memcpy(copy, input.data, input.size);
    memset(copy + input.size, 0, SOURCE_PADDING);
    *source = (source_text){copy, copy + byte_order_mark_size(input), copy + input.size};
    work->source = input;
    return true;
}
