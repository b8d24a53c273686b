"""Fetching replies by IMAP or SMTP, and advice for when a mail server fails."""
