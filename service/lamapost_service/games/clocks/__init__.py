"""The arithmetic of a turn's clock, and the outages that stop it."""
