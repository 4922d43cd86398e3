"""`cardhall tournament`."""
