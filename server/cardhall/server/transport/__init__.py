"""The ports: gRPC, HTTP and the web app, and what every call goes through."""
