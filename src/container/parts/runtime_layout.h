/* RDAT's sections, and the layout of each table's records. DXC's DxilRuntimeReflection.h and RDAT_*.inl
 * define them. */
#ifndef USH_CONTAINER_PARTS_RUNTIME_LAYOUT_H
#define USH_CONTAINER_PARTS_RUNTIME_LAYOUT_H

#include "container/parts/record.h"

typedef enum runtime_section {
    RDAT_STRINGS = 1,
    RDAT_INDEXES,
    RDAT_RESOURCES,
    RDAT_FUNCTIONS,
    RDAT_BYTES,
    RDAT_SUBOBJECTS,
    RDAT_NODE_IDS,
    RDAT_PORT_ATTRIBUTES,
    RDAT_NODE_ATTRIBUTES,
    RDAT_PORTS,
    RDAT_NODES,
    RDAT_ELEMENTS = 13,
    RDAT_VERTEX,
    RDAT_PIXEL,
    RDAT_HULL,
    RDAT_DOMAIN,
    RDAT_GEOMETRY,
    RDAT_COMPUTE,
    RDAT_MESH,
    RDAT_AMPLIFICATION,
    RDAT_SECTION_COUNT
} runtime_section;

enum {
    RDAT_VERSION = 0x10,
    RDAT_HEADER_SIZE = 8,
    SECTION_HEADER_SIZE = 8,
    TABLE_HEADER_SIZE = 8,
    NO_START_ROW = 0xff
};

/* The shape of ush_names and of every public list of records. */
typedef struct pointer_list {
    uint32_t count;
    const void *const *items;
} pointer_list;

/* A list is an index into RDAT_INDEXES, where its length comes before its items. USH_NONE is no list. */
enum {
    LINK_RECORD = FIELD_FIRST_LINK, /* An index into the field's `target`. */
    LINK_LIST,                      /* A list of records of `target`, or of strings. */
    LINK_WORDS,                     /* A list of numbers. */
    LINK_WORKGROUP,                 /* A list of up to three, into an array. */
    LINK_BITS,                      /* An offset into RDAT_BYTES and a size. */
    LINK_ROOT_SIGNATURE,            /* The same. Its member is the whole subobject. */
    LINK_FLAGS_64                   /* A uint64_t. */
};

typedef struct runtime_table {
    runtime_section section;
    uint32_t stage;  /* The shader_kind of a table of stage states; otherwise USH_NONE. */
    uint32_t stride; /* At the latest revision. */
    record_layout layout;
} runtime_table;

enum { RUNTIME_TABLE_COUNT = 17 };

/* A table links only to those before it, and the subobjects come first. */
extern const runtime_table ushi_runtime_tables[RUNTIME_TABLE_COUNT];

#endif
