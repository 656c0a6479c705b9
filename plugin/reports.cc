/* The text of every report is made in passes/.  */

#include "plugin/reports.h"

extern "C" {
#include "passes/report.h"
}

bool reports_are_wanted(const settings &chosen)
{
    return chosen.message_level > 0 || chosen.json_directory || dump_file || dump_enabled_p();
}

bool reports_need_flows(const settings &chosen)
{
    return chosen.message_level > 1 || chosen.json_directory || dump_file;
}

void write_reports(const analysis *analysis, unit_translation & /*unit*/)
{
    const settings &chosen = *analysis->settings;
    if (chosen.message_level > 0)
        report_messages(stderr, analysis);
    if (dump_file)
        report_dump(dump_file, analysis, (dump_flags & TDF_DETAILS) != 0);
    if (chosen.json_directory && !report_json(chosen.json_directory, analysis))
        error("escape: cannot write a report in %qs: %m", chosen.json_directory);
}
