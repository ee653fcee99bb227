/* Vulkan's rules for execution modes: those of one stage, and those of two neighbours. */
#include "pipeline/check/vulkan.h"

typedef struct mode_checker {
    checker *check;
    uint32_t stage;
    const ush_entry_point *entry;
} mode_checker;

/* `fault` follows the stage's title. */
static void report_mode(const mode_checker *self, const char *code, const char *rule, const char *subject,
                        const char *fault, const char *advice) {
    ush_finding_side side = {self->stage, subject};
    const char *message = PHRASE(self->check, "%s %s", ushi_stage_title(self->check, self->stage), fault);
    ushi_add_finding(with_rule(self->check, rule),
                     &(finding_draft){USH_SEVERITY_ERROR, code, side, side, message, advice});
}

/* A variable or a block's member, or NULL. */
static const ush_variable *declared_builtin(ush_interface side, const char *name) {
    for (uint32_t i = 0; i < side.count; i++) {
        const ush_variable *variable = side.variables[i];
        for (uint32_t j = 0; j < MAX(variable->members.count, 1); j++) {
            const ush_variable *part = variable->members.count ? variable->members.variables[j] : variable;
            if (part->builtin && strcmp(part->builtin, name) == 0)
                return part;
        }
    }
    return NULL;
}

static const ush_variable *written_builtin(const mode_checker *self, const char *name) {
    const ush_variable *output = declared_builtin(self->entry->outputs, name);
    return output && !(output->flags & USH_VARIABLE_UNUSED) ? output : NULL;
}

static void require_count(const mode_checker *self, uint32_t count, const char *mode, const char *rule) {
    if (!count || count == USH_NONE)
        report_mode(self, "bad_mode", rule, mode,
                    PHRASE(self->check, count ? "has no %s mode" : "has the mode %s 0", mode),
                    PHRASE(self->check, "state %s as 1 or more", mode));
}

/* ---- Geometry shaders ---- */

static void check_passthrough_modes(const mode_checker *self, const ush_geometry *modes) {
    bool has_adjacency = modes->input_primitive && strstr(modes->input_primitive, "adjacency");
    if ((has_adjacency || modes->invocations > 1) && ushi_passes_through(self->entry))
        report_mode(self, "bad_mode", "Vulkan specification, PassthroughNV Decoration", NULL,
                    has_adjacency ? "passes its inputs through, but takes primitives with adjacency"
                                  : "passes its inputs through, but has several invocations",
                    "take points, lines or triangles, in one invocation");
}

/* Only one stream is rasterized, so no pipeline state can suit two. */
static void check_builtin_streams(const mode_checker *self) {
    static const char *const rasterized[] = {"Position", "PointSize", "ClipDistance", "CullDistance"};
    const char *first = NULL;
    uint32_t first_stream = 0;
    for (size_t i = 0; i < COUNT_OF(rasterized); i++) {
        const ush_variable *output = written_builtin(self, rasterized[i]);
        if (!output)
            continue;
        uint32_t stream = output->stream == USH_NONE ? 0 : output->stream;
        if (!first) {
            first = rasterized[i];
            first_stream = stream;
        } else if (stream != first_stream) {
            report_mode(self, "split_streams", "VUID-VkGraphicsPipelineCreateInfo-rasterizationStream-02319",
                        rasterized[i],
                        PHRASE(self->check, "writes %s to stream %u, but %s to stream %u", first,
                               first_stream, rasterized[i], stream),
                        "write both to the stream that is rasterized");
        }
    }
}

static void check_geometry_modes(const mode_checker *self, const ush_geometry *modes) {
    require_count(self, modes->max_vertices, "OutputVertices",
                  "VUID-VkPipelineShaderStageCreateInfo-stage-00714");
    require_count(self, modes->invocations, "Invocations",
                  "VUID-VkPipelineShaderStageCreateInfo-stage-00715");
    check_passthrough_modes(self, modes);
    check_builtin_streams(self);
}

/* ---- Mesh shaders ---- */

