#include "container/root_signature/check.h"

#include "base/text/number.h"
#include "container/root_signature/syntax.h"

#include <stdlib.h>

/* Every flag up to SAMPLER_HEAP_INDEXED, and AllowLowTierReservedHwCbLimit, which has no name in HLSL. */
#define KNOWN_ROOT_FLAGS ((SAMPLER_HEAP_INDEXED * 2U - 1) | 1U << 31)
#define MIN_LOD_BIAS (-16.0f)
#define MAX_LOD_BIAS 15.99f

enum {
    DATA_VOLATILE = 1 << 1,
    DATA_STATIC_WHILE_SET_AT_EXECUTE = 1 << 2,
    DATA_STATIC = 1 << 3,
    DATA_FLAGS = DATA_VOLATILE | DATA_STATIC_WHILE_SET_AT_EXECUTE | DATA_STATIC,
    MAX_ANISOTROPY = 16,
    INFINITY_BITS = 0x7f800000
};

static int compare_claims(const void *first, const void *second) {
    const root_binding *a = first, *b = second;
    const uint32_t left[] = {a->visibility, a->kind, a->space, a->first, a->order},
                   right[] = {b->visibility, b->kind, b->space, b->first, b->order};
    for (size_t i = 0; i < COUNT_OF(left); i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

static bool add_claim(job *work, root_bindings *claims, root_binding claim, uint32_t count) {
    claim.last = last_register(claim.first, count == USH_NONE ? 0 : count);
    claim.order = claims->count;
    return !count || VECTOR_PUSH(&work->scratch, claims, claim);
}

static bool claim_parameter(job *work, root_bindings *claims, const ush_root_parameter *parameter) {
    root_binding claim = {.visibility = parameter->visibility,
                          .kind = parameter->kind == USH_ROOT_SRV   ? USH_RANGE_SRV
                                  : parameter->kind == USH_ROOT_UAV ? USH_RANGE_UAV
                                                                    : USH_RANGE_CBV,
                          .space = parameter->space,
                          .first = parameter->register_index,
                          .is_root_descriptor = parameter->kind >= USH_ROOT_CBV,
                          .is_constants = parameter->kind == USH_ROOT_CONSTANTS,
                          .record = parameter};
    if (parameter->kind != USH_ROOT_TABLE)
        return add_claim(work, claims, claim, 1);
    for (uint32_t i = 0; i < parameter->range_count; i++) {
        const ush_descriptor_range *range = parameter->ranges[i];
        claim.kind = range->kind;
        claim.space = range->space;
        claim.first = range->register_index;
        claim.record = range;
        if (!add_claim(work, claims, claim, range->count))
            return false;
    }
    return true;
}

bool ushi_root_bindings_gather(job *work, const ush_root_signature *signature, root_bindings *claims) {
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (!claim_parameter(work, claims, signature->parameters[i]))
            return false;
    for (uint32_t i = 0; i < signature->sampler_count; i++) {
        const ush_static_sampler *sampler = signature->samplers[i];
        root_binding claim = {.visibility = sampler->visibility,
                              .kind = USH_RANGE_SAMPLER,
                              .space = sampler->space,
                              .first = sampler->register_index,
                              .is_static_sampler = true,
                              .record = sampler};
        if (!add_claim(work, claims, claim, 1))
            return false;
    }
    if (claims->count)
        qsort(claims->items, claims->count, sizeof *claims->items, compare_claims);
    return true;
}

static bool overlap(const root_binding *a, const root_binding *b) {
    return a->visibility == b->visibility && a->kind == b->kind && a->space == b->space &&
           a->first <= b->last && b->first <= a->last;
}

const root_binding *ushi_root_bindings_find(const root_bindings *claims, const root_binding *wanted) {
    root_binding end = *wanted;
    end.first = wanted->last;
    end.order = UINT32_MAX;
    uint32_t low = 0;
    for (uint32_t high = claims->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_claims(&claims->items[middle], &end) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && overlap(&claims->items[low - 1], wanted) ? &claims->items[low - 1] : NULL;
}

typedef struct root_checker {
    job *job;
    const root_places *places;
    uint32_t version;
} root_checker;

static uint64_t text_offset_of(const root_checker *self, const void *record) {
    for (uint32_t i = 0; i < self->places->count; i++)
        if (self->places->items[i].record == record)
            return self->places->items[i].offset;
    return USH_NO_OFFSET;
}

static bool require(const root_checker *self, const void *record, bool holds, const char *complaint) {
    return holds || MALFORMED(self->job, text_offset_of(self, record), "%s", complaint);
}

static bool is_spellable(const root_argument *argument, uint32_t bits) {
    if (argument->kind == ROOT_FLOAT)
        return bits << 1 >> 1 <= INFINITY_BITS;
    if (argument->kind == ROOT_ENUM)
        return ush_d3d_name(argument->names, bits) != NULL;
    for (; argument->kind == ROOT_FLAGS && bits; bits &= bits - 1)
        if (!ush_d3d_name(argument->names, lowest_bit(bits)))
            return false;
    return true;
}

/* Refuses values that HLSL cannot spell. The parser never produces them, but a caller's structs may hold
 * them. */
static bool check_values(const root_checker *self, const root_clause *clause, const void *record,
                         uint32_t first_version_with_flags) {
    for (size_t i = 0; i < clause->argument_count; i++) {
        const root_argument *argument = &clause->arguments[i];
        uint32_t bits;
        memcpy(&bits, (const char *)record + argument->member, sizeof bits);
        if (!is_spellable(argument, bits) ||
            (argument->kind == ROOT_FLAGS && bits && self->version < first_version_with_flags))
            return MALFORMED(self->job, text_offset_of(self, record),
                             "%s cannot have %s = 0x%x in version %s", clause->keyword, argument->keyword,
                             bits, ush_d3d_name(USH_D3D_ROOT_VERSION, self->version));
    }
    return true;
}

static bool check_data_flags(const root_checker *self, const void *record, uint32_t flags) {
    uint32_t data = flags & DATA_FLAGS;
    return require(self, record, !(data & (data - 1)), "only one DATA_ flag may be given") &&
           require(self, record, !(flags & DATA_STATIC && flags & DESCRIPTORS_VOLATILE),
                   "DATA_STATIC cannot go with DESCRIPTORS_VOLATILE");
}

/* `next` is the table's first offset after the ranges so far. */
static bool check_range(const root_checker *self, const ush_descriptor_range *range, bool is_of_samplers,
                        uint64_t *next) {
    const uint64_t end = UINT64_C(1) << 32, start = range->offset == USH_NONE ? *next : range->offset;
    bool is_bounded = range->count != USH_NONE;
    *next = is_bounded ? start + range->count : end;
    return require(self, range, range->kind <= USH_RANGE_SAMPLER, "a descriptor range's type is not known") &&
           check_values(self, &ushi_root_range_clauses[range->kind], range, USH_ROOT_VERSION_1_1) &&
           require(self, range, (range->kind == USH_RANGE_SAMPLER) == is_of_samplers,
                   "a table cannot mix samplers with other descriptors") &&
           require(self, range, range->count != 0, "numDescriptors cannot be 0") &&
           require(self, range, start < end, "a range after an unbounded one needs an offset") &&
           require(self, range, !is_bounded || (uint64_t)range->register_index + range->count <= end,
                   "this range passes the last register") &&
           require(self, range, *next <= end, "this range passes the last offset that a table can have") &&
           require(self, range, !is_of_samplers || !(range->flags & DATA_FLAGS),
                   "samplers have no data, so they take no DATA_ flag") &&
           check_data_flags(self, range, range->flags);
}

static bool check_parameter(const root_checker *self, const ush_root_parameter *parameter) {
    if (!require(self, parameter, parameter->kind <= USH_ROOT_UAV, "a root parameter's type is not known") ||
        !check_values(self, &ushi_root_parameter_clauses[parameter->kind], parameter, USH_ROOT_VERSION_1_1))
        return false;
    uint64_t next = 0;
    for (uint32_t i = 0; parameter->kind == USH_ROOT_TABLE && i < parameter->range_count; i++)
        if (!check_range(self, parameter->ranges[i], parameter->ranges[0]->kind == USH_RANGE_SAMPLER, &next))
            return false;
    return parameter->kind < USH_ROOT_CBV || check_data_flags(self, parameter, parameter->flags);
}

static bool check_sampler(const root_checker *self, const ush_static_sampler *sampler) {
    return check_values(self, &ushi_root_sampler_clause, sampler, USH_ROOT_VERSION_1_2) &&
           require(self, sampler,
                   sampler->mip_lod_bias >= MIN_LOD_BIAS && sampler->mip_lod_bias <= MAX_LOD_BIAS,
                   "mipLODBias must be from -16 to 15.99") &&
           require(self, sampler, sampler->max_anisotropy <= MAX_ANISOTROPY,
                   "maxAnisotropy must be at most 16") &&
           require(self, sampler,
                   (sampler->filter & FILTER_REDUCTION) != FILTER_COMPARISON || sampler->comparison,
                   "a comparison filter cannot have COMPARISON_NONE");
}

static bool refuse_overlap(const root_checker *self, const root_binding *a, const root_binding *b) {
    uint64_t here = text_offset_of(self, a->record), there = text_offset_of(self, b->record);
    return MALFORMED(self->job, MAX(here, there), "%c%u in space %u is bound twice for the same stage",
                     ushi_root_range_clauses[a->kind].register_letter, MAX(a->first, b->first), a->space);
}

/* The claims for all stages sort first, so they are known not to overlap by the time that they are searched.
 */
static bool check_claims(const root_checker *self, const root_bindings *claims) {
    for (uint32_t i = 0; i < claims->count; i++) {
        const root_binding *claim = &claims->items[i];
        root_binding for_all = *claim;
        for_all.visibility = VISIBILITY_ALL;
        const root_binding *other = claim->visibility ? ushi_root_bindings_find(claims, &for_all) : NULL;
        if (i && overlap(claim - 1, claim))
            other = claim - 1;
        if (other)
            return refuse_overlap(self, claim, other);
        if (!require(self, claim->record, claim->space < FIRST_RESERVED_SPACE,
                     "the spaces from 4294967280 on are reserved for the system"))
            return false;
    }
    return true;
}

bool ushi_root_signature_check(job *work, const ush_root_signature *signature, const root_places *places) {
    root_checker self = {work, places, signature->version};
    root_bindings claims = {0};
    if (!require(&self, signature, ush_d3d_name(USH_D3D_ROOT_VERSION, signature->version) != NULL,
                 "the root signature's version is not known") ||
        !require(&self, signature, !(signature->flags & ~KNOWN_ROOT_FLAGS), "a root flag is not known"))
        return false;
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        if (!check_parameter(&self, signature->parameters[i]))
            return false;
    for (uint32_t i = 0; i < signature->sampler_count; i++)
        if (!check_sampler(&self, signature->samplers[i]))
            return false;
    return ushi_root_bindings_gather(work, signature, &claims) && check_claims(&self, &claims);
}
