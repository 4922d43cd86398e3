"""The store in Redis or Valkey: one server, a primary under Sentinel, or a Cluster."""
