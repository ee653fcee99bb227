/* The old shader's interface is mirrored into each stage that could stand next to it: its outputs become that
 * stage's inputs, and the reverse. What `check` refuses between the mirror and the new shader breaks. */
#include "pipeline/diff/links.h"

#include "pipeline/check/vulkan.h"

enum { GEOMETRY_STREAMS = 4 };

typedef struct mirror_choice {
    ush_stage stage;
    uint32_t stream; /* The one that is rasterized. */
    bool is_lean;    /* It does not write what the old shader never reads. */
} mirror_choice;

typedef struct link_prober {
    differ *diff;
    link_trial *trial;
    checker check;
    string_set names; /* What findings call each row, with the row's number. */
    ush_entry_point entries[2];
} link_prober;

/* The stages that can come next, as USH_STAGE_BIT. */
static uint32_t stages_after(ush_stage stage) {
    const uint32_t pixels = USH_STAGE_BIT(USH_STAGE_FRAGMENT), primitives = USH_STAGE_BIT(USH_STAGE_GEOMETRY);
    switch (stage) {
    case USH_STAGE_VERTEX: return pixels | primitives | USH_STAGE_BIT(USH_STAGE_TESSELLATION_CONTROL);
    case USH_STAGE_TESSELLATION_CONTROL: return USH_STAGE_BIT(USH_STAGE_TESSELLATION_EVALUATION);
    case USH_STAGE_TESSELLATION_EVALUATION: return pixels | primitives;
    case USH_STAGE_TASK: return USH_STAGE_BIT(USH_STAGE_MESH);
    case USH_STAGE_GEOMETRY:
    case USH_STAGE_MESH: return pixels;
    default: return 0;
    }
}

bool ushi_faces_a_stage(ush_stage stage, bool is_input) {
    if (!is_input)
        return stages_after(stage) != 0;
    return (stage > USH_STAGE_VERTEX && stage <= USH_STAGE_FRAGMENT) || stage == USH_STAGE_MESH;
}

/* ---- Rows that a finding can name ---- */

static uint32_t row_number_of(const link_prober *self, const ush_variable *variable) {
    while (variable->members.count)
        variable = variable->members.variables[0];
    return ushi_key_map_get(&self->trial->numbers, (uintptr_t)variable);
}

/* A SPIR-V variable may have no name, or another's, so its copy is named by its number. */
static ush_interface number_rows(link_prober *self, ush_interface rows) {
    arena *scratch = self->diff->scratch;
    const ush_variable **list = ARENA_ARRAY(scratch, const ush_variable *, rows.count);
    ush_variable *copies = ARENA_ARRAY(scratch, ush_variable, rows.count);
    for (uint32_t i = 0; i < rows.count && !self->diff->job->status; i++) {
        uint32_t number = row_number_of(self, rows.variables[i]);
        copies[i] = *rows.variables[i];
        copies[i].members = number_rows(self, copies[i].members);
        if (self->check.list.is_vulkan) {
            copies[i].name = ushi_keep_format(scratch, "%u", number);
            copies[i].semantic = NULL;
        }
        list[i] = &copies[i];
        const char *name =
            ushi_varying_name(&(stage_link){.check = &self->check}, &(varying){.variable = list[i]});
        uint32_t entry = ushi_string_set_add(&self->names, scratch, name, strlen(name));
        if (entry != USH_NONE)
            self->names.entries.items[entry].value = number;
    }
    return self->diff->job->status ? (ush_interface){0} : (ush_interface){rows.count, list};
}

static void number_entry(link_prober *self, int side) {
    ush_entry_point *entry = &self->entries[side];
    *entry = *self->trial->entries[side];
    ush_interface *rows = self->trial->is_input ? &entry->inputs : &entry->outputs;
    *rows = number_rows(self, *rows);
    entry->patch_constants = number_rows(self, entry->patch_constants);
    entry->primitive_outputs = number_rows(self, entry->primitive_outputs);
}

