/* The field tables of what a reflection takes from a container: root signatures and subobjects. */
#ifndef USH_CONTAINER_FIELDS_H
#define USH_CONTAINER_FIELDS_H

#include "model/field.h"
#include "unshade/parts.h"

/* The row's argument is a ush_d3d_enum. A value with no name is in hexadecimal. */
void ushi_visit_d3d_name(visitor *visit, const field *row, const void *record);
void ushi_visit_d3d_flags(visitor *visit, const field *row, const void *record);
void ushi_visit_d3d_flags_64(visitor *visit, const field *row, const void *record);

#define D3D_NAME_AS(key, type, member, names) \
    FIELD_AS(key, type, member, COMPUTED), .compute = ushi_visit_d3d_name, .argument = USH_D3D_##names
#define D3D_NAME(type, member, names) D3D_NAME_AS(#member, type, member, names)
#define D3D_FLAGS(type, member, names) \
    FIELD(type, member, COMPUTED_LIST), .compute = ushi_visit_d3d_flags, .argument = USH_D3D_##names
#define D3D_FLAGS_64(type, member, names) \
    FIELD(type, member, COMPUTED_LIST), .compute = ushi_visit_d3d_flags_64, .argument = USH_D3D_##names

/* A member that is a struct with a count and an array, such as ush_words or ush_elements. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): offsetof takes no brackets in its member. */
#define COUNTED(type, member, array, its_kind) LIST_AS(#member, type, member.array, member.count, its_kind)

extern const field ushi_root_signature_fields[], ushi_subobject_fields[];
/* The rows of ush_reflection that hold those two. */
extern const field ushi_embedded_fields[];

#endif
