/* The kinds of part, and the call that reads any of them. */
#include "container/describe.h"
#include "container/parts/class_linkage.h"
#include "container/parts/definitions.h"
#include "container/parts/pipeline_state.h"
#include "container/parts/runtime_data.h"
#include "container/parts/signature.h"
#include "container/parts/small_parts.h"
#include "container/program.h"
#include "container/root_signature/root_signature.h"

typedef struct reading {
    job *job;
    arena *memory;
    view part;
    uint32_t shader_kind;
    ush_part_contents *contents;
} reading;

static bool read_signature(const reading *self) {
    ush_signature *signature = ARENA_ZEROED(self->memory, ush_signature, 1);
    self->contents->signature = signature;
    return signature &&
           ushi_signature_read(self->job, self->memory, self->part, self->shader_kind, signature);
}

static bool read_pipeline_state(const reading *self) {
    self->contents->pipeline_state =
        ushi_pipeline_state_read(self->job, self->memory, self->part, self->shader_kind);
    return self->contents->pipeline_state != NULL;
}

static bool read_runtime_data(const reading *self) {
    ush_runtime_data *data = ARENA_ZEROED(self->memory, ush_runtime_data, 1);
    self->contents->runtime_data = data;
    return data && ushi_runtime_data_read(self->job, self->memory, self->part, data);
}

static bool read_root_signature(const reading *self) {
    ush_root_signature *signature = ARENA_ZEROED(self->memory, ush_root_signature, 1);
    self->contents->root_signature = signature;
    return signature && ushi_root_signature_read(self->job, self->memory, self->part, signature);
}

static bool read_features(const reading *self) {
    uint64_t *features = ARENA_ZEROED(self->memory, uint64_t, 1);
    self->contents->features = features;
    return features && ushi_features_read(self->job, self->part, features);
}

static bool read_hash(const reading *self) {
    ush_shader_hash *hash = ARENA_ZEROED(self->memory, ush_shader_hash, 1);
    self->contents->hash = hash;
    return hash && ushi_hash_read(self->job, self->part, hash);
}

static bool read_debug_name(const reading *self) {
    const char *name = ushi_debug_name(self->part);
    if (!name)
        return MALFORMED(self->job, self->part.origin, "the name in ILDN does not end where its length says");
    self->contents->debug_name = ushi_arena_string(self->memory, name, strlen(name));
    return !self->job->status;
}

static bool read_compiler(const reading *self) {
    ush_compiler_version *version = ARENA_ZEROED(self->memory, ush_compiler_version, 1);
    self->contents->compiler = version;
    return version && ushi_compiler_version_read(self->job, self->memory, self->part, version);
}

static bool read_program(const reading *self) {
    ush_program_header *header = ARENA_ZEROED(self->memory, ush_program_header, 1);
    self->contents->program = header;
    return header && ushi_program_header_read(self->job, self->part, header);
}

static bool read_statistics(const reading *self) {
    if (ushi_is_program(self->part))
        return read_program(self);
    ush_statistics *statistics = ARENA_ZEROED(self->memory, ush_statistics, 1);
    self->contents->statistics = statistics;
    if (statistics)
        ushi_statistics_read(self->part, statistics);
    return statistics != NULL;
}

static bool read_definitions(const reading *self) {
    ush_definitions *definitions = ARENA_ZEROED(self->memory, ush_definitions, 1);
    self->contents->definitions = definitions;
    return definitions && ushi_definitions_read(self->job, self->memory, self->part, definitions);
}

static bool read_class_linkage(const reading *self) {
    ush_class_linkage *linkage = ARENA_ZEROED(self->memory, ush_class_linkage, 1);
    self->contents->class_linkage = linkage;
    return linkage && ushi_class_linkage_read(self->job, self->memory, self->part, linkage);
}

typedef struct part_kind {
    const char *name, *description;
    bool (*read)(const reading *self);
} part_kind;

static const part_kind part_kinds[] = {
    {"DXIL", "DXIL program", read_program},
    {"ILDB", "DXIL program with debug information", read_program},
    {"STAT", "reflection data or statistics", read_statistics},
    {"SHDR", "Shader Model 4 program", read_program},
    {"SHEX", "Shader Model 4 or 5 program", read_program},
    {"ISGN", "input signature", read_signature},
    {"ISG1", "input signature", read_signature},
    {"OSGN", "output signature", read_signature},
    {"OSG5", "output signature", read_signature},
    {"OSG1", "output signature", read_signature},
    {"PCSG", "patch constant signature", read_signature},
    {"PSG1", "patch constant or primitive signature", read_signature},
    {"PSV0", "pipeline state validation", read_pipeline_state},
    {"RDAT", "runtime data of a library", read_runtime_data},
    {"RTS0", "root signature", read_root_signature},
    {"SFI0", "required features", read_features},
    {"HASH", "shader hash", read_hash},
    {"ILDN", "name of the debug file", read_debug_name},
    {"VERS", "compiler version", read_compiler},
    {"RDEF", "resource definitions", read_definitions},
    {"IFCE", "interfaces and classes", read_class_linkage},
    {"PRIV", "private data", NULL},
    {"PDBI", "sources and compiler arguments", NULL},
    {"SRCI", "sources and compiler arguments", NULL},
    {"SDBG", "debug information", NULL},
    {"SPDB", "debug information, as a PDB", NULL},
    {"FX10", "effect", NULL},
    {"LIBF", "library function", NULL},
    {"LIBH", "library header", NULL},
    {"LFS0", "library function's signature", NULL},
    {"Aon9", "program for feature level 9", NULL},
    {"XNAP", "Xbox 360 prepass program", NULL},
    {"XNAS", "Xbox 360 program", NULL},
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
    reading self = {work, &work->scratch, {0}, ushi_container_shader_kind(box), &contents};
    for (uint32_t i = 0; i < box->part_count && !work->status; i++) {
        char name[5] = {0};
        self.part = container_part(box, i);
        const part_kind *kind = find_kind(memcpy(name, part_name(self.part), 4));
        if (kind && kind->read)
            kind->read(&self);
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
    reading self = {.job = work,
                    .part = view_part(box->bytes, part->offset, part->size),
                    .shader_kind = ushi_container_shader_kind(box)};
    self.contents = ushi_result_create(work, sizeof *self.contents, &self.memory);
    if (!self.contents)
        return NULL;
    if (kind && kind->read)
        kind->read(&self);
    return ushi_result_finish(work, self.contents);
}

ush_status ush_part_read(ush_context *context, const ush_container *box, const ush_part *part,
                         const ush_part_contents **contents, ush_error *error) {
    job work;
    container opened = container_from_public(box);
    ushi_job_begin(&work, context, error);
    *contents = read_part(&work, &opened, part);
    return ushi_job_end(&work);
}

void ush_part_contents_free(const ush_part_contents *contents) {
    ushi_result_free(contents);
}
