"""Text that can be stored."""


def storable(text: str) -> str:
    """The text without what UTF-8 or PostgreSQL cannot hold: NUL, and half of a surrogate pair."""
    return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
