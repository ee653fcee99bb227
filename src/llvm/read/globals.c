/* Reads global variables, functions and aliases, and the symbol tables that name values. */
#include "llvm/read/reader.h"

static void take_linkage(llvm_reader *reader, ush_llvm_global *global) {
    /* The gaps are external. Several numbers are older spellings of the same linkage. */
    static const uint8_t linkages[] = {
        [1] = USH_LLVM_LINKAGE_WEAK,          [2] = USH_LLVM_LINKAGE_APPENDING,
        [3] = USH_LLVM_LINKAGE_INTERNAL,      [4] = USH_LLVM_LINKAGE_LINKONCE,
        [7] = USH_LLVM_LINKAGE_EXTERN_WEAK,   [8] = USH_LLVM_LINKAGE_COMMON,
        [9] = USH_LLVM_LINKAGE_PRIVATE,       [10] = USH_LLVM_LINKAGE_WEAK_ODR,
        [11] = USH_LLVM_LINKAGE_LINKONCE_ODR, [12] = USH_LLVM_LINKAGE_AVAILABLE_EXTERNALLY,
        [13] = USH_LLVM_LINKAGE_PRIVATE,      [14] = USH_LLVM_LINKAGE_PRIVATE,
        [16] = USH_LLVM_LINKAGE_WEAK,         [17] = USH_LLVM_LINKAGE_WEAK_ODR,
        [18] = USH_LLVM_LINKAGE_LINKONCE,     [19] = USH_LLVM_LINKAGE_LINKONCE_ODR};
    uint64_t field = take_field(reader);
    global->linkage =
        field < COUNT_OF(linkages) ? (ush_llvm_linkage)linkages[field] : USH_LLVM_LINKAGE_EXTERNAL;
}

static uint8_t take_choice(llvm_reader *reader, uint8_t last, uint8_t otherwise) {
    uint64_t field = take_field(reader);
    return field <= last ? (uint8_t)field : otherwise;
}

static void take_visibility(llvm_reader *reader, ush_llvm_global *global) {
    uint8_t visibility = take_choice(reader, 2, 0);
    bool is_local =
        global->linkage == USH_LLVM_LINKAGE_PRIVATE || global->linkage == USH_LLVM_LINKAGE_INTERNAL;
    global->visibility = is_local ? 0 : visibility;
}

/* An index plus one into a table of `count`, or zero for none. */
static uint32_t take_optional_index(llvm_reader *reader, uint32_t count, const char *what) {
    uint64_t field = take_field(reader);
    if (field <= count)
        return (uint32_t)field - 1;
    (void)BAD_RECORD(reader, "a global names %s %llu, which does not exist", what, (unsigned long long)field);
    return USH_NONE;
}

static void take_placement(llvm_reader *reader, ush_llvm_global *global) {
    global->alignment = ushi_llvm_alignment(reader, take_field(reader));
    uint32_t section = take_optional_index(reader, reader->sections.count, "section");
    if (section != USH_NONE)
        global->section = reader->sections.items[section];
}

static void set_initializer(llvm_reader *reader, ush_llvm_global *global, uint64_t id) {
    global->initializer = value_index(reader, id);
    ushi_llvm_check_value_later(reader, global->initializer, USH_NONE);
}

/* Each of these three gives the type of the global's value. Fields past the required ones default to zero. */
static uint32_t read_variable(llvm_reader *reader, ush_llvm_global *global) {
    uint32_t type = take_type(reader);
    uint64_t flags = take_field(reader), initializer = take_field(reader);
    if (flags & 2)
        type = pointer_to(reader, type, flags >> 2);
    global->is_constant = flags & 1;
    global->is_declaration = !initializer;
    if (initializer)
        set_initializer(reader, global, initializer - 1);
    take_linkage(reader, global);
    take_placement(reader, global);
    fields_fit(reader, "a global variable's");
    take_visibility(reader, global);
    global->thread_local_mode = take_choice(reader, 4, 1);
    global->has_unnamed_address = take_field(reader);
    global->is_externally_initialized = take_field(reader);
    global->dll_storage = take_choice(reader, 2, 0);
    global->comdat = take_optional_index(reader, reader->module->comdats.count, "comdat");
    return type;
}

