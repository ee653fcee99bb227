/* The tables of the keywords in LLVM's text. */
#include "llvm/ir/keywords.h"

#include <stdlib.h>

const short_word ushi_llvm_opcodes[OPCODE_COUNT] = {SHORT_WORD("ret"),           SHORT_WORD("br"),
                                                    SHORT_WORD("switch"),        SHORT_WORD("unreachable"),
                                                    SHORT_WORD("add"),           SHORT_WORD("sub"),
                                                    SHORT_WORD("mul"),           SHORT_WORD("udiv"),
                                                    SHORT_WORD("sdiv"),          SHORT_WORD("urem"),
                                                    SHORT_WORD("srem"),          SHORT_WORD("shl"),
                                                    SHORT_WORD("lshr"),          SHORT_WORD("ashr"),
                                                    SHORT_WORD("and"),           SHORT_WORD("or"),
                                                    SHORT_WORD("xor"),           SHORT_WORD("fadd"),
                                                    SHORT_WORD("fsub"),          SHORT_WORD("fmul"),
                                                    SHORT_WORD("fdiv"),          SHORT_WORD("frem"),
                                                    SHORT_WORD("icmp"),          SHORT_WORD("fcmp"),
                                                    SHORT_WORD("trunc"),         SHORT_WORD("zext"),
                                                    SHORT_WORD("sext"),          SHORT_WORD("fptoui"),
                                                    SHORT_WORD("fptosi"),        SHORT_WORD("uitofp"),
                                                    SHORT_WORD("sitofp"),        SHORT_WORD("fptrunc"),
                                                    SHORT_WORD("fpext"),         SHORT_WORD("ptrtoint"),
                                                    SHORT_WORD("inttoptr"),      SHORT_WORD("bitcast"),
                                                    SHORT_WORD("addrspacecast"), SHORT_WORD("alloca"),
                                                    SHORT_WORD("load"),          SHORT_WORD("store"),
                                                    SHORT_WORD("getelementptr"), SHORT_WORD("fence"),
                                                    SHORT_WORD("cmpxchg"),       SHORT_WORD("atomicrmw"),
                                                    SHORT_WORD("phi"),           SHORT_WORD("call"),
                                                    SHORT_WORD("select"),        SHORT_WORD("extractelement"),
                                                    SHORT_WORD("insertelement"), SHORT_WORD("shufflevector"),
                                                    SHORT_WORD("extractvalue"),  SHORT_WORD("insertvalue")};

const char *const ushi_llvm_type_words[USH_LLVM_TYPE_INTEGER] = {"void",   "half",  "float",
                                                                 "double", "label", "metadata"};

