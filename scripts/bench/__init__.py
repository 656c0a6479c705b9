"""Measures the plugin against stock gccgo, and against gc."""
