"""The Python API, which the command line and the dashboard call too."""
