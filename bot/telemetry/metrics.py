"""Prometheus metrics. No label holds a user, a chat or a question."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)

EVENTS = Counter("threadcount_events", "Events received, by what became of them", ["platform", "result"])
TURNS = Counter("threadcount_turns", "Attempts at a turn, by how they ended", ["result"])
POSTS = Counter("threadcount_posts", "Attempts at a post or an update, by how they ended", ["platform", "result"])
LOST_LEASES = Counter("threadcount_lost_leases", "Work dropped because it was cancelled or taken over", ["queue"])

ACCEPT_SECONDS = Histogram("threadcount_accept_seconds", "Time to store an event", buckets=_SECONDS)
TURN_SECONDS = Histogram("threadcount_turn_seconds", "Time to work out a reply", ["route"], buckets=_SECONDS)
NODE_SECONDS = Histogram("threadcount_node_seconds", "Time in a node of the graph", ["node", "route"], buckets=_SECONDS)
POST_SECONDS = Histogram("threadcount_post_seconds", "Time to draw and post a reply", ["platform"], buckets=_SECONDS)

BACKLOG = Gauge("threadcount_backlog", "Rows not yet done, over all workers", ["queue"])
WORKERS = Gauge("threadcount_workers", "Workers that this one can see, itself included")
