values.not_as_spelled: "I found no {term} that contains “{words:comma}”. There are too many for me to try other spellings, so check the letters and accents."
values.unchecked: "I couldn't tell whether “{words:comma}” is a {term}: too many fit, or I couldn't search them. Try the full name."
