/* What the readers of effects share: how members are named, and which of them each pass sets. */
#include "model/builder.h"
#include "wrappers/archive/builder.h"

effect_builder ushi_effect_begin(archive_builder *archive, surroundings around, uint32_t model_major) {
    ush_wrapper wrapper = {.kind = USH_WRAPPER_EFFECT, .version = model_major};
    return (effect_builder){.archive = archive, .around = ushi_archive_wrap(archive, around, wrapper)};
}

static const char *variable_name(effect_builder *self, span name, uint32_t element) {
    const char *joined = ushi_archive_join_or_number(self->archive, self->around.name, name, "variable", 0);
    return element == USH_NONE ? joined : ushi_keep_format(self->archive->memory, "%s[%u]", joined, element);
}

void ushi_effect_add_variable(effect_builder *self, span name, uint32_t element, view shader) {
    const char *whole = variable_name(self, name, element);
    uint32_t member = shader.size ? ushi_archive_add(self->archive, &self->around, whole, shader) : USH_NONE;
    uint32_t entry =
        ushi_string_set_add(&self->variables, &self->archive->job->scratch, whole, strlen(whole));
    if (entry != USH_NONE)
        self->variables.entries.items[entry].value = member;
}

static void add_to_pass(effect_builder *self, pass_builder *pass, uint32_t member) {
    archive_builder *archive = self->archive;
    if (member != USH_NONE &&
        budget_spend(&archive->member_bytes, archive->members.items[member].described.size,
                     "reading passes that share their shaders"))
        (void)VECTOR_PUSH(archive->memory, &pass->members, member);
}

void ushi_pass_add_shader(effect_builder *self, pass_builder *pass, ush_stage stage, view shader) {
    if (!shader.size)
        return;
    const char *name = ushi_keep_format(self->archive->memory, "%s/%s", pass->name, ush_stage_name(stage));
    add_to_pass(self, pass, ushi_archive_add(self->archive, &self->around, name, shader));
}

void ushi_pass_add_variable(effect_builder *self, pass_builder *pass, span name, uint32_t element) {
    const char *whole = variable_name(self, name, element);
    uint32_t entry = ushi_string_set_find(&self->variables, whole, strlen(whole));
    if (entry == USH_NONE)
        pass->is_incomplete = true;
    else
        add_to_pass(self, pass, self->variables.entries.items[entry].value);
}

void ushi_pass_finish(effect_builder *self, const pass_builder *pass) {
    ush_effect_pass done = {pass->name, pass->members.count, pass->members.items, pass->is_incomplete};
    (void)VECTOR_PUSH(self->archive->memory, &self->archive->passes, done);
}

bool ushi_effect_skip(field_reader *self, uint64_t size) {
    if (!view_holds(self->bytes, self->at, size))
        return MALFORMED(self->job, self->bytes.origin + self->at,
                         "truncated: the effect's tables run past its end");
    self->at += (size_t)size;
    return true;
}

uint32_t ushi_effect_take(field_reader *self) {
    return ushi_effect_skip(self, 4) ? load32(self->bytes.data + self->at - 4) : 0;
}

view ushi_effect_block_at(const field_reader *from, view data, uint32_t offset) {
    uint32_t size = view_u32(data, offset);
    if (view_holds(data, offset, 4 + (uint64_t)size))
        return view_part(data, (size_t)offset + 4, size);
    (void)MALFORMED(from->job, from->bytes.origin + from->at - 4,
                    "the effect points to a block at 0x%x that is not inside its data", offset);
    return (view){0};
}
