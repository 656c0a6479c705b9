/* Brings libiberty's object reader into the tests.  passes/ refers to it only weakly, which takes
   nothing from libiberty.a.  */

struct simple_object;
void simple_object_release_read(struct simple_object *object);
void (*const object_reader)(struct simple_object *) = simple_object_release_read;
