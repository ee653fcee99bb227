#include "dxil/verify/claims.h"

#include "container/agreement.h"
#include "container/parts/signature.h"
#include "dxil/assemble/deriver.h"

claim_list ushi_dxil_resource_claims(job *work, view part, const dxil_metadata *metadata,
                                     resource_detail detail) {
    claim_list list = {.part = part};
    for (uint32_t i = 0; i < metadata->resources.count; i++) {
        const dxil_resource *resource = &metadata->resources.items[i];
        add_claim(work, &list,
                  (claim){"", resource->register_class, resource->space, resource->first_register,
                          range_upper_bound(resource->first_register, resource->count),
                          detail >= WITH_SHAPES ? stored_shape(resource) : 0,
                          detail >= WITH_IDS ? resource->id : 0});
    }
    return list;
}

claim_list ushi_dxil_signature_claims(job *work, view part, tuple signature) {
    claim_list list = {.part = part};
    for (uint32_t i = 0; i < signature.count && !work->status; i++) {
        dxil_element element = ushi_dxil_element(signature, i);
        bool has_register = element.first_row != USH_NONE;
        uint32_t mask = ((1U << MIN(element.columns, 4)) - 1) << (element.first_column & 3);
        /* If there are more indexes than registers, each index still gets a row, all in the first register.
         */
        uint32_t count = MAX(element.semantic_indexes.count, 1), step = count == element.rows;
        for (uint32_t row = 0; row < count && list.claims.count <= MAX_SIGNATURE_ROWS && !work->status; row++)
            add_claim(work, &list,
                      (claim){element.semantic,
                              element.semantic_indexes.count ? tuple_u32(element.semantic_indexes, row) : 0,
                              element.stream, has_register ? element.first_row + row * step : USH_NONE,
                              has_register ? mask : 0, 0, 0});
    }
    return list;
}

/* Letter case means nothing in a semantic. Claims may share a long name, so only its start counts. */
static uint64_t claim_key(claim_kind kind, const claim *each) {
    enum { COMPARED_LENGTH = 256 };
    const uint32_t numbers[] = {each->type, each->space, each->first, each->extent, each->shape, each->id};
    char name[COMPARED_LENGTH];
    size_t length = 0;
    for (; length < COMPARED_LENGTH && each->name[length]; length++)
        name[length] = (char)(each->name[length] | (kind == CLAIM_ROW ? 0x20 : 0));
    return hash_bytes(hash_bytes(1, numbers, sizeof numbers), name, length);
}

static bool refuse_claim(job *work, claim_kind kind, const claim *unmatched, view maker, view other,
                         uint64_t offset) {
    const char *has = part_name(maker), *lacks = part_name(other);
    if (kind == CLAIM_FUNCTION)
        return INCONSISTENT(work, offset, "%.4s has the %s function \"%.64s\", which %.4s lacks", has,
                            ushi_shader_kind_name(unmatched->type), unmatched->name, lacks);
    if (kind == CLAIM_RESOURCE)
        return INCONSISTENT(
            work, offset, "%.4s has a resource at %c%d in space %u, but %.4s has no such resource there", has,
            "tubs?"[MIN(unmatched->type, CLASS_COUNT)], (int)unmatched -> first, unmatched -> space, lacks);
    if (unmatched->first == USH_NONE)
        return INCONSISTENT(work, offset, "%.4s has the semantic %.64s, which %.4s lacks", has,
                            unmatched->name, lacks);
    return INCONSISTENT(work, offset,
                        "%.4s has the semantic %.64s%u in register %u with mask 0x%x, but %.4s does not", has,
                        unmatched->name, unmatched->type, unmatched->first, unmatched->extent, lacks);
}

/* NULL if `other` makes all of the list's claims too. */
static const claim *find_unmatched_claim(job *work, claim_kind kind, const claim_list *list,
                                         const claim_list *other) {
    key_map made = {0};
    for (uint32_t i = 0; i < other->claims.count; i++)
        if (!ushi_key_map_set(&made, &work->scratch, claim_key(kind, &other->claims.items[i]), i))
            return NULL;
    for (uint32_t i = 0; i < list->claims.count; i++)
        if (ushi_key_map_get(&made, claim_key(kind, &list->claims.items[i])) == USH_NONE)
            return &list->claims.items[i];
    return NULL;
}

static bool are_equal_in_order(claim_kind kind, const claim_list *first, const claim_list *second) {
    if (first->claims.count != second->claims.count)
        return false;
    for (uint32_t i = 0; i < first->claims.count; i++)
        if (claim_key(kind, &first->claims.items[i]) != claim_key(kind, &second->claims.items[i]))
            return false;
    return true;
}

bool ushi_dxil_compare_claims(job *work, claim_kind kind, const claim_list *program,
                              const claim_list *other) {
    if (work->status || are_equal_in_order(kind, program, other))
        return !work->status;
    const claim *unmatched = find_unmatched_claim(work, kind, program, other);
    if (unmatched)
        return refuse_claim(work, kind, unmatched, program->part, other->part, other->part.origin);
    unmatched = find_unmatched_claim(work, kind, other, program);
    return unmatched ? refuse_claim(work, kind, unmatched, other->part, program->part, other->part.origin)
                     : !work->status;
}
