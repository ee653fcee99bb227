/* Every verb on a DXIL container, whose bitcode is mutated a record at a time.
 * Seeds: dxil/%.dxil embedded/%.dxil
 */
#include "dxil_checks.h"

#include "container/program.h"
#include "llvm/bitstream/bit_writer.h"
#include "llvm/bitstream/bitstream.h"
#include "llvm/print/print.h"
#include "llvm/read/read.h"
#include "llvm/write/write.h"

#include <unshade/container.h>
#include <unshade/edit.h>

/* ---- Mutating ---- */

typedef struct mutator {
    bitstream in;
    bit_writer out;
    uint64_t dice;
    uint32_t record_count, victim;
} mutator;

static void write_record(bit_writer *out, uint32_t code, const uint64_t *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_field(out, fields[i]);
    ushi_end_record(out, code);
}

static void write_mutant(mutator *self, const bit_record *record) {
    uint64_t *dice = &self->dice;
    size_t count = record->count, chosen = roll(dice, count + !count);
    switch (roll(dice, 16)) {
    case 0: return;
    case 1: write_record(&self->out, record->code, record->fields, count); break;
    case 2: write_record(&self->out, (uint32_t)roll(dice, 50), record->fields, count); return;
    case 3: count = chosen; break;
    default:
        for (size_t i = 0; i < count; i++) {
            uint64_t field = record->fields[i == chosen && !roll(dice, 4) ? roll(dice, count) : i];
            if (i == chosen && !roll(dice, 8))
                add_field(&self->out, field);
            add_field(&self->out, i == chosen ? nearby_number(dice, field) : field);
        }
        count = 0;
    }
    write_record(&self->out, record->code, record->fields, count);
}

static void copy_block(mutator *self, bit_block *block) {
    const bit_record *record = &self->in.record;
    bit_block child;
    for (bit_entry entry; (entry = ushi_bitstream_next(&self->in, block, &child)) != ENTRY_END;) {
        if (entry == ENTRY_RECORD && self->record_count++ == self->victim)
            write_mutant(self, record);
        else if (entry == ENTRY_RECORD && (block->id != BLOCK_MODULE || record->code != MODULE_VERSION))
            write_record(&self->out, record->code, record->fields, record->count);
        else if (entry == ENTRY_BLOCK && child.id == BLOCK_INFO)
            ushi_read_block_info(&self->in, &child);
        else if (entry == ENTRY_BLOCK && self->out.depth == MAX_OPEN_BLOCKS)
            skip_block(&self->in, &child);
        else if (entry == ENTRY_BLOCK) {
            ushi_begin_block(&self->out, child.id);
            copy_block(self, &child);
        }
    }
    ushi_end_block(&self->out);
}

static bool copy_module(mutator *self, job *work, view bitcode) {
    bit_block top, module;
    if (ushi_bitstream_open(&self->in, work, bitcode, &top) &&
        ushi_bitstream_next(&self->in, &top, &module) == ENTRY_BLOCK &&
        ushi_bit_writer_begin(&self->out, work, 255, bitcode.size))
        copy_block(self, &module);
    return self->record_count && !work->status;
}

static void mutate_program(job *work, const ush_shader *shader, ush_part part, uint64_t dice,
                           ush_buffer *out) {
    enum { WORD_COUNT_AT = 4, BITCODE_OFFSET_AT = 16, BITCODE_SIZE_AT = 20, HEADER_SIZE = 24 };
    program_part header;
    mutator counter = {.victim = USH_NONE}, self = {.dice = dice};
    if (!ushi_program_open(work, (view){part.data, part.size, 0}, &header) ||
        !copy_module(&counter, work, header.bitcode))
        return;
    self.victim = (uint32_t)roll(&self.dice, counter.record_count);
    uint32_t size = copy_module(&self, work, header.bitcode) ? self.out.bytes.count : 0;
    uint8_t *bytes = arena_alloc(&work->scratch, HEADER_SIZE + size);
    if (!size || !bytes)
        return;
    memcpy(bytes, part.data, HEADER_SIZE);
    memcpy(bytes + HEADER_SIZE, self.out.bytes.items, size);
    store32(bytes + WORD_COUNT_AT, (HEADER_SIZE + size) / 4);
    store32(bytes + BITCODE_OFFSET_AT, 16);
    store32(bytes + BITCODE_SIZE_AT, size);
    ush_set_part(NULL, shader, part.name, bytes, HEADER_SIZE + size, ush_buffer_writer(out), NULL);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char *const programs[] = {"DXIL", "DXIL", "STAT", "ILDB"};
    uint64_t dice = seed;
    ush_container box;
    ush_part part;
    ush_shader *shader = NULL;
    ush_buffer mutant = {0};
    if (roll(&dice, 6) && !ush_container_open(data, size, &box, NULL) &&
        (ush_container_find(&box, programs[roll(&dice, 4)], &part) ||
         ush_container_find(&box, "DXIL", &part)) &&
        !ush_open(NULL, data, size, &shader, NULL)) {
        job work;
        ushi_job_begin(&work, fuzz_context(), NULL);
        mutate_program(&work, shader, part, dice, &mutant);
        ushi_job_end(&work);
    }
    ush_close(shader);
    if (mutant.size && mutant.size <= room)
        memcpy(data, mutant.data, size = mutant.size);
    else
        size = LLVMFuzzerMutate(data, size, size ? size : room);
    ush_buffer_free(&mutant);
    return size;
}

