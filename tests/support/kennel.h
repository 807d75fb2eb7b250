/* A Bedrock pack with one creature, which lies in pieces unless its setup clip plays. */
#ifndef KEYBONE_SUPPORT_KENNEL_H
#define KEYBONE_SUPPORT_KENNEL_H

/* The rig has a `body` with a `head` on it, and a `tail` with no parent. The tail's pivot is at
 * y = 40, so `this` starts at 16 there, and animation.dog.setup sets it to -14: down by 30.
 *
 * `members` go into the entity's description, and `controllers` into the file of controllers. Both
 * are written as for quoted(). The entity has a short name for each clip, and "brain" and "inner"
 * for the controllers controller.animation.brain and controller.animation.inner. */
void put_kennel(const char *folder, const char *members, const char *controllers);

#endif
