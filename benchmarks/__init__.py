"""Measurements of speed and strength. docs/performance.md has their figures."""
