"""Test suites that others wrote, taken from Debian's packages and run with the plugin."""
