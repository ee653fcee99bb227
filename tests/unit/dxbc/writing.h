/* The containers that the tests of assembling and rebinding start from. They last until `forget_all`. */
#ifndef TESTS_UNIT_DXBC_WRITING_H
#define TESTS_UNIT_DXBC_WRITING_H

#include "unit/container/fxc_parts.h"
#include "unit/dxil/editing.h"

#include <unshade/dxbc.h>

/* A pixel shader with no instructions and no other part. `model` is such as 0x51. */
const ush_shader *blank_shader(uint32_t model);
const ush_shader *with_part(const ush_shader *shader, const char *name, const draft *part);
/* For a text that could not run, such as one instruction with no declarations. */
const ush_shader *assembled_by_force(const char *text, const ush_shader *like);
/* A pixel shader of model 0x50 or 0x51 with RDEF, STAT and signatures, and the text of its program. */
const ush_shader *described_shader(uint32_t model);
const char *described_text(uint32_t model);

void append(ush_buffer *text, const char *bytes, size_t size);
/* every_form.h as the text of a ps_5_0. */
const char *every_form_text(void);

/* The exact listing, from its profile on. */
const char *program_text(const ush_shader *shader);
uint32_t word_of(ush_part part, size_t index);

#endif
