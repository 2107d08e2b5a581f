from tests.agent.compiler.conftest import load  # noqa: F401
from tests.agent.guardrails.company import app, company, engine, greta  # noqa: F401
