/* The code goes in as top-level assembly, which link-time optimisation carries along.  */

#include "plugin/support_code.h"

#include "plugin/support/interface.h"

static const struct {
    uint32_t word_size;
    const char *assembly;
} compiled_files[] = {
#include "support.inc" // NOLINT(bugprone-suspicious-include): made by scripts/embed-support
};

bool is_x86()
{
#ifdef TARGET_X32
    return !TARGET_X32;
#else
    return false;
#endif
}

bool support_code::is_available()
{
#ifdef TARGET_X32
    if (TARGET_X32 || ix86_asm_dialect != ASM_ATT)
        return false;
#endif
    for (const auto &compiled : compiled_files)
        if (compiled.word_size == word_size())
            return true;
    return false;
}

static void add_assembly(const char *text)
{
    symtab->finalize_toplevel_asm(build_string(strlen(text), text));
}

/* A file comes with those that define what it refers to.  */
void support_code::include(const char *symbol)
{
    char *label = concat("\n", symbol, ":", nullptr);
    const char *assembly = nullptr;
    for (const auto &compiled : compiled_files)
        if (compiled.word_size == word_size() && strstr(compiled.assembly, label))
            assembly = compiled.assembly;
    free(label);
    if (!assembly || included.contains(assembly))
        return;
    /* gold must be told that some functions of this object have no split-stack prologue.  The
       assembler warns if one such section is opened twice, and GCC may open its own.  */
    if (included.is_empty() && flag_split_stack)
        add_assembly(".ifndef .Lescape.noted\n.set .Lescape.noted, 1\n"
                     ".pushsection .note.GNU-no-split-stack,\"\",%progbits,unique,1\n"
                     ".popsection\n.endif");
    included.safe_push(assembly);
    add_assembly(assembly);
    const char *directive = "\t.weak\t";
    for (const char *line = strstr(assembly, directive); line; line = strstr(line, directive)) {
        line += strlen(directive);
        include(IDENTIFIER_POINTER(get_identifier_with_length(line, strcspn(line, "\n"))));
    }
}

tree declare_function(const char *symbol, tree type, bool may_panic)
{
    tree declaration = build_fn_decl(symbol, type);
    SET_DECL_ASSEMBLER_NAME(declaration, DECL_NAME(declaration));
    TREE_NOTHROW(declaration) = !may_panic;
    return declaration;
}

static tree support_name(const char *name)
{
    char *symbol = xasprintf(SUPPORT_SYMBOL("%s"), name);
    tree identifier = get_identifier(symbol);
    free(symbol);
    return identifier;
}

static tree hide(tree declaration)
{
    DECL_VISIBILITY(declaration) = VISIBILITY_HIDDEN;
    DECL_VISIBILITY_SPECIFIED(declaration) = 1;
    return declaration;
}

tree support_code::function(const char *name, tree type, bool may_panic)
{
    tree symbol = support_name(name);
    tree &declaration = declarations.get_or_insert(symbol);
    if (!declaration) {
        include(IDENTIFIER_POINTER(symbol));
        declaration = hide(declare_function(IDENTIFIER_POINTER(symbol), type, may_panic));
    }
    return declaration;
}

tree support_code::procedure(const char *name, bool takes_pointer)
{
    tree type = build_function_type_list(void_type_node, takes_pointer ? ptr_type_node : NULL_TREE,
                                         NULL_TREE);
    return function(name, type, false);
}

tree support_code::poll_countdown()
{
    tree symbol = support_name("countdown");
    tree &declaration = declarations.get_or_insert(symbol);
    if (!declaration) {
        include(IDENTIFIER_POINTER(symbol));
        declaration = hide(build_decl(BUILTINS_LOCATION, VAR_DECL, symbol, integer_type_node));
        SET_DECL_ASSEMBLER_NAME(declaration, symbol);
        TREE_PUBLIC(declaration) = DECL_EXTERNAL(declaration) = 1;
        DECL_ARTIFICIAL(declaration) = DECL_IGNORED_P(declaration) = 1;
        set_decl_tls_model(declaration, TLS_MODEL_INITIAL_EXEC);
    }
    return declaration;
}
