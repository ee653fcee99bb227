/* Prints dx.viewIdState, which says which outputs depend on the view ID, and on which inputs. It is one array
 * of words: counts of scalars, each followed by its bit sets. */
#include "dxil/list/listing.h"

enum { STREAM_COUNT = 4, MAX_SCALARS = 128 };

/* A set of outputs, and the array indexes at which its bit sets start. */
typedef struct dependency {
    uint32_t input_count, output_count;
    uint32_t on_view; /* USH_NONE if the shader does not use the view. */
    uint32_t on_inputs;
} dependency;

typedef struct view_id_state {
    text *out;
    const llvm_module *module;
    uint32_t array, next_word;
    bool uses_view, is_valid;
} view_id_state;

static uint32_t state_word(view_id_state *state, uint32_t index) {
    uint64_t word;
    state->is_valid &= ushi_llvm_integer_element(state->module, state->array, index, &word);
    return (uint32_t)word;
}

static uint32_t take_count(view_id_state *state) {
    uint32_t count = state_word(state, state->next_word++);
    state->is_valid &= count <= MAX_SCALARS;
    return MIN(count, MAX_SCALARS);
}

static uint32_t words_for(uint32_t bits) {
    return (bits + 31) / 32;
}

static dependency take_dependency(view_id_state *state, uint32_t input_count, uint32_t output_count,
                                  bool has_view) {
    dependency taken = {input_count, output_count, has_view ? state->next_word : USH_NONE, 0};
    taken.on_inputs = state->next_word + (has_view ? words_for(output_count) : 0);
    state->next_word = taken.on_inputs + input_count * words_for(output_count);
    /* Reading the last word checks that the array is long enough. */
    state_word(state, state->next_word - 1);
    return taken;
}

static void print_set(text *out, const uint32_t *members, uint32_t count) {
    char *at = PUT_LITERAL(text_reserve(out), "{ ");
    for (uint32_t i = 0; i < count; i++)
        at = put_unsigned(i ? PUT_LITERAL(at, ", ") : at, members[i]);
    out->at = PUT_LITERAL(at, " }\n");
}

static void print_on_view(view_id_state *state, const dependency *outputs, const char *name) {
    uint32_t members[MAX_SCALARS], count = 0;
    for (uint32_t i = 0; i < outputs->output_count && outputs->on_view != USH_NONE; i++)
        if (state_word(state, outputs->on_view + i / 32) >> i % 32 & 1)
            members[count++] = i;
    char *at = put_string(PUT_LITERAL(text_reserve(state->out), "; "), name);
    state->out->at = PUT_LITERAL(at, " dependent on ViewId: ");
    print_set(state->out, members, count);
}

static void print_on_inputs(view_id_state *state, const dependency *outputs, const char *from,
                            const char *to) {
    text *out = state->out;
    char *at = PUT_LITERAL(put_string(PUT_LITERAL(text_reserve(out), "; "), from),
                           " contributing to computation of ");
    out->at = PUT_LITERAL(put_string(at, to), ":\n");
    uint32_t column[MAX_SCALARS], members[MAX_SCALARS], word_count = words_for(outputs->output_count);
    for (uint32_t word = 0; word < word_count; word++) {
        uint64_t dependent = 0;
        for (uint32_t input = 0; input < outputs->input_count; input++)
            dependent |= column[input] = state_word(state, outputs->on_inputs + input * word_count + word);
        for (dependent = low_bits(dependent, outputs->output_count - word * 32); dependent;
             dependent &= dependent - 1) {
            uint32_t bit = lowest_bit(dependent), count = 0;
            for (uint32_t input = 0; input < outputs->input_count; input++) {
                members[count] = input;
                count += column[input] >> bit & 1;
            }
            at = put_unsigned(PUT_LITERAL(text_reserve(out), ";   output "), word * 32 + bit);
            out->at = PUT_LITERAL(at, " depends on inputs: ");
            print_set(out, members, count);
        }
    }
}

static void print_geometry_state(view_id_state *state, uint32_t input_count) {
    static const char *const names[] = {"Outputs for Stream 0", "Outputs for Stream 1",
                                        "Outputs for Stream 2", "Outputs for Stream 3"};
    dependency streams[STREAM_COUNT];
    uint32_t counts[STREAM_COUNT];
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        counts[i] = take_count(state);
        streams[i] = take_dependency(state, input_count, counts[i], state->uses_view);
    }
    TEXT_LITERAL(state->out, ", outputs per stream: ");
    print_set(state->out, counts, STREAM_COUNT);
    for (size_t i = 0; i < STREAM_COUNT; i++)
        if (counts[i])
            print_on_view(state, &streams[i], names[i]);
    for (size_t i = 0; i < STREAM_COUNT; i++)
        if (counts[i])
            print_on_inputs(state, &streams[i], "Inputs", names[i]);
}

static void print_other_state(view_id_state *state, uint32_t input_count, uint32_t kind) {
    dependency outputs = take_dependency(state, input_count, take_count(state), state->uses_view),
               extra = {0};
    const char *extra_name = kind == SHADER_HULL ? "PCOutputs" : "Primitive Outputs";
    bool has_extra_outputs = kind == SHADER_HULL || kind == SHADER_MESH;
    state->out->at = put_unsigned(PUT_LITERAL(text_reserve(state->out), ", outputs: "), outputs.output_count);
    if (has_extra_outputs || kind == SHADER_DOMAIN) {
        uint32_t count = take_count(state);
        ushi_text_format(state->out, ", %s: %u", kind == SHADER_MESH ? "primitive outputs" : "patchconst",
                         count);
        extra = has_extra_outputs ? take_dependency(state, input_count, count, state->uses_view)
                                  : take_dependency(state, count, outputs.output_count, false);
    }
    text_char(state->out, '\n');
    print_on_view(state, &outputs, "Outputs");
    if (has_extra_outputs)
        print_on_view(state, &extra, extra_name);
    print_on_inputs(state, &outputs, "Inputs", "Outputs");
    if (has_extra_outputs)
        print_on_inputs(state, &extra, "Inputs", extra_name);
    else if (kind == SHADER_DOMAIN)
        print_on_inputs(state, &extra, "PCInputs", "Outputs");
}

bool ushi_dxil_print_view_id(text *out, const dxil_metadata *metadata) {
    tuple named = named_tuple(metadata->module, "dx.viewIdState");
    if (!named.count)
        return true;
    view_id_state state = {out,
                           metadata->module,
                           tuple_value(tuple_child(named, 0), 0),
                           0,
                           (metadata->flags & SHADER_FLAG_VIEW_ID) != 0,
                           true};
    uint32_t input_count = take_count(&state);
    out->at = put_unsigned(PUT_LITERAL(text_reserve(out), ";\n; ViewId state:\n;\n; Number of inputs: "),
                           input_count);
    if (metadata->kind == SHADER_GEOMETRY)
        print_geometry_state(&state, input_count);
    else
        print_other_state(&state, input_count, metadata->kind);
    TEXT_LITERAL(out, ";\n");
    if (!state.is_valid)
        return MALFORMED(out->job, metadata->module->origin,
                         "dx.viewIdState does not hold what its counts call for");
    return !out->job->status;
}
