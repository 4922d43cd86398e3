"""Bots that are programs of their own, and read and write lines: `cmd:COMMAND`."""
