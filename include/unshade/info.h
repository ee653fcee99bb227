/* What kind of file a shader is, and what its bytes are spent on. */
#ifndef UNSHADE_INFO_H
#define UNSHADE_INFO_H

#include "reflection.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ush_digest_state {
    USH_DIGEST_NOT_APPLICABLE, /* The format has none. */
    USH_DIGEST_VALID,
    USH_DIGEST_UNSIGNED, /* All zeros. */
    USH_DIGEST_BYPASS,   /* All ones or all twos: a mark that asks Direct3D to skip the check. */
    USH_DIGEST_WRONG,
    USH_DIGEST_DEBUG /* Right, but in the form that fxc gives a shader that needs the debug layer. */
} ush_digest_state;

/* "none", "valid", "unsigned", "bypass", "wrong" or "debug". */
USH_API const char *ush_digest_state_name(ush_digest_state state);

/* A container's part, or a run of SPIR-V instructions with one purpose. */
typedef struct ush_section {
    const char *name;
    uint64_t offset, size;
    uint32_t instruction_count; /* USH_NONE for a part. */
    bool is_debug;
} ush_section;

typedef struct ush_stage_entry {
    const char *name; /* NULL if the file does not record it. */
    ush_stage stage;
} ush_stage_entry;

/* As in a reflection, what does not apply is USH_NONE or NULL, and the result owns all it points to. */
typedef struct ush_info {
    ush_format format;
    uint64_t size;
    const char *version;  /* SPIR-V's "1.5" or "provisional"; a shader model such as "6.6". */
    const char *profile;  /* Such as "ps_6_6". */
    const char *producer; /* The tool that wrote it, with its version. */
    const char *contents; /* For a container that is not one shader, what it is, such as "root signature". */
    bool big_endian;
    uint32_t id_bound;
    ush_digest_state digest_state;
    uint8_t digest[16]; /* As stored. */
    uint32_t entry_point_count;
    const ush_stage_entry *const *entry_points;
    uint32_t section_count;
    const ush_section *const *sections;
    uint32_t function_count, block_count; /* Of functions with bodies. */
    uint32_t instruction_count;
    /* What ties a shader to its PDB: the 16 bytes by which tools identify it, and the PDB's name. */
    const uint8_t *shader_hash;
    const char *debug_name;
    /* The hexadecimal names of the file that replaces this shader in a mod. 3Dmigoto's are for Shader Model 4
     * and 5, one for each value of its `shader_hash` setting, the default first. Helix's is for Direct3D 9.
     */
    const char *migoto_hash, *migoto_embedded_hash, *migoto_bytecode_hash;
    const char *helix_hash;
} ush_info;

USH_API void ush_info_free(const ush_info *info);

#ifdef __cplusplus
}
#endif
#endif
