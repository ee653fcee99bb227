/* A module as LLVM 3.7's text. */
#ifndef USH_LLVM_PRINT_PRINT_H
#define USH_LLVM_PRINT_PRINT_H

#include "base/text/graph.h"
#include "base/text/text.h"
#include "llvm/ir/module.h"

/* May add a comment to a line that is a call or has a location. `at` comes fresh from text_reserve. */
typedef char *line_commenter(const llvm_module *module, text *out, char *at,
                             const ush_llvm_instruction *instruction);

typedef struct llvm_commenter {
    line_commenter *comment; /* Or NULL. */
    bool adds_decimals;      /* After that, the decimal of each float that is in hex. */
} llvm_commenter;

bool ushi_llvm_print(const llvm_module *module, text *out, llvm_commenter commenter);
bool ushi_llvm_graph(const llvm_module *module, graph *out, llvm_commenter commenter);

void ushi_llvm_print_expression(text *out, const ush_llvm_metadata *expression);
/* In quotes. LLVM writes some strings with no escapes; this uses them only where it must, so that the
 * string cannot end early or start a line of its own. */
void ushi_llvm_print_verbatim(text *out, ush_llvm_string string);

bool ushi_llvm_is_shown_in_hex(const ush_llvm_type *type, uint64_t bits);
/* The fewest digits that round to the same bits again. */
char *ushi_llvm_put_decimal(char *at, ush_llvm_type_kind kind, uint64_t bits);

#endif