typedef struct mesh_indices {
    const char *builtin, *primitive, *mode_rule, *length_rule;
} mesh_indices;

static void check_mesh_indices(const mode_checker *self, const ush_mesh *modes, const mesh_indices *kind) {
    const ush_variable *indices = declared_builtin(self->entry->outputs, kind->builtin);
    if (!indices)
        return;
    const ush_type *type = indices->type;
    if (modes->output_primitive && strcmp(modes->output_primitive, kind->primitive) != 0)
        report_mode(
            self, "mesh_indices", kind->mode_rule, kind->builtin,
            PHRASE(self->check, "outputs %s, but declares %s", modes->output_primitive, kind->builtin),
            PHRASE(self->check, "declare the indices for %s", modes->output_primitive));
    else if (type->kind == USH_TYPE_ARRAY && type->length != USH_NONE && modes->max_primitives != USH_NONE &&
             type->length != modes->max_primitives)
        report_mode(self, "mesh_indices", kind->length_rule, kind->builtin,
                    PHRASE(self->check, "has the mode OutputPrimitivesEXT %u, but declares %s[%u]",
                           modes->max_primitives, kind->builtin, type->length),
                    "give the array one element for each primitive");
}

static void check_mesh_modes(const mode_checker *self, const ush_mesh *modes) {
    static const mesh_indices kinds[] = {
        {"PrimitivePointIndicesEXT", "points", "VUID-PrimitivePointIndicesEXT-PrimitivePointIndicesEXT-07042",
         "VUID-PrimitivePointIndicesEXT-PrimitivePointIndicesEXT-07046"},
        {"PrimitiveLineIndicesEXT", "lines", "VUID-PrimitiveLineIndicesEXT-PrimitiveLineIndicesEXT-07048",
         "VUID-PrimitiveLineIndicesEXT-PrimitiveLineIndicesEXT-07052"},
        {"PrimitiveTriangleIndicesEXT", "triangles",
         "VUID-PrimitiveTriangleIndicesEXT-PrimitiveTriangleIndicesEXT-07054",
         "VUID-PrimitiveTriangleIndicesEXT-PrimitiveTriangleIndicesEXT-07058"}};
    if (self->entry->flags & USH_ENTRY_NV_MESH_SHADING)
        return;
    require_count(self, modes->max_vertices, "OutputVertices", "VUID-StandaloneSpirv-MeshEXT-07330");
    require_count(self, modes->max_primitives, "OutputPrimitivesEXT", "VUID-StandaloneSpirv-MeshEXT-07331");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        check_mesh_indices(self, modes, &kinds[i]);
}

void ushi_check_vulkan_modes(checker *check, uint32_t stage) {
    const ush_entry_point *entry = check->list.stages[stage].entry;
    mode_checker self = {check, stage, entry};
    if (entry->geometry)
        check_geometry_modes(&self, entry->geometry);
    if (entry->mesh)
        check_mesh_modes(&self, entry->mesh);
    if (entry->tessellation && !entry->tessellation->output_control_points)
        require_count(&self, 0, "OutputVertices", "VUID-VkPipelineShaderStageCreateInfo-stage-00713");
    if (entry->flags & USH_ENTRY_TRANSFORM_FEEDBACK &&
        (entry->stage == USH_STAGE_TASK || entry->stage == USH_STAGE_MESH))
        report_mode(&self, "misplaced_xfb", "VUID-VkGraphicsPipelineCreateInfo-None-02322", NULL,
                    "has the Xfb mode, but a mesh pipeline has no transform feedback", "remove the Xfb mode");
    if (entry->stage == USH_STAGE_FRAGMENT && !(entry->flags & USH_ENTRY_WRITES_DEPTH) &&
        written_builtin(&self, "FragDepth"))
        report_mode(&self, "bad_mode", "VUID-FragDepth-FragDepth-04216", "FragDepth",
                    "writes FragDepth, but has no DepthReplacing mode", "add the DepthReplacing mode");
}

/* ---- Neighbours ---- */

