"""What a kind of option raises if it cannot use a value."""


class Unreadable(ValueError):
    """Says why a value cannot be used, in words that follow the value: "is not a number."

    The caller adds the option's name, the value and what is allowed.
    """


class OutOfRange(Unreadable):
    """Says that a value could be read, but lies beyond its limits."""

    def __init__(self) -> None:
        super().__init__("is out of range.")
