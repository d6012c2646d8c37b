#include "games/bargaining/chf-bargaining.h"
#include "games/naming/chf-naming.h"

const ChfGame *const chf_games[] = {
    &chf_bargaining_game,
    &chf_naming_game,
    NULL,
};
