/* Runs just after every body is in SSA form and before any is optimised, so that verdicts are the
   same at every -O level and all of GCC's optimisers see the result.  */

#include "plugin/pass.h"

#include "plugin/census.h"
#include "plugin/reports.h"
#include "plugin/rewrite.h"
#include "plugin/sections.h"

namespace
{

const pass_data escape_pass_data = {
    SIMPLE_IPA_PASS, "escape", OPTGROUP_IPA, TV_NONE, 0, 0, 0, 0, 0,
};

uint32_t wide_alignment()
{
    return min_align_of_type(uint64_type_node);
}

/* The front end declares only the built-in functions that it uses.  */
bool can_check_room()
{
    return is_x86() && flag_split_stack && builtin_decl_explicit_p(BUILT_IN_ALLOCA);
}

/* A row of -ftime-report, which leaves out the rows that start within it.  */
struct timed {
    explicit timed(const char *row)
    {
        if (g_timer)
            g_timer->push_client_item(row);
    }
    ~timed()
    {
        if (g_timer)
            g_timer->pop_client_item();
    }
};

void run(settings chosen)
{
    chosen.report_only |= !support_code::is_available();
    chosen.explaining = reports_need_flows(chosen);
    chosen.can_check_room = can_check_room();
    flow_unit *unit = flow_unit_create(word_size());
    unit->prefix = find_symbol_prefix(unit->pool);
    export_data *exports = export_data_create(word_size(), wide_alignment());
    summary_imports *imports = summary_imports_create(unit);
    read_imports(unit, exports, imports);
    {
        unit_translation translated(unit, exports, reports_are_wanted(chosen));
        translate_unit(translated, !chosen.report_only || optimize);
        callees *known = callees_create(unit, imports, exports);
        analysis *result = analyse(unit, known, &chosen);
        plan(result);
        write_reports(result, translated);
        if (!chosen.report_only) {
            /* No package imports main.  */
            if (strcmp(unit->prefix, "main") != 0)
                write_summaries(result, imports);
            write_guard_references(imports);
            timed row("escape rewriting");
            rewrite_unit(result, translated);
        }
        analysis_destroy(result);
        callees_destroy(known);
    }
    summary_imports_destroy(imports);
    export_data_destroy(exports);
    flow_unit_destroy(unit);
}

class escape_pass : public simple_ipa_opt_pass
{
  public:
    explicit escape_pass(const settings &requested)
        : simple_ipa_opt_pass(escape_pass_data, g), requested(requested)
    {
    }

    /* Package runtime is the allocator and the collector, and breaks their rules on purpose.  */
    bool gate(function * /*unused*/) override
    {
        return !seen_error() && !go_compiling_runtime;
    }

    unsigned execute(function * /*unused*/) override
    {
        timed row("escape analysis");
        release_unused_functions();
        run(requested);
        return 0;
    }

  private:
    settings requested;
};

} // namespace

opt_pass *make_escape_pass(const settings &requested)
{
    return new escape_pass(requested);
}
