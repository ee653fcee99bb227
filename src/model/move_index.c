/* Finds what a move chooses without looking at every subject. */
#include "model/move_index.h"

#include <stdio.h>

static bool matches(const ush_move *move, const move_subject *subject, name_rule rule) {
    const char *name = rule == BY_OWN_NAME ? subject->name : subject->struct_name;
    char spelled[sizeof "c4294967295"];
    if (rule == BY_REGISTER_NAME) {
        (void)snprintf(spelled, sizeof spelled, "%c%u", subject->register_class, subject->slot.binding);
        name = subject->register_class == 'c' || subject->register_class == 'i' ? spelled : NULL;
    }
    return move->target == subject->target && (!move->name || (name && strcmp(move->name, name) == 0)) &&
           (!move->kind || move->kind == subject->kind) &&
           (!move->register_class || move->register_class == subject->register_class) &&
           (!move->has_set || move->set == subject->slot.set) &&
           (!move->has_binding || move->binding == subject->slot.binding);
}

static const move_subject *subject_at(const move_index *index, uint32_t number) {
    return (const void *)((const char *)index->subjects + number * index->stride);
}

/* The parts that the move gives. */
static uint32_t parts_of(const ush_move *move, name_rule rule) {
    uint32_t name = rule == BY_OWN_NAME ? KEY_OWN_NAME : rule == BY_STRUCT_NAME ? KEY_STRUCT_NAME : 0U;
    return (move->name ? name : 0U) | (move->has_set ? KEY_SET : 0U) | (move->has_binding ? KEY_BINDING : 0U);
}

/* Keys may collide, since each candidate is checked. Subjects may share a long name, so only its start
 * counts.
 */
static uint64_t key_of(const move_index *index, uint32_t parts, const char *name, resource_slot slot) {
    enum { HASHED_LENGTH = 1024 };
    const uint32_t numbers[] = {parts & KEY_SET ? slot.set : 0, parts & KEY_BINDING ? slot.binding : 0};
    size_t length = 0;
    while (name && parts & (KEY_OWN_NAME | KEY_STRUCT_NAME) && length < HASHED_LENGTH && name[length])
        length++;
    return hash_bytes(hash_bytes(index->job->hash_seed, numbers, sizeof numbers), length ? name : "", length);
}

static bool link_subjects(move_index *index, uint32_t parts) {
    subject_lists *lists = &index->by_parts[parts];
    lists->next = ARENA_ARRAY(&index->job->scratch, uint32_t, index->count);
    for (uint32_t i = index->count; !index->job->status && i--;) {
        const move_subject *subject = subject_at(index, i);
        uint64_t key =
            key_of(index, parts, parts & KEY_OWN_NAME ? subject->name : subject->struct_name, subject->slot);
        lists->next[i] = ushi_key_map_get(&lists->firsts, key);
        ushi_key_map_set(&lists->firsts, &index->job->scratch, key, i);
    }
    return !index->job->status;
}

uint32_t ushi_next_chosen(move_index *index, const ush_move *move, name_rule rule, uint32_t last) {
    uint32_t parts = parts_of(move, rule);
    const subject_lists *lists = &index->by_parts[parts];
    if (index->job->status || (!lists->next && !link_subjects(index, parts)))
        return USH_NONE;
    uint32_t at = last != USH_NONE
                      ? lists->next[last]
                      : ushi_key_map_get(&lists->firsts, key_of(index, parts, move->name,
                                                                (resource_slot){move->set, move->binding}));
    while (at != USH_NONE && !matches(move, subject_at(index, at), rule))
        at = lists->next[at];
    return at;
}
