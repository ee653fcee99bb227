#include "commands/check_root.h"

#include "io/excerpt.h"
#include "io/input.h"
#include "io/message.h"
#include "io/print.h"

#include <string.h>
#include <unshade/container.h>

/* A bare one begins with its version, in 32 bits. */
static bool is_serialized(const input *in) {
    return in->size >= 4 && (memcmp(in->data, "DXBC", 4) == 0 || memcmp(in->data + 1, "\0\0", 3) == 0);
}

static ush_status parse_root_signature(ush_context *context, const input *in, root_choice *choice,
                                       ush_error *error) {
    if (is_serialized(in))
        return ush_root_signature_read(context, in->data, in->size, &choice->signature, error);
    ush_buffer serialized = {0};
    ush_status status =
        ush_assemble(context, in->data, in->size, NULL, ush_buffer_writer(&serialized), error);
    if (!status && memcmp(serialized.data, "DXBC", 4) != 0)
        status =
            set_error(error, USH_ERROR_FORMAT, "expected a root signature, but this is a SPIR-V listing");
    if (!status)
        status =
            ush_root_signature_read(context, serialized.data, serialized.size, &choice->signature, error);
    ush_buffer_free(&serialized);
    return status;
}

static bool read_root_signature(const shader_set *set, root_choice *choice) {
    input in = {0};
    ush_error error;
    choice->file = set->asked->root_signature_path;
    bool is_read =
        !input_read(&in, choice->file, &error) && !parse_root_signature(set->context, &in, choice, &error);
    if (!is_read)
        report_in_text(choice->file, in.data, in.size, &error);
    input_free(&in);
    return is_read;
}

static bool find_embedded(const ush_shader *shader, ush_part *part) {
    ush_container container;
    return !ush_container_open(ush_shader_data(shader), ush_shader_size(shader), &container, NULL) &&
           ush_container_find(&container, "RTS0", part);
}

static bool take_embedded(const shader_set *set, root_choice *choice) {
    ush_part first = {0}, part;
    for (uint32_t i = 0; i < set->pipeline.shader_count; i++) {
        if (!find_embedded(set->shaders[i], &part))
            continue;
        if (!first.data) {
            first = part;
            choice->owner = i;
        } else if (part.size != first.size || memcmp(part.data, first.data, part.size) != 0) {
            choice->rival = i;
            return true;
        }
    }
    if (!first.data)
        return true;
    const ush_shader *owner = set->shaders[choice->owner];
    ush_error error;
    choice->file = set->pipeline.labels[choice->owner];
    if (!ush_root_signature_read(set->context, ush_shader_data(owner), ush_shader_size(owner),
                                 &choice->signature, &error))
        return true;
    report(choice->file, &error);
    return false;
}

bool choose_root_signature(const shader_set *set, root_choice *choice) {
    *choice = (root_choice){.rival = USH_NONE};
    return set->asked->root_signature_path ? read_root_signature(set, choice) : take_embedded(set, choice);
}
