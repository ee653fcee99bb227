/* The public module: the index, with types, constants, functions and entry points built from it at once, so
 * that it never changes and threads can share it. */
#ifndef USH_SPIRV_MODULE_MODULE_H
#define USH_SPIRV_MODULE_MODULE_H

#include "spirv/read/tracker.h"
#include "spirv/reflect/evaluate.h"

typedef enum object_kind { OBJECT_NONE, OBJECT_TYPE, OBJECT_CONSTANT, OBJECT_FUNCTION } object_kind;

typedef struct id_object {
    void *object;
    object_kind kind;
} id_object;

struct ush_spirv_module {
    module_index index; /* Its job is only there while the module is read. */
    ush_spirv_tracker tracker;
    id_table objects;
    ush_spirv_contents contents;
};

static inline void *find_object(const ush_spirv_module *module, uint32_t id, object_kind kind) {
    const id_object *record = ID_FIND(&module->objects, id_object, id);
    return record->kind == kind ? record->object : NULL;
}

/* Fails the job if `user` takes something else for a type. */
static inline const ush_spirv_type *require_type(const ush_spirv_module *module, instruction user,
                                                 uint32_t id) {
    const ush_spirv_type *type = find_object(module, id, OBJECT_TYPE);
    if (!type && !module->tracker.incomplete)
        bad_instruction(&module->index.input, user, "takes as a type an id that is not one");
    return type;
}

static inline ush_spirv_instruction public_instruction(const stream *input, instruction inst) {
    return (ush_spirv_instruction){.data = inst.words,
                                   .offset = stream_offset(input, inst),
                                   .opcode = inst.opcode,
                                   .word_count = inst.count};
}

/* Zeroed; NULL on failure. */
void *ushi_spirv_add_object(ush_spirv_module *module, uint32_t id, object_kind kind, size_t size);

/* The types and the constants. */
bool ushi_spirv_build_declarations(ush_spirv_module *module, evaluator *constants);
/* The functions and the entry points, once there are types. */
bool ushi_spirv_build_functions(ush_spirv_module *module, evaluator *constants);

#endif
