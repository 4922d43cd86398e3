"""The pool of processes in which the built-in bots think."""
