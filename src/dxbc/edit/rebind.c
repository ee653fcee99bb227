/* Checks that the shader model has the registers that a plan asks for, and moves them in every part. */
#include "dxbc/edit/rebind.h"

#include "container/parts/class_linkage.h"
#include "container/parts/definitions.h"
#include "dxbc/dxbc.h"
#include "dxbc/level9/level9.h"

/* Before 5.1 there are no spaces, and each class has a fixed number of registers. */
static bool check_slot(job *work, const ush_dxbc_walker *program, const ush_resource *resource,
                       resource_slot slot) {
    static const uint32_t counts[] = {
        [CLASS_B] = 14, [CLASS_T] = MAX_REGISTERS, [CLASS_S] = 16, [CLASS_U] = 64};
    char letter = resource->register_class;
    uint32_t count = letter == 'u' && program->model_major == 4 ? 1 : counts[class_of_letter(letter)];
    if (slot.set)
        return FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                    "cannot move %.48s to space %u: spaces need Shader Model 5.1, and this is %u.%u",
                    resource_label(resource), slot.set, program->model_major, program->model_minor);
    return (uint64_t)slot.binding + MAX(resource->count, 1) <= count ||
           FAIL(work, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                "cannot move %.48s to %c%u: Shader Model %u.%u ends at %c%u", resource_label(resource),
                letter, slot.binding, program->model_major, program->model_minor, letter, count - 1);
}

static bool index_register(register_moves *moves, uint32_t index, uint32_t element) {
    const ush_resource *resource = moves->plan->reflection->resources[index];
    register_class kind = class_of_letter(resource->register_class);
    resource_slot old = {resource->set, resource->binding + element}, slot = moves->plan->slots[index];
    uint32_t other = ushi_key_map_get(&moves->resources[kind], slot_key(old));
    if (other == USH_NONE)
        return ushi_key_map_set(&moves->resources[kind], &moves->job->scratch, slot_key(old), index);
    slot.binding += element;
    return slot_key(moved_slot(moves, kind, old)) == slot_key(slot) ||
           FAIL(moves->job, USH_ERROR_ARGUMENT, USH_NO_OFFSET,
                "%.48s and %.48s share %c%u, so they must move together",
                resource_label(moves->plan->reflection->resources[other]), resource_label(resource),
                resource->register_class, old.binding);
}

static bool index_moves(register_moves *moves, const ush_dxbc_walker *program) {
    bool has_ranges = dxbc_has_ranges(program);
    for (uint32_t i = 0; i < moves->plan->reflection->resource_count; i++) {
        const ush_resource *resource = moves->plan->reflection->resources[i];
        resource_slot slot = moves->plan->slots[i];
        uint32_t count = has_ranges ? 1 : existing_registers(resource->binding, resource->count);
        for (uint32_t j = 0; j < count; j++)
            if (!index_register(moves, i, j))
                return false;
        if (slot.set == resource->set && slot.binding == resource->binding)
            continue;
        moves->has_moved[class_of_letter(resource->register_class)] = true;
        if (has_ranges)
            continue;
        if (count < resource->count)
            return UNSUPPORTED(moves->job, USH_NO_OFFSET,
                               "cannot move %.48s: its array runs past the last register",
                               resource_label(resource));
        if (!check_slot(moves->job, program, resource, slot))
            return false;
    }
    return true;
}

/* ---- RDEF ---- */

/* A struct with textures or samplers in it records the first register of each. */
static void move_variables(const register_moves *moves, const ush_definitions *definitions, view old,
                           uint8_t *bytes) {
    for (uint32_t i = 0; i < definitions->buffer_count; i++) {
        for (uint32_t j = 0; j < definitions->buffers[i]->variable_count; j++) {
            const ush_defined_variable *variable = definitions->buffers[i]->variables[j];
            uint8_t *record = bytes + ushi_definitions_variable_at(old, i, j);
            if (variable->first_texture != USH_NONE)
                store32(record + VARIABLE_TEXTURE_AT,
                        moved_register(moves, CLASS_T, variable->first_texture));
            if (variable->first_sampler != USH_NONE)
                store32(record + VARIABLE_SAMPLER_AT,
                        moved_register(moves, CLASS_S, variable->first_sampler));
        }
    }
}

static resource_slot moved_binding(const register_moves *moves, const ush_defined_binding *binding) {
    return moved_slot(
        moves, class_of_letter(input_register_letter(binding->type)),
        (resource_slot){binding->space == USH_NONE ? 0 : binding->space, binding->register_index});
}

