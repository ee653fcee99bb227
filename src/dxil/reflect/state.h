/* All that reflection works out about a container's programs, for a caller that has more to ask. */
#ifndef USH_DXIL_REFLECT_STATE_H
#define USH_DXIL_REFLECT_STATE_H

#include "dxil/read/programs.h"
#include "dxil/reflect/uses.h"

typedef struct reflection_state {
    dxil_reflector reflector;
    uint32_t may_skip;
    view annotated_part;
    dxil_program code, annotated;
    use_finder finder;
} reflection_state;

/* Reflects the resources and entry points. Of the code, it skips no more than the read_flags in `may_skip`.
 * The state lasts as long as the builder's job. */
bool ushi_dxil_reflect_programs(reflection_state *state, const container *box, reflection_builder *builder,
                                uint32_t may_skip);
/* Reflects programs that are read already. They are indexed by ush_dxil_program; one that is absent, or is
 * plain LLVM, has no `part.data`. */
bool ushi_dxil_reflect_loaded(reflection_builder *builder, const container *box,
                              const dxil_program *programs);

#endif
