"""`python -m cliffhanger`, for when the command is not on PATH."""

from cliffhanger.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
