"""The feed of notices for the host's services, and the webhooks that deliver it."""
