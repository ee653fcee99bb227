/* The vertex attributes that feed a vertex shader's inputs, by the rules in "Attribute Location and Component
 * Assignment" of the Vulkan specification. */
#include "spirv/reflect/reflector.h"

#define FORMATS_OF(channels) channels "_UINT\0" channels "_SINT\0" channels "_SFLOAT"
#define FORMATS(bits) \
    { \
        FORMATS_OF("R" bits), FORMATS_OF("R" bits "G" bits), FORMATS_OF("R" bits "G" bits "B" bits), \
            FORMATS_OF("R" bits "G" bits "B" bits "A" bits) \
    }

enum { MAX_CHANNELS = 4, SIZE_OF_64_BITS = 3 };

/* In the order in which VkFormat numbers them. */
enum { CHANNELS_UINT, CHANNELS_SINT, CHANNELS_SFLOAT };

typedef struct attribute {
    ush_vertex_attribute reported;
    struct attribute *previous; /* The entry point's attributes make a list, for packed inputs to search. */
    uint8_t size;               /* Each channel has 8 << size bits. */
    uint8_t kind, channels;
} attribute;

static void set_channels(attribute *target, uint32_t channels) {
    /* By size, then channels. The VkFormat is that of UINT. */
    static const uint8_t numbers[4][4] = {
        {13, 20, 27, 41}, {74, 81, 88, 95}, {98, 101, 104, 107}, {110, 113, 116, 119}};
    /* Each holds the three names, one after another. Pointers to them would each need a relocation. */
    static const char names[4][4][56] = {FORMATS("8"), FORMATS("16"), FORMATS("32"), FORMATS("64")};
    target->channels = (uint8_t)MIN(channels, MAX_CHANNELS);
    const char *name = names[target->size][target->channels - 1];
    target->reported.format = numbers[target->size][target->channels - 1] + (uint32_t)target->kind;
    target->reported.format_name = name + target->kind * (strlen(name) + 1);
}

/* Three or four 64-bit channels run on into the next location, which then has no attribute of its own. */
static uint32_t locations_filled(const attribute *source) {
    return source->size == SIZE_OF_64_BITS && source->channels > 2 ? 2 : 1;
}

/* The attribute that one vector of an input needs. False if no format can feed the input. */
static bool find_needs(const ush_variable *input, attribute *needed) {
    const ush_type *type = without_arrays(input->type);
    uint32_t channels = type->kind == USH_TYPE_MATRIX ? type->rows : type->columns;
    uint32_t size = highest_bit(type->width / 8 | 1);
    uint8_t kind = type->scalar == USH_SCALAR_UINT  ? CHANNELS_UINT
                   : type->scalar == USH_SCALAR_INT ? CHANNELS_SINT
                                                    : CHANNELS_SFLOAT;
    if (input->location == USH_NONE || channels < 1 || channels > MAX_CHANNELS || size > SIZE_OF_64_BITS ||
        type->width != 8U << size || (kind == CHANNELS_SFLOAT && (type->scalar != USH_SCALAR_FLOAT || !size)))
        return false;
    /* A 64-bit channel takes two components. */
    uint32_t skipped = input->component < MAX_CHANNELS ? input->component >> (size == SIZE_OF_64_BITS) : 0;
    *needed = (attribute){.reported.location = input->location, .size = (uint8_t)size, .kind = kind};
    set_channels(needed, skipped + channels);
    return true;
}

typedef struct vertex_layout {
    reflector *state;
    attribute *last;
    bool has_packed_input;
} vertex_layout;

static attribute *find_attribute(const vertex_layout *layout, uint32_t location) {
    for (attribute *at = layout->last; at && spend(layout->state, 1); at = at->previous)
        if (location - at->reported.location < locations_filled(at))
            return at;
    return NULL;
}

static void set_format(ush_variable *input, const attribute *source) {
    input->vertex_format = source->reported.format;
    input->vertex_format_name = source->reported.format_name;
}

/* A packed input widens the attributes that are there already, and adds only those that are missing. */
static bool feed_input(vertex_layout *layout, ush_variable *input, bool is_packed) {
    arena *memory = layout->state->builder->memory;
    attribute needed;
    if (!find_needs(input, &needed))
        return true;
    set_format(input, &needed);
    /* An array whose length is not known has no attributes. */
    uint64_t end = (uint64_t)input->location + input->location_count;
    for (uint32_t *location = &needed.reported.location; end < USH_NONE && *location < end;
         *location += locations_filled(&needed)) {
        attribute *shared = is_packed ? find_attribute(layout, *location) : NULL;
        if (shared) {
            uint32_t channels = (*location - shared->reported.location) * 2 + needed.channels;
            set_channels(shared, MAX(channels, shared->channels));
            continue;
        }
        attribute *added = ARENA_ARRAY(memory, attribute, 1);
        if (!added || !spend(layout->state, sizeof *added + 2 * sizeof(void *)))
            return false;
        *added = needed;
        added->previous = layout->last;
        layout->last = added;
        if (!LIST_APPEND(memory, input->attributes, input->attribute_count, &added->reported))
            return false;
    }
    return true;
}

/* An input is packed if it starts past component 0. The last two passes run only if one is. */
typedef enum layout_pass { FEED_PLAIN_INPUTS, FEED_PACKED_INPUTS, COPY_WIDENED_FORMATS } layout_pass;

static bool run_pass(vertex_layout *layout, const ush_interface *inputs, layout_pass pass) {
    for (uint32_t i = 0; i < inputs->count; i++) {
        ush_variable *input = (ush_variable *)inputs->variables[i];
        bool is_packed = input->component && input->component != USH_NONE;
        layout->has_packed_input |= is_packed;
        if (input->members.count) {
            if (!run_pass(layout, &input->members, pass))
                return false;
        } else if (pass == COPY_WIDENED_FORMATS) {
            const attribute *source =
                input->vertex_format_name ? find_attribute(layout, input->location) : NULL;
            if (source)
                set_format(input, source);
        } else if (is_packed == (pass == FEED_PACKED_INPUTS) && !feed_input(layout, input, is_packed)) {
            return false;
        }
    }
    return !layout->state->job->status;
}

bool ushi_spirv_reflect_attributes(reflector *state, const ush_interface *inputs) {
    vertex_layout layout = {.state = state};
    return run_pass(&layout, inputs, FEED_PLAIN_INPUTS) &&
           (!layout.has_packed_input || (run_pass(&layout, inputs, FEED_PACKED_INPUTS) &&
                                         run_pass(&layout, inputs, COPY_WIDENED_FORMATS)));
}
