/* A Direct3D resource's type, as HLSL declares it. No file stores that, so it is put together from the
 * resource's kind, shape and flags. */
#include "model/fields.h"

/* A ConstantBuffer<T> or TextureBuffer<T> that is bound has one member: a T with the buffer's own name. One
 * from a heap has no name, and is always of that form. */
static const ush_type *constants_struct(const ush_resource *resource) {
    const ush_type *type = resource->block ? resource->block->type : NULL;
    const ush_member *only = type && type->member_count == 1 ? type->members[0] : NULL;
    if (only && only->name && resource->name && strcmp(only->name, resource->name) == 0 &&
        innermost_element(only->type)->kind == USH_TYPE_STRUCT)
        return innermost_element(only->type);
    return resource->binding == USH_NONE && resource->count == USH_NONE ? type : NULL;
}

static const char *write_prefix(const ush_resource *resource) {
    if (resource->flags & USH_RESOURCE_APPEND)
        return "Append";
    if (resource->flags & USH_RESOURCE_CONSUME)
        return "Consume";
    if (resource->flags & USH_RESOURCE_RASTERIZER_ORDERED)
        return "RasterizerOrdered";
    if (resource->kind == USH_RESOURCE_STORAGE_BUFFER)
        return resource->flags & USH_RESOURCE_READ_ONLY || resource->register_class == 't' ? "" : "RW";
    return resource->kind == USH_RESOURCE_STORAGE_IMAGE || resource->kind == USH_RESOURCE_STORAGE_TEXEL_BUFFER
               ? "RW"
               : "";
}

static char *put_texture(char *at, const ush_resource *resource) {
    at = put_string(at, resource->dimension == USH_DIMENSION_1D     ? "Texture1D"
                        : resource->dimension == USH_DIMENSION_2D   ? "Texture2D"
                        : resource->dimension == USH_DIMENSION_3D   ? "Texture3D"
                        : resource->dimension == USH_DIMENSION_CUBE ? "TextureCube"
                                                                    : "Texture");
    at = put_string(at, resource->flags & USH_RESOURCE_MULTISAMPLED ? "MS" : "");
    return put_string(at, resource->flags & USH_RESOURCE_ARRAYED ? "Array" : "");
}

/* `argument` may be NULL. */
static const char *with_argument(visitor *visit, const char *name, const char *argument, uint32_t samples) {
    char *whole = arena_alloc(&visit->job->scratch,
                              strlen(name) + (argument ? strlen(argument) : 0) + sizeof "<, >" + NUMBER_ROOM);
    if (!whole)
        return NULL;
    char *at = put_string(whole, name);
    if (argument) {
        at = put_string(PUT_LITERAL(at, "<"), argument);
        if (samples && samples != USH_NONE)
            at = put_unsigned(PUT_LITERAL(at, ", "), samples);
        at = PUT_LITERAL(at, ">");
    }
    *at = 0;
    return whole;
}

static const char *feedback_argument(const ush_resource *resource) {
    if (!resource->feedback)
        return NULL;
    return strcmp(resource->feedback, "min_mip") == 0 ? "SAMPLER_FEEDBACK_MIN_MIP"
                                                      : "SAMPLER_FEEDBACK_MIP_REGION_USED";
}

const char *ushi_hlsl_type(visitor *visit, const ush_resource *resource) {
    const reflection_scope *scope = visit->scope;
    static const char *const samplers[] = {"sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE"};
    ush_api_family family = ush_format_traits_of(scope->reflection->format)->family;
    if (family == USH_FAMILY_DIRECT3D_9 && !resource->block)
        return NAME_IN(samplers, resource->dimension, NULL);
    if (family != USH_FAMILY_DIRECT3D_10)
        return NULL;
    char name[sizeof "RasterizerOrderedTextureCubeMSArray"], *at = put_string(name, write_prefix(resource));
    const ush_type *argument = resource->sampled_type;
    bool is_constant = resource->kind == USH_RESOURCE_UNIFORM_BUFFER;
    switch (resource->kind) {
    case USH_RESOURCE_UNIFORM_BUFFER:
    case USH_RESOURCE_TEXTURE_BUFFER:
        argument = constants_struct(resource);
        if (!argument && resource->count != USH_NONE)
            return is_constant ? "cbuffer" : "tbuffer";
        at = put_string(at, is_constant ? "ConstantBuffer" : "TextureBuffer");
        break;
    case USH_RESOURCE_STORAGE_BUFFER:
        argument =
            resource->flags & USH_RESOURCE_BYTE_ADDRESS || !resource->block ? NULL : resource->block->type;
        at = put_string(at, resource->flags & USH_RESOURCE_BYTE_ADDRESS ? "ByteAddressBuffer"
                                                                        : "StructuredBuffer");
        break;
    case USH_RESOURCE_UNIFORM_TEXEL_BUFFER:
    case USH_RESOURCE_STORAGE_TEXEL_BUFFER: at = put_string(at, "Buffer"); break;
    case USH_RESOURCE_SAMPLED_IMAGE:
    case USH_RESOURCE_STORAGE_IMAGE: at = put_texture(at, resource); break;
    case USH_RESOURCE_FEEDBACK_IMAGE:
        *put_texture(PUT_LITERAL(name, "Feedback"), resource) = 0;
        return with_argument(visit, name, feedback_argument(resource), 0);
    case USH_RESOURCE_SAMPLER:
        return resource->flags & USH_RESOURCE_COMPARISON ? "SamplerComparisonState" : "SamplerState";
    case USH_RESOURCE_ACCELERATION_STRUCTURE: return "RaytracingAccelerationStructure";
    default: return NULL;
    }
    *at = 0;
    return with_argument(visit, name, argument ? ushi_spell_type(visit, argument) : NULL,
                         resource->sample_count);
}
