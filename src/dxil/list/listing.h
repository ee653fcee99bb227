/* The sections that a DXIL listing adds to LLVM's text. Each function returns false after an error. */
#ifndef USH_DXIL_LIST_LISTING_H
#define USH_DXIL_LIST_LISTING_H

#include "dxil/read/metadata.h"
#include "llvm/print/print.h"

/* Features, signatures, debug name, hash and pipeline state. */
bool ushi_dxil_print_parts(text *out, const container *box, uint32_t kind);
bool ushi_dxil_print_pipeline_state(text *out, view part, uint32_t kind);

/* Calls the five functions below, in order. Buffers, bindings and the view-id state come from `reflected`. */
bool ushi_dxil_print_metadata(text *out, const container *box, const dxil_metadata *code,
                              const dxil_metadata *reflected);
bool ushi_dxil_print_signatures(text *out, const dxil_metadata *metadata);
bool ushi_dxil_print_buffers(text *out, const dxil_metadata *metadata);
bool ushi_dxil_print_bindings(text *out, const dxil_metadata *metadata);
bool ushi_dxil_print_view_id(text *out, const dxil_metadata *metadata);
/* From RDAT, if the container has subobjects there; otherwise from the metadata. */
bool ushi_dxil_print_subobjects(text *out, view runtime_data_part, const dxil_metadata *metadata);

line_commenter ushi_dxil_comment;

#endif
