"""Slack: Socket Mode and HTTP events."""