static uint32_t row_named_by(const link_prober *self, const ush_finding *finding) {
    const char *name = finding->second->subject ? finding->second->subject : finding->first->subject;
    if (name && self->check.list.is_vulkan && strchr(name, '.'))
        name = strrchr(name, '.') + 1;
    uint32_t entry = name ? ushi_string_set_find(&self->names, name, strlen(name)) : USH_NONE;
    return MIN(entry == USH_NONE ? USH_NONE : self->names.entries.items[entry].value, self->trial->row_count);
}

/* ---- The mirror ---- */

/* The rasterizer makes these, so a pixel shader may take them in any register. */
static bool comes_from_rasterizer(const ush_variable *input, ush_stage writer) {
    const char *value = input->system_value ? input->system_value : "";
    if (strcmp(value, "SV_PrimitiveID") == 0)
        return writer != USH_STAGE_GEOMETRY && writer != USH_STAGE_MESH;
    return strcmp(value, "SV_IsFrontFace") == 0 || strcmp(value, "SV_SampleIndex") == 0 ||
           strcmp(value, "SV_Barycentrics") == 0;
}

static bool is_mirrored(const link_prober *self, mirror_choice choice, const ush_variable *row,
                        bool is_member) {
    if (!self->trial->is_input)
        return self->check.list.is_vulkan || row->stream == USH_NONE || row->stream == choice.stream;
    if (choice.is_lean && row->flags & USH_VARIABLE_UNUSED && (!is_member || row->builtin))
        return false;
    return !comes_from_rasterizer(row, choice.stage);
}

/* Appends to `mirror`. It writes all that it declares, and reads all but built-ins that were never written.
 */
static void mirror_rows(link_prober *self, mirror_choice choice, ush_interface rows, bool are_members,
                        ush_interface *mirror) {
    arena *scratch = self->diff->scratch;
    for (uint32_t i = 0; i < rows.count; i++) {
        const ush_variable *row = rows.variables[i];
        if (!is_mirrored(self, choice, row, are_members))
            continue;
        ush_variable *copy = ARENA_ARRAY(scratch, ush_variable, 1);
        if (!copy || !LIST_APPEND(scratch, mirror->variables, mirror->count, copy))
            return;
        *copy = *row;
        copy->stream = USH_NONE;
        copy->members = (ush_interface){0};
        mirror_rows(self, choice, row->members, true, &copy->members);
        if (self->trial->is_input || !row->builtin)
            copy->flags &= ~(uint32_t)USH_VARIABLE_UNUSED;
        if (self->trial->is_input)
            copy->used_mask = row->mask;
    }
}

static ush_entry_point make_mirror(link_prober *self, mirror_choice choice) {
    const ush_entry_point *old = &self->entries[OLD];
    ush_entry_point mirror = {.stage = choice.stage,
                              .tessellation = old->tessellation,
                              .flags = old->flags & USH_ENTRY_NV_MESH_SHADING};
    if (self->trial->is_input) {
        mirror_rows(self, choice, old->inputs, false, &mirror.outputs);
    } else {
        mirror_rows(self, choice, old->outputs, false, &mirror.inputs);
        mirror_rows(self, choice, old->primitive_outputs, false, &mirror.inputs);
    }
    if (choice.stage ==
        (self->trial->is_input ? USH_STAGE_TESSELLATION_CONTROL : USH_STAGE_TESSELLATION_EVALUATION))
        mirror_rows(self, choice, old->patch_constants, false, &mirror.patch_constants);
    return mirror;
}

/* ---- Trials ---- */

/* Leaves the findings in the checker. */
static void link_with_mirror(link_prober *self, const ush_entry_point *mirror, int side) {
    checker *check = &self->check;
    bool is_input = self->trial->is_input;
    pipeline_stage *stages = check->list.stages;
    stages[is_input] = (pipeline_stage){
        {.stage = self->entries[side].stage}, self->diff->sides[side], &self->entries[side], NULL};
    stages[!is_input] = (pipeline_stage){{.stage = mirror->stage}, self->diff->sides[OLD], mirror, NULL};
    stage_link link = {.check = check,
                       .consumer = 1,
                       .from = stages[0].entry,
                       .to = stages[1].entry,
                       .writer = "",
                       .reader = ""};
    check->findings.count = 0;
    if (check->job->status)
        return;
    if (link.from->stage != USH_STAGE_TASK)
        check_link_by_api(&link);
    else if (check->list.is_vulkan)
        ushi_check_vulkan_neighbours(&link);
}

