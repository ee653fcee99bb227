/* Writes a header's outline, and its constants for bindings, specialization and workgroups. */
#include "pipeline/header/header.h"

#include "pipeline/family.h"

const char *ushi_claim_constants(header_writer *self, name_scope *scope, const char *stem) {
    const char *whole = ushi_join_names(&self->names, self->shader_stem, stem);
    const char *own = ushi_claim_stem(&self->names, scope, ushi_macro_case(&self->names, whole));
    return ushi_join_names(&self->names, self->macro_prefix, own);
}

void ushi_write_constant(header_writer *self, const char *group, constant_kind kind, uint64_t value) {
    text *out = &self->out;
    if (value == USH_NONE && kind != CONSTANT_MASK && kind != CONSTANT_SIZE)
        return;
    ushi_text_format(out, "#define %s%s ", group, ushi_constant_suffix(kind));
    if (kind == CONSTANT_MASK)
        out->at = ushi_put_hex(PUT_LITERAL(text_reserve(out), "0x"), value, 1, LOWER_HEX);
    else
        text_unsigned(out, value);
    text_string(out, value > UINT32_MAX ? "ull\n" : "u\n");
}

/* ---- Buffers and other resources ---- */

/* Its own name, or its block's, or "". */
static const char *buffer_stem(header_writer *self, const char *name, const ush_block *block) {
    const char *stem = ushi_clean_name(&self->names, name);
    return *stem || !block ? stem : ushi_struct_stem(self, block->type);
}

/* The type of the buffer or of its element, declared. NULL if the file does not say. */
static const c_type *declare_contents(header_writer *self, buffer_contents contents) {
    return contents.type ? ushi_padded_element(self, c_type_of(self, contents.type), contents.stride) : NULL;
}

static void end_heading(header_writer *self, buffer_contents contents, const c_type *type) {
    if (type && type->fields && contents.stride == USH_NONE)
        ushi_text_format(&self->out, ", laid out as %s", type->base);
    TEXT_LITERAL(&self->out, " */\n");
}

static void write_extent(header_writer *self, const ush_block *block, const c_type *type, const char *stem,
                         const char *group) {
    uint32_t stride = ushi_buffer_contents(block).stride;
    if (block && block->size)
        ushi_write_constant(self, group, CONSTANT_SIZE, block->size);
    ushi_write_constant(self, group, CONSTANT_STRIDE, stride);
    if (type && stride != USH_NONE)
        ushi_write_typedef(self, type, ushi_join_names(&self->names, self->shader_stem, stem), stride);
}

static const char *resource_stem(header_writer *self, const ush_resource *resource) {
    namer *names = &self->names;
    const char *stem = buffer_stem(self, resource->name, resource->block);
    if (*stem || resource->binding == USH_NONE)
        return *stem ? stem : "resource";
    char register_class[] = {resource->register_class, 0};
    const char *set = ushi_numbered_name(names, *register_class ? "space" : "set", resource->set);
    return ushi_join_names(
        names, resource->set == USH_NONE ? "" : set,
        ushi_numbered_name(names, *register_class ? register_class : "binding", resource->binding));
}

static void write_resource(header_writer *self, const ush_resource *resource) {
    buffer_contents contents = ushi_buffer_contents(resource->block);
    const c_type *type = declare_contents(self, contents);
    const char *stem = resource_stem(self, resource);
    const char *group = ushi_claim_constants(self, &self->constant_stems, stem);
    ushi_text_format(&self->out, "\n/* %s: ", stem);
    for (const char *kind = ush_resource_kind_name(resource->kind); *kind; kind++)
        text_char(&self->out, (char)(*kind == '_' ? ' ' : *kind));
    if (resource->register_class && resource->binding != USH_NONE)
        ushi_text_format(&self->out, " at %c%u", resource->register_class, resource->binding);
    if (!resource->count)
        TEXT_LITERAL(&self->out, ", unbounded");
    end_heading(self, contents, type);
    ushi_write_constant(self, group, CONSTANT_SET, resource->set);
    ushi_write_constant(self, group, CONSTANT_BINDING, resource->binding);
    ushi_write_constant(self, group, CONSTANT_COUNT, resource->count);
    write_extent(self, resource->block, type, stem, group);
}

