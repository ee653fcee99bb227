/* The sections of the header. Each opens and closes with the empty comment lines that fxc gives it. */
#ifndef USH_DXBC_LIST_TABLES_H
#define USH_DXBC_LIST_TABLES_H

#include "dxbc/list/columns.h"
#include "unshade/parts.h"

enum { VALUE_TARGET = 64, VALUE_COUNT = 71 };

/* The words in a signature's columns, by the number that a row stores. A gap has no length. */
extern const cell ushi_dxbc_signature_values[VALUE_COUNT], ushi_dxbc_signature_types[4],
    ushi_dxbc_signature_precisions[6];

/* Among the required features, this one comes from dcl_globalFlags and not from SFI0. */
#define EARLY_DEPTH_TITLE "Early depth-stencil"

void ushi_dxbc_print_buffers(text *out, const ush_definitions *definitions);
void ushi_dxbc_print_bindings(text *out, const ush_definitions *definitions);
/* `has_targets` is for a pixel shader's outputs, whose system values fxc does not store. */
void ushi_dxbc_print_signature(text *out, const cell *title, const ush_signature *signature,
                               bool has_targets);
void ushi_dxbc_print_classes(text *out, const ush_class_linkage *linkage);
/* For a library's function. */
bool ushi_dxbc_print_parameters(text *out, view part);

/* Such as "row_major float2x3". */
char *ushi_dxbc_put_plain_type(char *at, const ush_defined_type *type);

#endif
