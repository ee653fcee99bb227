/* A depth-first walk over metadata. Its stack is explicit, since debug info forms long chains. */
#ifndef USH_LLVM_IR_WALK_H
#define USH_LLVM_IR_WALK_H

#include "llvm/ir/module.h"

typedef struct walk_frame {
    uint32_t node, next_operand;
} walk_frame;
typedef VECTOR(walk_frame) walk_stack;

/* `enter` is given the root and each operand, null ones too. It returns the node whose operands to walk next,
 * or USH_NONE. `leave`, which may be NULL, is given that node after its operands. Both are inlined. */
FORCE_INLINE void walk_metadata(const llvm_module *module, arena *scratch, walk_stack *stack, uint32_t root,
                                uint32_t (*enter)(void *, uint32_t), void (*leave)(void *, uint32_t),
                                void *user) {
    for (walk_frame frame = {enter(user, root), 0}; frame.node != USH_NONE;) {
        const ush_llvm_metadata *node = &module->metadata.items[frame.node];
        uint32_t inner = USH_NONE;
        while (inner == USH_NONE && frame.next_operand < node->operand_count)
            inner = enter(user, node->as.node.operands[frame.next_operand++]);
        if (inner != USH_NONE) {
            frame = (walk_frame){VECTOR_PUSH(scratch, stack, frame) ? inner : USH_NONE, 0};
            continue;
        }
        if (leave)
            leave(user, frame.node);
        if (!stack->count)
            return;
        frame = stack->items[--stack->count];
    }
}

#endif
