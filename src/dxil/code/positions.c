/* Turns debug locations into source positions. Each node is worked out once, however many share it. */
#include "dxil/code/code.h"
#include "llvm/ir/debug_info.h"

typedef struct debug_node {
    union {
        const ush_source_position *position; /* A location's, or with no line its nearest caller's. */
        const char *text;                    /* A string's, or the name of a scope's function. */
    } as;
    uint32_t height; /* How many calls or scopes it is inside, plus one. Zero until it is worked out. */
} debug_node;

static const char *kept_string(position_reader *reader, uint32_t index) {
    if (index == USH_NONE)
        return NULL;
    debug_node *known = &reader->nodes[index];
    ush_llvm_string string = reader->module->metadata.items[index].as.string;
    if (!known->height)
        *known = (debug_node){{.text = ushi_code_string(reader->code, string.data, string.length)}, 1};
    return known->as.text;
}

static bool is_local_scope(const ush_llvm_metadata *node) {
    return node && node->kind >= USH_LLVM_DI_SUBPROGRAM && node->kind <= USH_LLVM_DI_LEXICAL_BLOCK_FILE;
}

static const char *function_of_scope(position_reader *reader, uint32_t scope, uint32_t depth) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(reader->module, scope);
    if (!is_local_scope(node) ||
        !within_nesting_limit(reader->code->job, depth, reader->module->origin, "debug scopes"))
        return NULL;
    debug_node *known = &reader->nodes[scope];
    if (!known->height) {
        const uint32_t *operands = node->as.node.operands;
        known->as.text = node->kind == USH_LLVM_DI_SUBPROGRAM
                             ? kept_string(reader, operands[SUBPROGRAM_NAME])
                             : function_of_scope(reader, operands[LEXICAL_BLOCK_SCOPE], depth + 1);
        known->height = 1;
    }
    return known->as.text;
}

static const char *file_of_scope(position_reader *reader, uint32_t scope) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(reader->module, scope);
    if (is_local_scope(node))
        node = ush_llvm_metadata_at(reader->module, node->as.node.operands[SCOPE_FILE]);
    const char *name = node && node->kind == USH_LLVM_DI_FILE
                           ? kept_string(reader, node->as.node.operands[FILE_NAME])
                           : NULL;
    return name ? name : ushi_code_string(reader->code, "", 0);
}

/* Whoever shows a position shows its callers too, so the whole chain counts against the nesting limit. */
static debug_node read_location(position_reader *reader, uint32_t index, uint32_t depth) {
    const llvm_module *module = reader->module;
    const ush_llvm_metadata *node = ush_llvm_metadata_at(module, index);
    if (!node || node->kind != USH_LLVM_DI_LOCATION ||
        !within_nesting_limit(reader->code->job, depth + reader->nodes[index].height, module->origin,
                              "inlined calls"))
        return (debug_node){0};
    if (reader->nodes[index].height)
        return reader->nodes[index];
    debug_node found = read_location(reader, node->as.node.operands[LOCATION_INLINED_AT], depth + 1);
    uint32_t scope = node->as.node.operands[LOCATION_SCOPE];
    const uint64_t *numbers = node->as.node.numbers;
    if (numbers[LOCATION_LINE] && !reader->code->job->status)
        found.as.position = ushi_add_source_position(
            reader->code,
            &(ush_source_position){file_of_scope(reader, scope), (uint32_t)numbers[LOCATION_LINE],
                                   (uint32_t)numbers[LOCATION_COLUMN], function_of_scope(reader, scope, 0),
                                   found.as.position});
    found.height++;
    return reader->nodes[index] = found;
}

const ush_source_position *ushi_dxil_position(position_reader *reader, uint32_t location) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(reader->module, location);
    if (!node || node->kind != USH_LLVM_DI_LOCATION || !node->as.node.numbers[LOCATION_LINE])
        return NULL;
    if (!reader->nodes)
        reader->nodes = ARENA_ZEROED(&reader->code->job->scratch, debug_node, reader->module->metadata.count);
    return reader->nodes ? read_location(reader, location, 0).as.position : NULL;
}
