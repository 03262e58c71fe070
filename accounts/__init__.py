"""Accounts: their roles, their tokens, and the invitations that make them."""
