/* Reads a module's `dx.` metadata: its shader model, entry points, signatures and resources. The layouts are
 * in DXC's DXIL.rst, under "Entry points", "Signature element record" and "Metadata resource records". */
#ifndef USH_DXIL_READ_METADATA_H
#define USH_DXIL_READ_METADATA_H

#include "container/direct3d.h"
#include "container/program.h"
#include "dxil/read/nodes.h"

typedef enum resource_class {
    CLASS_SRV,
    CLASS_UAV,
    CLASS_CBUFFER,
    CLASS_SAMPLER,
    CLASS_COUNT
} resource_class;

typedef struct dxil_resource {
    resource_class register_class;
    uint32_t shape; /* resource_shape */
    uint32_t id;    /* Among those of its class. */
    uint32_t node;  /* The metadata that declares it. */
    const char *name;
    uint32_t symbol; /* A library's global for it; otherwise undef. */
    uint32_t type;   /* Its HLSL type, arrays included; USH_NONE if the symbol is not a pointer. */
    uint32_t space, first_register, count; /* USH_NONE for no register, and for no bound. */
    uint32_t component_type, sample_count;
    uint32_t size; /* A constant buffer's, or a structured buffer's stride. */
    bool is_globally_coherent, is_rasterizer_ordered, has_counter, is_comparison;
    tuple properties;
} dxil_resource;

enum {
    RESOURCE_COMPONENT_TYPE_TAG = 0,
    RESOURCE_STRIDE_TAG = 1,
    RESOURCE_FEEDBACK_TAG = 2,
    RESOURCE_REORDER_COHERENT_TAG = 4
};

enum { SHARED_ADDRESS_SPACE = 3 };

typedef enum signature_kind {
    SIGNATURE_INPUT,
    SIGNATURE_OUTPUT,
    SIGNATURE_PATCH_OR_PRIMITIVE,
    SIGNATURE_COUNT
} signature_kind;

typedef struct dxil_entry {
    const char *name;
    uint32_t function; /* A value; USH_NONE for the entry that describes a library itself. */
    uint32_t kind;     /* shader_kind */
    tuple signatures[SIGNATURE_COUNT];
    tuple properties;
} dxil_entry;

enum {
    ENTRY_FLAGS_TAG = 0,
    ENTRY_GEOMETRY_TAG = 1,
    ENTRY_DOMAIN_TAG = 2,
    ENTRY_HULL_TAG = 3,
    ENTRY_THREADS_TAG = 4,
    ENTRY_PAYLOAD_SIZE_TAG = 6,
    ENTRY_ATTRIBUTE_SIZE_TAG = 7,
    ENTRY_KIND_TAG = 8,
    ENTRY_MESH_TAG = 9,
    ENTRY_AMPLIFICATION_TAG = 10,
    ENTRY_WAVE_SIZE_TAG = 11,
    ENTRY_WAVE_RANGE_TAG = 23
};

/* A work graph node's properties, those of its inputs and outputs, and those of their record types. */
enum {
    NODE_LAUNCH_TAG = 13,
    NODE_PROGRAM_ENTRY_TAG,
    NODE_ID_TAG,
    NODE_ROOT_TABLE_TAG,
    NODE_SHARED_INPUT_TAG,
    NODE_GRID_TAG,
    NODE_RECURSION_TAG,
    NODE_INPUTS_TAG,
    NODE_OUTPUTS_TAG,
    NODE_MAX_GRID_TAG
};
enum {
    RECORD_ID_TAG,
    RECORD_FLAGS_TAG,
    RECORD_TYPE_TAG,
    RECORD_MAX_TAG,
    RECORD_SHARED_MAX_TAG,
    RECORD_ARRAY_SIZE_TAG,
    RECORD_SPARSE_TAG
};
/* The value of RECORD_FLAGS_TAG: NodeIOFlags in DXC's DxilConstants.h. */
enum {
    NODE_IO_INPUT = 1 << 0,
    NODE_IO_OUTPUT = 1 << 1,
    NODE_IO_READ_WRITE = 1 << 2,
    NODE_IO_EMPTY = 1 << 3,
    NODE_IO_ARRAY = 1 << 4,
    NODE_IO_GRANULARITY = 3 << 5, /* Thread, group or dispatch. */
    NODE_IO_TRACKS_SHARING = 1 << 8,
    NODE_IO_COHERENT = 1 << 9
};
enum { RECORD_TYPE_SIZE_TAG, RECORD_TYPE_GRID_TAG, RECORD_TYPE_ALIGNMENT_TAG };

