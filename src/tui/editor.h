/* The editor's state, and what its parts call in each other. Keys only ever run commands. */
#ifndef KEYBONE_TUI_EDITOR_H
#define KEYBONE_TUI_EDITOR_H

#include "question.h"

#include "keybone/check/check.h"
#include "keybone/command/command.h"
#include "keybone/edit/journal.h"
#include "keybone/edit/reconcile.h"
#include "keybone/render/render.h"
#include "keybone/tui/tui.h"
#include "line_edit.h"

typedef struct Editor Editor;

/* A prompt or a list that takes the keys until it closes. */
typedef struct {
    void (*draw)(Editor *editor, void *state, Area screen);
    void (*handle)(Editor *editor, void *state, KeyPress press);
    void (*release)(void *state);
    enum { COVERS_FOOTER, COVERS_SHEET, COVERS_ALL } cover;
} OverlayKind;

typedef enum { ROW_BONE, ROW_CHANNEL, ROW_EFFECT } RowKind;

typedef struct {
    RowKind kind;
    const char *name;    /* of the bone, or a title for the effects */
    EffectKind effect;   /* of a ROW_EFFECT */
    const Bone *bone;    /* NULL if the clip does not key it */
    ChannelKind channel; /* of a ROW_CHANNEL */
    size_t rig_bone;     /* or NOT_FOUND */
    size_t depth;
    bool foldable, folded;
} Row;

/* Rows are named, not numbered, so that the cursor stays put when the text changes. */
typedef struct {
    char *bone;
    ChannelKind channel; /* CHANNEL_COUNT on the bone's own row */
    double time;
} Spot;

typedef enum {
    HOLDING_CURSOR, /* the selection is made from the cursor, and the anchor if there is one */
    HOLDING_CLIP,   /* a typed `clip` selected everything, for typed commands only */
    HOLDING_SELECTION
} Holding;

typedef struct {
    double start;    /* seconds at the first column */
    double step;     /* seconds a column; 0 until it is fitted */
    bool zoomed;     /* by the user, so it is not fitted again */
    int width;       /* that it was fitted to */
    double length;   /* the same */
    double playhead; /* when it was last drawn: the view follows only a playhead that moves */
    bool follows;    /* this once, even if it has not moved */
} Timeline;

typedef struct {
    View view;
    bool view_chosen;
    PictureStyle style;
    size_t view_count; /* 1, 2 or 4 */
    bool full_screen, onion, trail, pivots;
    size_t spin_axis; /* about which the cursor's bone spins, or AXIS_COUNT */
    double spin_start;
    bool orbiting;
    double yaw, pitch; /* of the orbit, in degrees */
    double magnification;
    Strings muted, soloed;
    const Document *document; /* that the pose was made for */
    Pose *pose;
    Side *sides;
    unsigned rigs_taken;   /* the document's count when the pose was made */
    const Rig *staged_rig; /* in place of the document's, or NULL */
    MolangVars assumed;
    Bounds bounds[4]; /* for each view */
    char *framed_clip;
    uint64_t framed_revision;
} Preview;

typedef struct {
    bool on;
    double life_time;
    double last_frame; /* on the monotonic clock */
    double speed;
    Times range; /* played over and over, if it is a range */
} Playback;

typedef struct {
    Scene *scene;  /* or NULL */
    bool shown;    /* in the preview */
    bool steering; /* the keys go to the entity, and the tree stands in for the dopesheet */
    bool running;
    double time;
    double last_frame; /* on the monotonic clock */
    size_t chosen;     /* a line of the tree */
    bool all_nodes;    /* those without weight too */
    Image texture;
    uint64_t rig_changes; /* when the scene was made */
    const Rig *textured;  /* that it was read for */
} StageView;

typedef struct {
    KeyPress press;
    char *command;
    const char *help; /* NULL for its command's */
    bool by_user;
} Binding;

typedef struct {
    bool open;
    Findings findings;
    char *state; /* what they were found for */
    size_t chosen;
    bool visited; /* the cursor has been taken to the chosen one */
} Panel;

typedef struct {
    Area header, sheet, inspector, preview, panel, footer;
} Layout;

