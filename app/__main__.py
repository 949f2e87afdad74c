"""`python -m crossfoot` is the command line."""

from crossfoot.cli.main import main

if __name__ == "__main__":
    main(prog_name="crossfoot")
