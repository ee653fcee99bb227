#include "container/parts/class_linkage.h"

#include "container/parts/linked.h"

enum { HEADER_SIZE = 28, TYPE_SIZE = 12, INSTANCE_SIZE = 16, SLOTS_SIZE = 16 };

static uint32_t load_register(const uint8_t *at) {
    return load16(at) == UINT16_MAX ? USH_NONE : load16(at);
}

static void read_type(linked_reader *reader, const uint8_t *at, void *result) {
    *(ush_class_type *)result =
        (ush_class_type){ushi_linked_name(reader, at), load16(at + 6), load16(at + 8), load16(at + 10)};
}

static void read_instance(linked_reader *reader, const uint8_t *at, void *result) {
    *(ush_class_instance *)result = (ush_class_instance){.name = ushi_linked_name(reader, at),
                                                         .type_id = load16(at + 4),
                                                         .element_count = load16(at + 6),
                                                         .buffer = load_register(at + 8),
                                                         .buffer_offset = load_register(at + 10),
                                                         .texture = load_register(at + 12),
                                                         .sampler = load_register(at + 14)};
}

static ush_words read_ids(linked_reader *reader, const uint8_t *from, uint32_t count, uint32_t size) {
    const uint8_t *at = ushi_linked_records(reader, from, count, size, "an interface's classes");
    uint32_t *ids = at ? ARENA_ARRAY(reader->records.memory, uint32_t, count) : NULL;
    for (uint32_t i = 0; ids && i < count; i++, at += size)
        ids[i] = size == 2 ? load16(at) : load32(at);
    return (ush_words){count, ids};
}

static void read_slots(linked_reader *reader, const uint8_t *at, void *result) {
    ush_interface_slots *slots = result;
    slots->count = load32(at);
    slots->type_ids = read_ids(reader, at + 8, load32(at + 4), 2);
    slots->table_ids = read_ids(reader, at + 12, load32(at + 4), 4);
}

typedef struct list_layout {
    const char *what;
    uint8_t count_at, offset_at, stride, struct_size;
    void (*read)(linked_reader *reader, const uint8_t *at, void *result);
} list_layout;

static void **read_list(linked_reader *reader, const list_layout *layout, uint32_t *count) {
    *count = view_u32(reader->part, layout->count_at);
    const uint8_t *at = ushi_linked_records(reader, reader->part.data + layout->offset_at, *count,
                                            layout->stride, layout->what);
    void **records = at ? ushi_new_records(reader->records.memory, *count, layout->struct_size) : NULL;
    for (size_t i = 0; records && i < *count; i++)
        layout->read(reader, at + i * layout->stride, records[i]);
    return records;
}

bool ushi_class_linkage_read(job *work, arena *memory, view part, ush_class_linkage *linkage) {
    static const list_layout
        instances = {"the class instances", 0, 16, INSTANCE_SIZE, sizeof(ush_class_instance), read_instance},
        types = {"the class types", 4, 20, TYPE_SIZE, sizeof(ush_class_type), read_type},
        interfaces = {"the interface slots", 8, 24, SLOTS_SIZE, sizeof(ush_interface_slots), read_slots};
    linked_reader reader;
    if (!ushi_linked_open(&reader, work, memory, part, HEADER_SIZE))
        return false;
    linkage->slot_count = view_u32(part, 12);
    linkage->types = (const ush_class_type *const *)read_list(&reader, &types, &linkage->type_count);
    linkage->instances =
        (const ush_class_instance *const *)read_list(&reader, &instances, &linkage->instance_count);
    void **slots = read_list(&reader, &interfaces, &linkage->interface_count);
    for (uint32_t i = 0, next = 0; slots && i < linkage->interface_count; i++) {
        ush_interface_slots *each = slots[i];
        each->first = next;
        next += each->count;
    }
    linkage->interfaces = (const ush_interface_slots *const *)slots;
    return !work->status;
}
