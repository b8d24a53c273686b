"""Fuzzing for crashes, and for time and memory that grow faster than the input."""
