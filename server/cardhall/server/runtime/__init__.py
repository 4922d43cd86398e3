"""What every part of a node needs: errors, limits, logs, metrics, tasks and open streams."""