#define SHADER_FLAG_EARLY_DEPTH (UINT64_C(1) << 3)
#define SHADER_FLAG_VIEW_ID (UINT64_C(1) << 21)
#define SHADER_FLAG_NATIVE_LOW_PRECISION (UINT64_C(1) << 23)

typedef struct dxil_element {
    uint32_t id;
    const char *semantic;
    uint32_t component_type, system_value, interpolation;
    tuple semantic_indexes; /* One for each row. */
    uint32_t rows, columns;
    uint32_t first_row, first_column; /* USH_NONE if it has no register. */
    uint32_t stream, dynamic_mask, used_mask;
} dxil_element;

typedef struct dxil_metadata {
    const llvm_module *module;
    uint32_t kind; /* shader_kind */
    uint32_t model_major, model_minor;
    uint64_t flags;
    VECTOR(dxil_entry) entries;
    VECTOR(dxil_resource) resources; /* Constant buffers, samplers, SRVs, then UAVs. */
} dxil_metadata;

bool ushi_dxil_read_metadata(job *work, const llvm_module *module, dxil_metadata *metadata);
dxil_element ushi_dxil_element(tuple signature, uint32_t index);

/* Returns the element type inside any number of nested arrays, and sets the total count of elements. */
uint32_t ushi_dxil_strip_arrays(const llvm_module *module, uint32_t type, uint64_t *count);

/* A resource's type without its arrays, or VOID_TYPE if its symbol does not give one. */
static inline uint32_t resource_type(const llvm_module *module, const dxil_resource *resource) {
    uint64_t count;
    return resource->type == USH_NONE ? VOID_TYPE : ushi_dxil_strip_arrays(module, resource->type, &count);
}

/* The property that only the entry point's own stage has, such as a hull shader's state. It may be empty. */
static inline tuple stage_tuple(const dxil_entry *entry) {
    static const uint8_t tags[] = {[SHADER_GEOMETRY] = ENTRY_GEOMETRY_TAG,
                                   [SHADER_HULL] = ENTRY_HULL_TAG,
                                   [SHADER_DOMAIN] = ENTRY_DOMAIN_TAG,
                                   [SHADER_MESH] = ENTRY_MESH_TAG,
                                   [SHADER_AMPLIFICATION] = ENTRY_AMPLIFICATION_TAG};
    bool has_one = entry->kind < COUNT_OF(tags) && tags[entry->kind];
    return has_one ? tagged_child(entry->properties, tags[entry->kind]) : (tuple){0};
}

/* USH_NONE for a range with no bound. */
static inline uint32_t range_upper_bound(uint32_t first, uint32_t count) {
    return count == USH_NONE ? USH_NONE : first + count - 1;
}

/* Code names a resource by its class and id, or within a class by its space and first register. */
static inline uint64_t resource_key(uint64_t class_or_space, uint64_t id_or_register) {
    return class_or_space << 32 | (uint32_t)id_or_register;
}

static inline bool is_multisampled(uint32_t shape) {
    return shape == SHAPE_2D_MULTISAMPLED || shape == SHAPE_2D_MULTISAMPLED_ARRAY;
}

/* ---- entries.c: the entry points that reflection shows, with a library's exported functions ---- */

typedef VECTOR(dxil_entry) dxil_entry_list;

/* A function with no stage has the kind SHADER_LIBRARY, and empty tuples. Names are unmangled. */
/* A helper is an internal function that the library calls. What it does counts for its callers. */
bool ushi_dxil_list_entries(job *work, const dxil_metadata *metadata, bool with_helpers,
                            dxil_entry_list *entries);
/* `name` itself if it is not mangled; otherwise in scratch memory. */
const char *ushi_dxil_unmangled(job *work, const char *name);

#endif
