/* A person's seat in a terminal: scenes go to standard output, and moves come as lines of standard
 * input. */
#pragma once

#include "run/chf-seat.h"

typedef struct ChfTerminalSeat ChfTerminalSeat;

ChfTerminalSeat *chf_terminal_seat_new(ChfProject *project, ChfSeat *seat);
void chf_terminal_seat_free(ChfTerminalSeat *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChfTerminalSeat, chf_terminal_seat_free)

/* Prints what is new, and takes a line if one is due, within about a tenth of a second. FALSE once
 * a move is due and the input has ended. */
gboolean chf_terminal_seat_attend(ChfTerminalSeat *self);
