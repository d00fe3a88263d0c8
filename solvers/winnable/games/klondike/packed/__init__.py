"""The verdict engine. It forgets whatever "can it be won?" does not need."""