static uint32_t read_function(llvm_reader *reader, ush_llvm_global *global) {
    uint32_t type = take_type(reader);
    if (type_at(reader, type)->kind == USH_LLVM_TYPE_POINTER)
        type = type_at(reader, type)->element;
    if (type_at(reader, type)->kind != USH_LLVM_TYPE_FUNCTION)
        (void)BAD_RECORD(reader, "a function does not have a function's type");
    global->calling_convention = (uint32_t)take_field(reader);
    global->is_declaration = take_field(reader);
    take_linkage(reader, global);
    global->attributes = attribute_set_of(reader, take_field(reader));
    take_placement(reader, global);
    take_visibility(reader, global);
    fields_fit(reader, "a function's");
    uint64_t collector = take_field(reader);
    global->has_unnamed_address = take_field(reader);
    uint64_t prologue = take_field(reader);
    global->dll_storage = take_choice(reader, 2, 0);
    global->comdat = take_optional_index(reader, reader->module->comdats.count, "comdat");
    uint64_t prefix = take_field(reader), personality = take_field(reader);
    if (collector || prologue || prefix || personality)
        (void)NOT_IN_DXIL(reader, "%s", "a function with a collector, prologue, prefix or personality");
    return pointer_to(reader, type, 0);
}

static uint32_t read_alias(llvm_reader *reader, ush_llvm_global *global) {
    uint32_t type = take_type(reader);
    set_initializer(reader, global, take_field(reader));
    take_linkage(reader, global);
    fields_fit(reader, "an alias's");
    take_visibility(reader, global);
    global->dll_storage = take_choice(reader, 2, 0);
    global->thread_local_mode = take_choice(reader, 4, 1);
    global->has_unnamed_address = take_field(reader);
    return type;
}

bool ushi_llvm_read_global(llvm_reader *reader) {
    llvm_module *module = reader->module;
    ush_llvm_global *global = VECTOR_ADD(reader->memory, &module->globals);
    if (!global)
        return false;
    *global = blank_global(module->values.count);
    ush_llvm_value_kind kind = USH_LLVM_VALUE_ALIAS;
    uint32_t pointer;
    if (reader->stream.record.code == MODULE_VARIABLE) {
        kind = USH_LLVM_VALUE_VARIABLE;
        pointer = read_variable(reader, global);
    } else if (reader->stream.record.code == MODULE_FUNCTION) {
        kind = USH_LLVM_VALUE_FUNCTION;
        pointer = read_function(reader, global);
    } else {
        pointer = read_alias(reader, global);
    }
    if (type_at(reader, pointer)->kind != USH_LLVM_TYPE_POINTER)
        return BAD_RECORD(reader, "a global's value is not a pointer");
    global->type = type_at(reader, pointer)->element;
    return add_value(reader, kind, pointer, module->globals.count - 1) && !reader->job->status;
}

/* Where the record's name belongs; NULL for a constant, which LLVM leaves nameless. */
static ush_llvm_string *symbol_target(llvm_reader *reader) {
    llvm_module *module = reader->module;
    const ush_llvm_global *function = reader->function;
    uint64_t id = take_field(reader);
    if (reader->stream.record.code == SYMBOL_BLOCK) {
        if (function && id < function->block_count)
            return &module->blocks.items[function->first_block + id].name;
    } else if (value_index(reader, id) < module->values.count) {
        ush_llvm_value *value = &module->values.items[value_index(reader, id)];
        return is_global_kind(value->kind) || is_local_kind(value->kind) ? &value->name : NULL;
    }
    (void)BAD_RECORD(reader, "a symbol names value or block %llu, which does not exist",
                     (unsigned long long)id);
    return NULL;
}

bool ushi_llvm_read_symbols(llvm_reader *reader, bit_block *block) {
    block->string_codes = 1U << SYMBOL_VALUE | 1U << SYMBOL_BLOCK;
    block->string_start = 1;
    while (read_record(reader, block)) {
        uint32_t code = reader->stream.record.code;
        ush_llvm_string *name = code == SYMBOL_VALUE || code == SYMBOL_BLOCK ? symbol_target(reader) : NULL;
        if (name && fields_fit(reader, "a symbol's"))
            *name = ushi_record_string(&reader->stream, 1, reader->memory);
    }
    return !reader->job->status;
}
