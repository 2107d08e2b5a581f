"""The JSON Schema with which editors complete and check a model. Print it with `python -m agent.semantic.schema`."""

import json

from pydantic.json_schema import GenerateJsonSchema

from agent.semantic.spec import ModelSpec


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def write_schema() -> str:
    schema = ModelSpec.model_json_schema(schema_generator=_Untitled)
    for definition in schema["$defs"].values():
        if "required" not in definition:
            definition["type"] = ["object", "null"]  # `name:` with nothing after it takes every default
    return json.dumps({"$schema": _Untitled.schema_dialect, **schema}, indent=1) + "\n"


if __name__ == "__main__":
    print(write_schema(), end="")
