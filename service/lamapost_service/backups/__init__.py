"""Saving a site to a file, and restoring it."""
