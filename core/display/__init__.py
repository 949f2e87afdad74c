"""Values as people see them: in words, in HTML and in notebooks."""
