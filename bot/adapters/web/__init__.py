"""The HTTP API, and the chat and steward pages that stand on it."""
