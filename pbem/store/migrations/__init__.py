"""Alembic migrations, one for each released format."""
