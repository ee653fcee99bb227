/* Derives RDAT's resources and functions from a library's metadata and code. */
#include "container/parts/runtime_data.h"
#include "dxil/assemble/deriver.h"
#include "dxil/read/subobjects.h"

/* D3D_RESOURCE_FLAGS and D3D_FUNCTION_FLAGS */
enum { COHERENT = 1, COUNTER = 2, RASTERIZER_ORDERED = 4, ATOMIC64 = 16, REORDER_COHERENT = 32 };
enum { PROGRAM_ENTRY = 1, WRITES_POSITION = 2, WRITES_DEPTH = 4, RUNS_PER_SAMPLE = 8, USES_VIEW_ID = 16 };

typedef struct function_links {
    VECTOR(const ush_runtime_resource *) resources;
    VECTOR(const char *) dependencies;
    uint32_t shared_size;
    uint32_t last_shared; /* The last variable that was added to `shared_size`, plus one. */
} function_links;

typedef struct library_deriver {
    deriver *owner;
    library_facts facts;
    function_links *links; /* By global. */
    runtime_contents contents;
} library_deriver;

static uint32_t uav_flags(const dxil_resource *uav, bool has_atomic64) {
    return (uav->is_globally_coherent ? COHERENT : 0U) | (uav->has_counter ? COUNTER : 0U) |
           (uav->is_rasterizer_ordered ? RASTERIZER_ORDERED : 0U) |
           (has_atomic64 || tagged_u32(uav->properties, RESOURCE_ATOMIC64_TAG, 0) ? ATOMIC64 : 0U) |
           (tagged_u32(uav->properties, RESOURCE_REORDER_COHERENT_TAG, 0) ? REORDER_COHERENT : 0U);
}

static void derive_resources(library_deriver *library) {
    deriver *self = library->owner;
    uint32_t count = self->metadata->resources.count;
    void **records = ushi_new_records(self->memory, count, sizeof(ush_runtime_resource));
    for (uint32_t i = 0; records && i < count; i++) {
        const dxil_resource *resource = &self->metadata->resources.items[i];
        *(ush_runtime_resource *)records[i] = (ush_runtime_resource){
            .name = resource->name,
            .resource_class = resource->register_class,
            .kind = stored_shape(resource),
            .id = resource->id,
            .space = resource->space,
            .lower_bound = resource->first_register,
            .upper_bound = range_upper_bound(resource->first_register, resource->count),
            .flags = resource->register_class == CLASS_UAV
                         ? uav_flags(resource, library->facts.has_atomic64[i])
                         : 0};
        const ush_llvm_value *symbol = ush_llvm_value_at(self->module, resource->symbol);
        u32_vector users = symbol && is_global_kind(symbol->kind)
                               ? library->facts.globals[symbol->index].users
                               : (u32_vector){0};
        if (!budget_spend(&self->budget, users.count + strlen(resource->name) / 8, "dx.resources"))
            return;
        for (uint32_t each = 0; each < users.count; each++)
            (void)VECTOR_PUSH(self->memory, &library->links[users.items[each]].resources, records[i]);
    }
    library->contents.data.resources =
        (ush_runtime_resources){count, (const ush_runtime_resource *const *)records};
}

static void derive_imports(library_deriver *library) {
    deriver *self = library->owner;
    VECTOR(const char *) imports = {0};
    for (uint32_t i = 0; i < self->module->globals.count; i++) {
        const ush_llvm_global *global = &self->module->globals.items[i];
        const ush_llvm_value *value = &self->module->values.items[global->value];
        u32_vector users = library->facts.globals[i].users;
        if (!users.count || value->kind != USH_LLVM_VALUE_FUNCTION || !global->is_declaration ||
            global->linkage != USH_LLVM_LINKAGE_EXTERNAL || starts_with(value->name.data, "dx.op.") ||
            starts_with(value->name.data, "llvm."))
            continue;
        if (!budget_spend(&self->budget, (uint64_t)users.count * (value->name.length / 64),
                          "naming each function's imports"))
            return;
        (void)VECTOR_PUSH(self->memory, &imports, value->name.data);
        for (uint32_t each = 0; each < users.count; each++)
            (void)VECTOR_PUSH(self->memory, &library->links[users.items[each]].dependencies,
                              value->name.data);
    }
    library->contents.imports = (ush_names){imports.count, imports.items};
}

