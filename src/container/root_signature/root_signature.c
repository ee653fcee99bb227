#include "container/root_signature/root_signature.h"

#include "base/budget.h"
#include "base/deliver.h"
#include "base/table.h"
#include "container/directory.h"

enum {
    PARAMETERS_AT = 4,
    SAMPLERS_AT = 12,
    FLAGS_AT = 20,
    HEADER_SIZE = 24,
    PARAMETER_SIZE = 12,
    PAYLOAD_AT = 8
};

/* By version. */
static const uint8_t range_sizes[] = {0, 20, 24, 24}, descriptor_sizes[] = {0, 8, 12, 12},
                     sampler_sizes[] = {0, 52, 52, 56};
enum { TABLE_SIZE = 8, CONSTANTS_SIZE = 12 };
/* A table may be repeated for each stage. */
enum { REPEATS_OF_A_RANGE = 8 };

/* The variant is the version. */
static const field range_fields[] = {
    WORD_FIELD(ush_descriptor_range, kind, 0),
    WORD_FIELD(ush_descriptor_range, count, 4),
    WORD_FIELD(ush_descriptor_range, register_index, 8),
    WORD_FIELD(ush_descriptor_range, space, 12),
    FIELD(FIELD_NUMBER, ush_descriptor_range, offset, 16, 4, VARIANT(USH_ROOT_VERSION_1_0)),
    FIELD(FIELD_FLAGS, ush_descriptor_range, flags, 16, 4, ~VARIANT(USH_ROOT_VERSION_1_0)),
    WORD_FIELD(ush_descriptor_range, offset, 20),
};

/* The variant is the parameter's kind. */
static const field payload_fields[] = {
    FIELD(FIELD_NUMBER, ush_root_parameter, register_index, 0, 4, ~VARIANT(USH_ROOT_TABLE)),
    FIELD(FIELD_NUMBER, ush_root_parameter, space, 4, 4, ~VARIANT(USH_ROOT_TABLE)),
    FIELD(FIELD_NUMBER, ush_root_parameter, constant_count, 8, 4, VARIANT(USH_ROOT_CONSTANTS)),
    FIELD(FIELD_FLAGS, ush_root_parameter, flags, 8, 4, ~VARIANT(USH_ROOT_CONSTANTS)),
};

#define SAMPLER(member, at) WORD_FIELD(ush_static_sampler, member, at)
static const field sampler_fields[] = {
    SAMPLER(filter, 0),          SAMPLER(address_u, 4),
    SAMPLER(address_v, 8),       SAMPLER(address_w, 12),
    SAMPLER(mip_lod_bias, 16),   SAMPLER(max_anisotropy, 20),
    SAMPLER(comparison, 24),     SAMPLER(border_color, 28),
    SAMPLER(min_lod, 32),        SAMPLER(max_lod, 36),
    SAMPLER(register_index, 40), SAMPLER(space, 44),
    SAMPLER(visibility, 48),     FIELD(FIELD_FLAGS, ush_static_sampler, flags, 52, 4, 0),
};

static const record_layout range_layout = RECORD_LAYOUT(ush_descriptor_range, range_fields);
static const record_layout payload_layout = RECORD_LAYOUT(ush_root_parameter, payload_fields);
static const record_layout sampler_layout = RECORD_LAYOUT(ush_static_sampler, sampler_fields);

static size_t payload_size(uint32_t kind, uint32_t version) {
    return kind == USH_ROOT_TABLE       ? TABLE_SIZE
           : kind == USH_ROOT_CONSTANTS ? CONSTANTS_SIZE
                                        : descriptor_sizes[version];
}

typedef struct root_reader {
    record_reader records;
    view bytes;
    uint32_t version;
    ush_root_parameter **parameters;
    key_map tables; /* From a count and an offset to the first parameter with those ranges. */
    /* Both count bytes of ranges. Tables that overlap in part cannot be shared, and could take quadratic
     * memory. A shared table is read once, but printing and checking go through it at each use. */
    work_budget distinct_ranges, repeated_ranges;
} root_reader;

