/* gccgo places a call at its function's name or its parenthesis, a literal at its type, and an
   implicit conversion at the call, literal or statement that needs it.  */

#include "passes/source_expressions.h"

typedef VECTOR(const struct syntax *) syntax_vector;

static bool has_operands(const struct syntax *node)
{
    return node->kind == SYNTAX_CALL || node->kind == SYNTAX_COMPOSITE;
}

bool syntax_calls(const struct syntax *node, const char *name)
{
    const struct syntax *callee = node && node->kind == SYNTAX_CALL ? node->child : NULL;
    return callee && callee->kind == SYNTAX_NAME && token_is(callee->first, name);
}

const struct syntax *source_head(const struct token *token)
{
    const struct syntax *node = token ? token->owner : NULL;
    if (!node || has_operands(node) || node->kind == SYNTAX_FUNCTION)
        return node;
    /* The name of a package, or a receiver, stands for what is selected from it.  */
    for (const struct syntax *part = node; part->parent && part->parent->first == part->first;
         part = part->parent) {
        if (has_operands(part->parent))
            return part->parent;
        if (part->parent->kind != SYNTAX_SELECTOR)
            break;
    }
    return node;
}

static bool is_sum(const struct syntax *node)
{
    return (node->kind == SYNTAX_BINARY || node->kind == SYNTAX_STATEMENT) &&
           token_is_among(node->pivot, " + += ");
}

/* A sum is placed at its first operand, or at the call of which it is an argument.  */
static const struct syntax *sum_among_arguments(const struct syntax *call)
{
    if (!call || call->kind != SYNTAX_CALL ||
        (call->parent && is_sum(call->parent) && call->parent->child == call))
        return NULL;
    const struct syntax *found = NULL;
    uint32_t count = 0;
    for (const struct syntax *argument = call->child; argument; argument = argument->sibling) {
        if (is_sum(argument)) {
            found = argument;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

const struct syntax *source_concatenation(const struct token *token)
{
    const struct syntax *argument = sum_among_arguments(source_head(token));
    if (argument)
        return argument;
    const struct syntax *sum = token ? token->owner : NULL;
    while (sum && !is_sum(sum))
        sum = sum->parent;
    for (const struct syntax *outer = sum ? sum->parent : NULL;
         outer && (is_sum(outer) || outer->kind == SYNTAX_PARENTHESES); outer = outer->parent)
        sum = is_sum(outer) ? outer : sum;
    return sum;
}

static const struct syntax *without_parentheses(const struct syntax *node)
{
    while (node->kind == SYNTAX_PARENTHESES && node->child)
        node = node->child;
    return node;
}

/* Of an assignment's left side, only a map's key can be converted.  */
static syntax_vector operands_of(const struct syntax *holder)
{
    syntax_vector operands = {0};
    for (const struct syntax *child = holder->child; child; child = child->sibling) {
        if (holder->kind == SYNTAX_BINARY || child->first >= holder->pivot)
            VECTOR_PUSH(operands, without_parentheses(child));
        else if (holder->kind == SYNTAX_STATEMENT && child->kind == SYNTAX_INDEX)
            VECTOR_PUSH(operands, without_parentheses(child->last_child));
    }
    return operands;
}

static bool is_constant(const struct syntax *node)
{
    while (node && node->kind == SYNTAX_UNARY && token_is_among(node->pivot, " + - ! ^ "))
        node = node->child;
    return node && (node->kind == SYNTAX_CONSTANT ||
                    (node->kind == SYNTAX_NAME && token_is_among(node->first, " true false ")));
}

/* Rules out what is plainly a pointer, nil, or of the wrong constancy.  */
static bool may_be_boxed(const struct syntax *node, bool constant)
{
    if (node->kind == SYNTAX_FUNCTION || syntax_calls(node, "new") ||
        (node->kind == SYNTAX_UNARY && token_is(node->pivot, "&")) || token_is(node->first, "nil"))
        return false;
    return constant || !is_constant(node);
}

static const struct syntax *operand_by_value(syntax_vector operands, const struct token *value,
                                             const char *variable)
{
    VECTOR_EACH (operand, operands)
        if (value && (*operand)->first <= value && value <= (*operand)->last)
            return *operand;
    VECTOR_EACH (operand, operands)
        if (variable && token_is((*operand)->last, variable) &&
            !token_is((*operand)->last + 1, ":") && may_be_boxed(*operand, false))
            return *operand;
    return NULL;
}

static const struct syntax *sole_operand(syntax_vector operands, bool constant)
{
    const struct syntax *found = NULL;
    uint32_t count = 0;
    VECTOR_EACH (operand, operands) {
        if (may_be_boxed(*operand, constant) && (!constant || is_constant(*operand))) {
            found = *operand;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static const struct syntax *choose_operand(const struct syntax *holder, syntax_vector operands,
                                           const struct operand_clues *clues,
                                           const struct token *value, bool constant)
{
    uint32_t from_end = clues->from_end;
    if (syntax_calls(holder, "append") && clues->count + 1 == operands.count)
        from_end = clues->count - 1 - clues->rank;
    if (has_operands(holder) && from_end < operands.count)
        return operands.items[operands.count - 1 - from_end];
    if (clues->count == operands.count)
        return operands.items[clues->rank];
    const struct syntax *found = operand_by_value(operands, value, clues->variable);
    return found ? found : sole_operand(operands, constant);
}

const struct syntax *source_boxed_operand(const struct source_files *sources,
                                          const struct token *token,
                                          const struct operand_clues *clues,
                                          struct flow_position value, bool constant)
{
    const struct syntax *holder = source_head(token);
    /* A declaration is placed at its name.  */
    if (holder && holder->kind == SYNTAX_NAME && holder->parent &&
        holder->parent->kind == SYNTAX_STATEMENT && holder->first < holder->parent->pivot)
        holder = holder->parent;
    if (!holder || holder->kind == SYNTAX_FUNCTION)
        return NULL;
    if (!has_operands(holder) && holder->kind != SYNTAX_STATEMENT && holder->kind != SYNTAX_INDEX &&
        holder->kind != SYNTAX_BINARY)
        return holder;
    syntax_vector operands = operands_of(holder);
    const struct syntax *found =
        operands.count == 0
            ? NULL
            : choose_operand(holder, operands, clues, source_token_at(sources, value), constant);
    VECTOR_FREE(operands);
    return found;
}

static const struct token *field_name(const struct syntax *fields, uint32_t number)
{
    const struct syntax *field = fields ? fields->child : NULL;
    for (; field && number > 0; number--)
        field = field->sibling;
    return field && field->kind == SYNTAX_NAME ? field->first : NULL;
}

static const struct syntax *function_at(const struct token *token)
{
    return token && token->owner && token->owner->kind == SYNTAX_FUNCTION ? token->owner : NULL;
}

const struct token *source_receiver(const struct token *function)
{
    return function_at(function) ? field_name(function->owner->child, 0) : NULL;
}

const struct token *source_result(const struct token *function, uint32_t number)
{
    const struct syntax *fields = function_at(function) ? function->owner->last_child : NULL;
    return fields && fields->first == function->owner->pivot ? field_name(fields, number) : NULL;
}
