"""Sentences about digests and alerts. This reader takes its own words, and leaves the content to the grammar."""

from agent.understand.subscriptions.orders import read_subscription

__all__ = ["read_subscription"]
