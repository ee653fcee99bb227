/* Builds a container around a module, with the same parts as DXC's assembler writes, in the same order. */
#include "dxil/assemble/assemble.h"

#include "base/text/text.h"
#include "container/parts/small_parts.h"
#include "dxil/assemble/derive.h"
#include "dxil/dxil.h"
#include "dxil/read/programs.h"
#include "dxil/read/subobjects.h"
#include "llvm/parse/parse.h"
#include "llvm/write/write.h"

typedef struct assembler {
    job *job;
    llvm_module module;
    dxil_metadata metadata;
    view bitcode; /* Has no `data` if the module changed since it was last written. */
    uint32_t validator;
    const container *original; /* Or NULL. */
    part_list parts;
} assembler;

static bool set_validator_version(llvm_module *module, uint32_t version) {
    const uint32_t numbers[] = {ushi_llvm_integer_node(module, 32, version >> 8),
                                ushi_llvm_integer_node(module, 32, version & 0xff)};
    uint32_t node = ushi_llvm_tuple_node(module, numbers, COUNT_OF(numbers));
    return ushi_llvm_set_named_metadata(module, "dx.valver", &node, 1);
}

static bool read_module(assembler *self, const source_text *listing, view bitcode) {
    static const char *const required[] = {"dx.version", "dx.shaderModel", "dx.entryPoints"};
    job *work = self->job;
    if (listing ? !ushi_llvm_parse(work, listing, &self->module)
                : !ushi_llvm_read(&self->module, &work->scratch, bitcode, 0))
        return false;
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (!named_tuple(&self->module, required[i]).count)
            return MALFORMED(work, USH_NO_OFFSET, "the module is not DXIL: it has no !%s", required[i]);
    /* Input bitcode is reused unless the module changes, so that its hash stays. LLVM's wrapper header is not
     * kept. */
    if (!listing && view_u8(bitcode, 0) == 'B')
        self->bitcode = bitcode;
    self->validator = ushi_dxil_validator_version(&self->module);
    return !work->status && ushi_dxil_read_metadata(work, &self->module, &self->metadata);
}

static bool write_bitcode(assembler *self) {
    return self->bitcode.data ||
           (!self->job->status && ushi_llvm_write(self->job, &self->module, 0, &self->bitcode));
}

static void invalidate_bitcode_if(assembler *self, bool has_changed) {
    if (has_changed)
        self->bitcode = (view){0};
}

static bool add_root_signature(assembler *self) {
    tuple named = named_tuple(&self->module, "dx.rootSignature");
    if (!named.count || self->metadata.kind == SHADER_LIBRARY)
        return true;
    view bytes = ushi_dxil_root_signature_bytes(tuple_child(named, 0));
    invalidate_bitcode_if(self, ushi_llvm_remove_named_metadata(&self->module, "dx.rootSignature"));
    return bytes.data && ushi_parts_set(self->job, &self->parts, "RTS0", bytes);
}

static bool add_derived_parts(assembler *self) {
    llvm_module *module = &self->module;
    if (!ush_llvm_find_named_metadata(module, "dx.valver"))
        invalidate_bitcode_if(self, set_validator_version(module, self->validator));
    bool is_library = self->metadata.kind == SHADER_LIBRARY;
    if (is_library && self->original && !ushi_dxil_carry_subobjects(self->job, self->original, module))
        return false;
    if (self->job->status || !ushi_dxil_derive_parts(self->job, &self->metadata, &self->parts) ||
        (self->original && !ushi_dxil_keep_unaffected_parts(self->job, self->original, &self->parts)))
        return false;
    invalidate_bitcode_if(self, is_library && ushi_llvm_remove_named_metadata(module, "dx.subobjects"));
    return add_root_signature(self);
}

static bool add_code(assembler *self, const char *name) {
    return write_bitcode(self) &&
           ushi_dxil_store_bitcode(self->job, &self->metadata, self->bitcode, name, &self->parts);
}

static bool add_programs(assembler *self) {
    if (ushi_llvm_has_debug_info(&self->module) && !add_code(self, "ILDB"))
        return false;
    invalidate_bitcode_if(self, ushi_dxil_strip_debug_info(&self->module));
    return add_code(self, "DXIL") &&
           (!self->original || ushi_dxil_strip_as_original(self->job, self->original, &self->parts));
}

