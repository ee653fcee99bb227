/* Carries over what a listing lacks from the original container that it was made from. */
#include "base/text/pieces.h"
#include "container/parts/runtime_data.h"
#include "dxil/assemble/assemble.h"
#include "dxil/assemble/derive.h"
#include "dxil/dxil.h"
#include "dxil/read/programs.h"
#include "dxil/read/subobjects.h"
#include "llvm/print/print.h"

/* Prints the module for comparison. Blocks' predecessors are left out, because assembling does not keep their
 * order. */
static bool print_without_comments(job *work, view bitcode, ush_writer writer) {
    const arena mark = work->scratch;
    llvm_module module;
    text out;
    if (ushi_llvm_read(&module, &work->scratch, bitcode, 0) && ushi_text_open(&out, work, writer, 0)) {
        for (uint32_t i = 0; i < module.blocks.count; i++)
            module.blocks.items[i].predecessor_count = 0;
        if (ushi_llvm_print(&module, &out, (llvm_commenter){0}))
            ushi_text_flush(&out);
    }
    ushi_release_scratch(work, &mark);
    return !work->status;
}

typedef struct comparison {
    text_pieces expected;
    uint32_t next_piece;
    span left; /* Of the piece before that. */
    uint64_t size;
    bool differs;
} comparison;

static bool compare_text(void *user, const void *bytes, size_t size) {
    comparison *self = user;
    self->size += size;
    self->differs |= self->size > self->expected.size;
    for (const char *at = bytes, *end = at + size; at < end && !self->differs;) {
        if (!self->left.length)
            self->left = self->expected.list.items[self->next_piece++];
        size_t length = MIN(self->left.length, (size_t)(end - at));
        self->differs = memcmp(at, self->left.data, length) != 0;
        self->left = (span){self->left.data + length, self->left.length - length};
        at += length;
    }
    return true;
}

/* Only one of the modules, and one of the texts, is in memory at a time. */
bool ushi_dxil_is_unedited(job *work, const container *original, view bitcode) {
    program_part before;
    comparison texts = {0};
    ush_context_options lifted;
    if (!ushi_dxil_open_program(work, ushi_dxil_find_code(original, USH_DXIL_DEBUG), &before))
        return false;
    if (same_part_bytes(before.bitcode, bitcode))
        return true;
    const ush_context_options *given = ushi_lift_output_limit(work, &lifted);
    void *owner = ushi_result_create(work, 0, &texts.expected.memory);
    bool is_compared =
        owner &&
        print_without_comments(work, before.bitcode, (ush_writer){ushi_keep_piece, &texts.expected}) &&
        print_without_comments(work, bitcode, (ush_writer){compare_text, &texts});
    ushi_result_discard(owner);
    work->options = given;
    return is_compared && !texts.differs && texts.size == texts.expected.size;
}

bool ushi_dxil_carry_subobjects(job *work, const container *original, llvm_module *module) {
    view part = ushi_container_find(original, "RDAT");
    ush_runtime_data data;
    if (!part.data || named_tuple(module, "dx.subobjects").count)
        return true;
    return ushi_runtime_data_read_subobjects(work, &work->scratch, part, &data) &&
           ushi_dxil_write_subobjects(module, &data);
}

static bool derive_original_parts(job *work, const container *original, part_list *parts) {
    dxil_program program;
    return ushi_dxil_load_program(work, ushi_dxil_find_code(original, USH_DXIL_DEBUG), 0, &program) &&
           ushi_dxil_carry_subobjects(work, original, &program.module) &&
           ushi_dxil_derive_parts(work, &program.metadata, parts);
}

bool ushi_dxil_keep_unaffected_parts(job *work, const container *original, part_list *parts) {
    /* Deriving from the original may fail on a fault that the edit repairs, so it runs in a job of its own.
     */
    job trial;
    ush_error error;
    part_list before = {0};
    ushi_job_begin_within(&trial, work, work->options, &error);
    for (uint32_t i = 0; i < parts->count; i++) {
        named_part *part = &parts->items[i];
        view kept = ushi_container_find(original, part->name);
        if (!kept.data || same_part_bytes(kept, part->bytes))
            continue;
        if (!before.count && !derive_original_parts(&trial, original, &before))
            break;
        const named_part *derived = ushi_parts_find(&before, part->name);
        if (derived && same_part_bytes(derived->bytes, part->bytes))
            part->bytes = kept;
    }
    ush_status status = ushi_job_end(&trial);
    return (status != USH_ERROR_MEMORY && status != USH_ERROR_LIMIT) || ushi_fail_as(work, &error);
}

bool ushi_dxil_strip_as_original(job *work, const container *original, part_list *parts) {
    part_list changed = {0};
    view draft;
    if (!ushi_dxil_find_program(original, USH_DXIL_DEBUG).data ||
        !ushi_dxil_find_program(original, USH_DXIL_CODE).data)
        return true;
    return ushi_dxil_strip(work, original->bytes, USH_STRIP_REFLECTION, &changed) &&
           (changed.count || (ushi_container_write(work, parts, &draft) &&
                              ushi_dxil_strip(work, draft, USH_STRIP_REFLECTION, parts)));
}

bool ushi_dxil_carry_parts(job *work, const container *original, part_list *parts) {
    static const char derived[] = "SFI0 ISG1 OSG1 PSG1 PSV0 RDAT ILDB STAT HASH DXIL";
    const part_list own = *parts;
    part_list offered = {0};
    if (!ushi_parts_list(work, original, &offered))
        return false;
    for (uint32_t i = 0; i < offered.count; i++) {
        named_part part = offered.items[i];
        if (!is_part_among(part.name, derived) && !ushi_parts_find(&own, part.name) &&
            !VECTOR_PUSH(&work->scratch, parts, part))
            return false;
    }
    return true;
}
