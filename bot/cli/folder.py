"""The folder that a new model is written to. Nothing in it is ever overwritten."""

from pathlib import Path

from bot.cli.options import fail


def need_no_model(folder: Path, command: str) -> None:
    from agent.semantic.load import is_model_file

    if existing := next((path for path in folder.rglob("*") if is_model_file(path.relative_to(folder))), None):
        fail(f"{existing} already exists, and {command} never overwrites or adds to a model. Name a new folder.")


def write_model(folder: Path, text: str) -> None:
    from agent.semantic.draft.entry import SCHEMA_FILE
    from agent.semantic.schema import write_schema

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "model.yaml").open("x", encoding="utf-8") as file:
            file.write(text)
        if not (folder / SCHEMA_FILE).exists():
            (folder / SCHEMA_FILE).write_text(write_schema(), encoding="utf-8")
    except OSError as error:
        fail(f"Cannot write to {folder}: {error.strerror}.")