/* A function has the group-shared variables that it names, and those of the functions that it calls. */
static void count_shared_memory(library_deriver *library) {
    deriver *self = library->owner;
    u32_vector pending = {0};
    for (uint32_t variable = 0; variable < self->module->globals.count && !self->job->status; variable++) {
        uint32_t size = ushi_dxil_shared_size(self, &self->module->globals.items[variable]);
        if (size)
            (void)VECTOR_PUSH(self->memory, &pending, variable);
        while (pending.count) {
            u32_vector users = library->facts.globals[pending.items[--pending.count]].users;
            if (!budget_spend(&self->budget, users.count, "adding up each function's group-shared memory"))
                return;
            for (uint32_t i = 0; i < users.count; i++) {
                function_links *links = &library->links[users.items[i]];
                if (links->last_shared == variable + 1)
                    continue;
                links->last_shared = variable + 1;
                links->shared_size += size;
                (void)VECTOR_PUSH(self->memory, &pending, users.items[i]);
            }
        }
    }
}

static uint32_t model_for_features(const deriver *self, uint64_t features) {
    static const uint64_t by_minor[] = {[1] = FEATURE(VIEW_ID) | FEATURE(BARYCENTRICS),
                                        [2] = FEATURE(NATIVE_16_BITS),
                                        [4] = FEATURE(SHADING_RATE),
                                        [5] = FEATURE(RAYTRACING_1_1) | FEATURE(SAMPLER_FEEDBACK),
                                        [6] = FEATURE(TYPED_ATOMIC64) | FEATURE(SHARED_ATOMIC64) |
                                              FEATURE(HEAP_ATOMIC64) | FEATURE(RESOURCE_HEAP) |
                                              FEATURE(SAMPLER_HEAP),
                                        [7] = FEATURE(ADVANCED_TEXTURES) | FEATURE(WRITABLE_MSAA),
                                        [8] = FEATURE(COMPARE_GRADIENT_OR_BIAS) | FEATURE(COMMAND_INFO)};
    uint32_t minor = validator_before(self, 8) ? 2 : COUNT_OF(by_minor) - 1;
    while (minor && !(features & by_minor[minor]))
        minor--;
    return minor;
}

static uint32_t model_for_stage(uint32_t kind, uint64_t features, wave_sizes waves) {
    bool is_mesh = kind == SHADER_MESH || kind == SHADER_AMPLIFICATION;
    if (kind == SHADER_NODE || (waves.min && waves.max))
        return 8;
    if (waves.min || (features & FEATURE(DERIVATIVES) && (is_mesh || kind == SHADER_COMPUTE)))
        return 6;
    return is_mesh ? 5 : kind >= SHADER_RAY_GENERATION && kind <= SHADER_CALLABLE ? 3 : 0;
}

static void set_needs(const deriver *self, function_needs needs, wave_sizes waves,
                      ush_runtime_function *function) {
    uint32_t kind = function->shader_kind;
    uint32_t last_kind = validator_before(self, 5)   ? SHADER_CALLABLE
                         : validator_before(self, 8) ? SHADER_AMPLIFICATION
                                                     : SHADER_NODE;
    uint32_t for_stage = validator_before(self, 8) ? 0 : model_for_stage(kind, needs.features, waves);
    uint32_t for_features = model_for_features(self, needs.features);
    if (needs.features & FEATURE(DERIVATIVES) && (kind == SHADER_MESH || kind == SHADER_AMPLIFICATION))
        needs.features |= FEATURE(MESH_DERIVATIVES);
    function->features = needs.features;
    function->stage_mask = needs.stages & (kind == SHADER_LIBRARY ? (2U << last_kind) - 1 : 1U << kind);
    function->target_kind = kind;
    function->target_major = 6;
    function->target_minor = MAX(needs.model_minor, MAX(for_stage, for_features));
    function->min_wave_size = waves.min;
    function->max_wave_size = max_wave_size_of(waves);
}

/* DXC writes a function's stage state only if the module is for no validator. */
static void set_state(deriver *self, const dxil_entry *entry, uint32_t shared_size,
                      ush_runtime_function *function) {
    ush_stage_state *state = ushi_dxil_derive_stage(self, entry);
    if (!state)
        return;
    state->shared_memory_size = shared_size;
    state->output_topology = state->stream_mask & 1 ? state->output_topology : 0;
    state->stream_mask = 0;
    for (uint32_t i = 0; i < state->outputs.count; i++)
        state->stream_mask |= 1U << state->outputs.items[i]->stream;
    function->state = state;
    function->flags = (function->features & FEATURE(VIEW_ID) ? USES_VIEW_ID : 0U) |
                      (state->writes_position && entry->kind != SHADER_HULL ? WRITES_POSITION : 0U) |
                      (state->writes_depth ? WRITES_DEPTH : 0U) |
                      (state->runs_per_sample && entry->kind == SHADER_PIXEL ? RUNS_PER_SAMPLE : 0U);
}

