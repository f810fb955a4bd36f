"""Fast VSF Party Skirmish: small parties of adventurers in the jungles of Venus."""