static void write_registers(header_writer *self, const char *stem, char register_class, uint32_t first,
                            uint32_t count) {
    const char *group = ushi_claim_constants(self, &self->constant_stems, stem);
    ushi_text_format(&self->out, "\n/* %s: at %c%u */\n", stem, register_class, first);
    ushi_write_constant(self, group, CONSTANT_BINDING, first);
    ushi_write_constant(self, group, CONSTANT_COUNT, count);
}

/* Direct3D 9 sets each constant by its registers. A struct over them would mislead: the compiler overlaps
 * what is not read, and holds integers as floats. */
static void write_direct3d_9_resource(header_writer *self, const ush_resource *resource) {
    const ush_type *type = resource->block ? resource->block->type : NULL;
    if (!resource->block)
        write_registers(self, resource_stem(self, resource), resource->register_class, resource->binding,
                        resource->count);
    else if (!type || resource->block->read_range_count)
        ushi_text_format(&self->out, "\n/* The shader reads %c registers that it does not name. */\n",
                         resource->register_class);
    for (uint32_t i = 0; type && i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        const char *stem = ushi_clean_name(&self->names, member->name);
        write_registers(self, *stem ? stem : "constant", resource->register_class, member->register_index,
                        member->register_count);
    }
}

/* A shader record has the same form. */
static void write_push_constants(header_writer *self, const ush_push_constants *constants,
                                 const char *default_stem, const char *title) {
    buffer_contents contents = ushi_buffer_contents(constants->block);
    const c_type *type = declare_contents(self, contents);
    const char *stem = buffer_stem(self, constants->name, constants->block);
    if (!*stem)
        stem = default_stem;
    const char *group = ushi_claim_constants(self, &self->constant_stems, stem);
    ushi_text_format(&self->out, "\n/* %s: %s from OFFSET up to SIZE", stem, title);
    end_heading(self, contents, type);
    ushi_write_constant(self, group, CONSTANT_OFFSET, constants->offset);
    write_extent(self, constants->block, type, stem, group);
}

/* A heap's buffer has no name or binding, so it goes by what it holds, and is written once for all accesses.
 */
static void write_heap_buffers(header_writer *self) {
    key_map written = {0};
    for (uint32_t i = 0; i < self->reflection->heap_access_count && !self->job->status; i++) {
        const ush_block *block = self->reflection->heap_accesses[i]->resource->block;
        buffer_contents contents = ushi_buffer_contents(block);
        if (!contents.type)
            continue;
        uint64_t key = (uint64_t)type_number(self, contents.type) << 32 | contents.stride;
        if (ushi_key_map_get(&written, key) != USH_NONE ||
            !ushi_key_map_set(&written, &self->job->scratch, key, i))
            continue;
        const c_type *type = declare_contents(self, contents);
        const char *held = ushi_struct_stem(self, block->type);
        const char *stem = ushi_join_names(&self->names, "heap", *held ? held : "buffer");
        ushi_text_format(&self->out, "\n/* %s: a buffer in the descriptor heap", stem);
        end_heading(self, contents, type);
        write_extent(self, block, type, stem, ushi_claim_constants(self, &self->constant_stems, stem));
    }
}

/* ---- Specialization constants and workgroups ---- */

static void write_specialization_ids(header_writer *self) {
    for (uint32_t i = 0; i < self->reflection->specialization_constant_count; i++) {
        const ush_specialization_constant *constant = self->reflection->specialization_constants[i];
        const char *stem = ushi_clean_name(&self->names, constant->name);
        if (!*stem)
            stem = ushi_numbered_name(&self->names, "constant", constant->id);
        if (!i)
            TEXT_LITERAL(&self->out, "\n/* Specialization constants */\n");
        ushi_write_constant(self, ushi_claim_constants(self, &self->id_stems, stem), CONSTANT_ID,
                            constant->id);
    }
}

/* The constants bear their entry point's name only if the shader has several. */
static void write_workgroup_sizes(header_writer *self) {
    uint32_t count = self->reflection->entry_point_count;
    for (uint32_t i = 0; i < count; i++) {
        const ush_entry_point *entry = self->reflection->entry_points[i];
        if (!entry->workgroup_size[0])
            continue;
        const char *stem = ushi_clean_name(&self->names, count > 1 ? entry->name : NULL);
        const char *group = ushi_claim_constants(self, &self->workgroup_stems, stem);
        ushi_text_format(&self->out, "\n/* Workgroup size%s%s%s */\n", *stem ? " of " : "", stem,
                         entry->flags & USH_ENTRY_SPECIALIZED_WORKGROUP ? ", which specialization can change"
                                                                        : "");
        for (unsigned axis = 0; axis < 3; axis++)
            ushi_write_constant(self, group, (constant_kind)(CONSTANT_WORKGROUP_X + axis),
                                entry->workgroup_size[axis]);
    }
}

