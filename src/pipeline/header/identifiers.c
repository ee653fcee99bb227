#include "pipeline/header/identifiers.h"

#include "base/text/number.h"
#include "base/text/unicode.h"

/* A name is repeated at each use of what it names, so without a bound the output could be quadratic. */
enum { LONGEST_NAME = 96 };

/* No clean name starts with an underscore or has two in a row, so such words need no place here. */
static const char *const reserved_words[] = {
    /* C */
    "alignas alignof asm auto bool break case char const constexpr continue default do double else enum "
    "extern false float for fortran goto if inline int long nullptr register restrict return short signed "
    "sizeof static static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned "
    "void volatile while",
    /* C++ */
    "and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl concept "
    "const_cast consteval constinit contract_assert decltype delete dynamic_cast explicit export friend "
    "mutable namespace new noexcept not not_eq operator or or_eq private protected public reinterpret_cast "
    "requires static_cast template this throw try typeid typename using virtual wchar_t xor xor_eq",
    /* The standard library */
    "NULL assert assert_perror offsetof unreachable size_t ssize_t rsize_t ptrdiff_t max_align_t nullptr_t "
    "wint_t errno_t NDEBUG errno environ stdin stdout stderr complex imaginary noreturn I EOF BUFSIZ EDOM "
    "ERANGE EILSEQ EXIT_SUCCESS EXIT_FAILURE NAN INFINITY HUGE HUGE_VAL CHAR_BIT MB_CUR_MAX M_E M_PI M_PI_2 "
    "M_PI_4 M_1_PI M_2_PI M_SQRT2 M_LN2 FLT_EPSILON DBL_EPSILON BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN "
    "sys_errlist sys_nerr onexit_t",
    /* Compilers, platforms and builds */
    "linux unix i386 mips sparc sun mc68000 powerpc PPC MIPSEB MIPSEL WIN32 WIN64 WINNT WINVER UNICODE DEBUG "
    "near far pascal cdecl small hyper interface min max major minor NEAR FAR IN OUT OPTIONAL CONST VOID "
    "TRUE FALSE ERROR DELETE OPAQUE TRANSPARENT ABSOLUTE RELATIVE IGNORE INFINITE DOMAIN OVERFLOW UNDERFLOW "
    "CALLBACK WINAPI MAX_PATH None Bool Status True False Always Success",
};

/* The limits in <stdint.h>, <limits.h> and <float.h> pair one of these with one of the ends below. */
static const char *const limit_starts[] = {"INT",    "UINT",  "SIZE_",  "RSIZE_", "PTRDIFF_",    "WCHAR_",
                                           "WINT_",  "CHAR_", "SCHAR_", "UCHAR_", "SIG_ATOMIC_", "SHRT_",
                                           "USHRT_", "LONG_", "ULONG_", "LLONG_", "ULLONG_",     "FLT_",
                                           "DBL_",   "RAND_", "PATH_",  "SSIZE_"};
static const char *const limit_ends[] = {"_MIN", "_MAX", "_WIDTH", "_C"};

static const char *const constant_suffixes[] = {"_SET",
                                                "_BINDING",
                                                "_COUNT",
                                                "_SIZE",
                                                "_STRIDE",
                                                "_OFFSET",
                                                "_LENGTH",
                                                "_SHIFT",
                                                "_MASK",
                                                "_ID",
                                                "_WORKGROUP_SIZE_X",
                                                "_WORKGROUP_SIZE_Y",
                                                "_WORKGROUP_SIZE_Z"};

const char *ushi_constant_suffix(constant_kind kind) {
    return constant_suffixes[kind];
}

bool ushi_namer_init(namer *names, arena *memory) {
    enum { EXPECTED_WORDS = 255 };
    *names = (namer){.memory = memory};
    if (!ushi_string_set_reserve(&names->reserved, memory, EXPECTED_WORDS))
        return false;
    for (size_t i = 0; i < COUNT_OF(reserved_words); i++)
        for (const char *word = reserved_words[i]; *word; word += *word == ' ') {
            size_t length = strcspn(word, " ");
            ushi_string_set_add(&names->reserved, memory, word, length);
            word += length;
        }
    return !memory->job->status;
}

/* ---- Spelling ---- */

