"""One platform against another: their detections, attacks and defenses, as rows with text."""
