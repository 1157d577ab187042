"""The `briefc` command."""

import gc


def main() -> None:
    # A run is short and makes few cycles, so collecting them only costs time.
    gc.disable()
    from briefc.cli import cli

    try:
        cli(prog_name="briefc")
    finally:
        gc.freeze()  # Python collects once more as it exits.


if __name__ == "__main__":
    main()
