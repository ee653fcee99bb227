/* A claim is one resource, signature row or function that a program or a part declares. Compilers order and
 * lay these out in different ways, so they are put in one form before two lists are compared. */
#ifndef USH_DXIL_VERIFY_CLAIMS_H
#define USH_DXIL_VERIFY_CLAIMS_H

#include "dxil/read/programs.h"

typedef enum claim_kind { CLAIM_RESOURCE, CLAIM_ROW, CLAIM_FUNCTION } claim_kind;

/* What does not apply to a kind is zero. */
typedef struct claim {
    const char *name; /* A row's semantic, or a function's name. */
    uint32_t type;    /* A resource_class, a semantic index, or a shader_kind. */
    uint32_t space;   /* Or a row's stream. */
    uint32_t first;   /* The register, or USH_NONE. */
    uint32_t extent;  /* A resource's last register, or a row's mask. */
    uint32_t shape;   /* A resource_shape. */
    uint32_t id;      /* A resource's, within its class. */
} claim;

typedef struct claim_list {
    view part; /* The part that makes these claims. */
    VECTOR(claim) claims;
} claim_list;

/* How much a part says of each resource. Each includes the one before. */
typedef enum resource_detail { WITH_REGISTERS, WITH_SHAPES, WITH_IDS } resource_detail;

claim_list ushi_dxil_resource_claims(job *work, view part, const dxil_metadata *metadata,
                                     resource_detail detail);
claim_list ushi_dxil_signature_claims(job *work, view part, tuple signature);

static inline void add_claim(job *work, claim_list *list, claim added) {
    (void)VECTOR_PUSH(&work->scratch, &list->claims, added);
}

/* Refuses the first claim that only one of the two makes. `other` describes `program`. */
bool ushi_dxil_compare_claims(job *work, claim_kind kind, const claim_list *program, const claim_list *other);

/* ---- agreement.c ---- */

/* Checks that each part that describes the code agrees with it. `programs` is indexed by ush_dxil_program;
 * one that is absent, or is plain LLVM, has no `part.data`. */
bool ushi_dxil_check_agreement(job *work, const container *box, const dxil_program *programs);
/* Checks that STAT or ILDB declares what the code does. */
bool ushi_dxil_check_other_program(job *work, const dxil_program *code, const dxil_program *other);

#endif
