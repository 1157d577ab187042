"""A jinja2 template per export target. Installed as `briefc.templates`."""