static void report_neighbours(const stage_link *link, ush_severity severity, const char *code,
                              const char *message, const char *advice) {
    ushi_report_varyings(link, severity, code, NULL, NULL, message, advice);
}

static void require_tessellation_mode(const stage_link *link, bool is_stated, ush_severity severity,
                                      const char *rule, const char *what) {
    if (is_stated)
        return;
    with_rule(link->check, rule);
    report_neighbours(
        link, severity, "missing_tessellation_mode",
        PHRASE(link->check, "neither %s nor %s states the %s", link->writer, link->reader, what),
        "state it in either of them");
}

/* The spacing and the winding are needed too, but no valid-usage rule says so. Only triangles have a winding.
 */
static void check_tessellation_modes(const stage_link *link, const ush_tessellation *control,
                                     const ush_tessellation *evaluation) {
    const char *domain = evaluation->domain ? evaluation->domain : control->domain;
    bool makes_triangles =
        domain && strcmp(domain, "isolines") != 0 && !control->makes_points && !evaluation->makes_points;
    require_tessellation_mode(link, domain, USH_SEVERITY_ERROR,
                              "VUID-VkGraphicsPipelineCreateInfo-pStages-00732",
                              "domain (Triangles, Quads or Isolines)");
    require_tessellation_mode(
        link, control->output_control_points != USH_NONE || evaluation->output_control_points != USH_NONE,
        USH_SEVERITY_ERROR, "VUID-VkGraphicsPipelineCreateInfo-pStages-00734",
        "size of a patch (OutputVertices)");
    require_tessellation_mode(link, control->partitioning || evaluation->partitioning, USH_SEVERITY_WARNING,
                              RULE_TESSELLATOR, "partitioning (such as SpacingEqual)");
    require_tessellation_mode(link, control->winding || evaluation->winding || !makes_triangles,
                              USH_SEVERITY_WARNING, RULE_TESSELLATOR,
                              "winding (VertexOrderCw or VertexOrderCcw)");
}

static void check_task_and_mesh(const stage_link *link) {
    bool is_task_nv = link->from->flags & USH_ENTRY_NV_MESH_SHADING,
         is_mesh_nv = link->to->flags & USH_ENTRY_NV_MESH_SHADING;
    if (is_task_nv != is_mesh_nv) {
        with_rule(link->check, "VUID-VkGraphicsPipelineCreateInfo-TaskNV-07063");
        report_neighbours(link, USH_SEVERITY_ERROR, "incompatible_stages",
                          PHRASE(link->check, "%s is %s, but %s is %s", link->writer,
                                 is_task_nv ? "TaskNV" : "TaskEXT", link->reader,
                                 is_mesh_nv ? "MeshNV" : "MeshEXT"),
                          "write both for the EXT mesh shader extension, or both for the NV one");
    }
    varying draw_index = {.variable = declared_builtin(link->to->inputs, "DrawIndex")};
    if (draw_index.variable)
        ushi_report_varyings(
            link, USH_SEVERITY_ERROR, "forbidden_builtin", NULL, &draw_index,
            PHRASE(link->check, "%s declares the built-in DrawIndex, which it cannot have after %s",
                   link->reader, link->writer),
            PHRASE(link->check, "read DrawIndex in %s, and hand it on in the payload", link->writer));
}

void ushi_check_vulkan_neighbours(const stage_link *link) {
    const ush_entry_point *from = link->from, *to = link->to;
    if (from->stage == USH_STAGE_TASK)
        check_task_and_mesh(link);
    else if (from->flags & USH_ENTRY_TRANSFORM_FEEDBACK && to->stage != USH_STAGE_FRAGMENT)
        report_neighbours(
            link, USH_SEVERITY_ERROR, "misplaced_xfb",
            PHRASE(link->check, "%s has the Xfb mode, but %s runs after it", link->writer, link->reader),
            "capture the outputs of the last stage before the rasterizer");
    if (from->tessellation && to->tessellation)
        check_tessellation_modes(link, from->tessellation, to->tessellation);
}
