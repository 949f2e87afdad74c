"""From a figure and its headers to a score with its method, dataset and metric."""
