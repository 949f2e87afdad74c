"""Where steps run: in child processes, on this machine or on a Dask cluster."""
