"""The WebSocket on the HTTP port, which carries every call and stream."""
