/* Containers over libiberty, which the compiler exports to its plugins.  */

#include "passes/containers.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/hashtab.h>
#include <libiberty/libiberty.h>
#include <libiberty/obstack.h>

#define obstack_chunk_alloc xmalloc
#define obstack_chunk_free free

enum { POOL_CHUNK_BYTES = 32 * 1024 };

void *vector_add(void *items, uint32_t *count, uint32_t *capacity, size_t item_size)
{
    char *storage = NULL;
    memcpy(&storage, items, sizeof storage);
    if (*count == *capacity) {
        *capacity = *capacity ? *capacity * 2 : 8;
        storage = xrealloc(storage, *capacity * item_size);
        memcpy(items, &storage, sizeof storage);
    }
    return memset(storage + (*count)++ * item_size, 0, item_size);
}

void vector_free(void *items, uint32_t *count, uint32_t *capacity)
{
    void *storage = NULL;
    memcpy(&storage, items, sizeof storage);
    free(storage);
    memset(items, 0, sizeof storage);
    *count = *capacity = 0;
}

struct pool {
    struct obstack memory;
};

struct pool *pool_create(void)
{
    struct pool *pool = XNEW(struct pool);
    obstack_begin(&pool->memory, POOL_CHUNK_BYTES);
    return pool;
}

void pool_destroy(struct pool *pool)
{
    obstack_free(&pool->memory, NULL);
    free(pool);
}

void *pool_allocate(struct pool *pool, size_t count, size_t item_size)
{
    return memset(obstack_alloc(&pool->memory, count * item_size), 0, count * item_size);
}

char *pool_string(struct pool *pool, const char *text, size_t length)
{
    return obstack_copy0(&pool->memory, text, length);
}

char *pool_format(struct pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0)
        xmalloc_failed(0);
    va_end(arguments);
    char *copy = pool_string(pool, text, strlen(text));
    free(text);
    return copy;
}

struct string_table {
    htab_t entries;
};

struct string_entry {
    const char *key;
    void *value;
};

static hashval_t hash_entry(const void *entry)
{
    return htab_hash_string(((const struct string_entry *)entry)->key);
}

static int same_entry(const void *left, const void *right)
{
    return strcmp(((const struct string_entry *)left)->key,
                  ((const struct string_entry *)right)->key) == 0;
}

struct string_table *string_table_create(void)
{
    struct string_table *table = XNEW(struct string_table);
    table->entries = htab_create_alloc(16, hash_entry, same_entry, free, xcalloc, free);
    return table;
}

void string_table_destroy(struct string_table *table)
{
    htab_delete(table->entries);
    free(table);
}

void *string_table_get(const struct string_table *table, const char *key)
{
    struct string_entry wanted = {key, NULL};
    const struct string_entry *entry = htab_find(table->entries, &wanted);
    return entry ? entry->value : NULL;
}

void string_table_put(struct string_table *table, const char *key, void *value)
{
    struct string_entry entry = {key, value};
    void **slot = htab_find_slot(table->entries, &entry, INSERT);
    if (!*slot)
        *slot = XNEW(struct string_entry);
    *(struct string_entry *)*slot = entry;
}
