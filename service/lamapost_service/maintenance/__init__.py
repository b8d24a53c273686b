"""Keeping a site sound: opening the database, checks, pruning and figures."""
