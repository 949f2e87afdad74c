"""Every word that crossfoot knows, in a file for each language. `en.toml` explains the format."""
