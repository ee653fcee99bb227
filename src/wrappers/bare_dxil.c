/* DXIL with no container gets one. A program becomes its only part, so it lists as `dxc -dumpbin` lists it
 * bare. */
#include "dxil/edit/store.h"
#include "dxil/read/programs.h"
#include "wrappers/wrappers.h"
#include "llvm/bitstream/codes.h"

enum {
    /* LLVM's own header: its magic number, a version, the bitcode's offset and size, and a processor. */
    HEADER_OFFSET_AT = 8,
    HEADER_SIZE_AT = 12,
    HEADER_SIZE = 20,
    /* The first ten bits after the magic number, where an identification block opens. */
    OPENING_MASK = 0x3ff,
    IDENTIFICATION_OPENING = 13 << 2 | 1
};

#define NOT_DXIL "this is LLVM bitcode, but not DXIL: "

static bool is_bitcode(view input) {
    return input.size >= 4 && memcmp(input.data, BITCODE_MAGIC, 4) == 0;
}

static bool has_header(view input) {
    return view_u32(input, 0) == BITCODE_HEADER_MAGIC;
}

/* Text may have "DXIL" where a program does, but not the zeros of a program's version. */
bool ushi_bare_dxil_recognize(view input) {
    return is_bitcode(input) || has_header(input) ||
           (ushi_is_program(input) && view_u8(input, 1) == 0 && view_u8(input, 3) == 0);
}

static bool find_bitcode(job *work, view input, view *bitcode) {
    *bitcode = input;
    if (!has_header(input))
        return true;
    uint32_t offset = view_u32(input, HEADER_OFFSET_AT), size = view_u32(input, HEADER_SIZE_AT);
    if (offset < HEADER_SIZE || !view_holds(input, offset, size))
        return MALFORMED(work, input.origin, "the bitcode's header points outside the file's %zu bytes",
                         input.size);
    *bitcode = view_part(input, offset, size);
    return true;
}

static bool read_module(job *work, view bitcode, llvm_module *module) {
    if (is_bitcode(bitcode) && (view_u16(bitcode, 4) & OPENING_MASK) == IDENTIFICATION_OPENING)
        return FAIL(work, USH_ERROR_FORMAT, bitcode.origin,
                    NOT_DXIL "it is from an LLVM later than 3.7, and llvm-dis lists it");
    return ushi_llvm_read(module, &work->scratch, bitcode, SKIP_BODIES | SKIP_DETAIL) &&
           (is_dxil_module(module) ||
            FAIL(work, USH_ERROR_FORMAT, bitcode.origin, NOT_DXIL "it has no !dx.version"));
}

static bool add_bitcode(job *work, view input, part_list *parts) {
    view bitcode;
    llvm_module module;
    dxil_metadata metadata;
    return find_bitcode(work, input, &bitcode) && read_module(work, bitcode, &module) &&
           ushi_dxil_read_metadata(work, &module, &metadata) &&
           ushi_dxil_store_bitcode(work, &metadata, bitcode, "DXIL", parts);
}

static bool add_program(job *work, view input, part_list *parts) {
    program_part program;
    uint64_t size = (uint64_t)view_u32(input, 4) * 4;
    if (size > input.size)
        return MALFORMED(work, input.origin + 4, "the DXIL program is cut short: it has %zu of %llu bytes",
                         input.size, (unsigned long long)size);
    return ushi_program_open(work, input, &program) && ushi_parts_set(work, parts, "DXIL", input);
}

static bool keep_container(job *work, arena *memory, const part_list *parts, view *inside) {
    view written;
    void *kept = ushi_container_write(work, parts, &written) ? arena_alloc(memory, written.size) : NULL;
    if (kept)
        *inside = (view){memcpy(kept, written.data, written.size), written.size, 0};
    return kept != NULL;
}

bool ushi_bare_dxil_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside) {
    bool is_program = !is_bitcode(input) && !has_header(input);
    wrapper->kind = is_program ? USH_WRAPPER_DXIL_PROGRAM : USH_WRAPPER_BITCODE;
    part_list parts = {0};
    return (is_program ? add_program(work, input, &parts) : add_bitcode(work, input, &parts)) &&
           keep_container(work, memory, &parts, inside);
}

/* ---- A reflection file: the part STAT with its header, and for a library RDAT after it ---- */

static bool starts_with_part(view input, const char *name) {
    return input.size >= PART_HEADER_SIZE && memcmp(input.data, name, 4) == 0;
}

bool ushi_reflection_file_recognize(view input) {
    enum { PROGRAM_MAGIC_AT = PART_HEADER_SIZE + 8 };
    return starts_with_part(input, "STAT") && view_holds(input, PROGRAM_MAGIC_AT, 4) &&
           memcmp(input.data + PROGRAM_MAGIC_AT, "DXIL", 4) == 0 && !view_u8(input, PART_HEADER_SIZE + 1);
}

static bool take_part(job *work, view *rest, const char *name, part_list *parts) {
    size_t size = view_u32(*rest, 4);
    if (!view_holds(*rest, PART_HEADER_SIZE, size))
        return MALFORMED(work, rest->origin + 4, "truncated: part %s claims %zu bytes, but there are %zu",
                         name, size, rest->size - PART_HEADER_SIZE);
    view part = view_part(*rest, PART_HEADER_SIZE, size);
    *rest = view_part(*rest, PART_HEADER_SIZE + size, rest->size - PART_HEADER_SIZE - size);
    return ushi_parts_set(work, parts, name, part);
}

bool ushi_reflection_file_unwrap(job *work, arena *memory, view input, ush_wrapper *wrapper, view *inside) {
    (void)wrapper;
    part_list parts = {0};
    program_part program;
    if (!take_part(work, &input, "STAT", &parts) ||
        !ushi_program_open(work, parts.items[0].bytes, &program) ||
        (starts_with_part(input, "RDAT") && !take_part(work, &input, "RDAT", &parts)))
        return false;
    if (input.size)
        ushi_warn(work, input.origin, "what follows the reflection file's parts is not read");
    return keep_container(work, memory, &parts, inside);
}
