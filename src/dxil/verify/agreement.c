/* Checks that each part that describes the code agrees with it. A part that is absent contradicts nothing. */
#include "container/agreement.h"

#include "container/digest.h"
#include "container/parts/pipeline_state.h"
#include "container/parts/runtime_data.h"
#include "container/parts/signature.h"
#include "container/parts/small_parts.h"
#include "dxil/assemble/deriver.h"
#include "dxil/read/programs.h"
#include "dxil/verify/claims.h"

static bool check_profile(job *work, const char *source, view part, program_part stated,
                          const dxil_program *program) {
    const dxil_metadata *module = &program->metadata;
    return (stated.kind == module->kind && stated.model_major == module->model_major &&
            stated.model_minor == module->model_minor) ||
           INCONSISTENT(work, part.origin,
                        "the %s of %.4s is for a %s shader of model %u.%u, but the module of %.4s is a %s "
                        "shader of model %u.%u",
                        source, part_name(part), ushi_shader_kind_name(stated.kind), stated.model_major,
                        stated.model_minor, part_name(program->part), ushi_shader_kind_name(module->kind),
                        module->model_major, module->model_minor);
}

static bool check_header(job *work, const dxil_program *program) {
    program_part header;
    return ushi_program_open(work, program->part, &header) &&
           check_profile(work, "header", program->part, header, program);
}

/* A member of `stated` is USH_NONE if the part does not record it. */
static bool check_stage_numbers(job *work, const dxil_program *code, view part,
                                const ush_stage_state *stated) {
#define NUMBER(member, title) \
    { offsetof(ush_stage_state, member), title }
    static const struct {
        size_t member;
        const char *title;
    } numbers[] = {NUMBER(workgroup_size[0], "thread group's width"),
                   NUMBER(workgroup_size[1], "thread group's height"),
                   NUMBER(workgroup_size[2], "thread group's depth"),
                   NUMBER(input_control_points, "count of input control points"),
                   NUMBER(output_control_points, "count of output control points"),
                   NUMBER(domain, "tessellator's domain"),
                   NUMBER(tessellator_output, "tessellator's output"),
                   NUMBER(input_primitive, "input primitive"),
                   NUMBER(max_vertices, "maximum vertex count"),
                   NUMBER(max_primitives, "maximum primitive count")};
    ush_stage_state declared = {0};
    ushi_dxil_read_stage_properties(&code->metadata.entries.items[0], &declared);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint32_t ours, theirs;
        memcpy(&ours, (const char *)&declared + numbers[i].member, sizeof ours);
        memcpy(&theirs, (const char *)stated + numbers[i].member, sizeof theirs);
        if (theirs != USH_NONE && theirs != ours)
            return INCONSISTENT(work, part.origin, "%.4s gives the %s as %u, but %.4s gives it as %u",
                                part_name(part), numbers[i].title, theirs, part_name(code->part), ours);
    }
    return !work->status;
}

static bool check_resources(job *work, const dxil_program *code, const claim_list *stated,
                            resource_detail detail) {
    claim_list declared = ushi_dxil_resource_claims(work, code->part, &code->metadata, detail);
    return ushi_dxil_compare_claims(work, CLAIM_RESOURCE, &declared, stated);
}

/* ---- The signature parts and PSV0 ---- */

static bool check_signature(job *work, view part, uint32_t kind, const claim_list *declared) {
    ush_signature signature;
    claim_list stated = {.part = part};
    if (!part.data || !ushi_signature_read(work, &work->scratch, part, kind, &signature))
        return !work->status;
    for (uint32_t i = 0; i < signature.row_count; i++) {
        const ush_signature_row *row = signature.rows[i];
        add_claim(work, &stated,
                  (claim){row->semantic, row->semantic_index, row->stream == USH_NONE ? 0 : row->stream,
                          row->register_index, row->register_index == USH_NONE ? 0 : row->mask & 15, 0, 0});
    }
    return ushi_dxil_compare_claims(work, CLAIM_ROW, declared, &stated);
}

