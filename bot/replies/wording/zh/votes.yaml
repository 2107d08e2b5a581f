vote.up: "有帮助"
vote.down: "没帮助"
vote.thanks: "谢谢，已记下。"
vote.sorry: "谢谢，已记下。如果我理解错了，请告诉我你的意思。"
