#include "dxil/edit/store.h"

#include "container/digest.h"
#include "container/parts/small_parts.h"
#include "llvm/write/write.h"

bool ushi_dxil_may_replace_program(job *work, view part) {
    program_part program;
    return !ushi_is_program(part) || (ushi_program_open(work, part, &program) &&
                                      (!bytes_after_bitcode(part, &program) ||
                                       LOSSY(work, USH_NO_OFFSET,
                                             "the original's program has %zu bytes after its bitcode, such "
                                             "as Xbox's compiler adds, and an edit loses them",
                                             bytes_after_bitcode(part, &program))));
}

bool ushi_dxil_store_module(job *work, const dxil_metadata *metadata, uint32_t flags, const char *name,
                            part_list *parts) {
    view bitcode;
    const named_part *old = ushi_parts_find(parts, name);
    return !work->status && (!old || ushi_dxil_may_replace_program(work, old->bytes)) &&
           ushi_llvm_write(work, metadata->module, flags, &bitcode) &&
           ushi_dxil_store_bitcode(work, metadata, bitcode, name, parts);
}

bool ushi_dxil_hash(job *work, const part_list *parts, bool with_source, view *hash) {
    const named_part *code = ushi_parts_find(parts, "DXIL"), *debug = ushi_parts_find(parts, "ILDB");
    with_source = debug && (with_source || !code);
    program_part program;
    uint8_t *bytes = arena_alloc(&work->scratch, HASH_PART_SIZE);
    if (!bytes || !ushi_program_open(work, (with_source ? debug : code)->bytes, &program))
        return false;
    store32(bytes, with_source);
    ushi_md5(program.bitcode, bytes + HASH_DIGEST_AT);
    *hash = (view){bytes, HASH_PART_SIZE, 0};
    return true;
}
