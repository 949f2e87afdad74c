"""Every use of crossfoot, wired once for the command line, the dashboard and Python.

`inputs.Inputs` has the uses of files, and `graph.Graph` those of the store. They answer with typed
values or `Rows`, and `public` turns those into DataFrames.
"""
