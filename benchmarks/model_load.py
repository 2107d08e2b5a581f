"""Time loading a large semantic model: python -m benchmarks.model_load [TABLES]"""

import statistics
import sys
import time

from agent.semantic import fragments
from agent.semantic.load import parse_model

ROUNDS = 5
TABLE = """\
  t{n}:
    key: id
    label: {{en: thing {n}, zh: 对象{n}}}
    title: name
    time: created_on
    joins:
      parent: {{to: t{parent}, via: parent_id}}
    dimensions:
      name: {{label: name {n}}}
      status: {{label: status {n}, synonyms: [state {n}]}}
      region: {{label: region {n}}}
      size: {{sql: "case when amount_{n} > 100 then 'large' else 'small' end"}}
      created_on: {{type: date}}
"""
METRICS = """\
  count_{n}: {{table: t{n}, sql: count(*), format: integer}}
  amount_{n}: {{table: t{n}, sql: sum(amount_{n}), label: amount {n}, format: currency}}
  net_{n}: {{table: t{n}, sql: sum(amount_{n} * (1 - discount)), where: "status = 'paid'"}}
  mean_{n}: {{formula: amount_{n} / count_{n}}}
"""


def main(tables: int) -> None:
    files = {
        "tables.yaml": "tables:\n" + "".join(TABLE.format(n=n, parent=n // 4) for n in range(tables)),
        "metrics.yaml": "metrics:\n" + "".join(METRICS.format(n=n) for n in range(tables)),
    }
    times = []
    for _ in range(ROUNDS):
        fragments.parse_fragment.cache_clear()
        fragments._parse_fault.cache_clear()
        start = time.perf_counter()
        model = parse_model(files)
        times.append(time.perf_counter() - start)
    print(
        f"{tables} tables, {len(model.metrics)} metrics: first {times[0]:.3f}, median {statistics.median(times):.3f} s"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
