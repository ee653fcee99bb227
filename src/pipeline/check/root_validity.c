/* Holds root signatures against Direct3D's limits, and against each other. */
#include "pipeline/check/direct3d_rules.h"
#include "pipeline/check/root.h"

enum { MAX_ROOT_DWORDS = 64, MAX_LOCAL_ROOT_BYTES = 4064, MAX_STATIC_SAMPLERS = 2032 };

static void report_root(checker *check, const known_root *root, const char *code, const char *fault,
                        const char *advice) {
    ush_finding_side stage = {root->side.stage == USH_NONE ? 0 : root->side.stage, root->side.subject};
    ushi_add_finding(check, &(finding_draft){USH_SEVERITY_ERROR, code, stage, root->side,
                                             PHRASE(check, "%s %s", root->title, fault), advice});
}

/* HLSL text has passed these checks already, but bytes and a caller's structs have not. */
static void check_serializable(checker *check, const known_root *root) {
    job attempt;
    ush_error error;
    ushi_job_begin(&attempt, check->job->context, &error);
    ushi_root_signature_check(&attempt, root->signature, &(root_places){0});
    ush_status status = ushi_job_end(&attempt);
    if (status == USH_ERROR_MALFORMED)
        report_root(check, root, "invalid_root_signature", PHRASE(check, "is not valid: %s", error.message),
                    "correct it, and compile it again");
    else if (status)
        ushi_fail_as(check->job, &error);
}

/* In a shader record, a table takes a whole handle, and handles and addresses are aligned. */
static uint64_t argument_dwords(const known_root *root) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < root->signature->parameter_count; i++) {
        const ush_root_parameter *parameter = root->signature->parameters[i];
        if (parameter->kind == USH_ROOT_CONSTANTS)
            total += parameter->constant_count;
        else if (root->is_local)
            total += total % 2 + 2;
        else
            total += parameter->kind == USH_ROOT_TABLE ? 1 : 2;
    }
    return total;
}

static void check_argument_size(checker *check, const known_root *root) {
    unsigned long long dwords = argument_dwords(root);
    if (root->is_local && dwords * 4 > MAX_LOCAL_ROOT_BYTES)
        report_root(with_rule(check, LOCAL_ROOT_RULE), root, "root_signature_too_large",
                    PHRASE(check, "takes %llu bytes, and a shader record has room for %d", dwords * 4,
                           MAX_LOCAL_ROOT_BYTES),
                    "move root constants into a constant buffer");
    if (!root->is_local && dwords > MAX_ROOT_DWORDS)
        report_root(check, root, "root_signature_too_large",
                    PHRASE(check, "takes %llu DWORDs, and the limit is %d", dwords, MAX_ROOT_DWORDS),
                    "move root constants (1 DWORD each) or root descriptors (2 each) into a table (1)");
}

/* All of a sampler but where it is bound. */
static const char *sampler_state(const checker *check, const ush_static_sampler *sampler) {
    ush_static_sampler state = *sampler;
    state.register_index = state.space = state.visibility = 0;
    char *bytes = arena_alloc(check->scratch, sizeof state);
    return bytes ? memcpy(bytes, &state, sizeof state) : NULL;
}

static void check_sampler_count(checker *check, const known_root *root) {
    const ush_root_signature *signature = root->signature;
    string_set states = {0};
    for (uint32_t i = 0; signature->sampler_count > MAX_STATIC_SAMPLERS && i < signature->sampler_count;
         i++) {
        const char *state = sampler_state(check, signature->samplers[i]);
        if (!state ||
            ushi_string_set_add(&states, check->scratch, state, sizeof(ush_static_sampler)) == USH_NONE)
            return;
    }
    if (states.entries.count > MAX_STATIC_SAMPLERS)
        report_root(with_rule(check, BINDING_SPEC("Static Samplers")), root, "root_signature_too_large",
                    PHRASE(check, "has %u different static samplers, and the limit is %d",
                           states.entries.count, MAX_STATIC_SAMPLERS),
                    "move samplers into a descriptor heap");
}

static void check_local_form(checker *check, const known_root *root) {
    if (root->signature->flags & ~(uint32_t)LOCAL_ROOT_SIGNATURE)
        report_root(with_rule(check, LOCAL_FLAG_RULE), root, "invalid_root_signature",
                    "has another flag besides LOCAL_ROOT_SIGNATURE",
                    "move the other flags to the global root signature");
    const root_bindings *claims = &root->coverage.claims;
    if (claims->count && claims->items[claims->count - 1].visibility != VISIBILITY_ALL)
        report_root(with_rule(check, RAY_SPEC("Note on shader visibility")), root, "invalid_root_signature",
                    "has a parameter or sampler that is visible to one stage alone",
                    "give everything in a local root signature SHADER_VISIBILITY_ALL");
}

void ushi_check_root_validity(checker *check, const known_root *root) {
    check_serializable(check, root);
    check_argument_size(check, root);
    check_sampler_count(check, root);
    if (root->is_local)
        check_local_form(check, root);
    else if (root->signature->flags & LOCAL_ROOT_SIGNATURE)
        report_root(with_rule(check, LOCAL_FLAG_RULE), root, "root_flag",
                    "has the flag LOCAL_ROOT_SIGNATURE, so it can only describe the shader records of ray "
                    "tracing shaders and nodes",
                    "remove LOCAL_ROOT_SIGNATURE from RootFlags");
}

void ushi_check_root_overlap(checker *check, const known_root *global, const known_root *local,
                             uint32_t stage) {
    const root_bindings *claims = &local->coverage.claims;
    for (uint32_t i = 0; i < claims->count; i++) {
        const root_binding *own = &claims->items[i];
        const root_binding *other = ushi_root_bindings_find(&global->coverage.claims, own);
        if (!other)
            continue;
        ushi_add_finding(
            check, &(finding_draft){
                       USH_SEVERITY_ERROR,
                       "root_signature_overlap",
                       {stage, local->side.subject},
                       global->side,
                       PHRASE(check, "%s and %s both bind register %c%u, space %u, for %s", global->title,
                              local->title, "tubs"[own->kind % 4], MAX(own->first, other->first),
                              own -> space, ushi_stage_title(check, stage)),
                       "bind it in only one; a space of its own for the local root signature does that"});
        return;
    }
}

typedef struct local_sampler {
    const known_root *root;
    const char *state;
} local_sampler;

void ushi_check_local_samplers(checker *check, const known_root *roots, uint32_t count) {
    VECTOR(local_sampler) firsts = {0};
    key_map places = {0};
    for (const known_root *root = roots; root < roots + count; root++) {
        for (uint32_t i = 0; root->is_local && root->is_in_use && i < root->signature->sampler_count; i++) {
            const ush_static_sampler *sampler = root->signature->samplers[i];
            uint64_t place = (uint64_t)sampler->space << 32 | sampler->register_index;
            uint32_t number = ushi_key_map_get(&places, place);
            local_sampler added = {root, sampler_state(check, sampler)};
            if (!added.state)
                return;
            if (number >= firsts.count) {
                if (!ushi_key_map_set(&places, check->scratch, place, firsts.count) ||
                    !VECTOR_PUSH(check->scratch, &firsts, added))
                    return;
            } else if (memcmp(firsts.items[number].state, added.state, sizeof *sampler) != 0) {
                report_root(with_rule(check, LOCAL_ROOT_RULE), root, "static_sampler_mismatch",
                            PHRASE(check, "and %s define the static sampler s%u, space %u, differently",
                                   firsts.items[number].root->title, sampler->register_index, sampler->space),
                            "define it alike in every local root signature, or move one to a free register");
                break;
            }
        }
    }
}
