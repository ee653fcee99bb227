/* What every unshade call shares: statuses, errors, the context, and where text goes.
 *
 * Input is borrowed, never written, and needs no alignment. Results are immutable, so threads may share
 * them. A `context`, `options` or `error` argument may always be NULL. */
#ifndef UNSHADE_BASE_H
#define UNSHADE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define USH_VERSION_MAJOR 0
#define USH_VERSION_MINOR 2
#define USH_VERSION_PATCH 0

#if defined(_WIN32) && defined(USH_BUILD_SHARED)
#define USH_API __declspec(dllexport)
#elif defined(_WIN32) && defined(USH_SHARED)
#define USH_API __declspec(dllimport)
#elif defined(__GNUC__) && defined(USH_BUILD_SHARED)
#define USH_API __attribute__((visibility("default")))
#else
#define USH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library in use, such as "0.2.0". */
USH_API const char *ush_version(void);

/* Stands for an index, binding or location that does not exist. */
#define USH_NONE UINT32_MAX

/* ---- Errors ---- */

typedef enum ush_status {
    USH_OK,
    USH_ERROR_FORMAT,      /* The input is not a shader, or not the kind that the call takes. */
    USH_ERROR_MALFORMED,   /* It is truncated or damaged. */
    USH_ERROR_UNSUPPORTED, /* It may be valid, but uses something that the call cannot handle. */
    USH_ERROR_DIGEST,      /* A container does not hold the digest of its bytes. */
    USH_ERROR_NOT_FOUND,   /* What was asked for is not in it. */
    USH_ERROR_LIMIT,       /* It passes a limit, which the error names. */
    USH_ERROR_MEMORY,      /* The allocator failed. */
    USH_ERROR_STOPPED,     /* A callback returned false. */
    USH_ERROR_ARGUMENT,    /* The call itself is wrong. */
    /* Each piece is well formed, but they contradict each other, as when code uses an undeclared register. */
    USH_ERROR_INCONSISTENT,
    USH_ERROR_LOSSY /* The edit would drop data that it was not asked to remove. */
} ush_status;

#define USH_NO_OFFSET UINT64_MAX

/* Which limit an error of status USH_ERROR_LIMIT is about. */
typedef enum ush_limit {
    USH_LIMIT_NONE,
    /* The context's options of the same names raise these four. */
    USH_LIMIT_INPUT,
    USH_LIMIT_MEMORY,
    USH_LIMIT_OUTPUT,
    USH_LIMIT_NESTING,
    USH_LIMIT_WORK, /* The input asks for far more work than its size explains. */
    USH_LIMIT_FIXED /* A count that is far above what any compiler writes. */
} ush_limit;

/* What would get past an error or a warning. A program words it in terms of its own options. */
typedef enum ush_remedy {
    USH_REMEDY_NONE,
    USH_REMEDY_FORCE,          /* Set USH_CONTEXT_FORCE_EDITS. */
    USH_REMEDY_GIVE_ORIGINAL,  /* Set `like` in ush_assemble_options. */
    USH_REMEDY_CHOOSE_ARRAY,   /* Set `array` in ush_open_options. */
    USH_REMEDY_LIST_RAW_IDS,   /* List with USH_LIST_RAW_ID. */
    USH_REMEDY_LIST_EXACT,     /* List with USH_LIST_EXACT. */
    USH_REMEDY_LIST_PLAIN,     /* List without USH_LIST_COLOR. */
    USH_REMEDY_STRIP_DEBUG,    /* Call ush_strip with USH_STRIP_DEBUG. */
    USH_REMEDY_SCAN,           /* Read the shaders inside with the calls of archive.h or scan.h. */
    USH_REMEDY_READ_SOURCES,   /* Call ush_read_sources. */
    USH_REMEDY_READ_PARTS,     /* Call ush_part_read. */
    USH_REMEDY_DESCRIBE,       /* Call ush_describe. */
    USH_REMEDY_GIVE_SOURCE,    /* Set `find_source` in ush_code_options. */
    USH_REMEDY_JOIN_DEBUG_FILE /* Call ush_join_debug_file. */
} ush_remedy;

typedef struct ush_error {
    ush_status status;
    uint32_t line, column; /* From 1 in a text input; otherwise 0. */
    uint64_t offset;       /* In bytes from the start of the input, or USH_NO_OFFSET. */
    char message[252];     /* Printable ASCII, with no position and no full stop. */
    uint16_t limit;        /* ush_limit */
    uint16_t remedy;       /* ush_remedy */
} ush_error;

