"""The program. It imports nothing until it can catch Ctrl-C."""


def main() -> None:
    try:
        from dialog_nlu.cli.interrupts import defer_unsafe_interrupts

        defer_unsafe_interrupts()
        from dialog_nlu.cli.main import main as run

        run()
    except KeyboardInterrupt:
        raise SystemExit("\nAborted!") from None  # As click does, once it runs.


if __name__ == "__main__":
    main()
