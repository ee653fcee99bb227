#include "container/root_signature/reflect.h"

#include "base/budget.h"
#include "container/root_signature/root_signature.h"

bool ushi_reflect_optional(reflection_builder *builder, const char *what,
                           bool (*read)(reflection_builder *builder, const void *source),
                           const void *source) {
    job *work = builder->job;
    if (work->status)
        return false;
    ush_error fault = {0}, *callers = work->error;
    work->error = &fault;
    read(builder, source);
    work->error = callers;
    work->status = USH_OK;
    if (fault.status != USH_ERROR_MALFORMED && fault.status != USH_ERROR_UNSUPPORTED &&
        fault.limit != USH_LIMIT_WORK)
        return ushi_adopt_error(work, &fault);
    builder->result->unknown |= USH_UNKNOWN_ROOT_SIGNATURE;
    ushi_warn(work, fault.offset, "leaving out %s: %s", what, fault.message);
    return true;
}

static const ush_root_signature *keep_root_signature(reflection_builder *builder, view bytes) {
    ush_root_signature *signature = ARENA_ZEROED(builder->memory, ush_root_signature, 1);
    return signature && ushi_root_signature_read(builder->job, builder->memory, bytes, signature) ? signature
                                                                                                  : NULL;
}

static bool read_embedded(reflection_builder *builder, const void *bytes) {
    builder->result->root_signature = keep_root_signature(builder, *(const view *)bytes);
    return !builder->job->status;
}

bool ushi_reflect_root_signature(reflection_builder *builder, view bytes) {
    return ushi_reflect_optional(builder, "the root signature", read_embedded, &bytes);
}

typedef struct pending_subobject {
    ush_subobject *item;
    work_budget *budget;
} pending_subobject;

static bool read_subobject(reflection_builder *builder, const void *source) {
    const pending_subobject *pending = source;
    ush_subobject *item = pending->item;
    view bytes = {item->root_signature_bytes, item->root_signature_size, (size_t)pending->budget->offset};
    if (budget_spend(pending->budget, bytes.size, "reading the subobjects' root signatures"))
        item->root_signature = keep_root_signature(builder, bytes);
    return !builder->job->status;
}

bool ushi_reflect_subobjects(reflection_builder *builder, const ush_runtime_data *data, view source) {
    /* Any number of subobjects may share one root signature's bytes. */
    enum { FREE_BYTES = 1 << 20, REPEATS = 16 };
    work_budget budget =
        make_budget(builder->job, source.origin, FREE_BYTES + (uint64_t)source.size * REPEATS);
    builder->result->subobject_count = data->subobject_count;
    builder->result->subobjects = data->subobjects;
    for (uint32_t i = 0; i < data->subobject_count && budget.spent <= budget.allowed; i++) {
        pending_subobject pending = {(ush_subobject *)data->subobjects[i], &budget};
        uint32_t kind = pending.item->kind;
        if ((kind == USH_SUBOBJECT_GLOBAL_ROOT_SIGNATURE || kind == USH_SUBOBJECT_LOCAL_ROOT_SIGNATURE) &&
            !ushi_reflect_optional(builder, "a subobject's root signature", read_subobject, &pending))
            return false;
    }
    return true;
}
