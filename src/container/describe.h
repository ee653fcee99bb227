/* Describes and checks what every container has, whatever program it holds. */
#ifndef USH_CONTAINER_DESCRIBE_H
#define USH_CONTAINER_DESCRIBE_H

#include "container/directory.h"
#include "model/builder.h"

bool ushi_container_holds_dxil(const container *box);
/* SHEX or SHDR. Its `data` is NULL if there is neither. */
view ushi_container_token_program(const container *box);
/* It has DXC's reflection program and no code, as a slim PDB does. */
bool ushi_container_holds_only_reflection(const container *box);

/* What a container with no program of its own is, such as "root signature"; NULL if it has a program. */
const char *ushi_container_contents(const container *box);

/* These point into HASH and ILDN. Each is NULL if its part is missing, damaged or blank. */
const uint8_t *ushi_container_shader_hash(const container *box);
const char *ushi_container_debug_name(const container *box);

/* Adds the digest and the parts, and what a Shader Model 4 or 5 program's version token says. */
bool ushi_container_describe(job *work, const container *box, info_builder *builder);

/* Checks that no parts overlap and that a token program fits its part. Warns of bytes past the end. */
bool ushi_container_check_layout(job *work, const container *box, size_t input_size);

/* Reads every part that has a typed form. */
bool ushi_container_check_parts(job *work, const container *box);

#endif