/* Finds the records that a count and an offset at the start of `pair` describe. */
static bool locate(const root_reader *self, view pair, size_t stride, const char *what, view *records) {
    uint32_t count = view_u32(pair, 0), offset = count ? view_u32(pair, 4) : 0;
    if (!view_holds(self->bytes, offset, (uint64_t)count * stride))
        return MALFORMED(self->records.job, pair.origin, "a root signature's %u %s run past its end", count,
                         what);
    *records = view_part(self->bytes, offset, count * stride);
    return true;
}

static bool read_ranges(root_reader *self, view payload, uint32_t index) {
    job *work = self->records.job;
    ush_root_parameter *parameter = self->parameters[index];
    uint32_t twin = ushi_key_map_get(&self->tables, load64(payload.data));
    size_t stride = range_sizes[self->version];
    view records;
    parameter->range_count = view_u32(payload, 0);
    if (twin != USH_NONE) {
        parameter->ranges = self->parameters[twin]->ranges;
        return budget_try(&self->repeated_ranges, (uint64_t)parameter->range_count * stride) ||
               OVER_LIMIT(
                   work, USH_LIMIT_WORK, payload.origin,
                   "a root signature's descriptor tables repeat each other past the limit of %d times its "
                   "size",
                   REPEATS_OF_A_RANGE);
    }
    if (!locate(self, payload, stride, "ranges", &records))
        return false;
    if (!budget_try(&self->distinct_ranges, records.size))
        return MALFORMED(work, payload.origin, "a root signature's descriptor tables overlap each other");
    for (size_t at = 0; at < records.size; at += stride)
        if (view_u32(records, at) > USH_RANGE_SAMPLER)
            return UNSUPPORTED(work, records.origin + at, "descriptor range type %u is not known",
                               view_u32(records, at));
    parameter->ranges = (const ush_descriptor_range *const *)ushi_read_records(
        &self->records, &range_layout, records, parameter->range_count, stride, self->version);
    return parameter->ranges && ushi_key_map_set(&self->tables, &work->scratch, load64(payload.data), index);
}

static bool read_parameter(root_reader *self, view record, uint32_t index) {
    ush_root_parameter *parameter = self->parameters[index];
    uint32_t kind = parameter->kind = view_u32(record, 0), offset = view_u32(record, PAYLOAD_AT);
    size_t size = payload_size(kind, self->version);
    if (kind > USH_ROOT_UAV)
        return UNSUPPORTED(self->records.job, record.origin, "root parameter type %u is not known", kind);
    if (!view_holds(self->bytes, offset, size))
        return MALFORMED(self->records.job, record.origin + PAYLOAD_AT,
                         "root parameter %u lies outside the root signature", index);
    view payload = view_part(self->bytes, offset, size);
    parameter->visibility = view_u32(record, 4);
    ushi_blank_record(&payload_layout, parameter);
    ushi_fill_record(&self->records, &payload_layout, payload, kind, parameter);
    return kind != USH_ROOT_TABLE || read_ranges(self, payload, index);
}

bool ushi_root_signature_read(job *work, arena *memory, view bytes, ush_root_signature *signature) {
    root_reader self = {.records = {.job = work, .memory = memory},
                        .bytes = bytes,
                        .version = view_u32(bytes, 0),
                        .distinct_ranges = make_budget(work, bytes.origin, bytes.size),
                        .repeated_ranges =
                            make_budget(work, bytes.origin, (uint64_t)bytes.size * REPEATS_OF_A_RANGE)};
    view parameters, samplers;
    if (bytes.size < HEADER_SIZE)
        return MALFORMED(work, bytes.origin, "a root signature ends inside its header");
    if (self.version < USH_ROOT_VERSION_1_0 || self.version > USH_ROOT_VERSION_1_2)
        return UNSUPPORTED(work, bytes.origin, "root signature version number %u is not known", self.version);
    if (!locate(&self, view_from(bytes, PARAMETERS_AT), PARAMETER_SIZE, "parameters", &parameters) ||
        !locate(&self, view_from(bytes, SAMPLERS_AT), sampler_sizes[self.version], "static samplers",
                &samplers))
        return false;
    *signature = (ush_root_signature){.version = self.version,
                                      .flags = view_u32(bytes, FLAGS_AT),
                                      .parameter_count = view_u32(bytes, PARAMETERS_AT),
                                      .sampler_count = view_u32(bytes, SAMPLERS_AT)};
    self.parameters = (ush_root_parameter **)ushi_new_records(memory, signature->parameter_count,
                                                              sizeof(ush_root_parameter));
    for (uint32_t i = 0; self.parameters && i < signature->parameter_count; i++)
        if (!read_parameter(&self, view_from(parameters, (size_t)i * PARAMETER_SIZE), i))
            return false;
    signature->parameters = (const ush_root_parameter *const *)self.parameters;
    signature->samplers = (const ush_static_sampler *const *)ushi_read_records(
        &self.records, &sampler_layout, samplers, signature->sampler_count, sampler_sizes[self.version], 0);
    return !work->status;
}

