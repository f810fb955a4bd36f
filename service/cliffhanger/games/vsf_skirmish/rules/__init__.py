"""The rules of Fast VSF Party Skirmish: values in, values out."""