static void set_entry(deriver *self, const dxil_entry *entry, uint32_t shared_size,
                      ush_runtime_function *function) {
    if (entry->kind >= SHADER_ANY_HIT && entry->kind <= SHADER_CALLABLE)
        function->payload_size = tagged_u32(entry->properties, ENTRY_PAYLOAD_SIZE_TAG, 0);
    if (entry->kind == SHADER_ANY_HIT || entry->kind == SHADER_CLOSEST_HIT)
        function->attribute_size = tagged_u32(entry->properties, ENTRY_ATTRIBUTE_SIZE_TAG, 0);
    if (entry->kind == SHADER_NODE) {
        bool is_program_entry = false;
        ush_runtime_node *node = ushi_dxil_derive_node(self, entry, &is_program_entry);
        if (node)
            node->shared_memory_size = shared_size;
        function->node = node;
        function->flags = is_program_entry ? PROGRAM_ENTRY : 0;
    } else if (self->validator == NO_VALIDATOR) {
        set_state(self, entry, shared_size, function);
    }
}

static void derive_function(library_deriver *library, uint32_t global, uint64_t common_features,
                            ush_runtime_function *function) {
    deriver *self = library->owner;
    const global_facts *facts = &library->facts.globals[global];
    const function_links *links = &library->links[global];
    const char *name = self->module->values.items[self->module->globals.items[global].value].name.data;
    *function =
        (ush_runtime_function){.mangled_name = name,
                               .name = ushi_dxil_unmangled(self->job, name),
                               .shader_kind = facts->entry ? facts->entry->kind : SHADER_LIBRARY,
                               .resources = {links->resources.count, links->resources.items},
                               .dependencies = {links->dependencies.count, links->dependencies.items}};
    set_needs(self, facts->needs, facts->entry ? ushi_dxil_wave_sizes(facts->entry) : (wave_sizes){0},
              function);
    function->features |= common_features;
    if (facts->entry)
        set_entry(self, facts->entry, links->shared_size, function);
}

static bool derive_subobjects(deriver *self, ush_runtime_data *data) {
    if (validator_before(self, 4) && named_tuple(self->module, "dx.subobjects").count)
        return MALFORMED(self->job, self->module->origin,
                         "the metadata dx.subobjects needs a dx.valver of 1.4 or later");
    return ushi_dxil_read_subobjects(self->module, data);
}

/* Validators 1.5 to 1.7 add the subobjects' features to every function. */
static uint64_t subobject_features(const deriver *self, const ush_runtime_data *data) {
    enum { ALLOWS_ADDITIONS = 4 };
    for (uint32_t i = 0; !validator_before(self, 5) && validator_before(self, 8) && i < data->subobject_count;
         i++) {
        const ush_subobject *each = data->subobjects[i];
        if (each->kind == USH_SUBOBJECT_PIPELINE_CONFIG_1 || each->flags & ALLOWS_ADDITIONS)
            return FEATURE(RAYTRACING_1_1);
    }
    return 0;
}

static void derive_functions(library_deriver *library) {
    deriver *self = library->owner;
    ush_runtime_data *data = &library->contents.data;
    uint64_t common_features = subobject_features(self, data);
    VECTOR(const ush_runtime_function *) functions = {0};
    for (uint32_t i = 0; i < self->module->globals.count && !self->job->status; i++) {
        ush_runtime_function *function = self->module->globals.items[i].instruction_count
                                             ? ARENA_ARRAY(self->memory, ush_runtime_function, 1)
                                             : NULL;
        if (function && VECTOR_PUSH(self->memory, &functions, function))
            derive_function(library, i, common_features, function);
    }
    data->function_count = functions.count;
    data->functions = functions.items;
}

bool ushi_dxil_derive_library(deriver *self) {
    library_deriver library = {.owner = self,
                               .links =
                                   ARENA_ZEROED(self->memory, function_links, self->module->globals.count),
                               .contents.has_long_functions = !validator_before(self, 8)};
    if (!library.links || !derive_subobjects(self, &library.contents.data) ||
        !ushi_dxil_analyze_library(self, &library.facts))
        return false;
    derive_resources(&library);
    derive_imports(&library);
    if (library.contents.has_long_functions)
        count_shared_memory(&library);
    derive_functions(&library);
    view part;
    return !self->job->status && ushi_runtime_data_write(self->job, &library.contents, &part) &&
           add_part(self, "RDAT", part);
}
