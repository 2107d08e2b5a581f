"""`threadcount eval`: a team's own questions, scored against its own model."""
