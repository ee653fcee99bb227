/* The assembler's errors for an unexpected token, with suggestions for misspelt names. */
#include "spirv/assemble/assembler.h"

bool ushi_spirv_expected(assembler *state, const char *what) {
    span token = state->reader.token;
    const char *in = state->opcode ? " in " : "", *opcode = state->opcode ? entry_name(state->opcode) : "";
    if (token.length && !(state->opcode && at_end_of_operands(&state->reader)))
        return MALFORMED(state->job, offset_in_text(state, token.data), "expected %s%s%s, but found '%.*s'",
                         what, in, opcode, QUOTED(token));
    /* What is missing belongs after the token before. */
    const char *place = state->source->start;
    for (token_reader earlier = ushi_spirv_tokens_from(place); earlier.token.data < token.data;
         next_token(&earlier))
        place = earlier.token.data + earlier.token.length;
    return MALFORMED(state->job, offset_in_text(state, place), "expected %s%s%s, but the %s ends", what, in,
                     opcode, token.length ? "instruction" : "text");
}

enum { LONGEST_GUESS = 80 };

/* The edit distance, with no regard to letter case. `typed` is at most LONGEST_GUESS long. */
static size_t edits_between(span typed, span known) {
    size_t row[LONGEST_GUESS + 1];
    for (size_t i = 0; i <= typed.length; i++)
        row[i] = i;
    for (size_t k = 0; k < known.length; k++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= typed.length; i++) {
            size_t replaced = diagonal + (lower_case(typed.data[i - 1]) != lower_case(known.data[k]));
            diagonal = row[i];
            row[i] = MIN(replaced, MIN(row[i], row[i - 1]) + 1);
        }
    }
    return row[typed.length];
}

static const char *nearest_name(uint32_t group, span typed) {
    const grammar_entry *entries = &ushi_spirv_entries[ushi_spirv_groups[group].first], *nearest = NULL;
    size_t fewest = MIN(typed.length / 3, 3) + 1;
    for (uint32_t i = 0; i < ushi_spirv_groups[group].count && typed.length <= LONGEST_GUESS; i++) {
        size_t edits = edits_between(typed, entry_span(&entries[i]));
        if (edits < fewest) {
            fewest = edits;
            nearest = &entries[i];
        }
    }
    return entry_name(nearest);
}

bool ushi_spirv_unknown_name(assembler *state, uint32_t group, span name) {
    bool is_opcode = group == GROUP_OP || group == GROUP_PROVISIONAL_OP;
    const char *kind = is_opcode ? "an opcode" : entry_name(find_value(GROUP_GROUP, group));
    const char *nearest = nearest_name(group, name);
    const char *hint = nearest                              ? "; did you mean "
                       : is_digit(*name.data) && !is_opcode ? "; a raw number takes a '!' before it"
                                                            : "";
    return MALFORMED(state->job, offset_in_text(state, name.data), "expected %s%s, but found '%.*s'%s%s%s",
                     is_opcode                                 ? ""
                     : ushi_spirv_groups[group].flags & IS_SET ? "an instruction of "
                                                               : "a value of ",
                     kind, QUOTED(name), hint, nearest ? nearest : "", nearest ? "?" : "");
}
