"""Olympica, with Victims of the Webmind."""
