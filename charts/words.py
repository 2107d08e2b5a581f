"""The few words a chart adds to its data."""

from charts.numbers import Language

_WORDS = {
    "blank": ("(blank)", "（空）"),
    "other": ("Other", "其他"),
    "others": ("Other ({count})", "其他（{count}项）"),
    "total": ("Total", "合计"),
    "actual": ("Actual", "实际"),
    "expected": ("Forecast", "预测"),
    "range": ("Likely range", "预测区间"),
    "range at": ("{level:.0%} range", "{level:.0%}预测区间"),
    "versus": ("vs {base}", "对比 {base}"),
    "versus named": ("vs {base} ({name})", "对比 {base}（{name}）"),
    "name and value": ("{name}: {value}", "{name}：{value}"),
    "comma": (", ", "，"),
    "semicolon": ("; ", "；"),
    "stop": (". ", "。"),
    "left axis": ("{name} (left)", "{name}（左轴）"),
    "right axis": ("{name} (right)", "{name}（右轴）"),
    "of first": ("Of first step", "占第一步"),
    # Notes
    "largest": ("Largest {shown} of {count} shown", "共{count}项，仅显示最大的{shown}项"),
    "first": ("First {shown} of {count} shown", "共{count}项，仅显示前{shown}项"),
    "latest": ("Latest {shown} of {count} periods shown", "共{count}期，仅显示最近{shown}期"),
    "figures": ("{shown} of {count} figures shown", "共{count}个指标，仅显示{shown}个"),
    "partial": ("Not all rows are shown", "未显示全部数据"),
    "ranked": ("Only the first {count} are shown", "仅显示前{count}项"),
    "undated": ("Rows with no date are not shown", "未显示无日期的数据"),
    "unplotted": ("{count} with a missing figure not shown", "{count}项缺少数值，未显示"),
    "unfinished": ("{period} is not over yet", "{period}尚未结束"),
    "raised axis": ("Axis does not start at zero", "坐标轴不从零开始"),
    # Alt text
    "from to": ("{first} in {start} to {last} in {end}", "从{start}的{first}到{end}的{last}"),
    "extremes": ("highest {top} at {high}, lowest {bottom} at {low}", "最高为{top}（{high}），最低为{bottom}（{low}）"),
    "kpi": ("Key figure", "指标卡"),
    "line": ("Line chart", "折线图"),
    "area": ("Area chart", "面积图"),
    "column": ("Column chart", "柱状图"),
    "bar": ("Bar chart", "条形图"),
    "grouped": ("Grouped bar chart", "分组柱状图"),
    "stacked": ("Stacked bar chart", "堆叠柱状图"),
    "stacked100": ("100% stacked bar chart", "百分比堆叠图"),
    "combo": ("Bar and line chart", "柱线组合图"),
    "donut": ("Donut chart", "环形图"),
    "scatter": ("Scatter plot", "散点图"),
    "heatmap": ("Heatmap", "热力图"),
    "funnel": ("Funnel chart", "漏斗图"),
    "waterfall": ("Waterfall chart", "瀑布图"),
    "forecast": ("Forecast chart", "预测图"),
}


def say(key: str, language: Language, **args: object) -> str:
    english, chinese = _WORDS[key]
    return (chinese if language == "zh" else english).format(**args)
