# archline guards itself, with the code of this checkout. `make test` creates .venv.
repos:
  - repo: local
    hooks:
      - id: archline-check
        name: archline check
        entry: .venv/bin/archline hook --fix
        language: system
        always_run: true
        pass_filenames: false
        verbose: true
