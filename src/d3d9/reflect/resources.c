/* Constants and samplers. Each set of constant registers is one buffer, whose bytes count from register 0. */
#include "container/direct3d_uses.h"
#include "d3d9/reflect/reflect.h"

typedef struct resource_reflector {
    reflection_builder *builder;
    d3d9_survey *survey;
    d3d9_constants constants;
    uint32_t rank; /* Of the next constant. */
    work_budget budget;
} resource_reflector;

static ush_member *add_member(reflection_builder *builder, ush_type *owner, const char *name, uint64_t offset,
                              const ush_type *type) {
    ush_member *member = type ? ARENA_ARRAY(builder->memory, ush_member, 1) : NULL;
    if (!member)
        return NULL;
    *member = (ush_member){.name = ushi_keep_name(builder->memory, name),
                           .type = type,
                           .offset = (uint32_t)MIN(offset, INT32_MAX)};
    owner->size = MAX(owner->size, member->offset + type->size);
    return LIST_APPEND(builder->memory, owner->members, owner->member_count, member) ? member : NULL;
}

/* Each member of a struct starts a register, and one that is a sampler takes none of this set. */
static const ush_type *make_type(resource_reflector *self, uint32_t at, d3d9_set set) {
    static const uint8_t scalars[] = {[D3D9_BOOL] = USH_SCALAR_BOOL, USH_SCALAR_INT, USH_SCALAR_FLOAT};
    reflection_builder *builder = self->builder;
    d3d9_declared_type declared = ushi_d3d9_declared_type(&self->constants, at);
    packing rule = set == D3D9_BOOLS ? PACKING_TIGHT : PACKING_ROWS;
    const ush_type *type;
    if (declared.shape < D3D9_OBJECT) {
        type = ushi_number_type(builder, (ush_scalar_kind)scalars[declared.kind], 32, 0,
                                declared.shape == D3D9_VECTOR ? declared.columns : 1);
        if (declared.shape >= D3D9_MATRIX_ROWS)
            type = ushi_direct3d_matrix(builder, type, declared.rows, declared.columns,
                                        declared.shape == D3D9_MATRIX_ROWS ? USH_MAJOR_ROW : USH_MAJOR_COLUMN,
                                        rule);
    } else {
        ush_type *made =
            ushi_add_type(builder, declared.shape == D3D9_STRUCT ? USH_TYPE_STRUCT : USH_TYPE_OPAQUE, NULL);
        for (uint32_t i = 0; made && i < declared.member_count; i++) {
            const char *name = d3d9_member(&self->constants, &declared, i, &at);
            if (ushi_d3d9_declared_type(&self->constants, at).shape != D3D9_OBJECT &&
                !add_member(builder, made, name, round_up(made->size, d3d9_register_size(set)),
                            make_type(self, at, set)))
                return NULL;
        }
        type = made;
    }
    return declared.length > 1 ? ushi_direct3d_array(builder, type, declared.length, rule) : type;
}

/* fxc gives no registers to the end of a variable that the code does not reach, and uses them for the next.
 */
static const ush_type *cut_to_size(reflection_builder *builder, const ush_type *type, uint64_t size) {
    if (!type || type->size <= size)
        return type;
    ush_type *cut = ushi_add_type(builder, type->kind, NULL);
    if (cut) {
        uint32_t index = cut->index;
        *cut = *type;
        cut->index = index;
        cut->size = size;
    }
    return cut;
}

/* Gives the flags that the constant's registers had. */
static uint32_t claim_registers(resource_reflector *self, const d3d9_constant *constant) {
    uint32_t flags = 0, end = MIN(constant->first + constant->count, self->survey->ends[constant->set]);
    (void)budget_spend(&self->budget, MAX(end, constant->first) - constant->first, "marking used members");
    for (uint32_t at = constant->first; at < end; at++) {
        flags |= self->survey->registers[constant->set][at];
        self->survey->registers[constant->set][at] |= D3D9_IS_NAMED;
    }
    return flags;
}

static bool next_constant(resource_reflector *self, d3d9_set set, d3d9_constant *constant) {
    if (self->rank == self->constants.count || self->builder->job->status)
        return false;
    *constant = d3d9_constant_by_register(&self->constants, self->rank);
    self->rank += constant->set == (uint32_t)set;
    return constant->set == (uint32_t)set;
}

static bool add_constant(resource_reflector *self, ush_type *owner, const d3d9_constant *constant) {
    reflection_builder *builder = self->builder;
    d3d9_set set = (d3d9_set)constant->set;
    uint64_t size = d3d9_register_size(set);
    const ush_type *type =
        cut_to_size(builder, make_type(self, constant->type_at, set), constant->count * size);
    ush_member *member = add_member(builder, owner, constant->name, constant->first * size, type);
    if (!member)
        return false;
    member->register_index = constant->first;
    member->register_count = constant->count;
    view bytes = self->constants.bytes;
    if (constant->default_at && type->size && view_holds(bytes, constant->default_at, type->size) &&
        budget_spend(&self->budget, type->size / 16, "copying default values"))
        member->default_value = (const uint8_t *)ushi_arena_string(
            builder->memory, (const char *)bytes.data + constant->default_at, (size_t)type->size);
    claim_registers(self, constant);
    return true;
}