typedef enum { DRAG_NONE, DRAG_PLAYHEAD, DRAG_KEY, DRAG_PREVIEW } DragKind;

typedef struct {
    DragKind kind;
    Mouse start;
    double time;  /* that the key had */
    bool changed; /* the last undo step is this drag's */
} Drag;

typedef struct {
    Journals *journals;
    bool failing; /* to write them, which the user has been told */
    /* These say how far the search for edits to recover has come. */
    size_t documents_seen;
    unsigned rigs_seen;
    bool pack_seen;
    Strings offered;         /* the journals that the user has been asked about */
    const Document *claimed; /* the last that was marked as open here */
} Recovery;

typedef struct {
    int descriptor; /* can be read when a folder has changed; -1 if there is none */
    bool started;
    size_t documents_seen; /* whose folders are watched */
    bool changed;          /* something has, and the files have not been looked at since */
    bool postponed;        /* some files could not be looked at while an overlay was open */
    bool outdated;         /* folders have come or gone, so the watches must be set again */
    char *working_folder;  /* the absolute path that relative ones start from, or NULL */
} Watch;

struct Editor {
    Session *session;
    Interpreter interpreter;
    Canvas canvas;
    ARRAY(Binding) bindings;

    const Document *shown_document;
    char *shown_clip;
    Selection synced;    /* the session's selection when the cursor last agreed with it */
    ARRAY(Spot) marks;   /* rows that are selected along with the cursor's */
    Spot cursor, anchor; /* anchor.bone is NULL unless a range is being selected */
    Holding holding;
    size_t axis;
    bool on_pre;      /* the field in hand is on the `pre` side */
    bool sides_apart; /* a key's sides are edited apart, though they are still equal */

    ARRAY(Row) rows; /* good until the text changes */
    size_t cursor_row, top_row;
    int rows_shown;
    Strings folded, unfolded, all_channels; /* bones for which the user has chosen so */
    bool keyed_only;

    Timeline timeline;
    double fps;
    bool fps_chosen;
    Preview preview;
    Playback playback;
    StageView stage;
    Panel panel;
    Recovery recovery;
    Watch watch;
    bool stale; /* the canvas is behind the state */

    bool shows_curves;
    double curve_low, curve_high;
    Layout layout; /* as last drawn */
    Area tracks;   /* the ruler and what is below it */
    Drag drag;
    bool mouse, auto_key;
    unsigned count;  /* typed before a key */
    char *text_copy; /* the file that $EDITOR was given, while its text has not come back */
    const Document *text_copy_of;
    uint64_t text_copy_revision;
    size_t text_copy_line;

    const OverlayKind *overlay;
    void *overlay_state;
    Strings history;
    char *search;
    Strings messages; /* shown until the next key */
    bool message_is_error;
};

/* editor.c */

/* Runs a line of commands on the cursor or the selection, and shows what they say. */
bool editor_run(Editor *editor, const char *line);
/* The same when no key led to it, so that a question that it raises interrupts the user. */
bool editor_run_unasked(Editor *editor, const char *line);
void editor_handle_press(Editor *editor, KeyPress press);
/* The interpreter's hooks, which keep the cursor and the selection in step. */
void editor_before_command(void *host, CommandTraits traits);
void editor_after_command(void *host, CommandTraits traits, bool done);
void editor_show_notes(Editor *editor);
PRINTF_LIKE(2, 3) void editor_say(Editor *editor, const char *format, ...);
void editor_open_overlay(Editor *editor, const OverlayKind *kind, void *state);
void editor_close_overlay(Editor *editor);
/* For a command of the editor's own that is carried out by other commands. */
bool editor_run_within(const Call *call, const char *line);

/* recovery.c and watch.c. Those that settle may open a question, unless an overlay is open. */

void recovery_settle(Editor *editor);
void recovery_keep_journal(Editor *editor);
/* Syncs the journals once the user has paused. Gives the milliseconds until that is due, or -1 if
 * there is nothing to sync. */
int recovery_sync_on_pause(Editor *editor);
/* The journals stay if the user did not quit. */
void recovery_finish(Editor *editor);
void watch_settle(Editor *editor);
void watch_free(Watch *watch);

