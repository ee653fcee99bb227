/* The words of LLVM's text form, by the numbers that bitcode gives them. */
#ifndef USH_LLVM_IR_KEYWORDS_H
#define USH_LLVM_IR_KEYWORDS_H

#include "base/text/text.h"
#include "unshade/llvm.h"

enum { OPCODE_COUNT = USH_LLVM_INSERTVALUE + 1 };

extern const short_word ushi_llvm_opcodes[OPCODE_COUNT];
/* By kind, for the types that are one fixed word. */
extern const char *const ushi_llvm_type_words[USH_LLVM_TYPE_INTEGER];

typedef enum keyword_set {
    KEYWORDS_INSTRUCTION_FLAG, /* By bit number. */
    KEYWORDS_PREDICATE,
    KEYWORDS_RMW_OPERATION,
    KEYWORDS_ORDERING,
    KEYWORDS_LINKAGE,
    KEYWORDS_VISIBILITY,
    KEYWORDS_DLL_STORAGE,
    KEYWORDS_THREAD_LOCAL,
    KEYWORDS_CONVENTION,
    KEYWORDS_COMDAT,
    KEYWORDS_DWARF_TAG, /* The DWARF names lack their prefixes. */
    KEYWORDS_DWARF_LANGUAGE,
    KEYWORDS_DWARF_ENCODING,
    KEYWORDS_DWARF_VIRTUALITY,
    KEYWORDS_DEBUG_FLAG /* By value. */
} keyword_set;

/* NULL if the number has no word. */
const char *ushi_llvm_keyword(keyword_set set, uint64_t number);

/* The lowest number from `first` on that has this word, or USH_NONE. */
uint32_t ushi_llvm_keyword_number(keyword_set set, uint32_t first, const char *word, size_t length);

enum { LAST_ATTRIBUTE_CODE = 45 };

typedef struct attribute_word {
    char word[24];
    uint8_t code;
    bool takes_number;
} attribute_word;

/* One for each code, in the order that a listing gives them. */
extern const attribute_word ushi_llvm_attribute_words[LAST_ATTRIBUTE_CODE];

/* NULL for an unknown code. */
const attribute_word *ushi_llvm_attribute_word(uint64_t code);

/* Sorts attributes into that order and drops repeats. Returns how many are left. */
uint32_t ushi_llvm_sort_attributes(ush_llvm_attribute *attributes, uint32_t count);

#endif
