"""What every table shares. Each feature declares its own in `tables/`."""

from datetime import UTC, datetime
from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, MetaData, TypeDecorator

from agent.store import tables

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
    }
)

Serial = BigInteger().with_variant(Integer, "sqlite")  # SQLite counts only in a column declared INTEGER


class UtcTime(TypeDecorator[datetime]):
    """Takes a time in any zone and gives it back in UTC. SQLite alone would drop the zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value and value.tzinfo is None:
            raise ValueError(f"{value} has no time zone")
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC)


def utc_now() -> datetime:
    return datetime.now(UTC)


def load_tables() -> MetaData:
    for module in iter_modules(tables.__path__):
        import_module(f"{tables.__name__}.{module.name}")
    return metadata