/* clang-format off */
#define WORDS(...) \
    {(const char *const[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)}
static const struct {
    const char *const *words;
    size_t count;
} keyword_sets[] = {
    [KEYWORDS_INSTRUCTION_FLAG] = WORDS(
        "fast", "nnan", "ninf", "nsz", "arcp", "nuw", "nsw", "exact", "inbounds", "weak", "volatile"),
    [KEYWORDS_PREDICATE] = WORDS(
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule",
        "une", "true", [32] = "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"),
    [KEYWORDS_RMW_OPERATION] = WORDS(
        "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"),
    [KEYWORDS_ORDERING] = WORDS(
        [1] = "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"),
    [KEYWORDS_LINKAGE] = WORDS(
        [1] = "private", "internal", "linkonce", "linkonce_odr", "weak", "weak_odr", "common", "appending",
        "extern_weak", "available_externally"),
    [KEYWORDS_VISIBILITY] = WORDS([1] = "hidden", "protected"),
    [KEYWORDS_DLL_STORAGE] = WORDS([1] = "dllimport", "dllexport"),
    [KEYWORDS_THREAD_LOCAL] = WORDS(
        [1] = "thread_local", "thread_local(localdynamic)", "thread_local(initialexec)",
        "thread_local(localexec)"),
    [KEYWORDS_CONVENTION] = WORDS(
        [8] = "fastcc", "coldcc", "ghccc", [12] = "webkit_jscc", "anyregcc", "preserve_mostcc",
        "preserve_allcc", [64] = "x86_stdcallcc", "x86_fastcallcc", "arm_apcscc", "arm_aapcscc",
        "arm_aapcs_vfpcc", "msp430_intrcc", "x86_thiscallcc", "ptx_kernel", "ptx_device", [75] = "spir_func",
        "spir_kernel", "intel_ocl_bicc", "x86_64_sysvcc", "x86_64_win64cc", "x86_vectorcallcc"),
    [KEYWORDS_COMDAT] = WORDS([1] = "any", "exactmatch", "largest", "noduplicates", "samesize"),
    [KEYWORDS_DWARF_TAG] = WORDS(
        [0x01] = "array_type", "class_type", "entry_point", "enumeration_type", "formal_parameter",
        [0x08] = "imported_declaration", [0x0a] = "label", "lexical_block", [0x0d] = "member",
        [0x0f] = "pointer_type", "reference_type", "compile_unit", "string_type", "structure_type",
        [0x15] = "subroutine_type", "typedef", "union_type", "unspecified_parameters", "variant",
        "common_block", "common_inclusion", "inheritance", "inlined_subroutine", "module",
        "ptr_to_member_type", "set_type", "subrange_type", "with_stmt", "access_declaration", "base_type",
        "catch_block", "const_type", "constant", "enumerator", "file_type", "friend", "namelist",
        "namelist_item", "packed_type", "subprogram", "template_type_parameter", "template_value_parameter",
        "thrown_type", "try_block", "variant_part", "variable", "volatile_type", "dwarf_procedure",
        "restrict_type", "interface_type", "namespace", "imported_module", "unspecified_type", "partial_unit",
        "imported_unit", [0x3f] = "condition", "shared_type", "type_unit", "rvalue_reference_type",
        "template_alias", "coarray_type", "generic_subrange", "dynamic_type"),
    [KEYWORDS_DWARF_LANGUAGE] = WORDS(
        [1] = "C89", "C", "Ada83", "C_plus_plus", "Cobol74", "Cobol85", "Fortran77", "Fortran90", "Pascal83",
        "Modula2", "Java", "C99", "Ada95", "Fortran95", "PLI", "ObjC", "ObjC_plus_plus", "UPC", "D", "Python",
        "OpenCL", "Go", "Modula3", "Haskell", "C_plus_plus_03", "C_plus_plus_11", "OCaml", "Rust", "C11",
        "Swift", "Julia", "Dylan", "C_plus_plus_14", "Fortran03", "Fortran08"),
    [KEYWORDS_DWARF_ENCODING] = WORDS(
        [1] = "address", "boolean", "complex_float", "float", "signed", "signed_char", "unsigned",
        "unsigned_char", "imaginary_float", "packed_decimal", "numeric_string", "edited", "signed_fixed",
        "unsigned_fixed", "decimal_float", "UTF"),
    [KEYWORDS_DWARF_VIRTUALITY] = WORDS("none", "virtual", "pure_virtual"),
    [KEYWORDS_DEBUG_FLAG] = WORDS([1] = "Private", "Protected", "Public", "FwdDecl"),
};

/* Debug info's words whose numbers lie too far out for the sets above. */
static const struct {
    keyword_set set;
    uint32_t number;
    const char *word;
} outliers[] = {
    {KEYWORDS_DWARF_TAG, 0x100, "auto_variable"}, {KEYWORDS_DWARF_TAG, 0x101, "arg_variable"},
    {KEYWORDS_DEBUG_FLAG, 1 << 3, "AppleBlock"}, {KEYWORDS_DEBUG_FLAG, 1 << 4, "BlockByrefStruct"},
    {KEYWORDS_DEBUG_FLAG, 1 << 5, "Virtual"}, {KEYWORDS_DEBUG_FLAG, 1 << 6, "Artificial"},
    {KEYWORDS_DEBUG_FLAG, 1 << 7, "Explicit"}, {KEYWORDS_DEBUG_FLAG, 1 << 8, "Prototyped"},
    {KEYWORDS_DEBUG_FLAG, 1 << 9, "ObjcClassComplete"}, {KEYWORDS_DEBUG_FLAG, 1 << 10, "ObjectPointer"},
    {KEYWORDS_DEBUG_FLAG, 1 << 11, "Vector"}, {KEYWORDS_DEBUG_FLAG, 1 << 12, "StaticMember"},
    {KEYWORDS_DEBUG_FLAG, 1 << 13, "LValueReference"}, {KEYWORDS_DEBUG_FLAG, 1 << 14, "RValueReference"},
    {KEYWORDS_DWARF_TAG, 0x4081, "MIPS_loop"}, {KEYWORDS_DWARF_TAG, 0x4101, "format_label"},
    {KEYWORDS_DWARF_TAG, 0x4102, "function_template"}, {KEYWORDS_DWARF_TAG, 0x4103, "class_template"},
    {KEYWORDS_DWARF_TAG, 0x4106, "GNU_template_template_param"},
    {KEYWORDS_DWARF_TAG, 0x4107, "GNU_template_parameter_pack"},
    {KEYWORDS_DWARF_TAG, 0x4108, "GNU_formal_parameter_pack"}, {KEYWORDS_DWARF_TAG, 0x4200, "APPLE_property"},
    {KEYWORDS_DWARF_LANGUAGE, 0x8001, "Mips_Assembler"}};

const attribute_word ushi_llvm_attribute_words[LAST_ATTRIBUTE_CODE] = {
    {"alwaysinline", 2, false}, {"builtin", 35, false}, {"byval", 3, false}, {"inalloca", 38, false},
    {"cold", 36, false}, {"convergent", 43, false}, {"inlinehint", 4, false}, {"inreg", 5, false},
    {"jumptable", 40, false}, {"minsize", 6, false}, {"naked", 7, false}, {"nest", 8, false},
    {"noalias", 9, false}, {"nobuiltin", 10, false}, {"nocapture", 11, false}, {"noduplicate", 12, false},
    {"noimplicitfloat", 13, false}, {"noinline", 14, false}, {"nonlazybind", 15, false},
    {"nonnull", 39, false}, {"noredzone", 16, false}, {"noreturn", 17, false}, {"nounwind", 18, false},
    {"optsize", 19, false}, {"optnone", 37, false}, {"readnone", 20, false}, {"readonly", 21, false},
    {"argmemonly", 45, false}, {"returned", 22, false}, {"returns_twice", 23, false}, {"signext", 24, false},
    {"ssp", 26, false}, {"sspreq", 27, false}, {"sspstrong", 28, false}, {"safestack", 44, false},
    {"sret", 29, false}, {"sanitize_address", 30, false}, {"sanitize_thread", 31, false},
    {"sanitize_memory", 32, false}, {"uwtable", 33, false}, {"zeroext", 34, false},
    {"align", 1, true}, {"dereferenceable", 41, true}, {"dereferenceable_or_null", 42, true},
    {"alignstack", 25, true}};

/* clang-format on */

const char *ushi_llvm_keyword(keyword_set set, uint64_t number) {
    if (number < keyword_sets[set].count)
        return keyword_sets[set].words[number];
    for (size_t i = 0; i < COUNT_OF(outliers); i++)
        if (outliers[i].set == set && outliers[i].number == number)
            return outliers[i].word;
    return NULL;
}

FORCE_INLINE bool spells(const char *keyword, const char *word, size_t length) {
    size_t same = 0;
    while (keyword && same < length && keyword[same] == word[same])
        same++;
    return keyword && same == length && !keyword[length];
}

uint32_t ushi_llvm_keyword_number(keyword_set set, uint32_t first, const char *word, size_t length) {
    for (uint32_t i = first; i < keyword_sets[set].count; i++)
        if (spells(keyword_sets[set].words[i], word, length))
            return i;
    for (size_t i = 0; set >= KEYWORDS_DWARF_TAG && i < COUNT_OF(outliers); i++)
        if (outliers[i].set == set && spells(outliers[i].word, word, length))
            return outliers[i].number;
    return USH_NONE;
}

const char *ush_llvm_opcode_name(ush_llvm_opcode opcode) {
    return (unsigned)opcode < OPCODE_COUNT ? ushi_llvm_opcodes[opcode].text : NULL;
}

const attribute_word *ushi_llvm_attribute_word(uint64_t code) {
    for (size_t i = 0; i < COUNT_OF(ushi_llvm_attribute_words); i++)
        if (ushi_llvm_attribute_words[i].code == code)
            return &ushi_llvm_attribute_words[i];
    return NULL;
}

static int compare_strings(ush_llvm_string a, ush_llvm_string b) {
    int order = memcmp(a.data, b.data, MIN(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

/* A listing gives words first, then those with numbers by that number, then strings. */
static int compare_attributes(const void *first, const void *second) {
    const ush_llvm_attribute *a = first, *b = second;
    if (!a->code || !b->code)
        return a->code || b->code ? !a->code - !b->code : compare_strings(a->key, b->key);
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    const attribute_word *a_word = ushi_llvm_attribute_word(a->code),
                         *b_word = ushi_llvm_attribute_word(b->code);
    return (a_word > b_word) - (a_word < b_word);
}

uint32_t ushi_llvm_sort_attributes(ush_llvm_attribute *attributes, uint32_t count) {
    uint32_t kept = 0;
    if (count > 1)
        qsort(attributes, count, sizeof *attributes, compare_attributes);
    for (uint32_t i = 0; i < count; i++)
        if (!kept || compare_attributes(&attributes[kept - 1], &attributes[i]))
            attributes[kept++] = attributes[i];
    return kept;
}
