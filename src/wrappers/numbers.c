/* Converts a run of numbers to bytes. Its notation is whichever makes it start with a known magic number. */
#include "wrappers/arrays.h"

#include "base/text/number.h"

typedef struct run_reader {
    const number_run *run;
    const char *at;
    uint8_t *out;
    uint64_t size, capacity;
} run_reader;

const char *ushi_skip_c_blanks(const char *at) {
    for (;;) {
        if (*at == ' ' || (*at >= '\t' && *at <= '\r') || *at == '\\') {
            at++;
        } else if (starts_with(at, "\xc2\xa0")) { /* A no-break space, from a web page. */
            at += 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            for (at += 2; *at && !(at[0] == '*' && at[1] == '/');)
                at++;
            at += *at ? 2 : 0;
        } else {
            return at;
        }
    }
}

static bool continues_word(char c) {
    return is_word_character(c) || c == '.';
}

static void put_value(run_reader *self, uint64_t value, unsigned width) {
    for (unsigned i = 0; i < width; i++, self->size++)
        if (self->size < self->capacity)
            self->out[self->size] = (uint8_t)(value >> i * 8);
}

/* Skips C's integer suffixes, and Rust's u8 and u32. */
static const char *skip_suffix(const char *at) {
    const char *end = at + strspn(at, "uUlL");
    if (end == at + 1 && (*end == '8' || starts_with(end, "32")))
        end += *end == '8' ? 1 : 2;
    return end;
}

/* False if there is no number here, or it does not fit. */
static bool take_number(run_reader *self) {
    const char *at = self->at;
    bool is_negative = *at == '-', is_c = self->run->notation == NOTATION_C;
    at += is_negative;
    unsigned base = is_c ? 10 : 16, bits = self->run->width * 8;
    if (is_c && at[0] == '0') {
        base = (at[1] | 0x20) == 'x' ? 16 : 8;
        at += base == 16 ? 2 : 0;
    }
    const char *first = at;
    uint64_t value = 0;
    for (unsigned digit; !(value >> bits); at++) {
        if ((digit = (unsigned)hex_digit_value(*at)) < base)
            value = value * base + digit;
        else if (at == first || (*at != '_' && *at != '\''))
            break;
    }
    if (at == first || value >> bits || (is_negative && value > (UINT64_C(1) << bits) / 2))
        return false;
    at = is_c ? skip_suffix(at) : at;
    if (continues_word(*at) || (!is_c && at - first != 8))
        return false;
    put_value(self, is_negative ? 0 - value : value, self->run->width);
    self->at = at;
    return true;
}

static bool take_hex_pair(run_reader *self) {
    int high = hex_digit_value(self->at[0]), low = high < 0 ? -1 : hex_digit_value(self->at[1]);
    if (low < 0)
        return false;
    put_value(self, (uint64_t)high * 16 + (uint64_t)low, 1);
    self->at += 2;
    return true;
}

static void take_values(run_reader *self, uint64_t max_bytes) {
    bool is_stream = self->run->notation == NOTATION_HEX_BYTES;
    while (self->size < max_bytes && (is_stream ? take_hex_pair(self) : take_number(self))) {
        self->at = ushi_skip_c_blanks(self->at);
        if (*self->at == ',')
            self->at = ushi_skip_c_blanks(self->at + 1);
    }
}

static const struct {
    notation notation;
    unsigned width;
} forms[] = {{NOTATION_C, 1}, {NOTATION_C, 4}, {NOTATION_HEX_BYTES, 1}, {NOTATION_HEX_WORDS, 4}};

bool ushi_run_identify(number_run *run, head_test *is_shader) {
    /* Read as bytes, SPIR-V's magic word would start a big-endian module. */
    bool has_magic_word = starts_with(run->start, "07230203") && !continues_word(run->start[8]);
    for (size_t i = has_magic_word ? COUNT_OF(forms) - 1 : 0; i < COUNT_OF(forms); i++) {
        uint8_t head[HEAD_SIZE];
        run->notation = forms[i].notation;
        run->width = forms[i].width;
        run_reader self = {run, run->start, head, 0, sizeof head};
        take_values(&self, sizeof head);
        if (self.size >= 4 && is_shader((view){head, (size_t)self.size, 0}))
            return true;
    }
    return false;
}

bool ushi_run_identify_data(number_run *run) {
    enum { SMALLEST_SHADER = 16 };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        run->notation = forms[i].notation;
        run->width = forms[i].width;
        run_reader self = {run, run->start, NULL, 0, 0};
        take_values(&self, UINT64_MAX);
        if (*self.at == run->closer)
            return self.size >= SMALLEST_SHADER;
    }
    return false;
}

static const char *expected_value(const number_run *run) {
    if (run->notation == NOTATION_C)
        return run->width == 1 ? "a number that fits a byte" : "a number that fits 32 bits";
    return run->width == 1 ? "two hex digits" : "eight hex digits";
}

const char *ushi_run_read(job *work, const source_text *source, const number_run *run, uint8_t *out,
                          uint64_t *size) {
    run_reader self = {run, run->start, NULL, 0, out ? *size : 0};
    self.out = out;
    take_values(&self, UINT64_MAX);
    *size = self.size;
    const char *end = self.at;
    /* What was pasted may have kept the end of its array. */
    while (!run->closer && (*end == '}' || *end == ']' || *end == ';'))
        end = ushi_skip_c_blanks(end + 1);
    if (*end == run->closer)
        return end;
    size_t offset = (size_t)(self.at - source->data);
    if (*self.at)
        (void)MALFORMED(work, offset, "expected %s", expected_value(run));
    else
        (void)MALFORMED(work, offset, "truncated: the text ends before the array's '%c'", run->closer);
    return NULL;
}
