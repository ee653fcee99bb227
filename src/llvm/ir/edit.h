/* Small changes to a module. What is replaced stays in the tables, where the writer never reaches it.
 *
 * Adding gives USH_NONE after a failure, which is safe to add to other things but not to look up. It may move
 * a table, so hold indexes across it, not pointers. */
#ifndef USH_LLVM_IR_EDIT_H
#define USH_LLVM_IR_EDIT_H

#include "llvm/ir/module.h"

/* ---- Values ---- */

uint32_t ushi_llvm_add_value(llvm_module *module, ush_llvm_value value);
uint32_t ushi_llvm_add_integer(llvm_module *module, uint32_t type, uint64_t bits);
/* A constant array of i8. */
uint32_t ushi_llvm_add_bytes(llvm_module *module, const uint8_t *bytes, uint32_t count);

/* Returns a copy in the module's memory, or NULL. */
uint32_t *ushi_llvm_copy_indexes(llvm_module *module, const uint32_t *indexes, uint32_t count);

/* ---- Metadata ---- */

uint32_t ushi_llvm_value_node(llvm_module *module, uint32_t value);
uint32_t ushi_llvm_integer_node(llvm_module *module, uint32_t width, uint64_t bits);
/* It borrows the string. */
uint32_t ushi_llvm_string_node(llvm_module *module, const char *string);
uint32_t ushi_llvm_tuple_node(llvm_module *module, const uint32_t *operands, uint32_t count);

/* Changes the tuple for all that refer to it. It must have that operand. */
bool ushi_llvm_set_operand(llvm_module *module, uint32_t node, uint32_t position, uint32_t operand);

/* Replaces the named metadata, or adds it. With no nodes, removes it. */
bool ushi_llvm_set_named_metadata(llvm_module *module, const char *name, const uint32_t *nodes,
                                  uint32_t count);
/* These two return whether they removed anything. */
bool ushi_llvm_remove_named_metadata(llvm_module *module, const char *name);
bool ushi_llvm_remove_named_metadata_family(llvm_module *module, const char *prefix);

/* ---- Stripping. Each says whether it changed the module. ---- */

bool ushi_llvm_has_debug_info(const llvm_module *module);
/* Locations, the debugger's intrinsics, its named metadata, and its module flags. */
bool ushi_llvm_strip_debug_info(llvm_module *module);
/* Strips the names of blocks and results. */
bool ushi_llvm_strip_local_names(llvm_module *module);

#endif
