"""Results as Rich text, shared by the subcommands and the app."""
