"""Whether the policy allows a write: what it asks for, and what it does."""
