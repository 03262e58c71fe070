"""Stored games: their seats, actions and logs. The rules of play are in `rules.harpoon.game`."""
