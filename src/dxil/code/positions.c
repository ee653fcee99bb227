/* Turns debug locations into source positions. Each node is worked out once, however many share it. */
#include "dxil/code/code.h"
#include "llvm/ir/debug_info.h"

enum { BYTES_PER_STEP = 32 };

typedef struct debug_node {
    union {
        const ush_source_position *position; /* A location's, or with no line its nearest caller's. */
        const char *text;                    /* A string's, or the name of a scope's function. */
    } as;
    uint32_t height; /* One more than the calls that a location is inside. Zero until it is worked out. */
    uint32_t steps;  /* What it costs to show. */
} debug_node;

static debug_node read_string(position_reader *reader, uint32_t index) {
    if (index == USH_NONE)
        return (debug_node){0};
    debug_node *known = &reader->nodes[index];
    ush_llvm_string string = reader->module->metadata.items[index].as.string;
    if (!known->height)
        *known = (debug_node){{.text = ushi_code_string(reader->code, string.data, string.length)},
                              1,
                              (uint32_t)(string.length / BYTES_PER_STEP)};
    return *known;
}

static bool is_local_scope(const ush_llvm_metadata *node) {
    return node && node->kind >= USH_LLVM_DI_SUBPROGRAM && node->kind <= USH_LLVM_DI_LEXICAL_BLOCK_FILE;
}

static debug_node function_of_scope(position_reader *reader, uint32_t scope, uint32_t depth) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(reader->module, scope);
    if (!is_local_scope(node) ||
        !within_nesting_limit(reader->code->job, depth, reader->module->origin, "debug scopes"))
        return (debug_node){0};
    debug_node *known = &reader->nodes[scope];
    if (!known->height) {
        const uint32_t *operands = node->as.node.operands;
        *known = node->kind == USH_LLVM_DI_SUBPROGRAM
                     ? read_string(reader, operands[SUBPROGRAM_NAME])
                     : function_of_scope(reader, operands[LEXICAL_BLOCK_SCOPE], depth + 1);
        known->height = 1;
    }
    return *known;
}

static debug_node file_of_scope(position_reader *reader, uint32_t scope) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(reader->module, scope);
    if (is_local_scope(node))
        node = ush_llvm_metadata_at(reader->module, node->as.node.operands[SCOPE_FILE]);
    debug_node name = read_string(
        reader, node && node->kind == USH_LLVM_DI_FILE ? node->as.node.operands[FILE_NAME] : USH_NONE);
    if (!name.as.text)
        name.as.text = ushi_code_string(reader->code, "", 0);
    return name;
}

static void add_position(position_reader *reader, const ush_llvm_metadata *location, debug_node *chain) {
    uint32_t scope = location->as.node.operands[LOCATION_SCOPE];
    const uint64_t *numbers = location->as.node.numbers;
    debug_node file = file_of_scope(reader, scope), function = function_of_scope(reader, scope, 0);
    chain->as.position = ushi_add_source_position(
        reader->code,
        &(ush_source_position){file.as.text, (uint32_t)numbers[LOCATION_LINE],
                               (uint32_t)numbers[LOCATION_COLUMN], function.as.text, chain->as.position});
    chain->steps = (uint32_t)MIN((uint64_t)chain->steps + 1 + file.steps + function.steps, UINT32_MAX);
}

static debug_node read_location(position_reader *reader, uint32_t index, uint32_t depth) {
    const llvm_module *module = reader->module;
    const ush_llvm_metadata *node = ush_llvm_metadata_at(module, index);
    if (!node || node->kind != USH_LLVM_DI_LOCATION ||
        !within_nesting_limit(reader->code->job, depth + reader->nodes[index].height, module->origin,
                              "inlined calls"))
        return (debug_node){0};
    if (reader->nodes[index].height)
        return reader->nodes[index];
    debug_node chain = read_location(reader, node->as.node.operands[LOCATION_INLINED_AT], depth + 1);
    if (node->as.node.numbers[LOCATION_LINE] && !reader->code->job->status)
        add_position(reader, node, &chain);
    chain.height++;
    return reader->nodes[index] = chain;
}

/* Whoever shows a position shows its callers too, so each instruction pays for its whole chain. */
const ush_source_position *ushi_dxil_position(position_reader *reader, uint32_t location) {
    const ush_llvm_metadata *node = ush_llvm_metadata_at(reader->module, location);
    if (!node || node->kind != USH_LLVM_DI_LOCATION || !node->as.node.numbers[LOCATION_LINE])
        return NULL;
    if (!reader->nodes) {
        reader->nodes = ARENA_ZEROED(&reader->code->job->scratch, debug_node, reader->module->metadata.count);
        reader->budget = module_budget(reader->module);
        reader->budget.job = reader->code->job;
    }
    debug_node chain = reader->nodes ? read_location(reader, location, 0) : (debug_node){0};
    return budget_spend(&reader->budget, chain.steps, "giving instructions their source positions")
               ? chain.as.position
               : NULL;
}
