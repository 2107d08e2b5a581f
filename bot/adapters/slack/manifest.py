"""What the Slack app must be allowed to do."""

from typing import Any

SCOPES = (
    *("app_mentions:read", "chat:write", "files:write", "files:read", "im:write", "users:read", "users:read.email"),
    *(f"{kind}:{right}" for kind in ("channels", "groups", "im", "mpim") for right in ("history", "read")),
)
EVENTS = (
    *("app_mention", "app_home_opened", "member_joined_channel", "member_left_channel", "team_join", "user_change"),
    *(f"message.{kind}" for kind in ("channels", "groups", "im", "mpim")),
)


def build_manifest(request_url: str | None) -> dict[str, Any]:
    """For HTTP events at this URL, or else for Socket Mode."""
    address = {"request_url": request_url} if request_url else {}
    return {
        "display_information": {"name": "Threadcount", "description": "Answers questions about your business data"},
        "features": {
            "bot_user": {"display_name": "Threadcount", "always_online": True},
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "socket_mode_enabled": not request_url,
            "token_rotation_enabled": False,
            "interactivity": {"is_enabled": True} | address,
            "event_subscriptions": {"bot_events": list(EVENTS)} | address,
        },
    }
