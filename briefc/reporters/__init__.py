"""Turn a report into text. Each module has `render(report) -> str`; only the CLI prints."""
