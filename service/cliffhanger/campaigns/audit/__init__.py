"""The audit: replay a campaign from nothing, and compare what the rules give with what is stored."""
