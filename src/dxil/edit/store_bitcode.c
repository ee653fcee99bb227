/* Puts a program header in front of finished bitcode. Opening bare bitcode needs only this, so it has a file
 * of its own and does not link the bitcode writer. */
#include "dxil/edit/store.h"

bool ushi_dxil_store_bitcode(job *work, const dxil_metadata *metadata, view bitcode, const char *name,
                             part_list *parts) {
    enum { HEADER_WORDS = 6, MAGIC = 'D' | 'X' << 8 | 'I' << 16 | 'L' << 24, BITCODE_AFTER_MAGIC = 16 };
    tuple version = tuple_child(named_tuple(metadata->module, "dx.version"), 0);
    uint64_t size = HEADER_WORDS * 4 + round_up(bitcode.size, 4);
    /* DxilProgramHeader; container/program.h draws it. */
    const uint32_t header[HEADER_WORDS] = {metadata->kind << 16 | (metadata->model_major & 15) << 4 |
                                               (metadata->model_minor & 15),
                                           (uint32_t)(size / 4),
                                           MAGIC,
                                           tuple_u32(version, 0) << 8 | tuple_u32(version, 1),
                                           BITCODE_AFTER_MAGIC,
                                           (uint32_t)bitcode.size};
    uint8_t *bytes = arena_alloc(&work->scratch, size);
    if (work->status)
        return false;
    store32(bytes + size - 4, 0);
    for (size_t i = 0; i < HEADER_WORDS; i++)
        store32(bytes + i * 4, header[i]);
    memcpy(bytes + sizeof header, bitcode.data, bitcode.size);
    return ushi_parts_set(work, parts, name, (view){bytes, (size_t)size, 0});
}
