{"version": 1, "providers": {"test": {"command": ["make", "test", "ARGS=-x -q"]}}}
