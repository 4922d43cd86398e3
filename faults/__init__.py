"""Real nodes and stores under load and faults, and a checker of what holds. See docs/faults.md."""
