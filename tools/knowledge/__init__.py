"""The company's knowledge: what of it a user may read, and searching that. `runner/indexing/` fills the index."""
