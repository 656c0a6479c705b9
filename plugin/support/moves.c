/* Objects that start in a slot, and are moved before they leave the frame.  */

#include "plugin/support/support.h"

void fill_object(const struct go_type *type, void *object, const void *slot) SHARED("fill_object");
/* Gives OBJECT's new address if it is still at SLOT, and otherwise OBJECT.  */
void *move_object(const struct go_type *type, void *object, void *slot, struct arena *arena)
    SHARED("move_object");

void fill_object(const struct go_type *type, void *object, const void *slot)
{
    copy_typed(type, object, slot);
}

void *move_object(const struct go_type *type, void *object, void *slot, struct arena *arena)
{
    if (object != slot)
        return object;
    void *moved = new_object(type, arena);
    copy_typed(type, moved, slot);
    return moved;
}
