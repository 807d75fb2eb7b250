/* What the shapes of all formats share. */
#include "keybone/format/shape.h"

const Shape PLAIN_SHAPE = {0};

const Shape *shape_of_child(const Shape *shape, const JsonNode *child)
{
    return shape->child ? shape->child(child) : &PLAIN_SHAPE;
}
