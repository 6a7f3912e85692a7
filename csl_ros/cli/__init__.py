"""The `csl` command: one module for each subcommand."""
