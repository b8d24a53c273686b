"""Finding a mailbox's servers, and proving that they work."""
