/* Reads a move for ush_rebind from text such as "0:t3=1:5". */
#ifndef COMMON_MOVES_H
#define COMMON_MOVES_H

#include <unshade/edit.h>

/* Gives NULL, or a problem in which %s stands for the text. Either way, free the move's name. */
const char *parse_move(const char *text, ush_move_target target, ush_move *move);

#endif
