#include "container/direct3d_names.h"

#include "container/byte_access.h"

enum { MOST_PATHS = 12, PATH_ROOM = 1024, ROOT_ROOM = PATH_ROOM / 2 };

/* A scalar, vector or matrix that an access reaches. */
typedef struct reached_path {
    const ush_type *type;
    uint32_t components; /* A matrix's are numbered row * 4 + column. A long vector has its index plus one. */
    uint32_t offset, length;
    bool is_likely;
    char text[PATH_ROOM];
} reached_path;

typedef struct path_search {
    direct3d_namer *namer;
    uint8_t *orders; /* By type: whether its members are in the order of their offsets. */
    char text[PATH_ROOM + NUMBER_ROOM];
    bool is_computed;
    bool wants_sure_paths;  /* Only those where a computed offset's constant part lies early in its array. */
    uint32_t count;         /* One more than MOST_PATHS if there are too many. */
    uint32_t parent_length; /* Of the start that all the paths share. */
    reached_path paths[MOST_PATHS];
} path_search;

/* Where a search has got to. */
typedef struct path_cursor {
    const ush_type *type;
    const ush_member_use *use; /* NULL if any member may be used. */
    byte_access access;
    uint32_t length; /* Of its text. */
    uint64_t offset;
    bool is_likely; /* The offset's constant part is inside this value. */
} path_cursor;

/* ---- Finding the paths ---- */

static uint32_t reached_components(const ush_type *type, const byte_access *access) {
    int64_t size = MAX(type->width / 8, 1);
    if (type->kind == USH_TYPE_VECTOR && type->columns > 4)
        return access->step || access->size > size ? UINT32_MAX : (uint32_t)(access->first / size) + 1;
    uint32_t mask = 0;
    for (int64_t row = 0; row < MIN(type->rows, 4); row++)
        for (int64_t column = 0; column < MIN(type->columns, 4); column++) {
            int64_t start = type->kind != USH_TYPE_MATRIX  ? column * size
                            : type->major == USH_MAJOR_ROW ? row * type->matrix_stride + column * size
                                                           : column * type->matrix_stride + row * size;
            mask |= (uint32_t)overlaps(access, start, size) << (row * 4 + column);
        }
    return mask;
}

static bool ends_a_step(const char *path, uint32_t length, uint32_t at) {
    return at == length || path[at] == '.' || path[at] == '[';
}

static void narrow_parent(path_search *search, uint32_t length) {
    const reached_path *first = &search->paths[0];
    uint32_t same = 0;
    while (same < MIN(search->parent_length, length) && first->text[same] == search->text[same])
        same++;
    while (same &&
           !(ends_a_step(first->text, first->length, same) && ends_a_step(search->text, length, same)))
        same--;
    search->parent_length = same;
}

static void add_path(path_search *search, const path_cursor *at, uint32_t components) {
    (void)budget_try(&search->namer->budget, 4 + at->length / 8);
    for (uint32_t i = 0; i < MIN(search->count, MOST_PATHS); i++) {
        reached_path *known = &search->paths[i];
        if (known->length == at->length && known->type == at->type &&
            memcmp(known->text, search->text, at->length) == 0) {
            bool differs = at->type->columns > 4 && known->components != components;
            known->components |= differs ? UINT32_MAX : components;
            known->is_likely |= at->is_likely;
            return;
        }
    }
    if (search->count)
        narrow_parent(search, at->length);
    else
        search->parent_length = at->length;
    if (search->count < MOST_PATHS) {
        reached_path *added = &search->paths[search->count];
        added->type = at->type;
        added->components = components;
        added->offset = (uint32_t)MIN(at->offset, USH_NONE);
        added->length = at->length;
        added->is_likely = at->is_likely;
        memcpy(added->text, search->text, at->length);
    }
    search->count = MIN(search->count, MOST_PATHS) + 1;
}

static bool has_ordered_members(path_search *search, const ush_type *type) {
    enum { UNCHECKED, ORDERED, SHUFFLED };
    uint8_t *order = &search->orders[type->index];
    if (*order == UNCHECKED) {
        *order = ORDERED;
        for (uint32_t i = 1; i < type->member_count; i++)
            if (type->members[i - 1]->offset > type->members[i]->offset)
                *order = SHUFFLED;
    }
    return *order == ORDERED;
}

