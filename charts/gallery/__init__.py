"""Sample charts for the docs, the tests and the benchmark."""
