"""What the Slack and Feishu adapters share."""
