"""Languages and time zones. Each language's words are in `locales/`."""
