"""The lamapost service. Each package has one topic; docs/architecture.md has the map."""

__version__ = "1.2.0"