static bool is_lower_case(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper_case(char c) {
    return c >= 'A' && c <= 'Z';
}

const char *ushi_clean_name(namer *names, const char *name) {
    char clean[LONGEST_NAME + 2 + NUMBER_ROOM], *end = clean;
    bool is_after_gap = false;
    for (const char *at = name; at && *at && at - name < LONGEST_NAME && end - clean < LONGEST_NAME;) {
        bool is_ascii = !((uint8_t)*at & 0x80);
        if (is_ascii && !is_lower_case(*at) && !is_upper_case(*at) && !is_digit(*at)) {
            is_after_gap = end != clean;
            at++;
            continue;
        }
        if (is_after_gap)
            *end++ = '_';
        is_after_gap = false;
        if (is_ascii) {
            *end++ = *at++;
        } else {
            /* A NUL ends any sequence. A byte that starts none stands for itself. */
            character next = read_character(at, SIZE_MAX);
            *end++ = 'u';
            end = ushi_put_hex(end, next.code == NOT_UTF8 ? (uint8_t)*at : next.code, 4, LOWER_HEX);
            at += next.size;
        }
    }
    return ushi_arena_string(names->memory, clean, (size_t)(end - clean));
}

static const char *concatenate(namer *names, const char *first, bool with_gap, const char *second) {
    size_t first_length = strlen(first), second_size = strlen(second) + 1;
    char *whole = arena_alloc(names->memory, first_length + with_gap + second_size);
    if (!whole)
        return "";
    memcpy(whole, first, first_length + 1);
    whole[first_length] = '_';
    memcpy(whole + first_length + with_gap, second, second_size);
    return whole;
}

const char *ushi_join_names(namer *names, const char *first, const char *second) {
    return concatenate(names, first, *first && *second && first[strlen(first) - 1] != '_', second);
}

const char *ushi_numbered_name(namer *names, const char *word, uint64_t number) {
    char digits[NUMBER_ROOM];
    *put_unsigned(digits, number) = 0;
    return concatenate(names, word, false, digits);
}

const char *ushi_macro_case(namer *names, const char *clean) {
    char *macro = arena_alloc(names->memory, 2 * strlen(clean) + 1), *end = macro;
    if (!macro)
        return "";
    for (const char *at = clean; *at; at++) {
        if (*at != '_' || at[1])
            *end++ = (char)(is_lower_case(*at) ? *at - 'a' + 'A' : *at);
        if (is_lower_case(*at) && is_upper_case(at[1]))
            *end++ = '_';
    }
    *end = 0;
    return macro;
}

/* ---- Reserved names ---- */

static bool has_ending(const char *name, size_t length, const char *const *endings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (length >= strlen(endings[i]) && strcmp(name + length - strlen(endings[i]), endings[i]) == 0)
            return true;
    return false;
}

/* A limit of the standard library, or a macro that a header of ours with any prefix could define. */
static bool looks_like_a_macro(const char *name, size_t length) {
    if (starts_with(name, "UNSHADE_") && strstr(name, "_INCLUDED"))
        return true;
    for (size_t i = 0; i < length; i++)
        if (is_lower_case(name[i]))
            return false;
    if (has_ending(name, length, limit_ends, COUNT_OF(limit_ends)))
        for (size_t i = 0; i < COUNT_OF(limit_starts); i++)
            if (starts_with(name, limit_starts[i]))
                return true;
    return starts_with(name, "UNSHADE_") ||
           (strchr(name, '_') != strrchr(name, '_') &&
            has_ending(name, length, constant_suffixes, COUNT_OF(constant_suffixes)));
}

static bool is_reserved(const namer *names, const char *name) {
    size_t length = strlen(name);
    bool is_integer_type =
        (starts_with(name, "int") || starts_with(name, "uint")) && strcmp(name + length - 2, "_t") == 0;
    return is_integer_type || looks_like_a_macro(name, length) ||
           ushi_string_set_find(&names->reserved, name, length) != USH_NONE;
}

/* ---- Scopes ---- */

static bool is_taken(const name_scope *scope, const char *name) {
    for (; scope; scope = scope->outer)
        if (ushi_string_set_find(&scope->taken, name, strlen(name)) != USH_NONE)
            return true;
    return false;
}

bool ushi_claim_exactly(namer *names, name_scope *scope, const char *clean) {
    return !is_reserved(names, clean) && !is_taken(scope, clean) &&
           ushi_string_set_add(&scope->taken, names->memory, clean, strlen(clean)) != USH_NONE;
}

static const char *escape_reserved(namer *names, const char *name, bool avoids_reserved) {
    return avoids_reserved && is_reserved(names, name) ? concatenate(names, name, true, "") : name;
}

/* A name's entry counts the numbers tried after it, so that none is tried twice. Nor does each inner scope
 * try all those that the outer one has. */
static const char *claim(namer *names, name_scope *scope, const char *clean, bool avoids_reserved) {
    const char *name = escape_reserved(names, clean, avoids_reserved);
    bool is_free = !is_taken(scope, name);
    uint32_t first = ushi_string_set_add(&scope->taken, names->memory, name, strlen(name));
    while (!is_free && !names->memory->job->status) {
        uint32_t *tried = &scope->taken.entries.items[first].value;
        const char *number = ushi_numbered_name(names, "", 2 + (uint64_t)(*tried)++);
        name = escape_reserved(names, ushi_join_names(names, clean, number), avoids_reserved);
        is_free = !is_taken(scope, name);
        if (is_free)
            ushi_string_set_add(&scope->taken, names->memory, name, strlen(name));
        else if (is_taken(scope->outer, name))
            *tried = names->numbers_passed = MAX(*tried, names->numbers_passed);
    }
    return name;
}

const char *ushi_claim_name(namer *names, name_scope *scope, const char *clean) {
    return claim(names, scope, clean, true);
}

const char *ushi_claim_stem(namer *names, name_scope *scope, const char *clean) {
    return claim(names, scope, clean, false);
}
