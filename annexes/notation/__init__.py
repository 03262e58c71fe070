"""Parsing and formatting of headings and values in cells and listings, for both import and export."""
