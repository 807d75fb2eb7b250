/* Every pane, from the edges of the screen inward. Each name is that of a PaneKind; see pane.h. */
#ifndef KEYBONE_TUI_PANES_LIST_H
#define KEYBONE_TUI_PANES_LIST_H

/* clang-format off */
#define PANE_LIST(PANE) \
    PANE(HEADER_PANE) \
    PANE(POSE_BAR_PANE) \
    PANE(HANDLE_BAR_PANE) \
    PANE(FOOTER_PANE) \
    PANE(STAGE_KEYS_PANE) \
    PANE(FINDINGS_PANE) \
    PANE(DIVIDER_PANE) \
    PANE(PREVIEW_PANE) \
    PANE(STAGE_TREE_PANE) \
    PANE(INSPECTOR_PANE) \
    PANE(CURVES_PANE) \
    PANE(DOPESHEET_PANE)
/* clang-format on */

#endif