/* cursor.c */

/* Brings the rows and the cursor up to date with the text. */
void cursor_settle(Editor *editor);
void cursor_to_selection(Editor *editor);
/* Follows what a command has done to the selection and the playhead. */
void cursor_from_selection(Editor *editor, CommandTraits traits);
/* Marks the cursor's row, or unmarks it. */
void cursor_toggle_mark(Editor *editor);
void cursor_go_to_row(Editor *editor, size_t row);
void cursor_go_to_bone(Editor *editor, const char *bone, ChannelKind channel);
void cursor_go_to_time(Editor *editor, double time);
void cursor_drop_selection(Editor *editor);
/* Whether nothing but the cursor is selected. */
bool cursor_is_alone(const Editor *editor);
/* NULL if there is none. */
const Row *cursor_row(const Editor *editor);
/* The channel whose values the inspector shows: the row's, or on a bone's row its main one. */
ChannelKind cursor_channel_kind(const Editor *editor);
const Channel *cursor_channel(const Editor *editor);
const Key *cursor_key(const Editor *editor);
bool cursor_sides_apart(const Editor *editor);
/* The time of a frame of the grid, as it is written to files. */
double frame_time(const Editor *editor, double frame);
/* So many frames on from a time, counting the first step to the grid as one. */
double frames_from(const Editor *editor, double time, double frames);

/* rows.c */

void rows_build(Editor *editor);
size_t rows_find(const Editor *editor, const char *bone, ChannelKind channel);
/* Unfolds what hides a bone or its channel. */
void rows_reveal(Editor *editor, const char *bone, ChannelKind channel);
/* Adds the bones of the rig and the clip whose names hold the text. */
void rows_list_matches(Editor *editor, const char *text, Strings *bones);
void rows_fold(Editor *editor, const char *bone, bool folded);

typedef ARRAY(const Channel *) Channels;

/* The row's channels; for a folded bone, its descendants' too. The caller frees the array. */
Channels row_channels(Editor *editor, const Row *row);

typedef ARRAY(double) Moments;

/* The times of the row's keys or effects, in no order. The caller frees the array. */
Moments row_moments(Editor *editor, const Row *row);
/* The cursor's row's; if that has none, the whole clip's, which is where new keys usually go. */
Moments cursor_moments(Editor *editor);
/* The next one after a time, or before it; NAN if there is none. */
double moments_neighbour(const Moments *moments, double time, bool later);
/* The name of the row for a kind of effect. */
const char *rows_effect_title(EffectKind kind);
/* For lists of bones' names, in any letter case. */
bool bones_have(const Strings *names, const char *name);
void bones_forget(Strings *names, const char *name);

/* timeline.c */

/* Fits the timeline to the clip unless it is zoomed, and keeps the playhead in view. */
void timeline_settle(Editor *editor, int width);
int timeline_column(const Timeline *timeline, double time);
void timeline_draw_ruler(const Editor *editor, Area area);
/* The playhead's time on the ruler. */
double timeline_playhead(const Editor *editor);

/* playback.c */

void playback_start(Editor *editor);
void playback_stop(Editor *editor);
/* Whether the picture changes by itself. */
bool playback_is_moving(const Editor *editor);
double playback_frame_seconds(const Editor *editor);
/* Brings the playhead and the stage up to the present. */
void playback_advance(Editor *editor);
/* The session's variables with the assumed walk, at the playhead. The caller frees it. */
MolangScope playback_scope(Editor *editor);

/* stage_clock.c and stage_view.c */

/* Takes the scene over. */
void stage_view_show(Editor *editor, Scene *scene, bool steering);
void stage_view_free(StageView *view);
/* It differs once a rig has been given or edited. */
uint64_t stage_view_rig_changes(const Session *session);
void stage_view_toggle_pause(StageView *view);
void stage_view_advance(Editor *editor);
/* While it is paused beside the dopesheet, the open clip is shown at the playhead. */
const StageFrame *stage_view_frame(Editor *editor);
/* Adds what a key runs while the entity is steered; false if nothing. */
bool stage_view_command(const Editor *editor, KeyPress press, Buffer *command);
/* The tree, without controllers that play nothing. The caller frees the array. */
StageLines stage_view_lines(const StageView *view);
void stage_view_draw(Editor *editor, Area area);
/* Draws at the foot of the area, and gives the rest. */
Area stage_view_draw_keys(const Editor *editor, Area body);
void stage_view_draw_header(const Editor *editor, Area area);
void stage_view_draw_hints(Area area);

