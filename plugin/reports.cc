/* The text of every report is made in passes/.  */

#include "plugin/reports.h"

#include "plugin/census.h"

extern "C" {
#include "passes/report_words.h"
#include "passes/source_files.h"
}

static bool has_assertions()
{
    static const bool found = source_files_mention_directive(in_fnames, num_in_fnames);
    return found;
}

bool reports_are_wanted(const settings &chosen)
{
    return chosen.message_level > 0 || dump_enabled_p() || reports_need_flows(chosen);
}

bool reports_need_flows(const settings &chosen)
{
    return chosen.message_level > 1 || chosen.json_directory || dump_file || has_assertions();
}

/* No code need have the position of a comment or of an operand, so this makes a new location.  */
static location_t location_of(flow_position at)
{
    if (!at.file)
        return UNKNOWN_LOCATION;
    linemap_add(line_table, LC_ENTER, 0, ggc_strdup(at.file), at.line);
    linemap_line_start(line_table, at.line, at.column + 1);
    location_t location = linemap_position_for_column(line_table, at.column);
    linemap_add(line_table, LC_LEAVE, 0, nullptr, 0);
    return location;
}

static void check_assertions(const report *made)
{
    failure_vector failures = report_check_assertions(made);
    VECTOR_EACH (failure, failures) {
        error_at(location_of(failure->at), "%s: %s", STACK_DIRECTIVE, failure->message);
        /* The first step is the site itself.  */
        for (uint32_t index = 1; index < failure->flow.count; index++) {
            const report_step &step = failure->flow.steps[index];
            inform(location_of(step.at), "from %s (%s)", step.expression, step.why);
        }
    }
    VECTOR_FREE(failures);
}

/* For -fopt-info and -fsave-optimization-record.  */
static void write_remarks(const report *made, unit_translation &unit)
{
    VECTOR_EACH (site, made->sites) {
        if (!site->verdict || site->generated)
            continue;
        const translation &function = *unit.functions[site->function];
        bool missed = !site_is_promoted(site);
        push_cfun(DECL_STRUCT_FUNCTION(function.node->decl));
        dump_printf_loc(missed ? MSG_MISSED_OPTIMIZATION : MSG_OPTIMIZED_LOCATIONS,
                        function.calls[site->call].statement, "%s%s%s\n",
                        site_placement(made, site), missed ? ": " : "", missed ? site->cause : "");
        pop_cfun();
    }
}

/* GCC's own routines have already written to the file, and dot would refuse that.  */
static void write_graph(FILE *dump, const report *made)
{
    rewind(dump);
    if (ftruncate(fileno(dump), 0) != 0)
        error_at(UNKNOWN_LOCATION, "escape: cannot write the graph in %qs: %m", dump_file_name);
    report_graph(dump, made);
}

static void write_dumps(const report *made, unit_translation &unit, dump_level level)
{
    FILE *dump = dump_file;
    if (dump && level == DUMP_GRAPH)
        write_graph(dump, made);
    else if (dump)
        report_dump(dump, made, (dump_flags & TDF_DETAILS) != 0);
    /* Remarks would go to the dump too; and nothing at all may follow a graph.  */
    set_dump_file(nullptr);
    if (dump_enabled_p())
        write_remarks(made, unit);
    if (level != DUMP_GRAPH)
        set_dump_file(dump);
}

/* Standard error is not buffered, and one write keeps parallel compilers' lines apart.  */
static void write_messages(const report *made, int level)
{
    char *text = nullptr;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        fatal_error(UNKNOWN_LOCATION, "escape: cannot write the report: %m");
    report_messages(stream, made, level);
    fclose(stream);
    fwrite(text, 1, length, stderr);
    free(text);
}

void write_reports(const analysis *analysis, unit_translation &unit)
{
    const settings &chosen = *analysis->settings;
    if (!unit.with_positions)
        return;
    census taken = take_census(unit);
    report *made = report_create(analysis, &taken);
    if (chosen.message_level > 0)
        write_messages(made, chosen.message_level);
    write_dumps(made, unit, chosen.dump);
    if (chosen.json_directory && !report_json_file(chosen.json_directory, made))
        error_at(UNKNOWN_LOCATION, "escape: cannot write a report in %qs: %m",
                 chosen.json_directory);
    check_assertions(made);
    report_destroy(made);
    census_destroy(taken, unit);
}
