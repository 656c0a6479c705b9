/* The plugin's entry point: the version check, the arguments and the pass's registration.  */

#include "plugin/pass.h"

#include "plugin/census.h"
#include "plugin/late_passes.h"

#include "plugin-version.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int plugin_is_GPL_compatible;

/* Even another Debian revision of one release differs, in how it was configured.  */
static void report_mismatch(const plugin_gcc_version &running)
{
    error("escape: the plugin was built for GCC %s (%s) but is loaded by GCC %s (%s); rebuild it",
          gcc_version.basever, gcc_version.datestamp, running.basever, running.datestamp);
    if (strcmp(gcc_version.basever, running.basever) == 0) {
        inform(UNKNOWN_LOCATION, "built for one configured with: %s",
               gcc_version.configuration_arguments);
        inform(UNKNOWN_LOCATION, "loaded by one configured with: %s",
               running.configuration_arguments);
    }
}

static bool read_arguments(const plugin_name_args &plugin, settings &requested)
{
    for (int index = 0; index < plugin.argc; index++) {
        if (char *fault =
                settings_apply(&requested, plugin.argv[index].key, plugin.argv[index].value)) {
            error("escape: %s", fault);
            free(fault);
            return false;
        }
    }
    return true;
}

EXPORTED int plugin_init(plugin_name_args *plugin_info, plugin_gcc_version *version)
{
    if (!plugin_default_version_check(version, &gcc_version)) {
        report_mismatch(*version);
        return 1;
    }
    static struct plugin_info information = {ESCAPE_VERSION, nullptr};
    information.help =
        concat("moves Go allocations from the heap to the stack; its arguments, each "
               "as -fplugin-arg-escape-ARGUMENT, are:",
               settings_help(), nullptr);
    register_callback(plugin_info->base_name, PLUGIN_INFO, nullptr, &information);
    settings requested = default_settings();
    if (!read_arguments(*plugin_info, requested))
        return 1;
    /* The same flag loads the plugin for C files and for link-time optimisation.  */
    if (strcmp(lang_hooks.name, "GNU Go") != 0)
        return 0;

    /* Even the first can change the order of functions, and report-only must change nothing.  */
    if (!requested.report_only) {
        keep_unused_functions();
        register_late_passes(plugin_info->base_name);
    }
    register_pass_info pass = {make_escape_pass(requested), "build_ssa_passes", 1,
                               PASS_POS_INSERT_AFTER};
    register_callback(plugin_info->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
    /* GCC reads its own -fdump options before any plugin's pass exists.  */
    if (requested.dump != DUMP_NONE)
        g->get_dumps()->dump_switch_p(requested.dump == DUMP_DETAILS ? "ipa-escape-details"
                                                                     : "ipa-escape");
    return 0;
}
