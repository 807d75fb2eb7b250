/* The keys that steer the entity. */
#ifndef KEYBONE_TUI_STAGE_KEYS_H
#define KEYBONE_TUI_STAGE_KEYS_H

#include "../editor.h"

/* Adds what a key runs while the entity is steered; false if nothing. */
bool stage_keys_command(const Editor *editor, KeyPress press, Buffer *command);
/* The footer's line while the entity is steered. */
void stage_keys_draw_hints(Area area);

#endif