/* A pipeline whose output has no value can be made, but it no longer draws what it drew. */
static bool is_refusal(const ush_finding *finding) {
    return finding->severity == USH_SEVERITY_ERROR || strcmp(finding->code, "unwritten_output") == 0;
}

static uint64_t refusal_key(const link_prober *self, const ush_finding *finding) {
    return hash_bytes(row_named_by(self, finding), finding->code, strlen(finding->code));
}

/* What the mirror refuses of the old shader too is no change. */
static void try_mirror(link_prober *self, mirror_choice choice) {
    const checker *check = &self->check;
    link_trial *trial = self->trial;
    ush_entry_point mirror = make_mirror(self, choice);
    key_map old_refusals = {0};
    link_with_mirror(self, &mirror, OLD);
    for (uint32_t i = 0; i < check->findings.count && !check->job->status; i++)
        if (is_refusal(check->findings.items[i]))
            ushi_key_map_set(&old_refusals, check->scratch, refusal_key(self, check->findings.items[i]), i);
    link_with_mirror(self, &mirror, NEW);
    for (uint32_t i = 0; i < check->findings.count && !check->job->status; i++) {
        const ush_finding *finding = check->findings.items[i];
        const char **refusal = &trial->refusals[row_named_by(self, finding)];
        ushi_refuse_if_undecided(self->diff, finding);
        if (*refusal || !is_refusal(finding) ||
            ushi_key_map_get(&old_refusals, refusal_key(self, finding)) != USH_NONE)
            continue;
        *refusal = PHRASE(check, "%s with a %s shader", finding->code, ushi_stage_word(check, choice.stage));
        trial->first_refusal = trial->first_refusal ? trial->first_refusal : *refusal;
    }
}

void ushi_try_links(differ *self, link_trial *trial) {
    static const ush_stage usual_first[] = {USH_STAGE_FRAGMENT,
                                            USH_STAGE_VERTEX,
                                            USH_STAGE_TESSELLATION_CONTROL,
                                            USH_STAGE_TESSELLATION_EVALUATION,
                                            USH_STAGE_GEOMETRY,
                                            USH_STAGE_TASK,
                                            USH_STAGE_MESH};
    pipeline_stage stages[2];
    bool is_vulkan = !is_direct3d(self, OLD);
    link_prober prober = {.diff = self,
                          .trial = trial,
                          .check = {.job = self->job,
                                    .scratch = self->scratch,
                                    .memory = self->scratch,
                                    .list = {.is_vulkan = is_vulkan, .count = 2, .stages = stages}}};
    prober.check.list.is_direct3d_9 = is_direct3d_9(self->sides[OLD]);
    number_entry(&prober, OLD);
    number_entry(&prober, NEW);
    ush_stage own = trial->entries[OLD]->stage;
    uint32_t streams = own == USH_STAGE_GEOMETRY && !trial->is_input && !is_vulkan ? GEOMETRY_STREAMS : 1;
    /* Direct3D 9 has only the first two stages. */
    for (size_t i = 0; i < (prober.check.list.is_direct3d_9 ? 2 : COUNT_OF(usual_first)); i++) {
        ush_stage other = usual_first[i];
        if (!(trial->is_input ? stages_after(other) & USH_STAGE_BIT(own)
                              : stages_after(own) & USH_STAGE_BIT(other)))
            continue;
        for (uint32_t stream = 0; stream < streams; stream++)
            try_mirror(&prober, (mirror_choice){other, stream, false});
        if (is_vulkan && trial->is_input)
            try_mirror(&prober, (mirror_choice){other, 0, true});
    }
}
