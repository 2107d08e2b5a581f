from typing import Literal

from pydantic import BaseModel, ConfigDict

Language = Literal["en", "zh"]


class Frozen(BaseModel):
    """A hashable value that is stored and sent as JSON."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, ser_json_bytes="base64", val_json_bytes="base64"
    )
