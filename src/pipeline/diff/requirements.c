/* Compares what a shader needs of the device: its version, capabilities, extensions and features. */
#include "pipeline/diff/diff.h"

/* Every Vulkan 1.0 device has these, with nothing to enable. */
static const char *const universal_capabilities[] = {"Matrix",
                                                     "Shader",
                                                     "InputAttachment",
                                                     "Sampled1D",
                                                     "Image1D",
                                                     "SampledBuffer",
                                                     "ImageBuffer",
                                                     "ImageQuery",
                                                     "DerivativeControl",
                                                     "StorageImageExtendedFormats",
                                                     NULL};
/* These go with debug data, so a stripped build lacks them. */
static const char *const debug_extensions[] = {
    "SPV_GOOGLE_decorate_string", "SPV_GOOGLE_hlsl_functionality1",       "SPV_GOOGLE_user_type",
    "SPV_KHR_non_semantic_info",  "SPV_KHR_relaxed_extended_instruction", NULL};

static bool is_listed_in(const char *const *list, const char *name) {
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list;
}

static void diff_required_names(differ *self, const char *noun, ush_names before, ush_names after) {
    const ush_names lists[] = {before, after};
    string_set names = {0};
    for (int side = OLD; side <= NEW; side++) {
        for (uint32_t i = 0; i < lists[side].count; i++) {
            const char *name = lists[side].names[i];
            if (!name || is_listed_in(debug_extensions, name))
                continue;
            uint32_t number = ushi_string_set_add(&names, self->scratch, name, significant_length(name));
            if (number == USH_NONE)
                return;
            names.entries.items[number].value |= 1U << side;
        }
    }
    for (uint32_t i = 0; i < names.entries.count; i++) {
        const string_entry *name = &names.entries.items[i];
        int side = name->value == 1U << OLD ? OLD : NEW;
        if (name->value == 1U << side)
            ushi_note_unmatched(self, topic_of(USH_SUBJECT_REQUIREMENT, name->data), side,
                                side == NEW && !is_listed_in(universal_capabilities, name->data), noun);
    }
}

static const char *describe_version(differ *self, const ush_reflection *shader) {
    if (shader->version_major == USH_NONE)
        return NULL;
    return ushi_keep_format(self->scratch, "%s %u.%s", traits_of(shader)->version_title,
                            shader->version_major, ushi_minor_version(self->scratch, shader));
}

static uint64_t version_number(const ush_reflection *shader) {
    return (uint64_t)shader->version_major << 32 | shader->version_minor;
}

/* One graphics pipeline cannot mix DXIL and DXBC, so there a step down can break too. The same holds for
 * Shader Model 3 and the models before it. */
static bool changes_a_pipelines_format(const ush_reflection *before, const ush_reflection *after) {
    if (is_direct3d_9(before))
        return (before->version_major == 3) != (after->version_major == 3);
    return before->format != after->format && after->entry_point_count &&
           after->entry_points[0]->stage <= USH_STAGE_FRAGMENT;
}

void ushi_diff_requirements(differ *self) {
    const ush_reflection *before = self->sides[OLD], *after = self->sides[NEW];
    ushi_note_difference(self, topic_of(USH_SUBJECT_REQUIREMENT, "version"), USH_CHANGE_ALTERED,
                         version_number(after) > version_number(before) ||
                             changes_a_pipelines_format(before, after),
                         describe_version(self, before), describe_version(self, after));
    diff_required_names(self, "capability", before->capabilities, after->capabilities);
    diff_required_names(self, "extension", before->extensions, after->extensions);
    diff_required_names(self, "feature", before->features, after->features);
    ushi_diff_fields(self, topic_of(USH_SUBJECT_REQUIREMENT, "device"), ushi_reflection_fields, before,
                     after);
}
