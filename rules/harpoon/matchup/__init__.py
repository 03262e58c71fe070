"""Two platforms from the catalog, one against the other: the rules' answers as rows, with words."""
