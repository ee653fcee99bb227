/* Takes out of a pipeline's declarations those at the registers of its local root signatures. Each export has
 * its own descriptors there, and a global root signature may not bind them too. */
#include "container/root_signature/check.h"
#include "pipeline/associations.h"
#include "pipeline/bindings.h"
#include "pipeline/family.h"

#include <stdlib.h>

typedef struct local_registers {
    job *job;
    associations associated;
    VECTOR(root_bindings) each; /* What one local root signature binds. */
    key_map numbers;            /* From a root signature's address to its place in `each`. */
    root_bindings all;
} local_registers;

static int by_first_register(const void *left, const void *right) {
    const root_binding *a = left, *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->space != b->space)
        return a->space < b->space ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

/* A search needs claims that do not overlap, and those of two signatures may. */
static void join_claims(root_bindings *claims) {
    if (!claims->count)
        return;
    qsort(claims->items, claims->count, sizeof *claims->items, by_first_register);
    root_binding *kept = claims->items;
    for (const root_binding *next = kept + 1; next < claims->items + claims->count; next++) {
        if (next->kind == kept->kind && next->space == kept->space && next->first <= kept->last)
            kept->last = MAX(kept->last, next->last);
        else
            *++kept = *next;
    }
    claims->count = (uint32_t)(kept - claims->items) + 1;
}

static bool add_local_signature(local_registers *self, const ush_root_signature *signature) {
    arena *memory = &self->job->scratch;
    root_bindings claims = {0};
    if (ushi_key_map_get(&self->numbers, (uintptr_t)signature) != USH_NONE)
        return true;
    if (!ushi_root_bindings_gather(self->job, signature, &claims))
        return false;
    for (uint32_t i = 0; i < claims.count; i++) {
        root_binding claim = claims.items[i];
        claim.visibility = VISIBILITY_ALL;
        if (!VECTOR_PUSH(memory, &self->all, claim))
            return false;
    }
    return ushi_key_map_set(&self->numbers, memory, (uintptr_t)signature, self->each.count) &&
           VECTOR_PUSH(memory, &self->each, claims);
}

static bool claims_part_of(const root_bindings *claims, const ush_resource *resource) {
    root_binding wanted = {.visibility = VISIBILITY_ALL,
                           .kind = range_kind_of(resource->register_class),
                           .space = resource->set,
                           .first = resource->binding,
                           .last = last_register(resource->binding, resource->count)};
    return ushi_root_bindings_find(claims, &wanted) != NULL;
}

/* A plain function takes the local root signature of the shader that calls it. */
static bool lacks_local_binding(const local_registers *self, const stage_list *list,
                                const declaration *declared) {
    const pipeline_stage *stage = &list->stages[declared->stage];
    if (!declared->use || has_unknown_uses(stage->reflection) || stage->place.stage == USH_STAGE_FUNCTION)
        return false;
    const ush_root_signature *own =
        ushi_serving_root_signature(&self->associated, declared->stage, ROLE_LOCAL_ROOT);
    uint32_t number = own ? ushi_key_map_get(&self->numbers, (uintptr_t)own) : USH_NONE;
    return number == USH_NONE || !claims_part_of(&self->each.items[number], declared->resource);
}

bool ushi_drop_local_bindings(job *work, const stage_list *list, merged_bindings *merged) {
    local_registers self = {.job = work};
    if (!ushi_resolve_associations(work, list, &self.associated))
        return false;
    for (uint32_t i = 0; i < self.associated.all_subobjects.count; i++) {
        const ush_subobject *subobject = self.associated.all_subobjects.items[i].subobject;
        if (subobject->kind == USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE && subobject->root_signature &&
            !add_local_signature(&self, subobject->root_signature))
            return false;
    }
    join_claims(&self.all);
    declarations *all = &merged->resources;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const declaration *next = &all->items[i];
        /* Only ray tracing stages, nodes and functions have local root signatures, and they come last. */
        if (next->stages < USH_STAGE_BIT(USH_STAGE_RAY_GENERATION) ||
            !claims_part_of(&self.all, next->resource))
            all->items[kept++] = *next;
        else if (lacks_local_binding(&self, list, next) &&
                 !VECTOR_PUSH(&work->scratch, &merged->stranded, *next))
            return false;
    }
    all->count = kept;
    return true;
}
