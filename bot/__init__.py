"""What people touch: chat platforms, replies, delivery and the command line."""