/* ---- The whole ---- */

static void choose_prefix(header_writer *self, const char *wanted) {
    self->prefix = ushi_clean_name(&self->names, wanted);
    if (!*self->prefix || is_digit(*self->prefix))
        self->prefix = ushi_join_names(&self->names, "shader", self->prefix);
    self->macro_prefix = ushi_macro_case(&self->names, self->prefix);
}

static void write_shader(header_writer *self) {
    const ush_reflection *reflection = self->reflection;
    for (uint32_t i = 0; i < reflection->resource_count && !self->job->status; i++)
        (is_direct3d_9(reflection) ? write_direct3d_9_resource : write_resource)(self,
                                                                                 reflection->resources[i]);
    for (uint32_t i = 0; i < reflection->push_constants_count && !self->job->status; i++)
        write_push_constants(self, reflection->push_constants[i], "push_constants", "push constants");
    for (uint32_t i = 0; i < reflection->shader_record_count && !self->job->status; i++)
        write_push_constants(self, reflection->shader_records[i], "shader_record", "a shader record");
    write_heap_buffers(self);
    write_specialization_ids(self);
    write_workgroup_sizes(self);
}

static void write_shaders(header_writer *self, const char *const *names) {
    name_scope stems = {0};
    for (uint32_t i = 0; i < self->shader_count && !self->job->status; i++) {
        self->reflection = self->shaders[i];
        if (self->shader_count > 1) {
            const char *stem = ushi_clean_name(&self->names, names ? names[i] : NULL);
            self->shader_stem = ushi_claim_stem(&self->names, &stems,
                                                *stem ? stem : ushi_numbered_name(&self->names, "shader", i));
            ushi_text_format(&self->out, "\n/* ---- %s ---- */\n", self->shader_stem);
        }
        write_shader(self);
    }
}

static void write_header(header_writer *self, const char *const *shader_names) {
    /* The guard keeps the prefix's case, since skyBox and sky_box have one macro prefix. */
    ushi_text_format(&self->out,
                     "/* %s buffers and bindings, for C11 and C++11. Written by unshade: do not edit. */\n"
                     "#ifndef UNSHADE_%s_INCLUDED\n#define UNSHADE_%s_INCLUDED\n\n"
                     "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n",
                     self->shader_count > 1 ? "Several shaders'" : "A shader's", self->prefix, self->prefix);
    ushi_declare_types(self);
    write_shaders(self, shader_names);
    if (self->has_nameless_structs)
        TEXT_LITERAL(&self->out,
                     "\n#ifdef _MSC_VER\n#pragma warning(pop)\n#endif\n#undef UNSHADE_NAMELESS\n");
    TEXT_LITERAL(&self->out, "\n#endif\n");
    ushi_text_flush(&self->out);
}

static bool check_shaders(job *work, const ush_reflection *const *shaders, uint32_t count) {
    if (!shaders || !count)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "there are no reflections");
    for (uint32_t i = 0; i < count; i++) {
        if (!shaders[i])
            return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "the reflection is NULL");
        if (!check_family(work, shaders[i]))
            return false;
    }
    return true;
}

ush_status ush_write_shared_header(ush_context *context, const ush_reflection *const *reflections,
                                   uint32_t count, const ush_header_options *options, ush_writer writer,
                                   ush_error *error) {
    job work;
    ushi_job_begin(&work, context, error);
    ush_header_options chosen;
    COPY_OPTIONS(ush_header_options, &chosen, options, prefix);
    header_writer self = {.job = &work, .shaders = reflections, .shader_count = count, .shader_stem = ""};
    if (check_shaders(&work, reflections, count) && ushi_namer_init(&self.names, &work.scratch) &&
        ushi_text_open(&self.out, &work, writer, 0)) {
        choose_prefix(&self, chosen.prefix);
        if (ushi_plan_header(&self))
            write_header(&self, chosen.shader_names);
    }
    return ushi_job_end(&work);
}

ush_status ush_write_header(ush_context *context, const ush_reflection *reflection,
                            const ush_header_options *options, ush_writer writer, ush_error *error) {
    return ush_write_shared_header(context, &reflection, 1, options, writer, error);
}
