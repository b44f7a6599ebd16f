"""The command line. Modules here import the heavy libraries inside their commands, so `--help` is instant."""
