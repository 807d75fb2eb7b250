/* A form is a list of named values, each of which is set by a command. */
#ifndef KEYBONE_TUI_FORM_H
#define KEYBONE_TUI_FORM_H

#include "../editor.h"

typedef struct {
    const char *label;
    const char *value;         /* "" if it is not set */
    const char *placeholder;   /* is shown in place of a value that is not set */
    const char *set_command;   /* the new value is added to it as one argument */
    const char *clear_command; /* is run as it is, for an empty value */
    bool takes_molang;
} Field;

typedef struct {
    Arena arena; /* holds the fields' texts */
    ARRAY(Field) list;
} Fields;

/* Adds a form's fields for the open clip. */
typedef void FieldLister(Editor *editor, const Clip *clip, Fields *fields);

/* The title is not copied. */
void form_open(Editor *editor, const char *title, FieldLister *list_fields);

#endif
