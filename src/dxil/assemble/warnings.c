/* Warns of what a listing holds only in comments, which assembling loses. */
#include "dxil/assemble/assemble.h"
#include "dxil/read/annotations.h"

/* The first comment line that shows each of these; NULL if none does. */
typedef struct header_comments {
    const char *layout, *name, *subobjects, *debug_name;
} header_comments;

static header_comments read_comments(const source_text *listing) {
    header_comments shown = {0};
    bool in_bindings = false;
    for (const char *line = listing->start; line;) {
        line += strspn(line, " \t\r\n");
        if (*line != ';')
            break;
        if (starts_with(line, "; shader debug name: "))
            shown.debug_name = line;
        else if (starts_with(line, "; Subobjects:"))
            shown.subobjects = line;
        else if (!shown.layout && starts_with(line, ";   struct "))
            shown.layout = line;
        /* The binding table's rows follow its line of dashes. A row without a name starts with spaces. */
        in_bindings &= line[1] == ' ';
        if (in_bindings && !shown.name && line[2] > ' ')
            shown.name = line;
        in_bindings |= starts_with(line, "; ------------------------------ ---------- ");
        line = strchr(line, '\n');
    }
    return shown;
}

static bool lacks_names(const dxil_metadata *metadata) {
    for (uint32_t i = 0; i < metadata->resources.count; i++)
        if (*metadata->resources.items[i].name)
            return false;
    return true;
}

static void warn_of_loss(job *work, const source_text *listing, const char *comment, const char *what) {
    ushi_warn(with_remedy(work, USH_REMEDY_GIVE_ORIGINAL), (uint64_t)(comment - listing->data),
              "only a comment holds %s, which will be lost", what);
}

void ushi_dxil_warn_of_losses(job *work, const source_text *listing, const dxil_metadata *metadata) {
    header_comments shown = read_comments(listing);
    bool loses_names = shown.name && lacks_names(metadata);
    bool loses_layouts = shown.layout && !ushi_dxil_annotation_list(metadata->module, STRUCT_LIST_TAG).count;
    if (shown.debug_name)
        warn_of_loss(work, listing, shown.debug_name, "the debug name");
    if (loses_layouts)
        warn_of_loss(work, listing, shown.layout,
                     loses_names ? "the resources' names and layouts" : "the buffers' layouts");
    else if (loses_names)
        warn_of_loss(work, listing, shown.name, "the resources' names");
    if (shown.subobjects && !named_tuple(metadata->module, "dx.subobjects").count)
        warn_of_loss(work, listing, shown.subobjects, "the subobjects");
}
