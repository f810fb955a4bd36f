"""The routes of Fantastic Worlds. They only translate: ids to numbers, a body to a command, records to a reply."""
