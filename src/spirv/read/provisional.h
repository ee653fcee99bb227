/* The provisional encoding of 2015, of which only the opcodes' names are known. */
#ifndef USH_SPIRV_READ_PROVISIONAL_H
#define USH_SPIRV_READ_PROVISIONAL_H

#include "model/builder.h"
#include "spirv/read/stream.h"

/* Later drafts renumbered the opcodes and kept the version word; this refuses those. */
COLD bool ushi_spirv_check_provisional_numbering(job *work, view bytes, bool big_endian);
/* Fails a job that needs to know what operands mean, and returns false. */
COLD bool ushi_spirv_refuse_provisional(job *work, uint64_t module_offset);
/* Checks that the instructions fit, and that the last function closes. */
bool ushi_spirv_verify_provisional(const stream *input);

#endif
