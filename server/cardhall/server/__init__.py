"""The server: the store, the logic of the services, and the gRPC and HTTP adapters."""