/* Bit fields share an offset, so this is the first member at the last offset that is not past the byte. */
static uint32_t first_member_from(const ush_type *type, int64_t byte) {
    uint32_t at = 0;
    for (uint32_t end = type->member_count; at < end;) {
        uint32_t middle = at + (end - at) / 2;
        if (type->members[middle]->offset <= byte)
            at = middle + 1;
        else
            end = middle;
    }
    enum { MOST_BIT_FIELDS = 64 };
    uint32_t first = at - (at > 0);
    while (first && at - first < MOST_BIT_FIELDS &&
           type->members[first - 1]->offset == type->members[first]->offset)
        first--;
    return first;
}

static void search_value(path_search *search, path_cursor at);

static path_cursor enter_value(const path_cursor *outer, const ush_type *type, int64_t start) {
    path_cursor inner = *outer;
    inner.type = type;
    inner.access.first -= start;
    inner.access.last -= start;
    inner.offset += (uint64_t)start;
    inner.is_likely &= inner.access.first + inner.access.size > 0 && inner.access.first < size_of(type);
    return inner;
}

/* ConstantBuffer<T> is reflected as a buffer with one member of the buffer's own name. */
static bool repeats_name(const path_search *search, const path_cursor *at, const char *name) {
    const ush_type *type = at->type;
    size_t length = strlen(name);
    return type->member_count == 1 && type->members[0]->type->kind == USH_TYPE_STRUCT &&
           length <= at->length && memcmp(search->text, name, length) == 0 &&
           !memchr(search->text, '.', at->length) && ends_a_step(search->text, at->length, (uint32_t)length);
}

static void search_members(path_search *search, const path_cursor *at) {
    const ush_type *type = at->type;
    bool is_bounded = !at->access.is_endless && has_ordered_members(search, type);
    for (uint32_t i = is_bounded ? first_member_from(type, at->access.first) : 0;
         i < type->member_count && budget_try(&search->namer->budget, 1); i++) {
        const ush_member *member = type->members[i];
        if (is_bounded && member->offset >= at->access.last + at->access.size)
            return;
        if (!overlaps(&at->access, member->offset, size_of(member->type)))
            continue;
        path_cursor inner = enter_value(at, member->type, member->offset);
        inner.use = at->use && at->use->members ? at->use->members[i] : at->use;
        if ((search->is_computed && inner.use && !inner.use->is_used) ||
            (search->wants_sure_paths && !inner.is_likely))
            continue;
        const char *name = member->name ? member->name : "";
        const char *end = memchr(name, 0, PATH_ROOM - at->length);
        if (!end) {
            add_path(search, at, UINT32_MAX);
            continue;
        }
        /* A base class is a member with no name. */
        if (end > name && !repeats_name(search, at, name)) {
            search->text[inner.length] = '.';
            inner.length += inner.length != 0;
            memcpy(search->text + inner.length, name, (size_t)(end - name));
            inner.length += (uint32_t)(end - name);
        }
        search_value(search, inner);
    }
}

static void search_element(path_search *search, path_cursor inner, uint32_t index) {
    inner.length = (uint32_t)(put_subscript(search->text + inner.length, index) - search->text);
    search_value(search, inner);
}

static void search_elements(path_search *search, const path_cursor *at) {
    const ush_type *type = at->type;
    int64_t stride = MAX(type->array_stride, 1), first = MAX(at->access.first, 0) / stride;
    int64_t last = MIN((at->access.last + at->access.size - 1) / stride, (int64_t)type->length - 1);
    if (!at->access.is_endless && (first == last || (!at->access.step && last - first < MOST_PATHS))) {
        for (; first <= last && budget_try(&search->namer->budget, 1); first++)
            search_element(search, enter_value(at, type->element, first * stride), (uint32_t)first);
        return;
    }
    /* Near an array's end, the constant may be the -1 or -2 of the next array's subscript. */
    enum { LARGEST_SUBTRAHEND = 4 };
    if (search->wants_sure_paths && first &&
        (first > type->length / 2 || type->length - first <= LARGEST_SUBTRAHEND))
        return;
    path_cursor inner = *at;
    inner.type = type->element;
    inner.access.needs_index &= at->access.step % stride != 0;
    fold_elements(&inner.access, type);
    if (inner.access.step)
        inner.access.first = (inner.access.first % stride + stride) % stride;
    search_element(search, inner, USH_NONE);
}

