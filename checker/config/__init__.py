"""archline's own settings: `archline.toml`, or `[tool.archline]` in `pyproject.toml`."""
