"""Copies a DuckDB file, with its keys and comments, into each other engine."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import psycopg
import pymysql
from sqlglot import exp

from agent.warehouse.registry import open_warehouse

_TYPES = {
    "mysql": {"TIMESTAMP WITH TIME ZONE": "TIMESTAMP", "TIMESTAMP": "DATETIME"},
    "clickhouse": {
        "TIMESTAMP WITH TIME ZONE": "DateTime('Asia/Tokyo')",
        "TIMESTAMP": "DateTime64(3)",
        "DATE": "Date32",
    },
    "postgres": {"DOUBLE": "DOUBLE PRECISION"},
    "sqlite": {},
}


async def copy_database(source, engine, server=None):
    """`server` is the URL of a server on which a database may be made. Returns where the copy is."""
    if engine == "duckdb":
        return source
    original, statements = open_warehouse(source), []
    for table in _parents_first(await original.relations()):
        rows = (await original.run(f"from {table.name}", max_rows=10**7, timeout=60)).rows
        statements += _create(table, engine)
        for start in range(0, len(rows), 1000):
            values = (f"({', '.join(_literal(cell, engine) for cell in row)})" for row in rows[start : start + 1000])
            statements.append(f"insert into {_quote(table.name, engine)} values {', '.join(values)}")
    await original.close()
    if engine == "sqlite":
        location = source.with_suffix(".db")
    else:
        name = f"test_{uuid4().hex}"
        # MySQL's default collation would take Århus for Arhus.
        execute(engine, server, f"create database {name}{' collate utf8mb4_bin' * (engine == 'mysql')}")
        location = f"{server.rpartition('/')[0]}/{name}"
    execute(engine, location, *statements, *["analyze"] * (engine in ("sqlite", "postgres")))
    return location


def execute(engine, location, *statements):
    """As the database's owner."""
    if engine == "sqlite":
        with closing(sqlite3.connect(location)) as connection:
            connection.executescript(f"begin; {';'.join(statements)}; commit")
    elif engine == "postgres":
        with psycopg.connect(location, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)
    else:
        (_execute_mysql if engine == "mysql" else _execute_clickhouse)(urlsplit(location), statements)


def _execute_mysql(url, statements):
    login = {"host": url.hostname, "port": url.port, "user": url.username, "password": url.password or ""}
    with pymysql.connect(**login, database=url.path[1:], autocommit=True) as connection:
        for statement in ("set time_zone = '+00:00', foreign_key_checks = 0", *statements):
            connection.query(statement)


def _execute_clickhouse(url, statements):
    with httpx.Client(auth=(url.username, url.password), params={"database": url.path[1:]}, trust_env=False) as client:
        for statement in statements:
            response = client.post(f"http://{url.hostname}:{url.port}", content=statement, timeout=60)
            assert response.is_success, response.text


def _parents_first(tables):
    by_name = {table.name: table for table in tables}

    def depth(table):
        return 1 + max((depth(by_name[key.table]) for key in table.foreign_keys if key.table != table.name), default=0)

    return sorted(tables, key=depth)


def _create(table, engine):
    def names(columns):
        return ", ".join(_quote(column, engine) for column in columns)

    def comment(text):
        return f" comment {_literal(text, engine)}" if text and engine in ("mysql", "clickhouse") else ""

    keys = {*table.key, *(column for key in table.foreign_keys for column in key.columns)}
    parts, name = [], _quote(table.name, engine)
    for column in table.columns:
        type_ = _TYPES[engine].get(column.type, column.type)
        if engine == "clickhouse" and column.name not in table.key:
            type_ = f"Nullable({type_})"
        elif engine == "mysql" and column.type == "VARCHAR":
            type_ = "VARCHAR(100)" if column.name in keys else "TEXT"
        parts.append(f"{_quote(column.name, engine)} {type_}{comment(column.comment)}")
    if engine == "clickhouse":
        storage = f"engine MergeTree order by tuple({names(table.key)})"
        return [f"create table {name} ({', '.join(parts)}) {storage}{comment(table.comment)}"]
    parts += [f"primary key ({names(table.key)})"] * bool(table.key)
    parts += [
        f"foreign key ({names(key.columns)}) references {key.table} ({names(key.references)})"
        for key in table.foreign_keys
    ]
    notes = [(f"table {name}", table.comment), *((f"column {name}.{it.name}", it.comment) for it in table.columns)]
    return [
        f"create table {name} ({', '.join(parts)}){comment(table.comment)}",
        *(f"comment on {it} is {_literal(text, engine)}" for it, text in notes if text and engine == "postgres"),
    ]


def _quote(name, engine):
    return exp.to_identifier(name, quoted=True).sql(engine)


def _literal(cell, engine):
    if isinstance(cell, datetime) and cell.tzinfo:
        if engine == "clickhouse":
            return str(int(cell.timestamp()))
        cell = cell.astimezone(UTC).replace(tzinfo=None) if engine == "mysql" else cell.isoformat()
    return exp.convert(str(cell) if isinstance(cell, date) else cell).sql(engine)
