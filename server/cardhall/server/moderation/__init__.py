"""The host's hold on its players: sanctions, reports, the audit trail, and what players may do."""