/* Adds ILDN, which names the debug file after the hash: 32 hexadecimal digits and ".pdb". */
static bool add_debug_name(assembler *self, view hash) {
    enum { NAME_AT = 4, NAME_LENGTH = 36, PART_SIZE = 44 };
    char *part = arena_zeroed(&self->job->scratch, PART_SIZE + TEXT_RESERVE);
    if (!part)
        return false;
    store32(part, NAME_LENGTH << 16);
    char *at = part + NAME_AT;
    for (size_t i = HASH_DIGEST_AT; i < HASH_PART_SIZE; i += 4)
        at = ushi_put_hex(at, swap32(view_u32(hash, i)), 8, LOWER_HEX);
    memset(PUT_LITERAL(at, ".pdb"), 0, PART_SIZE - NAME_AT - NAME_LENGTH);
    return ushi_parts_set(self->job, &self->parts, "ILDN", (view){(uint8_t *)part, PART_SIZE, 0});
}

static bool add_hash(assembler *self) {
    bool has_hash = self->original ? ushi_container_find(self->original, "HASH").data != NULL
                                   : self->validator >= VERSION_OF(1, 5);
    bool needs_name =
        !self->original && self->validator >= VERSION_OF(1, 1) && ushi_parts_find(&self->parts, "ILDB");
    bool with_source = !self->original || hash_includes_source(ushi_container_find(self->original, "HASH"));
    view hash;
    return (!has_hash && !needs_name) ||
           (ushi_dxil_hash(self->job, &self->parts, with_source, &hash) &&
            (!needs_name || add_debug_name(self, hash)) &&
            (!has_hash || ushi_parts_set(self->job, &self->parts, "HASH", hash)));
}

/* Adds STAT. This changes the module, so it comes last. Validator version 0.0 tells a reader that the
 * metadata is not restricted to what an older validator allows. */
static bool add_reflection(assembler *self) {
    job *work = self->job;
    if (!set_validator_version(&self->module, 0))
        return false;
    if (!self->original)
        return ushi_dxil_store_module(work, &self->metadata, OMIT_BODIES, "STAT", &self->parts);
    if (!ushi_dxil_find_program(self->original, USH_DXIL_REFLECTION).data &&
        !ushi_parts_find(&self->parts, "ILDB"))
        return true;
    return ushi_dxil_carry_reflection(work, self->original, &self->module, &self->metadata) &&
           ushi_dxil_store_with_used_marks(work, &self->module, &self->metadata, &self->parts);
}

/* Unlisted parts go at the stars, in their old order. PRIV is last, because only its size need not be a
 * multiple of four. */
static bool put_in_order(job *work, part_list *parts) {
    static const char order[] = "SFI0 VERS ISG1 OSG1 PSG1 PSV0 RDAT RTS0 ILDB STAT ILDN HASH DXIL **** PRIV";
    part_list sorted = {0};
    if (!VECTOR_RESERVE(&work->scratch, &sorted, parts->count))
        return false;
    for (size_t at = 0; at < sizeof order; at += 5) {
        for (uint32_t i = 0; i < parts->count; i++) {
            const char *name = parts->items[i].name;
            if (order[at] == '*' ? !is_part_among(name, order) || *name == '*'
                                 : memcmp(name, order + at, 4) == 0)
                sorted.items[sorted.count++] = parts->items[i];
        }
    }
    *parts = sorted;
    return true;
}

static bool make_parts(assembler *self) {
    return add_derived_parts(self) && add_programs(self) && add_hash(self) && add_reflection(self) &&
           (!self->original || ushi_dxil_carry_parts(self->job, self->original, &self->parts)) &&
           put_in_order(self->job, &self->parts);
}

static bool make_parts_from_original(assembler *self, view like, container *original) {
    job *work = self->job;
    /* From here on, an error's offset is in the original, not in the listing. */
    work->source = (view){0};
    self->module.origin = USH_NO_OFFSET;
    if (!ushi_container_open(work, like, original))
        return false;
    if (!ushi_dxil_find_code(original, USH_DXIL_CODE).data)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the original has no DXIL program");
    self->original = original;
    if (write_bitcode(self) && ushi_dxil_is_unedited(work, original, self->bitcode))
        return ushi_parts_list(work, original, &self->parts);
    return !work->status &&
           ushi_dxil_may_replace_program(work, ushi_dxil_find_code(original, USH_DXIL_CODE)) &&
           make_parts(self);
}

bool ushi_dxil_assemble(job *work, const source_text *listing, view bitcode, view like, view *written) {
    assembler self = {.job = work};
    container original;
    if (!read_module(&self, listing, bitcode) || !ushi_dxil_check_calls(work, &self.metadata, like))
        return false;
    if (work->options->warn && listing && !like.size)
        ushi_dxil_warn_of_losses(work, listing, &self.metadata);
    return (like.size ? make_parts_from_original(&self, like, &original) : make_parts(&self)) &&
           ushi_container_write(work, &self.parts, written);
}
