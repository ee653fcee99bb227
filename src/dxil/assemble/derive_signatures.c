/* Derives an entry point's signatures, as the elements of PSV0 and RDAT and as the rows of ISG1, OSG1 and
 * PSG1. */
#include "container/parts/pipeline_state.h"
#include "container/parts/signature.h"
#include "dxil/assemble/deriver.h"

/* Signature points: where in the pipeline a signature is. What a semantic means at each is in DXC's DXIL.rst,
 * under "HLSL signatures and semantics". */
enum {
    VERTEX_IN = 1 << 0,
    BETWEEN_STAGES = 1 << 1, /* Where none of the others fits better. */
    GEOMETRY_IN = 1 << 2,
    GEOMETRY_OUT = 1 << 3,
    PIXEL_IN = 1 << 4,
    PIXEL_OUT = 1 << 5,
    PATCH = 1 << 6,
    MESH_VERTEX = 1 << 7,
    MESH_PRIMITIVE = 1 << 8,
    PASSED_ON = BETWEEN_STAGES | GEOMETRY_IN | GEOMETRY_OUT | PIXEL_IN
};

static const uint16_t signature_points[SHADER_MESH + 1][SIGNATURE_COUNT] = {
    [SHADER_PIXEL] = {PIXEL_IN, PIXEL_OUT},
    [SHADER_VERTEX] = {VERTEX_IN, BETWEEN_STAGES},
    [SHADER_GEOMETRY] = {GEOMETRY_IN, GEOMETRY_OUT},
    [SHADER_HULL] = {BETWEEN_STAGES, BETWEEN_STAGES, PATCH},
    [SHADER_DOMAIN] = {BETWEEN_STAGES, BETWEEN_STAGES, PATCH},
    [SHADER_MESH] = {0, MESH_VERTEX, MESH_PRIMITIVE},
};

static const struct {
    uint8_t system_value;        /* D3D_SYSTEM_VALUE */
    uint16_t special, arbitrary; /* The points where it is a system value, and where it is only a name. */
} semantics[] = {
    [SEMANTIC_KIND_ARBITRARY] = {0, 0, VERTEX_IN | PASSED_ON | PATCH | MESH_VERTEX | MESH_PRIMITIVE},
    [SEMANTIC_KIND_VERTEX_ID] = {6, VERTEX_IN, 0},
    [SEMANTIC_KIND_INSTANCE_ID] = {8, VERTEX_IN, PASSED_ON},
    [SEMANTIC_KIND_POSITION] = {1, PASSED_ON | MESH_VERTEX, VERTEX_IN | PATCH},
    [SEMANTIC_KIND_TARGET_INDEX] = {4, PASSED_ON | MESH_PRIMITIVE, VERTEX_IN | PATCH},
    [SEMANTIC_KIND_VIEWPORT_INDEX] = {5, PASSED_ON | MESH_PRIMITIVE, VERTEX_IN | PATCH},
    [SEMANTIC_KIND_CLIP_DISTANCE] = {2, PASSED_ON | MESH_VERTEX, VERTEX_IN | PATCH},
    [SEMANTIC_KIND_CULL_DISTANCE] = {3, PASSED_ON | MESH_VERTEX, VERTEX_IN | PATCH},
    [SEMANTIC_KIND_PRIMITIVE_ID] = {7, GEOMETRY_IN | GEOMETRY_OUT | PIXEL_IN | MESH_PRIMITIVE, 0},
    [SEMANTIC_KIND_SAMPLE_INDEX] = {10, PIXEL_IN, 0},
    [SEMANTIC_KIND_IS_FRONT_FACE] = {9, GEOMETRY_OUT | PIXEL_IN, 0},
    [SEMANTIC_KIND_COVERAGE] = {66, PIXEL_OUT, 0},
    [SEMANTIC_KIND_TARGET] = {64, PIXEL_OUT, 0},
    [SEMANTIC_KIND_DEPTH] = {65, PIXEL_OUT, 0},
    [SEMANTIC_KIND_DEPTH_LESS_EQUAL] = {68, PIXEL_OUT, 0},
    [SEMANTIC_KIND_DEPTH_GREATER_EQUAL] = {67, PIXEL_OUT, 0},
    [SEMANTIC_KIND_STENCIL_REF] = {69, PIXEL_OUT, 0},
    [SEMANTIC_KIND_TESS_FACTOR] = {0, PATCH, 0},
    [SEMANTIC_KIND_INSIDE_TESS_FACTOR] = {0, PATCH, 0},
    [SEMANTIC_KIND_BARYCENTRICS] = {23, PIXEL_IN, 0},
    [SEMANTIC_KIND_SHADING_RATE] = {24, PASSED_ON | MESH_PRIMITIVE, 0},
    [SEMANTIC_KIND_CULL_PRIMITIVE] = {25, MESH_PRIMITIVE, 0},
};

