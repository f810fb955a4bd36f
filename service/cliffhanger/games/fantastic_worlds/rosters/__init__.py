"""Rosters as spreadsheets: one model a row."""
