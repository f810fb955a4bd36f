"""The rules of Fantastic Worlds: values in, values out."""
