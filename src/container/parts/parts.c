/* Lists the kinds of part, and reads any of them into its typed form. */
#include "container/describe.h"
#include "container/parts/class_linkage.h"
#include "container/parts/definitions.h"
#include "container/parts/pipeline_state.h"
#include "container/parts/runtime_data.h"
#include "container/parts/signature.h"
#include "container/parts/small_parts.h"
#include "container/program.h"
#include "container/root_signature/root_signature.h"

/* Which member of ush_part_contents a part is read into. */
typedef enum part_form {
    FORM_BYTES,
    FORM_SIGNATURE,
    FORM_PIPELINE_STATE,
    FORM_RUNTIME_DATA,
    FORM_ROOT_SIGNATURE,
    FORM_FEATURES,
    FORM_HASH,
    FORM_DEBUG_NAME,
    FORM_COMPILER,
    FORM_PROGRAM,
    FORM_STATISTICS,
    FORM_DEFINITIONS,
    FORM_CLASS_LINKAGE
} part_form;

typedef union part_record {
    ush_signature signature;
    ush_runtime_data runtime_data;
    ush_root_signature root_signature;
    uint64_t features;
    ush_shader_hash hash;
    ush_compiler_version compiler;
    ush_program_header program;
    ush_statistics statistics;
    ush_definitions definitions;
    ush_class_linkage class_linkage;
} part_record;

/* `stage` is the container's shader_kind, which some parts need and do not record. */
static bool read_contents(job *work, arena *memory, view part, part_form form, uint32_t stage,
                          ush_part_contents *contents) {
    part_record *record = form == FORM_BYTES ? NULL : ARENA_ZEROED(memory, part_record, 1);
    if (!record)
        return !work->status;
    /* DXC's STAT holds a program, and fxc's holds counters. */
    switch (form == FORM_STATISTICS && ushi_is_program(part) ? FORM_PROGRAM : form) {
    case FORM_SIGNATURE:
        contents->signature = &record->signature;
        return ushi_signature_read(work, memory, part, stage, &record->signature);
    case FORM_PIPELINE_STATE:
        contents->pipeline_state = ushi_pipeline_state_read(work, memory, part, stage);
        return !work->status;
    case FORM_RUNTIME_DATA:
        contents->runtime_data = &record->runtime_data;
        return ushi_runtime_data_read(work, memory, part, &record->runtime_data);
    case FORM_ROOT_SIGNATURE:
        contents->root_signature = &record->root_signature;
        return ushi_root_signature_read(work, memory, part, &record->root_signature);
    case FORM_FEATURES:
        contents->features = &record->features;
        return ushi_features_read(work, part, &record->features);
    case FORM_HASH: contents->hash = &record->hash; return ushi_hash_read(work, part, &record->hash);
    case FORM_COMPILER:
        contents->compiler = &record->compiler;
        return ushi_compiler_version_read(work, memory, part, &record->compiler);
    case FORM_PROGRAM:
        contents->program = &record->program;
        return ushi_program_header_read(work, part, &record->program);
    case FORM_STATISTICS:
        contents->statistics = &record->statistics;
        ushi_statistics_read(part, &record->statistics);
        return true;
    case FORM_DEFINITIONS:
        contents->definitions = &record->definitions;
        return ushi_definitions_read(work, memory, part, &record->definitions);
    case FORM_CLASS_LINKAGE:
        contents->class_linkage = &record->class_linkage;
        return ushi_class_linkage_read(work, memory, part, &record->class_linkage);
    case FORM_DEBUG_NAME: {
        const char *name = ushi_debug_name(part);
        if (!name)
            return MALFORMED(work, part.origin, "the name in ILDN does not end where its length says");
        contents->debug_name = ushi_arena_string(memory, name, strlen(name));
        return !work->status;
    }
    default: return true;
    }
}

typedef struct part_kind {
    const char *name, *description;
    part_form form;
} part_kind;

