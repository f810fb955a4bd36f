"""Outgoing webhooks. The journal is the outbox, and each hook is a cursor into it."""
