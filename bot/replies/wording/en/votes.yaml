vote.up: "Helpful"
vote.down: "Not helpful"
vote.thanks: "Thanks, noted."
vote.sorry: "Thanks, noted. If I misread the question, tell me what you meant."