/* ---- The context ---- */

typedef struct ush_allocator {
    void *(*allocate)(void *user, size_t size); /* Aligned as malloc's result; NULL on failure. */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} ush_allocator;

typedef enum ush_context_flag {
    /* An edit writes its result even if it is damaged, inconsistent or lossy. Each refusal becomes a warning.
     */
    USH_CONTEXT_FORCE_EDITS = 1 << 0,
    /* `max_memory` is for an input of up to 4 MiB, and grows in proportion with a larger one, up to 32 times.
     * The default always grows. */
    USH_CONTEXT_GROW_MAX_MEMORY = 1 << 1,
    USH_CONTEXT_GROW_MAX_OUTPUT = 1 << 2 /* The same, for `max_output`. */
} ush_context_flag;

/* Every options struct begins with its own size, so that fields can be added. Zero means the default. */
typedef struct ush_context_options {
    size_t size;
    ush_allocator allocator; /* Default: malloc and free. It must outlive every result. */
    void (*warn)(void *user, const ush_error *warning);
    void *warn_user;
    uint64_t max_input;   /* Bytes. Default: 256 MiB. At most 2 GiB. */
    uint64_t max_memory;  /* Bytes that one call may hold. Default: 512 MiB, growing with the input. */
    uint64_t max_output;  /* Bytes that one call may write. Default: 1 GiB, growing with the input. */
    uint32_t max_nesting; /* Depth of types and constants. Default: 256. */
    /* For testing: use the general readers, parsers and printers alone, without SIMD or the fast paths.
     * Results are the same, except that reflecting DXIL then also finds damage in code that it would
     * otherwise skip. */
    bool portable_only;
    uint32_t flags; /* ush_context_flag */
    /* Seeds the hash tables, so that no file can be made to collide in them. It changes no result. The
     * default comes from the time and from addresses, so give random bits where neither varies. */
    uint64_t hash_seed;
} ush_context_options;

/* Holds the options, and scratch memory that makes the next call cheaper. One thread at a time may use a
 * context. Results do not depend on it, and may outlive it. */
typedef struct ush_context ush_context;

/* This fails only if the allocator does, or has just one of its two callbacks. */
USH_API ush_status ush_context_create(const ush_context_options *options, ush_context **context);
USH_API void ush_context_free(ush_context *context);

/* ---- Output ---- */

/* Receives output in large pieces. Returning false stops the call with USH_ERROR_STOPPED. */
typedef struct ush_writer {
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} ush_writer;

/* Output gathered in memory from malloc. Start with all zeros; set `size` to 0 to use it again. It must not
 * hold the input of the call that writes to it. */
typedef struct ush_buffer {
    char *data; /* After a write, followed by a NUL that `size` does not count. */
    size_t size, capacity;
} ush_buffer;

/* The writer appends to the buffer. Freeing leaves the buffer empty, and ready for use again. */
USH_API ush_writer ush_buffer_writer(ush_buffer *buffer);
USH_API void ush_buffer_free(ush_buffer *buffer);

/* How a listing looks. A flag that means nothing for a format is ignored. */
typedef enum ush_list_flag {
    USH_LIST_COLOR = 1 << 0,           /* ANSI colours. */
    USH_LIST_ESCAPE_CONTROLS = 1 << 1, /* For a terminal: \xNN for controls and changes of direction. */
    /* These are spirv-dis's options of the same names. */
    USH_LIST_NO_INDENT = 1 << 2,
    USH_LIST_NO_HEADER = 1 << 3,
    USH_LIST_RAW_ID = 1 << 4,
    USH_LIST_NESTED_INDENT = 1 << 5,
    USH_LIST_REORDER_BLOCKS = 1 << 6,
    USH_LIST_OFFSETS = 1 << 7,
    USH_LIST_COMMENT = 1 << 8,
    USH_LIST_HANDLE_UNKNOWN_OPCODES = 1 << 9,
    /* DXIL: a comment gives the decimal of each float that the line shows in hex. */
    USH_LIST_DECIMAL_FLOATS = 1 << 10,
    /* DXBC and Direct3D 9: no bit of a literal or a token is lost, so that the listing assembles to the same
       program. */
    USH_LIST_EXACT = 1 << 11,
    /* DXBC: of a library, only the comments that come before its functions. */
    USH_LIST_LIBRARY_HEADER = 1 << 16
} ush_list_flag;

typedef struct ush_list_options {
    size_t size;
    uint32_t flags; /* ush_list_flag */
} ush_list_options;

#ifdef __cplusplus
}
#endif
#endif
