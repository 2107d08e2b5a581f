"""`threadcount doctor`: is everything set up, and if not, what is the fix?"""

import typer

from bot.cli.options import Semantic, Warehouse, read_settings, run


def doctor(semantic: Semantic = None, warehouse: Warehouse = None) -> None:
    """Check the model, warehouse, store, Redis, tokens, scopes and listed users, and name each fix."""
    settings = read_settings(semantic=semantic, warehouse=warehouse)

    from bot.doctor import diagnose

    findings = run(diagnose(settings))
    for finding in findings:
        if finding.problem:
            typer.echo(f"✗ {finding.subject}: {finding.problem}\n  Fix: {finding.fix}")
        else:
            typer.echo(f"✓ {finding.subject}")
    if any(finding.problem for finding in findings):
        raise typer.Exit(1)
