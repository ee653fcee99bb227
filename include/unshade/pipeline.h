/* Jobs on reflections, which work alike for every format: do stages fit together, what layout do they need,
 * what do their buffers look like in C, and what changed between two builds?
 *
 * A result owns all that it points to, and outlives the reflections. As in a reflection, a number that does
 * not apply is USH_NONE, and such a string is NULL. */
#ifndef UNSHADE_PIPELINE_H
#define UNSHADE_PIPELINE_H

#include "container.h"
#include "reflection.h"
#include "root_signature.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The shaders of one pipeline, in any order: all of one ush_api_family. */
typedef struct ush_pipeline {
    size_t size;
    uint32_t shader_count;
    const ush_reflection *const *shaders;
    /* Optional: what messages call each shader, such as its file's name. */
    const char *const *labels;
    /* Optional: for each shader, the entry point to take, or NULL for all that it has. */
    const char *const *entry_points;
    /* Optional, and only for ush_check: it must cover what the shaders bind. */
    const ush_root_signature *root_signature;
    const char *root_signature_label; /* Optional: what output calls it. */
    /* Optional, and only for ush_check: each shader's container, or zeros for one that has none. Without
     * `root_signature`, the root signatures that they embed must agree, and must cover the bindings. */
    const ush_container *containers;
} ush_pipeline;

/* One stage of a pipeline. */
typedef struct ush_pipeline_stage {
    uint32_t shader;      /* In the pipeline's `shaders`. */
    uint32_t entry_point; /* In that reflection's `entry_points`. */
    ush_stage stage;
    const char *name;
} ush_pipeline_stage;

#define USH_STAGE_BIT(stage) (UINT32_C(1) << (stage))

/* ---- Check ---- */

typedef enum ush_severity { USH_SEVERITY_NOTE, USH_SEVERITY_WARNING, USH_SEVERITY_ERROR } ush_severity;

/* Gives "note", "warning" or "error". */
USH_API const char *ush_severity_name(ush_severity severity);

typedef struct ush_finding_side {
    uint32_t stage;      /* In the findings' `stages`; USH_NONE for the root signature. */
    const char *subject; /* The variable, row or resource; NULL if this side lacks it. */
} ush_finding_side;

typedef struct ush_finding {
    ush_severity severity;
    const char *code; /* Such as "missing_output". Programs may rely on it, but not on the sentences. */
    const ush_finding_side *first, *second; /* In the order of the stages. */
    const char *message;                    /* Names both sides. It may hold any bytes of a shader's names. */
    const char *advice;                     /* What to change. */
    const char *rule; /* Where the API states the rule, such as a VUID. NULL for advice of our own. */
} ush_finding;

typedef struct ush_findings {
    uint32_t stage_count;
    const ush_pipeline_stage *const *stages; /* In the order that they run. */
    uint32_t count, error_count;
    const ush_finding *const *findings;
    uint32_t root_signature_shader; /* The shader whose embedded root signature was used, or USH_NONE. */
} ush_findings;

/* Checks each link between stages by its API's rules, and the bindings. A pipeline with faults still gives
 * USH_OK: see `error_count`. */
USH_API ush_status ush_check(ush_context *context, const ush_pipeline *pipeline,
                             const ush_findings **findings, ush_error *error);
/* Frees the result of ush_check. NULL is allowed. */
USH_API void ush_findings_free(const ush_findings *findings);

/* ---- Layout ---- */

typedef struct ush_layout_binding {
    const char *name;       /* As the first stage that declares it has it. */
    ush_resource_kind kind; /* USH_RESOURCE_UNKNOWN for Vulkan's mutable descriptor. */
    char register_class;    /* 0 in Vulkan. */
    uint32_t set, binding;
    uint32_t count;           /* 0 when unbounded. */
    uint32_t stages;          /* USH_STAGE_BIT of each stage that binds it. */
    uint32_t descriptor_type; /* A VkDescriptorType. */
    uint32_t stage_flags;     /* VkShaderStageFlags */
    /* For a mutable descriptor: each VkDescriptorType that its VkMutableDescriptorTypeListEXT must hold. */
    uint32_t mutable_type_count;
    const uint32_t *mutable_types;
} ush_layout_binding;

/* A descriptor set, or a register space. */
typedef struct ush_layout_set {
    uint32_t set;
    uint32_t binding_count;
    const ush_layout_binding *const *bindings; /* By register class, then by binding. */
} ush_layout_set;

typedef struct ush_push_range {
    uint32_t offset, size; /* Multiples of 4. */
    uint32_t stages;
    uint32_t stage_flags; /* No stage is in two ranges. */
} ush_push_range;

typedef struct ush_layout {
    uint32_t stage_count;
    const ush_pipeline_stage *const *stages;
    uint32_t set_count;
    const ush_layout_set *const *sets; /* By number. A set with no bindings is left out. */
    uint32_t push_range_count;
    const ush_push_range *const *push_ranges;
    const ush_root_signature *root_signature; /* Direct3D only; ush_root_signature_print gives its HLSL. */
    /* The first of `stages` whose shader embeds a root signature, or a library's global one; or USH_NONE. */
    uint32_t embedding_stage;
    /* A sentence for each binding whose declarations were not all compared, and so may disagree. */
    ush_names not_compared;
} ush_layout;