static bool add_use(arena *memory, ush_resource *resource, const bool *members_used) {
    ush_use *use = ARENA_ARRAY(memory, ush_use, 1);
    if (!use)
        return false;
    *use = (ush_use){0, USH_ACCESS_READ, members_used, resource->block ? 0 : USH_IMAGE_SAMPLED};
    return LIST_APPEND(memory, resource->uses, resource->use_count, use);
}

/* What no member names is listed as bytes. A def hides the application's value from the code. */
static bool add_buffer(resource_reflector *self, d3d9_set set, bool has_preshader) {
    reflection_builder *builder = self->builder;
    arena *memory = builder->memory;
    ush_type *type = NULL;
    for (d3d9_constant constant; next_constant(self, set, &constant);)
        if (!(type || (type = ushi_add_type(builder, USH_TYPE_STRUCT, NULL))) ||
            !add_constant(self, type, &constant))
            return false;
    ush_block *block = ARENA_ZEROED(memory, ush_block, 1);
    bool *members_used = ARENA_ZEROED(memory, bool, type ? type->member_count : 0), is_used = false;
    if (!block || !members_used)
        return false;
    ush_block bare = {0};
    block_use uses[2] = {{.block = &bare}, {.block = block}};
    uint32_t size = d3d9_register_size(set);
    *block = (ush_block){.type = type, .size = type ? round_up(type->size, size) : 0, .stride = USH_NONE};
    for (uint32_t at = 0; at < self->survey->ends[set]; at++) {
        uint32_t flags = self->survey->registers[set][at];
        bool is_indexed = flags & D3D9_IS_INDEXED, is_named = flags & D3D9_IS_NAMED || (is_indexed && type);
        /* A preshader fills the registers that have no name. */
        if ((!is_indexed && (flags & (D3D9_IS_READ | D3D9_IS_DEFINED)) != D3D9_IS_READ) ||
            (has_preshader && !is_named))
            continue;
        member_marker marker = {memory, &self->budget, &uses[is_named], 0, members_used};
        offset_set offsets = fixed_offset(at * size);
        ushi_use_bytes(&marker, offsets, size);
        offsets.step = size;
        offsets.is_indexed = true;
        if (is_indexed)
            ushi_use_bytes(&marker, offsets, size);
        block->size = MAX(block->size, (uint64_t)(at + 1) * size);
        is_used = true;
    }
    if (!type && !is_used)
        return true;
    ush_resource *resource = ushi_add_resource(builder, NULL, USH_RESOURCE_UNIFORM_BUFFER);
    if (!resource)
        return false;
    resource->register_class = D3D9_SET_LETTERS[set];
    resource->binding = 0;
    resource->count = 1;
    resource->block = uses[0].block = block;
    return ushi_finish_read_ranges(memory, &uses[0]) &&
           (!type || ushi_finish_member_use(memory, &uses[1], members_used)) &&
           (!is_used || add_use(memory, resource, type ? members_used : NULL));
}

/* The code's declaration has the dimension even where HLSL said only `sampler`. */
static bool add_sampler(resource_reflector *self, const d3d9_constant *sampler, uint32_t kind,
                        uint32_t flags) {
    static const uint8_t by_declaration[] = {
        [2] = USH_DIMENSION_1D, USH_DIMENSION_2D, USH_DIMENSION_CUBE, USH_DIMENSION_3D};
    ush_resource *resource =
        ushi_add_resource(self->builder, sampler->name, USH_RESOURCE_COMBINED_IMAGE_SAMPLER);
    if (!resource)
        return false;
    uint32_t declared =
        sampler->first < D3D9_SAMPLER_COUNT ? self->survey->samplers.types[sampler->first] : 0;
    resource->register_class = 's';
    resource->binding = sampler->first;
    resource->count = sampler->count;
    resource->dimension =
        (ush_dimension)(kind > D3D9_SAMPLER && kind <= D3D9_SAMPLER_CUBE ? kind - D3D9_SAMPLER
                        : declared < COUNT_OF(by_declaration)            ? by_declaration[declared]
                                                                         : 0);
    return !(flags & (D3D9_IS_READ | D3D9_IS_INDEXED)) || add_use(self->builder->memory, resource, NULL);
}

bool ushi_d3d9_reflect_resources(reflection_builder *builder, d3d9_survey *survey, d3d9_comments comments) {
    enum { MOST_STEPS = 1 << 24 }; /* A comment holds at most 128 KiB. */
    resource_reflector self = {builder, survey,
                               .budget = make_budget(builder->job, comments.constants.origin, MOST_STEPS)};
    if (!ushi_d3d9_open_constants(builder->job, comments.constants, &self.constants))
        return false;
    for (d3d9_set set = 0; set < D3D9_SAMPLERS; set++)
        if (!add_buffer(&self, set, comments.preshader.data != NULL))
            return false;
    d3d9_constant sampler;
    while (next_constant(&self, D3D9_SAMPLERS, &sampler))
        if (sampler.count)
            add_sampler(&self, &sampler, ushi_d3d9_declared_type(&self.constants, sampler.type_at).kind,
                        claim_registers(&self, &sampler));
    for (sampler = (d3d9_constant){.count = 1}; sampler.first < survey->ends[D3D9_SAMPLERS];
         sampler.first++) {
        uint32_t flags = survey->registers[D3D9_SAMPLERS][sampler.first];
        if (flags && !(flags & D3D9_IS_NAMED) && !add_sampler(&self, &sampler, 0, flags))
            return false;
    }
    return !builder->job->status;
}
