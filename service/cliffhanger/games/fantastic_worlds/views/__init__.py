"""From records to the replies that show them."""
