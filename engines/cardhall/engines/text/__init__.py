"""Whatever a person reads: phrases, and how they are written out."""