/* A computed offset is taken to index any array whose stride fits it. Compilers fold a subscript's constant
 * into the offset, so it may also index any array, matrix or vector that its constant part is near. */
static void search_value(path_search *search, path_cursor at) {
    const ush_type *type = at.type;
    int64_t size = size_of(type);
    if (type->kind != USH_TYPE_STRUCT && type->kind != USH_TYPE_SCALAR && size > at.access.step &&
        at.access.first < size && at.access.first + size >= at.access.step)
        at.access.needs_index = false;
    if (type->kind == USH_TYPE_STRUCT) {
        search_members(search, &at);
    } else if (type->kind == USH_TYPE_ARRAY && at.length + NUMBER_ROOM < PATH_ROOM) {
        search_elements(search, &at);
    } else if (!at.access.needs_index) {
        uint32_t components =
            type->kind == USH_TYPE_ARRAY ? UINT32_MAX : reached_components(type, &at.access);
        if (components)
            add_path(search, &at, components);
    }
}

static void search_access(path_search *search, path_cursor root, const buffer_access *access) {
    offset_set offsets = access->offsets;
    for (uint32_t left = access->mask; left; left &= left - 1) {
        int64_t start = (int64_t)lowest_bit(left) * access->component_size;
        root.access.first = offsets.first + start;
        root.access.last = offsets.last + start;
        if (root.type->kind == USH_TYPE_STRUCT || overlaps(&root.access, 0, size_of(root.type)))
            search_value(search, root);
    }
}

/* ---- Spelling ---- */

static void keep_result(direct3d_namer *namer, const named_resource *target, uint32_t offset, uint32_t size,
                        bool is_sampler) {
    const ush_reference *reference = ushi_share_reference(
        namer->code, (ush_reference){target->kind, NULL, target->index, offset, is_sampler, 0, size});
    if (reference)
        (void)VECTOR_PUSH(&namer->code->job->scratch, &namer->results, reference);
}

static char *put_register_name(char *at, const ush_resource *resource, uint32_t element) {
    if (resource->register_class == 'b')
        *at++ = 'c';
    *at++ = resource->register_class ? resource->register_class : '?';
    if (resource->binding == USH_NONE)
        return PUT_LITERAL(at, "?");
    at = put_unsigned(at, (uint64_t)resource->binding + element);
    return resource->set && resource->set != USH_NONE ? put_unsigned(PUT_LITERAL(at, ",space"), resource->set)
                                                      : at;
}

static char *put_resource_name(char *at, const named_resource *target) {
    const ush_resource *resource = target->resource;
    const char *name = target->name ? target->name : resource->name;
    bool is_array = !target->name && resource->count != 1, is_fixed = target->element != USH_NONE;
    if (target->name && !*name)
        return at;
    if (!name || !*name) {
        at = put_register_name(at, resource, is_array && is_fixed ? target->element : 0);
        return is_array && !is_fixed ? PUT_LITERAL(at, "[]") : at;
    }
    const char *end = memchr(name, 0, ROOT_ROOM);
    at = end ? put_bytes(at, name, (size_t)(end - name)) : PUT_LITERAL(put_bytes(at, name, ROOT_ROOM), "...");
    return is_array ? put_subscript(at, target->element) : at;
}

