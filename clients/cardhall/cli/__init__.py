"""The `cardhall` command."""
