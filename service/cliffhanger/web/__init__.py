"""The pages. Each is a caller of the API within the same process, so it has no rules or rights of its own."""
