"""Text that can be stored."""


def storable(text: str) -> str:
    """The text without what UTF-8 or PostgreSQL cannot hold: NUL, and half of a surrogate pair."""
    return text.replace("\0", "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}… [cut: {len(text) - most} more characters]"
