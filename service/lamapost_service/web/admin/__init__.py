"""The operator's pages, and those on which players reach an operator."""

# Importing a module of pages registers its routes.
from lamapost_service.web.admin import contact, first_operator, health, inbox, people  # noqa: F401
