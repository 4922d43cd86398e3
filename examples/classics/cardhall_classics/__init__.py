"""Six well-known games for cardhall. Each is one module, with its rulebook beside it."""
