"""OAuth 2: how an app gets a token with a player's consent, and never sees a password.

Only `server` and its `grants` import Authlib. They are imported on first use, so a process that
links no app does not hold the library in memory.
"""
