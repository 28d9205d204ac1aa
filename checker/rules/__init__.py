"""archline's own rules. Each module in a subfolder has its codes, and offers one `RULE`."""
