"""The settings, and whether the folders that they name can be written to."""
