"""Keeping a site pleasant: blocks, removing talk, and what an operator can do."""