typedef struct ush_layout_options {
    size_t size;
    bool used_only; /* Leave out what a stage declares but never uses. */
} ush_layout_options;

/* Merges the stages' bindings. Two kinds of descriptor that are both used at one Vulkan binding are
 * USH_ERROR_ARGUMENT, unless they are arrays over a heap; other conflicts are warnings. */
USH_API ush_status ush_merge_layout(ush_context *context, const ush_pipeline *pipeline,
                                    const ush_layout_options *options, const ush_layout **layout,
                                    ush_error *error);
/* Frees the result of ush_merge_layout. NULL is allowed. */
USH_API void ush_layout_free(const ush_layout *layout);

/* ---- Header ---- */

typedef struct ush_header_options {
    size_t size;
    const char *prefix; /* Begins every name at file scope, and is made an identifier. Default: "shader". */
    /* For several shaders: what follows the prefix in the names of each one's constants. Default: "shader0",
     * "shader1" and so on. */
    const char *const *shader_names;
} ush_header_options;

/* Writes a header for C11 and C++11, with a struct for each buffer, and constants for bindings and
 * workgroup sizes. */
USH_API ush_status ush_write_header(ush_context *context, const ush_reflection *reflection,
                                    const ush_header_options *options, ush_writer writer, ush_error *error);

/* Writes one header for several shaders, of any formats. A struct that they share is declared once. Unlike
 * structs of one name all stay, and those after the first gain a number. */
USH_API ush_status ush_write_shared_header(ush_context *context, const ush_reflection *const *reflections,
                                           uint32_t count, const ush_header_options *options,
                                           ush_writer writer, ush_error *error);

/* ---- Diff ---- */

typedef enum ush_change_kind {
    USH_CHANGE_ADDED,
    USH_CHANGE_REMOVED,
    USH_CHANGE_MOVED,
    USH_CHANGE_RETYPED,
    USH_CHANGE_RESIZED,
    USH_CHANGE_RENAMED,
    USH_CHANGE_ALTERED /* A value, such as a workgroup's size or a constant's default. */
} ush_change_kind;

typedef enum ush_change_subject {
    USH_SUBJECT_ENTRY_POINT,
    USH_SUBJECT_RESOURCE,
    USH_SUBJECT_PUSH_CONSTANTS,
    USH_SUBJECT_MEMBER,
    USH_SUBJECT_INPUT,
    USH_SUBJECT_OUTPUT,
    USH_SUBJECT_SPECIALIZATION_CONSTANT,
    USH_SUBJECT_HEAP_ACCESS,
    USH_SUBJECT_SHADER_RECORD,
    USH_SUBJECT_PAYLOAD,
    USH_SUBJECT_ROOT_SIGNATURE,
    USH_SUBJECT_SUBOBJECT,
    USH_SUBJECT_REQUIREMENT, /* What the device must have: a version, capability, extension or feature. */
    USH_SUBJECT_SHADER       /* The whole of it. */
} ush_change_subject;

/* These give the names that JSON records use, such as "moved" and "push_constants". */
USH_API const char *ush_change_kind_name(ush_change_kind kind);
USH_API const char *ush_change_subject_name(ush_change_subject subject);

typedef struct ush_change {
    ush_change_kind kind;
    ush_change_subject subject;
    bool breaks;                /* It breaks an application built for the old shader. */
    const char *path;           /* Such as "Scene.lights[].color". */
    const char *before, *after; /* In words, such as "offset 16"; NULL on the side that lacks it. */
    /* Where ush_check decided that it breaks: the code of its finding, and with which stage, such as
     * "narrow_output with a fragment shader". For an attribute or a render target, a phrase. Else NULL. */
    const char *reason;
} ush_change;

/* Something that could not be compared, so it may have changed. */
typedef struct ush_gap {
    ush_change_subject subject;
    const char *path;   /* NULL if the subject says it all. */
    const char *reason; /* Such as "the old file has no record of its members". */
} ush_gap;

typedef struct ush_changes {
    /* One is SPIR-V and the other is not. Their bindings and interfaces have no common numbers, so only the
     * bytes of their buffers are compared. */
    bool is_across_apis;
    uint32_t compared_buffer_count;
    uint32_t count, breaking_count;
    const ush_change *const *changes;
    uint32_t gap_count; /* Unless it is 0, a count of 0 above does not prove that the shaders agree. */
    const ush_gap *const *gaps;
} ush_changes;

/* Lists what changed between two builds of a shader, and which changes break an application that was built
 * for the old one. Shaders that differ still give USH_OK: see `breaking_count`. */
USH_API ush_status ush_diff(ush_context *context, const ush_reflection *before, const ush_reflection *after,
                            const ush_changes **changes, ush_error *error);
/* Frees the result of ush_diff. NULL is allowed. */
USH_API void ush_changes_free(const ush_changes *changes);

#ifdef __cplusplus
}
#endif
#endif
