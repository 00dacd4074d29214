"""The demo's own model: an open one from Hugging Face, served by llama.cpp on loopback."""

from .serving import Served, serve

__all__ = ["Served", "serve"]