/* In a damaged part, the word that holds a register may be a field of another record too. */
static bool check_moved_definitions(const register_moves *moves, const ush_definitions *before, view part) {
    ush_definitions after;
    if (!ushi_definitions_read(moves->job, &moves->job->scratch, part, &after))
        return false;
    bool agrees = after.binding_count == before->binding_count;
    for (uint32_t i = 0; agrees && i < after.binding_count; i++) {
        const ush_defined_binding *old = before->bindings[i], *now = after.bindings[i];
        agrees = now->register_index == moved_binding(moves, old).binding && now->type == old->type &&
                 now->dimension == old->dimension && now->count == old->count && now->id == old->id;
    }
    return agrees || MALFORMED(moves->job, part.origin, "cannot rebind: the records of RDEF overlap");
}

static bool move_definitions(const register_moves *moves, named_part *part) {
    view old = part->bytes;
    ush_definitions definitions;
    uint8_t *bytes = ushi_dxbc_copy_part(moves->job, part);
    if (!bytes || !ushi_definitions_read(moves->job, &moves->job->scratch, old, &definitions))
        return false;
    for (uint32_t i = 0; i < definitions.binding_count; i++) {
        const ush_defined_binding *binding = definitions.bindings[i];
        resource_slot slot = moved_binding(moves, binding);
        uint8_t *record = bytes + ushi_definitions_binding_at(old, i);
        store32(record + BINDING_REGISTER_AT, slot.binding);
        if (binding->space != USH_NONE)
            store32(record + BINDING_SPACE_AT, slot.set);
    }
    move_variables(moves, &definitions, old, bytes);
    /* A part's name lies before it, so the copy is read with its header. */
    uint8_t *whole = arena_alloc(&moves->job->scratch, (uint64_t)PART_HEADER_SIZE + old.size);
    if (!whole)
        return false;
    memcpy(whole, part_name(old), PART_HEADER_SIZE);
    memcpy(whole + PART_HEADER_SIZE, bytes, old.size);
    return check_moved_definitions(moves, &definitions,
                                   (view){whole + PART_HEADER_SIZE, old.size, old.origin});
}

/* ---- IFCE ---- */

/* A class instance's textures and samplers must stay consecutive, so moving its registers is refused. */
static bool check_instances(const register_moves *moves, named_part *part) {
    ush_class_linkage linkage;
    if (!ushi_class_linkage_read(moves->job, &moves->job->scratch, part->bytes, &linkage))
        return false;
    for (uint32_t i = 0; i < linkage.instance_count; i++) {
        const ush_class_instance *instance = linkage.instances[i];
        const uint32_t numbers[] = {
            [CLASS_B] = instance->buffer, [CLASS_T] = instance->texture, [CLASS_S] = instance->sampler};
        for (register_class kind = CLASS_B; kind < CLASS_U; kind++)
            if (moved_register(moves, kind, numbers[kind]) != numbers[kind])
                return UNSUPPORTED(moves->job, USH_NO_OFFSET,
                                   "cannot move %c%u: the class instance %.48s is bound to it",
                                   CLASS_LETTERS[kind], numbers[kind], instance->name);
    }
    return true;
}

/* ---- Level 9 ---- */

/* A level-9 program has registers of its own, and tables that say which of the shader's fill them. */
static bool move_level9(const register_moves *moves, named_part *part) {
    /* Each table's 16-bit count and offset are at `header_at`. The number in a row fits its low byte. */
    static const struct {
        uint8_t header_at, row_size, number_at, kind;
    } columns[] = {{LEVEL9_CONSTANTS_AT, LEVEL9_CONSTANT_SIZE, 0, CLASS_B},
                   {LEVEL9_LOOPS_AT, LEVEL9_LOOP_SIZE, 0, CLASS_B},
                   {LEVEL9_SAMPLERS_AT, LEVEL9_SAMPLER_SIZE, 0, CLASS_T},
                   {LEVEL9_SAMPLERS_AT, LEVEL9_SAMPLER_SIZE, 1, CLASS_S}};
    view old = part->bytes;
    uint64_t code = view_u32(old, LEVEL9_CODE_OFFSET_AT),
             code_end = code + view_u32(old, LEVEL9_CODE_SIZE_AT);
    if (view_u16(old, LEVEL9_UNKNOWN_TABLE_AT))
        return UNSUPPORTED(moves->job, old.origin + LEVEL9_UNKNOWN_TABLE_AT,
                           "cannot rebind: %.4s has a table of mappings whose layout is not known",
                           part->name);
    uint8_t *bytes = ushi_dxbc_copy_part(moves->job, part);
    for (size_t i = 0; bytes && i < COUNT_OF(columns); i++) {
        size_t count = view_u16(old, columns[i].header_at), first = view_u16(old, columns[i].header_at + 2U);
        if (count && !view_holds(old, first, count * columns[i].row_size))
            return MALFORMED(moves->job, old.origin + columns[i].header_at,
                             "a table of mappings runs past the end of part %.4s", part->name);
        if (count &&
            (first < LEVEL9_HEADER_SIZE || (first < code_end && code < first + count * columns[i].row_size)))
            return MALFORMED(moves->job, old.origin + columns[i].header_at,
                             "a table of mappings overlaps the header or the program of %.4s", part->name);
        for (size_t at = first + columns[i].number_at; count--; at += columns[i].row_size)
            bytes[at] = (uint8_t)moved_register(moves, (register_class)columns[i].kind, old.data[at]);
    }
    return bytes != NULL;
}

