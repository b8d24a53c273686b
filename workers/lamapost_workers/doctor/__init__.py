"""The checks that need this process's environment, or contact what the settings name.

They only read. The others, and the plain words for all, are in `lamapost_service.health`.
"""
