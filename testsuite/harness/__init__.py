"""What the outside suites and the benchmarks share: settings, builds, and ten libraries."""