/* Code names an element by its index, so PSV0 has them in the metadata's order. */
static bool check_elements(job *work, const dxil_program *code, signature_kind which, view part,
                           ush_elements stated) {
    static const char *const titles[] = {"inputs", "outputs", "patch constants or primitive outputs"};
    tuple signature = code->metadata.entries.items[0].signatures[which];
    if (stated.count != signature.count)
        return INCONSISTENT(work, part.origin, "PSV0 counts the %s as %u, but %.4s counts them as %u",
                            titles[which], stated.count, part_name(code->part), signature.count);
    for (uint32_t i = 0; i < stated.count && !work->status; i++) {
        dxil_element ours = ushi_dxil_element(signature, i);
        const ush_element *theirs = stated.items[i];
        bool has_register = ours.first_row != USH_NONE && theirs->start_row != USH_NONE;
        if ((*theirs->semantic && !equal_ignoring_case(theirs->semantic, ours.semantic)) ||
            (theirs->kind && ours.system_value && theirs->kind != ours.system_value) ||
            theirs->column_count != ours.columns || theirs->semantic_indexes.count != ours.rows ||
            (has_register &&
             (theirs->start_row != ours.first_row || theirs->start_column != ours.first_column)))
            return INCONSISTENT(work, part.origin,
                                "among the %s, PSV0 does not have %.64s as %.4s declares it", titles[which],
                                ours.semantic, part_name(code->part));
    }
    return !work->status;
}

static bool check_pipeline_state(job *work, const dxil_program *code, view part) {
    /* By D3D_BINDING_TYPE. */
    static const uint8_t classes[] = {CLASS_COUNT, CLASS_SAMPLER, CLASS_CBUFFER,
                                      CLASS_SRV,   CLASS_SRV,     CLASS_SRV};
    const ush_pipeline_state *pipeline =
        ushi_pipeline_state_read(work, &work->scratch, part, code->metadata.kind);
    if (!pipeline)
        return false;
    claim_list stated = {.part = part};
    bool has_shapes = pipeline->binding_count && pipeline->bindings[0]->kind != USH_NONE;
    for (uint32_t i = 0; i < pipeline->binding_count; i++) {
        const ush_pipeline_binding *binding = pipeline->bindings[i];
        add_claim(work, &stated,
                  (claim){"", binding->type < COUNT_OF(classes) ? classes[binding->type] : CLASS_UAV,
                          binding->space, binding->lower_bound, binding->upper_bound,
                          has_shapes ? binding->kind : 0, 0});
    }
    const ush_stage_state *state = pipeline->state;
    return check_resources(work, code, &stated, has_shapes ? WITH_SHAPES : WITH_REGISTERS) &&
           check_stage_numbers(work, code, part, state) &&
           (!pipeline->revision ||
            (check_elements(work, code, SIGNATURE_INPUT, part, state->inputs) &&
             check_elements(work, code, SIGNATURE_OUTPUT, part, state->outputs) &&
             check_elements(work, code, SIGNATURE_PATCH_OR_PRIMITIVE, part, state->extras)));
}

static bool check_signatures(job *work, const container *box, const dxil_program *code) {
    static const char *const names[][4] = {{"ISG1", "ISGN"}, {"OSG1", "OSG5", "OSGN"}, {"PSG1", "PCSG"}};
    for (size_t which = 0; which < SIGNATURE_COUNT; which++) {
        claim_list declared =
            ushi_dxil_signature_claims(work, code->part, code->metadata.entries.items[0].signatures[which]);
        for (const char *const *name = names[which]; *name; name++)
            if (!check_signature(work, ushi_container_find(box, *name), code->metadata.kind, &declared))
                return false;
    }
    return true;
}

/* ---- RDAT ---- */

static bool check_runtime_data(job *work, const dxil_program *code, view part) {
    ush_runtime_data data;
    dxil_entry_list entries;
    if (!ushi_runtime_data_read(work, &work->scratch, part, &data) ||
        !ushi_dxil_list_entries(work, &code->metadata, true, &entries))
        return false;
    claim_list resources = {.part = part}, functions = {.part = part}, defined = {.part = code->part};
    for (uint32_t i = 0; i < data.resources.count; i++) {
        const ush_runtime_resource *each = data.resources.items[i];
        add_claim(work, &resources,
                  (claim){"", each->resource_class, each->space, each->lower_bound, each->upper_bound,
                          each->kind, each->id});
    }
    for (uint32_t i = 0; i < data.function_count; i++)
        add_claim(work, &functions,
                  (claim){.name = data.functions[i]->name, .type = data.functions[i]->shader_kind});
    for (uint32_t i = 0; i < entries.count; i++) {
        const dxil_entry *entry = &entries.items[i];
        const ush_llvm_value *function = ush_llvm_value_at(&code->module, entry->function);
        if (function && function->kind == USH_LLVM_VALUE_FUNCTION &&
            !code->module.globals.items[function->index].is_declaration)
            add_claim(work, &defined, (claim){.name = entry->name, .type = entry->kind});
    }
    return ushi_dxil_compare_claims(work, CLAIM_FUNCTION, &defined, &functions) &&
           check_resources(work, code, &resources, WITH_IDS);
}