/* ---- Checking ---- */

static bool read_and_print(job *work, view bitcode, llvm_module *module, ush_buffer *printed) {
    text out;
    return ushi_llvm_read(module, &work->scratch, bitcode, 0) &&
           ushi_text_open(&out, work, ush_buffer_writer(printed), 0) &&
           ushi_llvm_print(module, &out, (llvm_commenter){0}) && ushi_text_flush(&out);
}

/* Every edit writes the module again, and that alone must change nothing. */
static void check_rewriting(ush_part code) {
    job work;
    ush_error error;
    program_part header;
    llvm_module module;
    view written;
    ush_buffer before = {0}, after = {0};
    ushi_job_begin(&work, fuzz_context(), &error);
    if (ushi_program_open(&work, (view){code.data, code.size, 0}, &header) &&
        read_and_print(&work, header.bitcode, &module, &before) &&
        ushi_llvm_write(&work, &module, 0, &written))
        REQUIRE(read_and_print(&work, written, &module, &after) ? same_bytes(&before, &after)
                                                                : work.status == USH_ERROR_LIMIT,
                &error);
    ushi_job_end(&work);
    ush_buffer_free(&before);
    ush_buffer_free(&after);
}

/* A mutation seldom leaves the parts in agreement, but `verify` has read all of them before it says so. */
static bool is_readable(const ush_buffer *input, bool *agrees) {
    ush_buffer nothing = {0};
    ush_status status = fuzz_verb("verify", input->data, input->size, NULL, &nothing, NULL);
    ush_buffer_free(&nothing);
    *agrees = status != USH_ERROR_INCONSISTENT;
    return status == USH_OK || status == USH_ERROR_INCONSISTENT;
}

static void check_edit(const char *name, const ush_buffer *sound, bool agrees) {
    ush_buffer edited = {0}, nothing = {0};
    ush_error error;
    if (!fuzz_verb(name, sound->data, sound->size, NULL, &edited, NULL)) {
        ush_status status = fuzz_verb("verify", edited.data, edited.size, NULL, &nothing, &error);
        REQUIRE(status == USH_OK || status == USH_ERROR_LIMIT ||
                    (!agrees && status == USH_ERROR_INCONSISTENT),
                &error);
    }
    ush_buffer_free(&edited);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ush_buffer whole = {0}, listing = {0}, binary = {0};
    ush_container box;
    ush_part code;
    bool agrees;
    fuzz_every_verb(data, size);
    if (!ush_container_open(data, size, &box, NULL) && ush_container_find(&box, "DXIL", &code) &&
        !fuzz_verb("sign", data, size, NULL, &whole, NULL) && is_readable(&whole, &agrees) &&
        must_run("list", &whole, &listing)) {
        /* A module that names no DXIL version has a listing, but nothing to reflect. */
        if (strstr(listing.data, "\n!dx.version = "))
            must_run("reflect", &whole, &binary);
        check_rewriting(code);
        check_edit("strip", &whole, agrees);
        check_edit("rebind", &whole, agrees);
        /* The assembler checks types and operands that the reader, like LLVM's, takes on trust. */
        if (!fuzz_verb("assemble", listing.data, listing.size, NULL, &binary, NULL))
            check_assembled(&binary);
    }
    ush_buffer_free(&whole);
    ush_buffer_free(&listing);
    ush_buffer_free(&binary);
    return 0;
}
