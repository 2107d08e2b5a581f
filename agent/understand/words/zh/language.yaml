# Small words that show a sentence to be Chinese, whatever names it holds.
[的, 了, 吗, 呢, 吧, 啊, 是, 有, 和, 跟, 与, 按, 各, 每, 哪, 几, 多少, 什么, 怎么, 一下, 看, 查, 帮, 请, 我, 给, 把, 只,
 对比, 同比, 环比, 今天, 昨天, 今年, 去年, 个月, 本月, 上月, 上周, 本周, 季度, 最近]
