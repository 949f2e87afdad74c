"""The stored documents and their files: ingesting, removing, refreshing and backing up."""
