"""Suggesting corrections, and reviewing them."""