/* findings.c */

/* Checks again if anything has changed. */
void findings_settle(Editor *editor);
size_t findings_in_clip(const Editor *editor);
/* Both may give NULL. The one in hand is the panel's choice, or else the one at the cursor. */
const Finding *findings_at_cursor(const Editor *editor);
const Finding *findings_in_hand(const Editor *editor);
void findings_mark_row(const Editor *editor, const Row *row, Area gutter, Area track);
void findings_draw(const Editor *editor, Area area);

/* The views. */

Layout screen_layout(Area screen, bool with_panel);
const char *screen_unsaved_mark(const Editor *editor);
bool screen_is_too_small(int width, int height);
void screen_draw(Editor *editor, Area screen);
void dopesheet_draw(Editor *editor, Area area);
bool dopesheet_row_is_selected(const Editor *editor, const Row *row);
void inspector_draw(Editor *editor, Area area);
/* What stands in a field: its Molang or its number. It lives in the arena. */
const char *inspector_field_text(Editor *editor, Arena *arena, size_t axis, bool pre);
void preview_draw(Editor *editor, Area area, const Clip *clip, double time);
void preview_reframe(Preview *preview);
void preview_drop_pose(Preview *preview);
void preview_draw_caption(const Preview *preview, Area area, View view, bool with_rig);
void preview_draw_no_rig(Area area);
/* Lines that name what the clip or the stage reads and nobody has set. Either may be NULL. */
Strings preview_list_unset(Area area, const Clip *clip, const MolangScope *scope, Stage *stage);
void marks_draw_point(Area area, const Camera *camera, Point point, char mark, Style style);
void marks_draw_rig(Area area, const Camera *camera, const Pose *pose, size_t selected);
void marks_draw_ground(Area area, const Camera *camera, const StageFrame *frame);
bool preview_silences(const Preview *preview, const char *bone);
void preview_free(Preview *preview);
void curves_draw(Editor *editor, Area area);
void inspector_click(Editor *editor, int x, int y);
/* Draws on the footer's upper line for a line that starts at column x of the lower. False if the
 * text is empty or a plain number. */
bool molang_line_draw(Editor *editor, const LineEdit *line, Area footer, int x);

/* One axis of the cursor's channel across the timeline, for a Plot. */
typedef struct {
    const Channel *channel;
    Sampler sampler;
    size_t axis;
    double from, to;
} Trace;

Trace trace_at_cursor(Editor *editor, MolangScope *scope);
double trace_value(const void *context, double u);

/* The overlays. */

void prompt_open_command(Editor *editor, const char *text);
void prompt_open_search(Editor *editor);
void prompt_open_value(Editor *editor);

void rig_picker_open(Editor *editor);
/* False if there is no clip to list. */
bool clip_list_open(Editor *editor);
bool clip_list_is_open(const Editor *editor);
/* If it is open, lists the clips again and keeps the search and the choice. */
void clip_list_refresh(Editor *editor);
void easing_picker_open(Editor *editor);
void help_open(Editor *editor);
void palette_open(Editor *editor);
void form_open_properties(Editor *editor);
void form_open_inputs(Editor *editor);
void pager_open(Editor *editor, const char *title, const Strings *lines);

void mouse_handle(Editor *editor, Mouse mouse);
void settings_load(Editor *editor);

/* bindings.c and commands.c */

void bindings_set_defaults(Editor *editor);
/* A command of NULL unbinds the key. */
void bindings_set(Editor *editor, KeyPress press, const char *command);
/* NULL if the key is not bound. */
const char *bindings_command(const Editor *editor, KeyPress press);
/* Adds the name of the first key that runs exactly this command; false if none does. */
bool bindings_add_key_name(const Editor *editor, const char *command, Buffer *out);
void bindings_free(Editor *editor);

#endif
