/* Works out SFI0 from the note on required functionality, and from dcl_globalFlags. */
#include "container/parts/small_parts.h"
#include "dxbc/assemble/comments.h"
#include "dxbc/list/tables.h"

/* The note shows early depth, which is not in SFI0, so here it has a bit that SFI0 does not use. */
enum { EARLY_DEPTH_BIT = 63 };
#define EARLY_DEPTH (UINT64_C(1) << EARLY_DEPTH_BIT)

static const char *feature_title(unsigned bit) {
    return bit == EARLY_DEPTH_BIT ? EARLY_DEPTH_TITLE : NAME_IN(ushi_feature_titles, bit, NULL);
}

static uint64_t features_of_flags(uint32_t global_flags) {
    static const struct {
        uint8_t flag, feature;
    } bits[] = {{12, 0}, {13, EARLY_DEPTH_BIT}, {14, 1}, {16, 4}, {17, 5}, {18, 6}};
    uint64_t features = 0;
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        features |= (uint64_t)(global_flags >> bits[i].flag & 1) << bits[i].feature;
    return features;
}

/* 0 if the line names no feature. */
static uint64_t feature_on_line(const comment_line *line) {
    for (unsigned bit = 0; bit <= EARLY_DEPTH_BIT; bit++) {
        if (ushi_dxbc_after_word(line->at, feature_title(bit)))
            return UINT64_C(1) << bit;
    }
    return 0;
}

static uint64_t features_in_note(const comment_table *note) {
    uint64_t features = 0;
    for (uint32_t i = 0; i < note->count; i++)
        features |= feature_on_line(&note->items[i]);
    return features;
}

/* The note ends at its first empty line. What comes after that is the user's own. */
static bool refuse_unknown_features(assembler *self, const comment_table *note) {
    for (uint32_t i = 1; i < note->count && !note->items[i].follows_gap && !self->job->status; i++)
        if (!note->items[i].is_title && !feature_on_line(&note->items[i]) && *note->items[i].at != '/')
            (void)LOSSY(self->job, offset_of(self, note->items[i].at),
                        "expected a feature such as '%s', or an empty comment to end the note",
                        ushi_feature_titles[0]);
    return !self->job->status;
}

/* `wanted` is what the user's edit asks for, and `implied` is what dcl_globalFlags asks for. */
static void warn_of_overruled_edit(assembler *self, const comment_table *note, uint64_t shown,
                                   uint64_t wanted, uint64_t implied) {
    uint64_t overruled = (shown & ~wanted & implied) | (wanted & ~shown & ~implied & EARLY_DEPTH);
    for (; overruled; overruled &= overruled - 1)
        ushi_warn(self->job, offset_of(self, note->items[0].at),
                  "dcl_globalFlags decides on '%s', so this note cannot change it",
                  feature_title((unsigned)lowest_bit(overruled)));
}

bool ushi_dxbc_assemble_features(assembler *self, const comment_tables *listed,
                                 const original_tables *original, const program_facts *program,
                                 uint64_t *features) {
    const comment_table *note = &listed->tables[TABLE_FEATURES];
    uint64_t shown = features_in_note(&original->shown.tables[TABLE_FEATURES]);
    uint64_t wanted = note->count ? features_in_note(note) : shown;
    uint64_t implied = features_of_flags(program->global_flags);
    uint64_t was_implied = features_of_flags(original->global_flags);
    if (!refuse_unknown_features(self, note))
        return false;
    if (note->count)
        warn_of_overruled_edit(self, note, shown, wanted, implied);
    else if (shown & ~implied & ~EARLY_DEPTH)
        ushi_warn(self->job, USH_NO_OFFSET,
                  "the comments lack the note on required functionality, so the original's stays; "
                  "to drop a feature, delete its row but not the note's title");
    uint64_t dropped = shown & ~wanted & ~implied, added = (wanted & ~shown) | (implied & ~was_implied);
    *features = (*features & ~(dropped & ~EARLY_DEPTH)) | (added & ~EARLY_DEPTH);
    return true;
}
