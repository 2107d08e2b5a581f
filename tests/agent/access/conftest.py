from tests.agent.guardrails.company import app, company, engine, greta  # noqa: F401
