"""Background work: the kinds of job, their runner, and batching."""

from cardhall.server.jobs.batches import in_batches, request_batch
from cardhall.server.jobs.runner import Handler, JobRun, JobRunner