/* ---- SFI0 ---- */

static bool needs_64_uav_slots(const ush_resource *resource, uint32_t slot) {
    return resource->register_class == 'u' && (uint64_t)slot + resource->count > 8;
}

/* Before 5.1, fxc asks for 64 UAV slots exactly when a UAV passes u7. It writes SFI0 after the program, and
 * only if a feature is needed. */
static bool update_features(const register_moves *moves, const container *box, part_list *parts) {
    enum { FEATURE_64_UAVS = 1 << 3, PART_SIZE = 8 };
    const ush_reflection *reflection = moves->plan->reflection;
    bool needed = false, needs = false;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        needed |= needs_64_uav_slots(reflection->resources[i], reflection->resources[i]->binding);
        needs |= needs_64_uav_slots(reflection->resources[i], moves->plan->slots[i].binding);
    }
    if (needs == needed)
        return true;
    if (needs)
        ushi_warn(moves->job, USH_NO_OFFSET,
                  "a UAV now passes u7, so the shader asks for the 64 UAV slots of Direct3D 11.1");
    view old = ushi_container_find(box, "SFI0");
    uint64_t features = view_u32(old, 0) | (uint64_t)view_u32(old, 4) << 32;
    features = needs ? features | FEATURE_64_UAVS : features & ~(uint64_t)FEATURE_64_UAVS;
    if (!features) {
        ushi_parts_remove(parts, "SFI0");
        return true;
    }
    uint8_t *bytes = arena_alloc(&moves->job->scratch, PART_SIZE);
    if (!bytes || !ushi_parts_set(moves->job, parts, "SFI0", (view){bytes, PART_SIZE, 0}))
        return false;
    store64(bytes, features);
    if (!old.data) {
        named_part *place = ushi_parts_find(parts, part_name(ushi_dxbc_program(box))) + 1;
        named_part *last = &parts->items[parts->count - 1], added = *last;
        memmove(place + 1, place, (size_t)(last - place) * sizeof *place);
        *place = added;
    }
    return true;
}

static bool move_in_parts(const register_moves *moves, part_list *parts) {
    static const struct {
        char name[5];
        bool (*move)(const register_moves *moves, named_part *part);
    } movers[] = {{"RDEF", move_definitions},
                  {"IFCE", check_instances},
                  {"Aon9", move_level9},
                  {"XNAS", move_level9},
                  {"XNAP", move_level9}};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        named_part *part = ushi_parts_find(parts, movers[i].name);
        if (part && !movers[i].move(moves, part))
            return false;
    }
    return true;
}

bool ushi_dxbc_rebind(job *work, view bytes, const rebind_plan *plan, view *written) {
    container box;
    part_list parts = {0};
    ush_dxbc_walker program;
    register_moves moves = {.job = work, .plan = plan};
    token_stream code = {.job = work};
    if (!ushi_container_open(work, bytes, &box) || !ushi_parts_list(work, &box, &parts) ||
        !ushi_dxbc_begin(work, &box, &program) || !index_moves(&moves, &program))
        return false;
    bool has_moved = memchr(moves.has_moved, true, sizeof moves.has_moved);
    return (!has_moved || (ushi_dxbc_rebind_code(&moves, &box, &code) && move_in_parts(&moves, &parts) &&
                           (dxbc_has_ranges(&program) || update_features(&moves, &box, &parts)) &&
                           ushi_dxbc_store_program(&code, &box, &parts))) &&
           ushi_container_write(work, &parts, written);
}
