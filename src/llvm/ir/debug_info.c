/* The table of debug-info nodes and their fields. */
#include "llvm/ir/debug_info.h"

/* clang-format off */
/* Name, type, position in the record, slot in the node. */
#define RULED(name, type, position, slot, rule) {name, sizeof(name) - 1, FIELD_##type, position, slot, rule}
#define IF_SET(name, type, position, slot) RULED(name, type, position, slot, SHOWN_IF_SET)
#define ALWAYS(name, type, position, slot) RULED(name, type, position, slot, ALWAYS_SHOWN)

#define FIELDS(...) \
    .fields = (const debug_field[]){__VA_ARGS__}, \
    .field_count = sizeof((debug_field[]){__VA_ARGS__}) / sizeof(debug_field)
#define CLASS(class_name, record_code, size, operands, numbers) \
    .name = (class_name), .code = (record_code), .record_size = (size), .operand_count = (operands), \
    .number_count = (numbers)

static const debug_class debug_classes[] = {
    [USH_LLVM_DI_LOCATION] = {CLASS("DILocation", 7, 5, 2, 2), FIELDS(
        ALWAYS("line", U32, 1, 0), IF_SET("column", COLUMN, 2, 1), ALWAYS("scope", REQUIRED_NODE, 3, 0),
        IF_SET("inlinedAt", NODE, 4, 1))},
    [USH_LLVM_DI_GENERIC] = {CLASS("GenericDINode", 12, 4, 1, 1), .tail = TAIL_OPERANDS, FIELDS(
        ALWAYS("tag", TAG, 1, 0), IF_SET("header", STRING, 3, 0))},
    [USH_LLVM_DI_SUBRANGE] = {CLASS("DISubrange", 13, 3, 0, 2), FIELDS(
        ALWAYS("count", SIGNED, 1, 0), IF_SET("lowerBound", ROTATED, 2, 1))},
    [USH_LLVM_DI_ENUMERATOR] = {CLASS("DIEnumerator", 14, 3, 1, 1), FIELDS(
        ALWAYS("name", STRING, 2, 0), ALWAYS("value", ROTATED, 1, 0))},
    [USH_LLVM_DI_BASIC_TYPE] = {CLASS("DIBasicType", 15, 6, 1, 4), .usual_tag = 0x24, FIELDS(
        RULED("tag", TAG, 1, 0, SHOWN_UNLESS_USUAL_TAG), IF_SET("name", STRING, 2, 0),
        IF_SET("size", U64, 3, 1), IF_SET("align", U64, 4, 2), IF_SET("encoding", ENCODING, 5, 3))},
    [USH_LLVM_DI_FILE] = {CLASS("DIFile", 16, 3, 2, 0), FIELDS(
        ALWAYS("filename", STRING, 1, 0), ALWAYS("directory", STRING, 2, 1))},
    [USH_LLVM_DI_DERIVED_TYPE] = {CLASS("DIDerivedType", 17, 12, 5, 6), FIELDS(
        ALWAYS("tag", TAG, 1, 0), IF_SET("name", STRING, 2, 2), IF_SET("scope", NODE, 5, 1),
        IF_SET("file", NODE, 3, 0), IF_SET("line", U32, 4, 1), ALWAYS("baseType", NODE, 6, 3),
        IF_SET("size", U64, 7, 2), IF_SET("align", U64, 8, 3), IF_SET("offset", U64, 9, 4),
        IF_SET("flags", FLAGS, 10, 5), IF_SET("extraData", NODE, 11, 4))},
    [USH_LLVM_DI_COMPOSITE_TYPE] = {CLASS("DICompositeType", 18, 16, 8, 7), FIELDS(
        ALWAYS("tag", TAG, 1, 0), IF_SET("name", STRING, 2, 2), IF_SET("scope", NODE, 5, 1),
        IF_SET("file", NODE, 3, 0), IF_SET("line", U32, 4, 1), IF_SET("baseType", NODE, 6, 3),
        IF_SET("size", U64, 7, 2), IF_SET("align", U64, 8, 3), IF_SET("offset", U64, 9, 4),
        IF_SET("flags", FLAGS, 10, 5), IF_SET("elements", NODE, 11, 4),
        IF_SET("runtimeLang", LANGUAGE, 12, 6), IF_SET("vtableHolder", NODE, 13, 5),
        IF_SET("templateParams", NODE, 14, 6), IF_SET("identifier", STRING, 15, 7))},
    [USH_LLVM_DI_SUBROUTINE_TYPE] = {CLASS("DISubroutineType", 19, 3, 1, 1), FIELDS(
        IF_SET("flags", FLAGS, 1, 0), ALWAYS("types", NODE, 2, 0))},
    [USH_LLVM_DI_COMPILE_UNIT] = {CLASS("DICompileUnit", 20, 15, 9, 5), .optional_fields = 1, FIELDS(
        IF_SET("language", LANGUAGE, 1, 0), ALWAYS("file", NODE, 2, 0), IF_SET("producer", STRING, 3, 1),
        ALWAYS("isOptimized", BOOL, 4, 1), IF_SET("flags", STRING, 5, 2), ALWAYS("runtimeVersion", U32, 6, 2),
        IF_SET("splitDebugFilename", STRING, 7, 3), ALWAYS("emissionKind", U32, 8, 3),
        IF_SET("enums", NODE, 9, 4), IF_SET("retainedTypes", NODE, 10, 5), IF_SET("subprograms", NODE, 11, 6),
        IF_SET("globals", NODE, 12, 7), IF_SET("imports", NODE, 13, 8), IF_SET("dwoId", U64, 14, 4))},
    [USH_LLVM_DI_SUBPROGRAM] = {CLASS("DISubprogram", 21, 19, 10, 8), FIELDS(
        IF_SET("name", STRING, 2, 2), IF_SET("linkageName", STRING, 3, 3), ALWAYS("scope", NODE, 1, 1),
        IF_SET("file", NODE, 4, 0), IF_SET("line", U32, 5, 0), IF_SET("type", NODE, 6, 4),
        ALWAYS("isLocal", BOOL, 7, 1), ALWAYS("isDefinition", BOOL, 8, 2), IF_SET("scopeLine", U32, 9, 3),
        IF_SET("containingType", NODE, 10, 5), IF_SET("virtuality", VIRTUALITY, 11, 4),
        IF_SET("virtualIndex", U32, 12, 5), IF_SET("flags", FLAGS, 13, 6), ALWAYS("isOptimized", BOOL, 14, 7),
        IF_SET("function", NODE, 15, 6), IF_SET("templateParams", NODE, 16, 7),
        IF_SET("declaration", NODE, 17, 8), IF_SET("variables", NODE, 18, 9))},
    [USH_LLVM_DI_LEXICAL_BLOCK] = {CLASS("DILexicalBlock", 22, 5, 2, 2), FIELDS(
        ALWAYS("scope", NODE, 1, 1), IF_SET("file", NODE, 2, 0), IF_SET("line", U32, 3, 0),
        IF_SET("column", U32, 4, 1))},
    [USH_LLVM_DI_LEXICAL_BLOCK_FILE] = {CLASS("DILexicalBlockFile", 23, 4, 2, 1), FIELDS(
        ALWAYS("scope", NODE, 1, 1), IF_SET("file", NODE, 2, 0), ALWAYS("discriminator", U32, 3, 0))},
    [USH_LLVM_DI_NAMESPACE] = {CLASS("DINamespace", 24, 5, 3, 1), FIELDS(
        IF_SET("name", STRING, 3, 2), ALWAYS("scope", NODE, 1, 1), IF_SET("file", NODE, 2, 0),
        IF_SET("line", U32, 4, 0))},
    [USH_LLVM_DI_TEMPLATE_TYPE] = {CLASS("DITemplateTypeParameter", 25, 3, 2, 0), FIELDS(
        IF_SET("name", STRING, 1, 0), ALWAYS("type", NODE, 2, 1))},
    [USH_LLVM_DI_TEMPLATE_VALUE] = {CLASS("DITemplateValueParameter", 26, 5, 3, 1), .usual_tag = 0x30, FIELDS(
        RULED("tag", TAG, 1, 0, SHOWN_UNLESS_USUAL_TAG), IF_SET("name", STRING, 2, 0),
        IF_SET("type", NODE, 3, 1), ALWAYS("value", NODE, 4, 2))},
    [USH_LLVM_DI_GLOBAL_VARIABLE] = {CLASS("DIGlobalVariable", 27, 11, 7, 3), FIELDS(
        IF_SET("name", STRING, 2, 1), IF_SET("linkageName", STRING, 3, 4), ALWAYS("scope", NODE, 1, 0),
        IF_SET("file", NODE, 4, 2), IF_SET("line", U32, 5, 0), IF_SET("type", NODE, 6, 3),
        ALWAYS("isLocal", BOOL, 7, 1), ALWAYS("isDefinition", BOOL, 8, 2), IF_SET("variable", NODE, 9, 5),
        IF_SET("declaration", NODE, 10, 6))},
    [USH_LLVM_DI_LOCAL_VARIABLE] = {CLASS("DILocalVariable", 28, 9, 4, 4), FIELDS(
        ALWAYS("tag", TAG, 1, 0), IF_SET("name", STRING, 3, 1), RULED("arg", U32, 7, 2, SHOWN_FOR_ARGUMENTS),
        ALWAYS("scope", NODE, 2, 0), IF_SET("file", NODE, 4, 2), IF_SET("line", U32, 5, 1),
        IF_SET("type", NODE, 6, 3), IF_SET("flags", FLAGS, 8, 3))},
    [USH_LLVM_DI_EXPRESSION] = {.name = "DIExpression", .code = 29, .record_size = 1, .tail = TAIL_NUMBERS},
    [USH_LLVM_DI_OBJC_PROPERTY] = {CLASS("DIObjCProperty", 30, 8, 5, 2), FIELDS(
        IF_SET("name", STRING, 1, 0), IF_SET("file", NODE, 2, 1), IF_SET("line", U32, 3, 0),
        IF_SET("setter", STRING, 5, 3), IF_SET("getter", STRING, 4, 2), IF_SET("attributes", U32, 6, 1),
        IF_SET("type", NODE, 7, 4))},
    [USH_LLVM_DI_IMPORTED_ENTITY] = {CLASS("DIImportedEntity", 31, 6, 3, 2), FIELDS(
        ALWAYS("tag", TAG, 1, 0), IF_SET("name", STRING, 5, 2), ALWAYS("scope", NODE, 2, 0),
        IF_SET("entity", NODE, 3, 1), IF_SET("line", U32, 4, 1))},
    [USH_LLVM_DI_MODULE] = {CLASS("DIModule", 32, 6, 5, 0), FIELDS(
        ALWAYS("scope", NODE, 1, 0), IF_SET("name", STRING, 2, 1), IF_SET("configMacros", STRING, 3, 2),
        IF_SET("includePath", STRING, 4, 3), IF_SET("isysroot", STRING, 5, 4))},
};
/* clang-format on */

