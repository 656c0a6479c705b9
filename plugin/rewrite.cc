/* Rewrites in four steps: what a function and its clone share; the cloning; in each body the calls
   that take arenas; and last the forwarders.  Statements are found again in a clone by their uids.
 */

#include "plugin/rewrite.h"

#include "plugin/forwarders.h"
#include "plugin/literals.h"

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
        if (changed)
            finish_editing();
        pop_cfun();
    }

    bool changed = true;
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
    void forward(unsigned index);

  private:
    tree arena_for(gcall *call, const function_analysis &plan, const verdict &fate, bool in_clone);
    tree entry_for(const allocation &site, tree type);
    void rewrite_call(unsigned index, gcall *call, bool in_clone);

    rewriter &self;
    auto_vec<cgraph_node *> clones;
    hash_map<flow_symbol *, tree> imported_entries;
};

tree entry_name(const char *symbol)
{
    char *name = concat(symbol, "..arena", nullptr);
    tree identifier = get_identifier(name);
    free(name);
    return identifier;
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
    if (TREE_PUBLIC(original->decl))
        make_public(clone);
    clones[index] = clone;
}

tree call_rewriter::arena_for(gcall *call, const function_analysis &plan, const verdict &fate,
                              bool in_clone)
{
    if (fate.placement == PLACEMENT_ARENA) {
        gimple_seq statements = nullptr;
        tree address = arena_address(&statements, self.arenas[fate.arena]);
        insert_before(call, statements);
        return address;
    }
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
        return self.support.function(known->twin, type, true);
    tree &entry = imported_entries.get_or_insert(site.callee);
    if (!entry)
        entry = declare_function(IDENTIFIER_POINTER(entry_name(site.callee->name)), type, true);
    return entry;
}

void call_rewriter::rewrite_call(unsigned index, gcall *call, bool in_clone)
{
    const function_analysis &plan = self.analysis->functions[index];
    const allocation &site = plan.allocations.items[gimple_uid(call) / 2 - 1];
    bool incomplete = gimple_uid(call) % 2 != 0;
    auto_vec<tree, GROUP_LIMIT> added;
    if (strcmp(site.callee->name, "runtime.makemap__small") == 0) {
        tree map_type = self.unit.functions[index]->calls[site.call].details.map_type;
        added.safe_push(map_type ? build_fold_addr_expr(map_type) : null_pointer_node);
    }
    bool any_arena = false;
    EACH_GROUP (group, callee_entry(self.analysis, &site).groups) {
        added.safe_push(site.has_slot && !incomplete
                            ? build_fold_addr_expr(self.arenas[site.slot_arena])
                            : arena_for(call, plan, site.verdicts[group], in_clone));
        any_arena |= added.last() != null_pointer_node;
    }
    if (!any_arena && !site.always_redirected)
        return;
    if (self.analysis->settings->check)
        name_site(self, plan, site, call);
    if (incomplete) {
        gimple_call_set_arg(call, gimple_call_num_args(call) - 1, added.last());
        update_stmt(call);
    } else {
        tree type = with_pointer_parameters(gimple_call_fntype(call), added.length());
        redirect_call(call, entry_for(site, type), type, added);
    }
}

void call_rewriter::rewrite_calls(unsigned index, bool in_clone)
{
    editing function(in_clone ? clones[index] : self.unit.functions[index]->node);
    find_arenas(self, self.analysis->functions[index]);
    auto_vec<gcall *> calls;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block)
            if (is_gimple_call(gsi_stmt(place)) && gimple_uid(gsi_stmt(place)) != 0)
                calls.safe_push(as_a<gcall *>(gsi_stmt(place)));
    for (gcall *call : calls)
        rewrite_call(index, call, in_clone);
}

void call_rewriter::forward(unsigned index)
{
    make_forwarder(self.support, self.unit.functions[index]->node, clones[index],
                   popcount_hwi(self.analysis->functions[index].entry.groups));
}

bool changes_call(const allocation &site)
{
    bool changes = site.always_redirected;
    for (const verdict &fate : site.verdicts)
        changes |= fate.placement != PLACEMENT_HEAP;
    return changes;
}

/* A call's uid is twice its allocation's number, counted from 1, and one more if it is incomplete.
   Tells whether any call was numbered.  */
bool number_calls(rewriter &self, const function_analysis &plan, translation &source)
{
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        FOR_EACH_STATEMENT (place, block)
            gimple_set_uid(gsi_stmt(place), 0);
    bool any = false;
    for (uint32_t index = 0; index < plan.allocations.count; index++) {
        gcall *call = source.calls[plan.allocations.items[index].call].statement;
        if (call && changes_call(plan.allocations.items[index])) {
            gimple_set_uid(call, 2 * (index + 1));
            any = true;
        }
    }
    while (!self.awaiting_arena.is_empty()) {
        incomplete_call call = self.awaiting_arena.pop();
        gimple_set_uid(call.statement, 2 * (call.allocation + 1) + 1);
        any = true;
    }
    return any;
}

} // namespace

void rewrite_unit(const analysis *analysis, unit_translation &unit)
{
    quiet_dump quiet;
    rewriter self(analysis, unit);
    auto_vec<unsigned> with_calls;
    for (unsigned index = 0; index < unit.functions.length(); index++) {
        const function_analysis &plan = analysis->functions[index];
        bool checked = analysis->settings->check && !plan.body->fixed_frame;
        bool changed = checked;
        VECTOR_EACH (site, plan.allocations)
            changed |= changes_call(*site);
        translation &source = *unit.functions[index];
        bool tidied = optimize && !plan.body->fixed_frame && !source.barriers.is_empty();
        if (!changed && !tidied)
            continue;
        editing function(source.node);
        if (checked)
            check_accesses(self);

        declare_arenas(self, plan);
        rewrite_moves(self, plan, source);
        rewrite_arenas(self, plan, source);
        rewrite_slots(self, plan, source);
        function.changed = (tidied && store_literals_in_place(source)) || changed;
        if (changed && number_calls(self, plan, source))
            with_calls.safe_push(index);
    }
    call_rewriter calls(self);
    for (unsigned index = 0; index < unit.functions.length(); index++)
        if (analysis->functions[index].entry.groups != 0)
            calls.make_clone(index);
    for (unsigned index : with_calls) {
        if (!analysis->functions[index].forwards)
            calls.rewrite_calls(index, false);
        if (analysis->functions[index].entry.groups != 0)
            calls.rewrite_calls(index, true);
    }
    for (unsigned index = 0; index < unit.functions.length(); index++)
        if (analysis->functions[index].forwards)
            calls.forward(index);
}
