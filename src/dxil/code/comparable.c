/* The listing that a diff of code compares: the program that runs, without debug info and reflection. */
#include "dxil/assemble/assemble.h"
#include "dxil/dxil.h"
#include "dxil/list/listing.h"
#include "dxil/read/programs.h"
#include "llvm/print/printer.h"

enum { ENTRY_NAME_AT = 1 };

static void forget_what_never_runs(dxil_program *program) {
    /* These describe the tools, or follow from the code. */
    static const char *const notes[] = {"llvm.ident", "dx.valver", "dx.typeAnnotations", "dx.counters",
                                        "dx.viewIdState"};
    llvm_module *module = &program->module;
    tuple entries = named_tuple(module, "dx.entryPoints");
    uint32_t no_name = ushi_llvm_string_node(module, "");
    for (uint32_t i = 0; i < program->metadata.resources.count; i++)
        if (*program->metadata.resources.items[i].name)
            ushi_llvm_set_operand(module, program->metadata.resources.items[i].node, RESOURCE_NAME_AT,
                                  no_name);
    for (uint32_t i = 0; i < entries.count; i++)
        if (tuple_child(entries, i).count > ENTRY_NAME_AT)
            ushi_llvm_set_operand(module, entries.operands[i], ENTRY_NAME_AT, no_name);
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        ushi_llvm_remove_named_metadata(module, notes[i]);
    for (uint32_t i = 0; i < module->values.count; i++)
        if (module->values.items[i].kind == USH_LLVM_VALUE_ARGUMENT)
            module->values.items[i].name = NO_STRING;
    ushi_llvm_strip_local_names(module);
    ushi_dxil_strip_debug_info(module);
}

/* What follows names types: an operation's overload, or the rest of a mangled name. The line has the types.
 */
static size_t length_before_types(span name) {
    size_t start = name.length > 1 && name.data[1] == '"' ? 2 : 1;
    bool is_operation = starts_with(name.data + start, "dx.op.");
    size_t end = start + (is_operation ? strlen("dx.op.") : 0);
    while (end < name.length && (is_operation ? name.data[end] != '.' : !starts_with(name.data + end, "@@")))
        end++;
    return MIN(end, name.length);
}

static void describe_global_line(const dxil_program *program, const ush_llvm_value *value, line_facts *line) {
    const ush_llvm_global *global = &program->module.globals.items[value->index];
    bool is_function = value->kind == USH_LLVM_VALUE_FUNCTION;
    if (global->is_declaration)
        line->flags = LINE_IS_OPTIONAL | (is_function ? LINE_IS_A_VALUE : 0U);
    else if (is_function)
        line->flags = LINE_OPENS_BODY;
    bool is_exported =
        program->metadata.kind == SHADER_LIBRARY && global->linkage == USH_LLVM_LINKAGE_EXTERNAL;
    if (is_function && (global->is_declaration || is_exported))
        line->name_that_counts = length_before_types(line->name);
}

static void describe_dxil_line(const void *state, line_facts *line) {
    const dxil_program *program = state;
    if (line->identity == USH_NONE) {
        line->flags = *line->text.data == '}' ? LINE_CLOSES_BODY : 0;
        return;
    }
    switch (namespace_of_identity(line->identity)) {
    case OF_VALUE: {
        const ush_llvm_value *value = &program->module.values.items[index_of_identity(line->identity)];
        if (is_global_kind(value->kind))
            describe_global_line(program, value, line);
        break;
    }
    case OF_TYPE: line->flags = LINE_IS_OPTIONAL; break;
    case OF_GROUP: line->flags = LINE_IS_OPTIONAL | LINE_IS_A_VALUE; break;
    case OF_NAMED_NODE: line->name_that_counts = line->name.length; break;
    default: break;
    }
}

bool ushi_dxil_list_comparably(job *work, view bytes, text *out, listing_rules *rules) {
    container box;
    dxil_program *program = ARENA_ARRAY(&work->scratch, dxil_program, 1);
    if (!program || !ushi_container_open(work, bytes, &box) ||
        !ushi_dxil_load_program(work, ushi_dxil_find_code(&box, USH_DXIL_CODE), 0, program))
        return false;
    if (ushi_dxil_lacks_code(&program->metadata))
        return FAIL(work, USH_ERROR_NOT_FOUND, program->part.origin,
                    "the file has reflection data, but no code");
    forget_what_never_runs(program);
    *rules = (listing_rules){describe_dxil_line, program, 0};
    return !work->status &&
           ushi_llvm_print(&program->module, out, (llvm_commenter){ushi_dxil_comment, false});
}
