"""A page per rule, and the rewrite hints. Installed as `briefc.rules`."""
