/* Finds the subobjects that serve each export of the Direct3D libraries in a stage list, by the rules under
 * "Subobject association behavior" in Raytracing.md. An application can still override them. */
#ifndef USH_PIPELINE_ASSOCIATIONS_H
#define USH_PIPELINE_ASSOCIATIONS_H

#include "base/table.h"
#include "pipeline/stages.h"
#include "unshade/parts.h"

typedef enum subobject_role {
    ROLE_GLOBAL_ROOT,
    ROLE_LOCAL_ROOT,
    ROLE_SHADER_CONFIG,
    ROLE_PIPELINE_CONFIG,
    ROLE_COUNT
} subobject_role;

/* A stronger association displaces a weaker one. */
typedef enum association_strength {
    ASSOCIATION_NONE,
    ASSOCIATION_DECLARED, /* The subobject is in the export's library, and no association there names it. */
    ASSOCIATION_DEFAULT,  /* By an association with no exports. */
    ASSOCIATION_EXPLICIT  /* With the export, or with a hit group that holds it. */
} association_strength;

typedef struct association {
    const ush_subobject *subobject;
    const ush_subobject *rival; /* One as strong, with another definition. It is then unclear which serves. */
    association_strength strength;
} association;

typedef struct export_associations {
    association roles[ROLE_COUNT];
    /* The name of a subobject that is associated with it, and that no library here defines. */
    const char *undefined;
} export_associations;

typedef struct library_names {
    const ush_reflection *reflection; /* NULL for the names of all the libraries together. */
    uint32_t first_stage;
    string_set exports;    /* The values are places in the stage list. */
    string_set subobjects; /* The values are places in `all_subobjects`. */
} library_names;

typedef struct placed_subobject {
    const ush_subobject *subobject;
    uint32_t library;
} placed_subobject;

/* Everything here is in scratch memory. */
typedef struct associations {
    export_associations *stages; /* One for each in the stage list. NULL if no shader has subobjects. */
    VECTOR(placed_subobject) all_subobjects;
    library_names *libraries, everywhere; /* By the shader's place in the pipeline. */
} associations;

bool ushi_resolve_associations(job *work, const stage_list *list, associations *found);

/* The subobject that serves a stage. NULL if there is none, or if it is unclear which. */
const ush_subobject *ushi_serving_subobject(const associations *found, uint32_t stage, subobject_role role);
/* The same for ROLE_GLOBAL_ROOT or ROLE_LOCAL_ROOT, and also NULL if the root signature is damaged. */
const ush_root_signature *ushi_serving_root_signature(const associations *found, uint32_t stage,
                                                      subobject_role role);

/* The stage that a library means by a name: its own export, or else another's. USH_NONE if there is none. */
uint32_t ushi_find_export(const associations *found, uint32_t library, const char *name);
/* Whether two subobjects of one role say the same. */
bool ushi_same_definition(const ush_subobject *a, const ush_subobject *b);

#endif
