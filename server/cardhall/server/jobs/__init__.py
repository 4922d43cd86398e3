"""Background work: the kinds of job, their runner, and batching."""