/* ---- STAT and ILDB ---- */

static claim_list entry_claims(job *work, const dxil_program *program) {
    claim_list list = {.part = program->part};
    for (uint32_t i = 0; i < program->metadata.entries.count; i++) {
        const dxil_entry *entry = &program->metadata.entries.items[i];
        add_claim(work, &list, (claim){.name = entry->name, .type = entry->kind});
    }
    return list;
}

bool ushi_dxil_check_other_program(job *work, const dxil_program *code, const dxil_program *other) {
    const dxil_metadata *metadata = &other->metadata;
    program_part profile = {metadata->kind, metadata->model_major, metadata->model_minor, {0}};
    claim_list resources = ushi_dxil_resource_claims(work, other->part, metadata, WITH_IDS);
    claim_list ours = entry_claims(work, code), theirs = entry_claims(work, other);
    ush_stage_state state = {0};
    ushi_dxil_read_stage_properties(&metadata->entries.items[0], &state);
    if (!check_header(work, other) || !check_profile(work, "module", other->part, profile, code) ||
        !ushi_dxil_compare_claims(work, CLAIM_FUNCTION, &ours, &theirs) ||
        !check_resources(work, code, &resources, WITH_IDS) ||
        !check_stage_numbers(work, code, other->part, &state))
        return false;
    for (size_t which = 0; which < SIGNATURE_COUNT && !work->status; which++) {
        ours =
            ushi_dxil_signature_claims(work, code->part, code->metadata.entries.items[0].signatures[which]);
        theirs = ushi_dxil_signature_claims(work, other->part, metadata->entries.items[0].signatures[which]);
        ushi_dxil_compare_claims(work, CLAIM_ROW, &ours, &theirs);
    }
    return !work->status;
}

/* ---- HASH and SFI0 ---- */

/* Two kinds of hash cannot be checked. One that includes the source is of ILDB, which may have been stripped.
 * A compiler that appends data to the bitcode computes the hash in its own way. */
static bool check_hash(job *work, view code, view part) {
    static const uint8_t unset[CONTAINER_DIGEST_SIZE];
    ush_shader_hash stated;
    program_part program;
    uint8_t digest[CONTAINER_DIGEST_SIZE];
    if (!code.data || !part.data || !ushi_hash_read(work, part, &stated) || stated.flags ||
        memcmp(stated.digest, unset, sizeof unset) == 0 || !ushi_program_open(work, code, &program) ||
        bytes_after_bitcode(code, &program))
        return !work->status;
    ushi_md5(program.bitcode, digest);
    return memcmp(digest, stated.digest, sizeof digest) == 0 ||
           INCONSISTENT(work, part.origin, "HASH is not the hash of the program that DXIL holds");
}

static bool check_features(job *work, const dxil_program *code, view part) {
    uint64_t stated;
    if (!part.data || !ushi_features_read(work, part, &stated))
        return !work->status;
    uint64_t missing = low_bits(ushi_dxil_features(code->metadata.flags) & ~stated, TITLED_FEATURES);
    return !missing || INCONSISTENT(work, part.origin, "%.4s needs a feature that SFI0 lacks: %s",
                                    part_name(code->part), ushi_feature_titles[lowest_bit(missing)]);
}

bool ushi_dxil_check_agreement(job *work, const container *box, const dxil_program *programs) {
    const dxil_program *code = &programs[programs[USH_DXIL_CODE].part.data ? USH_DXIL_CODE : USH_DXIL_DEBUG];
    if (!code->part.data)
        return ushi_container_check_agreement(work, box, ushi_dxil_find_code(box, USH_DXIL_CODE));
    view pipeline = ushi_container_find(box, "PSV0"), runtime = ushi_container_find(box, "RDAT");
    if (!check_header(work, code) || !ushi_container_check_agreement(work, box, code->part) ||
        (pipeline.data && !check_pipeline_state(work, code, pipeline)) ||
        (runtime.data && !check_runtime_data(work, code, runtime)) || !check_signatures(work, box, code))
        return false;
    for (size_t i = USH_DXIL_REFLECTION; i <= USH_DXIL_DEBUG; i++)
        if (programs[i].part.data && &programs[i] != code &&
            !ushi_dxil_check_other_program(work, code, &programs[i]))
            return false;
    return check_features(work, code, ushi_container_find(box, "SFI0")) &&
           check_hash(work, programs[USH_DXIL_CODE].part, ushi_container_find(box, "HASH"));
}
