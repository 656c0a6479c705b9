/* Rewrites in three steps: what a function and its clone share; the cloning; and then in each body
   the calls that take arenas.  Statements are found again in a clone by their uids.  */

#include "plugin/rewrite.h"

namespace
{

/* Makes a function the current one, and leaves it valid.  */
struct editing {
    explicit editing(cgraph_node *node)
    {
        push_cfun(DECL_STRUCT_FUNCTION(node->decl));
        free_dominance_info(CDI_DOMINATORS);
    }
    ~editing()
    {
        mark_virtual_operands_for_renaming(cfun);
        cleanup_tree_cfg(TODO_update_ssa);
        if (need_ssa_update_p(cfun))
            update_ssa(TODO_update_ssa);
        free_dominance_info(CDI_DOMINATORS);
        cgraph_edge::rebuild_edges();
        pop_cfun();
    }
};

class call_rewriter
{
  public:
    explicit call_rewriter(rewriter &self) : self(self)
    {
        clones.safe_grow_cleared(self.unit.functions.length());
    }
    void make_clone(unsigned index);
    void rewrite_calls(unsigned index, bool in_clone);

  private:
    tree arena_for(const function_analysis &plan, const verdict &fate, bool in_clone);
    tree entry_for(const allocation &site, tree type);
    void rewrite_call(unsigned index, const allocation &site, gcall *call, bool in_clone);

    rewriter &self;
    auto_vec<cgraph_node *> clones;
    hash_map<flow_symbol *, tree> imported_entries;
};

tree entry_name(const char *symbol)
{
    return get_identifier(ACONCAT((symbol, "..arena", nullptr)));
}

/* A clone and never a wrapper, which would show as a second frame.  */
void call_rewriter::make_clone(unsigned index)
{
    cgraph_node *original = self.unit.functions[index]->node;
    vec<ipa_adjusted_param, va_gc> *parameters = nullptr;
    ipa_adjusted_param parameter = {};
    parameter.op = IPA_PARAM_OP_COPY;
    for (tree each = DECL_ARGUMENTS(original->decl); each; each = DECL_CHAIN(each)) {
        parameter.base_index = parameter.prev_clone_index = vec_safe_length(parameters);
        vec_safe_push(parameters, parameter);
    }
    parameter = {};
    parameter.op = IPA_PARAM_OP_NEW;
    parameter.type = ptr_type_node;
    parameter.param_prefix_index = IPA_PARAM_PREFIX_SYNTH;
    EACH_GROUP (group, self.analysis->functions[index].entry.groups)
        vec_safe_push(parameters, parameter);
    cgraph_node *clone = clone_with_body(original,
                                         new (ggc_alloc<ipa_param_adjustments>())
                                             ipa_param_adjustments(parameters, -1, false),
                                         "arena");
    tree name = entry_name(assembler_name(original->decl));
    symtab->change_decl_assembler_name(clone->decl, name);
    /* With no linkage name of its own in the debugging information, it goes by the original's.  */
    DECL_NAME(clone->decl) = name;
    DECL_UNINLINABLE(clone->decl) = DECL_UNINLINABLE(original->decl);
    DECL_STRUCT_FUNCTION(clone->decl)->calls_alloca =
        DECL_STRUCT_FUNCTION(original->decl)->calls_alloca;
    if (TREE_PUBLIC(original->decl)) {
        TREE_PUBLIC(clone->decl) = 1;
        clone->externally_visible = true;
        clone->local = clone->unique_name = false;
    }
    clones[index] = clone;
}

tree call_rewriter::arena_for(const function_analysis &plan, const verdict &fate, bool in_clone)
{
    if (fate.placement == PLACEMENT_ARENA || fate.placement == PLACEMENT_SLOT)
        return build_fold_addr_expr(find_arena(fate.arena));
    if (fate.placement != PLACEMENT_CALLER_ARENA || !in_clone)
        return null_pointer_node;
    tree parameter = DECL_ARGUMENTS(cfun->decl);
    unsigned hidden_from_here = popcount_hwi(plan.entry.groups >> fate.group);
    for (int skipped = list_length(parameter) - hidden_from_here; skipped > 0; skipped--)
        parameter = DECL_CHAIN(parameter);
    return get_or_create_ssa_default_def(cfun, parameter);
}

tree call_rewriter::entry_for(const allocation &site, tree type)
{
    if (const function_analysis *callee = analysis_of(self.analysis, site.callee))
        return clones[callee - self.analysis->functions]->decl;
    const runtime_function *known = find_runtime_function(site.callee->name);
    if (known && known->twin)
        return self.support.function(known->file, known->twin, type, true);
    tree &entry = imported_entries.get_or_insert(site.callee);
    if (!entry)
        entry = declare_function(IDENTIFIER_POINTER(entry_name(site.callee->name)), type, true);
    return entry;
}

tree with_pointer_parameters(tree type, unsigned count)
{
    auto_vec<tree, 16> parameters;
    for (tree each = TYPE_ARG_TYPES(type); each && each != void_list_node; each = TREE_CHAIN(each))
        parameters.safe_push(TREE_VALUE(each));
    while (count-- > 0)
        parameters.safe_push(ptr_type_node);
    return build_function_type_array(TREE_TYPE(type), parameters.length(), parameters.address());
}

void call_rewriter::rewrite_call(unsigned index, const allocation &site, gcall *call, bool in_clone)
{
    const function_analysis &plan = self.analysis->functions[index];
    auto_vec<tree, 16> arguments;
    for (unsigned number = 0; number < gimple_call_num_args(call); number++)
        arguments.safe_push(gimple_call_arg(call, number));
    if (strcmp(site.callee->name, "runtime.makemap__small") == 0) {
        tree map_type = self.unit.functions[index]->calls[site.call].details.map_type;
        arguments.safe_push(map_type ? build_fold_addr_expr(map_type) : null_pointer_node);
    }
    bool any_arena = false;
    EACH_GROUP (group, callee_entry(self.analysis, &site).groups) {
        arguments.safe_push(arena_for(plan, site.verdicts[group], in_clone));
        any_arena |= arguments.last() != null_pointer_node;
    }
    if (!any_arena && !site.always_redirected)
        return;
    if (self.analysis->settings->check)
        name_site(self, plan, site, call);
    if (call_of(&plan, &site)->site.scalar_box && site.verdicts->placement != PLACEMENT_SLOT) {
        gimple_call_set_arg(call, gimple_call_num_args(call) - 1, arguments.last());
        update_stmt(call);
        return;
    }

    tree type = with_pointer_parameters(gimple_call_fntype(call),
                                        arguments.length() - gimple_call_num_args(call));
    tree entry = entry_for(site, type);
    gcall *replacement = gimple_build_call_vec(entry, arguments);
    gimple_call_set_fntype(replacement, type);
    gimple_call_set_lhs(replacement, gimple_call_lhs(call));
    gimple_call_copy_flags(replacement, call);
    gimple_set_location(replacement, gimple_location(call));
    gimple_move_vops(replacement, call);
    gimple_stmt_iterator place = gsi_for_stmt(call);
    gsi_replace(&place, replacement, true);
    gimple_purge_dead_eh_edges(gsi_bb(place));
}

void call_rewriter::rewrite_calls(unsigned index, bool in_clone)
{
    const function_analysis &plan = self.analysis->functions[index];
    editing function(in_clone ? clones[index] : self.unit.functions[index]->node);
    auto_vec<gcall *> calls;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block)
            if (is_gimple_call(gsi_stmt(place)) && gimple_uid(gsi_stmt(place)) != 0)
                calls.safe_push(as_a<gcall *>(gsi_stmt(place)));
    for (gcall *call : calls)
        rewrite_call(index, plan.allocations.items[gimple_uid(call) - 1], call, in_clone);
}

