"""What `import crossfoot` gives: the API with DataFrames for rows, and warnings for remarks."""
