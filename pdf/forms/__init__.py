"""Forms 1 and 2 and Harpoon's reference card, built from documents as blocks to lay out."""
