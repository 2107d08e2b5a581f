"""What the Feishu app must be allowed to do."""

FOLLOW_UP_SCOPE = "im:message.group_msg"  # optional: it shows the app all messages in its groups
SCOPES = (
    "im:message.p2p_msg:readonly",
    "im:message.group_at_msg:readonly",
    FOLLOW_UP_SCOPE,
    "im:message:send_as_bot",
    "im:resource",
    "im:chat:read",
    "im:chat.members:read",
    "im:chat.access_event.bot_p2p_chat:read",
    "contact:contact.base:readonly",
    "contact:user.base:readonly",
    "contact:user.email:readonly",
    "contact:user.employee:readonly",
    "contact:user.id:readonly",
)
EVENTS = (
    "im.message.receive_v1",
    "im.chat.member.user.added_v1",
    "im.chat.member.user.deleted_v1",
    "im.chat.member.bot.added_v1",
    "im.chat.access_event.bot_p2p_chat_entered_v1",
)
