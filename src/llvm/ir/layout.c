/* Works out sizes, alignments and member offsets from a module's data layout string. */
#include "llvm/ir/layout.h"

/* The class of the narrowest standard width that holds `bits`. */
static unsigned width_class(uint64_t bits) {
    return bits <= 1 ? 0 : MIN(highest_bit((bits - 1) | 7) - 1, 4);
}

static uint32_t take_layout_number(const char **at) {
    uint32_t number = 0;
    for (*at += **at == ':'; is_digit(**at); (*at)++)
        number = MIN(number * 10 + (uint32_t)(**at - '0'), 1 << 24);
    return number;
}

/* An item is such as "i16:32" or "p:32:32", in bits. */
static void apply_layout_item(llvm_layout *layout, const char *item) {
    const char *at = item + 1;
    uint32_t width = take_layout_number(&at), bits = take_layout_number(&at), alignment = MAX(bits / 8, 1);
    if (item[0] == 'i' && width <= 64) {
        layout->integer_alignments[width_class(width)] = alignment;
    } else if (item[0] == 'f' && width <= 64) {
        layout->float_alignments[width_class(width)] = alignment;
    } else if (item[0] == 'p' && item[1] == ':') {
        layout->pointer_size = width / 8;
        layout->pointer_alignment = alignment;
    }
}

static bool init_layout(llvm_layout *layout, const llvm_module *module) {
    job *work = module->memory->job;
    *layout = (llvm_layout){work,
                            module,
                            ARENA_ZEROED(&work->scratch, type_layout, module->types.count),
                            {1, 1, 2, 4, 4},
                            {1, 1, 2, 4, 8},
                            8,
                            8};
    for (const char *item = module->data_layout.data; *item; item += *item == '-') {
        apply_layout_item(layout, item);
        while (*item && *item != '-')
            item++;
    }
    return layout->types != NULL;
}

static const type_layout *lay_out(llvm_layout *layout, uint32_t index, uint32_t depth);

static uint64_t align_size(uint64_t size, uint32_t alignment) {
    return round_up(MIN(size, UINT64_MAX / 2), alignment);
}

static bool lay_out_struct(llvm_layout *layout, const ush_llvm_type *type, type_layout *result,
                           uint32_t depth) {
    uint64_t *offsets = ARENA_ARRAY(&layout->job->scratch, uint64_t, type->member_count);
    for (uint32_t i = 0; offsets && i < type->member_count; i++) {
        const type_layout *member = lay_out(layout, type->members[i], depth + 1);
        if (!member)
            return false;
        uint32_t alignment = type->is_packed ? 1 : member->alignment;
        offsets[i] = align_size(result->size, alignment);
        result->size = saturating_add(offsets[i], member->size);
        result->alignment = MAX(result->alignment, alignment);
    }
    result->offsets = offsets;
    return offsets != NULL;
}

static const type_layout *lay_out(llvm_layout *layout, uint32_t index, uint32_t depth) {
    if (layout->types[index].alignment)
        return &layout->types[index];
    if (!within_nesting_limit(layout->job, depth, layout->module->origin, "types"))
        return NULL;
    const ush_llvm_type *type = &layout->module->types.items[index];
    type_layout result = {.alignment = 1};
    if (type->kind == USH_LLVM_TYPE_STRUCT) {
        if (!lay_out_struct(layout, type, &result, depth))
            return NULL;
    } else if (type->kind == USH_LLVM_TYPE_ARRAY || type->kind == USH_LLVM_TYPE_VECTOR) {
        const type_layout *element = lay_out(layout, type->element, depth + 1);
        if (!element)
            return NULL;
        result = (type_layout){saturating_multiply(element->size, type->count), element->alignment, NULL};
    } else if (type->kind == USH_LLVM_TYPE_POINTER) {
        result = (type_layout){layout->pointer_size, layout->pointer_alignment, NULL};
    } else {
        const uint32_t *alignments =
            is_float_kind(type->kind) ? layout->float_alignments : layout->integer_alignments;
        result = (type_layout){(type->count + 7) / 8, alignments[width_class(type->count)], NULL};
    }
    result.size = align_size(result.size, result.alignment);
    layout->types[index] = result;
    return &layout->types[index];
}

const type_layout *ushi_llvm_layout_of(llvm_layout *layout, const llvm_module *module, uint32_t type) {
    return layout->types || init_layout(layout, module) ? lay_out(layout, type, 0) : NULL;
}
