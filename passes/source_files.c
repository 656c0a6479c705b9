/* Reads the files, and keeps one index of all their tokens.  */

#include "passes/source_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Gives "" for what cannot be read, and for a pipe, which the compiler has emptied.  */
static const char *read_file(struct pool *pool, const char *path)
{
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return "";
    char *text = POOL_NEW(pool, char, (size_t)status.st_size + 1);
    text[fread(text, 1, (size_t)status.st_size, stream)] = '\0';
    fclose(stream);
    return text;
}

int compare_positions(struct flow_position left, struct flow_position right)
{
    if (left.file != right.file) {
        int order = strcmp(left.file ? left.file : "", right.file ? right.file : "");
        if (order != 0)
            return order;
    }
    if (left.line != right.line)
        return left.line < right.line ? -1 : 1;
    return (left.column > right.column) - (left.column < right.column);
}

bool on_same_line(struct flow_position left, struct flow_position right)
{
    left.column = right.column;
    return left.line == right.line && compare_positions(left, right) == 0;
}

static int compare_tokens(const void *left, const void *right)
{
    return compare_positions((*(const struct token *const *)left)->at,
                             (*(const struct token *const *)right)->at);
}

struct source_files *source_files_read(const char *const *paths, uint32_t count)
{
    struct pool *pool = pool_create();
    struct source_files *sources = POOL_NEW(pool, struct source_files, 1);
    sources->pool = pool;
    for (uint32_t index = 0; index < count; index++) {
        struct token_list list = source_tokenize(pool, paths[index], read_file(pool, paths[index]));
        source_parse(pool, list.tokens.items);
        VECTOR_PUSH(sources->files, list);
        VECTOR_EACH (token, list.tokens)
            if (token->owner)
                VECTOR_PUSH(sources->index, token);
    }
    if (sources->index.count > 0)
        qsort(sources->index.items, sources->index.count, sizeof(struct token *), compare_tokens);
    return sources;
}

void source_files_destroy(struct source_files *sources)
{
    VECTOR_EACH (list, sources->files)
        token_list_free(list);
    VECTOR_FREE(sources->files);
    VECTOR_FREE(sources->index);
    pool_destroy(sources->pool);
}

const struct token *source_token_at(const struct source_files *sources, struct flow_position at)
{
    const struct token *const *tokens = sources->index.items;
    uint32_t after = 0;
    for (uint32_t end = sources->index.count; after < end;) {
        uint32_t middle = after + (end - after) / 2;
        if (compare_positions(tokens[middle]->at, at) <= 0)
            after = middle + 1;
        else
            end = middle;
    }
    const struct token *found = after > 0 ? tokens[after - 1] : NULL;
    if (!found || !on_same_line(found->at, at))
        return NULL;
    /* gccgo places a string at its last character.  */
    uint32_t width = found->kind == TOKEN_LITERAL ? found->length : 1;
    /* //line can give two tokens one position, and then neither can be believed.  */
    bool repeated = after > 1 && compare_positions(tokens[after - 2]->at, found->at) == 0;
    return at.column < found->at.column + width && !repeated ? found : NULL;
}

bool source_line_has_directive(const struct source_files *sources, struct flow_position at)
{
    VECTOR_EACH (list, sources->files)
        VECTOR_EACH (directive, list->directives)
            if (on_same_line(*directive, at))
                return true;
    return false;
}

bool source_files_mention_directive(const char *const *paths, uint32_t count)
{
    bool found = false;
    for (uint32_t index = 0; index < count && !found; index++) {
        struct pool *pool = pool_create();
        found = strstr(read_file(pool, paths[index]), STACK_DIRECTIVE) != NULL;
        pool_destroy(pool);
    }
    return found;
}
