/* The three containers that passes/ is built from: a growing array, a pool that is freed at once,
   and a table keyed by strings.  All abort the compile when memory runs out, as GCC does.  */

#ifndef ESCAPE_CONTAINERS_H
#define ESCAPE_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed VECTOR is empty.  Pushing may move the items.  */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Adds one zeroed item and gives its address.  */
#define VECTOR_ADD(vector)                                                                         \
    ((__typeof__((vector).items))vector_add(&(vector).items, &(vector).count, &(vector).capacity,  \
                                            sizeof(__typeof__(*(vector).items))))

/* The value is computed first, so it may read the vector.  */
#define VECTOR_PUSH(vector, ...)                                                                   \
    do {                                                                                           \
        __typeof__(*(vector).items) pushed_ = (__VA_ARGS__);                                       \
        *VECTOR_ADD(vector) = pushed_;                                                             \
    } while (0)

#define VECTOR_FREE(vector) vector_free(&(vector).items, &(vector).count, &(vector).capacity)

/* The loop's body must not push to the vector.  */
#define VECTOR_EACH(item, vector)                                                                  \
    for (__typeof__(*(vector).items) *item = (vector).items;                                       \
         (vector).count != 0 && (item) != (vector).items + (vector).count; ++(item))

typedef VECTOR(uint32_t) index_vector;

/* The index that stands for "there is none".  */
#define NONE UINT32_MAX

void *vector_add(void *items, uint32_t *count, uint32_t *capacity, size_t item_size);
void vector_free(void *items, uint32_t *count, uint32_t *capacity);

struct pool;
struct pool *pool_create(void);
void pool_destroy(struct pool *pool);
/* Zeroed memory for COUNT items.  */
void *pool_allocate(struct pool *pool, size_t count, size_t item_size);
/* A terminated copy of LENGTH bytes.  */
char *pool_string(struct pool *pool, const char *text, size_t length);
char *pool_format(struct pool *pool, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define POOL_NEW(pool, type, count) ((type *)pool_allocate((pool), (count), sizeof(type)))

/* Keys are not copied.  There is no iteration, as its order would not be reproducible.  */
struct string_table;
struct string_table *string_table_create(void);
void string_table_destroy(struct string_table *table);
void *string_table_get(const struct string_table *table, const char *key);
void string_table_put(struct string_table *table, const char *key, void *value);

#endif