static bool unwrap(job *work, view *bytes) {
    container box;
    if (!ushi_container_recognize(*bytes))
        return true;
    if (!ushi_container_open(work, *bytes, &box))
        return false;
    *bytes = ushi_container_find(&box, "RTS0");
    return bytes->data ||
           FAIL(work, USH_ERROR_NOT_FOUND, USH_NO_OFFSET, "the container has no root signature");
}

ush_status ush_root_signature_read(ush_context *context, const void *data, size_t size,
                                   const ush_root_signature **signature, ush_error *error) {
    job work;
    view bytes;
    arena *memory;
    ushi_job_begin(&work, context, error);
    *signature = NULL;
    ush_root_signature *result = ushi_take_input(&work, data, size, &bytes) && unwrap(&work, &bytes)
                                     ? ushi_result_create(&work, sizeof *result, &memory)
                                     : NULL;
    if (result) {
        ushi_root_signature_read(&work, memory, bytes, result);
        *signature = ushi_result_finish(&work, result);
    }
    return ushi_job_end(&work);
}

void ush_root_signature_free(const ush_root_signature *signature) {
    ushi_result_free(signature);
}

static uint32_t ranges_in(const ush_root_parameter *parameter) {
    return parameter->kind == USH_ROOT_TABLE ? parameter->range_count : 0;
}

static void store_pair(uint8_t *pair, uint32_t first, size_t second) {
    store32(pair, first);
    store32(pair + 4, (uint32_t)second);
}

/* Gives the end of the payload, and of the ranges that follow it. */
static size_t store_payload(uint8_t *bytes, size_t at, const ush_root_parameter *parameter,
                            uint32_t version) {
    size_t size = payload_size(parameter->kind, version);
    ushi_store_record(NULL, &payload_layout, parameter, parameter->kind, bytes + at, size);
    if (parameter->kind == USH_ROOT_TABLE)
        store_pair(bytes + at, parameter->range_count, at + size);
    at += size;
    for (uint32_t i = 0; i < ranges_in(parameter); i++, at += range_sizes[version])
        ushi_store_record(NULL, &range_layout, parameter->ranges[i], version, bytes + at,
                          range_sizes[version]);
    return at;
}

bool ushi_root_signature_write(job *work, const ush_root_signature *signature, view *part) {
    uint32_t version = signature->version;
    uint64_t size = HEADER_SIZE + (uint64_t)signature->sampler_count * sampler_sizes[version];
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        size += PARAMETER_SIZE + payload_size(signature->parameters[i]->kind, version) +
                (uint64_t)ranges_in(signature->parameters[i]) * range_sizes[version];
    uint8_t *bytes = arena_zeroed(&work->scratch, size);
    if (!bytes)
        return false;
    size_t at = HEADER_SIZE + (size_t)signature->parameter_count * PARAMETER_SIZE;
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const ush_root_parameter *parameter = signature->parameters[i];
        uint8_t *record = bytes + HEADER_SIZE + i * PARAMETER_SIZE;
        store_pair(record, parameter->kind, parameter->visibility);
        store32(record + PAYLOAD_AT, (uint32_t)at);
        at = store_payload(bytes, at, parameter, version);
    }
    store32(bytes, version);
    store_pair(bytes + PARAMETERS_AT, signature->parameter_count, HEADER_SIZE);
    store_pair(bytes + SAMPLERS_AT, signature->sampler_count, at);
    store32(bytes + FLAGS_AT, signature->flags);
    for (uint32_t i = 0; i < signature->sampler_count; i++, at += sampler_sizes[version])
        ushi_store_record(NULL, &sampler_layout, signature->samplers[i], 0, bytes + at,
                          sampler_sizes[version]);
    *part = (view){bytes, at, 0};
    return true;
}
