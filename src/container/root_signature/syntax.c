#include "container/root_signature/syntax.h"

enum {
    FILTER_ANISOTROPIC = 0x55,
    ADDRESS_WRAP = 1,
    COMPARISON_LESS_EQUAL = 4,
    BORDER_OPAQUE_WHITE = 2,
    LARGEST_FLOAT_BITS = 0x7f7fffff
};

#define NUMBER(keyword, type, member, default_bits, word) \
    { keyword, offsetof(type, member), ROOT_NUMBER, default_bits, false, USH_D3D_NUMBER, word }
#define FLOAT(keyword, member, default_bits) \
    { keyword, offsetof(ush_static_sampler, member), ROOT_FLOAT, default_bits, false, USH_D3D_NUMBER, NULL }
#define ENUM(keyword, type, member, default_bits, names, prefix) \
    { keyword, offsetof(type, member), ROOT_ENUM, default_bits, false, names, prefix }
#define FLAGS(type, names) \
    { "flags", offsetof(type, flags), ROOT_FLAGS, 0, false, names, "" }
#define REGISTER(type) \
    { NULL, offsetof(type, register_index), ROOT_REGISTER, 0, true, USH_D3D_NUMBER, NULL }
#define SPACE(type) NUMBER("space", type, space, 0, NULL)
#define VISIBILITY(type) ENUM("visibility", type, visibility, 0, USH_D3D_VISIBILITY, "SHADER_VISIBILITY_")
#define ADDRESS(keyword, member) \
    ENUM(keyword, ush_static_sampler, member, ADDRESS_WRAP, USH_D3D_ADDRESS_MODE, "TEXTURE_ADDRESS_")

static const root_argument root_flags[] = {
    {NULL, offsetof(ush_root_signature, flags), ROOT_FLAGS, 0, true, USH_D3D_ROOT_FLAGS, ""}};

static const root_argument table[] = {VISIBILITY(ush_root_parameter)};

static const root_argument constants[] = {
    {"num32BitConstants", offsetof(ush_root_parameter, constant_count), ROOT_NUMBER, 0, true, USH_D3D_NUMBER,
     NULL},
    REGISTER(ush_root_parameter),
    SPACE(ush_root_parameter),
    VISIBILITY(ush_root_parameter),
};

static const root_argument descriptor[] = {
    REGISTER(ush_root_parameter),
    SPACE(ush_root_parameter),
    FLAGS(ush_root_parameter, USH_D3D_DESCRIPTOR_FLAGS),
    VISIBILITY(ush_root_parameter),
};

static const root_argument range[] = {
    REGISTER(ush_descriptor_range),
    NUMBER("numDescriptors", ush_descriptor_range, count, 1, "unbounded"),
    SPACE(ush_descriptor_range),
    NUMBER("offset", ush_descriptor_range, offset, USH_NONE, "DESCRIPTOR_RANGE_OFFSET_APPEND"),
    FLAGS(ush_descriptor_range, USH_D3D_RANGE_FLAGS),
};

static const root_argument sampler[] = {
    REGISTER(ush_static_sampler),
    SPACE(ush_static_sampler),
    ENUM("filter", ush_static_sampler, filter, FILTER_ANISOTROPIC, USH_D3D_FILTER, "FILTER_"),
    ADDRESS("addressU", address_u),
    ADDRESS("addressV", address_v),
    ADDRESS("addressW", address_w),
    FLOAT("mipLODBias", mip_lod_bias, 0),
    NUMBER("maxAnisotropy", ush_static_sampler, max_anisotropy, 16, NULL),
    ENUM("comparisonFunc", ush_static_sampler, comparison, COMPARISON_LESS_EQUAL, USH_D3D_COMPARISON,
         "COMPARISON_"),
    ENUM("borderColor", ush_static_sampler, border_color, BORDER_OPAQUE_WHITE, USH_D3D_BORDER_COLOR,
         "STATIC_BORDER_COLOR_"),
    FLOAT("minLOD", min_lod, 0),
    FLOAT("maxLOD", max_lod, LARGEST_FLOAT_BITS),
    FLAGS(ush_static_sampler, USH_D3D_SAMPLER_FLAGS),
    VISIBILITY(ush_static_sampler),
};

#define CLAUSE(keyword, letter, arguments) \
    { keyword, letter, arguments, COUNT_OF(arguments) }

const root_clause ushi_root_parameter_clauses[] = {
    CLAUSE("DescriptorTable", 0, table), CLAUSE("RootConstants", 'b', constants),
    CLAUSE("CBV", 'b', descriptor),      CLAUSE("SRV", 't', descriptor),
    CLAUSE("UAV", 'u', descriptor),
};
const root_clause ushi_root_range_clauses[] = {CLAUSE("SRV", 't', range), CLAUSE("UAV", 'u', range),
                                               CLAUSE("CBV", 'b', range), CLAUSE("Sampler", 's', range)};
const root_clause ushi_root_sampler_clause = CLAUSE("StaticSampler", 's', sampler);
const root_clause ushi_root_flags_clause = CLAUSE("RootFlags", 0, root_flags);
