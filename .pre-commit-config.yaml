# These run the ruff in .venv, so that a commit is held to the same version as `make lint`.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: sh -c 'make -s .venv/made-lint && .venv/bin/ruff check --fix --force-exclude "$@"' --
        language: system
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: sh -c 'make -s .venv/made-lint && .venv/bin/ruff format --force-exclude "$@"' --
        language: system
        types: [python]
        require_serial: true
