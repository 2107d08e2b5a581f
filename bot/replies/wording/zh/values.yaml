values.not_as_spelled: "没有找到包含“{words:comma}”的{term}。数量太多，无法逐一尝试其他写法，请核对用字。"
values.unchecked: "无法确认“{words:comma}”是不是某个{term}：匹配的太多，或暂时查不到。请试试完整名称。"