/* As HLSL writes them. A whole value needs none. Gives the first one's offset in `start`. */
static char *put_components(char *at, const ush_type *type, uint32_t components, uint32_t *start) {
    uint32_t size = type->width / 8, first = lowest_bit(components), all = 0;
    *start = 0;
    if (components == UINT32_MAX || type->kind == USH_TYPE_SCALAR)
        return at;
    if (type->kind == USH_TYPE_VECTOR && type->columns > 4) {
        *start = (components - 1) * size;
        return put_subscript(at, components - 1);
    }
    for (uint32_t row = 0; row < MIN(type->rows, 4); row++)
        all |= ((1U << MIN(type->columns, 4)) - 1) << row * 4;
    if (components == all)
        return at;
    if (type->kind != USH_TYPE_MATRIX) {
        *start = first * size;
        return put_component_letters(at, components);
    }
    *start = type->major == USH_MAJOR_ROW ? first / 4 * type->matrix_stride + first % 4 * size
                                          : first % 4 * type->matrix_stride + first / 4 * size;
    *at++ = '.';
    for (; components; components &= components - 1) {
        at = PUT_LITERAL(at, "_m");
        *at++ = (char)('0' + lowest_bit(components) / 4);
        *at++ = (char)('0' + lowest_bit(components) % 4);
    }
    return at;
}

static void keep_paths(path_search *search, const named_resource *target, bool are_likely) {
    text *name = &search->namer->code->name;
    for (uint32_t i = 0; i < search->count; i++) {
        const reached_path *path = &search->paths[i];
        if (path->is_likely != are_likely)
            continue;
        uint32_t start;
        text_bytes(name, path->text, path->length);
        name->at = put_components(text_reserve(name), path->type, path->components, &start);
        keep_result(search->namer, target, (uint32_t)MIN((uint64_t)path->offset + start, USH_NONE),
                    (uint32_t)MAX(size_of(path->type) - start, 0), false);
    }
}

/* Without members, a constant buffer has rows of four words. Gives the offset. */
static uint32_t spell_row(text *name, const buffer_access *access) {
    offset_set offsets = access->offsets;
    uint32_t words = 0, in_row = (uint32_t)offsets.first % CONSTANT_ROW_SIZE;
    uint64_t first = in_row + (uint64_t)lowest_bit(access->mask) * access->component_size;
    bool fits_row = offsets.step % CONSTANT_ROW_SIZE == 0 && (offsets.step || offsets.first >= 0);
    for (uint32_t left = access->mask; left && fits_row; left &= left - 1) {
        uint64_t start = in_row + (uint64_t)lowest_bit(left) * access->component_size;
        uint64_t end = start + access->component_size;
        fits_row = end <= CONSTANT_ROW_SIZE;
        words |= fits_row ? (1U << (end + 3) / 4) - (1U << start / 4) : 0;
    }
    bool is_fixed = fits_row && !offsets.step;
    char *at =
        put_subscript(text_reserve(name), is_fixed ? (uint32_t)offsets.first / CONSTANT_ROW_SIZE : USH_NONE);
    name->at = put_component_letters(at, fits_row ? words : 0);
    return is_fixed ? (uint32_t)offsets.first - in_row + (uint32_t)first : USH_NONE;
}

static void spell_access(path_search *search, const named_resource *target, const buffer_access *access,
                         bool is_sampler) {
    direct3d_namer *namer = search->namer;
    const ush_resource *resource = target->resource;
    const ush_block *block = access->mask ? resource->block : NULL;
    offset_set offsets = access->offsets;
    char *end = put_resource_name(search->text, target);
    uint64_t start = 0;
    if (access->mask && resource->flags & USH_RESOURCE_STRUCTURED) {
        end = put_subscript(end, access->element);
        start = block && access->element != USH_NONE ? (uint64_t)access->element * block->stride : 0;
    }
    uint32_t length = (uint32_t)(end - search->text);
    search->count = 0;
    if (block && block->type) {
        path_cursor root = {
            block->type,
            block->member_use,
            {0, 0, access->component_size, offsets.step, offsets.is_indexed, offsets.is_indexed},
            length,
            start,
            true};
        search->is_computed = search->wants_sure_paths = offsets.is_indexed;
        search_access(search, root, access);
        search->wants_sure_paths = false;
        if (!search->count && offsets.is_indexed)
            search_access(search, root, access);
        /* If there is nothing to index, the offset was computed in some other way. */
        root.access.needs_index = false;
        if (!search->count && offsets.is_indexed)
            search_access(search, root, access);
    }
    if (!budget_try(&namer->budget, 0))
        search->count = 0;
    if (search->count && search->count <= MOST_PATHS) {
        keep_paths(search, target, true);
        keep_paths(search, target, false);
        return;
    }
    if (search->count && search->parent_length > length)
        text_bytes(&namer->code->name, search->paths[0].text, search->parent_length);
    else
        text_bytes(&namer->code->name, search->text, length);
    bool has_rows =
        resource->kind == USH_RESOURCE_UNIFORM_BUFFER || resource->kind == USH_RESOURCE_TEXTURE_BUFFER;
    bool shows_row = access->mask && has_rows && !search->count;
    bool is_raw = access->mask && resource->flags & USH_RESOURCE_BYTE_ADDRESS && !offsets.step;
    keep_result(namer, target,
                shows_row ? spell_row(&namer->code->name, access)
                : is_raw  ? (uint32_t)offsets.first + lowest_bit(access->mask) * access->component_size
                          : USH_NONE,
                0, is_sampler);
}

