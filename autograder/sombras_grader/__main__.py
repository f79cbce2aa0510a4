"""`python -m sombras_grader` is the `sombras` command."""

from sombras_grader.cli import main

if __name__ == "__main__":
    main()
