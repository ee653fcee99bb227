/* What `source` shares with `report`. */
#ifndef CLI_COMMANDS_SOURCE_H
#define CLI_COMMANDS_SOURCE_H

#include <unshade/sources.h>

/* They unpack compressed sources with zlib. */
extern const ush_sources_options sources_options;

#endif
