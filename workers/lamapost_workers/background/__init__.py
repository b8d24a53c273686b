"""Celery: its app, broker, worker and beat, and what runs each kind of job."""