static const part_kind part_kinds[] = {
    {"DXIL", "DXIL program", FORM_PROGRAM},
    {"ILDB", "DXIL program with debug information", FORM_PROGRAM},
    {"STAT", "reflection data or statistics", FORM_STATISTICS},
    {"SHDR", "Shader Model 4 program", FORM_PROGRAM},
    {"SHEX", "Shader Model 4 or 5 program", FORM_PROGRAM},
    {"ISGN", "input signature", FORM_SIGNATURE},
    {"ISG1", "input signature", FORM_SIGNATURE},
    {"OSGN", "output signature", FORM_SIGNATURE},
    {"OSG5", "output signature", FORM_SIGNATURE},
    {"OSG1", "output signature", FORM_SIGNATURE},
    {"PCSG", "patch constant signature", FORM_SIGNATURE},
    {"PSG1", "patch constant or primitive signature", FORM_SIGNATURE},
    {"PSV0", "pipeline state validation", FORM_PIPELINE_STATE},
    {"RDAT", "runtime data of a library", FORM_RUNTIME_DATA},
    {"RTS0", "root signature", FORM_ROOT_SIGNATURE},
    {"SFI0", "required features", FORM_FEATURES},
    {"HASH", "shader hash", FORM_HASH},
    {"ILDN", "name of the debug file", FORM_DEBUG_NAME},
    {"VERS", "compiler version", FORM_COMPILER},
    {"RDEF", "resource definitions", FORM_DEFINITIONS},
    {"IFCE", "interfaces and classes", FORM_CLASS_LINKAGE},
    {"PRIV", "private data", FORM_BYTES},
    {"PDBI", "sources and compiler arguments", FORM_BYTES},
    {"SRCI", "sources and compiler arguments", FORM_BYTES},
    {"SDBG", "debug information", FORM_BYTES},
    {"SPDB", "debug information, as a PDB", FORM_BYTES},
    {"FX10", "effect", FORM_BYTES},
    {"LIBF", "library function", FORM_BYTES},
    {"LIBH", "library header", FORM_BYTES},
    {"LFS0", "library function's signature", FORM_BYTES},
    {"Aon9", "program for feature level 9", FORM_BYTES},
    {"XNAP", "Xbox 360 prepass program", FORM_BYTES},
    {"XNAS", "Xbox 360 program", FORM_BYTES},
};

static const part_kind *find_kind(const char *name) {
    for (size_t i = 0; i < COUNT_OF(part_kinds); i++)
        if (strcmp(part_kinds[i].name, name) == 0)
            return &part_kinds[i];
    return NULL;
}

const char *ush_part_description(const char *name) {
    const part_kind *kind = find_kind(name);
    return kind ? kind->description : NULL;
}

bool ushi_container_check_parts(job *work, const container *box) {
    ush_part_contents contents = {0};
    uint32_t stage = ushi_container_shader_kind(box);
    for (uint32_t i = 0; i < box->part_count && !work->status; i++) {
        char name[5] = {0};
        view part = container_part(box, i);
        const part_kind *kind = find_kind(memcpy(name, part_name(part), 4));
        if (kind)
            read_contents(work, &work->scratch, part, kind->form, stage, &contents);
    }
    return !work->status;
}

static const ush_part_contents *read_part(job *work, const container *box, const ush_part *part) {
    if (part->offset < CONTAINER_HEADER_SIZE + PART_HEADER_SIZE ||
        !view_holds(box->bytes, part->offset, part->size) || part->data != box->bytes.data + part->offset) {
        ushi_fail(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the part is not one of this container's");
        return NULL;
    }
    const part_kind *kind = find_kind(part->name);
    arena *memory;
    ush_part_contents *contents = ushi_result_create(work, sizeof *contents, &memory);
    if (!contents)
        return NULL;
    if (kind)
        read_contents(work, memory, view_part(box->bytes, part->offset, part->size), kind->form,
                      ushi_container_shader_kind(box), contents);
    return ushi_result_finish(work, contents);
}

ush_status ush_part_read(ush_context *context, const ush_container *box, const ush_part *part,
                         const ush_part_contents **contents, ush_error *error) {
    job work;
    container opened = container_from_public(box);
    ushi_job_begin(&work, context, error);
    note_input_size(&work, opened.bytes.size);
    *contents = read_part(&work, &opened, part);
    return ushi_job_end(&work);
}

void ush_part_contents_free(const ush_part_contents *contents) {
    ushi_result_free(contents);
}