/* By DXIL type: bool, then signed and unsigned integers of 16, 32 and 64 bits, then floats. */
static const struct {
    uint8_t type, precision; /* D3D_COMPONENT_TYPE, D3D_PRECISION */
} components[] = {{0, 0}, {1, 0}, {5, 4}, {4, 5}, {2, 0}, {1, 0}, {8, 0}, {7, 0}, {6, 1}, {3, 0}, {9, 0}};

enum { DXIL_BOOL = 1, MAX_IN_A_BYTE = 255 };

static bool refuse(deriver *self, const dxil_element *element, const char *why) {
    return MALFORMED(self->job, self->module->origin, "in the metadata dx.entryPoints, the element %.64s %s",
                     element->semantic, why);
}

static bool check_element(deriver *self, const dxil_element *element, uint32_t point) {
    uint32_t kind = element->system_value;
    bool has_register = element->first_row != USH_NONE;
    if (kind >= COUNT_OF(semantics) || !((semantics[kind].special | semantics[kind].arbitrary) & point))
        return refuse(self, element, "is of a kind that this signature cannot hold");
    if (!element->rows || element->rows > MAX(element->semantic_indexes.count, kind ? 1U : 0U))
        return refuse(self, element, "does not have one semantic index for each row");
    if ((uint64_t)(has_register ? element->first_row : 0) + element->rows > MAX_IN_A_BYTE ||
        element->columns - 1 > 3 || (has_register && element->first_column > 4 - element->columns) ||
        element->stream > 3)
        return refuse(self, element, "has rows, columns or a stream out of range");
    if (strlen(element->semantic) >= MAX_SEMANTIC_SIZE)
        return refuse(self, element, "has too long a name");
    return budget_spend(&self->budget,
                        32 + element->rows + (uint64_t)element->semantic_indexes.count +
                            strlen(element->semantic) / 8,
                        "dx.entryPoints");
}

static bool derive_element(deriver *self, dxil_element source, uint32_t point, written_element *derived) {
    derived->index_count = MAX(source.rows, source.semantic_indexes.count);
    uint32_t *indexes = check_element(self, &source, point)
                            ? ARENA_ZEROED(self->memory, uint32_t, derived->index_count)
                            : NULL;
    if (!indexes)
        return false;
    for (uint32_t i = 0; i < source.semantic_indexes.count; i++)
        indexes[i] = tuple_u32(source.semantic_indexes, i);
    uint32_t kind =
        semantics[source.system_value].special & point ? source.system_value : SEMANTIC_KIND_ARBITRARY;
    bool is_known = source.component_type < COUNT_OF(components) &&
                    !(source.component_type == DXIL_BOOL && validator_before(self, 5));
    derived->element = (ush_element){.semantic = kind ? ushi_system_value_name(kind) : source.semantic,
                                     .semantic_indexes = {source.rows, indexes},
                                     .kind = kind,
                                     .component_type = is_known ? components[source.component_type].type : 0,
                                     .dxil_type = source.component_type,
                                     .interpolation = source.interpolation,
                                     .start_row = source.first_row,
                                     .start_column = source.first_column,
                                     .column_count = source.columns,
                                     .stream = source.stream,
                                     .dynamic_index_mask = source.dynamic_mask,
                                     .used_mask = source.used_mask == USH_NONE ? 0 : source.used_mask};
    return !self->job->status;
}

