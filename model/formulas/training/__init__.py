"""Training the formula network and the trees. Only this package needs torch and torch-geometric."""
