#include "support/verbs.h"

#include <string.h>
#include <unshade/code.h>
#include <unshade/container.h>
#include <unshade/edit.h>
#include <unshade/pipeline.h>
#include <unshade/scan.h>
#include <unshade/sources.h>
#include <unshade/wrappers.h>

void touch_string(trial *self, const char *string) {
    self->checksum = self->checksum * 31 + (string ? strlen(string) : 0);
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

ush_writer discarding_writer(void) {
    return (ush_writer){discard, NULL};
}

/* ---- On bytes ---- */

static ush_status assemble(trial *self) {
    ush_assemble_options options = {.size = sizeof options, .like = self->like};
    return ush_assemble(self->context, self->data, self->size, &options, self->writer, &self->error);
}

static ush_status scan(trial *self) {
    ush_scanner scanner = {0};
    ush_scan_feed(&scanner, self->data, self->size, false);
    ush_find find;
    for (ush_packing packing; ush_scan_next_packed(&scanner, &find, &packing);)
        self->checksum += find.data[0] + (find.size ? find.data[find.size - 1] : 0U);
    return USH_OK;
}

/* ---- On a shader ---- */

static ush_status verify(trial *self) {
    return ush_verify(self->context, self->shader, &self->error);
}

static ush_status describe(trial *self) {
    const ush_info *info;
    if (ush_describe(self->context, self->shader, &info, &self->error))
        return self->error.status;
    touch_string(self, info->producer);
    for (uint32_t i = 0; i < info->entry_point_count; i++)
        touch_string(self, info->entry_points[i]->name);
    for (uint32_t i = 0; i < info->section_count; i++)
        touch_string(self, info->sections[i]->name);
    ush_info_free(info);
    return USH_OK;
}

static ush_status list(trial *self) {
    return ush_list(self->context, self->shader, NULL, self->writer, &self->error);
}

static ush_status list_with_extras(trial *self) {
    ush_list_options options = {
        sizeof options, USH_LIST_COLOR | USH_LIST_ESCAPE_CONTROLS | USH_LIST_NESTED_INDENT |
                            USH_LIST_REORDER_BLOCKS | USH_LIST_OFFSETS | USH_LIST_COMMENT | USH_LIST_EXACT |
                            USH_LIST_HANDLE_UNKNOWN_OPCODES | USH_LIST_DECIMAL_FLOATS};
    return ush_list(self->context, self->shader, &options, self->writer, &self->error);
}

static ush_status graph(trial *self) {
    return ush_graph(self->context, self->shader, NULL, self->writer, &self->error);
}

static ush_status graph_with_comments(trial *self) {
    ush_code_options comments = {.size = sizeof comments,
                                 .flags = USH_CODE_SHOW_REFERENCES | USH_CODE_SHOW_SOURCE};
    ush_graph_options options = {.size = sizeof options, .comments = &comments};
    return ush_graph(self->context, self->shader, &options, self->writer, &self->error);
}

/* Stands in for zlib, so that what follows a compressed stream is read too: the bytes are taken as stored. */
static bool copy_as_inflated(void *user, const void *packed, size_t packed_size, void *bytes, size_t size) {
    (void)user;
    if (size > packed_size)
        return false;
    memcpy(bytes, packed, size);
    return true;
}

static ush_status read_sources(trial *self) {
    ush_sources_options options = {.size = sizeof options, .inflate = copy_as_inflated};
    const ush_sources *sources;
    if (ush_read_sources(self->context, self->shader, &options, &sources, &self->error))
        return self->error.status;
    for (uint32_t i = 0; i < sources->file_count; i++) {
        touch_string(self, sources->files[i]->name);
        touch_string(self, sources->files[i]->text + sources->files[i]->size);
    }
    for (uint32_t i = 0; i < sources->define_count; i++)
        touch_string(self, sources->defines[i]);
    for (uint32_t i = 0; i < sources->argument_count; i++)
        touch_string(self, sources->arguments[i]);
    ush_sources_free(sources);
    return USH_OK;
}

/* The input is its own debug file, unless it holds fxc's PDB. The shader is a second one, since other verbs
 * share the trial's. */
static ush_status join_debug_file(trial *self) {
    const uint8_t *hash = ush_shader_debug_hash(self->shader);
    self->checksum += hash ? hash[15] : 0;
    touch_string(self, ush_shader_debug_name(self->shader));
    uint32_t code_size;
    if (ush_pdb_code_size(self->context, self->shader, &code_size, &self->error))
        return self->error.status;
    self->checksum += code_size;
    ush_shader *shader;
    const ush_reflection *reflection = NULL;
    ush_container box;
    ush_part file;
    if (ush_container_open(self->data, self->size, &box, NULL) || !ush_container_find(&box, "SPDB", &file))
        file = (ush_part){.data = self->data, .size = (uint32_t)self->size};
    if (!ush_open(self->context, self->data, self->size, &shader, &self->error) &&
        !ush_join_debug_file(self->context, shader, file.data, file.size, &self->error))
        ush_reflect(self->context, shader, NULL, &reflection, &self->error);
    ush_reflection_free(reflection);
    ush_close(shader);
    return self->error.status;
}

static ush_status reflect_without_uses(trial *self) {
    ush_reflect_options options = {.size = sizeof options, .flags = USH_REFLECT_SKIP_USES};
    const ush_reflection *reflection;
    if (ush_reflect(self->context, self->shader, &options, &reflection, &self->error))
        return self->error.status;
    self->checksum += reflection->resource_count;
    ush_reflection_free(reflection);
    return USH_OK;
}

static ush_status strip(trial *self) {
    ush_strip_options options = {sizeof options, USH_STRIP_DEBUG | USH_STRIP_REFLECTION | USH_STRIP_PRIVATE};
    return ush_strip(self->context, self->shader, &options, self->writer, &self->error);
}

static ush_status apply_move(trial *self, ush_move_target target) {
    ush_move move = {.target = target, .new_binding = {USH_ADJUST_SHIFT, 1}};
    ush_rebind_options options = {sizeof options, &move, 1, sizeof move};
    return ush_rebind(self->context, self->shader, &options, self->writer, &self->error);
}

static ush_status rebind(trial *self) {
    return apply_move(self, USH_MOVE_RESOURCES);
}

static ush_status move_inputs(trial *self) {
    return apply_move(self, USH_MOVE_INPUTS);
}

static ush_status specialize(trial *self) {
    ush_specialization value = {0, USH_SCALAR_UINT, {.unsigned_integer = 1}};
    ush_specialize_options options = {sizeof options, &value, 1};
    return ush_specialize(self->context, self->shader, &options, self->writer, &self->error);
}

static ush_status set_part(trial *self) {
    return ush_set_part(self->context, self->shader, "PRIV", "four", 4, self->writer, &self->error);
}

static ush_status sign(trial *self) {
    ush_container box;
    if (ush_container_open(ush_shader_data(self->shader), ush_shader_size(self->shader), &box, &self->error))
        return self->error.status;
    return ush_container_sign(&box, self->writer, &self->error);
}

/* ---- On a reflection ---- */

static void touch_interface(trial *self, ush_interface rows) {
    for (uint32_t i = 0; i < rows.count; i++) {
        touch_string(self, rows.variables[i]->name);
        touch_string(self, rows.variables[i]->semantic);
        for (uint32_t member = 0; member < rows.variables[i]->members.count; member++)
            touch_string(self, rows.variables[i]->members.variables[member]->name);
    }
}

static void touch_resource(trial *self, const ush_resource *resource) {
    const ush_type *type = resource->block ? resource->block->type : NULL;
    uint32_t last_member = type && type->member_count ? type->member_count - 1 : USH_NONE;
    touch_string(self, resource->name);
    for (uint32_t i = 0; i < resource->use_count; i++) {
        const ush_use *use = resource->uses[i];
        self->checksum += self->reflection->entry_points[use->entry_point]->stage;
        if (use->members_used && last_member != USH_NONE)
            self->checksum += use->members_used[last_member];
    }
}

static ush_status touch_reflection(trial *self) {
    const ush_reflection *reflection = self->reflection;
    for (uint32_t i = 0; i < reflection->entry_point_count; i++) {
        touch_string(self, reflection->entry_points[i]->name);
        touch_interface(self, reflection->entry_points[i]->inputs);
        touch_interface(self, reflection->entry_points[i]->outputs);
    }
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        touch_resource(self, reflection->resources[i]);
    for (uint32_t i = 0; i < reflection->type_count; i++) {
        char spelling[64];
        self->checksum += ush_type_spelling(reflection->types[i], spelling, sizeof spelling);
        for (uint32_t member = 0; member < reflection->types[i]->member_count; member++)
            self->checksum += reflection->types[i]->members[member]->type->size;
    }
    return USH_OK;
}

static ush_pipeline pipeline_of(const trial *self) {
    return (ush_pipeline){.size = sizeof(ush_pipeline), .shader_count = 1, .shaders = &self->reflection};
}

static ush_status check(trial *self) {
    ush_pipeline pipeline = pipeline_of(self);
    const ush_findings *findings;
    if (ush_check(self->context, &pipeline, &findings, &self->error))
        return self->error.status;
    for (uint32_t i = 0; i < findings->count; i++) {
        touch_string(self, findings->findings[i]->message);
        touch_string(self, findings->findings[i]->advice);
    }
    ush_findings_free(findings);
    return USH_OK;
}

static ush_status layout(trial *self) {
    ush_pipeline pipeline = pipeline_of(self);
    const ush_layout *merged;
    ush_status status = ush_merge_layout(self->context, &pipeline, NULL, &merged, &self->error);
    if (status)
        return status;
    for (uint32_t i = 0; i < merged->set_count; i++)
        for (uint32_t binding = 0; binding < merged->sets[i]->binding_count; binding++)
            touch_string(self, merged->sets[i]->bindings[binding]->name);
    if (merged->root_signature)
        status = ush_root_signature_print(self->context, merged->root_signature, self->writer, &self->error);
    ush_layout_free(merged);
    return status;
}

static ush_status header(trial *self) {
    return ush_write_header(self->context, self->reflection, NULL, self->writer, &self->error);
}

static ush_status shared_header(trial *self) {
    const ush_reflection *both[] = {self->reflection, self->reflection};
    return ush_write_shared_header(self->context, both, 2, NULL, self->writer, &self->error);
}

static ush_status diff(trial *self) {
    const ush_changes *changes;
    if (ush_diff(self->context, self->reflection, self->reflection, &changes, &self->error))
        return self->error.status;
    self->checksum += changes->count;
    ush_changes_free(changes);
    return USH_OK;
}

const verb all_verbs[] = {
    {"assemble", TAKES_TEXT, assemble},
    {"scan", TAKES_BYTES, scan},
    {"members", TAKES_BYTES, read_members},
    {"verify", TAKES_SHADER, verify},
    {"describe", TAKES_SHADER, describe},
    {"list", TAKES_SHADER, list},
    {"list-extras", TAKES_SHADER, list_with_extras},
    {"graph", TAKES_SHADER, graph},
    {"read-code", TAKES_SHADER, read_code},
    {"list-code", TAKES_SHADER, list_code},
    {"count-code", TAKES_SHADER, count_code},
    {"diff-code", TAKES_SHADER, diff_code},
    {"diff-twin", TAKES_SHADER, diff_with_twin},
    {"graph-comments", TAKES_SHADER, graph_with_comments},
    {"sources", TAKES_SHADER, read_sources},
    {"join-debug-file", TAKES_SHADER, join_debug_file},
    {"skip-uses", TAKES_SHADER, reflect_without_uses},
    {"strip", TAKES_SHADER, strip},
    {"rebind", TAKES_SHADER, rebind},
    {"move-inputs", TAKES_SHADER, move_inputs},
    {"specialize", TAKES_SHADER, specialize},
    {"set-part", TAKES_SHADER, set_part},
    {"sign", TAKES_SHADER, sign},
    {"spirv-walk", TAKES_SHADER, walk_spirv},
    {"spirv-module", TAKES_SHADER, read_spirv_module},
    {"spirv-rewrite", TAKES_SHADER, rewrite_spirv},
    {"parts", TAKES_SHADER, read_parts},
    {"llvm-module", TAKES_SHADER, read_llvm_module},
    {"dxbc-walk", TAKES_SHADER, walk_dxbc},
    {"d3d9-walk", TAKES_SHADER, walk_d3d9},
    {"present-shader", TAKES_SHADER, present_shader},
    {"present-parts", TAKES_SHADER, present_parts},
    {"present-page", TAKES_SHADER, present_page},
    {"reflect", TAKES_REFLECTION, touch_reflection},
    {"check", TAKES_REFLECTION, check},
    {"layout", TAKES_REFLECTION, layout},
    {"header", TAKES_REFLECTION, header},
    {"shared-header", TAKES_REFLECTION, shared_header},
    {"diff", TAKES_REFLECTION, diff},
    {"present-reflection", TAKES_REFLECTION, present_reflection},
    {"present-pipeline", TAKES_REFLECTION, present_pipeline},
    {0},
};

const verb *find_verb(const char *name) {
    const verb *each = all_verbs;
    while (each->name && strcmp(each->name, name) != 0)
        each++;
    return each->name ? each : NULL;
}

static ush_status repeat_error(trial *self, const ush_error *error) {
    self->error = *error;
    return error->status;
}

ush_status run_verb(trial *self, const verb *chosen) {
    self->error = (ush_error){0};
    if (chosen->input >= TAKES_SHADER && !self->shader &&
        (self->opening.status ||
         ush_open(self->context, self->data, self->size, &self->shader, &self->opening)))
        return repeat_error(self, &self->opening);
    if (chosen->input == TAKES_REFLECTION && !self->reflection &&
        (self->reflecting.status ||
         ush_reflect(self->context, self->shader, NULL, &self->reflection, &self->reflecting)))
        return repeat_error(self, &self->reflecting);
    return chosen->run(self);
}

void end_trial(trial *self) {
    ush_reflection_free(self->reflection);
    ush_close(self->shader);
    self->reflection = NULL;
    self->shader = NULL;
}
