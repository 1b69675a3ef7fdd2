"""Alembic migrations, one a released format."""
