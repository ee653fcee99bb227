/* Moves samplers and named constants to other registers, in the code and in CTAB. */
#include "d3d9/d3d9.h"
#include "d3d9/read/spelling.h"
#include "d3d9/reflect/reflect.h"
#include "d3d9/verify/rules.h"

/* The plan is made on a reflection in which each constant is a resource. CTAB's come first, in its order. */
typedef struct rebinder {
    job *job;
    d3d9_walker program;
    d3d9_constants constants;
    d3d9_survey survey;
    VECTOR(const ush_resource *) resources;
    uint16_t *new_numbers[D3D9_SETS]; /* Plus one, for each register that belongs to something. */
    bool has_moved[D3D9_SETS];
} rebinder;

static bool add_subject(rebinder *self, const char *name, d3d9_set set, uint32_t first, uint32_t count) {
    ush_resource *subject = ARENA_ARRAY(&self->job->scratch, ush_resource, 1);
    if (!subject)
        return false;
    *subject = (ush_resource){.name = name,
                              .kind = set == D3D9_SAMPLERS ? USH_RESOURCE_COMBINED_IMAGE_SAMPLER
                                                           : USH_RESOURCE_UNIFORM_BUFFER,
                              .register_class = D3D9_SET_LETTERS[set],
                              .set = USH_NONE,
                              .binding = count ? first : USH_NONE,
                              .count = MAX(count, 1)};
    return VECTOR_PUSH(&self->job->scratch, &self->resources, subject);
}

/* A register that the code reaches or defines with no name is a subject too, so nothing lands on it. */
static bool list_subjects(rebinder *self) {
    for (uint32_t i = 0; i < self->constants.count; i++) {
        d3d9_constant constant = ushi_d3d9_constant(&self->constants, i);
        uint32_t end = MIN(constant.first + constant.count, self->survey.ends[constant.set]);
        for (uint32_t at = constant.first; at < end; at++)
            self->survey.registers[constant.set][at] |= D3D9_IS_NAMED;
        if (!add_subject(self, constant.name, (d3d9_set)constant.set, constant.first, constant.count))
            return false;
    }
    for (d3d9_set set = 0; set < D3D9_SETS; set++)
        for (uint32_t at = 0; at < self->survey.ends[set]; at++) {
            uint32_t flags = self->survey.registers[set][at];
            if (flags && !(flags & D3D9_IS_NAMED) && !add_subject(self, NULL, set, at, 1))
                return false;
        }
    return true;
}

static bool refuse(const rebinder *self, const ush_resource *subject, const char *why) {
    return FAIL(self->job, USH_ERROR_ARGUMENT, USH_NO_OFFSET, "cannot move %.48s (%c%u): %s",
                subject->name ? subject->name : "the register", subject->register_class, subject->binding,
                why);
}

static bool place_subject(rebinder *self, const ush_resource *subject, resource_slot slot,
                          bool has_preshader) {
    d3d9_set set = d3d9_set_of_letter(subject->register_class);
    uint32_t limit = ushi_d3d9_register_count(&self->program, d3d9_type_of(set));
    bool moves = slot.binding != subject->binding;
    if (slot.set && slot.set != USH_NONE)
        return refuse(self, subject, "Direct3D 9 has no register spaces");
    if (subject->binding == USH_NONE)
        return true;
    if (moves && set == D3D9_SAMPLERS && self->program.state.profile & D3D9_PS_1)
        return refuse(self, subject, "before ps_2_0, an instruction's destination chooses its sampler");
    if (moves && set != D3D9_SAMPLERS && has_preshader)
        return refuse(self, subject, "the preshader's registers would stay where they are");
    if (moves && (uint64_t)slot.binding + subject->count > limit)
        return refuse(self, subject,
                      ushi_keep_format(&self->job->scratch, "this profile has %u such registers", limit));
    self->has_moved[set] |= moves;
    for (uint32_t i = 0; i < subject->count && subject->binding + i < self->survey.ends[set]; i++) {
        uint16_t *number = &self->new_numbers[set][subject->binding + i];
        if (*number && *number != slot.binding + i + 1)
            return refuse(self, subject, "it shares a register with something that goes elsewhere");
        *number = (uint16_t)(slot.binding + i + 1);
    }
    return true;
}