bool changes_call(const allocation &site)
{
    bool changes = site.always_redirected;
    for (const verdict &fate : site.verdicts)
        changes |= fate.placement != PLACEMENT_HEAP;
    return changes;
}

/* Tells whether any call was numbered.  */
bool number_calls(const function_analysis &plan, translation &source)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block)
            gimple_set_uid(gsi_stmt(place), 0);
    bool any = false;
    for (uint32_t index = 0; index < plan.allocations.count; index++) {
        gcall *call = source.calls[plan.allocations.items[index].call].statement;
        if (call && changes_call(plan.allocations.items[index])) {
            gimple_set_uid(call, index + 1);
            any = true;
        }
    }
    return any;
}

} // namespace

void rewrite_unit(const analysis *analysis, unit_translation &unit)
{
    rewriter self(analysis, unit);
    auto_vec<unsigned> with_calls;
    for (unsigned index = 0; index < unit.functions.length(); index++) {
        const function_analysis &plan = analysis->functions[index];
        bool checked = analysis->settings->check && !plan.body->fixed_frame;
        bool changed = checked;
        VECTOR_EACH (site, plan.allocations)
            changed |= changes_call(*site);
        if (!changed)
            continue;
        editing function(unit.functions[index]->node);
        if (checked)
            check_accesses(self);
        rewrite_frame(self, plan, *unit.functions[index]);
        if (number_calls(plan, *unit.functions[index]))
            with_calls.safe_push(index);
    }
    call_rewriter calls(self);
    for (unsigned index = 0; index < unit.functions.length(); index++)
        if (analysis->functions[index].entry.groups != 0)
            calls.make_clone(index);
    for (unsigned index : with_calls) {
        calls.rewrite_calls(index, false);
        if (analysis->functions[index].entry.groups != 0)
            calls.rewrite_calls(index, true);
    }
}