/* ---- Remembering the answers, since code repeats the same few accesses ---- */

static path_search *search_of(direct3d_namer *namer) {
    arena *scratch = &namer->code->job->scratch;
    if (!namer->search && (namer->search = ARENA_ARRAY(scratch, path_search, 1))) {
        namer->search->namer = namer;
        namer->search->orders = ARENA_ZEROED(scratch, uint8_t, namer->code->reflection->type_count);
    }
    return namer->code->job->status ? NULL : namer->search;
}

static void name_access(direct3d_namer *namer, const named_resource *target, const buffer_access *access,
                        bool is_sampler) {
    arena *scratch = &namer->code->job->scratch;
    offset_set offsets = access->offsets;
    const uint64_t key[] = {(uintptr_t)target->resource,
                            (uintptr_t)target->name,
                            (uint64_t)target->element << 32 | access->element,
                            (uint64_t)(uint32_t)offsets.first << 32 | (uint32_t)offsets.last,
                            (uint64_t)offsets.step << 32 | (uint32_t)offsets.is_indexed << 1 | is_sampler,
                            (uint64_t)access->component_size << 32 | access->mask};
    uint32_t number = ushi_string_set_find(&namer->accesses, (const char *)key, sizeof key);
    if (number == USH_NONE) {
        const char *kept = ushi_arena_string(scratch, (const char *)key, sizeof key);
        if (!search_of(namer) ||
            (number = ushi_string_set_add(&namer->accesses, scratch, kept, sizeof key)) == USH_NONE)
            return;
        namer->accesses.entries.items[number].value = namer->results.count;
        spell_access(namer->search, target, access, is_sampler);
        (void)VECTOR_PUSH(scratch, &namer->results, NULL);
    }
    for (uint32_t i = namer->accesses.entries.items[number].value;
         i < namer->results.count && namer->results.items[i]; i++)
        ushi_add_reference(namer->code, namer->results.items[i]);
}

void ushi_name_resource(direct3d_namer *namer, const named_resource *target, bool is_sampler_of_previous) {
    name_access(namer, target, &(buffer_access){.mask = 0}, is_sampler_of_previous);
}

void ushi_name_bytes(direct3d_namer *namer, const named_resource *target, buffer_access access) {
    if (!(target->resource->flags & USH_RESOURCE_STRUCTURED))
        access.element = 0;
    if (!access.component_size)
        access.mask = 0;
    name_access(namer, target, &access, false);
}

/* ---- Signatures ---- */

/* A system value's usual name has no 0. */
void ushi_name_semantic(code_builder *code, ush_reference_kind kind, const char *semantic,
                        uint32_t semantic_index, uint32_t columns, uint32_t mask) {
    const char *end = memchr(semantic, 0, ROOT_ROOM);
    size_t length = end ? (size_t)(end - semantic) : ROOT_ROOM;
    bool is_system_value =
        length > 3 && (semantic[0] | 0x20) == 's' && (semantic[1] | 0x20) == 'v' && semantic[2] == '_';
    char *at = put_bytes(text_reserve(&code->name), semantic, length);
    if (semantic_index == USH_NONE)
        at = PUT_LITERAL(at, "[]");
    else if (semantic_index || !is_system_value)
        at = put_unsigned(at, semantic_index);
    uint32_t all = (1U << MIN(columns, 4)) - 1;
    code->name.at = put_component_letters(at, (mask & all) == all ? 0 : mask & all);
    add_named(code, kind);
}
