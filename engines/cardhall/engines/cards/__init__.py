"""The cards: their values, notation, faces and masks."""
