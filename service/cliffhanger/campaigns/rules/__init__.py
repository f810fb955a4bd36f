"""The pure half of a campaign: state, commands and facts."""
