/* Hashes each line by what it computes, in ways that no number or name of a symbol affects. */
#include "code/diff/diff.h"

/* A declaration that defines nothing, such as a decoration, is part of what its first symbol is. */
static void take_annotations(code_side *side, uint64_t *bases) {
    for (uint32_t i = 0; i < side->lines.count; i++) {
        listed_line *line = &side->lines.items[i];
        line->keys[KEY_SHAPE] = hash_mix(1, (uint64_t)line->shape << 1);
        bases[i] += line->keys[KEY_SHAPE];
        if (line->flags & LINE_IS_IN_BODY || line->defined != USH_NONE || !line->mention_count)
            continue;
        uint32_t target = defining_line(side, mentions_in(side, line));
        if (target != USH_NONE) {
            bases[target] += line->keys[KEY_SHAPE];
            side->lines.items[target].flags |= LINE_IS_ANNOTATED;
        }
    }
}

/* `key` takes its operands' next key. The deep one takes its own from those that come before. */
static void hash_operands(code_side *side, const uint64_t *bases, line_key key) {
    for (uint32_t i = 0; i < side->lines.count; i++) {
        listed_line *line = &side->lines.items[i];
        const symbol_mention *mentions = mentions_in(side, line);
        uint64_t hash = bases[i];
        for (uint32_t j = 0; j < line->mention_count; j++) {
            uint32_t operand = mentions[j].is_definition ? USH_NONE : defining_line(side, &mentions[j]);
            if (operand == USH_NONE)
                continue;
            const uint64_t *keys = side->lines.items[operand].keys;
            hash =
                hash_mix(hash + j, key == KEY_DEPTH_1 ? bases[operand]
                                                      : keys[key == KEY_DEEP && operand < i ? key : key + 1]);
        }
        line->keys[key] = hash;
    }
}

/* A register has no definition to tell it by, and most often keeps its number. */
static uint64_t note_uses(code_side *side, const listed_line *line) {
    const symbol_mention *mentions = mentions_in(side, line);
    uint64_t registers = 0;
    for (uint32_t i = 0; i < line->mention_count; i++) {
        uint32_t operand = defining_line(side, &mentions[i]);
        if (operand == USH_NONE)
            registers = hash_bytes(registers, mention_text(side, &mentions[i]).data, mentions[i].size);
        else if (!mentions[i].is_definition)
            side->lines.items[operand].users += (uint32_t)hash_mix(line->keys[KEY_SHAPE], i);
    }
    return registers;
}

bool ushi_hash_code_side(code_differ *self, code_side *side) {
    uint64_t *bases = ARENA_ZEROED(self->memory, uint64_t, side->lines.count);
    if (!bases)
        return false;
    take_annotations(side, bases);
    for (int key = KEY_DEPTH_1; key >= KEY_DEEP; key--)
        hash_operands(side, bases, (line_key)key);
    listed_line *lines = side->lines.items;
    for (uint32_t i = 0; i < side->lines.count; i++)
        lines[i].keys[KEY_IN_USE] = note_uses(side, &lines[i]);
    for (uint32_t i = 0; i < side->lines.count; i++) {
        uint64_t hash = hash_mix(lines[i].keys[KEY_IN_USE] + lines[i].users, lines[i].keys[KEY_DEEP]);
        for (uint32_t inner = i + 1; inner < lines[i].end; inner++)
            hash = hash_mix(hash + 1, lines[inner].keys[KEY_DEEP]);
        lines[i].keys[KEY_IN_USE] = hash;
    }
    return true;
}
