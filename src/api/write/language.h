/* Tells what an assembler's input is written in. */
#ifndef USH_API_WRITE_LANGUAGE_H
#define USH_API_WRITE_LANGUAGE_H

#include "base/text/source.h"

typedef enum language {
    LANGUAGE_NONE, /* The job has failed, with a message that says what the input seems to be. */
    LANGUAGE_SPIRV,
    LANGUAGE_LLVM,
    LANGUAGE_BITCODE,
    LANGUAGE_DXBC,
    LANGUAGE_D3D9,
    LANGUAGE_ROOT_SIGNATURE
} language;

/* Opens `source`, unless the input is bitcode. */
language ushi_tell_language(job *work, view input, source_text *source);

#endif
