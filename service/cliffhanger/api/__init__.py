"""What every route shares: problem replies, paging and strict requests."""
