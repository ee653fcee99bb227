/* Thousands of entry points may share thousands of helpers, which all do the same few things. So that each
 * entry point need not walk them all, this replaces each function's events with a summary: the events of the
 * function and of its callees, without repeats. Callees are summarized first. */
#include "dxil/reflect/flow.h"

#include "dxil/read/operations.h"

/* Below this product of entry points and events, walking is cheap enough. */
enum { CHEAP_WALKS = 1 << 18 };
/* A callee may be copied to its callers up to this many events for each call and each event of its own. That
 * keeps the summaries in step with the code. A longer one stays a call. */
enum { COPIES_AN_EVENT = 8 };

typedef struct function_state {
    uint32_t call_count; /* Of calls to it. */
    uint32_t next_event;
    bool is_started, is_copied;
    bool gives_edge; /* A merge needs to know whether it is reached, so calls to it must stay. */
} function_state;

typedef struct summarizer {
    code_flow *flow;
    offset_finder *offsets;
    arena *memory;
    function_state *functions; /* By global. */
    u32_vector pending;
    string_set effects; /* The value of each is the last function that has it, plus one. */
} summarizer;

/* Events with equal effects do the same to any entry point. */
typedef struct effect {
    event what;
    uint32_t places[2][4];
} effect;

static NO_INLINE void push(summarizer *self, uint32_t item) {
    if (item != USH_NONE)
        (void)VECTOR_PUSH(self->memory, &self->pending, item);
}

/* Many merges are of plain structs, such as payloads. Only those that an event leads to are ever resolved. */
static void survey_events(summarizer *self, bool *is_seen) {
    const code_flow *flow = self->flow;
    for (const event *each = flow->events.items; each < flow->events.items + flow->events.count; each++) {
        if (each->kind == EVENT_CALL)
            self->functions[each->first].call_count++;
        push(self, each->source);
        push(self, each->kind == EVENT_SAMPLING ? each->first : USH_NONE);
        while (self->pending.count) {
            uint32_t at = self->pending.items[--self->pending.count];
            const source *from = &flow->sources.items[at];
            if (is_seen[at] || from->kind == SOURCE_RESOURCE)
                continue;
            is_seen[at] = true;
            push(self, from->kind == SOURCE_MERGE ? USH_NONE : from->handle);
            for (uint32_t i = from->first_edge; i != USH_NONE; i = flow->edges.items[i].next) {
                self->functions[flow->edges.items[i].function].gives_edge = true;
                push(self, flow->edges.items[i].from);
            }
        }
    }
}

/* Within a function, a parameter that only this function gives is what it gives. */
static NO_INLINE uint32_t given_source(const code_flow *flow, uint32_t function, uint32_t from) {
    const source *merge = from == USH_NONE ? NULL : &flow->sources.items[from];
    const edge *in = merge && merge->kind == SOURCE_MERGE && merge->first_edge != USH_NONE
                         ? &flow->edges.items[merge->first_edge]
                         : NULL;
    return in && in->next == USH_NONE && in->function == function ? in->from : from;
}

static NO_INLINE void set_place(summarizer *self, uint32_t value, uint32_t place[4]) {
    offset_set set = value == USH_NONE ? fixed_offset(0) : ushi_dxil_offsets(self->offsets, value);
    place[0] = (uint32_t)set.first;
    place[1] = (uint32_t)set.last;
    place[2] = set.step;
    place[3] = 1U + (value != USH_NONE) + set.is_indexed;
}

static void find_effect(summarizer *self, uint32_t function, effect *key) {
    const llvm_module *module = self->offsets->module;
    event *what = &key->what;
    const source *load = what->kind == EVENT_EXTRACT ? &self->flow->sources.items[what->source] : NULL;
    if (load && load->kind == SOURCE_LOAD) {
        what->source = load->handle;
        set_place(self, load->row, key->places[0]);
        set_place(self, load->offset, key->places[1]);
    } else if (what->kind == EVENT_BYTES) {
        set_place(self, what->first, key->places[0]);
        what->first = 0;
    } else if (what->kind == EVENT_SAMPLING) {
        what->first = given_source(self->flow, function, what->first);
    } else if (what->kind == EVENT_PAYLOAD && what->second != DXIL_OP_GET_NODE_RECORD_PTR) {
        /* The callee gives the payload's type. */
        const ush_llvm_instruction *call = &module->instructions.items[what->first];
        what->first = call->operands[call->operand_count - 1];
    }
    what->source = given_source(self->flow, function, what->source);
}

static NO_INLINE bool add_once(summarizer *self, uint32_t function, event what) {
    effect key = {.what = what};
    find_effect(self, function, &key);
    uint32_t number = ushi_string_set_find(&self->effects, (const char *)&key, sizeof key);
    if (number == USH_NONE) {
        const char *kept = ushi_arena_string(self->memory, (const char *)&key, sizeof key);
        if (self->memory->job->status ||
            (number = ushi_string_set_add(&self->effects, self->memory, kept, sizeof key)) == USH_NONE)
            return false;
    }
    uint32_t *last = &self->effects.entries.items[number].value;
    bool is_repeat = *last == function + 1;
    *last = function + 1;
    return is_repeat || VECTOR_PUSH(self->memory, &self->flow->events, what);
}

static bool summarize(summarizer *self, uint32_t function) {
    code_flow *flow = self->flow;
    function_state *state = &self->functions[function];
    event_range own = flow->functions[function];
    uint32_t first = flow->events.count;
    for (uint32_t at = own.first; at < own.end; at++) {
        event what = flow->events.items[at];
        bool is_copied = what.kind == EVENT_CALL && self->functions[what.first].is_copied;
        for (event_range range = is_copied ? flow->functions[what.first] : (event_range){at, at + 1};
             range.first < range.end; range.first++)
            if (!add_once(self, function, flow->events.items[range.first]))
                return false;
    }
    flow->functions[function] = (event_range){first, flow->events.count};
    state->is_copied =
        !state->gives_edge && (uint64_t)(flow->events.count - first) * state->call_count <=
                                  ((uint64_t)state->call_count + own.end - own.first) * COPIES_AN_EVENT;
    return true;
}

static NO_INLINE void start(summarizer *self, uint32_t function) {
    function_state *state = &self->functions[function];
    if (state->is_started)
        return;
    state->is_started = true;
    state->next_event = self->flow->functions[function].first;
    push(self, function);
}

bool ushi_dxil_summarize_functions(code_flow *flow, offset_finder *offsets, uint32_t entry_count) {
    if (entry_count < 8 || (uint64_t)entry_count * flow->events.count < CHEAP_WALKS)
        return true;
    job *work = offsets->job;
    uint32_t count = offsets->module->globals.count;
    summarizer self = {.flow = flow,
                       .offsets = offsets,
                       .memory = &work->scratch,
                       .functions = ARENA_ZEROED(&work->scratch, function_state, count)};
    bool *is_seen = ARENA_ZEROED(self.memory, bool, flow->sources.count);
    if (!self.functions || !is_seen)
        return false;
    survey_events(&self, is_seen);
    for (uint32_t i = 0; i < count; i++) {
        /* What nothing calls is walked only once anyway. */
        if (self.functions[i].call_count)
            start(&self, i);
        while (self.pending.count && !work->status) {
            uint32_t function = self.pending.items[self.pending.count - 1];
            uint32_t at = self.functions[function].next_event++;
            if (at == flow->functions[function].end)
                self.pending.count -= summarize(&self, function);
            else if (flow->events.items[at].kind == EVENT_CALL)
                start(&self, flow->events.items[at].first);
        }
    }
    return !work->status;
}