static int64_t distance_moved(const rebinder *self, d3d9_set set, uint32_t number) {
    return number < self->survey.ends[set] && self->new_numbers[set][number]
               ? (int64_t)self->new_numbers[set][number] - 1 - number
               : 0;
}

static bool move_operand(const rebinder *self, const d3d9_instruction *inst, uint32_t index, bool moves_alike,
                         uint8_t *copy) {
    enum { REGISTER_BITS = 7 << 28 | 3 << 11 | (D3D9_NUMBERS - 1) };
    uint32_t token = d3d9_operand(inst, index), number = d3d9_number(token);
    d3d9_set set = d3d9_set_of(d3d9_type(token));
    if (set == D3D9_SETS || !self->has_moved[set])
        return true;
    int64_t distance = distance_moved(self, set, number);
    /* Nothing says which array a computed index stays within. */
    bool is_split = token & D3D9_RELATIVE && !moves_alike;
    for (uint32_t row = 1; row < d3d9_register_span(inst, index); row++)
        is_split |= distance_moved(self, set, number + row) != distance;
    if (is_split)
        return FAIL(self->job, USH_ERROR_ARGUMENT, self->program.state.origin + inst->offset,
                    "this %s can reach several constants, so they must all move by the same amount",
                    inst->name);
    store32(copy + inst->offset + (size_t)inst->operand_words[index] * 4,
            (token & ~(uint32_t)REGISTER_BITS) |
                (d3d9_register_token(d3d9_type(token), (uint32_t)(number + distance)) & REGISTER_BITS));
    return true;
}

static bool moves_floats_alike(const rebinder *self, const rebind_plan *plan) {
    int64_t shared = INT64_MAX;
    for (uint32_t i = 0; i < self->resources.count; i++) {
        const ush_resource *subject = self->resources.items[i];
        int64_t distance = (int64_t)plan->slots[i].binding - subject->binding;
        if (subject->register_class != 'c' || subject->binding == USH_NONE)
            continue;
        if (shared != INT64_MAX && shared != distance)
            return false;
        shared = distance;
    }
    return true;
}

bool ushi_d3d9_rebind(job *work, view bytes, const ush_rebind_options *options, view *written) {
    rebinder self = {.job = work};
    rebind_plan plan;
    uint8_t *copy = arena_alloc(&work->scratch, bytes.size);
    if (!copy || !ushi_d3d9_begin(work, bytes, &self.program))
        return false;
    d3d9_comments comments = ushi_d3d9_find_comments(self.program);
    if (!ushi_d3d9_survey(work, self.program, &self.survey) ||
        !ushi_d3d9_open_constants(work, comments.constants, &self.constants) || !list_subjects(&self))
        return false;
    ush_reflection subjects = {
        .format = USH_FORMAT_D3D9, .resource_count = self.resources.count, .resources = self.resources.items};
    for (d3d9_set set = 0; set < D3D9_SETS; set++)
        self.new_numbers[set] = ARENA_ZEROED(&work->scratch, uint16_t, self.survey.ends[set]);
    if (work->status || !ushi_rebind_plan(work, &subjects, options, &plan))
        return false;
    *written = (view){memcpy(copy, bytes.data, bytes.size), bytes.size, 0};
    for (uint32_t i = 0; i < self.resources.count; i++) {
        if (!place_subject(&self, self.resources.items[i], plan.slots[i], comments.preshader.data != NULL))
            return false;
        if (i >= self.constants.count || self.resources.items[i]->binding == USH_NONE)
            continue;
        uint8_t *field = copy + (comments.constants.data - bytes.data) +
                         ushi_d3d9_constant(&self.constants, i).at + D3D9_CONSTANT_REGISTER_AT;
        field[0] = (uint8_t)plan.slots[i].binding;
        field[1] = (uint8_t)(plan.slots[i].binding >> 8);
    }
    bool moves_alike = moves_floats_alike(&self, &plan);
    d3d9_walker walker = self.program;
    for (d3d9_instruction inst; ushi_d3d9_next(&walker, &inst);)
        for (uint32_t i = 0; i < inst.operand_count; i++)
            if (!move_operand(&self, &inst, i, moves_alike, copy))
                return false;
    return true;
}
