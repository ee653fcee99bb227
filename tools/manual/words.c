/* What the shells complete. The library does not list its environments and parts, so a test holds these two
 * lists against its tables. */
#include "manual.h"

#include <string.h>

const char target_environments[] =
    "spv1.0 spv1.1 spv1.2 spv1.3 spv1.4 spv1.5 spv1.6 vulkan1.0 vulkan1.1 vulkan1.1spv1.4 vulkan1.2 "
    "vulkan1.3 vulkan1.4 opencl1.2 opencl1.2embedded opencl2.0 opencl2.0embedded opencl2.1 "
    "opencl2.1embedded opencl2.2 opencl2.2embedded opengl4.0 opengl4.1 opengl4.2 opengl4.3 opengl4.5";

const char *const part_names[] = {"DXIL", "ILDB", "STAT", "SHDR", "SHEX", "ISGN", "ISG1", "OSGN", "OSG5",
                                  "OSG1", "PCSG", "PSG1", "PSV0", "RDAT", "RTS0", "SFI0", "HASH", "ILDN",
                                  "VERS", "RDEF", "IFCE", "PRIV", "PDBI", "SRCI", "SDBG", "SPDB", "FX10",
                                  "LIBF", "LIBH", "LFS0", "Aon9", "XNAP", "XNAS", NULL};

offer offer_for(const option_row *row) {
    static const struct {
        const char *argument;
        offer offered;
    } offers[] = {{"FILE", OFFER_FILES},
                  {"PATH", OFFER_FILES},
                  {"LIST", OFFER_FILES},
                  {"DIR", OFFER_FOLDERS},
                  {"ENV", OFFER_ENVIRONMENTS}};
    for (size_t i = 0; i < COUNT_OF(offers); i++)
        if (strcmp(row->argument, offers[i].argument) == 0)
            return offers[i].offered;
    return OFFER_NOTHING;
}

bool takes_part(const verb *chosen) {
    return strncmp(chosen->operands, "PART ", strlen("PART ")) == 0;
}

const option_row *option_at(const command *chosen, size_t index) {
    for (const option_row *const *group = chosen->option_groups; *group; group++)
        for (const option_row *row = *group; row->name; row++)
            if (index-- == 0)
                return row;
    return NULL;
}

void put_quoted(ush_buffer *out, const char *text, const char *special, const char *before,
                const char *after) {
    for (; *text; text++) {
        if (strchr(special, *text))
            put_format(out, "%s%c%s", before, *text, after);
        else
            put_bytes(out, text, 1);
    }
}
