"""Suggestions: corrections and new records that wait for an editor."""
