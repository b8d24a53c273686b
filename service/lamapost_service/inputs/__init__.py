"""What people may send, as marshmallow schemas for the API, pages and mail."""
