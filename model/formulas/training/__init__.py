"""Training the formula network. Only this package needs torch and torch-geometric."""
