"""Discord's documented limits. It rejects a whole message that passes any of them."""

TITLE = 256
DESCRIPTION = 4096
CHOICES = 25
CHOICE_TEXT = 100
BUTTON_LABEL = 80
PLACEHOLDER = 100
CUSTOM_ID = 100
FORM_TEXT = 45

# Discord waits three seconds for a first response. The rest is for the journey there and back.
SECONDS_TO_THINK = 2.2