const debug_class *ushi_debug_class(ush_llvm_metadata_kind kind) {
    return &debug_classes[kind];
}

bool ushi_debug_kind_of_code(uint32_t code, ush_llvm_metadata_kind *kind) {
    /* After the location's, the codes run in the kinds' order. */
    uint32_t step = code - debug_classes[USH_LLVM_DI_GENERIC].code;
    bool in_run = step <= USH_LLVM_DI_MODULE - USH_LLVM_DI_GENERIC;
    *kind = in_run ? (ush_llvm_metadata_kind)(USH_LLVM_DI_GENERIC + step) : USH_LLVM_DI_LOCATION;
    return debug_classes[*kind].code == code;
}

const char *ush_llvm_metadata_class(const ush_llvm_metadata *node) {
    return debug_classes[node->kind].name;
}

bool ush_llvm_metadata_field(const ush_llvm_metadata *node, uint32_t index, ush_llvm_field *field) {
    const debug_class *layout = &debug_classes[node->kind];
    if (index >= layout->field_count)
        return false;
    const debug_field *described = &layout->fields[index];
    *field = (ush_llvm_field){described->name, is_operand_field(described), USH_NONE, 0};
    if (field->is_metadata)
        field->metadata = node->as.node.operands[described->slot];
    else
        field->number = node->as.node.numbers[described->slot];
    return true;
}
