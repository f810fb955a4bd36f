"""A battle played at the table, step by step."""