bool ushi_dxil_derive_elements(deriver *self, const dxil_entry *entry, signature_kind which,
                               ush_elements *list) {
    tuple signature = entry->signatures[which];
    uint32_t point = entry->kind < COUNT_OF(signature_points) ? signature_points[entry->kind][which] : 0,
             rows = 0;
    uint32_t count = MIN(signature.count, MAX_IN_A_BYTE);
    void **elements = ushi_new_records(self->memory, count, sizeof(written_element));
    for (uint32_t i = 0; elements && i < count; i++) {
        written_element *element = elements[i];
        if (!derive_element(self, ushi_dxil_element(signature, i), point, element))
            return false;
        rows += MIN(element->index_count, MAX_SIGNATURE_ROWS + 1);
    }
    if (count < signature.count || rows > MAX_SIGNATURE_ROWS)
        return MALFORMED(self->job, self->module->origin,
                         "in the metadata dx.entryPoints, a signature has more than %d elements or %d rows",
                         MAX_IN_A_BYTE, MAX_SIGNATURE_ROWS);
    *list = (ush_elements){count, (const ush_element *const *)elements};
    return elements != NULL;
}

static uint32_t system_value_of(const ush_element *element, uint32_t domain, uint32_t row) {
    enum { ISOLINE = 1, LINE_DETAIL = 15 };
    /* For no domain, isolines, triangles and quads. */
    static const uint8_t edges[] = {0, 16, 13, 11}, insides[] = {0, 0, 14, 12};
    domain = domain < COUNT_OF(edges) ? domain : 0;
    if (element->kind == SEMANTIC_KIND_TESS_FACTOR)
        return domain == ISOLINE && row ? LINE_DETAIL : edges[domain];
    return element->kind == SEMANTIC_KIND_INSIDE_TESS_FACTOR ? insides[domain]
                                                             : semantics[element->kind].system_value;
}

/* Returns a row with the fields that all of the element's rows share. */
static ush_signature_row first_row(const deriver *self, const ush_element *element, bool is_input) {
    uint32_t column = element->start_row == USH_NONE ? 0 : element->start_column;
    uint32_t mask = ((1U << element->column_count) - 1) << column, used = element->used_mask << column;
    bool has_precision = element->dxil_type < COUNT_OF(components) &&
                         !(self->metadata->flags & SHADER_FLAG_NATIVE_LOW_PRECISION);
    uint32_t access = is_input ? used : ~used & 0xf;
    if (validator_before(self, 5))
        access = is_input ? 0 : ~mask;
    return (ush_signature_row){.stream = element->stream,
                               .component_type = element->component_type,
                               .register_index = element->start_row,
                               .mask = mask,
                               .access_mask = access,
                               .minimum_precision =
                                   has_precision ? components[element->dxil_type].precision : 0};
}

/* Before validator 1.7, only system values share their names. */
static const char *shared_name(deriver *self, string_set *names, const ush_element *element) {
    size_t length = strlen(element->semantic);
    if (validator_before(self, 7))
        return element->kind ? element->semantic : ushi_arena_string(self->memory, element->semantic, length);
    uint32_t number = ushi_string_set_add(names, self->memory, element->semantic, length);
    return number == USH_NONE ? "" : names->entries.items[number].data;
}

static bool add_signature(deriver *self, const char *name, ush_elements list, uint32_t domain,
                          bool is_input) {
    VECTOR(ush_signature_row) rows = {0};
    string_set names = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        const ush_element *element = list.items[i];
        ush_signature_row row = first_row(self, element, is_input);
        row.semantic = shared_name(self, &names, element);
        /* If there are more indexes than registers, each index still gets a row, all in the first register.
         */
        uint32_t index_count = ((const written_element *)element)->index_count;
        for (uint32_t each = 0; each < index_count; each++) {
            row.semantic_index = element->semantic_indexes.items[each];
            row.system_value = system_value_of(element, domain, each);
            if (!VECTOR_PUSH(self->memory, &rows, row))
                return false;
            row.register_index +=
                element->start_row != USH_NONE && index_count == element->semantic_indexes.count;
        }
    }
    view part;
    return ushi_signature_write(self->job, rows.items, rows.count, !validator_before(self, 7), &part) &&
           add_part(self, name, part);
}

bool ushi_dxil_derive_signatures(deriver *self, const ush_stage_state *state) {
    return add_signature(self, "ISG1", state->inputs, state->domain, true) &&
           add_signature(self, "OSG1", state->outputs, state->domain, false) &&
           (!state->extras.count ||
            add_signature(self, "PSG1", state->extras, state->domain, self->metadata->kind == SHADER_DOMAIN));
}
