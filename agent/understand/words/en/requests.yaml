# What people say about themselves and the bot. frames.py says how a frame is written.
frames:
  language:
    - "(from now on|) (always|) (answer|reply|respond|speak|talk) (me|to me|) (in|) _ (from now on|)"
    - "(set|change|) my language (to|is) _"
  timezone:
    - "(set|change|) my (time zone|timezone) (to|is) _"
    - "(i am|i m) (in|on) _ (time zone|timezone)"
  meaning:
    - "(remember|remember that|from now on|) (when i say|whenever i say) _ i (always|) mean _"
    - "(remember|remember that|from now on) by _ i mean _"
    - "by _ i always mean _"
    - "(to me|for me) _ (always|) means _"
    - "_ (always|) means _ (to me|for me)"
  forget:
    - "(forget|clear|reset|delete) (all|) my (preferences|settings)"
    - "forget (me|what you know about me|everything about me)"
  forget_language: ["(forget|clear|reset) my language"]
  forget_timezone: ["(forget|clear|reset) my (time zone|timezone)"]
  forget_meanings: ["(forget|clear|reset) my (words|meanings|word meanings)"]
  show:
    - "(what are|) my (preferences|settings)"
    - "what do you (know|remember) about me"
    - "(what is|what s) my (time zone|timezone|language)"
  person:
    - "(talk|speak) (to|with) (a human|a person|a real person|someone|an analyst|the owner|a steward)"
    - "(ask|get me|escalate to|hand over to) (a human|a person|a real person|an analyst|the owner|a steward)"
  unhappy:
    - "(no|nope|ugh|) (this|that|it|these|those|this number|that number|the number|the numbers|these numbers|this answer|your answer|you|) (is|s|are|re|looks|look|seems|seem|) (still|just|all|totally|completely|) (wrong|incorrect|useless|nonsense|not right|not correct|not helpful|unhelpful|way off|too high|too low|off)"
    - "(no|nope|ugh|) (this|that|it) (can t be right|isn t right|doesn t look right|makes no sense|is not what i asked|s not what i asked|s not what i asked for)"
    - "you (don t|do not) understand"

languages: {english: en, chinese: zh, mandarin: zh}
zones: {utc: UTC, gmt: UTC, beijing: Asia/Shanghai, china: Asia/Shanghai, shenzhen: Asia/Shanghai, eastern: America/New_York,
  pacific: America/Los_Angeles, san francisco: America/Los_Angeles, india: Asia/Kolkata, uk: Europe/London}
