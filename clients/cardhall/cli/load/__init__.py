"""`cardhall load`: plays many tables against running nodes, and tells how they bear it."""
