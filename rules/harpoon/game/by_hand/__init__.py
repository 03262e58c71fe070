"""The figures that the referee can set by hand."""
