/* The list of targets. Each line names the row `target_NAME` in src/target/NAME.c. It is a macro so
 * that the usage texts, which are constants, can be spelled from it. */
#ifndef KEYBONE_TARGET_LIST_H
#define KEYBONE_TARGET_LIST_H

/* A LISTED target can be asked for by name, and is shown in this order. So can the REFERENCE, which
 * is the runtime that defines the file format. An UNLISTED one is only chosen by a file's place
 * or format. */
#define TARGET_LIST(LISTED, REFERENCE, UNLISTED)                                                   \
    LISTED(moves)                                                                                  \
    REFERENCE(bedrock)                                                                             \
    LISTED(geckolib)                                                                               \
    LISTED(geckolib5)                                                                              \
    LISTED(cobblemon)                                                                              \
    LISTED(ysm)                                                                                    \
    LISTED(tacz)                                                                                   \
    LISTED(pal)                                                                                    \
    UNLISTED(player_animator)                                                                      \
    UNLISTED(blockbench)

#define TARGET_OMITTED(name)
#define TARGET_SPELLED(name) #name
#define TARGET_AFTER_BAR(name) "|" #name

/* The usage "a|b|c", without the bar that the list puts before its first name. */
#define TARGET_CHOICES (&TARGET_LIST(TARGET_AFTER_BAR, TARGET_AFTER_BAR, TARGET_OMITTED)[1])
#define TARGET_REFERENCE_NAME TARGET_LIST(TARGET_OMITTED, TARGET_SPELLED, TARGET_OMITTED)
/* The choices with the reference first, as a string literal. */
#define TARGET_EXPORT_CHOICES                                                                      \
    TARGET_REFERENCE_NAME                                                                          \
    TARGET_LIST(TARGET_AFTER_BAR, TARGET_OMITTED, TARGET_OMITTED)

#endif
