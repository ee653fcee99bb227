/* DXC as a peer. Each COM interface is declared only as far as the last method that we call. */
#include "bench.h"

#include <unshade/container.h>

typedef struct guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
} guid;

static const guid compiler_class = {
    0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const guid compiler3_id = {
    0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const guid result_id = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};
static const guid utils_class = {
    0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
static const guid utils_id = {0x4605c4cb, 0x2019, 0x492a, {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
static const guid assembler_class = {
    0xd728db68, 0xf903, 0x4f80, {0x94, 0xcd, 0xdc, 0xcf, 0x76, 0xec, 0x71, 0x51}};
static const guid assembler_id = {
    0x091f7a26, 0x1c1f, 0x4948, {0x90, 0x4b, 0xe6, 0xe3, 0xa8, 0xa7, 0x71, 0xd5}};
static const guid shader_reflection_id = {
    0x5a58797d, 0xa72c, 0x478d, {0x8b, 0xa2, 0xef, 0xc6, 0xb0, 0xef, 0xe8, 0x8e}};
static const guid library_reflection_id = {
    0x8e349d19, 0x54db, 0x4a56, {0x9d, 0xc9, 0x11, 0x9d, 0x87, 0xbd, 0xb8, 0x04}};

/* An object begins with a pointer to its methods, so these tables are handled through two pointers. */
typedef struct unknown_methods {
    any_function *query_interface, *add_reference;
    uint32_t (*release)(void *self);
} unknown_methods;

typedef struct blob_methods {
    unknown_methods unknown;
    const char *(*data)(void *self);
    size_t (*size)(void *self);
} blob_methods;

typedef struct result_methods {
    unknown_methods unknown;
    int32_t (*status)(void *self, int32_t *status);
    int32_t (*output)(void *self, const blob_methods ***blob);
} result_methods;

typedef struct peer_buffer {
    const void *data;
    size_t size;
    uint32_t encoding;
} peer_buffer;

typedef struct compiler_methods {
    unknown_methods unknown;
    any_function *compile;
    int32_t (*disassemble)(void *self, const peer_buffer *object, const guid *id,
                           const result_methods ***result);
} compiler_methods;

typedef struct utils_methods {
    unknown_methods unknown;
    any_function *create_blob_from_blob;
    int32_t (*borrow_blob)(void *self, const void *data, uint32_t size, uint32_t code_page,
                           const blob_methods ***blob);
    any_function *between[8];
    int32_t (*create_reflection)(void *self, const peer_buffer *object, const guid *id,
                                 const unknown_methods ***reflection);
} utils_methods;

typedef struct assembler_methods {
    unknown_methods unknown;
    int32_t (*assemble)(void *self, const blob_methods **text, const result_methods ***result);
} assembler_methods;

typedef int32_t create_instance_call(const guid *class_id, const guid *id, void *object);

static const compiler_methods **compiler;
static const utils_methods **utils;
static const assembler_methods **assembler;

static void load(void *library) {
    create_instance_call *create = (create_instance_call *)find_function(library, "DxcCreateInstance");
    if (create(&compiler_class, &compiler3_id, (void *)&compiler) < 0)
        die(dxc.name, "it has no IDxcCompiler3");
    if (create(&utils_class, &utils_id, (void *)&utils) < 0)
        die(dxc.name, "it has no IDxcUtils");
    if (create(&assembler_class, &assembler_id, (void *)&assembler) < 0)
        die(dxc.name, "it has no IDxcAssembler");
}

const peer dxc = {.name = "DXC", .load = load};

/* NULL if the operation failed. */
static const blob_methods **output_of(const result_methods **result) {
    int32_t status;
    const blob_methods **blob = NULL;
    return (*result)->status(result, &status) < 0 || status < 0 || (*result)->output(result, &blob) < 0
               ? NULL
               : blob;
}

static bool take_text(const result_methods **result, const ush_writer *copy) {
    const blob_methods **blob = output_of(result);
    if (!blob)
        return false;
    const char *text = (*blob)->data(blob);
    size_t size = (*blob)->size(blob);
    /* A text blob's size counts its NUL. */
    if (size && !text[size - 1])
        size--;
    /* dxc -dumpbin, whose output is the reference, adds a line end to this text. */
    bool copied = !copy || (copy->write(copy->user, text, size) && copy->write(copy->user, "\n", 1));
    (*blob)->unknown.release(blob);
    return copied;
}

bool dxc_list(const input *file, const ush_writer *copy) {
    const result_methods **result;
    if ((*compiler)->disassemble(compiler, &(peer_buffer){file->data, file->size, 0}, &result_id, &result) <
        0)
        return false;
    bool listed = take_text(result, copy);
    (*result)->unknown.release(result);
    return listed;
}

/* The third byte of a program's header is its kind. */
static bool is_library(const input *file) {
    enum { KIND_LIBRARY = 6 };
    ush_container container;
    ush_part part;
    return !ush_container_open(file->data, file->size, &container, NULL) &&
           ush_container_find(&container, "DXIL", &part) && part.size > 2 &&
           ((const uint8_t *)part.data)[2] == KIND_LIBRARY;
}

bool dxc_reflect(const input *file, const ush_writer *copy) {
    (void)copy;
    const guid *id = is_library(file) ? &library_reflection_id : &shader_reflection_id;
    const unknown_methods **reflection;
    if ((*utils)->create_reflection(utils, &(peer_buffer){file->data, file->size, 0}, id, &reflection) < 0)
        return false;
    (*reflection)->release(reflection);
    return true;
}

bool dxc_assemble(const input *file, const ush_writer *copy) {
    enum { CODE_PAGE_UTF8 = 65001 };
    const blob_methods **text, **binary = NULL;
    const result_methods **result;
    if ((*utils)->borrow_blob(utils, file->listing.data, (uint32_t)file->listing.size, CODE_PAGE_UTF8,
                              &text) < 0)
        return false;
    if ((*assembler)->assemble(assembler, text, &result) >= 0) {
        binary = output_of(result);
        (*result)->unknown.release(result);
    }
    (*text)->unknown.release(text);
    if (!binary)
        return false;
    bool copied = !copy || copy_assembled((*binary)->data(binary), (*binary)->size(binary), copy);
    (*binary)->unknown.release(binary);
    return copied;
}
