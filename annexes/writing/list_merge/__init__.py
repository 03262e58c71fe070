"""The item-by-item part of the three-way merge. Reach it through `three_way.merge`."""
