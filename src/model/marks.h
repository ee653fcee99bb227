/* What it means to a program when a field differs between two builds of a shader. Each row of a reflection's
 * tables has a mark, and src/pipeline/diff/fields.c compares by them. */
#ifndef USH_MODEL_MARKS_H
#define USH_MODEL_MARKS_H

#include <stdint.h>

typedef enum change_effect {
    EFFECT_UNMARKED,   /* A test refuses this. */
    EFFECT_NO_CONCERN, /* It is never reported: it follows from other fields, or no program depends on it. */
    EFFECT_COMPATIBLE, /* It is reported, and never breaks. */
    EFFECT_BREAKS      /* It is reported, and breaks where its rule says so. */
} change_effect;

typedef enum change_rule {
    RULE_ANY_CHANGE,   /* A record is compared by its own rows, and a list of records in order. */
    RULE_GAINS,        /* The new shader has a value, or a flag. */
    RULE_LOSES,        /* The old shader had one. */
    RULE_SHRINKS,      /* On any axis. */
    RULE_IN_VULKAN,    /* There two stages may both state it, and must agree. */
    RULE_SHARED_LIMIT, /* It grows past the shared memory that every device has. */
    RULE_LINKS,        /* `check` would refuse the variable with a stage that fitted the old one. */
    RULE_WHOLE_TYPE,   /* The row points to a type, which is compared member by member. */
    RULE_PASSED_TYPE,  /* The same for a type that shaders pass, by pipeline/payloads.h. */
    /* The walk leaves the rest to the file in src/pipeline/diff that is named. */
    FIRST_DELEGATED_RULE,
    RULE_REQUIREMENTS = FIRST_DELEGATED_RULE, /* requirements.c */
    RULE_ENTRY_POINTS,                        /* entries.c */
    RULE_INTERFACES,                          /* interfaces.c */
    RULE_PAYLOADS,                            /* payloads.c */
    RULE_BINDINGS,                            /* bindings.c */
    RULE_DESCRIPTORS,                         /* bindings.c, by pipeline/descriptors.h */
    RULE_BLOCKS,                              /* blocks.c */
    RULE_TYPES,                               /* types.c */
    RULE_CONSTANTS,                           /* constants.c */
    RULE_SUBOBJECTS                           /* subobjects.c */
} change_rule;

typedef enum change_condition {
    COMPARE_ALWAYS,
    COMPARE_IF_RECORDED, /* A file may leave it out, and then it is not known. */
    COMPARE_IF_CODE      /* Only the code shows it. */
} change_condition;

typedef struct change_mark {
    uint8_t effect;    /* change_effect */
    uint8_t rule;      /* change_rule */
    uint8_t condition; /* change_condition */
} change_mark;

/* A row of flags has one of these for each bit. A row of zeros ends them. */
typedef struct flag_mark {
    uint32_t flag;
    change_mark mark;
} flag_mark;

/* A row has one of these... */
#define NO_CONCERN .mark.effect = EFFECT_NO_CONCERN
#define COMPATIBLE .mark.effect = EFFECT_COMPATIBLE
#define BREAKS .mark.effect = EFFECT_BREAKS
#define COMPATIBLE_BY(name) COMPATIBLE, .mark.rule = RULE_##name
#define BREAKS_BY(name) BREAKS, .mark.rule = RULE_##name
#define BIT_BY_BIT(marks) BREAKS, .flag_marks = (marks)
/* ...and may have one of these. */
#define IF_RECORDED .mark.condition = COMPARE_IF_RECORDED
#define IF_CODE .mark.condition = COMPARE_IF_CODE

#endif
