"""Digests and alerts: what people subscribe to, and how it reaches them."""
