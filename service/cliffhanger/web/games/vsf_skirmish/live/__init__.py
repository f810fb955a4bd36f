"""A battle played at the table."""
