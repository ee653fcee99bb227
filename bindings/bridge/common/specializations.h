/* Reads the value of a specialization constant from text such as "0=64". */
#ifndef COMMON_SPECIALIZATIONS_H
#define COMMON_SPECIALIZATIONS_H

#include <unshade/reflection.h>

/* Fills `values[count]`, whose id must differ from those before it. Gives NULL, or a problem that follows the
 * option's name, and in which %s stands for the text. */
const char *parse_specialization(const char *text, ush_specialization *values, uint32_t count);

#endif
