"""A question in, an Answer out. Knows no chat platform."""
