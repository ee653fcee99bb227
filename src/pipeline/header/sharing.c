/* Finds the types that several shaders share, so that a header declares each once.
 *
 * Types get one number if the header would say the same of them. Pointers can form cycles, so a round takes
 * their targets' numbers from the round before, until a round tells no more types apart. */
#include "pipeline/header/header.h"

/* If chains of pointers are deeper than this, nothing that holds a pointer is shared. */
enum { MAX_ROUNDS = 8 };

typedef struct numberer {
    header_writer *header;
    arena *memory;
    key_map numbers, earlier_numbers; /* By the type's address. */
    key_map member_lists;             /* By the list's address, since RDEF gives many records one list. */
    string_set descriptions;
    bool has_pointers, keeps_pointers_apart;
} numberer;

static uint32_t number_bytes(numberer *self, const void *bytes, size_t size) {
    uint32_t known = ushi_string_set_find(&self->descriptions, bytes, size);
    if (known != USH_NONE)
        return known;
    const char *kept = ushi_arena_string(self->memory, bytes, size);
    return self->header->job->status ? 0 : ushi_string_set_add(&self->descriptions, self->memory, kept, size);
}

static uint32_t number_name(numberer *self, const char *clean) {
    return number_bytes(self, clean, strlen(clean));
}

static uint32_t number_type(numberer *self, const ush_type *type);

static uint32_t number_members(numberer *self, const ush_type *type) {
    uint32_t number = ushi_key_map_get(&self->member_lists, (uintptr_t)type->members);
    if (number != USH_NONE)
        return number;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const ush_member *member = type->members[i];
        uint32_t name = number_name(self, ushi_clean_name(&self->header->names, member->name));
        uint32_t facts[] = {
            number,           name, number_type(self, member->type), member->offset, member->bit_offset,
            member->bit_width};
        number = number_bytes(self, facts, sizeof facts);
    }
    ushi_key_map_set(&self->member_lists, self->memory, (uintptr_t)type->members, number);
    return number;
}

static uint64_t number_contents(numberer *self, const ush_type *type) {
    if (type->kind == USH_TYPE_STRUCT)
        return number_members(self, type);
    if (!type->element)
        return UINT64_MAX;
    if (type->kind == USH_TYPE_ARRAY)
        return number_type(self, type->element);
    self->has_pointers = true;
    return self->keeps_pointers_apart ? (uintptr_t)type
                                      : ushi_key_map_get(&self->earlier_numbers, (uintptr_t)type->element);
}

/* The reflection bounds this recursion. */
static uint32_t number_type(numberer *self, const ush_type *type) {
    uint32_t number = ushi_key_map_get(&self->numbers, (uintptr_t)type);
    if (number != USH_NONE || self->header->job->status)
        return number;
    /* The header works out the size of a struct or an array itself. */
    bool is_aggregate = type->kind == USH_TYPE_STRUCT || type->kind == USH_TYPE_ARRAY;
    uint32_t name = number_name(self, ushi_struct_stem(self->header, type));
    uint64_t facts[] = {type->kind,
                        name,
                        number_contents(self, type),
                        is_aggregate ? 0 : type->size,
                        type->scalar,
                        type->width,
                        type->minimum_width,
                        type->rows,
                        type->columns,
                        type->major,
                        type->matrix_stride,
                        type->length,
                        type->array_stride,
                        type->is_specialized};
    number = number_bytes(self, facts, sizeof facts);
    ushi_key_map_set(&self->numbers, self->memory, (uintptr_t)type, number);
    return number;
}

static void run_round(numberer *self) {
    self->earlier_numbers = self->numbers;
    self->numbers = self->member_lists = (key_map){0};
    self->descriptions = (string_set){0};
    for (uint32_t i = 0; i < self->header->shader_count; i++)
        for (uint32_t j = 0; j < self->header->shaders[i]->type_count; j++)
            number_type(self, self->header->shaders[i]->types[j]);
}

uint32_t ushi_number_types(header_writer *header) {
    if (header->shader_count == 1)
        return header->shaders[0]->type_count;
    numberer self = {.header = header, .memory = &header->job->scratch};
    for (uint32_t round = 0, count_before = 0;; round++) {
        self.keeps_pointers_apart = round == MAX_ROUNDS;
        run_round(&self);
        uint32_t count = self.descriptions.entries.count;
        if (!self.has_pointers || count == count_before || self.keeps_pointers_apart) {
            header->type_numbers = self.numbers;
            return count;
        }
        count_before = count;
    }
}
